"""One-click cures for a broken assumption. Each changes the shared model, from its training rows alone."""

from dataclasses import dataclass, replace

import numpy as np

from engine.assessment.errors import errors_of
from engine.assessment.verdicts import Assumption
from engine.data.formula import Formula
from engine.document.document import Document
from engine.document.settings.residuals import Remedy
from engine.errors import DataError
from engine.fitting.model import MAX_DEGREE
from engine.fitting.validation import choose_alpha
from engine.numbers import count_of, superscript

REMEDIES: dict[Assumption, tuple[Remedy, ...]] = {
    "linearity": ("power", "log"),
    "independence": (),
    "normality": ("log",),
    "equal variance": ("log", "weights", "robust"),
    "multicollinearity": ("ridge",),
}

_RIDGE_ALPHAS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4)


@dataclass(frozen=True)
class Offer:
    """A remedy on offer.

    It is `applied` if the model has it already. Otherwise an `obstacle` says why it cannot be.
    """

    remedy: Remedy
    title: str
    obstacle: str = ""
    applied: bool = False


def offer(document: Document, remedy: Remedy) -> Offer:
    applied = remedy != "power" and without_remedy(document, remedy) is not None
    title = {
        "power": _power_title(document),
        "log": "Log the target",
        "weights": "Weight the rows",
        "robust": "Use robust errors",
        "ridge": "Use ridge",
    }[remedy]
    return Offer(remedy, title, "" if applied else _obstacle(document, remedy), applied)


def with_remedy(document: Document, remedy: Remedy) -> Document:
    """The document with the remedy applied, and set to show the before and after."""
    if obstacle := _obstacle(document, remedy):
        raise DataError(obstacle)
    match remedy:
        case "power":
            cured = document.with_model(degree=document.model.degree + 1)
        case "log":
            table, name = document.table.with_computed(Formula("log", (document.model.target,)))
            features = [feature for feature in document.model.features if feature != name]
            # Row weights describe the spread of the old target.
            cured = replace(document, table=table).with_model(
                target=name, features=features, row_weights=None, estimated_weights=False
            )
        case "weights":
            cured = document.with_model(row_weights=None, estimated_weights=True)
        case "robust":
            cured = document.with_model(robust_errors=True)
        case "ridge":
            model = replace(document.model, penalty="ridge", standardize=None)
            best = choose_alpha(document.table, model, _RIDGE_ALPHAS, split=document.split).best_alpha
            cured = replace(document, model=replace(model, alpha=best))
    cured.fit()  # so that a model that cannot be fitted is refused, not applied
    return cured.with_settings(replace(cured.settings.residuals, remedy=remedy))


def without_remedy(document: Document, remedy: Remedy) -> Document | None:
    """The same model but for this remedy, or None if it does not have it."""
    model = document.model
    match remedy:
        case "power" if model.degree > 1:
            return document.with_model(degree=model.degree - 1)
        case "log" if (formula := document.table.column(model.target).formula) and formula.operation == "log":
            return (
                None
                if formula.sources[0] in model.features
                else document.with_model(target=formula.sources[0])
            )
        case "weights" if model.weighted:
            return replace(document, model=model.unweighted())
        case "robust" if model.robust_errors and not model.penalized:
            return document.with_model(robust_errors=False)
        case "ridge" if model.penalty == "ridge" and model.penalized:
            return document.with_model(penalty=None)
    return None


def _numeric_features(document: Document) -> list[str]:
    return document.table.numeric_among(document.model.features)


def _power_title(document: Document) -> str:
    power, names = superscript(min(document.model.degree + 1, MAX_DEGREE)), _numeric_features(document)
    if len(names) > 1:
        return f"Add x{power} for each feature"
    return f"Add {names[0] if names and len(names[0]) <= 14 else 'x'}{power}"


def _obstacle(document: Document, remedy: Remedy) -> str:
    model, table = document.model, document.table
    match remedy:
        case "power" if not _numeric_features(document):
            return "Text features have no squares."
        case "power" if model.degree == MAX_DEGREE:
            return f"The degree is at its limit of {MAX_DEGREE}."
        case "log" if table.column(model.target).kind == "date":
            return "A date has no logarithm."
        case "log":
            # Test rows count too, or they would drop out of the test score unseen.
            values = table.column(model.target).values[table.usable(model.columns)]
            if count := int(np.count_nonzero(values <= 0)):
                return f"A log needs y > 0, and “{model.target}” is zero or less in {count_of(count, 'row')}."
        case "weights" if errors_of(document.plain_fit()).perfect:
            return "Row weights come from the residuals, and least squares leaves none here."
        case "robust" if model.penalized:
            return "Under a penalty there are no standard errors."
        case "robust" if errors_of(document.fit()).leverage.max() == 1:
            return "Robust errors are undefined while a row has a leverage of 1."
        case "ridge" if document.problem().n < 3:
            return "Choosing α for ridge takes at least 3 rows."
    return ""
