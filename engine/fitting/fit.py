"""A fitted model: its weights, predictions and scores."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import EPSILON, Floats, Ints, frozen
from engine.data.splits import Split
from engine.data.table import Table
from engine.fitting.exact import exact_weights
from engine.fitting.least_squares import Independence, describe_redundancy, least_squares
from engine.fitting.model import Model
from engine.fitting.penalized import penalized_weights
from engine.fitting.problem import Problem, problem_of
from engine.fitting.terms import Rows
from engine.metrics import Metrics, measure, r_squared


@dataclass(frozen=True, eq=False)
class Fit:
    """`weights` are in the data's units, in the order of `term_names`, with powers ascending.

    Predictions use `working_weights`, because the raw weights of a polynomial cancel each other.
    `independence` is None under a penalty. `finished` is False if the solver gave up before the optimum.
    """

    problem: Problem
    model: Model
    intercept: float
    weights: Floats
    working_weights: Floats
    independence: Independence | None = None
    finished: bool = True

    @property
    def n(self) -> int:
        return self.problem.n

    @property
    def term_names(self) -> list[str]:
        return list(self.problem.terms.names)

    @property
    def rank(self) -> int:
        """How many terms count, redundant ones aside: the k of adjusted R²."""
        return len(self.weights if self.independence is None else self.independence.kept)

    @property
    def redundancy(self) -> str | None:
        """A sentence on why the weights are not unique, or None when they are."""
        return None if self.independence is None else describe_redundancy(self.problem, self.independence)

    @property
    def standardized_weights(self) -> Floats:
        """The change in the prediction for one standard deviation of each term."""
        return self.weights * self.problem.scaled(True).scales

    @cached_property
    def residuals(self) -> Floats:
        """y − ŷ on the training rows. What is only rounding noise is exactly zero."""
        problem = self.problem
        residuals = np.empty(self.n)
        for part, block in problem.blocks():
            residuals[part] = block[:, -1] - self._predict_working(block[:, :-1])
        residuals[np.abs(residuals) <= self._rounding] = 0
        return frozen(residuals)

    @cached_property
    def predictions(self) -> Floats:
        """ŷ on the training rows."""
        if not self.weights.any():
            return frozen(np.full(self.n, self.intercept))
        predictions = self.problem.y - self.residuals
        predictions[np.abs(predictions) <= self._rounding] = 0
        return frozen(predictions)

    @cached_property
    def metrics(self) -> Metrics:
        """Scores on the training rows. Every row counts once, whatever its row weight."""
        return measure(self.problem.y, self.residuals, self.rank)

    @property
    def r2(self) -> float | None:
        """`metrics.r2`, without reading the rows again where the factor has it."""
        if self.model.row_weights:
            return self.metrics.r2
        factor = self.problem.factor
        direction = np.append(-self.working_weights, 1.0)
        bias = 0.0 if self.model.intercept else float(factor.means @ direction)
        sse = float(np.sum((factor.triangle @ direction) ** 2)) + self.n * bias**2
        return r_squared(sse, float(np.sum(factor.triangle[:, -1] ** 2)))

    def predict(self, table: Table) -> Floats:
        """One prediction per row; NaN where a feature is missing or has a level that training never met."""
        return self.predict_rows(table, slice(None))

    def predict_rows(self, table: Table, rows: Rows) -> Floats:
        return self._predict_working(self.problem.terms.matrix(table, rows, raw=False))

    def predict_at(self, x: Floats) -> Floats:
        """The fitted curve of a model with one feature."""
        return self.predict(Table.from_columns({self.model.features[0]: x}))

    def score(self, table: Table) -> Metrics:
        """Scores on those rows of a table that are not excluded and can be predicted."""
        return self.score_rows(table, np.flatnonzero(table.usable([self.model.target])))

    def score_rows(self, table: Table, rows: Ints) -> Metrics:
        observed = table.column(self.model.target).values[rows]
        residuals = observed - self.predict_rows(table, rows)
        residuals[np.abs(residuals) <= self._rounding] = 0
        known = ~np.isnan(residuals)
        return measure(observed[known], residuals[known], self.rank)

    def _predict_working(self, block: Floats) -> Floats:
        means = self.problem.factor.means
        with np.errstate(over="ignore", invalid="ignore"):
            if not self.model.intercept:
                return block @ self.working_weights
            block -= means[:-1]
            predictions: Floats = means[-1] + block @ self.working_weights
        return predictions

    @cached_property
    def _rounding(self) -> float:
        """How far rounding can move a prediction: by storing the cells, and by solving."""
        return float(self.problem.factor.rounding(self.working_weights))


@lru_cache(maxsize=4)
def fit(table: Table, model: Model, split: Split | None = None) -> Fit:
    """Fit a model to the usable rows of a table, or with a split to its training rows."""
    return fit_problem(problem_of(table, model, split), model)


def fit_problem(problem: Problem, model: Model) -> Fit:
    return _fit_penalized(problem, model) if model.penalized else _fit_least_squares(problem, model)


def _fit_penalized(problem: Problem, model: Model) -> Fit:
    scaled_weights, finished = penalized_weights(problem, model)
    weights, intercept = problem.scaled(model.standardized).in_data_units(scaled_weights)
    working = problem.terms.conversion[1] @ weights if problem.terms.polynomial else weights
    return Fit(problem, model, float(intercept), frozen(weights), working, finished=finished)


def _fit_least_squares(problem: Problem, model: Model) -> Fit:
    factor, polynomial = problem.factor, problem.terms.polynomial
    working, found = least_squares(problem, factor, model.standardized)
    if not len(found.dropped) and (exact := exact_weights(problem)):
        weights, intercept = exact
    else:
        weights = np.linalg.solve(problem.terms.conversion[1], working) if polynomial else working
        parts = np.append(-weights * problem.raw_means(factor), factor.means[-1])
        intercept = float(parts.sum()) if model.intercept else 0.0
        if not polynomial and abs(intercept) < 16 * EPSILON * np.abs(parts).sum():
            intercept = 0.0
    return Fit(problem, model, intercept, frozen(weights), working if polynomial else weights, found)
