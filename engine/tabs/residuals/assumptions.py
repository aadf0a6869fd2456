"""What the Assumptions view shows, including how the fit was before a remedy."""

from dataclasses import dataclass, replace

from engine.assessment.advice import advice, offered, remedy_text
from engine.assessment.checklist import Check, checklist
from engine.assessment.remedies import Remedy
from engine.assessment.verdicts import Assumption, Verdict
from engine.data.generators import generate
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.residuals import ResidualsSettings
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.tabs.residuals.evidence import Picture, companion, further_picture, main_picture
from engine.tabs.residuals.gallery import BREAKING_RECIPES
from engine.tabs.residuals.plots import rows_in_view
from engine.tabs.residuals.remedies import REMEDIES, changes, without_remedy
from engine.working.notation import Notation, symbols
from engine.working.steps import WorkedTable

QUESTIONS: dict[Assumption, str] = {
    "linearity": "Is the trend flat?",
    "independence": "Are there runs or zigzags?",
    "normality": "Do the residuals form a bell?",
    "equal variance": "Is the spread the same all along?",
    "multicollinearity": "Do the features repeat each other?",
}


@dataclass(frozen=True, eq=False)
class BeforeRemedy:
    """What a remedy changed: the earlier plot and the `weights`, or as the `picture` a table alone."""

    picture: Picture
    title: str
    sentence: str
    weights: WorkedTable | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class AssumptionStep:
    """One assumption, with its verdict, pictures and remedies.

    `main` is the handout's picture, `further` a statistician's, and the `companion` stands beside either.
    The `first` is the one to start with. `earlier` is the verdict without the latest remedy, if that differs.
    """

    check: Check
    main: Picture
    further: Picture | None
    companion: Picture | None
    offers: tuple[Remedy, ...]
    advice: str
    first: bool
    earlier: Verdict | None = None
    before: BeforeRemedy | None = None


@dataclass(frozen=True, eq=False)
class AssumptionsPage:
    """What the Assumptions view shows. `rows` are those to check before any remedy."""

    pages: tuple[AssumptionStep, ...]
    rows: tuple[int, ...]
    scope: str
    settings: ResidualsSettings


def assumptions_page(document: Document, notation: Notation) -> AssumptionsPage:
    first = advice(document.fit())
    rows = first.rows if first.assumption else ()
    return AssumptionsPage(
        _pages(document, notation), rows, rows_in_view(document), document.settings.residuals
    )


def _pages(document: Document, notation: Notation) -> tuple[AssumptionStep, ...]:
    fit, remedy = document.fit(), document.settings.residuals.remedy
    if remedy is None or (uncured := without_remedy(document)) is None:
        return _steps(fit)
    try:
        earlier = uncured.fit()
    except DataError:
        return _steps(fit)
    changed, pages = changes(remedy, earlier, fit, symbols(notation)), []
    for page, check in zip(_steps(fit), checklist(earlier), strict=True):
        page = replace(page, earlier=check.verdict if check.verdict != page.check.verdict else None)
        if remedy not in REMEDIES[check.assumption]:
            pages.append(page)
        elif remedy in ("robust", "ridge"):
            title = "Standard errors" if remedy == "robust" else "Weights"
            pages.append(replace(page, before=BeforeRemedy(changed.table, title, changed.sentence)))
        else:
            # Both plots take the axis on which the fault showed.
            was, now = (main_picture(each, check) for each in (earlier, fit))
            before = BeforeRemedy(was, f"Before: {check.verdict}", changed.sentence, changed.table)
            pages.append(replace(page, main=now, before=before))
    return tuple(pages)


@derived()
def _steps(fit: Fit) -> tuple[AssumptionStep, ...]:
    return tuple(
        AssumptionStep(
            check=check,
            main=main_picture(fit, check),
            further=further_picture(fit, check.assumption),
            companion=companion(fit, check.assumption),
            offers=tuple(trial.remedy for trial in offered(fit, check)),
            advice=remedy_text(fit, check),
            first=check.assumption == advice(fit).assumption,
        )
        for check in checklist(fit)
    )


def breaking_example(assumption: Assumption) -> Document:
    """Generated data in which this assumption fails, by as much as the strength slider says."""
    table = generate(BREAKING_RECIPES[assumption])
    return Document.of(table, "y", [name for name in table.names if name != "y"])
