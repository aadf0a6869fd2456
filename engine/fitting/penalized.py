"""The weights of a penalized model. Its path is cached, so a new α costs nothing per row."""

from weakref import WeakKeyDictionary

import numpy as np

from engine.arrays import Floats, Mask
from engine.fitting.lasso import LassoPath, lasso_paths
from engine.fitting.model import Model, Penalty
from engine.fitting.problem import Problem
from engine.fitting.ridge import RidgePath

Path = RidgePath | LassoPath

_paths: WeakKeyDictionary[Problem, dict[tuple[Penalty, bool], Path]] = WeakKeyDictionary()


def path_of(problem: Problem, penalty: Penalty, standardize: bool) -> Path:
    """Kept for as long as the problem is."""
    known, key = _paths.setdefault(problem, {}), (penalty, standardize)
    if key not in known:
        scaled = problem.scaled(standardize)
        known[key] = RidgePath(scaled) if penalty == "ridge" else lasso_paths([scaled], np.zeros(1))[0]
    return known[key]


def weights_along(path: Path, alphas: Floats, polynomial: bool) -> tuple[Floats, Mask]:
    """For each α above zero, in the course's convention: the weights, and whether they are the optimum."""
    weights = path.weights(alphas)
    return weights, path.optimal(alphas, weights, polynomial)


def penalized_weights(problem: Problem, model: Model) -> tuple[Floats, bool]:
    """The weights on the scaled terms, and whether the solver finished."""
    assert model.penalty
    path = path_of(problem, model.penalty, model.standardized)
    alpha = min(model.course_alpha(problem.n), 1e300)
    weights, finished = weights_along(path, np.array([alpha]), problem.terms.polynomial)
    return weights[0], bool(finished[0])
