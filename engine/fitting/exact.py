"""Least squares in whole-number arithmetic, for tables small enough to afford it.

Each cell is taken as the decimal that was typed, so the answer is the one on paper to the last digit, and
an intercept that is zero on paper is exactly zero.
"""

from decimal import Decimal
from fractions import Fraction
from operator import mul

import numpy as np

from engine.arrays import Floats
from engine.fitting.problem import Problem

_MOST_CELLS = 1000
_MOST_TERMS = 10
_MOST_BITS = 10_000  # in the determinant; the time grows with its square


def as_integers(values: Floats) -> tuple[list[int], Fraction]:
    """Whole numbers, and the unit that they count: 0.89 and 0.5 are 89 and 50 hundredths."""
    decimals = [Decimal(repr(value)) for value in values.tolist()]
    exponent = min(int(decimal.as_tuple().exponent) for decimal in decimals)
    return [int(decimal.scaleb(-exponent)) for decimal in decimals], Fraction(10) ** exponent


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
