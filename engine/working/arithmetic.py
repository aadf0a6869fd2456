"""The one way to write arithmetic, as TeX and as plain text.

An expression knows what a calculator would give for its numbers as they are shown. So `equation` writes
"=" only where that holds to the digits shown, and "≈" where rounding has made the two sides differ.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from engine.numbers import MINUS, UNDEFINED, plain_number
from engine.working.digits import Number, as_text, figure, tex_of
from engine.working.notation import Concept, tex_coloured
from engine.working.on_paper import to_places

Operation = Literal["number", "sum", "product", "quotient", "other"]


@dataclass(frozen=True)
class Expression:
    """A number or a calculation, as it is shown. `value` is None where a calculator would have no answer."""

    tex: str
    text: str
    value: Fraction | None
    operation: Operation = "number"
    parts: tuple["Expression", ...] = ()
    places: int = 0  # of a number's last digit; negative under a power of ten

    @property
    def negative(self) -> bool:
        return self.text.startswith(MINUS)

    @property
    def operand(self) -> "Expression":
        """As it stands after an operator or under a power, with brackets where it needs them."""
        if self.operation == "product":
            return product(self.parts[0].operand, self.parts[1])
        needs = self.operation == "sum" or (
            self.operation == "number" and (self.negative or "×" in self.text)
        )
        return _bracketed(self) if needs and not self._in_brackets else self

    @property
    def _in_brackets(self) -> bool:
        return self.operation == "number" and self.text.startswith("(")

    def coloured(self, concept: Concept) -> "Expression":
        return replace(self, tex=tex_coloured(concept, self.tex))


def _bracketed(inner: Expression) -> Expression:
    operation: Operation = "number" if inner.operation == "number" else "other"
    return replace(inner, tex=f"({inner.tex})", text=f"({inner.text})", operation=operation)


def shown(text: str) -> Expression:
    """A number that has been written already."""
    if text == UNDEFINED or "∞" in text:
        return Expression(tex_of(text), text, None)
    digits = Decimal(plain_number(text))
    return Expression(tex_of(text), text, Fraction(digits), places=-int(digits.as_tuple().exponent))


def number(value: Number | None, places: int | None = None) -> Expression:
    return shown(UNDEFINED if value is None else as_text(value, places))


def paper_number(value: float) -> Expression:
    return shown(figure(value))


HALF = Expression(r"\frac{1}{2}", "½", Fraction(1, 2))
AND_SO_ON = Expression(r"\cdots", "…", None, "other")


def letter(tex: str) -> Expression:
    return Expression(tex, tex, None, "other")


def total(terms: Sequence[Expression], breaks: bool = False) -> Expression:
    """A later term that is negative is subtracted. With `breaks`, a line may break before each."""
    if len(terms) == 1:
        return terms[0]
    tex, text, gap = terms[0].tex, terms[0].text, "\n{} " if breaks else " "
    for term in terms[1:]:
        tex += f"{gap}- {term.tex.replace('{-}', '', 1)}" if term.negative else f"{gap}+ {term.tex}"
        text += f" {MINUS} {term.text[1:]}" if term.negative else f" + {term.text}"
    known = [term.value for term in terms if term.value is not None]
    return Expression(
        tex, text, sum(known, Fraction()) if len(known) == len(terms) else None, "sum", (*terms,)
    )


def difference(first: Expression, second: Expression) -> Expression:
    second = second.operand
    value = None if first.value is None or second.value is None else first.value - second.value
    return Expression(f"{first.tex} - {second.tex}", f"{first.text} {MINUS} {second.text}", value, "sum")


def product(first: Expression, second: Expression) -> Expression:
    first, second = first.operand if first.operation == "sum" else first, second.operand
    value = None if first.value is None or second.value is None else first.value * second.value
    tex, text = rf"{first.tex} \times {second.tex}", f"{first.text} × {second.text}"
    return Expression(tex, text, value, "product", (first, second))


def multiple(coefficient: Expression, letters: str) -> Expression:
    """Such as 3x, which no calculator can check."""
    return Expression(rf"{coefficient.tex}\,{letters}", f"{coefficient.text}{letters}", None, "other")


def quotient(top: Expression, bottom: Expression) -> Expression:
    value = top.value / bottom.value if top.value is not None and bottom.value else None
    above = top.operand if top.operation == "sum" else top
    below = _bracketed(bottom) if bottom.operation == "product" else bottom.operand
    tex = rf"\frac{{{top.tex}}}{{{bottom.tex}}}"
    return Expression(tex, f"{above.text} / {below.text}", value, "quotient", (top, bottom))


def squared(base: Expression) -> Expression:
    base = base.operand
    return Expression(f"{base.tex}^2", f"{base.text}²", base.value and base.value**2, "other")


def absolute(inner: Expression) -> Expression:
    return Expression(f"|{inner.tex}|", f"|{inner.text}|", inner.value and abs(inner.value), "other")


def root(inner: Expression) -> Expression:
    value = inner.value and Fraction(math.sqrt(inner.value))
    return Expression(rf"\sqrt{{{inner.tex}}}", f"√{inner.operand.text}", value, "other")


def holds(left: Expression, right: Expression) -> bool:
    """Whether working out the left side gives the right side's digits. Like sides are taken part by part."""
    if right.operation != "number" and left.operation == right.operation and right.parts:
        return len(left.parts) == len(right.parts) and all(map(holds, left.parts, right.parts))
    if left.value is None or right.value is None:
        return True  # letters, or terms that are left out, leave nothing to check
    return (to_places(left.value, right.places) if right.operation == "number" else left.value) == right.value


def sign(exact: bool, tex: bool = True) -> str:
    return "=" if exact else r"\approx" if tex else "≈"


def equation(*sides: Expression, tex: bool = True, after: Expression | None = None) -> str:
    """The text that follows a formula: "= a = b ≈ c". The first side is checked against any it comes `after`.

    In TeX a line may break before each sign. Plain text is for numbers that change too fast to be typeset.
    """
    exact = [after is None or holds(after, sides[0]), *(holds(*pair) for pair in pairwise(sides))]
    lines = [
        f"{sign(ok, tex)} {side.tex if tex else side.text}" for ok, side in zip(exact, sides, strict=True)
    ]
    return ("\n" if tex else " ").join(lines)


def listing(values: Sequence[Expression], more: bool) -> Expression:
    """One value for each row, and dots if there are `more`."""
    tex = r",\; ".join([value.tex for value in values] + [r"\ldots"] * more)
    return Expression(tex, ", ".join([value.text for value in values] + ["…"] * more), None, "other")
