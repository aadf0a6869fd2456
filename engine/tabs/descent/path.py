"""A run, thinned for drawing, up to any moment between its steps."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.derived import derived_property
from engine.fitting.descent.cost import Cost
from engine.fitting.descent.run import Descent
from engine.tabs.descent.pacing import EVERY_STEP, drawn_steps


@dataclass(frozen=True, eq=False)
class PathPart:
    """Moments of a run, with a row of `points` for each. The first `marked` are steps 0, 1, 2 and so on."""

    times: Floats
    points: Floats
    costs: Floats
    marked: int

    @property
    def log_costs(self) -> Floats:
        """A cost of exactly zero has no place on a log scale, and is NaN."""
        return np.log10(np.where(self.costs > 0, self.costs, np.nan))


@dataclass(frozen=True, eq=False)
class DescentPath:
    """A run's path, thinned for drawing.

    Points are in the `units` of that cost. Runs are compared on one clock, and take `pace` steps a tick.
    """

    run: Descent
    units: Cost
    pace: float = 1.0

    @derived_property
    def _steps(self) -> Ints:
        return drawn_steps(self.run.steps)

    @derived_property
    def whole(self) -> PathPart:
        steps = self._steps
        # The frame pulls back from a runaway, and then only its last steps can be told apart.
        running_away = self.run.status == "diverged" and len(steps) == self.run.steps + 1
        marked = len(steps) if running_away else min(len(steps), EVERY_STEP + 1)
        return PathPart(steps / self.pace, self._points(steps), self.run.costs_at(steps), marked)

    def step_at(self, time: float) -> int:
        return min(int(time * self.pace + 1e-9), self.run.steps)

    def until(self, time: float) -> PathPart:
        """Its last point may be part of the way from one step to the next."""
        whole, step = self.whole, self.step_at(time)
        ends = np.array([step, min(step + 1, self.run.steps)])
        share = min(max(time * self.pace - step, 0.0), 1.0) if ends[1] > step else 0.0
        blend, before = np.array([[1.0, 0.0], [1 - share, share]]), int(np.searchsorted(self._steps, step))
        return PathPart(
            np.concatenate([whole.times[:before], blend @ ends / self.pace]),
            np.vstack([whole.points[:before], blend @ self._points(ends)]),
            np.concatenate([whole.costs[:before], blend @ self.run.costs_at(ends)]),
            min(step + 1, whole.marked),
        )

    def _points(self, steps: Ints) -> Floats:
        if self.run.cost is self.units:
            return self.run.points(steps)
        return self.units.point_of(self.run.parameters_at(steps))
