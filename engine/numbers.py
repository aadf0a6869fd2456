"""Numbers, counts and lists as people read and type them."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

MINUS = "−"
UNDEFINED = "–"

_PAPER = Context(prec=60, rounding=ROUND_HALF_UP)
_TO_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TYPED = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def superscript(number: int) -> str:
    return str(number).translate(_TO_SUPERSCRIPT)


def subscript(number: int) -> str:
    return str(number).translate(_TO_SUBSCRIPT)


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def round_down(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    digits, power = f"{value:.9e}".split("e")
    return float(f"{max(each for each in (1, 2, 5) if each <= float(digits))}e{power}")


def rounded_parts(value: float, decimals: int | None = None) -> tuple[str, int]:
    """The digits and the power of ten (0 for none) with which a finite value is shown.

    Halves round away from zero, as on paper, and a value that is not zero never looks like zero.
    With `decimals` unset there are three, more for small values and fewer for large ones.
    """
    # Fifteen digits drop the binary noise that would make 2.675 round down.
    exact = Decimal(f"{value + 0.0:.15g}")
    size = exact.adjusted()
    if decimals is not None and size < 15:
        shown = exact.quantize(Decimal(1).scaleb(-decimals), context=_PAPER)
        if shown or not exact:
            return f"{shown:f}", 0
    if exact and not -5 <= size < 12:
        shown = Context(prec=4, rounding=ROUND_HALF_UP).normalize(exact)
        return f"{shown.scaleb(-shown.adjusted()):f}", shown.adjusted()
    shown = exact.quantize(_last_place(size), context=_PAPER)
    if shown.adjusted() > size:  # rounding carried into a new digit, as 999.9996 does
        shown = shown.quantize(_last_place(shown.adjusted()), context=_PAPER)
    return f"{shown.normalize() if shown == exact else shown:f}", 0


def _last_place(size: int) -> Decimal:
    return Decimal(1).scaleb(-max(0, min(max(3, 2 - size), 5 - size)))


def format_number(value: float | None, decimals: int | None = None) -> str:
    """A value for display, with a true minus sign. None and NaN, the undefined values, are a dash."""
    if value is None or math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return "∞" if value > 0 else f"{MINUS}∞"
    digits, power = rounded_parts(value, decimals)
    return digits.replace("-", MINUS) + (f"×10{superscript(power)}" if power else "")


def format_exact(value: float) -> str:
    """Every digit of a value that someone may have typed, with none added."""
    digits = 16 if 1e15 <= abs(value) <= 2**53 else 15  # a whole number, such as a time in microseconds
    return f"{value + 0.0:.{digits}g}".replace("-", MINUS)


def plain_number(text: str) -> str:
    """What `format_number` wrote, as Python spells it: "−1.5×10⁻⁷" is "-1.5e-7"."""
    plain = text.replace(MINUS, "-")
    return re.sub("×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)$", lambda power: "e" + power[1].translate(_FROM_SUPERSCRIPT), plain)


def parse_number(text: str) -> float | None:
    """Read a typed number, with a decimal point or comma, or one that `format_number` wrote."""
    plain = plain_number(text.strip().replace(",", "."))
    if not _TYPED.fullmatch(plain):
        return None
    value = float(plain)
    return value if math.isfinite(value) else None


def count_of(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 4) -> str:
    """Names as a phrase: "a, b and c", or "a, b, c and 9 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def listed_names(names: Iterable[str], most: int = 4) -> str:
    """As `listed`, with each in quotation marks."""
    return listed([f"“{name}”" for name in names], most)
