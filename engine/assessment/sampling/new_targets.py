"""Samples that keep the rows' features and give them other values of y."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import assert_never

import numpy as np

from engine.arrays import Floats
from engine.assessment.added_variable import added_variable
from engine.assessment.basis import basis_of
from engine.assessment.errors import errors_of
from engine.assessment.sampling.refits import (
    Refits,
    batches,
    check_unique,
    on_paths,
    refit_tables,
    training_table,
)
from engine.data.column import Column
from engine.data.generators import drawn_errors, true_means
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.fitting.lasso import LassoPath, lasso_paths
from engine.fitting.model import Model
from engine.fitting.problem import Problem, Scaled
from engine.fitting.ridge import RidgePath
from engine.progress import report_progress, stage

Targets = Callable[[int], Floats]  # the next so many samples of y, a row for each

_LASSOS = 100  # paths that are followed together


@derived()
def true_targets(problem: Problem) -> Floats | None:
    """The mean of y in each training row, if the data were generated and the generator still applies."""
    table, recipe = problem.table, problem.table.recipe
    if not recipe or problem.model.target != recipe.y_name:
        return None
    if set(recipe.features) - set(table.numeric_names) or set(problem.terms.sources) - set(recipe.features):
        return None
    means = true_means(recipe, np.array([problem.values(name) for name in recipe.features]))
    return means if np.isfinite(means).all() else None


def fresh_targets(problem: Problem, seed: int) -> Targets:
    """The `true_targets` with new noise."""
    recipe, means = problem.table.recipe, true_targets(problem)
    assert recipe
    assert means is not None
    random, x = np.random.RandomState([seed, recipe.seed, 1]), problem.values(recipe.features[0])
    return lambda size: means + np.array([drawn_errors(recipe, x, random) for _ in range(size)])


def shuffled_targets(fit: Fit, place: int, seed: int) -> Targets:
    """What the other terms explain of y, with the rest shuffled among the rows (Freedman and Lane).

    So this one term has no effect. If it is the only one, that is y itself, shuffled.
    """
    problem, random = fit.problem, np.random.default_rng(seed)
    left, roots = added_variable(fit, place).y_left, _roots(problem)
    return lambda size: problem.y - left + random.permuted(np.tile(left * roots, (size, 1)), axis=1) / roots


def refit_targets(fit: Fit, targets: Targets, count: int, watched: int | None = None) -> Refits:
    """`watched` is the place of a term whose standard error is wanted for each sample."""
    check_unique(fit)
    problem, model = fit.problem, fit.model
    if model.estimated_weights:
        table = training_table(problem)
        tables = (table.with_columns(Column(model.target, targets(1)[0])) for _ in iter(int, 1))
        return refit_tables(fit, tables, count, watched)
    if model.penalized:
        alphas = np.array([model.course_alpha(problem.n)])
        with stage(0, 0.3):
            found = coordinates_of(problem, targets, count)
        with stage(0.3, 1):
            return penalized_refits(problem, model, found, alphas)[0]
    return least_squares_refits(fit, targets, count, watched)


def least_squares_refits(fit: Fit, targets: Targets, count: int, watched: int | None = None) -> Refits:
    """With the fit's own row weights, even if they were estimated."""
    columns = errors_of(fit).basis.columns()
    found, errors = [], []
    for centred in _centred(fit.problem, targets, count):
        found.append(centred @ columns)
        if watched is not None:
            errors.append(_standard_errors(fit, watched, columns, centred - found[-1] @ columns.T))
    refits = Refits.of_coordinates(fit.problem, np.vstack(found))
    return replace(refits, standard_errors=np.concatenate(errors) if errors else None)


def coordinates_of(problem: Problem, targets: Targets, count: int) -> Floats:
    """A row for each sample, like `Basis.target`: all that any fit of these terms needs of y."""
    columns = basis_of(problem, problem.model.intercept).columns()
    return np.vstack([centred @ columns for centred in _centred(problem, targets, count)])


def penalized_refits(problem: Problem, model: Model, coordinates: Floats, alphas: Floats) -> list[Refits]:
    """The fits at each α, in the course's convention."""
    assert model.penalty
    basis, scaled = basis_of(problem, model.intercept), problem.scaled(model.standardized)
    terms = (problem.design() - scaled.means) / scaled.scales * _roots(problem)[:, None]
    system = replace(scaled, matrix=basis.columns()[:, basis.intercept :].T @ terms)
    targets = coordinates[:, basis.intercept :]
    means = scaled.target_mean + basis.intercept * coordinates[:, 0] * problem.factor.mass**-0.5
    if not system.matrix.size:
        return [Refits.of_weights(problem, np.zeros((len(means), len(scaled.scales))), means)] * len(alphas)
    match model.penalty:
        case "ridge":
            # Ridge is linear in y, so one solution for each direction serves every sample.
            units = [RidgePath(replace(system, target=unit)) for unit in np.eye(targets.shape[1])]
            weights = [targets @ each.weights for each in on_paths(problem, units, alphas)]
            return [Refits.of_weights(problem, each, means - each @ scaled.means) for each in weights]
        case "lasso":
            pairs = zip(targets, means.tolist(), strict=True)
            systems = [replace(system, target=target, target_mean=mean) for target, mean in pairs]
            return on_paths(problem, _lasso_paths(systems, float(alphas.min())), alphas)
        case _:
            assert_never(model.penalty)


def _lasso_paths(systems: list[Scaled], lowest: float) -> Iterator[LassoPath]:
    for start in range(0, len(systems), _LASSOS):
        report_progress(done := start / len(systems))
        some = systems[start : start + _LASSOS]
        with stage(done, done):
            paths = lasso_paths(some, np.full(len(some), min(lowest, 1e300)))
        yield from paths


def _roots(problem: Problem) -> Floats:
    return np.ones(problem.n) if problem.row_weights is None else np.sqrt(problem.row_weights)


def _centred(problem: Problem, targets: Targets, count: int) -> Iterator[Floats]:
    mean, roots = problem.factor.means[-1] * problem.model.intercept, _roots(problem)
    for size in batches(count, problem.n):
        yield (targets(size) - mean) * roots


def _standard_errors(fit: Fit, place: int, columns: Floats, residuals: Floats) -> Floats:
    errors = errors_of(fit)
    multiples = columns @ errors.basis.loadings[place + errors.basis.intercept]
    if fit.model.robust_errors:
        return np.asarray(np.linalg.norm(residuals * (multiples / errors.slack), axis=1))
    noise = np.linalg.norm(residuals, axis=1) / np.sqrt(errors.degrees_of_freedom or np.nan)
    return np.asarray(noise * np.linalg.norm(multiples))
