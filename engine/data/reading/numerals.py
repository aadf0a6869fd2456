"""Numbers as files spell them. Each is read both ways, and its column decides between them."""

import math
import re

from engine.numbers import MINUS, parse_number

Numeral = tuple[float, float, str]  # with a decimal point, with a decimal comma (NaN if impossible), its unit

SIGN = (
    r"(?:[A-Z]{1,2} ?)?\$|[€£¥₹₩₽₺₪₫₱₦฿¢%‰]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN|CZK"
    r"|kr\.?|zł|Kč|Rs\.?"
)
MEASURE = (
    r"[kcmµμn]?m[²³23]?|[kmµμ]?g|[mµμc]?[lL]|[mµμn]?s|sec|mins?|h|hrs?|hours?|days?|years?|yrs?|°[CF]?|K"
    r"|in|ft|sq ?ft|mi|lbs?|oz|mph|mpg|km/h|m/s²?|[km]?[VAWNJ]|kWh|[khM]?Pa|[kM]?Hz|k?cal|ppm|mol|Ω"
)

# What a tail multiplies by. Only its column can tell whether K is kelvin or m is metres.
SCALES = {"k": 1e3, "K": 1e3, "thousand": 1e3, "m": 1e6, "M": 1e6, "mn": 1e6, "million": 1e6}
SCALES |= {"B": 1e9, "bn": 1e9, "billion": 1e9}
NOTED = "*"  # ends the unit of a number that has a note after it
FLAGS = "[bcdefnprsuz]{1,3}"  # as statistical offices mark estimates, breaks and so on

is_sign = re.compile(SIGN).fullmatch

_PLAIN = re.compile(r"[+-]?(?:[0-9]+(\.[0-9]*)?|(\.[0-9]+))(?:[eE][+-]?[0-9]+)?")
_LIKE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_DRESSED = re.compile(
    rf"(?P<lead>[-+( ]*)(?P<before>{SIGN})?(?P<inner>[-+( ]*)"
    r"(?P<digits>[.,]?[0-9]+(?:[.,' ][0-9]+)*)(?P<power>[eE][+-]?[0-9]+|×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
    rf"(?P<close>\)?) *(?P<after>(?:{'|'.join(SCALES)}) ?(?:{SIGN})?|{SIGN}|{MEASURE})?(?P<tail> ?[-)]?)"
)
_NOTE = re.compile(
    rf"(?<=[0-9%])(?: {FLAGS}| [EPR]| ?[*†‡#]{{1,3}}|(?: \(|\([^\W\d])[^()]+\)| ?\[\w{{1,3}}\]"
    r"|(?:(?<=[.,][0-9])|(?<=[.,][0-9]{2}))[bpr]| ?(?:±|\+/-) ?[0-9.,]+%?"
    r"|\+| or (?:more|less|fewer)|(?<![0-9]{3})(?: [-–] | ?= ?|: )[^\W\d]\D*)$"
)
# Groups must be whole, so 0,435 is never 435. The last form is India's 12,34,567.
_WITH_POINT = re.compile(
    r"(?:[0-9]*|[1-9][0-9]{0,2}([,' ])[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})"
    r"(?:\.[0-9]+)?"
)
_SIGNS = {"": 1.0, "+": 1.0, "-": -1.0, "()": -1.0}
_SWAP_MARKS = str.maketrans(".,", ",.")
_DROP_GROUPING = str.maketrans("", "", ",' ")
_TO_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys(map(ord, f"{MINUS}–‐‑‒"), ord("-"))
    | dict.fromkeys(map(ord, "\u00a0\u202f\u2009\u2007"), ord(" "))
    | {ord("’"): ord("'")}
)


def read_numeral(text: str) -> Numeral | None:
    if plain := _PLAIN.fullmatch(text):
        value = float(text)
        if math.isinf(value):
            return None
        if not plain.lastindex:
            return value, value, ""
        return value, float(text.replace(".", "")) if _LIKE_THOUSANDS.fullmatch(text) else math.nan, ""
    if len(text) > 100:
        return None
    # A leading apostrophe and ="…" are how spreadsheets keep a number as text.
    text = (text if text.isascii() else text.translate(_TO_ASCII)).removeprefix("=").strip("'\"")
    note = None
    if not (parts := _DRESSED.fullmatch(text)) and (note := _NOTE.search(text)):
        parts = _DRESSED.fullmatch(text[: note.start()])
    if not parts:
        return None
    lead, before, inner, digits, power, close, after, tail = parts.groups("")
    sign = _SIGNS.get((lead + inner + close + tail).replace(" ", ""))
    if sign is None:
        return None
    point, comma = _value(digits, power), _value(digits.translate(_SWAP_MARKS), power)
    if math.isnan(point) and math.isnan(comma):
        return None
    return sign * point, sign * comma, before + after + NOTED * bool(note)


def has_note(text: str) -> bool:
    """Such as 79.9 p or 5 (a great deal)."""
    return (numeral := read_numeral(text)) is not None and numeral[2].endswith(NOTED)


def _value(digits: str, power: str) -> float:
    form = _WITH_POINT.fullmatch(digits)
    if not form or (power and form[1]):
        return math.nan
    digits = digits.translate(_DROP_GROUPING)
    value = parse_number(digits + power) if power else float(digits)
    return math.nan if value is None else value
