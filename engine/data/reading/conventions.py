"""Deciding each column's decimal mark or date order, from its cells first and its neighbours' next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.data.reading.dates import spelt_out
from engine.data.reading.findings import Question, quoted
from engine.data.reading.options import DATE_ORDERS, SPACES, WIDE_SPACES, Options
from engine.data.reading.survey import Survey
from engine.numbers import format_exact

MARKS = ".,"
_POINT, _COMMA = 0, 1
_ENDS_IN_ZERO = re.compile(r"\.[0-9]{2}0$")
_TWO_MARKS = re.compile(r"[.,][0-9]+[.,]")


@dataclass
class Conventions:
    """The decimal marks and date orders of a file's columns.

    `ways` holds each column's way of reading, as an index into its survey's two.
    """

    ways: list[int] = field(default_factory=list)
    questions: dict[int, Question] = field(default_factory=dict)  # by column
    decimal: str | None = None
    day_first: bool | None = None
    remarks: list[str] = field(default_factory=list)


def settle(surveys: Sequence[Survey], options: Options, separator: str | None) -> Conventions:
    result = Conventions()
    shown = {
        kind: {survey.leaning for survey in surveys if survey.kind == kind and not survey.time_unit} - {None}
        for kind in ("number", "date", "text")
    }
    for position, survey in enumerate(surveys):
        agreed = next(iter(shown[survey.kind])) if len(shown[survey.kind]) == 1 else None
        tells = bool(survey.unsure or any(survey.votes))
        way, sure = survey.leaning or 0, True
        if survey.time_unit:
            result.remarks.append(f"times in {survey.time_unit}")
        elif survey.is_id:
            result.remarks.append(f"{quoted(survey.name)} as text, to keep its digits")
        elif survey.kept_mark:
            result.remarks.append(f"{quoted(survey.kept_mark)} as a category of {quoted(survey.name)}")
        elif survey.kind == "date" and tells:
            way, sure = _date_order(survey, agreed, options.day_first)
            result.day_first = not way
        elif survey.kind == "number":
            way, sure = _decimal_mark(survey, agreed, options.decimal, separator)
            result.decimal = "," if result.decimal == "," else MARKS[way]
            if tells:
                result.remarks += _remarks(survey, way)
        result.ways.append(way)
        if not sure:
            result.questions[position] = _question(survey, way)
    result.remarks = list(dict.fromkeys(result.remarks))
    return result


def _date_order(survey: Survey, agreed: int | None, day_first: bool | None) -> tuple[int, bool]:
    if day_first is not None:
        return int(not day_first), True
    if all(survey.votes):  # both orders occur, so the cells that allow either could be in either
        return survey.leaning or 0, not survey.unsure
    way = agreed if survey.leaning is None else survey.leaning
    way = survey.monthly if way is None else way
    return way or 0, way is not None


def _decimal_mark(
    survey: Survey, agreed: int | None, decimal: str | None, separator: str | None
) -> tuple[int, bool]:
    """The way, and whether it is sure. Only cells such as 1,200 and 1.200 can leave it unsure."""
    if decimal:
        return MARKS.index(decimal), True
    usual = _COMMA if separator == ";" else _POINT
    own = survey.leaning
    if not survey.unsure:
        return next(way for way in (own, agreed, usual) if way is not None), True
    text = survey.example()[0]
    written = _COMMA if "," in text else _POINT  # the way in which the mark is a decimal one
    if own is not None:
        # One slip of the finger must not multiply a whole column by a thousand.
        backed = own in (written, usual) or survey.votes[own] >= survey.unsure
        return own, backed or any(map(_TWO_MARKS.search, survey.telling(own)))
    if any(survey.votes):
        return written, False
    if agreed is not None:
        return agreed, agreed in (written, usual) or separator != ","
    if separator == ";":
        return written, written == _COMMA
    if written == _POINT and _has_needless_zeros(survey):
        return _POINT, False
    if written == _POINT or separator == "," or {"$", "£"}.intersection(survey.units):
        return _POINT, True
    return _COMMA if separator in (SPACES, WIDE_SPACES) else _POINT, False


def _has_needless_zeros(survey: Survey) -> bool:
    """Whoever writes the decimal 1.200 also writes 3.000, so 1.200 beside a plain 3 may be a thousand."""
    texts = survey.cells.texts
    return any(text.isdecimal() and text != "0" for text in texts) and any(map(_ENDS_IN_ZERO.search, texts))


def _remarks(survey: Survey, way: int) -> list[str]:
    remarks = ["decimal commas"] if way == _COMMA else []
    if survey.unsure:
        text = survey.example()[0]
        if MARKS[way] not in text:
            remarks.append(f"thousands {'points' if way == _COMMA else 'commas'}")
    return remarks


def _question(survey: Survey, way: int) -> Question:
    text, row, values = survey.example()
    where = f"{quoted(text)} in row {row:,} of {quoted(survey.name)}"
    if survey.kind == "date":
        answers = {
            not each: f"{spelt_out(values[each])} ({DATE_ORDERS[not each]})" for each in (way, 1 - way)
        }
        return Question("day_first", f"Which date is {where}?", answers)
    numbers = {MARKS[each]: format_exact(values[each]) for each in (way, 1 - way)}
    return Question("decimal", f"Is {where} the number {' or '.join(numbers.values())}?", numbers)
