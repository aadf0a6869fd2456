"""One run, with everything that is drawn of it."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.document.document import Document
from engine.document.settings.descent import DescentSettings
from engine.fitting.descent.batch import BatchDescent
from engine.fitting.descent.plan import Plan, run_plan, working_rate
from engine.fitting.descent.run import Descent
from engine.fitting.descent.scaling import arriving_plan
from engine.fitting.model import Model
from engine.fitting.problem import Problem
from engine.tabs.descent.framing import ContourRange, contour_range
from engine.tabs.descent.parameters import Parameters
from engine.tabs.descent.path import DescentPath
from engine.tabs.descent.surface import (
    CostSurface,
    Cut,
    cut_of,
    drawn_axes,
    surface_of,
)
from engine.tabs.descent.verdict import RunVerdict, judge, limit_text, rate_text
from engine.working.digits import figure
from engine.working.notation import Notation


@dataclass(frozen=True, eq=False, kw_only=True)
class DrawnRun:
    """One run, with everything that is drawn of it.

    A model with one parameter has no contours, and so no `cost_surface` or `box`.
    """

    run: Descent
    start: tuple[float, ...]  # in the data's units
    parameters: Parameters
    axes: tuple[int, ...]
    descent_path: DescentPath
    cost_surface: CostSurface | None
    box: ContourRange | None
    cut: Cut
    verdict: RunVerdict

    @property
    def limit(self) -> float | None:
        """Only batch descent has an exact one."""
        return self.run.cost.limit if isinstance(self.run, BatchDescent) else None

    @property
    def limit_label(self) -> str:
        return "" if self.limit is None else f"limit {limit_text(self.run)}"

    @property
    def rate_span(self) -> tuple[float, float]:
        """From crawling to diverging."""
        edge = self.limit or 10 * working_rate(self.run.cost, self.run.batch_size)
        return edge / 1000, edge * 4

    @property
    def invitation(self) -> str:
        """Stands in for the verdict until the run has one."""
        letter, rate = self.parameters.letters.rate.text, rate_text(self.run.learning_rate)
        return f"Each step moves against the gradient, by {letter} = {rate} times its size."

    def decided(self, step: int) -> bool:
        """Whether the run has arrived, or ended, by this step."""
        run = self.run
        return step >= ((run.steps_needed or 0) if run.status == "converged" else run.steps)

    def stretched(self, chosen: bool | None) -> bool:
        """Unless told, the axes share one scale wherever that leaves a path to see."""
        return bool(self.box and self.box.flattened) if chosen is None else chosen

    def readout(self, step: int) -> str:
        run, steps = self.run, np.array([step])
        values = [*run.parameters_at(steps)[0, list(self.axes)], run.costs_at(steps)[0]]
        goals = [*run.cost.in_data_units(run.minimum)[list(self.axes)], run.cost.floor]
        names, arrived = [*(self.parameters.reported(i).text for i in self.axes), "J"], run.arrived(steps)[0]
        # Descent never quite reaches a zero, and what is left would seem to deny the verdict.
        parts = [
            f"{name} ≈ 0" if arrived and value and not goal else f"{name} = {figure(value)}"
            for name, value, goal in zip(names, values, goals, strict=True)
        ]
        if run.steps_per_epoch > 1:
            parts.append(f"epoch {step // run.steps_per_epoch + 1:,}")
        return "    ".join(parts)

    def next_step(self, step: int) -> Floats | None:
        """Where this step starts and ends on the drawn axes, as two rows. None once the run is decided."""
        if self.decided(step):
            return None
        return self.run.points(np.array([step, step + 1]))[:, list(self.axes)]

    def start_dragged_to(self, *place: float) -> tuple[float, ...]:
        point = self.run.start.copy()
        point[list(self.axes)] = place[: len(self.axes)]
        return tuple(self.run.cost.in_data_units(point).tolist())

    def start_with(self, axis: int, value: float) -> tuple[float, ...]:
        return tuple(value if index == self.axes[axis] else old for index, old in enumerate(self.start))

    def notes(self, model: Model, contours: bool = True) -> str:
        """What the pictures leave out or assume."""
        notes = [f"Descent leaves out the {model.penalty} penalty." if model.penalized else ""]
        if self.run.cost.rank < self.run.cost.size:
            notes.append("Some terms are redundant, so many weights fit equally well: a valley of minima.")
        if contours and self.cost_surface:
            notes.append(self.cost_surface.held)
        return " ".join(filter(None, notes))


def drawn_run(
    problem: Problem, plan: Plan, start: tuple[float, ...], chosen: tuple[str, str], notation: Notation
) -> DrawnRun:
    """`chosen` names the parameters to draw across and up."""
    run = run_plan(problem, plan, start)
    parameters = Parameters(run.cost, notation)
    axes = drawn_axes(parameters, *chosen)
    cost_surface = surface_of(run.cost, notation, axes) if len(axes) == 2 else None
    cut = cut_of(run)
    across_valley = 2 * cut.reach * cut.direction * (run.cost.narrowness > 2)
    box = contour_range(run, cost_surface.bowl, list(axes), across_valley) if cost_surface else None
    verdict = judge(run, parameters)
    return DrawnRun(
        run=run,
        start=start,
        parameters=parameters,
        axes=axes,
        descent_path=DescentPath(run, run.cost),
        cost_surface=cost_surface,
        box=box,
        cut=cut,
        verdict=verdict,
    )


@dataclass(frozen=True)
class ScalingNote:
    """A line about the terms that descent runs on, with the one click that shows the other way."""

    sentence: str = ""
    offer: str = ""
    usually_standardized: bool = False


def scaling_note(settings: DescentSettings, problem: Problem) -> ScalingNote:
    usual = arriving_plan(problem)
    if not usual.standardize or settings.standardize:
        return ScalingNote(usually_standardized=usual.standardize)
    if settings.standardize is False:
        return ScalingNote("Raw terms: the cost is a long, narrow valley.", "Standardize again", True)
    if usual.decorrelate:
        sentence = "Standardized and decorrelated, since terms this alike would crawl."
    else:
        sentence = "Standardized, since descent would crawl on the raw data."
    return ScalingNote(sentence, "Show the raw valley", True)


@dataclass(frozen=True)
class SharedStart:
    """What the runs of a comparison have in common."""

    problem: Problem
    start: tuple[float, ...]
    chosen: tuple[str, str]
    notation: Notation

    def drawn_run(self, plan: Plan) -> DrawnRun:
        return drawn_run(self.problem, plan, self.start, self.chosen, self.notation)


def shared_start(document: Document, notation: Notation) -> SharedStart:
    settings, problem = document.settings.descent, document.problem()
    return SharedStart(problem, settings.start(problem), (settings.across, settings.up), notation)
