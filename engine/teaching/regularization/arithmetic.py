"""What a penalized model minimizes, and the sum worked out."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.fitting.model import Model, Penalty
from engine.numbers import format_number
from engine.teaching.notation import Notation, symbols, tex_number, tex_operand
from engine.teaching.steps import Step

PENALTY_TITLES: dict[Penalty, str] = {"ridge": "Ridge", "lasso": "Lasso"}
_SUMS: dict[Penalty, tuple[str, str]] = {"ridge": ("Σw²", r"\sum w^2"), "lasso": ("Σ|w|", r"\sum |w|")}
_MOST_TERMS = 6


def penalty_size(weights: Sequence[float] | Floats, penalty: Penalty) -> float:
    """Σw² for ridge, and Σ|w| for the lasso."""
    sizes = np.abs(np.asarray(weights, dtype=float))
    with np.errstate(over="ignore"):
        return float(np.sum(sizes**2 if penalty == "ridge" else sizes))


def penalty_steps(
    weights: Sequence[float] | Floats, sse: float, alpha: float, penalty: Penalty, rows: int | None = None
) -> tuple[Step, Step, Step]:
    """The steps "size", "penalty" and "objective". With `rows`, the SSE is divided by 2n."""
    total, size = _SUMS[penalty][1], penalty_size(weights, penalty)
    terms = [
        f"{tex_operand(weight)}^2" if penalty == "ridge" else f"|{tex_number(weight)}|"
        for weight in weights[:_MOST_TERMS]
    ] + [r"\cdots"] * (len(weights) > _MOST_TERMS)
    misfit = r"\text{SSE}" if rows is None else r"\frac{\text{SSE}}{2n}"
    misfit_value = sse if rows is None else sse / (2 * rows)
    objective = misfit_value + alpha * size
    verb = "Square each weight" if penalty == "ridge" else "Drop each weight's sign"
    return (
        Step(
            "size",
            "The size of the weights",
            total,
            "= " + "\n+ ".join(terms) + f"\n= {tex_number(size)}",
            f"{verb}, and add them up. The intercept is left out.",
            size,
        ),
        Step(
            "penalty",
            "The penalty",
            rf"\alpha {total}",
            rf"= {tex_operand(alpha)} \times {tex_operand(size)}" + f"\n= {tex_number(alpha * size)}",
            "α sets the price of that size.",
            alpha * size,
        ),
        Step(
            "objective",
            f"What {'ridge' if penalty == 'ridge' else 'the lasso'} minimizes",
            rf"{misfit} + \alpha {total}",
            f"= {tex_number(misfit_value)} + {tex_number(alpha * size)}\n= {tex_number(objective)}",
            "A weight grows only while it saves more in errors than it adds in penalty.",
            objective,
        ),
    )


def objective_text(model: Model, notation: Notation) -> str:
    """For example "SSE + α Σw²"."""
    assert model.penalty
    letter = symbols(notation, "descent").slope.text[0]
    return f"{'SSE/2n' if model.divides_sse else 'SSE'} + α {_SUMS[model.penalty][0].replace('w', letter)}"


def arithmetic_text(model: Model, weights: Floats, sse: float, n: int, notation: Notation) -> str:
    """The objective with its numbers in, as plain text that can change every frame."""
    assert model.penalty
    size, misfit = penalty_size(weights, model.penalty), sse / (2 * n) if model.divides_sse else sse
    numbers = f"{format_number(misfit)} + {format_number(model.alpha)} × {format_number(size)}"
    total = format_number(misfit + model.alpha * size)
    return f"{PENALTY_TITLES[model.penalty]}: {objective_text(model, notation)} = {numbers} = {total}"


def equivalent_text(model: Model, n: int) -> str:
    """A lasso's α on `n` rows as the other convention writes it. Ridge's α is the same in both."""
    if model.penalty != "lasso" or not model.alpha:
        return ""
    if model.divides_sse:
        return f"The course's α would be {format_number(model.course_alpha(n))}."
    return f"scikit-learn's α would be {format_number(model.alpha / (2 * n))}."
