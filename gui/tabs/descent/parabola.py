"""One weight's cost curve, with each run hopping about on it."""

from engine.teaching.descent.track import Trace
from engine.teaching.descent.watch import Watch
from gui.tabs.descent.trail import STYLES, Trails
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points


class Parabola(Plot):
    def __init__(self) -> None:
        super().__init__("One weight's cost curve")
        self._curve = Line(self, "data", 2.5)
        self.trails = Trails(self, STYLES)
        self._minimum = Points(self, "fit", "cross", 13)

    def show_cut(self, watch: Watch, wholes: list[Trace], ahead: bool) -> None:
        cut = watch.cut
        self.set_axes(watch.parameters.axis_title(cut.index), "cost J")
        self.set_heading("A cut through the minimum" if watch.terrain else "Cost J")
        x, y = cut.curve
        self._curve.set(x, y)
        self._minimum.set([cut.minimum[cut.index]], [cut.floor])
        self.trails.lay(wholes, lambda trace: cut.places(trace.points), ahead)
        self.frame(span(x, padding=0.02), span(y, padding=0.04))
