"""Telling apart the tables that stand one under another in a file or on a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from engine.data.reading.cells import Row, filled, has_missing_mark, is_value, sort_of
from engine.data.reading.findings import shortened
from engine.data.reading.footer import is_summary
from engine.data.reading.grid import Grid, is_blank, is_comment, line_text
from engine.data.reading.header import distinct_names, is_remark, is_units, is_year
from engine.data.reading.shape import is_typo

_REACH = 8  # lines between one table's data and the next one's


@dataclass(frozen=True)
class Stretch:
    """The lines of one table, `rows[first:last]`, with its titles and notes."""

    title: str
    first: int
    last: int
    offered: bool = True  # not if it only describes or sums up another
    names: Row = ()  # an earlier table's header, which stands in for the title at `first`


def find_tables(grid: Grid) -> list[Stretch]:
    """Another table has a title over its header, or other names after a blank line."""
    rows = grid.rows
    sizes = [len(row) - row.count("") for row in rows]
    blanks = [at for at, size in enumerate(sizes) if not size]
    first = (at for at in range(min(len(rows), 300)) if sizes[at] > 1)
    opening = next((at for at in first if _opens_table(rows, at)), None)
    if opening is None:
        return _without_headers(rows, blanks)
    headers, starts = [opening], [0]
    thin = [at for at, size in enumerate(sizes) if size < 2 or rows[at] == rows[opening]]
    near = sorted({at + step for at in thin for step in (0, 1, 2) if opening + 2 < at + step < len(rows)})
    for at in near:
        if at > headers[-1] + 2 and _opens_table(rows, at, rows[opening]):
            start = _past_data(rows, at)
            between = rows[start:at]
            titled, blank = not all(map(is_blank, between)), any(map(is_blank, between))
            is_new = (
                (titled and (blank or not is_comment(rows[start]))) if rows[at] == rows[opening] else between
            )
            if is_new and start > headers[-1] + 2:
                headers, starts = [*headers, at], [*starts, start]
    if len(starts) == 1:
        return _under_one_header(rows, opening, thin) or _without_headers(rows, blanks)
    tables = list(zip(starts, headers, [*starts[1:], len(rows)], strict=True))
    bodies = [[row for row in rows[header + 1 : last] if _is_data(row)] for _, header, last in tables]
    titles = distinct_names([_title(rows[a:b]) or f"Table {n}" for n, (a, b, _) in enumerate(tables, 1)])
    offered = [len(body) > 1 and 2 * sum(map(is_summary, body[:20])) <= len(body[:20]) for body in bodies]
    # A short list of settings, each with one value, comes before many an instrument's data.
    settings = all(sum(map(is_value, row)) < 2 for row in bodies[0]) and len(bodies[0]) < len(bodies[1])
    offered[0] = not (settings and rows[opening] != rows[headers[1]] and offered[1])
    return [Stretch(t, a, b, o) for t, (a, _, b), o in zip(titles, tables, offered, strict=True)]


def _under_one_header(rows: Sequence[Row], header: int, thin: Sequence[int]) -> list[Stretch]:
    """Blocks with a title but no names of their own. A lone word may also be a row that lacks its numbers."""
    title = _title([row for row in rows[max(0, header - 2) : header] if _is_title(row)])
    starts = {0: Stretch(title or "Table 1", 0, 0)}
    for at in thin:
        below = rows[at + 1 : at + 3]
        if at > max(header, *starts) + 2 and _is_title(rows[at]) and sum(map(_is_data, below)) == 2:
            word = filled(rows[at])[0]
            over_numbers = _holds_value(below[0][rows[at].index(word) :][:1])
            alike = _title([rows[at]]).split()[:1] == title.split()[:1]
            if alike + is_blank(rows[at - 1]) + over_numbers > 1 and len(below[0]) == len(rows[header]):
                starts[at] = Stretch(_title([rows[at]]), at, 0, names=rows[header])
    titles, lasts = distinct_names([each.title for each in starts.values()]), [*list(starts)[1:], len(rows)]
    blocks = [
        replace(each, title=t, last=b) for each, t, b in zip(starts.values(), titles, lasts, strict=True)
    ]
    return blocks if len(blocks) > 1 else []


def _is_title(row: Row) -> bool:
    cells = filled(row)
    words = len(cells) == 1 and sort_of(cells[0]) == "text" and not is_blank(row) and not is_comment(row)
    return words and not (is_remark(cells[0]) or is_typo(cells[0]))


def _without_headers(rows: Sequence[Row], blanks: Sequence[int]) -> list[Stretch]:
    """Blocks of bare numbers, each with a title, or with the same names in a comment."""
    blocks = {}
    for start in (0, *(at + 1 for at in blanks)):
        words = list(takewhile(_is_lone, rows[start : start + _REACH]))
        numbers = [filled(row) for row in rows[start + len(words) : start + len(words) + 2]]
        if words and len(numbers) == 2 and all(len(row) > 1 and all(map(is_value, row)) for row in numbers):
            blocks[start] = words
    lasts = [line_text(words[-1]) for words in blocks.values()]
    starts = [
        at
        for at, words in blocks.items()
        if not is_comment(words[-1]) or lasts.count(line_text(words[-1])) > 1
    ]
    if len(starts) < 2 or any(len(filled(row)) > 1 and not is_comment(row) for row in rows[: starts[0]]):
        return [Stretch("", 0, len(rows))]
    titles = distinct_names([_title(blocks[at][:1]) for at in starts])
    return [Stretch(t, a, b) for t, (a, b) in zip(titles, pairwise([0, *starts[1:], len(rows)]), strict=True)]


def _is_lone(row: Row) -> bool:
    return is_comment(row) or (len(filled(row)) == 1 and not _holds_value(row))


def _names_years(row: Row, below: Row) -> bool:
    years = [cell for cell in row if is_value(cell)]
    return len(years) > 1 and all(map(is_year, years)) and not any(map(is_year, below))


def _holds_value(row: Row) -> bool:
    return any(map(is_value, row))


def _is_data(row: Row) -> bool:
    return len(row) - row.count("") > 1 and _holds_value(row) and not is_comment(row)


def _opens_table(rows: Sequence[Row], at: int, known: Row | None = None) -> bool:
    """Whether the row is distinct names with numbers under them."""
    row, names = rows[at], filled(rows[at])
    if len(set(names)) < 2 or is_comment(row) or (row != known and has_missing_mark(row)):
        return False
    lower = (each for each in rows[at + 1 : at + 4] if not is_blank(each) and not is_units(each))
    if (
        row != known
        and _holds_value(row)
        and (known or not _names_years(row, [*rows[at + 1 : at + 2], ()][0]))
    ):
        return False
    below = next(lower, ())
    over = [name for name, cell in zip(row, below, strict=False) if name != "" and is_value(cell)]
    whole = len(names) + 1 >= len(filled(below)) and not all(map(is_remark, over))
    return (
        _is_data(below)
        and whole
        and (known in (None, row) or len(over) > 1 or is_blank(rows[at - 1]) or is_blank(rows[at - 2]))
    )


def _past_data(rows: Sequence[Row], header: int) -> int:
    """The line after the data above this header. A title such as "Run,2" may hold a number."""
    at = header
    if is_blank(rows[at - 2]) and filled(rows[at - 1]) and sort_of(filled(rows[at - 1])[0]) == "text":
        at -= 2
    while at > max(0, header - _REACH) and not _is_data(rows[at - 1]):
        at -= 1
    return at


def _title(rows: Sequence[Row]) -> str:
    return next(
        (shortened(line_text(row).lstrip("# "), 40) for row in reversed(rows) if not is_blank(row)), ""
    )
