"""What the Residuals tab shows of a document, including how the fit was before an exclusion or a remedy."""

from dataclasses import dataclass, replace

from engine.assessment.inference import infer
from engine.assessment.verdicts import Assumption, Verdict
from engine.data.generators import generate
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.residuals import Remedy, ResidualsSettings
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import format_number
from engine.tabs.residuals.checklist import Check, checklist
from engine.tabs.residuals.comparison import parameters, side_by_side
from engine.tabs.residuals.evidence import Picture, main_picture, second_picture
from engine.tabs.residuals.gallery import BREAKING_RECIPES
from engine.tabs.residuals.plots import rows_in_view
from engine.tabs.residuals.remedies import REMEDIES, Offer, offer, without_remedy
from engine.working.notation import Notation, Symbols, symbols

_ADVICE: dict[Assumption, str] = {
    "linearity": "A power lets the line bend. A log straightens growth by percentages.",
    "independence": "No one click cures this. If the order is time, try adding the time as a feature.",
    "normality": "A log pulls in a long upper tail. With many rows the weights can be trusted anyway.",
    "equal variance": "A log or row weights even out the spread. Robust errors allow for it instead.",
    "multicollinearity": "Drop one of the features that overlap, or let ridge share the weight among them.",
}


@dataclass(frozen=True, eq=False)
class BeforeRemedy:
    """What a remedy changed: the `picture` is the earlier plot, or a table of both."""

    picture: Picture
    title: str
    sentence: str


@dataclass(frozen=True, eq=False, kw_only=True)
class AssumptionStep:
    """One assumption, with its verdict, pictures and remedies.

    `earlier` is the verdict without the latest remedy, if that differs.
    """

    check: Check
    main: Picture
    second: Picture | None
    offers: tuple[Offer, ...]
    advice: str
    earlier: Verdict | None = None
    before: BeforeRemedy | None = None


@dataclass(frozen=True, eq=False)
class AssumptionsPage:
    """What the Assumptions view shows."""

    pages: tuple[AssumptionStep, ...]
    scope: str
    settings: ResidualsSettings


def assumptions_page(document: Document, notation: Notation) -> AssumptionsPage:
    return AssumptionsPage(_pages(document, notation), rows_in_view(document), document.settings.residuals)


def _pages(document: Document, notation: Notation) -> tuple[AssumptionStep, ...]:
    fit, remedy = document.fit(), document.settings.residuals.remedy
    pages = []
    for check, main, second in _evidence(fit):
        offers = tuple(offer(document, each) for each in REMEDIES[check.assumption])
        advice = " ".join(each.obstacle for each in offers if each.obstacle) or _ADVICE[check.assumption]
        pages.append(AssumptionStep(check=check, main=main, second=second, offers=offers, advice=advice))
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


@derived()
def _evidence(fit: Fit) -> list[tuple[Check, Picture, Picture | None]]:
    return [(c, main_picture(fit, c.assumption), second_picture(fit, c.assumption)) for c in checklist(fit)]


def _before(
    remedy: Remedy, earlier: Fit, fit: Fit, check: Check, picture: Picture, names: Symbols
) -> BeforeRemedy:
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
    return BeforeRemedy(picture, title, sentence)


def breaking_example(assumption: Assumption) -> Document:
    """Generated data in which this assumption fails, by as much as the strength slider says."""
    table = generate(BREAKING_RECIPES[assumption])
    return Document.of(table, "y", [name for name in table.names if name != "y"])
