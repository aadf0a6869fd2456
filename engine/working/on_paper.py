"""Numbers as they are on paper: exact decimals, whose halves round away from zero."""

import math
from decimal import Decimal
from fractions import Fraction


def exact(value: float) -> Fraction:
    """The decimal that was typed, not the binary number nearest to it."""
    return Fraction(Decimal(repr(float(value))))


def to_places(value: Fraction, places: int) -> Fraction:
    scale = Fraction(10) ** places
    size = math.floor(abs(value) * scale + Fraction(1, 2)) / scale
    return size if value >= 0 else -size
