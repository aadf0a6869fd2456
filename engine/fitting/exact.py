"""Least squares in whole-number arithmetic, for tables small enough to afford it.

Each cell is taken as the decimal that was typed, so the answer is the one on paper to the last digit, and
an intercept that is zero on paper is exactly zero.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from operator import mul

import numpy as np

from engine.arrays import Floats, Ints
from engine.fitting.problem import Problem
from engine.progress import report_progress

_MOST_CELLS = 1000
_MOST_TERMS = 10
_MOST_BITS = 10_000  # in the determinant; the time grows with its square
_LIMB_BITS, _LIMBS = 16, 4
_BLOCK_ROWS = 2**14  # few enough that sums of products of limbs are exact in floats


def as_integers(values: Floats) -> tuple[list[int], Fraction]:
    """Whole numbers, and the unit that they count: 0.89 and 0.5 are 89 and 50 hundredths."""
    decimals = [Decimal(repr(value)) for value in values.tolist()]
    exponent = min(int(decimal.as_tuple().exponent) for decimal in decimals)
    return [int(decimal.scaleb(-exponent)) for decimal in decimals], Fraction(10) ** exponent


def on_grid(values: Floats) -> tuple[Ints, Fraction]:
    """`as_integers` for any number of rows. Cells that are not short decimals are taken as stored."""
    largest = float(np.abs(values).max())
    places = 14 - math.floor(math.log10(largest)) if largest else 0
    if 0 <= places <= 22:
        whole = np.rint(values * 10.0**places)
        if np.array_equal(whole / 10.0**places, values):
            return whole.astype(np.int64), Fraction(1, 10**places)
    power = math.frexp(largest)[1] - 61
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
    """The weights and intercept of a problem with no redundant terms, or None where that would be slow."""
    terms = problem.terms.all
    if len(terms) > _MOST_TERMS or problem.n * (len(terms) + 1) > _MOST_CELLS or problem.model.row_weights:
        return None
    design = problem.design()
    columns, units = ([[1] * problem.n], [Fraction(1)]) if problem.model.intercept else ([], [])
    for index, term in enumerate(terms):
        if term.power == 1:
            base, unit = as_integers(design[:, index])
        columns.append([value**term.power for value in base])
        units.append(unit**term.power)
    if sum(2 * max(map(abs, column)).bit_length() for column in columns) > _MOST_BITS:
        return None
    y, y_unit = as_integers(problem.y)
    solution = _solve([[sum(map(mul, row, other)) for other in (*columns, y)] for row in columns])
    if solution is None:
        return None
    values = [float(value * y_unit / unit) for value, unit in zip(solution, units, strict=True)]
    return (np.array(values[1:]), values[0]) if problem.model.intercept else (np.array(values), 0.0)


def _solve(rows: list[list[int]]) -> list[Fraction] | None:
    """Bareiss's elimination, in which every division is exact. The last column is the right-hand side."""
    size, previous = len(rows), 1
    for index, pivot_row in enumerate(rows):
        pivot = pivot_row[index]
        if pivot == 0:
            return None
        for row in rows[index + 1 :]:
            for column in range(index + 1, size + 1):
                row[column] = (row[column] * pivot - row[index] * pivot_row[column]) // previous
        previous = pivot
    numerators = [0] * size
    for index in reversed(range(size)):
        known = sum(map(mul, rows[index][index + 1 : size], numerators[index + 1 :]))
        numerators[index] = (rows[index][size] * previous - known) // rows[index][index]
    return [Fraction(numerator, previous) for numerator in numerators]
