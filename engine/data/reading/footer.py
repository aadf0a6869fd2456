"""Finding where a table ends."""

import re
from collections.abc import Sequence

from engine.data.reading.cells import Cell, Row, filled, sort_of, text_of
from engine.data.reading.grid import is_blank, is_comment, is_summary_label
from engine.data.reading.shape import Shape, is_typo

TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
_NOTE = re.compile(r"(?:sources?|notes?|data from|quelle|fuente|fonte)\b|[*†©]|.*: ", re.IGNORECASE)
_LONGEST_BLOCK = 40


def find_end(rows: Sequence[Row], start: int, shape: Shape, header: Row) -> int:
    """The index after the last row of data, which is looked for from `start` on."""
    end = _second_table(rows, start, shape, header)
    while end > start + 1:
        block = _last_block(rows, start, end)
        if block and not any(_is_plain_data(rows, index, start, shape) for index in block):
            end = block.start
        elif _is_footer(rows, end - 1, start, shape):
            end -= 1
        else:
            break
    return end


def is_summary(row: Row) -> bool:
    return _summary_label(row) is not None


def _summary_label(row: Row) -> Cell | None:
    """A word such as "Mean" that begins the row, or "Total" anywhere in it."""
    cells = filled(row)
    if cells and is_summary_label(cells[0]):
        return cells[0]
    return next((cell for cell in cells if isinstance(cell, str) and cell.lower() in TOTALS), None)


def _second_table(rows: Sequence[Row], start: int, shape: Shape, header: Row) -> int:
    """Other names after a blank line, and perhaps a title, begin another table."""
    for blank in range(start + 2, len(rows) - 2):
        if is_blank(rows[blank]) and not is_blank(rows[blank - 1]) and not is_blank(rows[blank - 2]):
            for row in rows[blank + 1 : blank + 4]:
                if shape.values(row) or row == header:
                    break
                if shape.heads(row) and len(set(shape.strangers(row))) > 1 and not is_comment(row):
                    return blank
    return len(rows)


def _last_block(rows: Sequence[Row], start: int, end: int) -> range | None:
    """The few rows after the last blank one."""
    for index in range(end - 1, max(start, end - _LONGEST_BLOCK), -1):
        if is_blank(rows[index]):
            return range(index, end)
    return None


def _is_plain_data(rows: Sequence[Row], index: int, start: int, shape: Shape) -> bool:
    row = rows[index]
    if is_blank(row) or _is_footer(rows, index, start, shape):
        return False
    if not shape.sorts:
        return True
    marked = any(sort_of(cell) == "missing" for cell in row)
    strangers = shape.strangers(row)
    labelled = bool(strangers) and strangers[0] == filled(row)[0] and not is_typo(strangers[0])
    return bool(shape.values(row) or marked or strangers) and not labelled


def _is_footer(rows: Sequence[Row], index: int, start: int, shape: Shape) -> bool:
    row = rows[index]
    if is_blank(row) or is_comment(row):
        return True
    if is_summary(row) and shape.sorts:
        return not _is_a_category(rows, index, start, shape)
    cells = filled(row)
    if shape.values(row):
        return cells[0] in shape.strangers(row) and bool(_NOTE.match(text_of(cells[0])))
    if len(row) >= shape.width and any(sort_of(cell) == "missing" for cell in cells):
        return False
    if strangers := shape.strangers(row):
        typos = all(is_typo(cell) and " " not in text_of(cell) for cell in strangers)
        return not typos and not (len(cells) == shape.width > len(strangers))
    return (len(cells) == 1 and len(row) < shape.width) or (
        shape.width > 1 and len(cells) == 1 and bool(_NOTE.match(text_of(cells[0])))
    )


def _is_a_category(rows: Sequence[Row], index: int, start: int, shape: Shape) -> bool:
    """Max is also a name, SD a state, and "average" a grade that other rows have too."""
    row = rows[index]
    label = _summary_label(row) or ""
    position = row.index(label)
    if position in shape.sorts:
        return False
    earlier = (other[position] for other in rows[start:index] if len(other) > position)
    if label in earlier:
        return True
    doubtful = text_of(label).lower() in ("max", "min", "sd", "soma", "suma") or " " in text_of(label)[5:]
    beside_others = is_blank(rows[index - 1]) or is_summary(rows[index - 1])
    surely = text_of(label).lower().startswith(("grand", "standard", "total ("))
    return doubtful and not surely and not beside_others and len(filled(row)) >= shape.usual_filled
