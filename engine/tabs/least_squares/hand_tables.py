"""The tables that a student fills in on the way to the slope."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.tabs.least_squares.sums import Sums, deviations
from engine.working.digits import in_full, to_its_end, too_long_for_a_float
from engine.working.on_paper import exact
from engine.working.steps import WorkedColumn
from engine.working.worked_steps import number_column


@dataclass(frozen=True, eq=False)
class _LongProducts(Sequence[str]):
    """Products with more digits than a float holds, written out only when they are looked at."""

    first: Floats
    second: Floats
    places: int

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        first, second = (exact(cells[index]) for cells in (self.first, self.second))
        return in_full(first * second, self.places)


def _column(heading: str, cells: Floats, total: Fraction, decimals: int | None) -> WorkedColumn:
    column = number_column(heading, cells, float(total), decimals)
    if too_long_for_a_float(total, column.decimals):
        return replace(column, footer=(in_full(total, column.decimals or 0),))
    return column


def _product(heading: str, x: Floats, other: Floats, total: Fraction, decimals: int | None) -> WorkedColumn:
    cells = x * other
    column = _column(heading, cells, total, decimals)
    if decimals is None:
        column = _column(heading, cells, total, to_its_end(total, column.decimals))
    if too_long_for_a_float(float(np.abs(cells).max()), column.decimals):
        return replace(column, cells=_LongProducts(x, other, column.decimals or 0))
    return column


def data_columns(x: Floats, y: Floats, sums: Sums, decimals: int | None) -> tuple[WorkedColumn, ...]:
    return _column("x", x, sums.x, decimals), _column("y", y, sums.y, decimals)


def deviation_columns(x: Floats, y: Floats, sums: Sums, decimals: int | None) -> tuple[WorkedColumn, ...]:
    across, up = deviations(x, sums.mean_x), deviations(y, sums.mean_y)
    return (
        _column("x − x̄", across, Fraction(0), decimals),
        _column("y − ȳ", up, Fraction(0), decimals),
        _column("(x − x̄)(y − ȳ)", across * up, sums.products, decimals),
        _column("(x − x̄)²", across**2, sums.squares, decimals),
    )


def product_columns(x: Floats, y: Floats, sums: Sums, decimals: int | None) -> tuple[WorkedColumn, ...]:
    return _product("xy", x, y, sums.xy, decimals), _product("x²", x, x, sums.xx, decimals)
