"""A prediction, term by term, from given weights and values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.errors import DataError
from engine.working.arithmetic import AND_SO_ON, Expression, equation, letter, number, product, total
from engine.working.digits import as_text, enough_extra, more, places_for, rounded, without_noise
from engine.working.notation import Symbols, numbered, symbols
from engine.working.steps import Step, WorkedColumn, WorkedTable
from engine.working.worked_steps import WorkedSteps

_HANDOUT = symbols("handout")
_MOST_TYPESET = 5  # terms; the table has them all


@dataclass(frozen=True, eq=False)
class Substitution(WorkedSteps):
    """The working of a prediction, term by term."""

    prediction: float
    text: str
    in_one_step: str  # the TeX from the numbers straight to the answer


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

    def added(terms: list[Expression], constant: Expression) -> Expression:
        terms += [AND_SO_ON] * (count > _MOST_TYPESET)
        if intercept is not None:
            terms.insert(0 if symbols.intercept_first else len(terms), constant)
        return total(terms, breaks=len(terms) > 2)

    constant, answer = number(parts[0], at(parts[0])), number(prediction, places_for(prediction, decimals))
    letters = [letter(f"{symbols.weight(i, count).tex} {numbered('x', i, count).tex}") for i in shown]
    general = equation(added(letters, letter(symbols.intercept.tex)))
    factors = [
        product(number(weights[i], of_weight(i)), number(values[i], of_value(values[i]))) for i in shown
    ]
    numbers = added(factors, constant)
    results = added([number(products[i], at(products[i])) for i in shown], constant)
    steps = (
        Step(
            "substitute",
            "Put the values in",
            f"\\hat{{y}} {general}\n" if count > 1 else rf"\hat{{y}} {general}",
            equation(numbers),
            "Each weight goes with its own feature's value.",
        ),
        Step(
            "multiply",
            "Multiply",
            r"\hat{y}",
            equation(results, after=numbers),
            "Each product is what that feature adds to the prediction.",
            math.fsum(products),
        ),
        Step(
            "prediction",
            "Add up",
            r"\hat{y}",
            equation(answer.coloured("fit"), after=results if count <= _MOST_TYPESET else None),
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
    footers = (None, None, None, answer.text)
    columns = zip(("term", "weight", "value", "product"), zip(*rows, strict=True), footers, strict=True)
    table = WorkedTable(
        tuple(WorkedColumn(head, cells, (foot,)) for head, cells, foot in columns), None, ("ŷ",)
    )
    return Substitution(
        steps, table, (3, 4, 4), prediction, answer.text, equation(numbers, answer.coloured("fit"))
    )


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
