"""The table: named columns whose rows keep their numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Ints, Mask, frozen
from engine.data.column import Column
from engine.data.formula import Formula
from engine.data.recipe import Recipe
from engine.derived import KeptInHistory, derived_property
from engine.errors import DataError
from engine.numbers import listed, listed_names


@dataclass(frozen=True, eq=False)
class Table(KeptInHistory):
    """Named columns whose rows keep their numbers.

    Immutable: an edit returns a new table that shares the columns it did not touch.
    A row has a *position* (its index now) and a *number* (from 1, shown to users, kept through edits).
    """

    columns: tuple[Column, ...]
    row_numbers: Ints
    excluded: Mask
    title: str = ""
    credit: str = ""
    recipe: Recipe | None = None
    cautions: tuple[str, ...] = ()  # sentences on what was guessed when its file was read

    def __post_init__(self) -> None:
        frozen(self.row_numbers)
        frozen(self.excluded)

    @staticmethod
    def of(columns: Sequence[Column], title: str = "") -> "Table":
        lengths = {len(column.values) for column in columns}
        if len(lengths) > 1:
            sizes = listed([f"“{column.name}” has {len(column.values)}" for column in columns])
            raise DataError(f"Every column needs the same number of cells, but {sizes}.")
        count = max(lengths, default=0)
        return Table(tuple(columns), np.arange(1, count + 1), np.zeros(count, dtype=bool), title)

    @staticmethod
    def from_columns(columns: Mapping[str, Iterable[Any]], title: str = "") -> "Table":
        """A table from lists or arrays by name. NaN is a missing cell."""
        if not hasattr(columns, "items"):
            raise DataError("Give the columns by name, as a dictionary or a DataFrame.")
        table = Table.of([Column.of(str(name), cells) for name, cells in columns.items()], title)
        if len(table.names) < len(table.columns):
            raise DataError("Two columns have the same name. Rename one.")
        return table

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def names(self) -> list[str]:
        return list(self._by_name)

    @property
    def numeric_names(self) -> list[str]:
        """Number and date columns: those that can be an axis."""
        return [column.name for column in self.columns if column.kind != "text"]

    def numeric_among(self, names: Iterable[str]) -> list[str]:
        numeric = set(self.numeric_names)
        return [name for name in names if name in numeric]

    @derived_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            known = listed_names(self.names, most=12) or "none"
            raise DataError(f"There is no column called “{name}”. The columns are {known}.")
        return self._by_name[name]

    def parents(self, name: str) -> tuple[str, ...]:
        """The columns in a column's formula. It has none if this table lacks any of them."""
        formula = self.column(name).formula
        return formula.sources if formula and self._by_name.keys() >= set(formula.sources) else ()

    def lineage(self, names: Iterable[str]) -> list[str]:
        """These columns and all that they are computed from, each after its parents."""
        found: dict[str, None] = {}

        def add(name: str) -> None:
            if name not in found:
                for parent in self.parents(name):
                    add(parent)
                found[name] = None

        for name in names:
            if self.column(name).formula:
                add(name)
            found[name] = None
        return list(found)

    def sources(self, names: Iterable[str]) -> tuple[str, ...]:
        """The columns, not computed themselves, that these come from. Such a column is its own source."""
        return tuple(name for name in self.lineage(names) if not self.parents(name))

    def log_of(self, name: str) -> str | None:
        """The column whose logarithm this one is, if it is one."""
        formula = self.column(name).formula
        return formula.sources[0] if formula and formula.operation == "log" else None

    def relatives(self, name: str) -> list[str]:
        """The columns that share a source with this one, and so give some of it away. It is among them."""
        own = set(self.sources([name]))
        return [other for other in self.names if own.intersection(self.sources([other]))]

    def positions(self, row_numbers: ArrayLike) -> Ints:
        """Where these rows are now, in table order. Numbers that no row has are passed over."""
        return np.flatnonzero(np.isin(self.row_numbers, row_numbers))

    def usable(self, names: Iterable[str]) -> Mask:
        """The rows that are not excluded and have a value in each of these columns."""
        usable = ~self.excluded
        for column in map(self.column, names):
            if not column.complete:
                usable &= ~np.isnan(column.values)
        return usable

    def take(self, rows: Ints | Mask) -> "Table":
        columns = tuple(replace(column, values=column.values[rows]) for column in self.columns)
        return replace(
            self, columns=columns, row_numbers=self.row_numbers[rows], excluded=self.excluded[rows]
        )

    def only(self, names: Iterable[str]) -> "Table":
        """These columns, each once and in this order."""
        return replace(self, columns=tuple(map(self.column, dict.fromkeys(names))))

    def with_excluded(self, row_numbers: ArrayLike, excluded: bool = True) -> "Table":
        mask = self.excluded.copy()
        mask[self.positions(row_numbers)] = excluded
        return replace(self, excluded=mask)

    def with_columns(self, *columns: Column) -> "Table":
        """Replace the columns of these names, or add them at the end. Computed columns follow."""
        changed = {column.name for column in columns}
        by_name = self._by_name | {column.name: column for column in columns}
        # A computed column always stands after its sources, so one pass reaches chains of them.
        for name, column in by_name.items():
            if column.formula and changed.intersection(column.formula.sources):
                sources = [by_name[source].values for source in column.formula.sources]
                by_name[name] = replace(column, values=column.formula.evaluate(sources))
                changed.add(name)
        return replace(self, columns=tuple(by_name.values()))

    def with_values(self, row_number: int, values: Mapping[str, float]) -> "Table":
        """Set some cells of one row, as dragging its point does."""
        position = self.positions(row_number)
        columns = []
        for name, value in values.items():
            column = self.column(name)
            column.check_editable()
            cells = column.values.copy()
            cells[position] = value
            bad_cells = column.bad_cells_outside(self.row_numbers[position])
            columns.append(replace(column, values=cells, bad_cells=bad_cells))
        return self.with_columns(*columns)

    def free_name(self, wanted: str) -> str:
        name, copy = wanted, 1
        while name in self._by_name:
            copy += 1
            name = f"{wanted} ({copy})"
        return name

    def with_computed(self, formula: Formula) -> tuple["Table", str]:
        """The table with this computed column, and the column's name. An equal column is reused."""
        for column in self.columns:
            if column.formula == formula:
                return self, column.name
        sources = [self.column(name) for name in formula.sources]
        for source in sources:
            if source.kind == "text":
                raise DataError(f"“{source.name}” holds text, so nothing can be computed from it.")
        name = self.free_name(formula.name)
        values = formula.evaluate([source.values for source in sources])
        return self.with_columns(Column(name, values, formula=formula)), name
