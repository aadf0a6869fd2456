"""The runs that the Gradient descent tab's settings ask for."""

from dataclasses import dataclass

from engine.project.document import Document
from engine.project.settings.descent import DescentSettings
from engine.teaching.descent.compare import (
    Course,
    Race,
    compare_batches,
    compare_own,
    compare_rates,
    compare_scaling,
)
from engine.teaching.descent.moving_line import MovingLine, moving_line
from engine.teaching.descent.watch import Watch
from engine.teaching.notation import Notation


def _course(document: Document, notation: Notation) -> Course:
    settings, problem = document.settings.descent, document.problem()
    return Course(problem, settings.start(problem), (settings.across, settings.up), notation)


@dataclass(frozen=True, eq=False)
class Watching:
    watch: Watch
    line: MovingLine
    settings: DescentSettings
    notes: str


def watching(document: Document, notation: Notation, contours: bool = True) -> Watching:
    settings = document.settings.descent
    seen = _course(document, notation).watch(settings.plan)
    return Watching(seen, moving_line(seen.run.cost), settings, seen.notes(document.model, contours))


@dataclass(frozen=True, eq=False)
class Comparing:
    race: Race
    line: MovingLine | None
    settings: DescentSettings
    notes: str


def comparing(document: Document, notation: Notation) -> Comparing:
    settings, course, line = document.settings.descent, _course(document, notation), None
    match settings.comparison:
        case "rates":
            race = compare_rates(course, settings.standardize, settings.rates, settings.rate_steps)
        case "scaling":
            race = compare_scaling(course)
        case "batches":
            race = compare_batches(course, settings.plan, settings.epochs)
            line = moving_line(race.lanes[0].watch.run.cost)
        case "own":
            race = compare_own(course, settings.runs, settings.plan)
    return Comparing(race, line, settings, race.lanes[0].watch.notes(document.model))
