"""Finding where a table ends. Rows that could be data stay in it, and are judged by their numbers later."""

import re
from collections.abc import Sequence

from engine.data.reading.cells import Row, filled, has_missing_mark, text_of
from engine.data.reading.grid import is_blank, is_comment
from engine.data.reading.shape import Shape, is_typo
from engine.data.reading.summaries import statistic_named

_NOTE = re.compile(r"(?:sources?|notes?|data from|quelle|fuente|fonte)\b|[*†©]|.*: ", re.IGNORECASE)
_LONGEST_BLOCK = 40


def find_end(rows: Sequence[Row], start: int, end: int, shape: Shape) -> int:
    """The index after the last row of data."""
    while end > start + 1:
        blanks = (at for at in range(end - 1, max(start, end - _LONGEST_BLOCK), -1) if is_blank(rows[at]))
        blank = next(blanks, None)
        if blank is not None and not any(_is_plain_data(row, shape) for row in rows[blank:end]):
            end = blank
        elif _is_footer(rows[end - 1], shape):
            end -= 1
        else:
            break
    return end


def is_summary(row: Row) -> bool:
    return any(statistic_named(cell) for cell in row if isinstance(cell, str))


def _is_plain_data(row: Row, shape: Shape) -> bool:
    if _is_footer(row, shape):
        return False
    if not shape.sorts:
        return True
    strangers = shape.strangers(row)
    labelled = bool(strangers) and strangers[0] == filled(row)[0] and not is_typo(strangers[0])
    return bool(shape.values(row) or has_missing_mark(row) or strangers) and not labelled


def _is_footer(row: Row, shape: Shape) -> bool:
    if is_blank(row) or is_comment(row):
        return True
    cells, strangers = filled(row), shape.strangers(row)
    is_note = bool(_NOTE.match(text_of(cells[0])))
    if shape.values(row):
        return cells[0] in strangers and (is_note or is_summary(cells[:1]))
    if len(row) >= shape.width and has_missing_mark(cells):
        return False
    if strangers:
        typos = all(is_typo(cell) and " " not in text_of(cell) for cell in strangers)
        return not typos and not (len(cells) == shape.width > len(strangers))
    return len(cells) == 1 and (len(row) < shape.width or (shape.width > 1 and is_note))
