"""Typed numbers such as 1,200, whose comma could mark decimals or thousands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.data.column import Column
from engine.data.entry import type_into
from engine.data.reading import read_cell
from engine.data.reading.numerals import read_numeral
from engine.data.table import Table
from engine.numbers import format_exact

_NEAR = 10  # times; the two readings are 1000 times apart


@dataclass(frozen=True, eq=False)
class AmbiguousComma:
    """Cells in which `text` was read as `decimal`, though it may mean `thousands`."""

    index: int  # of the column, which may be renamed before the doubt is settled
    row_numbers: Ints
    text: str
    decimal: float
    thousands: float

    def positions(self, table: Table) -> Ints:
        """Those that have not been changed since."""
        if self.index >= len(table.columns) or table.columns[self.index].kind != "number":
            return np.arange(0)
        positions = table.positions(self.row_numbers)
        return positions[np.flatnonzero(table.columns[self.index].values[positions] == self.decimal)]


def type_with_care(
    table: Table, positions: Ints, names: Sequence[str], text: str, earlier: Sequence[AmbiguousComma] = ()
) -> tuple[Table, list[AmbiguousComma]]:
    """As `type_into`. A column's values settle what a comma means, unless they are in doubt themselves."""
    typed, commas = type_into(table, positions, names, text), list[AmbiguousComma]()
    text = text.strip()
    thousands, decimal, _ = read_numeral(text) or (np.nan, np.nan, "")
    if not ("," in text and abs(thousands) > abs(decimal) and read_cell(text, "number") == decimal):
        return typed, commas
    for column in map(table.column, names):
        if column.formula or column.kind != "number":
            continue
        index = table.names.index(column.name)
        unsettled = any(comma.index == index for comma in earlier)
        if unsettled or _suits(column, decimal) == _suits(column, thousands):
            commas.append(AmbiguousComma(index, typed.row_numbers[positions], text, decimal, thousands))
        elif _suits(column, thousands):
            typed = type_into(typed, positions, [column.name], repr(thousands))
    return typed, commas


def _suits(column: Column, value: float) -> bool:
    sizes = np.abs(column.values)
    return bool(((sizes >= abs(value) / _NEAR) & (sizes <= abs(value) * _NEAR)).any())


def in_thousands(table: Table, commas: Sequence[AmbiguousComma]) -> Table:
    for comma in commas:
        if len(positions := comma.positions(table)):
            table = type_into(table, positions, [table.names[comma.index]], repr(comma.thousands))
    return table


def describe_commas(commas: Sequence[AmbiguousComma]) -> tuple[str, str]:
    """What was understood, and the title of the other reading."""
    last = commas[-1]
    text = f"“{last.text}” was read as {format_exact(last.decimal)}, with a decimal comma."
    if len(commas) == 1:
        return text, f"Make it {format_exact(last.thousands)}"
    return f"{text} That makes {len(commas):,} such entries.", "Make them thousands"
