"""One column of a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from engine.arrays import Floats, Ints, frozen
from engine.data.formula import Formula
from engine.errors import DataError
from engine.numbers import listed

Kind = Literal["number", "date", "text"]


@dataclass(frozen=True, eq=False)
class Column:
    """Every kind is held as floats, with NaN for a missing cell.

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

    @cached_property
    def complete(self) -> bool:
        return not np.isnan(self.values).any()

    @cached_property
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
            sources = listed([f"“{name}”" for name in dict.fromkeys(self.formula.sources)])
            raise DataError(f"“{self.name}” is computed from {sources}, so change that instead.")

    @staticmethod
    def of(name: str, cells: Iterable[Any]) -> "Column":
        """A column from numbers, dates or strings. NaN, infinity, None and "" are missing cells."""
        array = np.asarray(cells if hasattr(cells, "__len__") else list(cells))
        if array.ndim != 1:
            raise DataError(f"Column “{name}” must be a flat list of cells.")
        if array.dtype.kind == "M":
            return Column(name, (array - np.datetime64(0, "D")) / np.timedelta64(1, "D"), "date")
        if array.dtype.kind in "USO":
            objects = np.asarray(cells, dtype=object) if hasattr(cells, "__len__") else array
            if any(isinstance(cell, str) for cell in objects):
                return _text_column(name, objects)
        try:
            values = array.astype(np.float64)
        except (TypeError, ValueError):
            raise DataError(f"Column “{name}” must hold numbers, text or numpy dates.") from None
        values[np.isinf(values)] = np.nan
        return Column(name, values)


def _text_column(name: str, cells: Iterable[Any]) -> Column:
    texts = ["" if cell is None or cell != cell else str(cell) for cell in cells]
    levels = tuple(sorted(set(texts) - {""}))
    codes = {level: float(code) for code, level in enumerate(levels)}
    return Column(name, np.array([codes.get(text, np.nan) for text in texts]), "text", levels)
