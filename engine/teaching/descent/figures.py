"""Numbers as a student would get them on paper, in TeX or in plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.numbers import MINUS, format_number, significant
from engine.teaching.notation import tex_number


def on_paper(value: float) -> tuple[float, int | None]:
    """The value without the noise of its last bits, and 4 if it ends at the fourth decimal."""
    clean = significant(value, 12)
    return clean, 4 if abs(clean) < 1000 and round(clean, 3) != clean == round(clean, 4) else None


@lru_cache(maxsize=512)  # a table measures its cells and then paints them
def figure(value: float) -> str:
    return format_number(*on_paper(value))


@dataclass(frozen=True)
class Hand:
    """Writes arithmetic. Plain text is for numbers that change faster than they can be typeset."""

    tex: bool

    def number(self, value: float) -> str:
        return tex_number(*on_paper(value)) if self.tex else figure(value)

    def operand(self, value: float) -> str:
        text = self.number(value)
        return f"({text})" if value < 0 or "10^" in text or "×" in text else text

    @property
    def minus(self) -> str:
        return " - " if self.tex else f" {MINUS} "

    @property
    def times(self) -> str:
        return r" \times " if self.tex else " × "

    def added(self, values: Sequence[float]) -> str:
        rest = [(self.minus if value < 0 else " + ") + self.number(abs(value)) for value in values[1:]]
        return self.number(values[0]) + "".join(rest)

    def share(self, parts: Sequence[float], divisor: int) -> str:
        top = self.added(parts)
        if self.tex:
            return rf"\frac{{{top}}}{{{divisor}}}"
        return f"({top}) / {divisor:,}" if len(parts) > 1 else f"{top} / {divisor:,}"

    def listed(self, values: Sequence[float], more: bool) -> str:
        dots = [r"\ldots" if self.tex else "…"] if more else []
        return (r",\; " if self.tex else ", ").join([*map(self.number, values), *dots])

    def equals(self, *sides: str) -> str:
        return ("\n" if self.tex else " ").join(f"= {side}" for side in sides)
