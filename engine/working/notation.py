"""The symbols for the line, and its equation.

Users' column names never go into TeX. Formulas use x and y, and a plain sentence says what those are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from engine.numbers import MINUS, format_number, subscript

Notation = Literal["handout", "b0b1", "wb", "second"]
Concept = Literal["data", "fit", "my_line", "residual", "test"]
NOTATION_TITLES: dict[Notation, str] = {
    "handout": "As in the handouts",
    "b0b1": "b₀, b₁",
    "wb": "w, b",
    "second": "w, b, α, m, as in the second handout",
}


@dataclass(frozen=True)
class Symbol:
    text: str
    tex: str


def numbered(letter: str, index: int, count: int) -> Symbol:
    """The letter alone if there is one such thing, and otherwise with a subscript from 1."""
    return Symbol(letter, letter) if count == 1 else _subscripted(letter, index)


def _subscripted(letter: str, index: int) -> Symbol:
    return Symbol(letter + subscript(index + 1), f"{letter}_{{{index + 1}}}")


@dataclass(frozen=True)
class Symbols:
    """The letters for a line's parameters. ŷ = b₀ + b₁x when `intercept_first`, and otherwise ŷ = wx + b."""

    intercept_first: bool
    second_handout: bool = False

    @property
    def rate(self) -> Symbol:
        return Symbol("α", r"\alpha") if self.second_handout else Symbol("η", r"\eta")

    @property
    def count(self) -> str:
        """Of the rows, in descent."""
        return "m" if self.second_handout else "N"

    @property
    def batch_count(self) -> str:
        return "B" if self.second_handout else "m"

    def worded(self, text: str) -> str:
        """Our own words about η, with the letter that is in force. Not for text with a column's name."""
        return text.replace("η", self.rate.text)

    @property
    def intercept(self) -> Symbol:
        return Symbol("b₀", "b_0") if self.intercept_first else Symbol("b", "b")

    @property
    def slope(self) -> Symbol:
        return self.weight(0, 1)

    def weight(self, index: int, count: int) -> Symbol:
        """The symbol of weight `index`, from 0, among `count`."""
        return _subscripted("b", index) if self.intercept_first else numbered("w", index, count)

    @property
    def line(self) -> Symbol:
        if self.intercept_first:
            return Symbol("ŷ = b₀ + b₁x", r"\hat{y} = b_0 + b_1 x")
        return Symbol("ŷ = wx + b", r"\hat{y} = w x + b")


def symbols(notation: Notation, topic: Literal["least squares", "descent"] = "least squares") -> Symbols:
    """The handouts write b₀, b₁ for least squares, and w, b from gradient descent on."""
    match notation:
        case "handout":
            return Symbols(topic == "least squares")
        case "b0b1":
            return Symbols(True)
        case "wb":
            return Symbols(False)
        case "second":
            return Symbols(False, second_handout=True)
        case _:
            assert_never(notation)


def tex_coloured(concept: Concept, tex: str) -> str:
    """Whoever typesets this gives it the colour that the concept has on the plots."""
    return rf"{{\color{{{concept}}} {tex}}}"


def equation_text(
    target: str,
    intercept: float | None,
    weights: Sequence[float],
    names: Sequence[str],
    *,
    intercept_first: bool = True,
    most: int = 6,
) -> str:
    """For example "T = 21.623 − 15.526·H", as plain text. Terms past `most` are counted, not written."""
    parts = [(weight, f"·{name}") for weight, name in zip(weights[:most], names, strict=False)]
    if intercept is not None:
        parts.insert(0 if intercept_first else len(parts), (intercept, ""))
    text = format_number(parts[0][0]) + parts[0][1]
    for value, name in parts[1:]:
        text += f" {MINUS if value < 0 else '+'} {format_number(abs(value))}{name}"
    hidden = len(weights) - most
    return f"{target} = {text}" + (f" + … ({hidden:,} more)" if hidden > 0 else "")
