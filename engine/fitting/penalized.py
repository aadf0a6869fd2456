"""The weights of a penalized model. Its path is cached, so a new α costs nothing per row."""

from collections.abc import Sequence
from typing import assert_never

import numpy as np

from engine.arrays import Floats, Mask
from engine.derived import derived
from engine.fitting.lasso import LassoPath, lasso_paths
from engine.fitting.model import Model, Penalty
from engine.fitting.problem import Problem, Scaled
from engine.fitting.ridge import RidgePath

Path = RidgePath | LassoPath


@derived(most=4)
def path_of(problem: Problem, penalty: Penalty, standardize: bool) -> Path:
    return paths_of([problem.scaled(standardize)], penalty, np.zeros(1))[0]


def paths_of(systems: Sequence[Scaled], penalty: Penalty, lowest: Floats) -> Sequence[Path]:
    """A path for each system. It may stop at its `lowest` α."""
    match penalty:
        case "ridge":
            return [RidgePath(system) for system in systems]
        case "lasso":
            return lasso_paths(systems, lowest)
        case _:
            assert_never(penalty)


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
