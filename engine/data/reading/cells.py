"""Cells as they stand in a file, before their column is given a kind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.data.reading.dates import read_date, read_duration, read_time
from engine.data.reading.numerals import has_note, read_numeral

Cell = str | float  # text has been stripped; a float was stored as a number by a spreadsheet
Row = Sequence[Cell]
Sort = Literal["blank", "missing", "number", "date", "text"]

# "None" and "Na" are not here, since they are also a category and an element.
MISSING_MARKS = frozenset(
    {"", "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "#N/A", "#NA", "#NV", "<NA>", "?", "NaN", "nan"}
    | {"NAN", "NaT", "NULL", "null", "Null", "\\N", "-", "--", "---", "–", "—", "−", ".", "..", "...", "…"}
    | {"*", ":", *(f": {flag}" for flag in "bcdenpuz"), *(f"[{flag}]" for flag in "cuxz")}
)
# A spreadsheet's error or an infinity is a bad cell, but no sign that its column holds text.
FAILED_NUMBER = re.compile(r"#[A-ZÄÖÜ/0_]+[!?]|#{3,}|Err:[0-9]+|[-+−]?(?i:inf|infinity|∞)")
_NOTED_YEAR = re.compile(r"(?:19|20)[0-9]{2}[ (*]")


@lru_cache(maxsize=20_000)
def sort_of(cell: Cell) -> Sort:
    if not isinstance(cell, str):
        return "number"
    if cell in MISSING_MARKS or FAILED_NUMBER.fullmatch(cell):
        return "missing" if cell else "blank"
    if _NOTED_YEAR.match(cell) and has_note(cell):  # "2021 (est.)" names a column
        return "text"
    if read_numeral(cell) or read_time(cell) or len(read_duration(cell)) > 1:
        return "number"
    return "date" if read_date(cell) else "text"


def is_value(cell: Cell) -> bool:
    return sort_of(cell) in ("number", "date")


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row if cell != ""]


def has_missing_mark(row: Row) -> bool:
    return any(sort_of(cell) == "missing" for cell in row)


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Cells:
    """A run of one column. The cell at `places[i]` is `texts[codes[i]]`; the rest are in `numbers`."""

    numbers: Floats
    texts: Sequence[str] = ()
    places: Ints = field(default_factory=lambda: np.arange(0))
    codes: Ints = field(default_factory=lambda: np.arange(0))

    @staticmethod
    def of(cells: Sequence[Cell]) -> "Cells":
        if str not in set(map(type, cells)):
            return Cells(np.array(cells, dtype=float))
        numbers = np.array([np.nan if isinstance(cell, str) else cell for cell in cells], dtype=float)
        index: dict[str, int] = {}
        codes = [index.setdefault(cell, len(index)) for cell in cells if isinstance(cell, str)]
        return Cells(numbers, list(index), np.flatnonzero(np.isnan(numbers)), np.array(codes, dtype=np.int64))

    @property
    def stored(self) -> Mask:
        """The cells that arrived as numbers."""
        return ~np.isnan(self.numbers)

    def only(self, kept: Mask) -> "Cells":
        stays = kept[self.places]
        places = (np.cumsum(kept) - 1)[self.places[stays]]
        return Cells(self.numbers[kept], self.texts, places, self.codes[stays])

    def as_text(self) -> "Cells":
        places = np.flatnonzero(self.stored)
        distinct, codes = np.unique(self.numbers[places], return_inverse=True)
        return Cells(
            np.full(len(self.numbers), np.nan),
            [*self.texts, *map(text_of, distinct.tolist())],
            np.concatenate([self.places, places]),
            np.concatenate([self.codes, codes + len(self.texts)]),
        )
