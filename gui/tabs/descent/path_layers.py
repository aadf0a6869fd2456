"""A run's path on any plot: faint where it has yet to go, and bold where it has been."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter, QPen

from engine.arrays import Floats
from engine.tabs.descent.path import PathPart
from gui.theme import Role
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Segments, draw_segments
from gui.widgets.plot.markers import Shape, draw_points
from gui.widgets.plot.plot import Plot
from gui.widgets.plot.points import Points

Place = Callable[[PathPart], tuple[Floats, Floats]]
Style = tuple[str, Role, Shape]

# Blue is the contours' and orange the minimum's, so runs start with the other colours.
STYLES: tuple[Style, ...] = (
    ("●", "my_line", "dot"),
    ("▲", "residual", "triangle"),
    ("◆", "test", "diamond"),
    ("○", "ink", "ring"),
    ("✕", "accent", "cross"),
)
_BOLD_LENGTH = 2500  # pixels


class _Path(Segments):
    """A run's path.

    A long zigzag goes on in a fine line. In a thick one it is a blot, and takes many frames to paint.
    """

    always_bold = 0  # segments

    def draw(self, painter: QPainter, frame: Frame) -> None:
        segments = self._in_pixels(frame)
        lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
        bold = max(int(np.searchsorted(np.cumsum(lengths), _BOLD_LENGTH)), self.always_bold)
        painter.setPen(self.pen)
        draw_segments(painter, segments[:bold][lengths[:bold] > 0.05])
        painter.setPen(QPen(self.pen.color(), 1))
        draw_segments(painter, segments[bold:])

    def follow(self, x: Floats, y: Floats) -> None:
        self.set_ends(x[:-1], y[:-1], x[1:], y[1:])


class _Steps(Points):
    """The markers of a run's first steps.

    Steps too close together to be told apart get no marker. Theirs would merge into a smear.
    """

    def draw(self, painter: QPainter, frame: Frame) -> None:
        x, y = frame.pixels(self.x, self.y)
        apart = np.hypot(np.diff(x, prepend=np.inf), np.diff(y, prepend=np.inf)) > 1.25 * self.size
        draw_points(painter, x[apart], y[apart], frame.rect, self.shape, self.size, self.colour, 1.0)


class PathLayers:
    """The layers of one run's path on a plot."""

    def __init__(self, plot: Plot, style: Style = STYLES[0], marked: bool = True) -> None:
        _, colour, shape = style
        self.ahead = _Path(plot, colour, 1.3, opacity=0.7)
        self._marks_ahead = _Steps(plot, colour, shape, 4)
        self.behind = _Path(plot, colour, 2.2)
        self.behind.always_bold = 21
        self._marks = _Steps(plot, colour, shape, 6.5)
        self.head = Points(plot, colour, shape, 13)
        self._marked = marked
        self._place: Place | None = None
        self.clear()

    def clear(self) -> None:
        for layer in (self.ahead, self._marks_ahead, self.behind, self._marks, self.head):
            layer.set_visible(False)

    def lay(self, whole: PathPart, place: Place, ahead: bool) -> None:
        """`place` says where a trace's moments go on this plot."""
        self._place = place
        x, y = place(whole)
        self.ahead.follow(x, y)
        self._marks_ahead.set(x[: whole.marked], y[: whole.marked])
        self._marks_ahead.set_visible(ahead and self._marked)
        self.ahead.set_visible(ahead)
        self._marks.set_visible(self._marked)
        self.behind.set_visible(True)
        self.head.set_visible(True)

    def reach(self, path_part: PathPart) -> None:
        assert self._place
        x, y = self._place(path_part)
        self.behind.follow(x, y)
        self._marks.set(x[: path_part.marked], y[: path_part.marked])
        self.head.set(x[-1:], y[-1:])


class ComparedPaths:
    """The paths of several runs. One for each run of a comparison."""

    def __init__(self, plot: Plot, styles: tuple[Style, ...]) -> None:
        # The first runs take the smallest steps, so they are painted last, on top.
        self.all = [PathLayers(plot, style) for style in reversed(styles)][::-1]

    def lay(self, wholes: list[PathPart], place: Place, ahead: bool) -> None:
        for path_layers, whole in zip(self.all, wholes, strict=False):
            path_layers.lay(whole, place, ahead)
        for path_layers in self.all[len(wholes) :]:
            path_layers.clear()

    def reach(self, path_parts: list[PathPart]) -> None:
        for path_layers, path_part in zip(self.all, path_parts, strict=False):
            path_layers.reach(path_part)
