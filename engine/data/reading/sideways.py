"""Tables written as handouts print them, with a line for x and a line for y."""

from dataclasses import replace
from itertools import zip_longest

from engine.data.limits import check_shape
from engine.data.reading.cells import Row, filled, is_value, sort_of
from engine.data.reading.findings import Question, quoted
from engine.data.reading.grid import Grid, line_text, never_data
from engine.data.reading.layout import Layout
from engine.errors import DataError

_MOST_LINES = 4


def _lines(grid: Grid, layout: Layout) -> list[Row]:
    return [row for row in grid.rows[layout.top : layout.end] if not never_data(row, ())]


def sideways_question(grid: Grid, layout: Layout) -> Question | None:
    """Asked of a few long lines that are each a name and then only values."""
    if grid.middle or layout.end - layout.top > 2 * _MOST_LINES:
        return None
    lines = [filled(row) for row in _lines(grid, layout)]
    if not 2 <= len(lines) <= _MOST_LINES:
        return None
    for name, *cells in lines:
        if sort_of(name) != "text" or len(cells) < 2 * len(lines) or not all(map(is_value, cells)):
            return None
    text = f"Is {quoted(line_text(lines[0]))} one column of the table, written sideways?"
    return Question("transposed", text, {True: "each line is a column", False: "each line is a row"})


def turned(grid: Grid, layout: Layout) -> Grid:
    if grid.middle:
        raise DataError("It is too big for its lines to be columns.")
    lines = _lines(grid, layout)
    check_shape(max(map(len, lines), default=0), len(lines))
    return replace(grid, rows=list(zip_longest(*lines, fillvalue="")), ends_mid_line=False)
