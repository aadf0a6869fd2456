"""Finding where a table ends."""

import math
import re
from collections.abc import Callable, Sequence
from statistics import mean, median

from engine.data.reading.cells import Cell, Row, filled, has_missing_mark, text_of
from engine.data.reading.grid import is_blank, is_comment, is_summary_label
from engine.data.reading.numerals import read_numeral
from engine.data.reading.shape import Shape, is_typo

TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
_NOTE = re.compile(r"(?:sources?|notes?|data from|quelle|fuente|fonte)\b|[*†©]|.*: ", re.IGNORECASE)
_LONGEST_BLOCK = 40
# These words are also grades, so a row that has one must bear it out.
_CHECKED: dict[str, Callable[[list[float]], float]] = {
    "average": mean,
    "median": median,
    "minimum": min,
    "maximum": max,
}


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
    start = next((index for index in range(start, len(rows)) if shape.fits(rows[index])), start)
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
    strangers = shape.strangers(row)
    labelled = bool(strangers) and strangers[0] == filled(row)[0] and not is_typo(strangers[0])
    return bool(shape.values(row) or has_missing_mark(row) or strangers) and not labelled


def _is_footer(rows: Sequence[Row], index: int, start: int, shape: Shape) -> bool:
    row = rows[index]
    if is_blank(row) or is_comment(row):
        return True
    if is_summary(row) and shape.sorts:
        return not _is_a_category(rows, index, start, shape)
    cells = filled(row)
    if shape.values(row):
        return cells[0] in shape.strangers(row) and bool(_NOTE.match(text_of(cells[0])))
    if len(row) >= shape.width and has_missing_mark(cells):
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
    above = [other for other in rows[start:index] if len(other) > position and not is_blank(other)]
    if any(other[position] == label for other in above) or (len(above) > 1 and all(map(is_summary, above))):
        return True
    word, before = text_of(label).lower(), rows[index - 1]
    if is_blank(before) or (is_summary(before) and not _is_a_title(text_of(_summary_label(before) or ""))):
        return False
    if word in ("max", "min", "sd", "soma", "suma"):
        return True
    is_full = len(filled(row)) >= shape.usual_filled
    return is_full and (
        _is_a_title(word) or (word in _CHECKED and _is_not(_CHECKED[word], row, above, shape))
    )


def _is_a_title(label: str) -> bool:
    """Such as Total Recall."""
    return label.lower().startswith("total ") and not label.lower().startswith("total (")


def _is_not(statistic: Callable[[list[float]], float], row: Row, above: Sequence[Row], shape: Shape) -> bool:
    """Whether each of the row's numbers is far from that statistic of the few above it."""
    for position in shape.sorts:
        *values, last = (_number(other[position : position + 1]) for other in (*above, row))
        known = [value for value in values if value is not None]
        if known and last is not None and abs(last - statistic(known)) <= (max(known) - min(known)) / 10:
            return False
    return len(above) < _LONGEST_BLOCK


def _number(cells: Row) -> float | None:
    numeral = read_numeral("".join(map(text_of, cells)))
    return numeral and (numeral[1] if math.isnan(numeral[0]) else numeral[0])
