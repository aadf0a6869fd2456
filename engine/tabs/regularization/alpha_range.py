"""The range of α that matters on these data, and the penalty that a view shows."""

import math
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from engine.arrays import Floats
from engine.derived import derived
from engine.fitting.model import Model, Penalty
from engine.fitting.penalized import path_of
from engine.fitting.problem import Problem
from engine.fitting.ridge import RidgePath
from engine.numbers import format_number, significant
from engine.tabs.regularization.arithmetic import PENALTY_TITLES

Span = tuple[float, float]

PREVIEWED: Penalty = "lasso"
INVITATION = "The model itself has no penalty yet."
UNFINISHED = "The solver could not reach the optimum. Try a larger α, a lower degree or standardizing."


@dataclass(frozen=True)
class AlphaRange:
    """The range of α that matters on these data.

    `model` always has a penalty. In a `preview` the user has chosen none, and the views show both.
    Across `span` the fit goes from least squares to a constant. Each `suggested` α lies between.
    """

    model: Model
    preview: bool
    span: Span
    suggested: dict[Penalty, float]


def alpha_range_of(problem: Problem, model: Model, both: bool = False) -> AlphaRange:
    """With `both`, the span suits ridge and the lasso together."""
    penalty = model.penalty or PREVIEWED
    reaches = {each: _reach(problem, replace(model, penalty=each, alpha=1.0)) for each in PENALTY_TITLES}
    suggested = {each: reach[1] for each, reach in reaches.items()}
    ends = [
        end
        for each, (span, _) in reaches.items()
        if both or not model.penalty or each == penalty
        for end in span
    ]
    shown = model if model.penalty else replace(model, penalty=penalty, alpha=suggested[penalty])
    return AlphaRange(shown, model.penalty is None, (min(ends), max(ends)), suggested)


@derived(most=4)
def _reach(problem: Problem, model: Model) -> tuple[Span, float]:
    ridge = path_of(problem, "ridge", model.standardized)
    assert isinstance(ridge, RidgePath)
    singular, scaled = ridge.svd[0], ridge.scaled
    if not len(singular) or np.abs(ridge.svd[1]).max() <= 1e-13 * np.linalg.norm(scaled.target):
        return (0.001, 100.0), 1.0  # every weight is zero at every α
    # Wide data and copied columns leave directions that are only rounding, and no α matters to those.
    real = singular[singular > 1e-12 * singular[0]][: problem.n - model.intercept]
    flatness = max(float(real[-1] / real[0]), 1e-8)
    assert model.penalty
    match model.penalty:
        case "ridge":
            top = float(singular[0]) ** 2
            low, high = top * flatness**2 / 30, 300 * top
            middle = top * (1e-4 if problem.terms.polynomial else 0.25)
        case "lasso":
            top = 2 * float(np.abs(scaled.target @ scaled.matrix).max()) / model.course_alpha(problem.n)
            low, high = top * flatness / 300, 2 * top
            middle = top * (0.01 if problem.terms.polynomial else 0.2)
        case _:
            assert_never(model.penalty)
    return (10.0 ** math.floor(math.log10(low)), significant(high, 1)), significant(middle, 1)


def alpha_grid(span: Span, count: int = 100) -> Floats:
    """Even steps on a log scale, each with three digits, so that what is shown is what is used."""
    return np.array([significant(alpha, 3) for alpha in np.geomspace(*span, count)])


def alpha_at(place: float) -> float:
    """The α at a place on a log axis."""
    return significant(10.0 ** min(max(place, -300), 300), 3)


def widened(span: Span, alpha: float) -> Span:
    """The span, grown by whole powers of ten until it holds a typed α."""
    if alpha == 0 or span[0] <= alpha <= span[1]:
        return span
    place = min(max(math.log10(alpha), -290), 290)
    return min(span[0], 10.0 ** math.floor(place)), max(span[1], 10.0 ** math.ceil(place))


def place_of(alpha: float, span: Span) -> float:
    """Where α is on a log axis across the span. Zero has no place of its own, and stands at the left end."""
    return math.log10(min(max(alpha, span[0]), span[1]))


def alpha_text(alpha: float) -> str:
    return f"α = {format_number(alpha)}"
