"""The one run that the settings ask for, with the line that it moves."""

from dataclasses import dataclass

from engine.document.document import Document
from engine.document.settings.descent import DescentSettings
from engine.tabs.descent.drawn_run import DrawnRun, shared_start
from engine.tabs.descent.moving_line import MovingLine, moving_line
from engine.working.notation import Notation


@dataclass(frozen=True, eq=False)
class WatchPage:
    """What the views of a single run show."""

    drawn_run: DrawnRun
    line: MovingLine
    settings: DescentSettings
    notes: str


def watch_page(document: Document, notation: Notation) -> WatchPage:
    settings = document.settings.descent
    seen = shared_start(document, notation).drawn_run(settings.plan)
    return WatchPage(seen, moving_line(seen.run.cost), settings, seen.notes(document.model))
