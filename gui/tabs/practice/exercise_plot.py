"""The exercise's points, with the given line and the student's own."""

from engine.tabs.practice.picture import ExercisePicture
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points


class ExercisePlot(Plot):
    def __init__(self) -> None:
        super().__init__("The exercise's rows")
        self.given = Line(self, "truth", 1.5, dashed=True)
        self.yours = Line(self, "my_line")
        self.points, self.residuals = Points(self), Points(self, "residual")

    def show_picture(self, picture: ExercisePicture) -> None:
        self.set_axes(picture.x_name, picture.y_name)
        shown, unused = (
            (self.residuals, self.points) if picture.of_residuals else (self.points, self.residuals)
        )
        shown.set(picture.x, picture.y)
        unused.set([], [])
        given, yours = picture.lines.get("given"), picture.lines.get("yours")
        key: Key = [("●", "data", "data")]
        held = [picture.y]
        self.given.clear()
        self.yours.clear()
        if given is not None:
            self.given.set(picture.ends, given)
            key.append(("┅", "truth", "the given line"))
            held.append(given)
        if yours is not None:
            self.yours.set(picture.ends, yours)
            key.append(("━", "my_line", "your line"))
            held.append(yours.clip(*span(*held, padding=1)))  # a wild line must not flatten the points
        self.set_heading(key=() if picture.of_residuals or len(key) == 1 else key)
        self.frame(span(picture.x), span(*held))
