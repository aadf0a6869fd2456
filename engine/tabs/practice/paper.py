"""Exact arithmetic, and what a number written on paper stands for."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from engine.numbers import parse_number
from engine.working.on_paper import exact, to_places

ROUNDING = "Keep at least three significant figures."

_TEN = Fraction(10)
_CALCULATOR = Fraction(1, 10**12)  # relative; digits past this are a calculator's own rounding


def total(terms: Iterable[Fraction]) -> Fraction:
    return sum(terms, Fraction(0))


def square_root(value: Fraction) -> Fraction:
    if value < 0:
        raise ArithmeticError
    return Fraction(math.isqrt(value.numerator * value.denominator * 10**60), value.denominator * 10**30)


def _magnitude(value: Fraction) -> int:
    return (Decimal(value.numerator) / Decimal(value.denominator)).adjusted()


def to_figures(value: Fraction, figures: int) -> Fraction:
    if value == 0:
        return value
    unit = _TEN ** _magnitude(value)
    return to_places(value / unit, figures - 1) * unit


def coarsest_rounding(value: Fraction) -> Fraction:
    """How far honest rounding may move a value: two decimals, but three figures from 10 and two below 0.1."""
    if value == 0:
        return value
    magnitude = _magnitude(value)
    return _TEN ** (magnitude - (2 if magnitude >= 0 else 1)) / 2


@dataclass(frozen=True)
class Written:
    """A typed answer. It stands for anything within `reach`, or within `loose_reach` if it is too short."""

    value: Fraction
    places: int
    reach: Fraction
    loose_reach: Fraction

    def times(self, factor: Fraction) -> "Written":
        """In other units, which are a power of ten apart."""
        places = self.places - _magnitude(factor)
        reach = min(self.loose_reach * factor, coarsest_rounding(self.value * factor))
        return self if factor == 1 else Written(self.value * factor, places, reach, self.loose_reach * factor)


def written(text: str) -> Written | None:
    """A plain number, with the reach of its last digit."""
    if (number := parse_number(text)) is None:
        return None
    value = exact(number)
    mantissa = re.split("[eE×]", text)[0]
    digits = re.sub("[^0-9]", "", mantissa).lstrip("0")[:17]
    if value == 0:
        return Written(
            value, 0, value, _TEN ** -len(re.sub(".*?([.,]|$)", "", mantissa.strip(), count=1)) / 2
        )
    places = len(digits) - 1 - _magnitude(value)
    reach = max(min(_TEN**-places / 2, coarsest_rounding(value)), abs(value) * _CALCULATOR)
    shortest = places if re.search("[.,]", mantissa) else places - len(digits) + len(digits.rstrip("0"))
    return Written(value, places, reach, max(reach, _TEN**-shortest / 2))
