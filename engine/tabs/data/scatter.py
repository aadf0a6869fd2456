"""Some rows of a table as points."""

from dataclasses import dataclass

from engine.arrays import Floats, Ints, Mask
from engine.data.column import Column
from engine.data.table import Table


@dataclass(frozen=True, eq=False)
class Scatter:
    x: Floats
    y: Floats
    row_numbers: Ints

    @staticmethod
    def of(table: Table, x: Column, y: Column, rows: Mask) -> "Scatter":
        if rows.all():
            return Scatter(x.values, y.values, table.row_numbers)
        return Scatter(x.values[rows], y.values[rows], table.row_numbers[rows])
