"""Dates and times as files spell them. Each is read both ways, and its column decides between them."""

import math
import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)

# English, German, French, Spanish, Portuguese, Italian and Dutch. Any start of three letters will do.
_MONTH_NAMES = (
    "january januar janvier enero janeiro gennaio januari",
    "february februar février febrero fevereiro febbraio februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro dicembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}

_CLOCK = r"([0-9]{1,12}):([0-5][0-9](?:[.,][0-9]+)?)(?::([0-5][0-9](?:[.,][0-9]+)?))? ?(?:([ap])\.?m\.?)?"
_OFFSET = r"(?: ?([-+])([01]?[0-9]):?([0-9]{2})?)?"
_TIME = re.compile(rf"([-−]?)(?!(?:19|20)[0-9]{{2}}:(?:0[1-9]|1[0-2])$){_CLOCK}", re.IGNORECASE)
_WITH_TIME = re.compile(rf"(.+?)(?:,? +|t)({_CLOCK})(?: ?(?:z|utc|gmt|[a-z]{{1,3}}[sde]t))?{_OFFSET}")
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:.*)?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_YEAR = r"(?P<year>[0-9]{4}|[0-9]{2})"
_LONG_YEAR = r"(?P<year>[12][0-9]{3})"
_DAY_NUMBER = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_MONTH_NUMBER = r"(?P<month>[0-9]{1,2})"
_MONTH_NAME = r"(?P<month>[^\W\d]{3,10})"
_GAP = r"(?: de |[-/., ]{1,2})"
_EITHER_ORDER = re.compile(rf"([0-9]{{1,2}})([-/])([0-9]{{1,2}})\2{_YEAR}")
_ONE_ORDER = [
    re.compile(pattern)
    for pattern in (
        rf"{_LONG_YEAR}([-/.]){_MONTH_NUMBER}\2{_DAY_NUMBER}",
        rf"{_DAY_NUMBER}\. ?{_MONTH_NUMBER}\. ?{_LONG_YEAR}",
        rf"(?P<day>[0-9]{{2}})\.(?P<month>[0-9]{{2}})\.{_YEAR}",
        rf"{_DAY_NUMBER}{_GAP}?{_MONTH_NAME}{_GAP}?{_YEAR}",
        rf"{_MONTH_NAME}{_GAP}{_DAY_NUMBER}{_GAP}{_YEAR}",
        rf"{_LONG_YEAR}{_GAP}{_MONTH_NAME}(?:{_GAP}{_DAY_NUMBER})?",
        rf"{_MONTH_NAME}{_GAP}{_LONG_YEAR}",
        rf"{_MONTH_NAME}-{_YEAR}",
        rf"{_LONG_YEAR}(?P<month>[0-9]{{2}})(?P<day>[0-9]{{2}})",
        rf"{_LONG_YEAR}[-/:]?(?P<month>[0-9]{{2}})",
        rf"{_LONG_YEAR}[-: ]?m{_MONTH_NUMBER}",
        rf"{_MONTH_NUMBER}/{_LONG_YEAR}",
        rf"{_LONG_YEAR}(?:[-:/. ]?q|:)(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])[-:/ ]?{_LONG_YEAR}",
        rf"(?P<quarter>[1-4])q ?{_LONG_YEAR}",
    )
]
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]+)?) ?"
_DURATION = re.compile(
    rf"(?=[0-9])(?:{_AMOUNT}(?:d|days?),? ?)?(?:{_AMOUNT}(?:h|hrs?|hours?),? ?)?"
    rf"(?:{_AMOUNT}(?:m|mins?|minutes?),? ?)?(?:{_AMOUNT}(?:s|secs?|seconds?))?"
)
_TWO_DIGITS = re.compile("[0-9]{2}")


def read_date(text: str) -> tuple[float, float] | None:
    """Days since 1970-01-01 with the day first, and with the month first. NaN is an impossible order."""
    if not 6 <= len(text) <= 50 or not _TWO_DIGITS.search(text):
        return None
    if _ISO.fullmatch(text) and (days := _iso_days(text)) is not None:
        return days, days
    text, part_of_day, offset = text.lower(), 0.0, 0.0
    if ":" in text and (timed := _WITH_TIME.fullmatch(text)):
        text, part_of_day = timed[1], _hours(*timed.groups("")[2:6]) / 24
        offset = int(f"{timed[7]}1") * (int(timed[8]) + int(timed[9] or 0) / 60) / 24 if timed[7] else 0.0
    both = _read_day(text)
    later = part_of_day - offset
    return (both[0] + later, both[1] + later) if both and part_of_day <= 1 else None


@lru_cache(maxsize=20_000)  # a long column holds the same days again and again
def _read_day(text: str) -> tuple[float, float] | None:
    text = _WEEKDAY.sub("", text)
    if parts := _EITHER_ORDER.fullmatch(text):
        first, second = int(parts[1]), int(parts[3])
        both = _days(parts["year"], second, first), _days(parts["year"], first, second)
    elif parts := next(filter(None, (pattern.fullmatch(text) for pattern in _ONE_ORDER)), None):
        found = parts.groupdict()
        name = found.get("month") or str(3 * int(found["quarter"]) - 2)
        month = int(name) if name.isdecimal() else _MONTHS.get(name, 0)
        both = (_days(found["year"], month, int(found.get("day") or 1)),) * 2
    else:
        return None
    return None if all(map(math.isnan, both)) else both


def read_time(text: str) -> tuple[float, float] | None:
    """A time in the unit of its first part, so 10:30 is 10.5: first if it has two parts, second if three.

    They are kept apart because 59:30 beside 1:02:10 is minutes beside hours.
    """
    parts = _TIME.fullmatch(text)
    if not parts or math.isnan(value := _hours(*parts.groups("")[1:])):
        return None
    value = -value if parts[1] else value
    return (math.nan, value) if parts[4] else (value, math.nan)


def read_duration(text: str) -> dict[int, float]:
    """The parts of a time such as 1h 04m, each by the seconds in its unit."""
    parts = _DURATION.fullmatch(text.lower())
    amounts = zip((86_400, 3600, 60, 1), parts.groups(), strict=True) if parts else ()
    return {unit: float(amount) for unit, amount in amounts if amount}


def spelt_out(days: float) -> str:
    day = _EPOCH + timedelta(days=math.floor(days))
    return f"{day.day} {_MONTH_NAMES[day.month - 1].split()[0].title()} {day.year}"


def _iso_days(text: str) -> float | None:
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return None
    return (moment - _EPOCH) / _DAY


def _days(year: str, month: int, day: int) -> float:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    try:
        return float((date(century + int(year), month, day) - _EPOCH.date()).days)
    except ValueError:
        return math.nan


def _hours(hour: str, minute: str, second: str, half: str) -> float:
    if half and int(hour) > 12:
        return math.nan
    whole = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    seconds = 60 * float(minute.replace(",", ".")) + float(second.replace(",", ".") or 0)
    return (3600 * whole + seconds) / 3600
