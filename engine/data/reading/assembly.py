"""From a grid to a table, with the account of how it was read."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np

from engine.arrays import Floats
from engine.data.reading.body import Body
from engine.data.reading.bulk import BULK_SHARE, read_middle
from engine.data.reading.cautions import checked
from engine.data.reading.conventions import MARKS, Conventions, settle
from engine.data.reading.findings import LeftOut, Reading, Reason, quoted
from engine.data.reading.footer import find_end, is_summary
from engine.data.reading.grid import Grid, line_text, never_data
from engine.data.reading.header import distinct_names, is_units
from engine.data.reading.layout import Layout, find_layout
from engine.data.reading.options import Options
from engine.data.reading.parts import Part, parts_of
from engine.data.reading.sideways import sideways_question, turned
from engine.data.reading.summaries import SummaryRows, find_summaries
from engine.data.reading.survey import Survey
from engine.data.reading.tables import Stretch, find_tables
from engine.data.reading.workbook import choose_sheet
from engine.data.table import Table
from engine.errors import DataError
from engine.progress import report_progress


def assemble(grid: Grid, options: Options, title: str, sheet: str = "") -> Reading:
    """The table that `options.sheet` names. After a sheet's first, they are called "Sheet: title"."""
    tables = find_tables(grid)
    offered = [each for each in tables if each.offered]
    names = [f"{sheet}: {each.title}" if sheet else each.title for each in offered]
    names[0] = sheet or names[0]
    if len(offered) > 1 and options.sheet is not None:
        table = offered[names.index(choose_sheet(options.sheet, names))]
    else:
        table = offered[0]
    if options.skip_top is not None:
        table = next((each for each in tables if options.skip_top < each.last), table)
    if grid.middle and (table.first > grid.gap or (table.last < grid.gap and options.skip_bottom is None)):
        grid = replace(grid, middle=(), gap=0)
    if table.names:
        grid = replace(grid, rows=[*grid.rows[: table.first], table.names, *grid.rows[table.first + 1 :]])
    reading = _either_way(grid, options, title, table if len(tables) > 1 else None)
    if len(offered) == 1:
        return replace(reading, chosen=replace(reading.chosen, sheet=sheet or None))
    last = math.inf if grid.middle else table.last
    left_out = [
        each if table.first < each.line <= last else replace(each, reason="line of another table")
        for each in reading.left_out
    ]
    chosen = replace(reading.chosen, sheet=names[offered.index(table) if table.offered else 0])
    return replace(
        reading, chosen=chosen, left_out=tuple(left_out), sheets=tuple(names), data_sheets=tuple(names)
    )


def _either_way(grid: Grid, options: Options, title: str, stretch: Stretch | None) -> Reading:
    layout = find_layout(grid, options, stretch)
    question = sideways_question(grid, layout) if options.transposed is None else None
    if not (question or options.transposed):
        return _upright(grid, layout, options, title)
    other = turned(grid, layout)
    reading = _upright(
        other, find_layout(other, replace(options, skip_top=None, skip_bottom=0)), options, title
    )
    around = _left_out(grid, replace(layout, start=layout.top, header=()), (), layout.end)
    return replace(
        reading,
        chosen=replace(
            reading.chosen, skip_top=layout.top, skip_bottom=len(grid.rows) - layout.end, transposed=True
        ),
        left_out=tuple(around),
        questions=(question, *reading.questions) if question else reading.questions,
    )


def _upright(grid: Grid, layout: Layout, options: Options, title: str) -> Reading:
    body, surveys, conventions = _read_columns(grid, layout, options)
    if not surveys or not body.rows:
        raise DataError(f"It has no rows of data under {quoted(line_text(grid.rows[layout.top]))}.")
    columns = [survey.column(way) for survey, way in zip(surveys.values(), conventions.ways, strict=True)]
    table = Table.of(columns, title)
    blanks = [each.line for each in body.left_out if each.reason == "blank line"]
    apart = [body.rows - (body.lines - blanks[0])] if len(blanks) == 1 else []
    # Whoever says where the table ends has said that its last rows are data.
    summaries = find_summaries(table, apart) if options.skip_bottom is None else SummaryRows()
    if summaries.last:
        lines = range(layout.end - 1, layout.start, -1)
        kept = (at for at in lines if not never_data(grid.rows[at], layout.header))
        end = find_end(grid.rows, layout.start, next(islice(kept, summaries.last - 1, None)), layout.shape)
        return _upright(grid, replace(layout, end=end), options, title)
    table, cautions = checked(
        table, list(surveys.values()), body.misfits, _is_cut_off(grid, layout), summaries
    )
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
        tuple(_left_out(grid, layout, body.left_out, body.lines)),
        (*layout.questions, *reversed(questions.values())),
        tuple(conventions.remarks),
        cautions,
    )


def _read_columns(
    grid: Grid, layout: Layout, options: Options
) -> tuple[Body, dict[int, Survey], Conventions]:
    gap = min(max(grid.gap, layout.start), layout.end)

    def read(middle: Iterable[Part], room: int, done: float) -> tuple[Body, dict[int, Survey], Conventions]:
        head = parts_of(grid.rows[layout.start : gap], layout, grid.separator)
        tail = list(parts_of(grid.rows[gap : layout.end], layout, grid.separator))
        body = Body(chain(head, middle, tail), layout.width, layout.start, room)
        surveys = _survey(body, layout, options, done)
        return body, surveys, settle(list(surveys.values()), options, grid.separator)

    body, surveys, conventions = read((), layout.end - layout.start, 0.0)
    if not grid.middle:
        return body, surveys, conventions
    # The two ends suggest how to read the middle. A column that the middle shows to be otherwise is read
    # again as text, because a number no longer tells whether it was written 1.2 or 1.200.
    decimal = "." if conventions.decimal in (None, ".", grid.separator) else ","
    as_text = _not_plain(surveys, conventions, decimal)
    while True:
        middle = read_middle(grid, layout, decimal, as_text)
        body, surveys, conventions = read(middle, grid.likely_rows, BULK_SHARE)
        doubtful = _not_plain(surveys, conventions, decimal)
        if doubtful <= as_text:
            return body, surveys, conventions
        as_text |= doubtful


def _not_plain(surveys: dict[int, Survey], conventions: Conventions, decimal: str) -> set[int]:
    return {
        position
        for index, (position, survey) in enumerate(surveys.items())
        if survey.kind != "number"
        or survey.time_unit
        or MARKS[conventions.ways[index]] != decimal
        or index in conventions.questions
        or (decimal == "." and not any(survey.votes) and _could_be_thousands(survey.cells.numbers))
    }


def _could_be_thousands(numbers: Floats) -> bool:
    """Whether there are fractions, and each could have been written like 1.200."""
    sizes = np.abs(numbers[np.abs(numbers - np.rint(numbers)) > 0])
    return bool(len(sizes)) and bool(((sizes > 1) & (sizes < 1000) & (sizes.round(3) == sizes)).all())


def _survey(body: Body, layout: Layout, options: Options, done: float) -> dict[int, Survey]:
    """By position in the file. A column with neither a name nor a cell is only padding."""
    given = [*layout.names, *[""] * (len(body.columns) - len(layout.names))]
    used = [
        at for at, cells in enumerate(body.columns) if given[at] or any(cells.texts) or cells.stored.any()
    ]
    surveys = {}
    for position, name in zip(used, distinct_names([given[at] for at in used]), strict=True):
        alive = partial(report_progress, done and done + (1 - done) * position / len(given))
        surveys[position] = Survey(
            name, body.columns[position], layout.missing, options.kinds.get(name), alive
        )
    return surveys


def _is_cut_off(grid: Grid, layout: Layout) -> bool:
    """A last line that is short and unfinished, where the lines before it are all full."""
    if not grid.ends_mid_line or layout.end < len(grid.rows):
        return False
    *before, last = grid.rows[max(layout.start, layout.end - 20) :]
    return bool(before) and len(last) < min(layout.width, *map(len, before))


def _left_out(grid: Grid, layout: Layout, within: Iterable[LeftOut], last_line: int) -> Iterator[LeftOut]:
    """Blank lines above and below the table are not worth a mention."""

    def outside(start: int, end: int, first_line: int, usual: Reason) -> Iterator[LeftOut]:
        for line, row in enumerate(grid.rows[start:end], first_line + 1):
            reason = never_data(row, ()) or usual
            if reason != "blank line":
                summary = reason == "footer line" and is_summary(row)
                yield LeftOut(line, "summary row" if summary else reason, line_text(row))

    under_header = layout.top + bool(layout.header)
    yield from outside(0, layout.top, 0, "title line")
    for at in range(under_header, layout.start):
        yield from outside(at, at + 1, at, "row of units" if is_units(grid.rows[at]) else "header line")
    yield from within
    yield from outside(layout.end, len(grid.rows), last_line, "footer line")
