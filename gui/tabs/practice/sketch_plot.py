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
        key: Key = [("●", "data", "data")]
        held = [sketch.y]
        self.given.clear()
        self.yours.clear()
        if given is not None:
            self.given.set(sketch.ends, given)
            key.append(("┅", "truth", "the given line"))
            held.append(given)
        if yours is not None:
            self.yours.set(sketch.ends, yours)
            key.append(("━", "my_line", "your line"))
            held.append(yours.clip(*span(*held, padding=1)))  # a wild line must not flatten the points
        self.set_heading(key=() if sketch.of_residuals or len(key) == 1 else key)
        self.frame(span(sketch.x), span(*held))
