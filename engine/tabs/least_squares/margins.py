"""The confidence and prediction intervals around one prediction, as working."""

import math

from engine.assessment.inference import Intervals, critical_t, infer
from engine.fitting.fit import Fit
from engine.working.arithmetic import (
    Expression,
    difference,
    holds,
    number,
    product,
    root,
    sign,
    squared,
    total,
)
from engine.working.digits import MOST_DECIMALS, as_text
from engine.working.steps import Step

_SE = r"\mathrm{SE}"


def interval_steps(fit: Fit, around: Intervals, level: float, decimals: int | None) -> tuple[Step, ...]:
    """For the first prediction in `around`. There are none where the rows cannot measure the noise."""
    centre = float(around.predictions[0])
    narrow, wide = (float(high[0]) - centre for high in (around.confidence_high, around.prediction_high))
    found = infer(fit, level)
    if not (0 < wide < math.inf and found.residual_standard_error):
        return ()
    # Three digits of the narrower margin: more would claim a precision that it does not have.
    digits = max(0, 2 - math.floor(math.log10(max(narrow, wide / 1000))))
    places = decimals if decimals is not None else digits if digits <= MOST_DECIMALS else None
    critical = critical_t(found.degrees_of_freedom, level)
    t, middle, error = number(critical, 3), number(centre, places), number(narrow / critical, places)
    # A case with a row weight has noise of its own.
    noise = number(math.sqrt(max(wide**2 - narrow**2, 0)) / critical, places)

    def step(key: str, title: str, factor: str, spread: Expression, margin: float, sentence: str) -> Step:
        reach, low, high = (
            product(t, spread),
            number(centre - margin, places),
            number(centre + margin, places),
        )
        exact = holds(difference(middle, reach), low) and holds(total([middle, reach]), high)
        worked = (rf"= {middle.tex} \pm {reach.tex}", rf"{sign(exact)} [{low.tex},\ {high.tex}]")
        return Step(
            key,
            f"{100 * level:g}% {title}",
            rf"\hat{{y}} \pm t {factor}",
            "\n".join(worked),
            sentence,
            margin,
        )

    return (
        step(
            "confidence",
            "confidence interval",
            rf"\times {_SE}",
            error,
            narrow,
            f"If the assumptions hold, {100 * level:g}% of intervals made this way contain the mean "
            f"{fit.model.target} of all cases like this. SE is ŷ's standard error.",
        ),
        step(
            "new_case",
            "prediction interval",
            rf"\sqrt{{{_SE}^2 + s^2}}",
            root(total([squared(error), squared(noise)])),
            wide,
            f"One new case probably lies from {as_text(centre - wide, places)} "
            f"to {as_text(centre + wide, places)}.",
        ),
    )


def why_no_intervals(fit: Fit, level: float) -> str:
    found = infer(fit, level)
    if found.residual_standard_error == 0:
        return "A perfect fit leaves no noise to measure."
    if fit.redundancy and found.degrees_of_freedom:
        return "The rows do not settle this prediction."
    return found.note
