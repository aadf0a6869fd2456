"""Cells whose meaning only their whole column shows: 18.5K, 52:45, 3/4/55, 202310 and 00123."""

import re
import time
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import chain, takewhile
from operator import mul

import numpy as np

from engine.arrays import Floats, Mask
from engine.data.column import Kind
from engine.data.reading.dates import read_date, read_duration
from engine.data.reading.numerals import NOTED, SCALES, SIGN

_DATE_NAME = re.compile(
    r"date|day|datum|fecha|time|mon(?:th|at)|mois|period|yyyy|^(?:mes|ym)$", re.IGNORECASE
)
_ID_NAME = re.compile(r"(?i:(?<![a-z])(?:id|no|nr|zip)(?![a-z])|code|number|student|subject)|[a-z]I[Dd]")
_BIRTH_NAME = re.compile(r"birth|born|d\.?o\.?b\b|geb|naiss|nacim|nasc", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"(?:1[89]|20)[0-9]{4}|[0-9]{8}")
_SEASON = re.compile(r"([0-9]{4})[-/]([0-9]{2})")
_SCALED = re.compile(rf"({SIGN})?({'|'.join(SCALES)}) ?({SIGN})?")
_WORDED = re.compile(
    r"([0-9]{1,9}(?:\.[0-9]{1,2})?)(?:[.)] ?| |(?=/))([^\W\d]{3,}\D*|(?:/ ?|out of )[0-9]{1,3})"
)
_OTHER_UNIT = re.compile("week|month|/|out of", re.IGNORECASE)
_LONG_YEAR = re.compile("[0-9]{4}")
_CENTURY, _DECADE = 36_525, 3_652  # days


def disguised_kind(name: str, texts: Sequence[str], stored: Floats) -> Kind | None:
    """20240403 under "date" is no number, nor is an ID, and the seasons 2010-11 and 2011-12 are no months."""
    first, timely = texts[:50], _DATE_NAME.search(name)
    spelt = [*first, *(f"{value:.15g}" for value in stored)]
    if spelt and timely and all(_COMPACT_DATE.fullmatch(text) and read_date(text) for text in spelt):
        return "date"
    seasons = map(_SEASON.fullmatch, first)
    if len(first) > 1 and all(each and int(each[2]) == (int(each[1]) + 1) % 100 for each in seasons):
        return "text"
    return "text" if first and not timely and _are_ids(name, texts) else None


def _are_ids(name: str, texts: Sequence[str]) -> bool:
    """Digits that a number would lose: zeros in front, or more than a float holds."""
    if not all(map(str.isdecimal, texts)):
        return False
    named = bool(_ID_NAME.search(name))
    if any(text[0] == "0" and len(text) >= (2 if named else 5) for text in texts):
        return True
    lost = any(15 < len(text) < 100 and Decimal(repr(float(text))) != int(text) for text in texts)
    return lost and (named or min(map(len, texts)) > 12)


def read_words(found: Floats, units: dict[str, int], texts: Sequence[str], present: Mask) -> None:
    """Read "5 stars" or "7 / 10" where each cell has that tail, and "5 Always" at the end of a scale."""
    unread = np.flatnonzero(np.isnan(found[:, 2]) & present).tolist()
    parts = list(takewhile(bool, (_WORDED.fullmatch(texts[code]) for code in unread)))
    if not parts or len(parts) < len(unread):
        return
    numbers, words = zip(*(each.groups() for each in parts if each), strict=True)
    plain = found[~np.isnan(found[:, 2]), 0]
    scale = 0 < len(plain) < 11 and np.isin([*plain, *map(float, numbers)], range(11)).all()
    one_word = len({word.lower().removesuffix("s") for word in words}) == 1 and not len(plain)
    if one_word or (scale and not any(map(_OTHER_UNIT.match, words))):
        found[unread, 0], found[unread, 2] = list(map(float, numbers)), units.setdefault(NOTED, len(units))
        found[unread, 1] = [np.nan if "." in number else float(number) for number in numbers]


def scaled(found: Floats, units: Mapping[str, int], stored: Floats) -> dict[str, tuple[str, float]]:
    """For each tail, the unit that is left of it and its factor. `found` is as from `read_numerals`."""
    bare = {unit: unit.removesuffix(NOTED) for unit in units}
    tails = {unit: parts for unit in units if (parts := _SCALED.fullmatch(bare[unit]))}
    sizes = np.abs(np.fmax(found[:, 0], found[:, 1]))
    plain = np.append(
        sizes[np.isin(found[:, 2], [units[unit] for unit in units if unit not in tails])], stored
    )
    plain = plain[plain > 0]
    meanings = {unit: (bare[unit], 1.0) for unit in units}
    for unit, parts in tails.items():
        before, tail, after = parts.groups("")
        sure = (
            tail == "k" or len(tail) > 1 or before or after or len({each[2] for each in tails.values()}) > 1
        )
        own = sizes[found[:, 2] == units[unit]]
        if sure or (len(plain) and np.median(own) * SCALES[tail] ** 0.5 < np.median(plain)):
            meanings[unit] = before + after, SCALES[tail]
    if any(unit.endswith(NOTED) for unit in units) and "s" in units:  # among flags, s is no second
        meanings["s"] = "", 1.0
    return meanings


def are_durations(texts: Sequence[str]) -> bool:
    """Times in several units, such as 1h 04m and 58m. Alone, 58m may be metres."""
    parts = list(map(read_duration, texts[:200]))
    return any(len(each) > 1 for each in parts) or (all(parts) and len(set(chain(*parts))) > 1)


def in_minutes(texts: Sequence[str]) -> Floats:
    seconds = [sum(map(mul, each, each.values())) if each else np.nan for each in map(read_duration, texts)]
    return np.column_stack([np.divide(seconds, 60)] * 2)


def in_one_unit(times: Floats, texts: Sequence[str]) -> tuple[Floats, str]:
    """Times of two parts and of three, as from `read_time`, in one unit. The phrase names the unit."""
    short, long = (each[~np.isnan(each)] for each in times.T)
    clock = any(text[-1:] in "mM." and ":" in text for text in texts[:50] if text)
    of_day = clock or (len(long) and np.median(long) >= 6 and not (short >= 24).any())
    if not of_day and len(long) and (len(short) or np.median(np.abs(long)) < 1):
        factors, unit = (1, 60), "minutes: 1:04:30 is 64.5"
    elif of_day or len(long):
        factors, unit = (1, 1), "hours: 10:30 is 10.5"
    elif any(re.search(":[0-9]+[.,]", text) for text in texts[:50]):
        factors, unit = (1, 1), "minutes: 1:30.0 is 1.5"
    else:
        factors, unit = (1, 1), "decimals of their first part: 10:30 is 10.5 hours, or minutes"
    values = np.fmax(*(times * factors).T)
    return np.column_stack([values, values]), unit


def centuries_back(name: str, days: Floats, texts: Sequence[str]) -> tuple[Floats, int | None]:
    """The days to take from each date, and the index of one whose two-digit year is in doubt.

    Nobody was born in the future. Other dates go back if that brings them nearer to the rest.
    """
    born = bool(_BIRTH_NAME.search(name))
    late = days > time.time() / 86_400 + (0 if born else _DECADE)
    for code in np.flatnonzero(late).tolist():
        late[code] = not _LONG_YEAR.search(texts[code])
    if not late.any():
        return np.zeros(len(days)), None
    back, known = _CENTURY * late.astype(float), ~np.isnan(days)
    nearer = np.ptp((days - back)[known]) <= np.ptp(days[known])
    return back * (born or nearer), int(late.argmax())
