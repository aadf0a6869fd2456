"""How the weights shrink as α grows."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.regularization import Panel
from engine.fitting.fit import Fit, fit_problem, kept_fit
from engine.fitting.lasso import LassoPath
from engine.fitting.model import Model
from engine.fitting.penalized import path_of, weights_along
from engine.fitting.problem import Problem
from engine.fitting.validation import mean_squared_errors
from engine.numbers import count_of, format_number, listed, significant
from engine.tabs.regularization.alpha_range import (
    UNFINISHED,
    AlphaRange,
    Span,
    alpha_range_of,
    alpha_text,
    place_of,
    widened,
)
from engine.tabs.regularization.arithmetic import PENALTY_TITLES, arithmetic_text, equivalent_text
from engine.tabs.regularization.curves import CurvePicture, curve_picture
from engine.tabs.regularization.weights import (
    WeightBars,
    WeightScale,
    penalized_units,
    weight_bars,
    zero_count,
)
from engine.working.notation import Notation
from engine.working.steps import WorkedColumn, WorkedTable

_MOST_NAMED = 12
_UNPENALIZED = (
    "The model has no penalty, so it is at the left of both paths. As α grows, ridge shrinks the weights, "
    "and the lasso takes them to exactly 0. Pick one, or drag α along its path."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Paths:
    """Every weight against α.

    `heights` has a row for each of the `places`, which are log₁₀ α, and a column for each term.
    `named` are the terms that matter most, in that order. Where the solver failed, the heights are NaN.
    """

    title: str
    y_name: str
    names: list[str]
    places: Floats
    heights: Floats
    named: Ints
    scale: WeightScale


@dataclass(frozen=True, eq=False)
class PathPicture:
    """The paths, with the present α at `place` and the present weights at `heights`."""

    paths: Paths
    place: float
    heights: Floats
    alpha: str


AnyPanel = PathPicture | WeightBars | WorkedTable | CurvePicture


@dataclass(frozen=True, eq=False, kw_only=True)
class ShrinkagePage:
    """What the Shrinkage view shows."""

    alpha_range: AlphaRange
    panel: Panel
    panels: tuple[AnyPanel, ...]
    arithmetic: str
    equivalent: str
    sentence: str
    finished: bool
    plain_example: bool


def shrinkage(
    problem: Problem, model: Model, side_by_side: bool, panel: Panel | None, notation: Notation
) -> ShrinkagePage:
    """One penalty's path beside a `panel`, or that panel for both. With no penalty, both paths at α = 0."""
    alpha_range = alpha_range_of(problem, model, side_by_side)
    model, span = alpha_range.model, widened(alpha_range.span, alpha_range.model.alpha)
    if alpha_range.preview:
        model, side_by_side, panel = replace(model, alpha=0.0), True, "path"
    models = [replace(model, penalty=each) for each in PENALTY_TITLES] if side_by_side else [model]
    fits = [fit_problem(problem, each) for each in models]
    plain = kept_fit(problem, replace(model.plain(), standardize=model.standardized))
    panel = panel or ("path" if side_by_side else "fit" if problem.lone_source else "weights")
    kinds: list[Panel] = [panel] if side_by_side or panel == "path" else ["path", panel]
    lines = [arithmetic_text(fit.model, penalized_units(fit), _sse(fit), problem.n, notation) for fit in fits]
    finished = all(fit.finished for fit in fits)
    sentence = _UNPENALIZED if alpha_range.preview else _sentence(fits, plain)
    return ShrinkagePage(
        alpha_range=alpha_range,
        panel=panel,
        panels=tuple(_panel(kind, fit, plain, span, models) for fit in fits for kind in kinds),
        arithmetic="" if alpha_range.preview else "\n".join(f"{line}." for line in lines),
        equivalent=equivalent_text(models[-1], problem.n),
        sentence=sentence if finished else UNFINISHED,
        finished=finished,
        plain_example=len(problem.terms) == 1,
    )


def _sse(fit: Fit) -> float:
    factor = fit.problem.factor
    error = mean_squared_errors(fit.working_weights[None], factor, factor, fit.model.intercept)
    return float(error[0]) * factor.mass


def _panel(kind: Panel, fit: Fit, plain: Fit, span: Span, models: list[Model]) -> AnyPanel:
    model = fit.model
    assert model.penalty
    title = PENALTY_TITLES[model.penalty]
    match kind:
        case "path":
            paths = _named_paths(fit.problem, replace(model, alpha=1.0), span, replace(models[-1], alpha=1.0))
            heights = paths.scale.heights(penalized_units(fit))
            # The marker stops at the end of the scale, over a number that is not this α.
            text = "← " * (model.alpha < span[0]) + alpha_text(model.alpha) + " →" * (model.alpha > span[1])
            return PathPicture(paths, place_of(model.alpha, span), heights, text)
        case "weights":
            zeros = f"{zero_count(fit):,} of {len(fit.weights):,} at zero"
            return weight_bars(f"{title}: {zeros}" if len(models) > 1 else zeros, fit, plain)
        case "fit":
            return curve_picture(title, {"fit": fit}, faint=("least squares", [plain]))
        case "numbers":
            columns = {"least\nsquares": plain.weights, model.penalty: fit.weights}
            if model.standardized:
                columns[f"{model.penalty},\nper SD"] = fit.standardized_weights
            numbers = [
                WorkedColumn(heading, weights, (float(np.count_nonzero(weights == 0)),))
                for heading, weights in columns.items()
            ]
            return WorkedTable((WorkedColumn("term", fit.term_names, ("at zero",)), *numbers), None, ("",))


@derived(most=4)
def _named_paths(problem: Problem, model: Model, span: Span, naming: Model) -> Paths:
    """Paths side by side name the same terms, and so give them the same colours."""
    return replace(_paths(problem, model, span), named=_paths(problem, naming, span).named)


@derived(most=4)
def _paths(problem: Problem, model: Model, span: Span) -> Paths:
    """For a model whose α is 1, which stands for every α."""
    assert model.penalty
    path, multiple = path_of(problem, model.penalty, model.standardized), model.course_alpha(problem.n)
    alphas = np.geomspace(*span, 120)
    if isinstance(path, LassoPath) and len(path.kinks) < 200:
        alphas = np.union1d(alphas, np.clip(path.kinks / multiple, *span))
    weights, finished = weights_along(path, alphas * multiple, problem.terms.polynomial)
    scale = WeightScale.holding(weights, path.scaled)
    heights = scale.heights(weights)
    sizes = np.trapezoid(np.abs(heights), np.log(alphas), axis=0)
    heights[~finished] = np.nan
    return Paths(
        title=f"{PENALTY_TITLES[model.penalty]} path",
        y_name=scale.axis_name(model),
        names=problem.terms.names,
        places=np.log10(alphas),
        heights=heights,
        named=np.argsort(-sizes, kind="stable")[:_MOST_NAMED],
        scale=scale,
    )


def _sentence(fits: list[Fit], plain: Fit) -> str:
    fit = fits[-1]
    count, zeros = len(fit.weights), zero_count(fit)
    if fit.model.alpha == 0:
        return "At α = 0 the penalty costs nothing, so the fit is least squares."
    if not plain.weights.any():
        return "Least squares already gives every weight zero, so a penalty has nothing to shrink."
    if len(fits) == 2:
        ridge = zero_count(fits[0]) or "none"
        return f"The lasso has {zeros:,} of {count_of(count, 'weight')} at zero, and ridge has {ridge}."
    constant = format_number(fit.problem.scaled(False).target_mean)
    if zeros == count:
        return f"Every weight is exactly zero, so the model predicts the constant {constant}."
    share = float(np.abs(penalized_units(fit)).sum() / np.abs(penalized_units(plain)).sum())
    size = f"{format_number(significant(100 * share, 3))}% of their size"
    sentence = f"The weights keep {size}."
    if fit.model.penalty == "lasso" and zeros:
        names = listed([fit.problem.terms.names[index] for index in np.flatnonzero(fit.weights == 0)])
        sentence = f"{zeros:,} of {count_of(count, 'weight')} {'is' if zeros == 1 else 'are'} zero: {names}."
    elif share < 0.01 and abs(fit.r2 or 0) < 0.02:
        return f"The weights keep {size}, so the model predicts nearly the constant {constant}."
    if fit.r2 is None:
        return sentence
    return f"{sentence} Training R² {format_number(fit.r2, 3)}, from {format_number(plain.r2, 3)}."


def shrinkage_page(document: Document, notation: Notation) -> ShrinkagePage:
    settings = document.settings.regularization
    return shrinkage(document.problem(), document.model, settings.side_by_side, settings.panel, notation)
