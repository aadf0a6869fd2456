"""The exercise's points, with the given line and the student's own."""

from engine.teaching.practice.sketch import Sketch
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points


class SketchPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The exercise's rows")
        self.given = Line(self, "truth", 1.5, dashed=True)
        self.yours = Line(self, "my_line")
        self.points, self.residuals = Points(self), Points(self, "residual")

    def show_sketch(self, sketch: Sketch) -> None:
        self.set_axes(sketch.x_name, sketch.y_name)
        shown, unused = (
            (self.residuals, self.points) if sketch.of_residuals else (self.points, self.residuals)
        )
        shown.set(sketch.x, sketch.y)
        unused.set([], [])
        given, yours = sketch.lines.get("given"), sketch.lines.get("yours")
        for layer, heights in ((self.given, given), (self.yours, yours)):
            layer.set(*(([], []) if heights is None else (sketch.ends, heights)))
        key: Key = [
            ("●", "data", "data"),
            *([] if given is None else [("┅", "truth", "the given line")]),
            *([] if yours is None else [("━", "my_line", "your line")]),
        ]
        self.set_heading(key=() if sketch.of_residuals else key)
        held = [sketch.y, [] if given is None else given]
        # A wild line of the student's must not flatten the points.
        held += [] if yours is None else [yours.clip(*span(*held, padding=1))]
        self.frame(span(sketch.x), span(*held))
