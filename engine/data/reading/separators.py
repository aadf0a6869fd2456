"""Splitting text into rows of cells, and finding what separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.data.limits import MAX_COLUMNS, check_shape
from engine.data.reading.cells import filled, is_value, sort_of
from engine.data.reading.grid import is_blank, is_comment
from engine.data.reading.numerals import has_note
from engine.data.reading.options import ONE_COLUMN, SEPARATORS, SPACES, WIDE_SPACES
from engine.errors import DataError

_END = '\uffff"'  # a last line that comes back unchanged only if no quote is open
_WIDE_GAP = re.compile(r"[ \t]{2,}")
_DECLARED = re.compile(r'"?sep=(.)"?[,;]*\r?(?:\n|\r|$)', re.IGNORECASE)
_ONLY_DECIMALS = re.compile(r"[0-9],0[0-9]")
PAIR = re.compile(r"([0-9]{1,9}),(0|[1-9][0-9]*)")
_CUT_NUMBER = re.compile(r"[0-9][-+0-9eE]*\s")
_has_digit = re.compile("[0-9]").search
_NEARLY_ALL = 0.8
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 150, 20_000


def split_rows(text: str, separator: str, *, whole: bool = True) -> list[list[str]]:
    """Unless the text is `whole`, it may stop inside a quoted cell."""
    lines: Iterable[str] = io.StringIO(text.replace("\0", ""), newline=None)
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
        opening = last[-1].removesuffix(_END[0]).partition("\n")[0][:30]
        raise DataError(f"The quotation mark before “{opening}” is never closed. The file may be cut off.")
    return rows


def wide_names(line: str, width: int) -> list[str] | None:
    """Names may hold single spaces where wider gaps or tabs part them."""
    names = _WIDE_GAP.split(line.strip().replace("\t", "  "))
    return names if len(names) == width > 1 and not any(map(is_value, names)) else None


def _spaced(line: str) -> str:
    if line.startswith(("# ", "#\t")):  # a comment stays in one piece
        line = '"' + line.replace('"', '""') + '"'
    return line.replace("\t", " ") + "\n"


def find_separator(text: str, *, pasted: bool = False) -> str:
    """One that gives every line the same width wins. Else the most rows of one width, and of values."""
    if declared := _DECLARED.match(text):
        return declared[1]
    if pasted and "\t" in text:
        return "\t"
    sample = _sample(text)
    lines = [row[0] for row in _rows(sample, ONE_COLUMN)]
    splits = {each: _rows(sample, each) for each in SEPARATORS if each and each[0] in sample}
    scores = {each: _score(splits[each], each, pasted) for each in _evenest(splits)}
    best = max(scores, key=scores.__getitem__, default=ONE_COLUMN)
    if not best or not scores[best] or _is_one_column(lines, splits[best], best, pasted):
        return ONE_COLUMN
    check_shape(1, max(map(len, splits[best])))
    return best


def _evenest(splits: dict[str, list[list[str]]]) -> list[str]:
    """Spaces also stand inside cells, so beside an even mark they count only if it cuts numbers up."""
    shares = {each: _even_share(rows) for each, rows in splits.items() if each not in (SPACES, WIDE_SPACES)}
    best = max(shares.values(), default=0.0)
    if best < _NEARLY_ALL:
        return list(splits)
    marks = [each for each, share in shares.items() if share == best or best < 1]
    if shares.get("\t") == 1:
        return marks
    tables = [_from_first_full(splits[each]) for each in marks if shares[each]]
    headed = any(not any(map(is_value, table[0])) for table in tables)
    cut_up = any(_CUT_NUMBER.match(cell) and not is_value(cell) for t in tables for cell in t[-1][1:])
    spaces = [each for each in splits if each not in shares and _even_share(splits[each]) >= best]
    cut_up = cut_up or any('" "' in cell for table in tables for row in table for cell in row)
    longest = max(map(len, tables))
    return marks + [
        each for each in spaces if cut_up or not headed or len(_from_first_full(splits[each])) > longest
    ]


def _from_first_full(rows: list[list[str]]) -> list[list[str]]:
    """Without the titles above a header, or the notes below the data."""
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    full = [at for at, row in enumerate(rows) if len(row) >= max(2, width - 1)]
    if not full or 2 * len(full) < len(rows) or (full[0] and any(map(is_value, rows[full[0]]))):
        return rows
    last = next((at for at in reversed(full) if any(map(_has_digit, rows[at]))), full[-1])
    data = next((at for at in full if any(map(is_value, rows[at]))), 0)
    return rows[max((at for at in full if at < data), default=full[0]) : last + 1]


def _even_share(rows: list[list[str]]) -> float:
    """The share of lines that are as wide as the first."""
    table = _from_first_full(rows) if len(rows) > 1 else []
    width = len(table[0]) if table else 0
    return sum(len(row) >= width and not any(row[width:]) for row in table) / len(table) if width > 1 else 0


def _sample(text: str) -> str:
    """The opening lines, without comments."""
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
        # "New York" is one cell, and so is a pasted "Room 1" unless there is a header over its parts.
        table_like = max(values) > 1 or (max(values) == 1 and not (pasted and values[0]))
        return 0.9 * weight * table_like
    if not any(values):
        return weight * (2 * len(split) >= len(rows) and not (pasted and separator == ","))
    return weight * (len(split) >= sum(len(row) == 1 and is_value(row[0]) for row in rows))


def _is_one_column(lines: Sequence[str], rows: Sequence[Sequence[str]], separator: str, pasted: bool) -> bool:
    """Whether the separator is only a part of values such as 1,5 or 25 Apr 2024."""
    if len(lines) != len(rows):
        return False
    values = [index for index, line in enumerate(lines) if is_value(line) and (pasted or not has_note(line))]
    broken = [index for index in values if len(filled(rows[index])) > 1]
    others = (row for line, row in zip(lines, rows, strict=True) if len(row) > 1 and not is_value(line))
    if (
        not broken
        or 2 * len(values) < len(lines) - broken[0]
        or any(all(map(is_value, row)) for row in others)
    ):
        return False
    body = [rows[index] for index in values if index >= broken[0]]
    headed = broken[0] > 0 and len(rows[broken[0] - 1]) >= len(body[0])
    headed |= any(len(rows[at]) == len(body[0]) and " " not in lines[at] for at in range(broken[0]))
    if (pasted and len(lines) == 1) or not all(is_value(cell) for row in body for cell in filled(row)):
        return not (headed and separator == ",")
    if broken[0]:
        return not headed
    if any(len(row) != len(body[0]) for row in body) or any(map(_ONLY_DECIMALS.search, lines)):
        return True
    return sort_of(lines[0]) == "date" or (pasted and separator == "," and not could_be_pairs(lines))


def could_be_pairs(lines: Sequence[str]) -> bool:
    """Whether numbers such as 1,5 could be an x that goes up in equal steps, and a y that varies."""
    pairs = [PAIR.fullmatch(line) for line in lines]
    if not all(pairs):
        return False
    x, y = zip(*(pair.groups() for pair in pairs if pair), strict=True)
    steps = {int(after) - int(before) for before, after in pairwise(x)}
    return len(steps) == 1 and min(steps) > 0 and len(set(y)) > 1


def unwrapped(text: str) -> str:
    """A spreadsheet that opened a file as one column saves each whole line in quotes."""
    return "".join(f"{row[0] if row else ''}\n" for row in split_rows(text, ONE_COLUMN, whole=False))
