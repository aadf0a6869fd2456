"""Every weight against the step, each heading for its least squares value."""

from functools import partial

import numpy as np

from engine.arrays import Floats, evenly_spaced
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.pacing import log_steps
from engine.tabs.descent.path import PathPart
from engine.tabs.descent.versus import named_weights
from gui.tabs.descent.path_layers import STYLES, PathLayers
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Rule, Segments
from gui.widgets.plot.plot import Key, Plot, span

_MOST_SEGMENTS = 6000
_EVEN_STEPS = 100  # a longer run gets a log scale


class WeightsPlot(Plot):
    """Every weight against the step.

    Values are in the data's units. The largest weights have a colour and a name, and the rest are grey.
    """

    def __init__(self) -> None:
        super().__init__("Every weight at each step")
        self._others = Segments(self, "muted", 0.55, opacity=0.6)
        self._others.cached = True
        self._goals = [Rule(self, colour, 1, dashed=True) for _, colour, _ in STYLES]
        self.paths = [PathLayers(self, style, marked=False) for style in STYLES]
        self._labels = Labels(self)

    def show_weights(self, drawn_run: DrawnRun, ahead: bool) -> None:
        self._cost, whole = drawn_run.run.cost, drawn_run.descent_path.whole
        self._ahead, self._named, self._log = (
            ahead,
            named_weights(drawn_run),
            drawn_run.run.steps > _EVEN_STEPS,
        )
        self._unnamed = [index for index in range(self._cost.terms) if index not in self._named]
        best, drawn = self._cost.in_data_units(self._cost.best), [*self._named, *self._unnamed]
        self.x_axis.counts = True
        self.set_axes("step (log scale)" if self._log else "step", "value", "log" if self._log else "whole")
        others: Key = [("─", "muted", "other weights")] if self._unnamed else []
        self.set_heading(key=[("┅", "ink", "least squares"), *others])
        for path_layers, goal in zip(self.paths, self._goals, strict=True):
            path_layers.clear()
            goal.set()
        for path_layers, goal, index in zip(self.paths, self._goals, self._named, strict=False):
            path_layers.lay(whole, partial(self._place, index), ahead)
            goal.set(y=float(best[index]))
        self._show_unnamed(whole)
        times, values = self._place(drawn, whole)
        length = float(times[-1] - times[0]) or 1.0
        self.frame((times[0] - 0.03 * length, times[0] + 1.2 * length), span(values, best[drawn]))

    def _place(self, which: int | list[int], path_part: PathPart) -> tuple[Floats, Floats]:
        times = log_steps(path_part.times) if self._log else path_part.times
        return times, self._cost.in_data_units(path_part.points)[:, which]

    def reach(self, path_part: PathPart) -> None:
        tags = []
        for path_layers, (_, colour, _), name in zip(self.paths, STYLES, self._named.values(), strict=False):
            path_layers.reach(path_part)
            tags.append(Tag(float(path_layers.head.x[0]), float(path_layers.head.y[0]), name, colour, (1, 0)))
        self._labels.set(tags)
        if not self._ahead:
            self._show_unnamed(path_part)

    def _show_unnamed(self, path_part: PathPart) -> None:
        times, values = self._place(self._unnamed, path_part)
        kept = evenly_spaced(len(times), _MOST_SEGMENTS // max(len(self._unnamed), 1) + 2)
        x, y = np.broadcast_arrays(times[kept, None], values[kept])
        self._others.set_ends(x[:-1].ravel(), y[:-1].ravel(), x[1:].ravel(), y[1:].ravel())
