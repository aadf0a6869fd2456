"""How far the features repeat each other."""

import numpy as np

from engine.arrays import Floats, frozen
from engine.assessment.basis import basis_of
from engine.derived import derived
from engine.fitting.factor import upper_triangle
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


@derived()
def feature_vif(problem: Problem) -> Floats:
    """One VIF for each feature. Its own powers or indicators overlap by design, so that does not count.

    This is Fox and Monette's generalized VIF to the power 1 / (its number of terms): for one term, the VIF.
    """
    found = basis_of(problem, True).independence
    place = {feature: index for index, feature in enumerate(problem.model.features)}
    owners = np.array([place[term.feature] for term in problem.terms.all])
    kept_owners, square = owners[found.kept], found.triangle[:, :-1]
    inverse = np.linalg.inv(square)
    vif: Floats = np.full(len(place), np.nan)
    for owner in np.unique(kept_owners):
        own = kept_owners == owner
        sizes = [upper_triangle(block).diagonal() for block in (square[:, own], inverse[own].T)]
        vif[owner] = np.exp(2 * np.log(np.abs(sizes)).sum() / own.sum())
    borrowed = (found.recipes != 0) & (kept_owners[:, None] != owners[found.dropped])
    vif[kept_owners[borrowed.any(axis=1)]] = np.inf
    vif[owners[found.dropped][borrowed.any(axis=0)]] = np.inf
    return frozen(np.maximum(vif, 1.0))
