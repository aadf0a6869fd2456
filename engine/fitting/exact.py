"""Least squares in whole-number arithmetic, for small tables of typed numbers.

Each cell is taken as the decimal that was typed, so the answer is the one on paper to the last digit, and
an intercept that is zero on paper is exactly zero.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from operator import mul

import numpy as np

from engine.arrays import Floats, Ints
from engine.fitting.problem import Problem
from engine.progress import report_progress

_MOST_CELLS = 1000
_MOST_TERMS = 10
_LIMB_BITS, _LIMBS = 16, 4
_BLOCK_ROWS = 2**14  # few enough that sums of products of limbs are exact in floats


def _as_typed(columns: Floats) -> tuple[Ints, list[int]] | None:
    """Whole numbers, and each column's decimal places. None unless 15 digits hold every cell of a column."""
    places = [
        14 - math.floor(math.log10(size)) if size else 0 for size in np.abs(columns).max(axis=0).tolist()
    ]
    if min(places) < 0 or max(places) > 22:
        return None
    tens = np.array([float(10**count) for count in places])
    whole = np.rint(columns * tens)
    return (whole.astype(np.int64), places) if (whole / tens == columns).all() else None


def on_grid(values: Floats) -> tuple[Ints, Fraction]:
    """Whole numbers, and the unit that they count. Cells that are not short decimals are taken as stored."""
    if typed := _as_typed(values[:, None]):
        return typed[0][:, 0], Fraction(1, 10 ** typed[1][0])
    power = math.frexp(np.abs(values).max())[1] - 61
    return np.rint(np.ldexp(values, -power)).astype(np.int64), Fraction(2) ** power


def exact_products(columns: Sequence[tuple[Ints, Fraction]]) -> list[list[Fraction]]:
    """The sum of products of each pair of columns from `on_grid`, with no rounding at all."""
    count, rows = len(columns), len(columns[0][0])
    shifts = _LIMB_BITS * np.arange(_LIMBS)
    totals = np.zeros((count * _LIMBS, count * _LIMBS), dtype=np.int64)
    for start in range(0, rows, _BLOCK_ROWS):
        if start:
            report_progress(start / rows)
        block = np.array([whole[start : start + _BLOCK_ROWS] for whole, _ in columns])
        limbs = block[:, None] >> shifts[:, None]
        limbs[:, :-1] &= 2**_LIMB_BITS - 1  # the top limb keeps the sign
        flat = limbs.reshape(count * _LIMBS, -1).astype(float)
        totals += (flat @ flat.T).astype(np.int64)
    worth = np.array([1 << shift for shift in shifts.tolist()], dtype=object)
    joined = worth @ (totals.astype(object).reshape(count, _LIMBS, count, _LIMBS) @ worth)
    units = [unit for _, unit in columns]
    return [[joined[i, j] * units[i] * units[j] for j in range(count)] for i in range(count)]


def exact_weights(problem: Problem) -> tuple[Floats, float] | None:
    """The weights and intercept, given no redundant terms. None for large tables and computed cells."""
    terms, intercept = problem.terms.all, problem.model.intercept
    if len(terms) > _MOST_TERMS or problem.n * (len(terms) + 1) > _MOST_CELLS or problem.model.weighted:
        return None
    if _as_typed(problem.y[:, None]) is None:
        return None
    cells = problem.terms.matrix(problem.table, problem.rows, raw=True, spare=1 + intercept)
    cells[:, len(terms) :] = 1
    cells[:, -1] = problem.y
    # A power is taken again in whole numbers, from the feature's own column.
    powers = [term.power for term in terms] + [1] * (1 + intercept)
    typed = _as_typed(cells[:, [index + 1 - power for index, power in enumerate(powers)]])
    if typed is None:
        return None
    steps = np.maximum(np.gcd.reduce(typed[0]), 1)
    whole = typed[0] // steps
    largest = max(map(pow, np.abs(whole).max(axis=0).tolist(), powers))
    kind = np.int64 if problem.n * largest**2 < 2**63 else object
    columns = whole.astype(kind) ** np.array(powers, dtype=kind)
    solution = _solve((columns[:, :-1].T @ columns).tolist())
    if solution is None:
        return None
    numerators, determinant = solution
    *units, (y_step, y_ten) = [
        (step**power, 10 ** (places * power))
        for step, places, power in zip(steps.tolist(), typed[1], powers, strict=True)
    ]
    values = [
        numerator * y_step * ten / (determinant * y_ten * step)
        for numerator, (step, ten) in zip(numerators, units, strict=True)
    ]
    return np.array(values[: len(terms)]), values[-1] if intercept else 0.0


def _solve(rows: list[list[int]]) -> tuple[list[int], int] | None:
    """Numerators and their one denominator, by Bareiss's elimination, in which every division is exact.

    The last column is the right-hand side. The rest is symmetric, so only its upper half is worked.
    """
    size, previous = len(rows), 1
    for index, pivot_row in enumerate(rows):
        pivot = pivot_row[index]
        if pivot == 0:
            return None
        for later in range(index + 1, size):
            row, multiple = rows[later], pivot_row[later]
            for column in range(later, size + 1):
                row[column] = (row[column] * pivot - multiple * pivot_row[column]) // previous
        previous = pivot
    numerators = [0] * size
    for index in reversed(range(size)):
        known = sum(map(mul, rows[index][index + 1 : size], numerators[index + 1 :]))
        numerators[index] = (rows[index][size] * previous - known) // rows[index][index]
    return numerators, previous
