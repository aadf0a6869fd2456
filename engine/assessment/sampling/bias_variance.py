"""How far a curve's fits are from the truth on average, and from each other."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.assessment.sampling.new_targets import (
    coordinates_of,
    fresh_targets,
    penalized_refits,
    true_targets,
)
from engine.assessment.sampling.refits import Refits
from engine.data.generators import true_curve
from engine.derived import derived
from engine.fitting.model import Model
from engine.fitting.problem import Problem
from engine.progress import stage

_POINTS = 101
_USUAL_DEGREES = 9


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """Bias² and variance at each of the `settings`, averaged over even steps across the rows' range of x."""

    settings: Floats
    bias_squared: Floats
    variance: Floats


def has_true_curve(problem: Problem) -> bool:
    recipe = problem.table.recipe
    return bool(recipe and len(recipe.features) == 1 and true_targets(problem) is not None)


@derived()
def by_degree(problem: Problem, count: int, seed: int) -> BiasVariance:
    """Of least squares. Every degree is fitted to the same samples."""
    highest, refits = max(problem.model.degree, _USUAL_DEGREES), []
    for degree in range(1, highest + 1):
        each = Problem(problem.table, replace(problem.model, degree=degree), problem.split)
        if len(basis_of(each, each.model.intercept).independence.dropped):
            break
        with stage((degree - 1) / highest, degree / highest):
            refits.append(Refits.of_coordinates(each, coordinates_of(each, fresh_targets(each, seed), count)))
    return _measured(problem, np.arange(1.0, len(refits) + 1), refits)


@derived()
def by_alpha(
    problem: Problem, model: Model, span: tuple[float, float], count: int, seed: int
) -> BiasVariance:
    """For a model with a penalty, whose own α plays no part."""
    alphas = np.geomspace(*span, 25)
    coordinates = coordinates_of(problem, fresh_targets(problem, seed), count)
    course = alphas * replace(model, alpha=1.0).course_alpha(problem.n)
    return _measured(problem, alphas, penalized_refits(problem, model, coordinates, course))


def _measured(problem: Problem, settings: Floats, refits: list[Refits]) -> BiasVariance:
    assert problem.table.recipe
    x = problem.values(problem.terms.sources[0])
    grid = np.linspace(x.min(), x.max(), _POINTS)
    truth, rows = true_curve(problem.table.recipe, grid), problem.along(grid)
    assert truth is not None
    curves = [each.predict(rows) for each in refits]
    return BiasVariance(
        settings,
        np.array([np.nanmean((each.mean(axis=0) - truth) ** 2) for each in curves]),
        np.array([np.nanmean(each.var(axis=0)) for each in curves]),
    )
