"""What a penalized model minimizes, and the sum worked out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.fitting.model import Model, Penalty
from engine.numbers import format_number
from engine.teaching.notation import tex_number, tex_operand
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
    """The steps "size", "penalty" and "objective". With `rows`, the SSE is divided by 2n, as scikit-learn's is."""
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


def divides_sse(model: Model) -> bool:
    return (model.penalty, model.convention) == ("lasso", "sklearn")


def objective_text(model: Model) -> str:
    """For example "SSE + α Σw²"."""
    if model.penalty is None:
        return "SSE"
    return f"{'SSE/2n' if divides_sse(model) else 'SSE'} + α {_SUMS[model.penalty][0]}"


def arithmetic_text(model: Model, weights: Floats, sse: float, n: int) -> str:
    """The objective with its numbers in, as plain text that can change every frame."""
    assert model.penalty
    size, _, objective = penalty_steps(
        weights, sse, model.alpha, model.penalty, n if divides_sse(model) else None
    )
    misfit = format_number(sse / (2 * n) if divides_sse(model) else sse)
    product = f"{format_number(model.alpha)} × {format_number(size.value)}"
    return f"{objective_text(model)} = {misfit} + {product} = {format_number(objective.value)}"


def other_convention(model: Model, n: int) -> Model:
    """The same lasso on `n` rows, with its α written the other way."""
    if divides_sse(model):
        return replace(model, convention="course", alpha=model.course_alpha(n))
    return replace(model, convention="sklearn", alpha=model.alpha / (2 * n))
