"""Fitted curves over training and validation points."""

from engine.tabs.regularization.curves import CurvePicture
from gui.theme import Colour
from gui.widgets.plot.layer import pen
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points, Rows

_MOST_FAINT = 12
_STYLES: tuple[tuple[Colour, float, str], ...] = (
    ("residual", 1.5, "─"),
    ("my_line", 4.5, "▬"),
    ("fit", 2.5, "━"),
)


class CurvePlot(Plot):
    """Fitted curves over training and validation points. Link both `rows` and `held` to the view."""

    def __init__(self) -> None:
        super().__init__("The data and the fit")
        self.faint = [Line(self, "muted", 1, opacity=0.55) for _ in range(_MOST_FAINT)]
        self.truth = Line(self, "truth", 1.5, dashed=True)
        self.generated, self.fresh = Points(self, "data", size=6), Points(self, "test", "ring", 7)
        self.held = Rows(self, "test", "ring")
        self.rows = Rows(self)
        self.lines = [Line(self, colour, width) for colour, width, _ in _STYLES]

    def show_curves(self, picture: CurvePicture, most: int = len(_STYLES), name_dots: bool = True) -> None:
        """Only the first `most` curves are drawn."""
        self.set_axes_of(picture)
        training, held = picture.training, picture.validation
        key: Key = [("●", "data", training.name)] if name_dots else []
        key += [("○", "test", held.name)] if held and name_dots else []
        for dots, rows, others in ((training, self.rows, self.generated), (held, self.held, self.fresh)):
            rows.set_visible(dots is not None)
            others.set_visible(dots is not None)
            if dots:
                rows.set_rows(dots.x, dots.y, dots.row_numbers)
                others.set(dots.generated_x, dots.generated_y)
        # A lone curve takes the last style, which is that of the best fit everywhere.
        skipped = len(self.lines) - len(picture.curves)
        curves = list(picture.curves.items())[:most]
        for index, line in enumerate(self.lines):
            line.set_visible(0 <= index - skipped < len(curves))
            if line.visible:
                name, y = curves[index - skipped]
                line.set(picture.grid, y)
                key += [(_STYLES[index][2], _STYLES[index][0], name)] if name else []
        for index, line in enumerate(self.faint):
            line.set_visible(index < len(picture.faint))
            if line.visible:
                line.pen = pen("muted", 2) if len(picture.faint) == 1 else pen("muted", 1, opacity=0.55)
                line.set(picture.grid, picture.faint[index])
        key += [("─", "muted", picture.faint_name)] if picture.faint else []
        self.truth.set_visible(picture.truth is not None)
        if picture.truth is not None:
            self.truth.set(picture.grid, picture.truth)
            key.append(("┅", "truth", "truth"))
        self.set_heading(picture.title, key)
        heights = [part for dots in (training, held) if dots for part in (dots.y, dots.generated_y)]
        self.frame(span(picture.grid, padding=0.02), span(*heights, padding=0.15))
