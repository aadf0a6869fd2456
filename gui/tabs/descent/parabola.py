"""One weight's cost curve, with each run hopping about on it."""

from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.path import PathPart
from gui.tabs.descent.path_layers import STYLES, ComparedPaths
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points


class ParabolaPlot(Plot):
    def __init__(self) -> None:
        super().__init__("One weight's cost curve")
        self._curve = Line(self, "data", 2.5)
        self.paths = ComparedPaths(self, STYLES)
        self._minimum = Points(self, "fit", "cross", 13)

    def show_cut(self, drawn_run: DrawnRun, wholes: list[PathPart], ahead: bool) -> None:
        cut = drawn_run.cut
        self.set_axes(drawn_run.parameters.axis_title(cut.index), "cost J")
        self.set_heading("A cut through the minimum" if drawn_run.cost_surface else "Cost J")
        x, y = cut.curve
        self._curve.set(x, y)
        self._minimum.set([cut.minimum[cut.index]], [cut.floor])
        self.paths.lay(wholes, lambda path_part: cut.places(path_part.points), ahead)
        self.frame(span(x, padding=0.02), span(y, padding=0.04))
