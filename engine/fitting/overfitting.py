"""One model at each degree, fitted to some rows and judged on others."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.data.generators import generate, true_curve
from engine.data.recipe import Recipe
from engine.data.table import Table
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.factor import Factor
from engine.fitting.fit import Fit, fit_problem, kept_fit
from engine.fitting.folds import Scheme, folds_of
from engine.fitting.least_squares import least_squares
from engine.fitting.model import MAX_DEGREE, Model
from engine.fitting.problem import Problem
from engine.fitting.validation import mean_squared_errors, working_weights
from engine.progress import report_progress, stage

MORE_DATA = 10  # times the rows
_MOST_TO_MULTIPLY = 20_000
_FRESH_ROWS = 60
_MOST_WORK = 1e9  # rows × terms², for a degree that nobody asked for
_MOST_TERMS = 120


@dataclass(frozen=True, eq=False)
class DegreeProblem:
    """The training rows at one degree, and the validation rows under the same terms."""

    problem: Problem
    held: Factor

    def fit(self, model: Model) -> Fit:
        model = replace(model, degree=self.problem.model.degree)
        return kept_fit(self.problem, model)

    def errors(self, weights: Floats) -> tuple[Floats, Floats]:
        """The training and validation MSE of each row of working weights."""
        fitted, intercept = self.problem.factor, self.problem.model.intercept
        return (
            mean_squared_errors(weights, fitted, fitted, intercept),
            mean_squared_errors(weights, fitted, self.held, intercept),
        )

    def best_alpha(self, model: Model, alphas: Floats) -> float:
        ((weights, _),) = working_weights(self.problem, model, [self.problem.factor], alphas)
        return float(alphas[self.errors(weights)[1].argmin()])


@dataclass(frozen=True, eq=False)
class Sample:
    """The training and validation rows for comparing degrees.

    With a `recipe` the validation rows are fresh from the generator. Such rows have the number 0.
    """

    model: Model
    training: Table
    validation: Table
    recipe: Recipe | None

    @property
    def can_grow(self) -> bool:
        return (
            self.recipe is not None and int(np.count_nonzero(self.training.row_numbers)) <= _MOST_TO_MULTIPLY
        )


@derived()
def sample_of(problem: Problem, scheme: Scheme, more_data: bool) -> Sample:
    """For a problem of degree 1. Its test rows are in neither part."""
    table, model = problem.table, problem.model
    recipe = table.recipe
    if (
        not model.weighted
        and recipe
        and model.columns == (recipe.y_name, *recipe.features)
        and _has_truth(recipe)
    ):
        sample = Sample(model, table.take(problem.rows), _drawn(recipe, _FRESH_ROWS, 1), recipe)
        if not (more_data and sample.can_grow):
            return sample
        extra = _drawn(recipe, (MORE_DATA - 1) * problem.n, 2)
        joined = Table.from_columns(
            {name: np.append(problem.values(name), extra.column(name).values) for name in model.columns}
        )
        numbers = np.append(problem.row_numbers, extra.row_numbers)
        return replace(sample, training=replace(joined, row_numbers=numbers))
    held, fitted = folds_of(problem, scheme).parts
    used = table.only(model.columns)
    return Sample(model, used.take(problem.rows[fitted]), used.take(problem.rows[held]), None)


def _has_truth(recipe: Recipe) -> bool:
    return true_curve(recipe, np.zeros(1)) is not None


def _drawn(recipe: Recipe, size: int, draw: int) -> Table:
    """Seeds far from those that a user steps through, so that no draw repeats the table's own noise."""
    table = generate(replace(recipe, size=size, seed=(recipe.seed + draw * 100_003) % 2**32))
    return replace(table, row_numbers=np.zeros(len(table), dtype=np.int64))


@derived(most=MAX_DEGREE)
def at_degree(sample: Sample, degree: int) -> DegreeProblem:
    model, rows = replace(sample.model, degree=degree), sample.validation
    problem = Problem(sample.training, model)
    block = problem.terms.matrix(rows, slice(None), raw=False, spare=1)
    block[:, -1] = rows.column(model.target).values
    # A level that training never met counts as the baseline, as it does in a fold.
    block = np.nan_to_num(block, copy=False).clip(-1e140, 1e140)
    return DegreeProblem(problem, Factor.of(block, problem.weights_at(rows) if model.weighted else None))


def highest_degree(sample: Sample) -> int:
    """The last degree worth trying unasked: beyond it nothing changes, or the wait is too long."""
    model, rows = sample.model, len(sample.training)
    numeric = len(sample.training.numeric_among(model.features))
    if not numeric:
        return 1
    terms = min(_MOST_TERMS, np.sqrt(_MOST_WORK / rows))
    return int(max(2, min(MAX_DEGREE, terms // numeric, max(3, rows - 1))))


@derived(most=4)
def errors_by_degree(sample: Sample, model: Model, highest: int) -> tuple[Floats, Floats]:
    """The training and validation MSE from degree 1. It stops where the powers or the solver give out."""
    errors = []
    for degree in range(1, highest + 1):
        with stage((degree - 1) / highest, degree / highest):
            report_progress(0)
            try:
                degree_problem = at_degree(sample, degree)
            except DataError:
                break
            if not model.penalized:
                weights = least_squares(
                    degree_problem.problem, degree_problem.problem.factor, model.standardized
                )[0]
            elif (fit := degree_problem.fit(model)).finished:
                weights = fit.working_weights
            else:
                break
        errors.append(np.concatenate(degree_problem.errors(weights[None])))
    training, validation = np.reshape(errors, (-1, 2)).T
    return training, validation


@derived()
def _other_samples(sample: Sample, degree: int) -> list[Problem]:
    """Samples of the same size: from the generator, or else drawn from the training rows with replacement."""
    size, problems = len(sample.training), []
    count = 12 if size <= 50_000 else 3
    for draw in range(count):
        report_progress(draw / count)
        if sample.recipe:
            table = _drawn(sample.recipe, size, 3 + draw)
        else:
            table = sample.training.take(np.random.RandomState(draw).randint(size, size=size))
        problems.append(Problem(table, replace(sample.model, degree=degree)))
    return problems


def fits_to_other_samples(sample: Sample, model: Model) -> list[Fit]:
    return [fit_problem(problem, model) for problem in _other_samples(sample, model.degree)]
