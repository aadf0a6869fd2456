"""The same model fitted again, to fewer rows."""

import numpy as np

from engine.arrays import Ints
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.model import Model
from engine.fitting.problem import Problem

SEARCHED_ROWS = 2000  # enough to be sure of any pattern that is large enough for a verdict


def fitted(table: Table, model: Model) -> Fit:
    """Kept out of the caches that hold the user's own fits."""
    return fit_problem(Problem(table, model), model)


@derived()
def unpenalized(fit: Fit) -> Fit:
    """Least squares on the same rows and terms, which is what the tests hold for."""
    return fit_problem(fit.problem, fit.model.plain()) if fit.model.penalized else fit


def without_rows(fit: Fit, row_numbers: Ints) -> Fit:
    problem = fit.problem
    return fit_problem(Problem(problem.table.with_excluded(row_numbers), fit.model, problem.split), fit.model)


@derived(most=2)
def sampled(fit: Fit, including: tuple[int, ...] = ()) -> Fit:
    """On a fixed random sample of a large table's training rows, and those with these row numbers."""
    problem, size = fit.problem, max(SEARCHED_ROWS, 4 * len(fit.weights))
    if fit.n <= size:
        return fit
    positions = np.random.default_rng(0).choice(fit.n, size, replace=False)
    positions = np.union1d(positions, np.flatnonzero(np.isin(problem.row_numbers, including)))
    return fitted(problem.table.take(problem.rows[positions]), fit.model)
