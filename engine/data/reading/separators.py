"""Splitting text into rows of cells, and finding what separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.data.reading.cells import is_value, sort_of
from engine.data.reading.grid import is_blank, is_comment
from engine.data.reading.limits import MAX_COLUMNS, check_shape
from engine.data.reading.options import ONE_COLUMN, SEPARATORS, SPACES, WIDE_SPACES
from engine.errors import DataError

_END = "\uffff"  # not a character, so no text holds it
_WIDE_GAP = re.compile(r"[ \t]{2,}")
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\r?(?:\n|\r|$)', re.IGNORECASE)
_ONLY_DECIMALS = re.compile(r"[0-9],0[0-9]")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 150, 20_000


def split_rows(text: str, separator: str, *, whole: bool = True) -> list[list[str]]:
    """Unless the text is `whole`, it may stop inside a quoted cell."""
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if separator == SPACES:
        lines = (_spaced(line.strip(" \t\n")) for line in lines)
    elif separator == WIDE_SPACES:
        lines = (_WIDE_GAP.sub("\t", line.strip(" \t\n")) + "\n" for line in lines)
    # A quote in a comment opens nothing.
    lines = [line.replace('"', "”") if line[:1] == "#" and line.count('"') % 2 else line for line in lines]
    delimiter = {WIDE_SPACES: "\t", ONE_COLUMN: "\0"}.get(separator, separator)
    rows: list[list[str]] = []
    try:
        for row in csv.reader([*lines, _END], delimiter=delimiter, skipinitialspace=True):
            rows.append([cell.strip() for cell in row])
    except csv.Error:
        if whole:
            raise DataError("One cell is far too long. A quotation mark may have been left open.") from None
        return rows
    last = rows.pop()
    if last != [_END] and whole:
        opening = last[-1].removesuffix(_END).partition("\n")[0][:30]
        raise DataError(f"The quotation mark before “{opening}” is never closed. The file may be cut off.")
    return rows


def _spaced(line: str) -> str:
    if line.startswith(("# ", "#\t")):  # a comment stays in one piece
        line = '"' + line.replace('"', '""') + '"'
    return line.replace("\t", " ") + "\n"


def find_separator(text: str, *, pasted: bool = False) -> str:
    """The separator that gives the most rows of one length, with the most in them that reads as values."""
    if declared := _DECLARED.match(text):
        return declared[1]
    if pasted and "\t" in text:
        return "\t"
    sample = _sample(text)
    lines = [row[0] for row in _rows(sample, ONE_COLUMN)]
    splits = {each: _rows(sample, each) for each in SEPARATORS if each and each[0] in sample}
    scores = {each: _score(rows, each, pasted) for each, rows in splits.items()}
    best = max(scores, key=scores.__getitem__, default=ONE_COLUMN)
    if not best or not scores[best] or _is_one_column(lines, splits[best], best, pasted):
        return ONE_COLUMN
    check_shape(1, max(map(len, splits[best])))
    return best


def _sample(text: str) -> str:
    """Lines from the start, passing over comments and thinning a long preamble by reaching further."""
    lines = [line for line in io.StringIO(text[:1_000_000], newline=None) if not line.startswith("# ")]
    size = 0
    for count, line in enumerate(lines):
        size += len(line)
        if count >= _SAMPLE_LINES or (size > _SAMPLE_CHARACTERS and count >= 10):
            return "".join(lines[:count])
    return "".join(lines)


def _rows(sample: str, separator: str) -> list[list[str]]:
    rows = split_rows(sample, separator, whole=False)
    return [row[: MAX_COLUMNS + 1] for row in rows if not is_blank(row) and not is_comment(row)]


def _value_share(row: Sequence[str]) -> float:
    cells = row[:60]
    known = sum(len(cell) for cell in cells if sort_of(cell) != "text")
    return known / max(1, sum(map(len, cells)))


def _score(rows: Sequence[Sequence[str]], separator: str, pasted: bool) -> float:
    split = [row for row in rows if len(row) > 1]
    if len(split) < min(2, len(rows)) or not split:
        return 0.0
    weights: Counter[int] = Counter()
    for row in split:
        weights[len(row)] += round(100 * (1 + 2 * _value_share(row)))
    width, weight = weights.most_common(1)[0]
    values = [sum(map(is_value, row[:60])) for row in split if len(row) == width]
    if separator in (SPACES, WIDE_SPACES):
        # "Room 1" and "New York" are single cells, unless there is a header over their parts.
        table_like = max(values) > 1 or (max(values) == 1 and values[0] == 0)
        return 0.9 * weight * table_like
    if not any(values):
        return weight * (2 * len(split) >= len(rows) and not (pasted and separator == ","))
    return weight * (len(split) >= sum(len(row) == 1 and is_value(row[0]) for row in rows) or 0)


def _is_one_column(lines: Sequence[str], rows: Sequence[Sequence[str]], separator: str, pasted: bool) -> bool:
    """Whether the separator is only a part of values such as 1,5 or 25 Apr 2024."""
    first = next((index for index, line in enumerate(lines) if is_value(line)), None)
    if first is None or len(lines) != len(rows):
        return False
    body = [row for line, row in zip(lines[first:], rows[first:], strict=True) if is_value(line)]
    if any(
        len(row) > 1 and all(map(is_value, row)) and not is_value(line)
        for line, row in zip(lines, rows, strict=True)
    ):
        return False
    if 2 * len(body) < len(lines) - first:
        return False
    width = max(map(len, body))
    if first:
        return len(rows[first - 1]) != width or not all(is_value(cell) for row in body for cell in row)
    if len(lines) == 1 or any(len(row) != width or not all(map(is_value, row)) for row in body):
        return True
    if any(map(_ONLY_DECIMALS.search, lines)) or sort_of(lines[0]) == "date":
        return True
    return pasted and separator == "," and not _counts_along(body)


def _counts_along(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first parts go up in equal steps while the second vary, as an x and a y would."""
    if not all(row[0].isdecimal() for row in rows):
        return False
    steps = {int(after[0]) - int(before[0]) for before, after in pairwise(rows)}
    return len(steps) == 1 and min(steps) > 0 and len({row[-1] for row in rows}) > 1
