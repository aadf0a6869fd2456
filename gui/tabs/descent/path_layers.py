"""A run's path on any plot: a ball, the trail that fades behind it, and the way it has come."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.arrays import Floats
from engine.tabs.descent.path import PathPart
from engine.tabs.plot_words import PlotWords
from gui.theme import Role, theme
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Segments, draw_segments
from gui.widgets.plot.markers import Shape, draw_marker, draw_points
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
BALL = 17  # pixels
_BOLD_LENGTH = 1800  # pixels
_TRAIL = np.linspace(0.08, 0.92, 8)  # where its beads lie, from the ball back
_TRAIL_LENGTH = 64  # pixels


class _Path(Segments):
    """A run's path.

    A long zigzag is bold only where it has just been. All in a thick line, it is a blot, and slow to paint.
    """

    always_bold = 0  # segments
    edged = False  # with the paper's colour, to stand out from the contours

    def draw(self, painter: QPainter, frame: Frame) -> None:
        segments = self._in_pixels(frame)
        lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
        count = max(int(np.searchsorted(np.cumsum(lengths[::-1]), _BOLD_LENGTH)), self.always_bold)
        first = max(len(segments) - count, 0)
        painter.setPen(QPen(self.pen.color(), 1))
        draw_segments(painter, segments[:first])
        bold = _joined(segments[first:], lengths[first:])
        if self.edged:
            painter.setPen(QPen(theme().colour("paper"), self.pen.widthF() + 2.6, c=Qt.PenCapStyle.FlatCap))
            draw_segments(painter, bold)
        painter.setPen(self.pen)
        draw_segments(painter, bold)

    def follow(self, x: Floats, y: Floats) -> None:
        self.set_ends(x[:-1], y[:-1], x[1:], y[1:])


def _joined(segments: Floats, lengths: Floats) -> Floats:
    """Tiny steps in a row become one segment, which paints faster and leaves no seams."""
    if len(segments) < 2:
        return segments
    broken = np.abs(segments[1:, :2] - segments[:-1, 2:]).max(axis=1) > 0.01
    cuts = np.flatnonzero(broken | (np.diff(np.cumsum(lengths) // 5) > 0))
    return np.hstack([segments[np.append(0, cuts + 1), :2], segments[np.append(cuts, -1), 2:]])


class _Steps(Points):
    """The markers of a run's first steps.

    Steps too close together to be told apart get no marker. Theirs would merge into a smear.
    """

    def in_words(self, words: PlotWords) -> str:
        """The ball says where the run has come to."""
        return ""

    def draw(self, painter: QPainter, frame: Frame) -> None:
        x, y = frame.pixels(self.x, self.y)
        apart = np.hypot(np.diff(x, prepend=np.inf), np.diff(y, prepend=np.inf)) > 1.25 * self.size
        draw_points(painter, x[apart], y[apart], frame.rect, self.shape, self.size, self.colour, 1.0)


class _Ball(Points):
    """Where a run is now, with a trail that fades along the `way` it came."""

    way: tuple[Floats, Floats] | None = None

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if self.way and len(self.x) and frame.rect.contains(here := frame.point(self.x[0], self.y[0])):
            x, y = (each[::-1] for each in frame.pixels(*self.way))
            back = np.append(0, np.cumsum(np.hypot(np.diff(x), np.diff(y))))
            places = _TRAIL * min(_TRAIL_LENGTH * theme().stroke, back[-1])
            painter.setPen(Qt.PenStyle.NoPen)
            for share, *at in zip(
                _TRAIL, np.interp(places, back, x), np.interp(places, back, y), strict=True
            ):
                painter.setBrush(theme().colour(self.colour, 0.5 * (1 - share)))
                radius = self.size / 2 * (1 - 0.6 * share)
                painter.drawEllipse(QPointF(*at), radius, radius)
            draw_marker(painter, here, "dot", 1.22 * self.size, "paper", 1.0)
        super().draw(painter, frame)


class PathLayers:
    """The layers of one run's path on a plot. On the contours it is `edged`, and alone it is boldest."""

    def __init__(
        self,
        plot: Plot,
        style: Style = STYLES[0],
        marked: bool = True,
        edged: bool = False,
        alone: bool = False,
    ) -> None:
        _, colour, shape = style
        self.ahead = _Path(plot, colour, 1.3, opacity=0.7)
        self._marks_ahead = _Steps(plot, colour, shape, 4)
        self.behind = _Path(plot, colour, 3.2 if alone else 2.2)
        self.behind.always_bold, self.behind.edged = 4 if edged else 21, edged
        self._marks = _Steps(plot, colour, shape, 8.5 if alone else 6.5)
        self.head = _Ball(plot, colour, shape, BALL if alone else 13)
        self._marked, self._trailing = marked, edged and alone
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
        self.head.way = (x, y) if self._trailing else None
        self.head.set(x[-1:], y[-1:])


class ComparedPaths:
    """The paths of several runs. One for each run of a comparison."""

    def __init__(self, plot: Plot, styles: tuple[Style, ...], edged: bool = False) -> None:
        # The first runs take the smallest steps, so they are painted last, on top.
        self.all = [PathLayers(plot, style, True, edged, len(styles) == 1) for style in reversed(styles)][
            ::-1
        ]

    def bring_balls_forward(self, plot: Plot) -> None:
        balls = [path_layers.head for path_layers in self.all]
        plot.layers.sort(key=lambda layer: layer in balls)

    def lay(self, wholes: list[PathPart], place: Place, ahead: bool) -> None:
        for path_layers, whole in zip(self.all, wholes, strict=False):
            path_layers.lay(whole, place, ahead)
        for path_layers in self.all[len(wholes) :]:
            path_layers.clear()

    def reach(self, path_parts: list[PathPart]) -> None:
        for path_layers, path_part in zip(self.all, path_parts, strict=False):
            path_layers.reach(path_part)
