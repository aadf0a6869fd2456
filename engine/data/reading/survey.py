"""One column's cells, read in every way that they allow."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain, compress, islice
from operator import ne
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Mask
from engine.data.column import Column, Kind
from engine.data.reading.cells import FAILED_NUMBER, MISSING_MARKS, Cells, sort_of
from engine.data.reading.dates import read_time
from engine.data.reading.guesses import (
    are_durations,
    centuries_back,
    disguised_kind,
    in_minutes,
    in_one_unit,
    read_words,
    scaled,
)
from engine.data.reading.many import pairs_of, read_dates, read_numerals
from engine.data.reading.numerals import NOTED, is_sign, read_numeral

_RANGE = re.compile(r"[<>≤≥]|[0-9.]+ ?(?:[-–]|to) ?[0-9]")
_FLAGGED = re.compile("[0-9]+ [A-Za-z]")
_CODE = re.compile("[A-Z]{2}")
_AT_ONCE, _SAMPLE = 20_000, 300


class Survey:
    """One column's cells, read in every way that they allow.

    `ways` has a line for each distinct text, with its value in the first way and in the second.
    The ways are a decimal point and comma for numbers, and day first and month first for dates.
    """

    def __init__(
        self, name: str, cells: Cells, missing: Collection[str], kind: Kind | None, alive: Callable[[], None]
    ) -> None:
        self.name, self._missing, self._alive = name, missing, alive
        self.units: list[str] = []
        self.ways: Floats
        self.time_unit = ""
        self.guessed: int | None = None  # a text whose tail or century took a guess
        self._take(cells)
        texts, stored = list(islice(compress(cells.texts, self._present), 20_000)), cells.numbers[:50]
        disguised = None if kind else disguised_kind(name, texts, stored[~np.isnan(stored)])
        self.is_id = disguised == "text" and texts[0].isdecimal()
        self.kind = self._try_kinds(kind or disguised or self._evident_kind())
        if self.kind != "number" and cells.stored.any():
            self._take(cells.as_text())
            self._try_kinds(self.kind)
        if self.kind == "date":
            back, self.guessed = centuries_back(name, np.fmax(*self.ways.T), self.cells.texts)
            self.ways -= back[:, None]
        self.kept_mark = self._mark_that_is_a_category()
        if self.kept_mark:
            self._present |= np.array([text == self.kept_mark for text in self.cells.texts])
        valid = ~np.isnan(self.ways)
        self._unsure: Mask = valid[:, 0] & valid[:, 1] & (self.ways[:, 0] != self.ways[:, 1])
        self._only: Mask = valid & ~valid[:, ::-1]
        self.unsure = self._count(self._unsure)
        self.votes = (self._count(self._only[:, 0]), self._count(self._only[:, 1]))

    @property
    def leaning(self) -> int | None:
        """The way that most of the telling cells need."""
        first, second = self.votes
        return None if first == second else int(second > first)

    @property
    def monthly(self) -> int | None:
        """The way in which the dates are the firsts of several months, over more than a year."""
        days = self.ways[self._present & ~np.isnan(self.ways[:, 0])].astype(np.int64).astype("datetime64[D]")
        months = days.astype("datetime64[M]")
        for way in np.flatnonzero((days == months).all(axis=0)).tolist():
            counts = months[:, way].astype(np.int64)
            if np.ptp(counts) >= 12 and len(np.unique(counts % 12)) > 3:
                return int(way)
        return None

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
            levels, indexes = self._levels()
            values[cells.places] = indexes[cells.codes]
            return Column(self.name, values, "text", levels)
        read = np.where(self._present, self.ways[:, way], np.nan)
        values[cells.places] = read[cells.codes]
        for mark in filter(None, map(read_numeral, self._missing if self.kind == "number" else ())):
            values[values == mark[way]] = np.nan
        bad = (self._present & np.isnan(read))[cells.codes]
        rows, codes = (cells.places[bad] + 1).tolist(), cells.codes[bad].tolist()
        bad_cells = {row: cells.texts[code] for row, code in zip(rows, codes, strict=True)}
        return Column(self.name, values, self.kind, bad_cells=bad_cells)

    def _levels(self) -> tuple[tuple[str, ...], Floats]:
        """The sorted levels, and each text's index in them. Unlike Python, numpy sorts without the GIL."""
        texts = list(compress(self.cells.texts, self._present.tolist()))
        if not all(map(str.isascii, texts)):
            texts = [unicodedata.normalize("NFC", text) for text in texts]
        array = self._in_blocks(lambda block: np.array(block, "T"), texts)
        order = np.argsort(array)
        blocks = (array[order[at : at + _AT_ONCE]].tolist() for at in range(0, len(order), _AT_ONCE))
        texts = list(chain.from_iterable(blocks))
        is_new = np.fromiter(map(ne, texts, chain([None], texts)), bool)
        indexes = np.full(len(self._present), np.nan)
        indexes[np.flatnonzero(self._present)[order]] = np.cumsum(is_new) - 1
        return tuple(compress(texts, is_new.tolist())), indexes

    def _take(self, cells: Cells) -> None:
        self.cells = cells
        self._counts = np.bincount(cells.codes, minlength=len(cells.texts))
        marks = MISSING_MARKS.union(self._missing)
        self._present = ~self._in_blocks(lambda block: np.fromiter(map(marks.__contains__, block), bool))

    def _count(self, texts: Mask) -> int:
        return int(self._counts[texts & self._present].sum())

    def _evident_kind(self) -> Kind | None:
        """Where nearly all of a random sample is words or dates, the rest need not be tried as numbers."""
        codes = self.cells.codes[self._present[self.cells.codes]]
        if len(self.cells.texts) < 3 * _SAMPLE or len(codes) < 3 * _SAMPLE or self.cells.stored.any():
            return None
        sorts = [sort_of(self.cells.texts[code]) for code in np.random.default_rng(0).choice(codes, _SAMPLE)]
        kinds: tuple[Kind, ...] = ("text", "date")
        return next((kind for kind in kinds if sorts.count(kind) > 0.9 * _SAMPLE), None)

    def _mark_that_is_a_category(self) -> str | None:
        """A minus beside a plus is a factor's low level, and NA among EU and AS is North America."""
        if self.kind != "text":
            return None
        levels = set(islice(compress(self.cells.texts, self._present), 2000))
        marks: Sequence[str] = ()
        if "+" in levels:
            marks = ("-", "−", "–")
        elif len(levels) > 1 and all(map(_CODE.fullmatch, levels)):
            marks = ("NA",)
        return next((mark for mark in marks if mark in self.cells.texts and mark not in self._missing), None)

    def _try_kinds(self, wanted: Kind | None) -> Kind:
        """A column takes the first kind that reads at least half of its cells."""
        if wanted in (None, "number"):
            timed = are_durations(list(islice(compress(self.cells.texts, self._present), 200)))
            if timed and not self.cells.stored.any() and self._accepts(self._in_blocks(in_minutes)):
                self.time_unit = "minutes: 1h 04m is 64"
                return "number"
            numerals = self._numerals()
            if self._accepts(numerals, stored=True):
                return "number"
            if self._accepts(self._in_blocks(lambda block: pairs_of(list(map(read_time, block))))):
                self.ways, self.time_unit = in_one_unit(self.ways, self.cells.texts)
                self.guessed = None
                return "number"
            self.ways = numerals
        if wanted in (None, "date") and self._accepts(self._in_blocks(read_dates)):
            return "date"
        if wanted in (None, "text"):
            self.guessed = None
            self.ways = np.full((len(self.cells.texts), 2), np.nan)
        return wanted or "text"

    def _accepts(self, ways: Floats, stored: bool = False) -> bool:
        self.ways = ways
        unread = np.isnan(ways[:, 0]) & np.isnan(ways[:, 1]) & self._present
        read = self._count(~unread)
        for code in np.flatnonzero(unread).tolist():
            unread[code] = not FAILED_NUMBER.fullmatch(self.cells.texts[code])
        against = self._count(unread)
        return read >= against or (stored and read + int(self.cells.stored.sum()) >= against)

    def _in_blocks(
        self, read: Callable[[Sequence[str]], NDArray[Any]], texts: Sequence[str] | None = None
    ) -> NDArray[Any]:
        """Between blocks the window gets its turn, and the work can be cancelled."""
        texts, found = self.cells.texts if texts is None else texts, []
        for start in range(0, len(texts) or 1, _AT_ONCE):
            self._alive()
            found.append(read(texts[start : start + _AT_ONCE]))
        return np.concatenate(found)

    @np.errstate(over="ignore", invalid="ignore")
    def _numerals(self) -> Floats:
        """A number in another unit than its column's, such as 5 lb among kilograms, is not read."""
        units, stored = {"": 0}, int(self.cells.stored.sum())
        found = self._in_blocks(partial(read_numerals, units=units))
        read_words(found, units, self.cells.texts, self._present)
        if len(units) == 1:
            return found[:, :2]
        meanings = scaled(found, units, self.cells.numbers[self.cells.stored])
        holding = {unit: found[:, 2] == code for unit, code in units.items()}
        counts = Counter({"": stored})
        for unit, (left, _) in meanings.items():
            counts[_singular(left)] += int(self._counts[holding[unit]].sum())
        usual, second, *_ = *sorted(counts, key=counts.__getitem__, reverse=True), ""
        sign = second if not usual and is_sign(second) else usual
        self.units = [unit for unit in dict.fromkeys(("", sign, usual)) if counts[unit]]
        # 1 b and 1 c with no plain number are classes, and so is 20+ beside 1-19.
        noted = (self.cells.texts[int(holding[unit].argmax())] for unit in units if unit.endswith(NOTED))
        classes = any(map(_FLAGGED.fullmatch, noted)) and not stored and not holding[""].any()
        unread = np.flatnonzero(np.isnan(found[:, 2]) & self._present)[:50].tolist()
        classes |= any(_RANGE.match(self.cells.texts[code]) for code in unread) and len(self.cells.texts) < 20
        for unit, (left, factor) in meanings.items():
            cells = holding[unit]
            if _singular(left) not in self.units or (classes and unit.endswith(NOTED)):
                found[cells] = np.nan
            elif (left, factor) != (unit, 1):
                found[cells] = (found[cells] * factor).round(6) if factor > 1 else found[cells]
                self.guessed = int(cells.argmax())
        return found[:, :2]


def _singular(unit: str) -> str:
    unit = unit.removesuffix("s") if len(unit) > 2 else unit
    return {"hour": "h", "hr": "h", "sec": "s", "yr": "year"}.get(unit, unit)
