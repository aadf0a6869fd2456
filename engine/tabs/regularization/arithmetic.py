"""What a penalized model minimizes, and the sum worked out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import assert_never

import numpy as np

from engine.arrays import Floats
from engine.fitting.model import Model, Penalty
from engine.numbers import format_number
from engine.working.arithmetic import (
    AND_SO_ON,
    Expression,
    absolute,
    equation,
    number,
    product,
    squared,
    total,
)
from engine.working.notation import Notation, symbols
from engine.working.steps import Step

PENALTY_TITLES: dict[Penalty, str] = {"ridge": "Ridge", "lasso": "Lasso"}
_MOST_TERMS = 6


@dataclass(frozen=True, kw_only=True)
class _Measure:
    """How a penalty measures the size of the weights."""

    text: str
    tex: str
    of_weights: Callable[[Floats], Floats]
    written: Callable[[Expression], Expression]
    verb: str
    name: str


def _measure(penalty: Penalty) -> _Measure:
    match penalty:
        case "ridge":
            return _Measure(
                text="Σw²",
                tex=r"\sum w^2",
                of_weights=np.square,
                written=squared,
                verb="Square each weight",
                name="ridge",
            )
        case "lasso":
            return _Measure(
                text="Σ|w|",
                tex=r"\sum |w|",
                of_weights=np.abs,
                written=absolute,
                verb="Drop each weight's sign",
                name="the lasso",
            )
        case _:
            assert_never(penalty)


def penalty_size(weights: Sequence[float] | Floats, penalty: Penalty) -> float:
    """Σw² for ridge, and Σ|w| for the lasso."""
    with np.errstate(over="ignore"):
        return float(np.sum(_measure(penalty).of_weights(np.asarray(weights, dtype=float))))


def penalty_steps(
    weights: Sequence[float] | Floats, sse: float, alpha: float, penalty: Penalty, rows: int | None = None
) -> tuple[Step, Step, Step]:
    """The steps "size", "penalty" and "objective". With `rows`, the SSE is divided by 2n."""
    measure, size = _measure(penalty), penalty_size(weights, penalty)
    terms = [measure.written(number(weight)) for weight in weights[:_MOST_TERMS]]
    terms += [AND_SO_ON] * (len(weights) > _MOST_TERMS)
    misfit = r"\text{SSE}" if rows is None else r"\frac{\text{SSE}}{2n}"
    misfit_value = sse if rows is None else sse / (2 * rows)
    objective = misfit_value + alpha * size
    return (
        Step(
            "size",
            "The size of the weights",
            measure.tex,
            equation(total(terms, breaks=True), number(size)),
            f"{measure.verb}, and add them up. The intercept is left out.",
            size,
        ),
        Step(
            "penalty",
            "The penalty",
            rf"\alpha {measure.tex}",
            equation(product(number(alpha), number(size)), number(alpha * size)),
            "α sets the price of that size.",
            alpha * size,
        ),
        Step(
            "objective",
            f"What {measure.name} minimizes",
            rf"{misfit} + \alpha {measure.tex}",
            equation(total([number(misfit_value), number(alpha * size)]), number(objective)),
            "A weight grows only while it saves more in errors than it adds in penalty.",
            objective,
        ),
    )


def objective_text(model: Model, notation: Notation) -> str:
    """For example "SSE + α Σw²"."""
    assert model.penalty
    letter = symbols(notation, "descent").slope.text[0]
    size = _measure(model.penalty).text.replace("w", letter)
    return f"{'SSE/2n' if model.divides_sse else 'SSE'} + α {size}"


def arithmetic_text(model: Model, weights: Floats, sse: float, n: int, notation: Notation) -> str:
    """The objective with its numbers in, as plain text that can change every frame."""
    assert model.penalty
    size, misfit = penalty_size(weights, model.penalty), sse / (2 * n) if model.divides_sse else sse
    numbers = total([number(misfit), product(number(model.alpha), number(size))])
    worked = equation(numbers, number(misfit + model.alpha * size), tex=False)
    return f"{PENALTY_TITLES[model.penalty]}: {objective_text(model, notation)} {worked}"


def equivalent_text(model: Model, n: int) -> str:
    """A lasso's α on `n` rows as the other convention writes it. Ridge's α is the same in both."""
    if model.penalty != "lasso" or not model.alpha:
        return ""
    if model.divides_sse:
        return f"The course's α would be {format_number(model.course_alpha(n))}."
    return f"scikit-learn's α would be {format_number(model.alpha / (2 * n))}."
