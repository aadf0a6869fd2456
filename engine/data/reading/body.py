"""A table's rows, gathered part by part into whole columns."""

from collections.abc import Iterable

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.limits import check_shape
from engine.data.reading.cells import Cells
from engine.data.reading.findings import LeftOut
from engine.data.reading.parts import Part


class _Growing:
    """An array that grows as a file is read.

    Each part is copied in as it arrives and then dropped, so that a big table is never held twice.
    """

    def __init__(self, room: int, blanks: int) -> None:
        self._numbers: Floats = np.empty(max(room, blanks))
        self._numbers[:blanks] = np.nan
        self._length = blanks
        self._texts: list[str] = []
        self._places: list[Ints] = [np.arange(0)]
        self._codes: list[Ints] = [np.arange(0)]

    def add(self, cells: Cells) -> None:
        start, end = self._length, self._length + len(cells.numbers)
        if end > len(self._numbers):
            self._numbers = np.concatenate([self._numbers[:start], np.empty(2 * end - start)])
        self._numbers[start:end], self._length = cells.numbers, end
        if cells.texts:
            self._places.append(cells.places + start)
            self._codes.append(cells.codes + len(self._texts))
            self._texts += cells.texts

    def cells(self) -> Cells:
        places, codes = np.concatenate(self._places), np.concatenate(self._codes)
        return Cells(self._numbers[: self._length], self._texts, places, codes)


class Body:
    """The rows of a table, gathered into columns.

    Lines are counted from `first_line`, the number of those above. `room` is a guess at the rows.
    """

    def __init__(self, parts: Iterable[Part], width: int, first_line: int, room: int) -> None:
        self.rows, self.lines = 0, first_line
        self.left_out: list[LeftOut] = []
        self.misfits: list[int] = []
        columns: list[_Growing] = []
        for part in parts:
            width = max(width, len(part.columns))
            check_shape(self.rows + part.rows, width)
            columns += [_Growing(room, self.rows) for _ in range(width - len(columns))]
            lacking = [Cells(np.full(part.rows, np.nan))] * (width - len(part.columns))
            for column, cells in zip(columns, part.columns + lacking, strict=True):
                column.add(cells)
            self.left_out += (
                LeftOut(self.lines + each.line, each.reason, each.text) for each in part.left_out
            )
            self.misfits += (self.rows + row for row in part.misfits)
            self.rows, self.lines = self.rows + part.rows, self.lines + part.lines
        self.columns = [column.cells() for column in columns]
