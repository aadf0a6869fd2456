"""Choosing α by the error on rows that the fit has not seen."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats, Mask, frozen
from engine.data.splits import Split
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.factor import Factor
from engine.fitting.folds import Folds, Round, Scheme
from engine.fitting.least_squares import least_squares
from engine.fitting.model import Model
from engine.fitting.penalized import paths_of, weights_along
from engine.fitting.problem import Problem, problem_of
from engine.metrics import Metrics, measure
from engine.progress import report_progress, stage

_BATCH_CELLS = (
    600_000  # of the folds that are solved side by side, so that they stay in the processor's cache
)


@dataclass(frozen=True, eq=False)
class Validation:
    """The errors on held-back rows at each α.

    `fold_errors` has a row for each fold and a column for each α: the MSE on the rows held back.
    `training_errors` is the mean MSE on the rows that were fitted. `finished` is False for an α at which the
    solver missed the optimum in some fold.
    """

    alphas: Floats
    fold_errors: Floats
    training_errors: Floats
    finished: Mask

    @property
    def errors(self) -> Floats:
        """The mean MSE of each α, in the order given."""
        return np.asarray(self.fold_errors.mean(axis=0))

    @property
    def standard_errors(self) -> Floats | None:
        """Of those means. One validation set has none."""
        count = len(self.fold_errors)
        if count < 2:
            return None
        size = self.fold_errors.max() or 1.0  # squaring a squared error could overflow
        return np.asarray((self.fold_errors / size).std(axis=0, ddof=1) * size / np.sqrt(count))

    @property
    def best_index(self) -> int:
        """Of equal errors the largest α wins, as it gives the simplest model."""
        return int(np.lexsort((-self.alphas, self.errors, ~self.finished))[0])

    @property
    def best_alpha(self) -> float:
        return float(self.alphas[self.best_index])


def choose_alpha(
    table: Table,
    model: Model,
    alphas: ArrayLike,
    folds: int = 10,
    seed: int = 0,
    *,
    split: Split | None = None,
) -> Validation:
    """Cross-validate the model's penalty at each α, given in the model's convention.

    The folds are those of `KFold(folds, shuffle=True, random_state=seed)` on the usable rows, or with a split
    on its training rows. Each fold learns its own scaling, and any estimated row weights.
    Row weights that are given in a column weight the errors too.
    """
    if model.penalty is None:
        raise DataError("Choosing α needs a model with a penalty, “ridge” or “lasso”.")
    return validate(Folds(problem_of(table, model, split), Scheme(folds, seed)), model, alphas)


def validate(folds: Folds, model: Model, alphas: ArrayLike) -> Validation:
    """The errors at each α, where α = 0 is least squares."""
    values, held_errors, training_errors = _checked(alphas), [], []
    finished = np.ones(len(values), dtype=bool)
    for each, weights, solved in _solved(folds, model, values):
        fitted, held = each.fitted, each.held
        held_errors.append(mean_squared_errors(weights, fitted, held, model.intercept))
        training_errors.append(mean_squared_errors(weights, fitted, each.seen, model.intercept))
        finished &= solved
    training = frozen(np.mean(training_errors, axis=0))
    return Validation(values, frozen(np.array(held_errors)), training, frozen(finished))


def _solved(folds: Folds, model: Model, alphas: Floats) -> Iterator[tuple[Round, Floats, Mask]]:
    """Each round, with what `working_weights` gives."""
    problem = folds.problem
    width = len(problem.terms) + 1
    size = 1 if problem.learns else max(1, _BATCH_CELLS // (width * min(width, problem.n)))
    # Reading takes most of the time when there are many rows for each term.
    reading = 0 if problem.learns else problem.n / (problem.n + 20 * folds.rounds * width)
    with stage(0, reading):
        rounds = iter(folds)
    each = (1 - reading) / folds.rounds
    for done in range(0, folds.rounds, size):
        report_progress(reading + done * each)
        batch = list(islice(rounds, size))
        for own, group in groupby(batch, lambda one: one.problem):
            alike = list(group)
            with stage(reading + done * each, reading + (done + len(batch)) * each):
                solutions = working_weights(own, model, [one.fitted for one in alike], alphas)
            for one, solution in zip(alike, solutions, strict=True):
                yield one, *solution


def _checked(alphas: ArrayLike) -> Floats:
    try:
        values = np.array(alphas, dtype=float, ndmin=1)
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.ndim != 1 or not len(values) or not (np.isfinite(values) & (values >= 0)).all():
        raise DataError("Give a list of one or more values of α, each a number, zero or more.")
    return frozen(values)


def working_weights(
    problem: Problem, model: Model, factors: Sequence[Factor], alphas: Floats
) -> list[tuple[Floats, Mask]]:
    """For the rows of each factor, a row of weights for each α, and whether each is the optimum."""
    penalized = alphas > 0 if model.penalty else np.zeros(len(alphas), dtype=bool)
    solutions: list[tuple[Floats, Mask]] = [
        (np.empty((len(alphas), len(problem.terms))), ~penalized) for _ in factors
    ]
    if not penalized.all():
        for factor, (weights, _) in zip(factors, solutions, strict=True):
            report_progress(0)
            weights[~penalized] = least_squares(problem, factor, model.standardized)[0]
    if penalized.any():
        systems = [problem.scale(factor, model.standardized) for factor in factors]
        # Row weights average 1 over the rows that are fitted, whichever those are.
        unit = replace(model, alpha=1.0)
        multiples = np.array([unit.course_alpha(factor.n) * factor.mass / factor.n for factor in factors])
        strengths = np.outer(multiples, np.minimum(alphas[penalized], 1e290))
        assert model.penalty
        paths = paths_of(systems, model.penalty, strengths.min(axis=1))
        for index, (path, (weights, finished)) in enumerate(zip(paths, solutions, strict=True)):
            with stage(index / len(paths), (index + 1) / len(paths)):
                raw, finished[penalized] = weights_along(path, strengths[index], problem.terms.polynomial)
            raw /= path.scaled.scales
            weights[penalized] = raw @ problem.terms.conversion[1].T if problem.terms.polynomial else raw
    return solutions


def mean_squared_errors(weights: Floats, fitted: Factor, scored: Factor, intercept: bool) -> Floats:
    """The MSE on the `scored` rows of each row of working weights, with its intercept from the `fitted`."""
    means = scored.means - fitted.means if intercept else scored.means
    rows = np.concatenate([scored.triangle / math.sqrt(scored.mass), means[None]])
    misses = rows[:, :-1] @ weights.T - rows[:, -1:]
    errors: Floats = np.minimum(np.einsum("ij,ij->j", misses, misses), 1e300)
    # A perfect fit leaves only rounding. Huge weights could pass off a real error as that, hence the limit.
    limit = 1e-6 * max(-fitted.low[-1], fitted.high[-1])
    if errors.min() < limit**2:
        errors[errors < np.minimum(fitted.rounding(weights), limit) ** 2] = 0
    return errors


def validation_metrics(folds: Folds, model: Model) -> Metrics | None:
    """The scores of all the rows held back, each predicted without its fold. None if the solver failed."""
    problem, directions, means, own_residuals = folds.problem, [], [], []
    with stage(0, 0.9):
        solved = _solved(folds, model, np.array([model.alpha]))
        for part, (each, weights, finished) in zip(folds.parts, solved, strict=False):
            fitted, held = each.fitted, each.held
            if not finished[0]:
                return None
            misses_some = mean_squared_errors(weights, fitted, held, model.intercept)[0] > 0
            directions.append(misses_some * np.append(-weights[0], 1))
            means.append(fitted.means * model.intercept)
            if each.problem is not problem:
                for rows, block in each.problem.blocks(part):
                    own_residuals.append((rows, (block - means[-1]) @ directions[-1]))
    # One pass in the table's order is several times as quick as gathering each fold's rows.
    centre, columns = np.median(means, axis=0), np.transpose(directions)
    offsets, residuals = np.vecdot(means - centre, directions), np.empty(problem.n)
    with stage(0.9, 1):
        for rows, block in problem.blocks():
            block -= centre
            own = folds.part_of[rows].clip(max=folds.rounds - 1)
            residuals[rows] = np.einsum("ij,ji->i", block, columns.take(own, axis=1)) - offsets[own]
    for rows, misses in own_residuals:
        residuals[rows] = misses
    held_back = folds.part_of < folds.rounds
    return measure(problem.y[held_back], residuals[held_back].clip(-1e140, 1e140), len(problem.terms))
