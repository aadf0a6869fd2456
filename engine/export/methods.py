"""What an export looks at to pick its method: the kind of model, and how many digits it could lose."""

import math

import numpy as np

from engine.arrays import Floats
from engine.fitting.fit import Fit


def is_line(fit: Fit) -> bool:
    """Whether it is the handout's calculation: one feature, a plain straight line, every row alike."""
    model, problem = fit.model, fit.problem
    plain = model.intercept and not (model.penalized or model.weighted or fit.redundancy)
    return plain and len(problem.terms) == 1 and problem.lone_feature is not None


def condition(columns: Floats) -> float:
    """The condition number of these columns, once each has length 1. Infinite if they are dependent."""
    lengths = np.linalg.norm(columns, axis=0)
    if len(columns) < len(lengths) or not lengths.all():
        return math.inf
    singular = np.linalg.svd(columns / lengths, compute_uv=False)
    return float(singular[0] / singular[-1]) if singular[-1] > 1e-15 else math.inf
