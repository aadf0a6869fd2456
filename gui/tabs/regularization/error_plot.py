"""Training and validation error, with the choice marked."""

import math
from collections.abc import Callable

from engine.tabs.regularization.errors import ErrorCurves
from gui.tabs.regularization.marker import EdgeLabels, Marker
from gui.theme import theme
from gui.widgets.plot.areas import Area
from gui.widgets.plot.axis import Scale
from gui.widgets.plot.labels import Tag
from gui.widgets.plot.lines import Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points

_MOST_DOTS = 25


class ErrorPlot(Plot):
    def __init__(
        self, x_name: str, x_scale: Scale, on_move: Callable[[float], None], on_drop: Callable[[], None]
    ) -> None:
        super().__init__(f"The errors against {x_name}")
        self._x_axis = (x_name, x_scale)
        self.errors: ErrorCurves | None = None
        self.band = Area(self, "test")
        self.training, self.validation = Line(self, "data", 1.5), Line(self, "test", 3)
        self.dots, self.rings = Points(self, "data", size=7), Points(self, "test", "ring", 10)
        self.pointer = Segments(self, "muted", 1, dashed=True)
        self.limit = Rule(self, "muted", 1, dashed=True)
        self.marker = Marker(self, on_move, on_drop)
        self.best = Points(self, "ink", "diamond", 11)
        self.simplest = Points(self, "ink", "ring", 13)
        self.notes = EdgeLabels(self)
        # They stand still while α is dragged.
        self.band.cached = self.training.cached = self.validation.cached = True

    def show_errors(self, errors: ErrorCurves, title: str, place: float) -> None:
        """`place` is kept in view along the x axis."""
        key: Key = [("●", "data", "training"), ("○", "test", "validation")]
        dotted = len(errors.x) <= _MOST_DOTS
        key = key if dotted else [("─", "data", "training"), ("━", "test", "validation")]
        band = "± 1 SE" if theme().presenter else "± 1 standard error"
        self.set_heading(title, key + [("░", "test", band)] * (errors.band is not None))
        self.set_axes(self._x_axis[0], "MSE", self._x_axis[1], "log" if errors.log else "number")
        bottom, top = span(errors.reach, padding=0.1)
        bottom -= 0.12 * (top - bottom)  # room for the best one's label, clear of the curves
        bottom = bottom if errors.log else max(bottom, -0.08 * top)
        self.frame(span(errors.x, place, padding=0.05), (bottom, top))
        if errors is self.errors:
            return
        self.errors = errors
        self.band.set_visible(errors.band is not None)
        if errors.band is not None:
            self.band.set_band(errors.x, *errors.band)
        for line, points, y in (
            (self.training, self.dots, errors.training),
            (self.validation, self.rings, errors.validation),
        ):
            line.set(errors.x, y)
            points.set(errors.x, y)
            points.set_visible(dotted)
        marked = [errors.best, *([] if errors.simplest is None else [errors.simplest])]
        x, y = errors.x[marked], errors.validation[marked]
        self.best.set(x[:1], y[:1])
        self.simplest.set(x[1:], y[1:])
        self.pointer.set_ends(x, y, x, bottom)
        self.limit.set(y=errors.limit)
        # A number that moved aside could be read as its neighbour's, so only a choice's label may move.
        lift = 0.05 * (top - bottom)
        self.notes.set(
            Tag(errors.x[index], -math.inf, note, side=(-1 if index < marked[-1] else 1, 1))
            if index in marked
            else Tag(errors.x[index], errors.validation[index] + lift, note, "muted", (0, 0))
            for index, note in errors.notes.items()
            if index in marked or not theme().presenter
        )
