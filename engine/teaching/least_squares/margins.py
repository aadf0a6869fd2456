"""The confidence and prediction intervals around one prediction, as working."""

import math

from engine.assessment.inference import Intervals, critical_t, infer
from engine.fitting.fit import Fit
from engine.teaching.least_squares.digits import MOST_DECIMALS, as_operand, as_tex, as_text
from engine.teaching.steps import Step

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
    t = critical_t(found.degrees_of_freedom, level)
    error, noise = as_operand(narrow / t, places), as_operand(found.residual_standard_error, places)

    def step(key: str, title: str, factor: str, numbers: str, margin: float, sentence: str) -> Step:
        worked = (
            rf"= {as_tex(centre, places)} \pm {as_tex(t, 3)} {numbers}",
            rf"= [{as_tex(centre - margin, places)},\ {as_tex(centre + margin, places)}]",
        )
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
            rf"\times {error}",
            narrow,
            f"The mean {fit.model.target} of all cases like this probably lies here. "
            "SE is ŷ's standard error.",
        ),
        step(
            "new_case",
            "prediction interval",
            rf"\sqrt{{{_SE}^2 + s^2}}",
            rf"\sqrt{{{error}^2 + {noise}^2}}",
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
