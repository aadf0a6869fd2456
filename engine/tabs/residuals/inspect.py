"""One large residual plot, and the fit before and after any rows were excluded."""

from dataclasses import dataclass, replace

import numpy as np

from engine.assessment.checklist import name_rows
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.residuals import ResidualsSettings
from engine.errors import DataError
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.model import Model
from engine.fitting.problem import Problem
from engine.tabs.residuals.comparison import FitComparison, compare_fits
from engine.tabs.residuals.gallery import Gallery, gallery
from engine.tabs.residuals.inspection import Inspection, inspect
from engine.tabs.residuals.line_up import LineUp, line_up
from engine.tabs.residuals.plots import rows_in_view
from engine.working.notation import Notation, symbols


@dataclass(frozen=True, eq=False, kw_only=True)
class InspectPage:
    """What the Inspect view shows.

    `exclusion` compares the fit with and without the excluded rows, which `excluded` names.
    """

    inspection: Inspection
    columns: list[str]
    gallery: Gallery | None
    line_up: LineUp | None
    exclusion: FitComparison | None
    excluded: str
    scope: str
    settings: ResidualsSettings


def inspect_page(document: Document, notation: Notation) -> InspectPage:
    settings, table, fit = document.settings.residuals, document.table, document.fit()
    inspection = inspect(fit, settings.against, settings.column, settings.kind)
    examples = gallery() if settings.examples else None
    page = InspectPage(
        inspection=inspection,
        columns=table.names,
        gallery=examples,
        line_up=line_up(fit, inspection.against, inspection.column, settings.line_up_seed)
        if settings.line_up
        else None,
        exclusion=None,
        excluded="",
        scope=rows_in_view(document),
        settings=settings,
    )
    before = _fit_of_every_row(table, document.model, document.split) if table.excluded.any() else None
    if before is None or before.n == fit.n:
        return page
    exclusion = compare_fits(before, fit, symbols(notation))
    return replace(
        page, exclusion=exclusion, excluded=name_rows(before.problem.row_numbers[exclusion.positions])
    )


@derived()
def _fit_of_every_row(table: Table, model: Model, split: Split | None) -> Fit | None:
    try:
        whole = replace(table, excluded=np.zeros(len(table), dtype=bool))
        return fit_problem(Problem(whole, model, split), model)
    except DataError:
        return None  # the rows may have been excluded for just that reason
