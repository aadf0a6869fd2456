"""A file's lines as rows of cells, and the kinds of row that are never data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.data.reading.cells import Row, filled, sort_of, text_of
from engine.data.reading.findings import Reason

_RULE = re.compile(r"[-=_+:|*` ]{3,}")


@dataclass(frozen=True)
class Grid:
    """A file's lines as rows of cells.

    Of a big file, `rows` holds the two ends, and the `middle` pieces belong before `rows[gap]`.
    """

    rows: Sequence[Row]
    separator: str | None = None  # None for a sheet
    middle: Sequence[Callable[[], bytes]] = ()  # each fetches its piece
    gap: int = 0
    quotes_text: bool = False
    ends_mid_line: bool = False
    likely_rows: int = 0  # with the middle, and erring high
    lines: Sequence[str] = ()  # the first few, as they were written


def is_blank(row: Row) -> bool:
    """Empty, or only a line drawn in dashes."""
    return all(cell == "" or (isinstance(cell, str) and _RULE.fullmatch(cell)) for cell in row)


def is_comment(row: Row) -> bool:
    """#1 or #N/A may begin a row of data."""
    first = row[0] if row else ""
    if not isinstance(first, str) or not first.startswith(("#", ";", "//")) or sort_of(first) == "missing":
        return False
    return first[1:2] in (" ", "/") or (len(filled(row)) == 1 and not first[1:2].isdigit())


def never_data(row: Row, header: Row) -> Reason | None:
    first = row[0] if row else ""
    if (not isinstance(first, str) or first[:1].isalnum()) and row != header:
        return None  # the usual case, which must be quick
    if is_blank(row):
        return "blank line"
    if row == header:
        return "repeated header"
    return "comment" if is_comment(row) else None


def line_text(row: Row) -> str:
    return "   ".join(map(text_of, filled(row)))
