"""What each column holds, in a few numbers."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import EPSILON, Floats, Mask
from engine.data.column import Column
from engine.data.splits import Split, held_out
from engine.data.table import Table


@dataclass(frozen=True)
class ColumnSummary:
    """A few numbers that describe a column.

    `deviation` divides by n, as standardizing does. What text or an empty column lacks is NaN.
    """

    count: int
    missing: int  # bad cells included
    mean: float = math.nan
    deviation: float = math.nan
    low: float = math.nan
    high: float = math.nan


def rows_to_explore(table: Table, split: Split | None) -> Mask:
    """Test rows are left out, since features that were chosen by looking at them would score too well."""
    return ~table.excluded & ~held_out(len(table), split) if split else ~table.excluded


def values_on(column: Column, rows: Mask) -> Floats:
    return column.values if rows.all() else column.values[rows]


def known_values(column: Column, rows: Mask) -> Floats:
    values = values_on(column, rows)
    return values if column.complete else values[~np.isnan(values)]


def summarize_column(column: Column, rows: Mask) -> ColumnSummary:
    values = known_values(column, rows)
    count, missing = len(values), int(np.count_nonzero(rows)) - len(values)
    if column.kind == "text" or not count:
        return ColumnSummary(count, missing)
    low, high = float(values.min()), float(values.max())
    # Within [−1, 1] no square overflows, and a large offset costs no digits.
    middle, radius = low / 2 + high / 2, high / 2 - low / 2
    scaled = (values - middle) / (radius or 1.0)
    mean = middle + radius * float(scaled.mean())
    mean = 0.0 if abs(mean) < 1024 * EPSILON * radius else mean
    return ColumnSummary(count, missing, mean, radius * float(scaled.std()), low, high)
