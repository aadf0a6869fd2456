"""The F test of whether some terms, taken together, add anything."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arguments import expect
from engine.arrays import Floats
from engine.assessment.errors import errors_of
from engine.assessment.inference import f_along, f_test, why_undefined
from engine.errors import DataError
from engine.fitting.fit import Fit

_OUTSIDE = 1e-9  # of a column's squared length: a larger share outside the other model's span is no rounding


@dataclass(frozen=True)
class FTest:
    """A test that `terms` parameters are all zero. A small p says that they are not."""

    f: float
    p: float
    terms: int
    degrees_of_freedom: int


def compare(smaller_fit: Fit, larger_fit: Fit) -> FTest:
    """Whether the larger of two nested least squares fits is better by more than chance.

    If the larger model asks for robust errors, this is the Wald test with those.
    """
    for each in (smaller_fit, larger_fit):
        expect(each, Fit)
        if each.model.penalized:
            raise DataError("The F test compares least squares fits. Take the penalty off.")
    _check_rows(smaller_fit, larger_fit)
    small, large, problem = errors_of(smaller_fit).basis, errors_of(larger_fit).basis, smaller_fit.problem
    roots = np.ones(problem.n) if problem.row_weights is None else np.sqrt(problem.row_weights)
    overlap, gain = np.zeros((large.size, small.size)), np.zeros(large.size)
    for part, rows in large.row_blocks():
        working = problem.terms.matrix(problem.table, problem.rows[part], raw=False)
        overlap += rows.T @ (small.coordinates(working) * roots[part, None])
        gain += (smaller_fit.residuals[part] * roots[part]) @ rows
    if (np.sum(overlap**2, axis=0) < 1 - _OUTSIDE).any():
        order = " Give the smaller fit first." * (small.size > large.size)
        raise DataError(f"The models are not nested: the second must hold every term of the first.{order}")
    if small.size == large.size:
        raise DataError("The second model adds nothing to the first, so there is nothing to test.")
    added = np.linalg.qr(overlap, mode="complete").Q[:, small.size :].T
    if (found := _tested(larger_fit, added, added @ gain)) is None:
        raise DataError(f"F is undefined. {why_undefined(larger_fit)}".strip())
    return found


def joint_test(fit: Fit, places: Sequence[int]) -> FTest | None:
    """The test that the weights of these terms are all zero, or None where it is undefined."""
    basis = errors_of(fit).basis
    loadings = basis.loadings[np.add(places, basis.intercept)]
    if np.isnan(loadings).any():
        return None
    directions = np.linalg.qr(loadings.T).Q.T
    return _tested(fit, directions, directions @ basis.target)


def _tested(fit: Fit, directions: Floats, values: Floats) -> FTest | None:
    f, freedom = f_along(fit, directions, values), errors_of(fit).degrees_of_freedom
    return None if f is None else FTest(f, f_test(f, len(values), freedom), len(values), freedom)


def _check_rows(first: Fit, second: Fit) -> None:
    one, other = first.problem, second.problem
    if not np.array_equal(one.row_numbers, other.row_numbers):
        counts = f"{one.n:,} and {other.n:,} rows" if one.n != other.n else "different rows"
        raise DataError(
            f"The F test needs both fits on the same rows, but they use {counts}. "
            "Exclude the rows with a missing value, and use the same split."
        )
    if not np.array_equal(one.y, other.y):
        raise DataError("The F test needs both fits to predict the same target.")
    weights = [1.0 if each.row_weights is None else each.row_weights for each in (one, other)]
    if not np.allclose(weights[0], weights[1], rtol=1e-12, atol=0):
        raise DataError("The F test needs both fits to have the same row weights.")
