"""Runs of rows, turned into runs of columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from engine.data.limits import check_shape
from engine.data.reading.cells import Cells, Row, is_value, text_of
from engine.data.reading.findings import LeftOut
from engine.data.reading.grid import line_text, never_data
from engine.data.reading.layout import Layout
from engine.data.reading.options import SPACES, WIDE_SPACES
from engine.data.reading.shape import Shape
from engine.progress import report_progress

_ROWS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Part:
    """A run of a file's rows, as columns. Lines and rows are counted from the part's own start."""

    columns: list[Cells]
    rows: int
    lines: int
    left_out: list[LeftOut] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)  # rows whose cells may have slid into the wrong columns


def part_of(rows: Sequence[Row], layout: Layout, separator: str | None) -> Part:
    kept: list[Row] = []
    left_out, misfits, width = [], [], layout.width
    # Between spaces an empty cell leaves no trace, so there is no telling which one a short row lacks.
    shortest = min(width, layout.shape.width) if separator in (SPACES, WIDE_SPACES) else 0
    for line, row in enumerate(rows, 1):
        if reason := never_data(row, layout.header):
            left_out.append(LeftOut(line, reason, line_text(row)))
            continue
        if separator == SPACES and len(row) > width == layout.shape.width:
            row = _rejoined(row, layout.shape)
        if len(row) < shortest or (len(row) > width and row[width] != ""):
            misfits.append(len(kept))
        kept.append(row)
    return Part(columns_of(kept), len(kept), len(rows), left_out, misfits)


def _rejoined(row: Row, shape: Shape) -> Row:
    """With a single column of words, the two in "New York" can only both belong to it."""
    wordy = [position for position in range(shape.width) if position not in shape.sorts]
    if len(wordy) != 1:
        return row
    start, end = wordy[0], wordy[0] + len(row) - shape.width + 1
    joined = [*row[:start], " ".join(map(text_of, row[start:end])), *row[end:]]
    return joined if shape.fits(joined) and not any(map(is_value, row[start:end])) else row


def parts_of(rows: Sequence[Row], layout: Layout, separator: str | None) -> Iterator[Part]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        report_progress(0.0)
        yield part_of(rows[start : start + _ROWS_AT_ONCE], layout, separator)


def columns_of(rows: Sequence[Row]) -> list[Cells]:
    check_shape(len(rows), max(map(len, rows), default=0))
    return [Cells.of(cells) for cells in zip_longest(*rows, fillvalue="")]
