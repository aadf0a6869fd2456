"""Applying a remedy to the shared model, taking it back, and saying what it changed."""

from dataclasses import dataclass, replace

import numpy as np

from engine.assessment.inference import infer
from engine.assessment.remedies import Remedy, RemedyKind, with_feature_swapped
from engine.assessment.verdicts import Assumption
from engine.document.document import Document
from engine.fitting.fit import Fit
from engine.fitting.model import MAX_DEGREE
from engine.numbers import format_number
from engine.tabs.residuals.comparison import parameters, side_by_side
from engine.working.notation import Symbols
from engine.working.steps import WorkedColumn, WorkedTable

REMEDIES: dict[Assumption, tuple[RemedyKind, ...]] = {
    "linearity": ("power", "log_feature", "log", "logs", "interaction", "intercept"),
    "independence": (),
    "normality": ("log", "logs"),
    "equal variance": ("log", "logs", "weights", "robust"),
    "multicollinearity": ("ridge",),
}
_MOST_WEIGHTS = 4  # side by side
# A weight moves far if it changes by half, and by enough to show in the predictions.
_FAR_SHARE, _FAR_SDS = 0.5, 0.1


@dataclass(frozen=True, eq=False)
class Changes:
    """What a remedy did to the weights, or for robust errors to their standard errors."""

    table: WorkedTable
    sentence: str


def with_remedy(document: Document, remedy: Remedy) -> Document:
    """The document with the remedy applied, and set to show the before and after."""
    table, model = remedy.applied(document.table, document.model)
    cured = replace(document, table=table, model=model)
    cured.fit()  # so that a model that cannot be fitted is refused, not applied
    places = tuple(place for place, name in enumerate(model.features) if name not in document.model.features)
    settings = replace(
        cured.settings.residuals,
        remedy=remedy.kind,
        remedy_places=places,
        remedy_degrees=model.degree - document.model.degree,
    )
    return cured.with_settings(settings)


def without_remedy(document: Document) -> Document | None:
    """The same model but for the latest remedy, or None if it no longer has it."""
    model, settings = document.model, document.settings.residuals
    made = [model.features[place] for place in settings.remedy_places if 0 <= place < len(model.features)]
    earlier = None

    def source(name: str, operation: str) -> str | None:
        formula = document.table.column(name).formula
        return formula.sources[0] if formula and formula.operation == operation else None

    match settings.remedy:
        case "power" if made and all(source(name, "power") in model.features for name in made):
            earlier = model.with_features([name for name in model.features if name not in made])
            if model.degree == 1 and -MAX_DEGREE < settings.remedy_degrees < 0:
                earlier = replace(earlier, degree=1 - settings.remedy_degrees)
        case "power" if model.degree > settings.remedy_degrees > 0:
            earlier = replace(model, degree=model.degree - settings.remedy_degrees)
        case "log" | "logs" | "log_feature":
            target = model.target if settings.remedy == "log_feature" else source(model.target, "log")
            sources = {name: found for name in made if (found := source(name, "log"))}
            if target and target not in model.features and len(sources) == len(settings.remedy_places):
                earlier = replace(model, target=target)
                for name, found in sources.items():
                    earlier = with_feature_swapped(earlier, name, found)
        case "interaction" if model.interactions:
            earlier = replace(model, interactions=model.interactions[:-1])
        case "intercept" if model.intercept:
            earlier = replace(model, intercept=False)
        case "weights" if model.weighted:
            earlier = model.unweighted()
        case "robust" if model.robust_errors and not model.penalized:
            earlier = replace(model, robust_errors=False)
        case "ridge" if model.penalty == "ridge" and model.penalized:
            earlier = replace(model, penalty=None)
    if earlier is None:
        return None
    return replace(document, model=earlier).with_settings(replace(settings, remedy=None))


def changes(remedy: RemedyKind, earlier: Fit, fit: Fit, names: Symbols) -> Changes:
    if remedy == "robust":
        usual, robust = (
            dict(zip(parameters(each, names), infer(each).standard_errors.tolist(), strict=False))
            for each in (earlier, fit)
        )
        sentence = "The fit is the same, and so is the spread. Only the standard errors change."
        return Changes(side_by_side(("usual", "robust (HC3)"), usual, robust), sentence)
    before, after = (
        dict(zip(each.term_names, each.weights.tolist(), strict=True)) for each in (earlier, fit)
    )
    sizes = dict(zip(earlier.term_names, earlier.problem.scaled(True).scales.tolist(), strict=True))
    moves = {name: abs(after[name] - before[name]) * sizes[name] for name in before if name in after}
    if remedy == "ridge":
        table = side_by_side(("no penalty", "ridge"), parameters(earlier, names), parameters(fit, names))
    else:
        terms = list(before | after)
        shown = sorted(terms, key=lambda name: -moves.get(name, np.inf))[:_MOST_WEIGHTS]
        heading = "weight" if len(shown) == len(terms) else f"{len(shown)} of {len(terms):,} weights"
        cells = [
            WorkedColumn(name, np.array([before.get(name, np.nan), after.get(name, np.nan)]))
            for name in terms
            if name in shown
        ]
        table = WorkedTable((WorkedColumn(heading, ["before", "after"]), *cells))
    sentence, least = _what_changed(remedy, earlier, fit), _FAR_SDS * float(earlier.problem.y.std())
    same_units = earlier.model.target == fit.model.target
    far = [
        name
        for name, move in moves.items()
        if (move > max(least, _FAR_SHARE * abs(before[name]) * sizes[name]) if same_units else False)
        or (before[name] * after[name] < 0 and abs(before[name]) * sizes[name] > least)
    ]
    if far:
        # A weight that now shares its feature with a new term has a new meaning, so the others come first.
        roots = {term.name: set(term.sources) for term in fit.problem.terms.all}
        shared = set[str]().union(*(sources for term, sources in roots.items() if term not in before))
        name = max(far, key=lambda each: (shared.isdisjoint(roots[each]), moves[each]))
        sentence += f" The weight of “{name}” moves far: "
        sentence += f"from {format_number(before[name])} to {format_number(after[name])}."
        sentence += " Read it together with the new term." * (not shared.isdisjoint(roots[name]))
    return Changes(table, sentence)


def _what_changed(remedy: RemedyKind, earlier: Fit, fit: Fit) -> str:
    match remedy:
        case "log" | "logs":
            return f"Errors are now in units of {fit.model.target}, so do not compare RMSE or R² with before."
        case "weights":
            return "Rows with a wide spread now count for less. The tests read the weighted residuals."
        case "ridge":
            return f"Ridge at α = {format_number(fit.model.alpha)} steadies the weights. The overlap stays."
        case _:
            rmse = [format_number(each.metrics.rmse) for each in (earlier, fit)]
            return f"The training RMSE goes from {rmse[0]} to {rmse[1]}."
