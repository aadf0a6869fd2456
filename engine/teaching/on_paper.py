"""Numbers as they are on paper: exact decimals, whose halves round away from zero."""

import math
from decimal import Decimal
from fractions import Fraction


def exact(value: float) -> Fraction:
    """The decimal that was typed, not the binary number nearest to it."""
    return Fraction(Decimal(repr(float(value))))


def to_places(value: Fraction, places: int) -> Fraction:
    size = Fraction(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return size if value >= 0 else -size
