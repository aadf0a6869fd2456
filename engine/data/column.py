"""One column of a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal

import numpy as np

from engine.arrays import Floats, Ints, frozen
from engine.data.formula import Formula
from engine.derived import derived_property
from engine.errors import DataError
from engine.numbers import listed_names

Kind = Literal["number", "date", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    """A named column of a table.

    Every kind is held as floats, with NaN for a missing cell.
    A date is days since 1970-01-01, and text is an index into `levels`. A cell that could not be read is
    NaN too, and its text is kept in `bad_cells` under its row number.
    """

    name: str
    values: Floats
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    bad_cells: Mapping[int, str] = field(default_factory=dict)
    formula: Formula | None = None

    def __post_init__(self) -> None:
        frozen(self.values)

    @derived_property
    def complete(self) -> bool:
        return not np.count_nonzero(np.isnan(self.values))  # `any` is slower to start

    @derived_property
    def blank(self) -> bool:
        return bool(np.isnan(self.values).all())

    def bad_cells_outside(self, row_numbers: Ints) -> dict[int, str]:
        """The bad cells that are left when these rows are overwritten or deleted."""
        if not self.bad_cells:
            return {}
        rows = np.fromiter(self.bad_cells, np.int64, len(self.bad_cells))
        return {row: self.bad_cells[row] for row in rows[~np.isin(rows, row_numbers)].tolist()}

    def check_editable(self) -> None:
        if self.formula:
            sources = listed_names(dict.fromkeys(self.formula.sources))
            raise DataError(f"“{self.name}” is computed from {sources}, so change that instead.")

    @staticmethod
    def of(name: str, cells: Iterable[Any]) -> "Column":
        """A column from numbers, dates or strings. NaN, infinity, None and "" are missing cells.

        A length of time becomes a number of days.
        """
        try:
            return _column_of(name, cells)
        except (TypeError, ValueError, OverflowError):
            raise DataError(f"Column “{name}” must be a flat list of numbers, text or dates.") from None


def check_kind(column: Column, dates: bool) -> None:
    """Whether a column can stand for one that held numbers or dates. A number can: it counts days."""
    if column.kind == "text" or (column.kind == "date" and not dates):
        holds, held = "text" if column.kind == "text" else "dates", "dates" if dates else "numbers"
        raise DataError(f"“{column.name}” holds {holds} here, but the model was fitted to {held}.")


def _column_of(name: str, cells: Any) -> Column:
    if not isinstance(cells, str) and not hasattr(cells, "__array__"):
        cells = list(cells)
    array = np.asarray(cells)
    if array.ndim != 1 or array.dtype.kind == "c":
        raise TypeError
    if array.dtype.kind in "USO":
        # pandas has missing values of its own, which only it can compare.
        gaps = cells.isna() if hasattr(cells, "isna") else [cell is None or cell != cell for cell in cells]
        array = np.where(gaps, np.array(None), np.asarray(cells, dtype=object))
        if any(isinstance(cell, str) for cell in array):
            return _text_column(name, array)
        if any(isinstance(cell, date) for cell in array):
            naive = [cell.replace(tzinfo=None) if isinstance(cell, datetime) else cell for cell in array]
            array = np.array(naive, dtype="datetime64[us]")
    kind: Kind = "date" if array.dtype.kind == "M" else "number"
    if kind == "date":
        array = array - np.datetime64(0, "D")
    values = array / np.timedelta64(1, "D") if array.dtype.kind == "m" else array.astype(np.float64)
    values[np.isinf(values) | getattr(cells, "recordmask", False)] = np.nan  # a masked array has one
    return Column(name, values, kind)


def _text_column(name: str, cells: Iterable[Any]) -> Column:
    texts = ["" if cell is None else str(cell) for cell in cells]
    levels = tuple(sorted(set(texts) - {""}))
    codes = {level: float(code) for code, level in enumerate(levels)}
    return Column(name, np.array([codes.get(text, np.nan) for text in texts]), "text", levels)
