"""One model at each degree, fitted to its training rows and judged on rows that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.data.generators import generate, true_curve
from engine.data.recipe import Recipe
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.degrees import DegreeChoice, compare_degrees, cross_validated, folds_at, highest_degree
from engine.fitting.factor import Factor
from engine.fitting.fit import Fit, fit_problem, kept_fit
from engine.fitting.folds import Scheme
from engine.fitting.model import MAX_DEGREE, Model
from engine.fitting.problem import Problem
from engine.fitting.validation import Validation, mean_squared_errors, validate, working_weights
from engine.progress import report_progress

MORE_DATA = 10  # times the rows
_MOST_TO_MULTIPLY = 20_000
_FRESH_ROWS = 60


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows for comparing degrees: a `problem` of degree 1, cross-validated by the `scheme`.

    With a `recipe`, `fresh` rows from the generator stand in for the folds. Such rows have the number 0.
    """

    problem: Problem
    scheme: Scheme
    fresh: Table | None = None
    recipe: Recipe | None = None

    @property
    def can_grow(self) -> bool:
        return (
            self.recipe is not None and int(np.count_nonzero(self.problem.row_numbers)) <= _MOST_TO_MULTIPLY
        )

    def fit(self, model: Model) -> Fit:
        """To all the training rows, as in the model bar."""
        return kept_fit(at_degree(self, model.degree), model)

    def validate(self, model: Model, alphas: Floats) -> Validation:
        if self.fresh is None:
            return validate(folds_at(self.problem, self.scheme, model.degree), model, alphas)
        problem = at_degree(self, model.degree)
        fitted = problem.factor
        ((weights, finished),) = working_weights(problem, model, [fitted], alphas)
        # Each fresh row is a fold of its own, so that their mean has a standard error.
        block = _fresh_block(self, model.degree) - fitted.means * model.intercept
        errors = (block[:, :-1] @ weights.T - block[:, -1:]).clip(-1e140, 1e140) ** 2
        errors[
            :, mean_squared_errors(weights, fitted, _fresh_factor(self, model.degree), model.intercept) == 0
        ] = 0
        return Validation(
            alphas, errors, mean_squared_errors(weights, fitted, fitted, model.intercept), finished
        )


@derived()
def sample_of(problem: Problem, scheme: Scheme, more_data: bool) -> Sample:
    """For a problem of degree 1. Its test rows play no part."""
    model, recipe = problem.model, problem.table.recipe
    if not recipe or model.columns != (recipe.y_name, *recipe.features) or model.weighted:
        return Sample(problem, scheme)
    if true_curve(recipe, np.zeros(1)) is None:
        return Sample(problem, scheme)
    sample = Sample(problem, scheme, _drawn(recipe, _FRESH_ROWS, 1), recipe)
    if not (more_data and sample.can_grow):
        return sample
    extra = _drawn(recipe, (MORE_DATA - 1) * problem.n, 2)
    joined = Table.from_columns(
        {name: np.append(problem.values(name), extra.column(name).values) for name in model.columns}
    )
    numbers = np.append(problem.row_numbers, extra.row_numbers)
    return replace(sample, problem=Problem(replace(joined, row_numbers=numbers), model))


def _drawn(recipe: Recipe, size: int, draw: int) -> Table:
    """Seeds far from those that a user steps through, so that no draw repeats the table's own noise."""
    table = generate(replace(recipe, size=size, seed=(recipe.seed + draw * 100_003) % 2**32))
    return replace(table, row_numbers=np.zeros(len(table), dtype=np.int64))


@derived(most=MAX_DEGREE)
def at_degree(sample: Sample, degree: int) -> Problem:
    problem = sample.problem
    return Problem(problem.table, replace(problem.model, degree=degree), problem.split)


@derived(most=MAX_DEGREE)
def _fresh_block(sample: Sample, degree: int) -> Floats:
    """The working columns of the fresh rows, with y last."""
    assert sample.fresh is not None
    block = at_degree(sample, degree).terms.matrix(sample.fresh, slice(None), raw=False, spare=1)
    block[:, -1] = sample.fresh.column(sample.problem.model.target).values
    return np.asarray(np.nan_to_num(block, copy=False).clip(-1e140, 1e140))


@derived(most=MAX_DEGREE)
def _fresh_factor(sample: Sample, degree: int) -> Factor:
    return Factor.of(_fresh_block(sample, degree).copy())


@derived(most=4)
def errors_by_degree(sample: Sample, model: Model, at_least: int) -> DegreeChoice:
    """For a model of degree 1."""
    if sample.fresh is None:
        return cross_validated(sample.problem, model, sample.scheme, at_least)
    alphas, highest = np.array([model.alpha]), highest_degree(sample.problem)
    return compare_degrees(
        lambda degree: sample.validate(replace(model, degree=degree), alphas), highest, max(highest, at_least)
    )


@derived()
def _other_samples(sample: Sample, degree: int) -> list[Problem]:
    """Samples of the same size: from the generator, or else drawn from the training rows with replacement."""
    own, problems = sample.problem, []
    count = 12 if own.n <= 50_000 else 3
    for draw in range(count):
        report_progress(draw / count)
        if sample.recipe:
            table = _drawn(sample.recipe, own.n, 3 + draw)
        else:
            table = own.table.take(own.rows[np.random.RandomState(draw).randint(own.n, size=own.n)])
        problems.append(Problem(table, replace(own.model, degree=degree)))
    return problems


def fits_to_other_samples(sample: Sample, model: Model) -> list[Fit]:
    return [fit_problem(problem, model) for problem in _other_samples(sample, model.degree)]
