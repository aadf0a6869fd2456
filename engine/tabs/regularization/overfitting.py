"""What a rising degree does to the curve, the errors and the weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.document.document import Document
from engine.document.settings.regularization import Picture
from engine.errors import DataError
from engine.fitting.degrees import DegreeChoice, cross_validated
from engine.fitting.fit import Fit
from engine.fitting.folds import Scheme
from engine.fitting.model import MAX_DEGREE, Model
from engine.fitting.overfitting import (
    Sample,
    at_degree,
    errors_by_degree,
    fits_to_other_samples,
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

_FAR = 10  # times the training error


@dataclass(frozen=True, eq=False, kw_only=True)
class OverfittingPage:
    """What the Overfitting view shows."""

    curves: tuple[CurvePicture, ...]
    errors: ErrorCurves | None
    errors_title: str
    bars: WeightBars | None
    degree: int
    best_degree: int
    generated: bool
    can_grow: bool
    plain_example: bool
    alpha_range: AlphaRange
    sentence: str
    finished: bool


def _sample(document: Document) -> Sample:
    settings, problem = document.settings.regularization, document.with_model(degree=1).problem()
    return sample_of(problem, Scheme(settings.folds, settings.seed), settings.more_data)


def overfitting_page(document: Document, notation: Notation) -> OverfittingPage:
    settings = document.settings.regularization
    return overfitting(_sample(document), document.model, settings.picture, settings.degrees)


def with_curing_penalty(document: Document) -> Document:
    """Ridge, at the α with the least validation error at the model's degree."""
    sample, ridge = _sample(document), replace(document.model, penalty="ridge", alpha=0.0)
    alphas = alpha_grid(alpha_range_of(at_degree(sample, ridge.degree), ridge).span, 60)
    return document.with_model(penalty="ridge", alpha=sample.validate(ridge, alphas).best_alpha)


def overfitting(sample: Sample, model: Model, picture: Picture, degrees: Sequence[int]) -> OverfittingPage:
    problem = at_degree(sample, model.degree)
    lone = problem.lone_source is not None
    compared = sorted({degree for degree in degrees if 1 <= degree <= MAX_DEGREE})[:3] or [model.degree]
    comparing = picture in ("overlaid", "side by side")
    highest = max(model.degree, compared[-1] if comparing else 1)
    with stage(0, 0.1):
        fit = sample.fit(model)
    with stage(0.1, 1):
        choice = errors_by_degree(sample, replace(model, degree=1), highest)
    if len(choice.errors) < highest:
        at_degree(sample, highest)  # powers that are too large have a message of their own
        raise DataError(UNFINISHED)

    def drawn(title: str, fits: dict[str, Fit], others: Sequence[Fit] = ()) -> CurvePicture:
        held = sample.fresh if picture == "errors" else None
        return curve_picture(title, fits, held, sample.recipe, ("other samples", others))

    title = f"Degree {model.degree}" + (
        f", {model.penalty} {alpha_text(model.alpha)}" if model.penalty else ""
    )
    others = fits_to_other_samples(sample, model) if picture == "samples" and lone else []
    fits, bars = {"": fit}, None
    curves: tuple[CurvePicture, ...] = (drawn(title, fits, others),)
    if comparing:
        fits = {f"degree {degree}": sample.fit(replace(model, degree=degree)) for degree in compared}
        apart = picture == "side by side" or not lone
        curves = (
            tuple(drawn(name.capitalize(), {"": each}) for name, each in fits.items())
            if apart
            else (drawn("", fits),)
        )
        sentence = _comparison(choice, compared)
    elif picture == "weights":
        plain = sample.fit(replace(model, penalty=None, standardize=model.standardized))
        bars = weight_bars("The weights", fit, plain if model.penalized else None)
        sentence = _weight_growth(fit, sample.fit(replace(model, degree=1)), plain)
    elif others:
        sentence = _jumpiness(curves[0], sample.recipe is not None)
    elif picture == "samples":
        sentence = "Curves from other samples can be drawn only for a model with one numeric feature."
    elif picture == "curve":
        sentence = f"The MSE on the training rows is {format_number(fit.metrics.mse)}."
    else:
        sentence = _verdict(choice, model.degree) + _by_folds(sample, model, choice)
    finished = all(each.finished for each in (*fits.values(), *others))
    return OverfittingPage(
        curves=curves,
        errors=_error_curves(choice) if picture == "errors" else None,
        errors_title=f"On {len(sample.fresh)} fresh points"
        if sample.fresh
        else f"Mean of {min(sample.scheme.folds, problem.n):,} folds",
        bars=bars,
        degree=model.degree,
        best_degree=choice.best_degree,
        generated=sample.recipe is not None,
        can_grow=sample.can_grow,
        plain_example=not lone or problem.n < 10,
        alpha_range=alpha_range_of(problem, model),
        sentence=sentence if finished else UNFINISHED,
        finished=finished,
    )


def _error_curves(choice: DegreeChoice) -> ErrorCurves:
    degrees, best = np.arange(1.0, len(choice.errors) + 1), choice.best_degree - 1
    notes = {best: f"best: {choice.best_degree}"}
    curves = error_curves(degrees, choice.training_errors, choice.errors, choice.standard_errors, best, notes)
    return curves.with_limit(choice.limit)


def _verdict(choice: DegreeChoice, degree: int) -> str:
    best = choice.best_degree
    training, validation = float(choice.training_errors[degree - 1]), float(choice.errors[degree - 1])
    scores = f"Training MSE {format_number(training)}, validation MSE {format_number(validation)}."
    if degree == best and validation > _FAR * training:
        return f"{scores} No degree tried does clearly better, yet it overfits. A penalty may help."
    if degree == best:
        return f"{scores} Degree {best} is the lowest within one standard error of the least error."
    if degree < best:
        return f"{scores} Underfitting: the model is too stiff, and degree {best} does better."
    if validation <= max(choice.limit, choice.errors[best - 1] + choice.standard_errors[best - 1]):
        return f"{scores} Degree {best} is simpler, and does about as well."
    return f"{scores} Overfitting: the model follows the noise, and degree {best} does better."


def _by_folds(sample: Sample, model: Model, choice: DegreeChoice) -> str:
    """Real data have no fresh points, so say where `choose_degree` would choose otherwise."""
    if sample.fresh is None or sample.problem.n < 3:
        return ""
    try:
        best = cross_validated(sample.problem, replace(model, degree=1), sample.scheme).best_degree
    except DataError:
        return ""
    return f" Without fresh points, cross-validation picks degree {best}." * (best != choice.best_degree)


def _comparison(choice: DegreeChoice, degrees: Sequence[int]) -> str:
    training, validation = (
        listed([format_number(float(errors[degree - 1])) for degree in degrees])
        for errors in (choice.training_errors, choice.errors)
    )
    return (
        f"At degree {listed([*map(str, degrees)])} the training MSE is {training}. "
        f"The validation MSE is {validation}."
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
