"""Telling apart the tables that stand one under another in a file or on a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.data.reading.cells import Row, filled, has_missing_mark, is_value, sort_of
from engine.data.reading.findings import shortened
from engine.data.reading.footer import is_summary
from engine.data.reading.grid import Grid, is_blank, is_comment, line_text
from engine.data.reading.header import distinct_names, is_remark, is_units

_REACH = 8  # lines between one table's data and the next one's


@dataclass(frozen=True)
class Stretch:
    """The lines of one table, `rows[first:last]`, with its titles and notes."""

    title: str
    first: int
    last: int
    offered: bool = True  # not if it only describes or sums up another


def find_tables(grid: Grid) -> list[Stretch]:
    """Another table has a title over its header, or other names after a blank line."""
    rows = grid.rows
    opening = next((at for at in range(min(len(rows), 300)) if _opens_table(rows, at)), None)
    if opening is None:
        return _without_headers(rows)
    headers, starts = [opening], [0]
    thin = [at for at, row in enumerate(rows) if len(row) - row.count("") < 2 or row == rows[opening]]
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
        return _without_headers(rows)
    tables = list(zip(starts, headers, [*starts[1:], len(rows)], strict=True))
    bodies = [[row for row in rows[header + 1 : last] if _is_data(row)] for _, header, last in tables]
    titles = distinct_names([_title(rows[a:b]) or f"Table {n}" for n, (a, b, _) in enumerate(tables, 1)])
    offered = [len(body) > 1 and 2 * sum(map(is_summary, body[:20])) <= len(body[:20]) for body in bodies]
    # A short list of settings, each with one value, comes before many an instrument's data.
    settings = all(sum(map(is_value, row)) < 2 for row in bodies[0]) and len(bodies[0]) < len(bodies[1])
    offered[0] = not (settings and rows[opening] != rows[headers[1]] and offered[1])
    return [Stretch(t, a, b, o) for t, (a, _, b), o in zip(titles, tables, offered, strict=True)]


def _without_headers(rows: Sequence[Row]) -> list[Stretch]:
    """Blocks of bare numbers, each with a title. Under a header, such lines would only label its rows."""
    lone = [at for at, row in enumerate(rows[:-2]) if len(row) - row.count("") == 1]
    titled = [
        at
        for at in lone
        if not _holds_value(rows[at])
        and (not at or is_blank(rows[at - 1]))
        and all(len(filled(row)) > 1 and all(map(is_value, filled(row))) for row in rows[at + 1 : at + 3])
    ]
    if len(titled) < 2 or any(len(filled(row)) > 1 for row in rows[: titled[0]]):
        return [Stretch("", 0, len(rows))]
    titles = distinct_names([_title(rows[at : at + 1]) for at in titled])
    return [Stretch(t, a, b) for t, (a, b) in zip(titles, pairwise([0, *titled[1:], len(rows)]), strict=True)]


def _holds_value(row: Row) -> bool:
    return any(map(is_value, row))


def _is_data(row: Row) -> bool:
    return len(row) - row.count("") > 1 and _holds_value(row) and not is_comment(row)


def _opens_table(rows: Sequence[Row], at: int, known: Row | None = None) -> bool:
    """Whether the row is distinct names with numbers under them."""
    row, names = rows[at], filled(rows[at])
    if (
        len(set(names)) < 2
        or is_comment(row)
        or (row != known and (_holds_value(row) or has_missing_mark(row)))
    ):
        return False
    lower = (each for each in rows[at + 1 : at + 4] if not is_blank(each) and not is_units(each))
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
