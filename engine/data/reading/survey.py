"""One column's cells, read in every way that they allow."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import compress, islice
from typing import TypeVar

import numpy as np

from engine.arrays import Floats, Mask
from engine.data.column import Column, Kind
from engine.data.reading.cells import FAILED_NUMBER, MISSING_MARKS, Cells
from engine.data.reading.dates import read_date, read_time
from engine.data.reading.numerals import is_sign, read_numeral

_NEITHER = (math.nan, math.nan)
_DATE_NAME = re.compile(r"date|day|datum|fecha|time", re.IGNORECASE)
_SEASON = re.compile(r"([0-9]{4})[-/]([0-9]{2})")
_Found = TypeVar("_Found")


class Survey:
    """`ways` has a line for each distinct text, with its value in the first way and in the second.

    The ways are a decimal point and comma for numbers, and day first and month first for dates.
    """

    def __init__(
        self, name: str, cells: Cells, missing: Collection[str], kind: Kind | None, alive: Callable[[], None]
    ) -> None:
        self.name, self._missing, self._alive = name, missing, alive
        self.units: list[str] = []
        self.is_time = False
        self._take(cells)
        self.kind = self._try_kinds(kind or self._disguised_kind())
        if self.kind != "number" and cells.stored.any():
            self._take(cells.as_text())
            self._try_kinds(self.kind)
        valid = ~np.isnan(self.ways)
        self._unsure: Mask = valid.all(axis=1) & (self.ways[:, 0] != self.ways[:, 1])
        self._only: Mask = valid & ~valid[:, ::-1]
        self.unsure = self._count(self._unsure)
        self.votes = (self._count(self._only[:, 0]), self._count(self._only[:, 1]))

    @property
    def leaning(self) -> int | None:
        """The way that most of the telling cells need."""
        first, second = self.votes
        return None if first == second else int(second > first)

    def telling(self, way: int) -> Iterator[str]:
        """The texts that can be read only in this way."""
        return (self.cells.texts[code] for code in np.flatnonzero(self._only[:, way]).tolist())

    def example(self) -> tuple[str, int, Floats]:
        """The first cell that reads differently in the two ways: its text, row number and values."""
        first = int(np.argmax(self._unsure[self.cells.codes]))
        code = self.cells.codes[first]
        return self.cells.texts[code], int(self.cells.places[first]) + 1, self.ways[code]

    def column(self, way: int) -> Column:
        cells, values = self.cells, self.cells.numbers
        if self.kind == "text":
            texts = [unicodedata.normalize("NFC", text) for text in cells.texts]
            levels = sorted({text for text, there in zip(texts, self._present, strict=True) if there})
            index = {level: code for code, level in enumerate(levels)}
            values[cells.places] = np.array([index.get(text, np.nan) for text in texts])[cells.codes]
            return Column(self.name, values, "text", tuple(levels))
        read = np.where(self._present, self.ways[:, way], np.nan)
        values[cells.places] = read[cells.codes]
        for mark in filter(None, map(read_numeral, self._missing if self.kind == "number" else ())):
            values[values == mark[way]] = np.nan
        bad = (self._present & np.isnan(read))[cells.codes]
        rows, codes = (cells.places[bad] + 1).tolist(), cells.codes[bad].tolist()
        bad_cells = {row: cells.texts[code] for row, code in zip(rows, codes, strict=True)}
        return Column(self.name, values, self.kind, bad_cells=bad_cells)

    def _take(self, cells: Cells) -> None:
        self.cells = cells
        self._counts = np.bincount(cells.codes, minlength=len(cells.texts))
        marks = MISSING_MARKS.union(self._missing)
        self._present = np.array([text not in marks for text in cells.texts], dtype=bool)

    def _count(self, texts: Mask) -> int:
        return int(self._counts[texts & self._present].sum())

    def _disguised_kind(self) -> Kind | None:
        """20240403 under "date" is not a number, and the seasons 2010-11 and 2011-12 are not months."""
        texts = list(islice(compress(self.cells.texts, self._present), 50))
        if texts and _DATE_NAME.search(self.name) and all(t.isdecimal() and read_date(t) for t in texts):
            return "date"
        seasons = map(_SEASON.fullmatch, texts)
        if len(texts) > 1 and all(each and int(each[2]) == (int(each[1]) + 1) % 100 for each in seasons):
            return "text"
        return None

    def _try_kinds(self, wanted: Kind | None) -> Kind:
        """A column takes the first kind that reads at least half of its cells."""
        if wanted in (None, "number"):
            numerals = self._numerals()
            if self._accepts(numerals, stored=True):
                return "number"
            if self._accepts(self._ways(self._each(read_time))):
                self.is_time = True
                return "number"
            self.ways = numerals
        if wanted in (None, "date") and self._accepts(self._ways(self._each(read_date))):
            return "date"
        if wanted in (None, "text"):
            self.ways = np.full((len(self.cells.texts), 2), np.nan)
        return wanted or "text"

    def _accepts(self, ways: Floats, stored: bool = False) -> bool:
        self.ways = ways
        unread = np.isnan(ways).all(axis=1) & self._present
        read = self._count(~unread)
        for code in np.flatnonzero(unread).tolist():
            unread[code] = not FAILED_NUMBER.fullmatch(self.cells.texts[code])
        against = self._count(unread)
        return read >= against or (stored and read + int(self.cells.stored.sum()) >= against)

    def _each(self, read: Callable[[str], _Found]) -> list[_Found]:
        texts, found = self.cells.texts, list[_Found]()
        for start in range(0, len(texts), 20_000):
            self._alive()
            found += map(read, texts[start : start + 20_000])
        return found

    @staticmethod
    def _ways(pairs: Sequence[tuple[float, float] | None]) -> Floats:
        values = (value for pair in pairs for value in pair or _NEITHER)
        return np.fromiter(values, float, 2 * len(pairs)).reshape(-1, 2)

    def _numerals(self) -> Floats:
        """A number in another unit than its column's, such as 5 lb among kilograms, is not read."""
        numerals = self._each(read_numeral)
        units = Counter({"": int(self.cells.stored.sum())} if any(n and n[2] for n in numerals) else {})
        if units:
            for numeral, count in zip(numerals, self._counts.tolist(), strict=True):
                if numeral:
                    units[numeral[2]] += count
            (usual, _), *others = units.most_common()
            sign = others[0][0] if not usual and is_sign(others[0][0]) else usual
            self.units = [unit for unit in dict.fromkeys(("", sign, usual)) if units[unit]]
        allowed = self.units or [""]
        return self._ways([n[:2] if n and n[2] in allowed else None for n in numerals])
