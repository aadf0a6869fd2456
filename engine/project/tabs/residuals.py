"""What the Residuals tab shows of a document, including how the fit was before an exclusion or a remedy."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engine.assessment.inference import infer
from engine.assessment.verdicts import Assumption, Verdict
from engine.data.generators import generate
from engine.data.splits import Split
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.model import Model
from engine.fitting.problem import Problem
from engine.numbers import format_number
from engine.project.document import Document
from engine.project.row_weights import with_current_weights
from engine.project.settings.residuals import ResidualsSettings
from engine.project.tabs.remedies import REMEDIES, Offer, offer, without_remedy
from engine.teaching.notation import Notation, Symbols, symbols
from engine.teaching.residuals.checklist import Check, checklist
from engine.teaching.residuals.choices import Remedy
from engine.teaching.residuals.comparison import Comparison, compare_fits, parameters, side_by_side
from engine.teaching.residuals.evidence import Picture, main_picture, second_picture
from engine.teaching.residuals.gallery import BREAKING_RECIPES, Gallery, gallery
from engine.teaching.residuals.influence import Influence, influence, influence_table
from engine.teaching.residuals.inspection import Inspection, inspect, name_rows
from engine.teaching.steps import WorkedTable

_ADVICE: dict[Assumption, str] = {
    "linearity": "A power lets the line bend. A log straightens growth by percentages.",
    "independence": "No one click cures this. If the order is time, try adding the time as a feature.",
    "normality": "A log pulls in a long upper tail. With many rows the weights can be trusted anyway.",
    "equal variance": "A log or row weights even out the spread. Robust errors allow for it instead.",
    "multicollinearity": "Drop one of the features that overlap, or let ridge share the weight among them.",
}


@dataclass(frozen=True, eq=False)
class InspectPage:
    """`exclusion` compares the fit with and without the excluded rows, which `excluded` names."""

    inspection: Inspection
    columns: list[str]
    gallery: Gallery | None
    exclusion: Comparison | None
    excluded: str
    scope: str
    settings: ResidualsSettings


@dataclass(frozen=True, eq=False)
class Before:
    """What a remedy changed: the `picture` is the earlier plot, or a table of both."""

    picture: Picture
    title: str
    sentence: str


@dataclass(frozen=True, eq=False)
class AssumptionPage:
    """`earlier` is the verdict without the latest remedy, if that differs."""

    check: Check
    main: Picture
    second: Picture | None
    offers: tuple[Offer, ...]
    advice: str
    earlier: Verdict | None = None
    before: Before | None = None


@dataclass(frozen=True, eq=False)
class AssumptionPages:
    pages: tuple[AssumptionPage, ...]
    scope: str
    settings: ResidualsSettings


@dataclass(frozen=True, eq=False)
class InfluencePage:
    influence: Influence
    table: WorkedTable
    symbols: Symbols
    scope: str


def _scope(document: Document) -> str:
    return "training rows" if document.split else ""


def inspect_page(document: Document, notation: Notation) -> InspectPage:
    settings, table, fit = document.settings.residuals, document.table, document.fit()
    inspection = inspect(fit, settings.against, settings.column, settings.kind)
    examples = gallery() if settings.examples else None
    page = InspectPage(inspection, table.names, examples, None, "", _scope(document), settings)
    before = _fit_of_every_row(table, document.model, document.split) if table.excluded.any() else None
    if before is None or before.n == fit.n:
        return page
    exclusion = compare_fits(before, fit, symbols(notation))
    return replace(
        page, exclusion=exclusion, excluded=name_rows(before.problem.row_numbers[exclusion.positions])
    )


@lru_cache(maxsize=1)
def _fit_of_every_row(table: Table, model: Model, split: Split | None) -> Fit | None:
    try:
        whole = replace(table, excluded=np.zeros(len(table), dtype=bool))
        return fit_problem(Problem(with_current_weights(whole, model, split), model, split), model)
    except DataError:
        return None  # the rows may have been excluded for just that reason


def influence_page(document: Document, notation: Notation) -> InfluencePage:
    settings, fit = document.settings.residuals, document.plain_fit()
    scope = ", ".join(filter(None, [_scope(document), "without the penalty" * document.model.penalized]))
    found = influence(fit)
    return InfluencePage(
        found, influence_table(fit, settings.sort_by, settings.descending), symbols(notation), scope
    )


def assumption_pages(document: Document, notation: Notation) -> AssumptionPages:
    return AssumptionPages(_pages(document, notation), _scope(document), document.settings.residuals)


def _pages(document: Document, notation: Notation) -> tuple[AssumptionPage, ...]:
    fit, remedy = document.fit(), document.settings.residuals.remedy
    pages = []
    for check, main, second in _evidence(fit):
        offers = tuple(offer(document, each) for each in REMEDIES[check.assumption])
        advice = " ".join(each.obstacle for each in offers if each.obstacle) or _ADVICE[check.assumption]
        pages.append(AssumptionPage(check, main, second, offers, advice))
    if remedy is None or (uncured := without_remedy(document, remedy)) is None:
        return tuple(pages)
    try:
        earlier = uncured.fit()
    except DataError:
        return tuple(pages)
    return tuple(
        replace(
            page,
            earlier=check.verdict if check.verdict != page.check.verdict else None,
            before=_before(remedy, earlier, fit, check, picture, symbols(notation))
            if remedy in REMEDIES[check.assumption]
            else None,
        )
        for page, (check, picture, _) in zip(pages, _evidence(earlier), strict=True)
    )


@lru_cache(maxsize=2)
def _evidence(fit: Fit) -> list[tuple[Check, Picture, Picture | None]]:
    return [(c, main_picture(fit, c.assumption), second_picture(fit, c.assumption)) for c in checklist(fit)]


def _before(remedy: Remedy, earlier: Fit, fit: Fit, check: Check, picture: Picture, names: Symbols) -> Before:
    title = f"Before: {check.verdict}"
    match remedy:
        case "power":
            rmse = [format_number(each.metrics.rmse) for each in (earlier, fit)]
            sentence = f"With degree {fit.model.degree}, the training RMSE goes from {rmse[0]} to {rmse[1]}."
        case "log":
            sentence = (
                f"Errors are now in units of {fit.model.target}, so do not compare RMSE or R² with before."
            )
        case "weights":
            sentence = "Rows with a wide spread now count for less. The tests read the weighted residuals."
        case "robust":
            usual, robust = (
                dict(zip(parameters(each, names), infer(each).standard_errors.tolist(), strict=False))
                for each in (earlier, fit)
            )
            picture, title = side_by_side(("usual", "robust (HC3)"), usual, robust), "Standard errors"
            sentence = "The fit is the same, and so is the spread. Only the standard errors change."
        case "ridge":
            picture = side_by_side(
                ("no penalty", "ridge"), parameters(earlier, names), parameters(fit, names)
            )
            title = "Weights"
            alpha = format_number(fit.model.alpha)
            sentence = f"The features still overlap, but ridge at α = {alpha} steadies the weights."
    return Before(picture, title, sentence)


def breaking_example(assumption: Assumption) -> Document:
    """Generated data in which this assumption fails, by as much as the strength slider says."""
    table = generate(BREAKING_RECIPES[assumption])
    return Document.of(table, "y", [name for name in table.names if name != "y"])
