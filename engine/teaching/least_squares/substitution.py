"""A prediction, term by term, from given weights and values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.errors import DataError
from engine.teaching.least_squares.digits import (
    as_operand,
    as_tex,
    as_text,
    enough_extra,
    more,
    places_for,
    rounded,
    with_sign,
    without_noise,
)
from engine.teaching.least_squares.sheet import Sheet
from engine.teaching.notation import Symbols, numbered, symbols, tex_coloured
from engine.teaching.steps import Step, WorkedColumn, WorkedTable

_HANDOUT = symbols("handout")
_MOST_TYPESET = 5  # terms; the table has them all


@dataclass(frozen=True, eq=False)
class Substitution(Sheet):
    prediction: float
    text: str


def substitution(
    intercept: float | None,
    weights: Sequence[float],
    values: Sequence[float],
    *,
    names: Sequence[str] = (),
    symbols: Symbols = _HANDOUT,
    decimals: int | None = None,
    prediction: float | None = None,
) -> Substitution:
    """The steps are "substitute", "multiply" and "prediction". An intercept of None is left out.

    Give a polynomial's `prediction`: its terms cancel, so adding them up would lose digits.
    """
    count = len(weights)
    products = [weight * value for weight, value in zip(weights, values, strict=True)]
    parts = [intercept or 0.0, *products]
    if not all(abs(part) < 1e300 for part in (*parts, prediction or 0.0)):
        raise DataError("These values are too large to multiply. Type smaller ones.")
    if prediction is None:
        prediction = float(without_noise(np.array(math.fsum(parts)), max(map(abs, parts))))
    extra = 0 if decimals is not None else _extra_decimals(intercept or 0.0, weights, values, prediction)

    def at(value: float) -> int | None:
        return more(places_for(value, decimals), extra)

    def of_value(value: float) -> int | None:
        return more(places_for(min(abs(value), 1), None), extra)

    def of_weight(index: int) -> int | None:
        """Enough for the weight as shown, times its value, to give the product as shown."""
        usual, places = at(weights[index]), at(products[index])
        if usual is None or places is None:
            return usual

        def redo(added: int) -> Fraction:
            return rounded(rounded(weights[index], usual + added) * Fraction(values[index]), places)

        return usual + enough_extra(redo, rounded(products[index], places), 0)

    shown = range(min(count, _MOST_TYPESET))
    letters = [f"{symbols.weight(i, count).tex} {numbered('x', i, count).tex}" for i in shown]
    general = [(f"{{}} + {term}", term) for term in letters]
    times = [rf" \times {as_operand(values[i], of_value(values[i]))}" for i in shown]
    numbers = [_signed(weights[i], of_weight(i), times[i]) for i in shown]
    results = [_signed(products[i], at(products[i])) for i in shown]
    lines = []
    for terms, constant in (
        (general, (f"{{}} + {symbols.intercept.tex}", symbols.intercept.tex)),
        (numbers, _signed(parts[0], at(parts[0]))),
        (results, _signed(parts[0], at(parts[0]))),
    ):
        terms += [(r"{} + \cdots", "")] * (count > _MOST_TYPESET)
        if intercept is not None:
            terms.insert(0 if symbols.intercept_first else len(terms), constant)
        lines.append(_sum_tex(terms))
    answer = as_tex(prediction, places_for(prediction, decimals))
    steps = (
        Step(
            "substitute",
            "Put the values in",
            f"\\hat{{y}} {lines[0]}\n" if count > 1 else rf"\hat{{y}} {lines[0]}",
            lines[1],
            "Each weight goes with its own feature's value.",
        ),
        Step(
            "multiply",
            "Multiply",
            r"\hat{y}",
            lines[2],
            "Each product is what that feature adds to the prediction.",
            math.fsum(products),
        ),
        Step(
            "prediction",
            "Add up",
            r"\hat{y}",
            f"= {tex_coloured('fit', answer)}",
            "The products together are the dot product of the weights and the values.",
            prediction,
        ),
    )
    marks = [numbered("x", index, count).text for index in range(count)]
    rows = [
        (
            f"{mark}: {names[i]}" if names else mark,
            as_text(w, of_weight(i)),
            as_text(v, of_value(v)),
            as_text(p, at(p)),
        )
        for i, (mark, w, v, p) in enumerate(zip(marks, weights, values, products, strict=True))
    ]
    if intercept is not None:
        text = as_text(intercept, at(intercept))
        rows.insert(0 if symbols.intercept_first else count, ("intercept", text, "", text))
    result = as_text(prediction, places_for(prediction, decimals))
    footers = (None, None, None, result)
    columns = zip(("term", "weight", "value", "product"), zip(*rows, strict=True), footers, strict=True)
    table = WorkedTable(
        tuple(WorkedColumn(head, cells, (foot,)) for head, cells, foot in columns), None, ("ŷ",)
    )
    return Substitution(steps, table, (3, 4, 4), prediction, result)


def _signed(value: float, places: int | None, after: str = "") -> tuple[str, str]:
    """A term as it is written later in a sum, and as it is written first."""
    return with_sign(value, places) + after, as_tex(value, places) + after


def _sum_tex(terms: list[tuple[str, str]]) -> str:
    return ("\n" if len(terms) > 2 else " ").join([f"= {terms[0][1]}", *(later for later, _ in terms[1:])])


def _extra_decimals(
    intercept: float, weights: Sequence[float], values: Sequence[float], answer: float
) -> int:
    """Where large terms cancel, the usual decimals would not add up to the answer."""
    if len(weights) > 20:
        return 0

    def redo(extra: int) -> Fraction:
        b, *ws = (rounded(each, more(places_for(each, None), extra)) for each in (intercept, *weights))
        return b + sum(weight * Fraction(value) for weight, value in zip(ws, values, strict=True))

    return enough_extra(redo, answer, abs(answer) / 200 or 1e-3)
