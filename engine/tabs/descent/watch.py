"""The one run that the settings ask for, with the line that it moves."""

from dataclasses import dataclass

from engine.document.document import Document
from engine.document.settings.descent import DescentSettings
from engine.fitting.descent.cost import Cost
from engine.tabs.descent.drawn_run import DrawnRun, ScalingNote, scaling_note, shared_start
from engine.tabs.descent.moving_line import MovingLine, moving_line
from engine.working.notation import Notation


@dataclass(frozen=True, eq=False, kw_only=True)
class WatchPage:
    """What the views of a single run show."""

    drawn_run: DrawnRun
    line: MovingLine
    settings: DescentSettings
    notes: str
    scaling: ScalingNote
    contours: bool  # whether they lead, and not the weights


def _leads_with_contours(settings: DescentSettings, cost: Cost) -> bool:
    """Contours tell the whole story of two parameters, and little of more, except for a valley of minima."""
    if cost.terms == 1 or cost.size <= 2:
        return True
    if settings.contours is not None:
        return settings.contours
    return bool(settings.surface or settings.across or settings.up) or (
        cost.terms == 2 and cost.rank < cost.size
    )


def watch_page(document: Document, notation: Notation) -> WatchPage:
    settings, problem = document.settings.descent, document.problem()
    seen = shared_start(document, notation).drawn_run(settings.plan(problem))
    contours = _leads_with_contours(settings, seen.run.cost)
    return WatchPage(
        drawn_run=seen,
        line=moving_line(seen.run.cost),
        settings=settings,
        notes=seen.notes(document.model, contours),
        scaling=scaling_note(settings, problem),
        contours=contours,
    )
