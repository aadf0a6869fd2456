"""How many digits the working shows. Only the display is rounded, never the arithmetic."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from engine.arrays import EPSILON, Floats
from engine.numbers import MINUS, UNDEFINED, format_number, plain_number, significant
from engine.working.on_paper import to_places

Number = float | Fraction

MOST_DECIMALS = 10
SUMS_BLUR = 1e13  # from here, the units digit of a sum of floats may be rounding
_HANDOUT_DECIMALS = 4
_FLOAT_DIGITS = 15
_LONGEST = 1e28  # written out in full


def places_for(size: Number, decimals: int | None) -> int | None:
    """The chosen decimals, or the handout's four with more for small numbers and fewer for large ones.

    None, for numbers that need a power of ten, leaves it to `format_number`.
    """
    if decimals is not None:
        return min(max(decimals, 0), MOST_DECIMALS)
    power = math.floor(math.log10(abs(float(size)))) if size else 0
    return None if power < -7 else max(0, min(max(_HANDOUT_DECIMALS, 2 - power), 5 - power))


def column_places(values: Floats, decimals: int | None) -> int | None:
    """The decimals of a whole column, leaving off those that are zero in every cell."""
    size = float(np.abs(values).max())
    most = places_for(size if decimals is not None else min(size, float(np.ptp(values)) or size), decimals)
    if most is None or size > 10.0**_FLOAT_DIGITS:
        return most
    noise = min(1e-6 * 10.0**-most, 1e-9 * size) + 8 * EPSILON * size
    for places in range(most):
        if all((np.abs(np.round(part, places) - part) <= noise).all() for part in (values[:50], values)):
            return places
    return most


def rounded(value: Number, places: int | None) -> Fraction:
    """The number that a reader sees, which is zero only if the value is."""
    exact = value if isinstance(value, Fraction) else Fraction(f"{value:.{_FLOAT_DIGITS}g}")
    if places is not None and (shown := to_places(exact, places)):
        return shown
    return Fraction(f"{float(exact):.4g}")


def _trimmed(value: Number, places: int | None) -> int | None:
    """Fewer places, if the value ends sooner."""
    noise = 0 if isinstance(value, Fraction) else 1e-12 * abs(value)
    ends = (
        fewer for fewer in range(places or 0) if abs(Fraction(value) - round(Fraction(value), fewer)) <= noise
    )
    return next(ends, places)


def to_its_end(value: Fraction, places: int | None) -> int | None:
    """One more place if the value ends there. Shown as 49.4585, 49.45845 would be rounded on to 49.459."""
    return places + 1 if places and (value * 10**places).denominator in (2, 5, 10) else places


def too_long_for_a_float(value: Number, places: int | None) -> bool:
    size = abs(float(value))
    return places is not None and size * 10**places >= 10 ** (_FLOAT_DIGITS - 1) and size < _LONGEST


def in_full(value: Fraction, places: int) -> str:
    """Every digit, for formulas that subtract two huge and nearly equal numbers."""
    whole, part = divmod(int(abs(rounded(value, places)) * 10**places), 10**places)
    return (MINUS if value < 0 else "") + (f"{whole}.{part:0{places}d}" if places else str(whole))


def as_text(value: Number, places: int | None) -> str:
    places = _trimmed(value, places)
    if not isinstance(value, Fraction) and abs(value) >= SUMS_BLUR:
        places = None
    if isinstance(value, Fraction) and too_long_for_a_float(value, places):
        return in_full(value, places or 0)
    # Twelve digits drop the noise of a subtraction, which would make 6.08 show as 6.080.
    return format_number(significant(float(value), 12) if places is None else float(value), places)


@lru_cache(maxsize=512)  # a table measures its cells and then paints them
def figure(value: float) -> str:
    """With the usual digits, or a fourth decimal if the value ends there, as it would on paper."""
    clean = significant(value, 12)
    return format_number(
        clean, 4 if abs(clean) < 1000 and round(clean, 3) != clean == round(clean, 4) else None
    )


def tex_of(text: str) -> str:
    """A written number as TeX."""
    if text == UNDEFINED or "∞" in text:
        return r"\text{undefined}"
    digits, _, power = plain_number(text).partition("e")
    # Braces make the minus a sign. Without them it is spaced as a subtraction.
    return digits.replace("-", "{-}") + (rf" \times 10^{{{power}}}" if power else "")


def answer_places(value: Number | None, decimals: int | None) -> int | None:
    """A result has the chosen decimals, or those that it has everywhere else in the app."""
    return None if decimals is None or value is None else places_for(value, decimals)


def enough_extra(redo: Callable[[int], Fraction | None], answer: Number, tolerance: Number) -> int:
    """The fewest extra decimals with which a reader who redoes the shown sum comes near the answer."""
    for extra in range(16):
        redone = redo(extra)
        if redone is not None and abs(redone - Fraction(answer)) <= tolerance:
            return extra
    return 0


def more(places: int | None, extra: int) -> int | None:
    return None if places is None else places + extra


def without_noise(values: Floats, size: float) -> Floats:
    """Differences between numbers of this size, with those that are only rounding made zero."""
    return np.where(np.abs(values) <= 4 * EPSILON * size, 0.0, values)
