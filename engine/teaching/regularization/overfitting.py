"""What a rising degree does to the curve, the errors and the weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engine.arrays import Floats
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.fitting.model import MAX_DEGREE, Model
from engine.fitting.overfitting import (
    Rung,
    Sample,
    errors_by_degree,
    fits_to_other_samples,
    highest_degree,
    rung_of,
)
from engine.numbers import format_number, listed
from engine.progress import stage
from engine.teaching.regularization.choices import Picture
from engine.teaching.regularization.curves import CurvePicture, curve_picture
from engine.teaching.regularization.dial import UNFINISHED, Dial, alpha_grid, alpha_text, dial_of
from engine.teaching.regularization.errors import ErrorCurves, error_curves
from engine.teaching.regularization.weights import WeightBars, penalized_units, weight_bars, weight_name

_CLEARLY = 1.25  # times the least validation error
_FAR = 10  # times the training error


@dataclass(frozen=True, eq=False)
class Overfitting:
    """`curing_alpha` is the ridge α with the least validation error at the model's degree."""

    curves: tuple[CurvePicture, ...]
    errors: ErrorCurves | None
    bars: WeightBars | None
    degree: int
    best_degree: int
    curing_alpha: float
    generated: bool
    can_grow: bool
    plain_example: bool
    dial: Dial
    sentence: str
    finished: bool


def overfitting(sample: Sample, model: Model, picture: Picture, degrees: Sequence[int]) -> Overfitting:
    rung = rung_of(sample, model.degree)
    lone = rung.problem.lone_feature is not None
    compared = sorted({degree for degree in degrees if 1 <= degree <= MAX_DEGREE})[:3] or [model.degree]
    comparing = picture in ("overlaid", "side by side")
    highest = max(highest_degree(sample), model.degree, *(compared if comparing else ()))
    with stage(0, 0.1):
        fit = rung.fit(model)
    with stage(0.1, 1):
        training, validation = errors_by_degree(sample, replace(model, degree=1), highest)
    if not len(validation):
        raise DataError(UNFINISHED)
    # Among equal errors, rounding must not pick a higher degree.
    best = int(np.argmax(validation <= validation.min() * (1 + 1e-9)))
    notes = {best: f"best: {best + 1}"}
    errors = error_curves(np.arange(1.0, len(training) + 1), training, validation, None, best, notes)

    def drawn(title: str, fits: dict[str, Fit], others: Sequence[Fit] = ()) -> CurvePicture:
        held = sample.validation if picture == "errors" or (comparing and not lone) else None
        return curve_picture(title, fits, held, sample.recipe, ("other samples", others))

    title = f"Degree {model.degree}" + (
        f", {model.penalty} {alpha_text(model.alpha)}" if model.penalty else ""
    )
    others = fits_to_other_samples(sample, model) if picture == "samples" and lone else []
    fits, bars = {"": fit}, None
    curves: tuple[CurvePicture, ...] = (drawn(title, fits, others),)
    if comparing:
        fits = {f"degree {degree}": rung_of(sample, degree).fit(model) for degree in compared}
        apart = picture == "side by side" or not lone
        curves = (
            tuple(drawn(name.capitalize(), {"": each}) for name, each in fits.items())
            if apart
            else (drawn("", fits),)
        )
        sentence = _comparison([rung_of(sample, degree) for degree in compared], model)
    elif picture == "weights":
        plain = rung.fit(replace(model, penalty=None, standardize=model.standardized))
        bars = weight_bars("The weights", fit, plain if model.penalized else None)
        sentence = _weight_growth(fit, rung_of(sample, 1).fit(model), plain)
    elif others:
        sentence = _jumpiness(curves[0], sample.recipe is not None)
    elif picture == "samples":
        sentence = "Curves from other samples can be drawn only for a model with one numeric feature."
    elif picture == "curve":
        sentence = f"The MSE on the training rows is {format_number(_errors(rung, fit)[0])}."
    else:
        sentence = _verdict(rung, fit, best + 1, validation)
    finished = all(each.finished for each in (*fits.values(), *others))
    return Overfitting(
        curves,
        errors if picture == "errors" else None,
        bars,
        model.degree,
        best + 1,
        _curing_alpha(rung, replace(model, penalty="ridge", alpha=0.0)),
        sample.recipe is not None,
        sample.can_grow,
        plain_example=not lone or len(sample.training) < 10,
        dial=dial_of(rung.problem, model),
        sentence=sentence if finished else UNFINISHED,
        finished=finished,
    )


@lru_cache(maxsize=2)
def _curing_alpha(rung: Rung, ridge: Model) -> float:
    return rung.best_alpha(ridge, alpha_grid(dial_of(rung.problem, ridge).span, 60))


def _errors(rung: Rung, fit: Fit) -> tuple[float, float]:
    training, validation = rung.errors(fit.working_weights[None])
    return float(training[0]), float(validation[0])


def _verdict(rung: Rung, fit: Fit, best: int, by_degree: Floats) -> str:
    degree, (training, validation) = fit.model.degree, _errors(rung, fit)
    scores = f"Training MSE {format_number(training)}, validation MSE {format_number(validation)}."
    if degree == best and validation > _FAR * training:
        return f"{scores} No degree tried does better, yet it overfits. A penalty may help."
    if degree == best:
        return f"{scores} No degree tried does better."
    if validation <= _CLEARLY * by_degree[best - 1]:
        return f"{scores} That is close to the best, at degree {best}."
    if degree < best:
        return f"{scores} Underfitting: the model is too stiff, and degree {best} does better."
    return f"{scores} Overfitting: the model follows the noise, and degree {best} does better."


def _comparison(rungs: Sequence[Rung], model: Model) -> str:
    training, validation = zip(*(_errors(rung, rung.fit(model)) for rung in rungs), strict=True)
    degrees = listed([str(rung.problem.model.degree) for rung in rungs])
    return (
        f"At degree {degrees} the training MSE is {listed([*map(format_number, training)])}. "
        f"The validation MSE is {listed([*map(format_number, validation)])}."
    )


def _weight_growth(fit: Fit, line: Fit, plain: Fit) -> str:
    largest, first, free = (float(np.abs(penalized_units(each)).max()) for each in (fit, line, plain))
    opening = f"The largest {weight_name(fit.model)} is {format_number(largest)} in size"
    if fit.model.penalized:
        return f"{opening}. Without the penalty it would be {format_number(free)}."
    if fit.model.degree == 1:
        return f"{opening}. Raise the degree and watch the weights."
    moral = " Huge weights of opposite signs nearly cancel." if largest > 100 * first > 0 else ""
    return f"{opening}, against {format_number(first)} at degree 1.{moral}"


def _jumpiness(picture: CurvePicture, generated: bool) -> str:
    curves = np.clip(picture.faint, -1e150, 1e150)
    spread = float(curves.std(axis=0, ddof=1).mean())
    spread = spread if spread > 1e-10 * np.abs(curves).max() else 0.0
    source = "fresh samples" if generated else "redraws of the training rows"
    return (
        f"The same model on {len(curves)} {source}. "
        f"From one to the next, a prediction typically varies by {format_number(spread)}."
    )
