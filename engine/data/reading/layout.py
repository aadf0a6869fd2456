"""Which rows of a grid are the table, and what stands above and below it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.data.reading.cells import Row, filled, is_value, sort_of, text_of
from engine.data.reading.findings import Question, quoted
from engine.data.reading.footer import find_end
from engine.data.reading.grid import Grid, is_blank, is_comment, line_text
from engine.data.reading.header import count_labels, find_top, header_cells, tidy, under_names, with_groups
from engine.data.reading.options import ONE_COLUMN, Options
from engine.data.reading.separators import PAIR, could_be_pairs
from engine.data.reading.shape import Shape
from engine.data.reading.tables import Stretch
from engine.errors import DataError
from engine.numbers import count_of

_SAMPLE_ROWS, _SAMPLE_CELLS = 300, 6_000
_DECLARED_MISSING = re.compile(
    r"\W*missing(?:[ _](?:values?|data))?(?:\s*[:=]\s*|\s{3})(-?[0-9]+(?:\.[0-9]+)?)", re.IGNORECASE
)


@dataclass(frozen=True)
class Layout:
    """The places of the header and the data in a grid.

    The data are `rows[start:end]`. The header, if any, is `rows[top]`.
    """

    top: int
    start: int
    end: int
    shape: Shape
    header: Row = ()
    names: Sequence[str] = ()
    row_names: bool | None = None
    missing: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def width(self) -> int:
        return len(self.names) or self.shape.width


def sample_of(rows: Sequence[Row], first: int, last: int) -> list[int]:
    """The indexes of the first rows that have content."""
    sample: list[int] = []
    cells = 0
    for index in range(first, last):
        if not is_blank(rows[index]) and not is_comment(rows[index]):
            sample.append(index)
            cells += len(rows[index])
            if len(sample) >= _SAMPLE_ROWS or (cells > _SAMPLE_CELLS and len(sample) >= 20):
                break
    return sample


def find_layout(grid: Grid, options: Options, stretch: Stretch | None = None) -> Layout:
    last = len(grid.rows) - (options.skip_bottom or 0)
    if stretch:
        last = stretch.last if options.skip_bottom is None else last
        grid = replace(grid, rows=[*[()] * stretch.first, *grid.rows[stretch.first :]])
    rows = grid.rows
    sample = sample_of(rows, options.skip_top or 0, last)
    if not sample:
        skipped = options.skip_top or options.skip_bottom
        raise DataError("No lines are left after those that are skipped." if skipped else "It holds no data.")
    shape = Shape.of([rows[index] for index in sample])
    top, has_header = find_top(grid, sample, shape)
    if options.skip_top is not None:
        first = next(index for index in range(options.skip_top, last) if not is_blank(rows[index]))
        if first != top:
            top, has_header = (
                first,
                not shape.sorts or bool(shape.strangers(header_cells(grid, first, shape))),
            )
    questions: tuple[Question, ...] = ()
    if options.header is not None:
        has_header = options.header
    elif not has_header and count_labels(rows, top, sample, shape):
        text = (
            f"Is line {top + 1}, {quoted(line_text(rows[top]))}, the names of the columns or a row of data?"
        )
        questions, has_header = (Question("header", text, {True: "names", False: "data"}),), True
    header = rows[top] if has_header else ()
    start = top + has_header
    if has_header and shape.sorts:
        start += under_names(rows, top, last, shape)
    if options.skip_bottom is None:
        last = find_end(rows, max(start, grid.gap), last, shape)
    body = [rows[index] for index in sample if start <= index < last]
    if (
        options.separator is None
        and options.decimal is None
        and _could_be_two_columns(grid, body, top + len(line_text(header).split()) > 1)
    ):
        text = f"Is {quoted(line_text(body[0]))} one number or two?"
        questions += (Question("separator", text, {ONE_COLUMN: "one, with a decimal comma", ",": "two"}),)
    declared = (_DECLARED_MISSING.fullmatch(line_text(row)) for row in rows[:top])
    missing = tuple(found[1] for found in declared if found) if options.missing is None else options.missing
    layout = Layout(top, start, last, shape, header, missing=missing, questions=questions)
    return _named(layout, grid, body, options)


def _could_be_two_columns(grid: Grid, body: Sequence[Row], titled: bool) -> bool:
    """Under several words or lines, which may be a title, any pairs of whole numbers could be."""
    lines = list(map(line_text, body))
    if grid.separator != ONE_COLUMN or len(lines) < 3:
        return False
    return could_be_pairs(lines) or (titled and all(map(PAIR.fullmatch, lines)))


def _named(layout: Layout, grid: Grid, body: Sequence[Row], options: Options) -> Layout:
    if not layout.header:
        return layout
    names = [text_of(cell) for cell in header_cells(grid, layout.top, layout.shape)]
    if layout.top and not is_comment(above := grid.rows[layout.top - 1]):
        names = with_groups(names, above, body[0] if body else ())
    names = list(map(tidy, names))
    longer = [row for row in body if filled(row[len(names) :])]
    if options.row_names:
        return replace(layout, names=["", *names], row_names=True)
    if 2 * len(longer) <= len(body):
        return replace(layout, names=names)
    extra = layout.shape.width - len(names)
    layout = replace(layout, names=names + [""] * extra)
    counts = f"Line {layout.top + 1} has {count_of(len(names), 'name')}, but the rows have more cells."
    if options.row_names is False:
        return replace(layout, row_names=False)
    if extra == 1 and _could_name_rows([text_of(row[0]) for row in body]):
        layout = replace(layout, names=["", *names], row_names=True)
        if grid.quotes_text or (not is_value(body[0][0]) and is_value(body[0][-1])):
            return layout
        answers = {True: "the first, which names the rows", False: "the last"}
        question = Question("row_names", f"{counts} Which column has no name?", answers)
    elif options.header is None:
        text = f"{counts} A separator inside a number needs quotes round it. What is that line?"
        question = Question("header", text, {True: "names of the first columns", False: "not a header"})
    else:
        return layout
    return replace(layout, questions=(*layout.questions, question))


def _could_name_rows(cells: Sequence[str]) -> bool:
    distinct = len(set(cells)) == len(cells)
    return distinct and all(cell.isdecimal() or sort_of(cell) in ("text", "date") for cell in cells)
