"""The weights of a penalized model."""

import numpy as np

from engine.arrays import Floats
from engine.errors import DataError
from engine.fitting.model import Model
from engine.fitting.problem import Problem
from engine.fitting.ridge import ridge_weights


def penalized_weights(problem: Problem, model: Model) -> tuple[Floats, bool]:
    """The weights on the scaled terms, and whether the solver finished."""
    if model.penalty == "lasso":
        raise DataError("The lasso is not available yet.")
    return ridge_weights(problem.scaled(model.standardized), np.array([model.alpha]))[0], True
