"""From a grid to a table, with the account of how it was read."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from engine.arrays import Floats
from engine.data.reading.bulk import BULK_SHARE, read_middle
from engine.data.reading.cautions import cautions_for
from engine.data.reading.cells import Cells
from engine.data.reading.conventions import MARKS, Conventions, settle
from engine.data.reading.findings import LeftOut, Reading, Reason, quoted
from engine.data.reading.footer import is_summary
from engine.data.reading.grid import Grid, line_text, never_data
from engine.data.reading.header import distinct_names
from engine.data.reading.layout import Layout, find_layout
from engine.data.reading.limits import check_shape
from engine.data.reading.options import Options
from engine.data.reading.parts import Part, parts_of
from engine.data.reading.survey import Survey
from engine.data.table import Table
from engine.errors import DataError
from engine.progress import report_progress


def assemble(grid: Grid, options: Options, title: str) -> Reading:
    layout = find_layout(grid, options)
    parts, surveys, conventions = _read_columns(grid, layout, options)
    if not surveys or not any(part.rows for part in parts):
        raise DataError(f"It has no rows of data under {quoted(line_text(grid.rows[layout.top]))}.")
    columns = [survey.column(way) for survey, way in zip(surveys.values(), conventions.ways, strict=True)]
    table = Table.of(columns, title)
    starts = np.cumsum([0] + [part.rows for part in parts]).tolist()
    misfits = [start + row for start, part in zip(starts, parts, strict=False) for row in part.misfits]
    cut_off = _is_cut_off(grid, layout)
    if misfits or cut_off:
        table = table.with_excluded(np.array(misfits + [len(table) - 1] * cut_off) + 1)
    chosen = replace(
        options,
        separator=grid.separator,
        decimal=options.decimal or conventions.decimal,
        header=bool(layout.header),
        skip_top=layout.top,
        skip_bottom=len(grid.rows) - layout.end,
        day_first=conventions.day_first,
        row_names=layout.row_names,
        missing=layout.missing,
    )
    questions = {each.option: each for each in reversed(conventions.questions.values())}
    return Reading(
        table,
        chosen,
        tuple(_left_out(grid, layout, parts)),
        (*layout.questions, *reversed(questions.values())),
        tuple(conventions.remarks),
        tuple(cautions_for(table, list(surveys.values()), misfits, cut_off)),
    )


def _read_columns(
    grid: Grid, layout: Layout, options: Options
) -> tuple[list[Part], dict[int, Survey], Conventions]:
    alive = partial(report_progress, 0.0 if grid.middle else 0.5)
    gap = min(max(grid.gap, layout.start), layout.end)
    head = parts_of(grid.rows[layout.start : gap], layout, grid.separator, alive)
    tail = parts_of(grid.rows[gap : layout.end], layout, grid.separator, alive)
    parts = head + tail
    surveys = _survey(parts, layout, options)
    conventions = settle(list(surveys.values()), options, grid.separator)
    if not grid.middle:
        return parts, surveys, conventions
    # The two ends suggest how to read the middle. A column that the middle shows to be otherwise is read
    # again as text, because a number no longer tells whether it was written 1.2 or 1.200.
    decimal = options.decimal or conventions.decimal or ("," if grid.separator == ";" else ".")
    decimal = "." if grid.separator == decimal else decimal
    as_text = _not_plain(surveys, conventions, decimal)
    while True:
        parts = head + read_middle(grid, layout, decimal, as_text) + tail
        surveys = _survey(parts, layout, options, release=parts[len(head) : len(parts) - len(tail)])
        conventions = settle(list(surveys.values()), options, grid.separator)
        doubtful = _not_plain(surveys, conventions, decimal)
        if doubtful <= as_text:
            return parts, surveys, conventions
        as_text |= doubtful


def _not_plain(surveys: dict[int, Survey], conventions: Conventions, decimal: str) -> set[int]:
    return {
        position
        for index, (position, survey) in enumerate(surveys.items())
        if survey.kind != "number"
        or survey.is_time
        or MARKS[conventions.ways[index]] != decimal
        or index in conventions.questions
        or (decimal == "." and not any(survey.votes) and _could_be_thousands(survey.cells.numbers))
    }


def _could_be_thousands(numbers: Floats) -> bool:
    """Whether there are fractions, and each could have been written like 1.200."""
    sizes = np.abs(numbers[np.abs(numbers - np.rint(numbers)) > 0])
    return bool(len(sizes)) and bool(((sizes > 1) & (sizes < 1000) & (sizes.round(3) == sizes)).all())


def _survey(
    parts: Sequence[Part], layout: Layout, options: Options, release: Collection[Part] = ()
) -> dict[int, Survey]:
    """By position in the file. A column with neither a name nor a cell is only padding."""
    width = max([layout.width, *(len(part.columns) for part in parts)])
    check_shape(sum(part.rows for part in parts), width)
    given = [*layout.names, *[""] * (width - len(layout.names))]
    columns = {}
    for position in range(width if parts else 0):
        runs = [
            part.columns[position] if position < len(part.columns) else Cells(np.full(part.rows, np.nan))
            for part in parts
        ]
        cells = Cells.joined(runs)
        for part in release:  # or a big table would be held twice
            part.columns[position : position + 1] = [Cells(np.empty(0))] * (position < len(part.columns))
        if given[position] or any(cells.texts) or cells.stored.any():
            columns[position] = cells
    names = distinct_names([given[position] for position in columns])
    surveys = {}
    for name, (position, cells) in zip(names, columns.items(), strict=True):
        alive = partial(report_progress, BULK_SHARE + (1 - BULK_SHARE) * position / width if release else 0.0)
        surveys[position] = Survey(name, cells, layout.missing, options.kinds.get(name), alive)
    return surveys


def _is_cut_off(grid: Grid, layout: Layout) -> bool:
    """A last line that is short and unfinished, where the lines before it are all full."""
    if not grid.ends_mid_line or layout.end < len(grid.rows):
        return False
    *before, last = grid.rows[max(layout.start, layout.end - 20) :]
    return bool(before) and len(last) < min(layout.width, *map(len, before))


def _left_out(grid: Grid, layout: Layout, parts: Sequence[Part]) -> Iterator[LeftOut]:
    """Blank lines above and below the table are not worth a mention."""

    def outside(indexes: range, shift: int, usual: Reason) -> Iterator[LeftOut]:
        for index in indexes:
            row = grid.rows[index]
            reason = never_data(row, ()) or ("summary row" if shift and is_summary(row) else usual)
            if reason != "blank line":
                yield LeftOut(index + max(shift, 1), reason, line_text(row))

    yield from outside(range(layout.top), 0, "title line")
    yield from outside(range(layout.top + bool(layout.header), layout.start), 0, "row of units")
    lines = layout.start
    for part in parts:
        yield from (LeftOut(lines + each.line, each.reason, each.text) for each in part.left_out)
        lines += part.lines
    yield from outside(range(layout.end, len(grid.rows)), lines - layout.end + 1, "footer line")
