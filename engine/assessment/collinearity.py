"""How far the features repeat each other."""

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.fitting.problem import Problem


def term_vif(problem: Problem) -> Floats:
    """1 / (1 − R²) of each term on the others, always with a constant, whatever the model has.

    It is infinite for a term that can be worked out from the others, and NaN for one that never changes.
    """
    lengths = np.linalg.norm(problem.raw_terms(problem.factor.triangle), axis=0)
    vif: Floats = np.sum((basis_of(problem, True).loadings[1:] * lengths[:, None]) ** 2, axis=1)
    vif[np.isnan(vif)] = np.inf
    vif[lengths == 0] = np.nan
    return np.maximum(vif, 1.0)
