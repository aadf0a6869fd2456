"""Choosing the degree: the lowest whose validation error is within one standard error of the least."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.arguments import expect
from engine.arrays import Floats
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.folds import Folds, Round, Scheme
from engine.fitting.model import MAX_DEGREE, Model, Penalty
from engine.fitting.penalized import Path, paths_of, weights_along
from engine.fitting.problem import Problem, problem_of
from engine.fitting.validation import Validation, mean_squared_errors, validate
from engine.progress import report_progress, stage

# For one numeric feature, and for several. Higher degrees are tried only while they keep doing better.
_USUAL_DEGREES, _USUAL_WITH_SEVERAL = 10, 4
_MOST_WORK = 1e9  # rows × terms², for a degree that nobody asked for
_MOST_TERMS = 120


@dataclass(frozen=True, eq=False)
class DegreeChoice:
    """The mean MSE at each degree from 1: `errors` on held-back rows, with their `standard_errors`.

    The choice is among the first `candidates` degrees. Any others were asked for, to be drawn.
    """

    errors: Floats
    standard_errors: Floats
    training_errors: Floats
    candidates: int

    @property
    def least_degree(self) -> int:
        """The degree with the least error. Among equal errors, rounding must not pick a higher one."""
        errors = self.errors[: self.candidates]
        return int(np.argmax(errors <= errors.min() * (1 + 1e-9))) + 1

    @property
    def limit(self) -> float:
        """The least error plus its standard error."""
        return float((self.errors + self.standard_errors)[self.least_degree - 1])

    @property
    def best_degree(self) -> int:
        return int(np.argmax(self.errors <= self.limit)) + 1


def choose_degree(
    table: Table, model: Model, folds: int = 10, seed: int = 0, *, split: Split | None = None
) -> DegreeChoice:
    """Cross-validate the model at each degree, whatever its own, on the folds that `choose_alpha` uses."""
    expect(model, Model)
    straight = replace(model, degree=1)
    return cross_validated(problem_of(table, straight, split), straight, Scheme(folds, seed))


def highest_degree(problem: Problem) -> int:
    """The last degree worth trying unasked: beyond it nothing changes, or the wait is too long."""
    numeric = len(problem.table.numeric_among(problem.model.features))
    if not numeric:
        return 1
    terms = min(_MOST_TERMS, math.sqrt(_MOST_WORK / problem.n))
    return int(max(2, min(MAX_DEGREE, terms // numeric, max(3, problem.n - 1))))


@derived(most=MAX_DEGREE)
def folds_at(problem: Problem, scheme: Scheme, degree: int) -> Folds:
    """The folds of a problem of degree 1, at any degree."""
    return Folds(Problem(problem.table, replace(problem.model, degree=degree), problem.split), scheme)


def cross_validated(problem: Problem, model: Model, scheme: Scheme, at_least: int = 1) -> DegreeChoice:
    """For a problem and a model of degree 1."""
    several = len(problem.table.numeric_among(model.features)) > 1
    return compare_degrees(
        lambda degree: _validated(problem, model, scheme, degree),
        highest_degree(problem),
        at_least,
        _USUAL_WITH_SEVERAL if several else _USUAL_DEGREES,
    )


@derived(most=2 * MAX_DEGREE)
def _validated(problem: Problem, model: Model, scheme: Scheme, degree: int) -> Validation:
    folds = folds_at(problem, scheme, degree)
    if not (model.penalty and model.penalized):
        return validate(folds, replace(model, degree=degree), [0.0])
    errors, finished = [], True
    for each, path in _paths(folds, model.penalty, model.standardized):
        terms, fitted = each.problem.terms, each.fitted
        strength = min(model.course_alpha(fitted.n) * fitted.mass / fitted.n, 1e290)
        weights, solved = weights_along(path, np.array([strength]), terms.polynomial)
        weights = weights / path.scaled.scales
        weights = weights @ terms.conversion[1].T if terms.polynomial else weights
        errors.append(
            [mean_squared_errors(weights, fitted, rows, model.intercept) for rows in (each.held, each.seen)]
        )
        finished &= bool(solved[0])
    held, seen = np.swapaxes(errors, 0, 1)
    return Validation(np.array([model.alpha]), held, seen.mean(axis=0), np.array([finished]))


@derived()
def _paths(folds: Folds, penalty: Penalty, standardize: bool) -> list[tuple[Round, Path]]:
    """Kept, so that dragging α solves nothing again."""
    found = []
    for index, each in enumerate(folds):
        with stage(index / folds.rounds, (index + 1) / folds.rounds):
            report_progress(0)
            (path,) = paths_of([each.problem.scale(each.fitted, standardize)], penalty, np.zeros(1))
        found.append((each, path))
    return found


def compare_degrees(
    validated: Callable[[int], Validation], highest: int, at_least: int, usual: int = _USUAL_DEGREES
) -> DegreeChoice:
    """It stops early where the powers or the solver give out."""
    errors: list[float] = []
    spreads, training, candidates = [], [], 0
    planned = max(min(highest, usual), at_least)
    for degree in range(1, MAX_DEGREE + 1):
        worth_trying = degree <= usual or min(errors[-2:]) < min(errors[:-2])
        candidate = candidates == degree - 1 and degree <= highest and worth_trying
        if not candidate and degree > at_least:
            break
        with stage(min((degree - 1) / planned, 1), min(degree / planned, 1)):
            report_progress(0)
            try:
                found = validated(degree)
            except DataError:
                if degree == 1:
                    raise
                break
        if not found.finished[0]:
            break
        candidates += candidate
        errors.append(float(found.errors[0]))
        spreads.append(0.0 if (spread := found.standard_errors) is None else spread[0])
        training.append(found.training_errors[0])
    if not errors:
        raise DataError("The solver could not reach the optimum at this α. Try a larger one.")
    return DegreeChoice(np.array(errors), np.array(spreads), np.array(training), candidates)
