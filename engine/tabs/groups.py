"""Telling rows apart in a plot: by the group that each is in, and by its name."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.column import Column
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.fitting.model import Model

MOST_GROUPS = 6  # more colours cannot be told apart
NO_GROUP = -1
_SHORT = 5  # characters
_ALL_NAMED, _SOME_NAMED = 40, 8  # rows


@dataclass(frozen=True)
class RowStyle:
    """The text columns that give a table's points their colour and shape, and their labels."""

    table: Table
    groups: Column | None
    names: Column | None

    def members(self, row_numbers: Ints) -> dict[int, Ints]:
        """The positions among these rows of each group that has any, by the group's place in `levels`."""
        if self.groups is None:
            return {}
        codes = self._codes(self.groups, row_numbers)
        found = {code: np.flatnonzero(codes == code) for code in (*range(len(self.groups.levels)), NO_GROUP)}
        return {code: positions for code, positions in found.items() if len(positions)}

    def group_name(self, code: int) -> str:
        assert self.groups
        return f"no {self.groups.name}" if code == NO_GROUP else level_name(self.groups, code)

    def labels(self, x: Floats, y: Floats, row_numbers: Ints, selected: Ints) -> dict[int, str]:
        """Names by position: of the selected rows, then of all the others or, among many, the outermost."""
        if self.names is None or not len(x):
            return {}
        distances = sum(((each - each.mean()) / (each.std() or 1)) ** 2 for each in (x, y))
        count = len(x) if len(x) <= _ALL_NAMED else _SOME_NAMED
        outermost = np.argpartition(-np.asarray(distances), count - 1)[:count]
        positions = np.append(selected[:_ALL_NAMED], outermost)
        codes = self._codes(self.names, row_numbers[positions])
        pairs = zip(positions.tolist(), codes.tolist(), strict=True)
        return {position: self.names.levels[code] for position, code in pairs if code != NO_GROUP}

    def _codes(self, column: Column, row_numbers: Ints) -> Ints:
        known = self.table.row_numbers
        if not len(known):
            return np.full(len(row_numbers), NO_GROUP)
        order = _order(self.table)
        at = order[np.searchsorted(known, row_numbers, sorter=order).clip(max=len(known) - 1)]
        cells = column.values[at]
        return np.where((known[at] == row_numbers) & ~np.isnan(cells), cells, NO_GROUP).astype(np.int64)


@derived()
def _order(table: Table) -> Ints:
    return np.argsort(table.row_numbers, kind="stable")


def level_name(column: Column, code: int) -> str:
    """Levels such as "Yes" and "No", or "A" and "B", mean nothing without their column's name."""
    level = column.levels[code]
    return level if max(map(len, column.levels)) > _SHORT else f"{column.name}: {level}"


def text_names(table: Table) -> list[str]:
    return [column.name for column in table.columns if column.kind == "text"]


def group_names(table: Table) -> list[str]:
    """The columns that can colour a plot."""
    return [name for name in text_names(table) if 2 <= len(table.column(name).levels) <= MOST_GROUPS]


def group_column(table: Table, model: Model, wanted: str | None = None) -> str:
    """The wanted column if it can colour a plot, or else the first such feature. "" is none."""
    possible = group_names(table)
    if wanted == "" or wanted in possible:
        return wanted or ""
    return next((name for name in model.features if name in possible), "")


def row_style(document: Document) -> RowStyle:
    table, settings = document.table, document.settings.data
    groups = group_column(table, document.model, settings.groups)
    names = table.column(settings.labels) if settings.labels in text_names(table) else None
    return RowStyle(table, table.column(groups) if groups else None, names)
