"""What a rising degree does to the curve, the errors and the weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.regularization import Picture
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.fitting.model import MAX_DEGREE, Model
from engine.fitting.overfitting import (
    DegreeProblem,
    Sample,
    at_degree,
    errors_by_degree,
    fits_to_other_samples,
    highest_degree,
    sample_of,
)
from engine.numbers import format_number, listed
from engine.progress import stage
from engine.tabs.regularization.alpha_range import (
    UNFINISHED,
    AlphaRange,
    alpha_grid,
    alpha_range_of,
    alpha_text,
)
from engine.tabs.regularization.curves import CurvePicture, curve_picture
from engine.tabs.regularization.errors import ErrorCurves, error_curves
from engine.tabs.regularization.weights import WeightBars, penalized_units, weight_bars, weight_name
from engine.working.notation import Notation

_CLEARLY = 1.25  # times the least validation error
_FAR = 10  # times the training error


@dataclass(frozen=True, eq=False, kw_only=True)
class OverfittingPage:
    """What the Overfitting view shows.

    `curing_alpha` is the ridge α with the least validation error at the model's degree.
    """

    curves: tuple[CurvePicture, ...]
    errors: ErrorCurves | None
    bars: WeightBars | None
    degree: int
    best_degree: int
    curing_alpha: float
    generated: bool
    can_grow: bool
    plain_example: bool
    alpha_range: AlphaRange
    sentence: str
    finished: bool


def overfitting_page(document: Document, notation: Notation) -> OverfittingPage:
    settings, problem = document.settings.regularization, document.with_model(degree=1).problem()
    sample = sample_of(problem, settings.validation_set, settings.more_data)
    return overfitting(sample, document.model, settings.picture, settings.degrees)


def overfitting(sample: Sample, model: Model, picture: Picture, degrees: Sequence[int]) -> OverfittingPage:
    degree_problem = at_degree(sample, model.degree)
    lone = degree_problem.problem.lone_feature is not None
    compared = sorted({degree for degree in degrees if 1 <= degree <= MAX_DEGREE})[:3] or [model.degree]
    comparing = picture in ("overlaid", "side by side")
    highest = max(highest_degree(sample), model.degree, *(compared if comparing else ()))
    with stage(0, 0.1):
        fit = degree_problem.fit(model)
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
        fits = {f"degree {degree}": at_degree(sample, degree).fit(model) for degree in compared}
        apart = picture == "side by side" or not lone
        curves = (
            tuple(drawn(name.capitalize(), {"": each}) for name, each in fits.items())
            if apart
            else (drawn("", fits),)
        )
        sentence = _comparison([at_degree(sample, degree) for degree in compared], model)
    elif picture == "weights":
        plain = degree_problem.fit(replace(model, penalty=None, standardize=model.standardized))
        bars = weight_bars("The weights", fit, plain if model.penalized else None)
        sentence = _weight_growth(fit, at_degree(sample, 1).fit(model), plain)
    elif others:
        sentence = _jumpiness(curves[0], sample.recipe is not None)
    elif picture == "samples":
        sentence = "Curves from other samples can be drawn only for a model with one numeric feature."
    elif picture == "curve":
        sentence = f"The MSE on the training rows is {format_number(_errors(degree_problem, fit)[0])}."
    else:
        sentence = _verdict(degree_problem, fit, best + 1, validation)
    finished = all(each.finished for each in (*fits.values(), *others))
    return OverfittingPage(
        curves=curves,
        errors=errors if picture == "errors" else None,
        bars=bars,
        degree=model.degree,
        best_degree=best + 1,
        curing_alpha=_curing_alpha(degree_problem, replace(model, penalty="ridge", alpha=0.0)),
        generated=sample.recipe is not None,
        can_grow=sample.can_grow,
        plain_example=not lone or len(sample.training) < 10,
        alpha_range=alpha_range_of(degree_problem.problem, model),
        sentence=sentence if finished else UNFINISHED,
        finished=finished,
    )


@derived()
def _curing_alpha(degree_problem: DegreeProblem, ridge: Model) -> float:
    return degree_problem.best_alpha(
        ridge, alpha_grid(alpha_range_of(degree_problem.problem, ridge).span, 60)
    )


def _errors(degree_problem: DegreeProblem, fit: Fit) -> tuple[float, float]:
    training, validation = degree_problem.errors(fit.working_weights[None])
    return float(training[0]), float(validation[0])


def _verdict(degree_problem: DegreeProblem, fit: Fit, best: int, by_degree: Floats) -> str:
    degree, (training, validation) = fit.model.degree, _errors(degree_problem, fit)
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


def _comparison(degree_problems: Sequence[DegreeProblem], model: Model) -> str:
    training, validation = zip(
        *(_errors(degree_problem, degree_problem.fit(model)) for degree_problem in degree_problems),
        strict=True,
    )
    degrees = listed([str(degree_problem.problem.model.degree) for degree_problem in degree_problems])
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
