"""A fitted model: its weights, predictions and scores."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arguments import expect
from engine.arrays import EPSILON, Floats, Ints, frozen
from engine.data.column import check_kind
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived, derived_property
from engine.fitting.exact import exact_weights
from engine.fitting.least_squares import Independence, describe_redundancy, independence, least_squares
from engine.fitting.model import Model
from engine.fitting.penalized import penalized_weights
from engine.fitting.problem import Problem, problem_of
from engine.fitting.terms import Rows
from engine.metrics import Metrics, measure, r_squared

if TYPE_CHECKING:
    from engine.assessment.inference import Intervals


@dataclass(frozen=True, eq=False, kw_only=True)
class Fit:
    """A fitted model.

    `weights` are in the data's units, in the order of `term_names`, with powers ascending.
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
    def parameters(self) -> Floats:
        """The intercept, if the model has one, and then the weights."""
        return np.append(self.intercept, self.weights) if self.model.intercept else self.weights

    @property
    def rank(self) -> int:
        """How many terms count, redundant ones aside."""
        return len(self.weights if self.independence is None else self.independence.kept)

    @derived_property
    def feature_count(self) -> int:
        """The k of adjusted R². Terms that add up to a constant are an intercept by another spelling."""
        if self.model.intercept:
            return self.rank
        factor = self.problem.factor
        return self.rank - (len(independence(factor, False).kept) > len(independence(factor, True).kept))

    @property
    def redundancy(self) -> str | None:
        """A sentence on why the weights are not unique, or None when they are."""
        return None if self.independence is None else describe_redundancy(self.problem, self.independence)

    @property
    def standardized_weights(self) -> Floats:
        """The change in the prediction for one standard deviation of each term."""
        return self.weights * self.problem.scaled(True).scales

    @derived_property
    def residuals(self) -> Floats:
        """y − ŷ on the training rows. What is only rounding noise is exactly zero."""
        problem = self.problem
        residuals = np.empty(self.n)
        for part, block in problem.blocks():
            residuals[part] = self._misses(block)
        if self.independence and self.rank + self.model.intercept == self.n:
            residuals[:] = 0
        return frozen(_without_noise(residuals, self.rounding))

    @derived_property
    def predictions(self) -> Floats:
        """ŷ on the training rows."""
        if not self.weights.any():
            return frozen(np.full(self.n, self.intercept))
        return frozen(_without_noise(self.problem.y - self.residuals, self.rounding))

    @derived_property
    def metrics(self) -> Metrics:
        """Scores on the training rows. Every row counts once, whatever its row weight."""
        return measure(self.problem.y, self.residuals, self.feature_count)

    @property
    def r2(self) -> float | None:
        """`metrics.r2`, without reading the rows again where the factor has it."""
        if self.model.weighted:
            return self.metrics.r2
        factor = self.problem.factor
        direction = np.append(-self.working_weights, 1.0)
        bias = 0.0 if self.model.intercept else float(factor.means @ direction)
        sse = float(np.sum((factor.triangle @ direction) ** 2)) + self.n * bias**2
        return r_squared(sse, float(np.sum(factor.triangle[:, -1] ** 2)))

    def predict(self, table: Table) -> Floats:
        """One prediction per row, from the source columns. NaN for a missing cell or an unseen level."""
        expect(table, Table)
        return self.predict_rows(table, slice(None))

    def predict_rows(self, table: Table, rows: Rows) -> Floats:
        block = self.problem.terms.matrix(table, rows, raw=False, spare=1)
        block[:, -1] = 0
        predictions = 0 - self._misses(block)
        predictions[np.isinf(predictions)] = np.nan
        return predictions

    def predict_at(self, x: Floats) -> Floats:
        """The fitted curve along the first source column. For any other, predict `problem.along(…)`."""
        return self.predict(self.problem.along(x))

    def intervals(self, table: Table, level: float = 0.95) -> "Intervals":
        """The confidence and prediction intervals at every row of a table."""
        from engine.assessment.inference import intervals

        expect(table, Table)
        return intervals(self, table, level)

    def score(self, table: Table) -> Metrics:
        """Scores on those rows of a table that are not excluded and can be predicted."""
        expect(table, Table)
        table = self.problem.terms.completed(table)
        return self.score_rows(table, np.flatnonzero(table.usable([self.model.target])))

    def score_rows(self, table: Table, rows: Ints) -> Metrics:
        target = self.problem.terms.completed(table).column(self.model.target)
        check_kind(target, self.problem.table.column(target.name).kind == "date")
        block = self.problem.terms.matrix(table, rows, raw=False, spare=1)
        block[:, -1] = observed = target.values[rows]
        residuals = self._misses(block)
        known = ~np.isnan(residuals)
        observed, residuals = observed[known], residuals[known]
        # Beyond the training rows, rounding grows with the prediction.
        beyond = 64 * EPSILON * float(np.abs(observed - self.problem.factor.means[-1]).max(initial=0))
        return measure(observed, _without_noise(residuals, self.rounding + beyond), self.feature_count)

    def _misses(self, block: Floats) -> Floats:
        """y − ŷ for working columns with y last, which are overwritten. Centring first keeps the digits."""
        with np.errstate(over="ignore", invalid="ignore"):
            if self.model.intercept:
                block -= self.problem.factor.means
            return block[:, -1] - block[:, :-1] @ self.working_weights

    @derived_property
    def rounding(self) -> float:
        """How far rounding can move a prediction: by storing the cells, and by solving."""
        return float(self.problem.factor.rounding(self.working_weights))


def _without_noise(values: Floats, rounding: float) -> Floats:
    """Zero for all if rounding explains all. Otherwise only for those too small to matter beside the rest."""
    sizes = np.abs(values)
    if sizes.max(initial=0) > rounding:
        rounding = min(rounding, 1e-4 * float(sizes.mean()))
    values[sizes <= rounding] = 0
    return values


def fit(table: Table, model: Model, split: Split | None = None) -> Fit:
    """Fit a model to the usable rows of a table, or with a split to its training rows."""
    return kept_fit(problem_of(table, model, split), model)


def fit_problem(problem: Problem, model: Model) -> Fit:
    return _fit_penalized(problem, model) if model.penalized else _fit_least_squares(problem, model)


@derived(most=3)
def kept_fit(problem: Problem, model: Model) -> Fit:
    """As `fit_problem`, for a fit that will be asked for again."""
    return fit_problem(problem, model)


def _fit_penalized(problem: Problem, model: Model) -> Fit:
    scaled_weights, finished = penalized_weights(problem, model)
    weights, intercept = problem.scaled(model.standardized).in_data_units(scaled_weights)
    working = problem.terms.conversion[1] @ weights if problem.terms.polynomial else weights
    return Fit(
        problem=problem,
        model=model,
        intercept=float(intercept),
        weights=frozen(weights),
        working_weights=frozen(working),
        finished=finished,
    )


def _fit_least_squares(problem: Problem, model: Model) -> Fit:
    working, found = least_squares(problem, problem.factor, model.standardized)
    exact = None if len(found.dropped) else exact_weights(problem)
    weights, intercept = exact or _in_raw_terms(problem, working, found)
    working = working if problem.terms.polynomial else weights
    return Fit(
        problem=problem,
        model=model,
        intercept=intercept,
        weights=frozen(weights),
        working_weights=frozen(working),
        independence=found,
    )


def _in_raw_terms(problem: Problem, working: Floats, found: Independence) -> tuple[Floats, float]:
    """The weights and the intercept. Each is a sum, which is zero where its parts cancel but for noise."""
    factor, weights, origin = problem.factor, working, -problem.factor.means[:-1]
    noise = 16 * EPSILON * np.abs(working)
    noise[found.kept] += found.noise * (working[found.kept] != 0)
    if problem.terms.polynomial:
        constants, expansion = problem.terms.expansion
        weights, origin = expansion @ working, origin + constants
        weights[np.abs(weights) < np.abs(expansion) @ noise] = 0
    if not problem.model.intercept:
        return weights, 0.0
    intercept = float(factor.means[-1] + origin @ working)
    spread = np.sqrt(factor.triangle[:, -1] @ factor.triangle[:, -1] / factor.mass)
    cancels = abs(intercept) < np.abs(origin) @ noise + 16 * EPSILON * (abs(factor.means[-1]) + spread)
    return weights, 0.0 if cancels else intercept
