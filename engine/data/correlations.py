"""Pearson's correlations between columns, each pair on the rows that have both values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import EPSILON, Floats, frozen
from engine.progress import report_progress

_BLOCK_CELLS = 200_000
_ROUNDING = 64 * EPSILON


@dataclass(frozen=True, eq=False)
class Correlations:
    """The correlation of each pair of some columns.

    `matrix[i, j]` is NaN where either column never changes on the rows that the two share.
    """

    names: tuple[str, ...]
    matrix: Floats

    def between(self, first: str, second: str) -> float:
        return float(self.matrix[self.names.index(first), self.names.index(second)])


def correlation(x: Floats, y: Floats) -> float:
    """NaN if it is undefined."""
    known = ~(np.isnan(x) | np.isnan(y))
    if not known.all():
        x, y = x[known], y[known]
    x, y = _centred(x), _centred(y)
    size = math.sqrt((x @ x) * (y @ y))
    r = float(x @ y) / size if size else math.nan
    return 0.0 if abs(r) < _ROUNDING else float(np.clip(r, -1, 1))


def correlations(names: Sequence[str], columns: Sequence[Floats]) -> Correlations:
    """For columns of one length, with NaN for a missing cell."""
    count = len(columns)
    length = len(columns[0]) if count else 0
    middles, radii = np.array([_extent(column) for column in columns]).reshape(count, 2).T
    shared, sums, squares, products = np.zeros((4, count, count))
    step = _BLOCK_CELLS // max(count, 1) + 1
    for start in range(0, length, step):
        report_progress(start / length)
        block = (np.array([column[start : start + step] for column in columns]).T - middles) / radii
        missing = np.isnan(block)
        if missing.any():
            block[missing] = 0
            known = (~missing).astype(float)
        else:
            known = np.ones((len(block), 1))
        shared += known.T @ known
        sums += block.T @ known
        squares += (block * block).T @ known
        products += block.T @ block
    with np.errstate(divide="ignore", invalid="ignore"):
        spreads = squares - sums**2 / shared
        matrix = np.clip((products - sums * sums.T / shared) / np.sqrt(spreads * spreads.T), -1, 1)
    matrix[np.abs(matrix) < _ROUNDING] = 0
    # Those differences lose their digits when a pair's rows lie far from the middle of a column.
    doubtful = ~(spreads > 1e-4 * squares)
    for i, j in np.argwhere(np.triu(doubtful | doubtful.T)).tolist():
        report_progress(i / count)
        matrix[i, j] = matrix[j, i] = correlation(columns[i], columns[j])
    return Correlations(tuple(names), frozen(matrix))


def _extent(values: Floats) -> tuple[float, float]:
    """A middle and a radius that bring the values into [−1, 1], where their squares cannot overflow."""
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if low < high:
        return float(low / 2 + high / 2), float(high / 2 - low / 2) or 1.0
    return float(low) if low == high else 0.0, 1.0


def _centred(values: Floats) -> Floats:
    middle, radius = _extent(values)
    scaled = (values - middle) / radius
    return scaled - scaled.mean() if len(scaled) else scaled
