"""Thousands of texts read at once, with the results that they would give one by one."""

import math
import re
from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.data.reading.dates import read_date
from engine.data.reading.numerals import read_numeral

_FEW = 200
_LONGEST = 24
_EXACT_DIGITS = 15  # a whole number of so many digits is an exact float, so one division rounds rightly
_NOT_ONLY_DIGITS = re.compile(r"[0-9.][eE][-+−]?[0-9]|m[0-9]|×|[０-９]")
_TWO_NUMBERS = re.compile(r"[0-9].*[(\[±/].*[0-9]")
_ISO_LINES = re.compile(r"(?:[12]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?Z?)?\n)*+", re.ASCII)
_NEITHER = (math.nan, math.nan)


def pairs_of(found: Sequence[tuple[float, float] | None]) -> Floats:
    return np.array([pair or _NEITHER for pair in found], dtype=float).reshape(-1, 2)


def read_dates(texts: Sequence[str]) -> Floats:
    lines = "\n".join([*texts, ""])
    if len(texts) > _FEW and lines.count("\n") == len(texts) and _ISO_LINES.fullmatch(lines):
        try:
            moments = np.array(lines.replace("Z", "").splitlines(), "datetime64[us]")
            return np.column_stack([moments.astype(np.int64) / 86_400_000_000] * 2)
        except ValueError:
            pass  # such as 30 February, which is a bad cell
    return pairs_of(list(map(read_date, texts)))


def read_numerals(texts: Sequence[str], units: dict[str, int]) -> Floats:
    """A line for each text: its two values and the number of its unit, which is added to `units`."""
    if len(texts) <= _FEW:
        return _one_by_one(texts, units)
    letters = np.array(texts, f"U{min(_LONGEST, max(map(len, texts))) + 1}")
    codes = letters.view(np.uint32).reshape(len(texts), -1)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    # Texts of one shape differ only in their digits, as $1,200.50 and $3,456.78 do. 0,435 is not like 1,435.
    shapes = np.where(is_digit, ord("1"), codes)
    first = np.arange(len(texts)), is_digit.argmax(axis=1)
    shapes[first] -= codes[first] == ord("0")
    keys = shapes @ np.random.default_rng(0).integers(2**63, size=shapes.shape[1], dtype=np.uint64)
    order = np.argsort(keys)
    found = np.empty((len(texts), 3))
    for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        text, places = texts[group[0]], np.flatnonzero(is_digit[group[0]])
        odd = _NOT_ONLY_DIGITS.search(text) or (_TWO_NUMBERS.search(text) and read_numeral(text))
        if odd or len(text) > _LONGEST or not 1 < len(places) <= _EXACT_DIGITS:
            found[group] = _one_by_one([texts[each] for each in group.tolist()], units)
            continue
        wholes = (codes[group][:, places] - ord("0")) @ 10.0 ** np.arange(len(places))[::-1]
        largest = int(wholes.argmax())
        found[group] = model = _one_by_one([texts[group[largest]]], units)[0]
        for way in np.flatnonzero(np.abs(model[:2]) > 0):
            found[group, way] = wholes / round(wholes[largest] / model[way])
    return found


def _one_by_one(texts: Sequence[str], units: dict[str, int]) -> Floats:
    lines = [
        (*numeral[:2], units.setdefault(numeral[2], len(units))) if numeral else (*_NEITHER, math.nan)
        for numeral in map(read_numeral, texts)
    ]
    return np.array(lines, dtype=float).reshape(-1, 3)
