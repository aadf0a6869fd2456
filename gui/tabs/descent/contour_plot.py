"""The contours of the cost, with the minimum, the paths and the gradient."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.path import PathPart
from gui.tabs.descent.path_layers import STYLES, ComparedPaths, Style
from gui.theme import theme
from gui.widgets.plot.contours import Contours
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Arrows, Line
from gui.widgets.plot.plot import Key, Plot
from gui.widgets.plot.points import Handle, Points

_ARROW = 46  # pixels


class _Gradient(Arrows):
    """The gradient's arrow.

    It keeps one length on the screen. Drawn to scale, it would be invisible after a step or two.
    """

    origin = (0.0, 0.0)
    direction: tuple[float, ...] | None = None

    def draw(self, painter: QPainter, frame: Frame) -> None:
        at, size = np.array(frame.pixels(*self.origin)), np.array([frame.width, frame.height])
        if self.direction is None or (at < 0).any() or (at > size).any():
            return
        units = np.array([frame.right - frame.left, frame.bottom - frame.top]) / size
        heading = self.direction / units
        heading /= np.hypot(*heading)
        room = np.where(heading > 0, size - at, at) / np.maximum(np.abs(heading), 1e-9)
        shift = heading * units * min(_ARROW * theme().stroke, 0.16 * size.min(), room.min() - 2)
        self.ends = np.append(self.origin, self.origin + shift)[:, None]
        super().draw(painter, frame)


class ContourPlot(Plot):
    def __init__(self, name: str = "The contours of the cost", styles: tuple[Style, ...] = STYLES) -> None:
        super().__init__(name, grid=False)
        self.contours = Contours(self)
        self._floor = Line(self, "fit", 2, dashed=True)
        self.cut = Line(self, "ink", 1.2, dashed=True)
        self.cut.set_visible(False)
        self.paths = ComparedPaths(self, styles)
        self.gradient = _Gradient(self, "ink", 2)
        self.minimum = Points(self, "fit", "cross", 13)
        self.handle: Handle | None = None
        self._labels = Labels(self, bold=True)

    def allow_dragging(self, on_move: Callable[[float, float], None], on_drop: Callable[[], None]) -> None:
        self.handle = Handle(self, "my_line", on_move, on_drop)

    def show_contours(
        self, drawn_run: DrawnRun, wholes: list[PathPart], stretch: bool, ahead: bool, title: str = ""
    ) -> None:
        assert drawn_run.cost_surface
        assert drawn_run.box
        bowl, axes = drawn_run.cost_surface.bowl, list(drawn_run.axes)
        self.set_axes(drawn_run.parameters.axis_title(axes[0]), drawn_run.parameters.axis_title(axes[1]))
        key: Key = [("↗", "ink", "gradient")] if self.handle else [("┅", "ink", "the cut")] * self.cut.visible
        self.set_heading((title or "Cost J") + (", axes stretched" if stretch else ""), key)
        self.contours.set(bowl)
        self.contours.keep_off(drawn_run.box.route)
        self.paths.lay(
            wholes, lambda path_part: (path_part.points[:, axes[0]], path_part.points[:, axes[1]]), ahead
        )
        start, minimum = drawn_run.run.start[axes].tolist(), drawn_run.run.minimum[axes].tolist()
        self.minimum.set(minimum[:1], minimum[1:])
        self._floor.set(*drawn_run.cost_surface.floor(drawn_run.box).T)
        if self.handle:
            self.handle.set(*start)
        # Each label keeps to a side that neither the path nor the arrow takes.
        sizes = np.ptp([drawn_run.box.across, drawn_run.box.up], axis=1) if stretch else 1.0
        across, up = np.abs(np.array(drawn_run.uphill(0) or (0, 1)) / sizes)
        offsets = (drawn_run.box.route - minimum) / sizes
        distances = np.hypot(*offsets.T)
        from_above = offsets[distances >= 0.05 * distances.max()][-1, 1] > 0
        beyond = (0, -1 if from_above else 1)
        beside = (0, -1) if across > up else (-1 if minimum[0] >= start[0] else 1, 0)
        self._labels.set(
            [
                Tag(minimum[0], minimum[1], "minima" if bowl.is_valley else "minimum", "fit", beyond),
                Tag(start[0], start[1], "start", "ink", beside),
            ]
        )
        self.frame(drawn_run.box.across, drawn_run.box.up, equal=not stretch)

    def show_gradient(self, origin: tuple[float, float], direction: tuple[float, ...] | None) -> None:
        self.gradient.origin, self.gradient.direction = origin, direction
        self.gradient.changed()
