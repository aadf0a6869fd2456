"""Many fits of one model, and the slow way to get them that suits any model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.assessment.inference import infer
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.penalized import Path
from engine.fitting.problem import Problem
from engine.progress import report_progress, stage

_BATCH_CELLS = 32_000  # that stay in the processor's cache
_MOST_CELLS = 1_000_000  # of a batch of several samples, which is copied a few times


@dataclass(frozen=True, eq=False, kw_only=True)
class Refits:
    """The fits to many samples. `weights` has a row for each sample, in the order of the fit's terms.

    `standard_errors` are each sample's own, for the one term that was watched. `passed_over` are the places,
    among all that were drawn, of the samples that could not settle every weight. As in a `Fit`, predictions
    use `working_weights`, with the `levels` that the fits have at the problem's means.
    """

    problem: Problem
    weights: Floats
    intercepts: Floats
    working_weights: Floats
    levels: Floats
    standard_errors: Floats | None = None
    passed_over: tuple[int, ...] = ()

    @property
    def redrawn(self) -> int:
        return len(self.passed_over)

    @staticmethod
    def of_coordinates(problem: Problem, coordinates: Floats) -> "Refits":
        """From a row for each sample, like `Basis.target`."""
        basis = basis_of(problem, problem.model.intercept)
        parameters, mean = coordinates @ basis.loadings.T, problem.factor.means[-1]
        zeros = np.zeros(len(coordinates))
        return Refits(
            problem=problem,
            weights=parameters[:, basis.intercept :],
            intercepts=mean + parameters[:, 0] if basis.intercept else zeros,
            working_weights=coordinates @ basis.rotation.T,
            levels=mean + coordinates[:, 0] * problem.factor.mass**-0.5 if basis.intercept else zeros,
        )

    @staticmethod
    def of_weights(problem: Problem, weights: Floats, intercepts: Floats) -> "Refits":
        terms = problem.terms
        return Refits(
            problem=problem,
            weights=weights,
            intercepts=intercepts,
            working_weights=weights @ terms.conversion[1].T if terms.polynomial else weights,
            levels=intercepts + problem.model.intercept * (weights @ problem.raw_means(problem.factor)),
        )

    def predict(self, table: Table) -> Floats:
        """A row of predictions for each sample."""
        problem = self.problem
        working = problem.terms.matrix(table, slice(None), raw=False)
        working -= problem.factor.means[:-1] * problem.model.intercept
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(self.levels[:, None] + self.working_weights @ working.T)


def batch_size(n: int) -> int:
    return max(_BATCH_CELLS // n, min(_MOST_CELLS // n, 8), 1)


def batches(count: int, n: int) -> Iterator[int]:
    """How many samples of n rows to take at a time, with progress."""
    for start in range(0, count, batch_size(n)):
        report_progress(start / count)
        yield min(batch_size(n), count - start)


def check_unique(fit: Fit) -> None:
    if fit.redundancy:
        raise DataError(f"Samples can only be compared if each has one best fit. {fit.redundancy}")


def check_redrawn(redrawn: int, kept: int) -> None:
    if redrawn > 100 + 3 * kept:
        raise DataError(
            "Most samples of these rows cannot settle every weight: there are too few rows for so many "
            "terms, or some categories are too rare. Use fewer terms, or add rows."
        )


def on_paths(problem: Problem, paths: Iterable[Path], alphas: Floats) -> list[Refits]:
    """The fits at each α, in the course's convention, from one path for each sample."""
    found = [path.scaled.in_data_units(path.weights(alphas.clip(max=1e300))) for path in paths]
    weights, intercepts = (np.stack(each, axis=1) for each in zip(*found, strict=True))
    return [Refits.of_weights(problem, *pair) for pair in zip(weights, intercepts, strict=True)]


def training_table(problem: Problem) -> Table:
    """The model's columns as plain numbers, so that a z(x) keeps its units in every sample."""
    table = problem.table.only(problem.model.columns).take(problem.rows)
    return replace(table, columns=tuple(replace(column, formula=None) for column in table.columns))


def refit_tables(fit: Fit, tables: Iterator[Table], count: int, watched: int | None) -> Refits:
    """One whole fit for each table, for a model that learns its row weights from the rows."""
    rows: list[Sequence[float]] = []
    passed_over: list[int] = []
    model = fit.model
    while len(rows) < count:
        report_progress(done := len(rows) / count)
        with stage(done, done):
            refit = fit_problem(Problem(next(tables), model), model)
        if refit.term_names != fit.term_names or refit.redundancy:
            passed_over.append(len(rows) + len(passed_over))
            check_redrawn(len(passed_over), len(rows))
            continue
        known = watched is not None and not model.penalized
        error = infer(refit).standard_errors[(watched or 0) + model.intercept] if known else np.nan
        rows.append([error, refit.intercept, *refit.weights])
    found = np.array(rows)
    refits = Refits.of_weights(fit.problem, found[:, 2:], found[:, 1])
    return replace(refits, standard_errors=found[:, 0] if known else None, passed_over=tuple(passed_over))
