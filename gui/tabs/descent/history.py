"""The cost, and every weight, against the step."""

import numpy as np

from engine.arrays import Floats
from engine.tabs.descent.pacing import log_steps, window
from engine.tabs.descent.path import PathPart
from gui.tabs.descent.path_layers import STYLES, ComparedPaths, Style
from gui.widgets.plot.axis import Scale
from gui.widgets.plot.lines import Rule
from gui.widgets.plot.plot import Plot, span

_STEP_AXES: dict[str, tuple[str, Scale]] = {
    "steps": ("step", "whole"),
    "log": ("step (log scale)", "log"),
    "epochs": ("epoch", "number"),
}


class CostHistoryPlot(Plot):
    """The cost against the step.

    The axis of steps widens as a run goes on, or a long one would crush its early steps into a corner.
    """

    def __init__(self, styles: tuple[Style, ...] = STYLES) -> None:
        super().__init__("The cost at each step")
        self._floor = Rule(self, "fit", 1.5, dashed=True)
        self.paths = ComparedPaths(self, styles)

    def show_costs(
        self,
        wholes: list[PathPart],
        floor: float,
        last: int,
        log: bool,
        ahead: bool,
        epoch: int | None = None,
    ) -> None:
        self._wholes, self._last, self._log, self._unit, self._shown = wholes, last, log, epoch or 1, 0
        # Most of a long run's fall comes in its first steps, which only a log scale shows.
        lengths = [whole.times[-1] for whole in wholes]
        self._log_steps = not epoch and max(lengths) > 100
        title, scale = _STEP_AXES["epochs" if epoch else "log" if self._log_steps else "steps"]
        self.x_axis.counts = True
        self.set_axes(title, "cost J", scale, "log" if log else "number")
        self._floor.set(y=floor if not log else float(np.log10(floor)) if floor else None)
        self.set_heading("Cost history", [] if self._floor.y is None else [("┅", "fit", "minimum")])
        self.paths.lay(wholes, self._place, ahead)

    def _across(self, times: Floats) -> Floats:
        return log_steps(times) if self._log_steps else times / self._unit

    def _place(self, path_part: PathPart) -> tuple[Floats, Floats]:
        return self._across(path_part.times), path_part.log_costs if self._log else path_part.costs

    def reach(self, path_parts: list[PathPart], position: float) -> None:
        self.paths.reach(path_parts)
        if (shown := window(position, self._last)) != self._shown:
            self._shown = shown
            heights = [self._place(whole)[1][whole.times <= shown] for whole in self._wholes]
            if len(heights) > 1 and not self._log:
                # One runaway would flatten the rest.
                heights = [np.minimum(each, 2 * each[0]) for each in heights]
            floor = [] if self._floor.y is None else [self._floor.y]
            self.frame(span(self._across(np.array([0.0, shown])), padding=0.03), span(*heights, floor))
