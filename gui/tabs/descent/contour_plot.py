"""The contours of the cost, with the minimum, the paths and the next step."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.framing import ContourRange, Framing, close_up, framing
from engine.tabs.descent.path import DescentPath, PathPart
from gui.tabs.descent.path_layers import BALL, STYLES, ComparedPaths, Style
from gui.theme import theme
from gui.widgets.plot.contours import Contours
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Arrows, Line
from gui.widgets.plot.plot import Key, Plot
from gui.widgets.plot.points import Handle, Points

_SHORTEST = BALL / 2 + 24  # pixels
_DEPTH = 0.72  # of the colour at the bottom of the bowl


class _StepArrow(Arrows):
    """The arrow from the ball to where the step ends.

    A step that would hide under the ball keeps its direction, and is drawn just long enough to see.
    """

    step: Floats | None = None  # two rows: where it starts and ends

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if self.step is None:
            return
        start, end = self.step
        length = float(np.hypot(*np.ptp(frame.pixels(*self.step.T), axis=1)))
        if length > 1e-9:
            stretch = max(_SHORTEST * theme().stroke / length, 1.0)
            self.ends = np.append(start, start + stretch * (end - start))[:, None]
            super().draw(painter, frame)


class ContourPlot(Plot):
    def __init__(self, name: str = "The contours of the cost", styles: tuple[Style, ...] = STYLES) -> None:
        super().__init__(name, grid=False)
        self.contours = Contours(self, depth=_DEPTH)
        self._floor_edge, self._floor = Line(self, "paper", 7), Line(self, "fit", 3.5)
        self.cut = Line(self, "ink", 1.2, dashed=True)
        self.cut.set_visible(False)
        self._target = Points(self, "paper", "dot", 27)
        self.minimum = Points(self, "fit", "cross", 14)
        self.paths = ComparedPaths(self, styles, edged=True)
        self.arrow = _StepArrow(self, "ink", 2.4)
        self.paths.bring_balls_forward(self)
        self.handle: Handle | None = None
        self._labels = Labels(self, bold=True)
        self._labels.cached = True  # placing them costs a fifth of a frame, and they would dodge the ball

    def allow_dragging(self, on_move: Callable[[float, float], None], on_drop: Callable[[], None]) -> None:
        self.handle = Handle(self, "my_line", on_move, on_drop)

    def show_contours(
        self,
        drawn_run: DrawnRun,
        paths: Sequence[DescentPath],
        stretch: bool,
        ahead: bool,
        title: str = "Cost J",
        near_minimum: bool = False,
    ) -> None:
        assert drawn_run.cost_surface
        assert drawn_run.box
        bowl, axes, box = drawn_run.cost_surface.bowl, list(drawn_run.axes), drawn_run.box
        self.set_axes(drawn_run.parameters.axis_title(axes[0]), drawn_run.parameters.axis_title(axes[1]))
        key: Key = (
            [("→", "ink", "next step")] if self.handle else [("┅", "ink", "the cut")] * self.cut.visible
        )
        self.set_heading(title + (", axes stretched" if stretch else ""), key)
        self.contours.set(bowl)
        self.contours.keep_off(box.route)
        self.paths.lay(
            [path.whole for path in paths],
            lambda path_part: (path_part.points[:, axes[0]], path_part.points[:, axes[1]]),
            ahead,
        )
        start, minimum = drawn_run.run.start[axes].tolist(), drawn_run.run.minimum[axes].tolist()
        for marker in (self._target, self.minimum):
            marker.set(minimum[:1], minimum[1:])
        for line in (self._floor_edge, self._floor):
            line.set(*drawn_run.cost_surface.floor(box).T)
        if self.handle:
            self.handle.set(*start)
        self._name_the_ends(start, minimum, box, "a line of minima" if bowl.is_valley else "minimum")
        self._stretch = stretch
        if near_minimum:
            self._framing = Framing(close_up(box, paths, axes), np.zeros(1), np.ones(1))
        else:
            self._framing = framing(box, paths, axes)

    def _name_the_ends(self, start: list[float], minimum: list[float], box: ContourRange, name: str) -> None:
        """Each label keeps to the side that the path does not take."""
        offsets = (box.route - minimum) / np.ptp([box.across, box.up], axis=1)
        distances = np.hypot(*offsets.T)
        from_above = offsets[distances >= 0.05 * distances.max()][-1, 1] > 0
        beyond, behind = -1 if from_above else 1, -1 if box.route[1, 0] > start[0] else 1
        clear = 0.025 * np.ptp([box.across, box.up], axis=1)  # of the large markers
        self._labels.set(
            [
                Tag(minimum[0], minimum[1] + beyond * clear[1], name, "ink", (0, beyond)),
                Tag(start[0] + behind * clear[0], start[1], "start", "ink", (behind, 0)),
            ]
        )

    def reach(self, path_parts: list[PathPart], position: float) -> None:
        self.paths.reach(path_parts)
        box = self._framing.at(position)
        self.frame(box.across, box.up, equal=not self._stretch)

    def show_next_step(self, step: Floats | None) -> None:
        self.arrow.step = step
        self.arrow.changed()
