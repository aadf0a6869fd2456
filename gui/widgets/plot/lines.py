"""Curves, separate segments, rules across the plot, and arrows."""

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from engine.arrays import Floats
from engine.tabs.plot_words import PlotWords
from gui.theme import Colour, theme
from gui.widgets.plot.layer import Frame, Layer, pen

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_MARGIN = 20  # pixels kept beyond the edge, so that a cut end is never seen


def _clipped(segments: Floats, frame: Frame) -> Floats:
    """Rows of (x₀, y₀, x₁, y₁) cut to the view. Qt takes seconds over a line that runs far outside it."""
    segments = segments[~np.isnan(segments).any(axis=1)]
    low, high = -_MARGIN, np.array([frame.width, frame.height]) + _MARGIN
    start, end = segments[:, :2], segments[:, 2:]
    if not len(segments) or (segments.min() >= low and (np.maximum(start, end) <= high).all()):
        return segments
    run = end - start
    run[run == 0] = 1e-30
    first, second = (low - start) / run, (high - start) / run
    enters = np.minimum(first, second).max(axis=1, initial=0.0)[:, None]
    leaves = np.maximum(first, second).min(axis=1, initial=1.0)[:, None]
    cut: Floats = np.hstack([start + enters * run, start + leaves * run])[(enters <= leaves)[:, 0]]
    return cut


def draw_segments(painter: QPainter, segments: Floats) -> None:
    """Separate lines are many times faster to stroke than one thick path that crosses itself."""
    if len(segments):
        lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)
        lines.resize(len(segments))
        lines.ndarray()[:] = segments
        painter.drawLines(*lines.drawargs())


class Segments(Layer):
    """Separate straight lines.

    Set `smooth` to False for hundreds of long lines that move: antialiasing is most of their cost.
    """

    def __init__(
        self, plot: "Plot", colour: Colour, width: float = 1.5, *, dashed: bool = False, opacity: float = 1.0
    ) -> None:
        super().__init__(plot)
        self.pen: QPen = pen(colour, width, dashed, opacity)
        self.look = ("dashed" if dashed else "solid", colour)
        self.smooth = True
        self.ends: Floats = np.empty((4, 0))

    def set_ends(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> None:
        self.ends = np.array(np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1))), dtype=float)
        self.changed()

    def clear(self) -> None:
        self.set_ends([], [], [], [])

    def _in_pixels(self, frame: Frame) -> Floats:
        x0, y0, x1, y1 = self.ends
        return _clipped(np.column_stack([*frame.pixels(x0, y0), *frame.pixels(x1, y1)]), frame)

    def ink(self, frame: Frame) -> Floats:
        if not 0 < self.ends.shape[1] <= 400:
            return super().ink(frame)
        segments = self._in_pixels(frame)
        shares = np.linspace(0, 1, max(2, min(60, 400 // self.ends.shape[1])))[:, None, None]
        return np.reshape(segments[:, :2] + shares * (segments[:, 2:] - segments[:, :2]), (-1, 2))

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if self.ends.size:
            painter.setPen(self.pen)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.smooth)
            draw_segments(painter, self._in_pixels(frame))


class Line(Segments):
    """A curve through points. A NaN leaves a gap."""

    def __init__(
        self, plot: "Plot", colour: Colour, width: float = 2.5, *, dashed: bool = False, opacity: float = 1.0
    ) -> None:
        super().__init__(plot, colour, width, dashed=dashed, opacity=opacity)
        # Dashes must run on across the joins, and see-through joins must not overlap.
        self._as_path = dashed or opacity < 1
        if not self._as_path:
            # The caps close the joins. Qt strokes round ones several times more slowly.
            self.pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.x: Floats = np.empty(0)
        self.y: Floats = np.empty(0)

    def set(self, x: ArrayLike, y: ArrayLike) -> None:
        self.x, self.y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        self.set_ends(self.x[:-1], self.y[:-1], self.x[1:], self.y[1:])

    def clear(self) -> None:
        self.set([], [])

    def in_words(self, words: PlotWords) -> str:
        return words.line(self.x, self.y)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if not self._as_path:
            super().draw(painter, frame)
        elif len(segments := self._in_pixels(frame)):
            painter.setPen(self.pen)
            gaps = np.abs(segments[1:, :2] - segments[:-1, 2:]).max(axis=1) > 0.01
            for run in np.split(segments, np.flatnonzero(gaps) + 1):
                points = np.vstack([run[:1, :2], run[:, 2:]])
                painter.drawPolyline(pg.functions.arrayToQPolygonF(points[:, 0], points[:, 1]))


class Rule(Segments):
    """A line right across the plot at some y, or right up it at some x, or both."""

    x: float | None = None
    y: float | None = None

    def set(self, *, x: float | None = None, y: float | None = None) -> None:
        self.x, self.y = x, y
        self.changed()

    def in_words(self, words: PlotWords) -> str:
        return words.rule(self.x, self.y)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        ends = [] if self.x is None else [(self.x, frame.bottom, self.x, frame.top)]
        ends += [] if self.y is None else [(frame.left, self.y, frame.right, self.y)]
        self.ends = np.array(ends).reshape(-1, 4).T
        super().draw(painter, frame)


class Arrows(Segments):
    def draw(self, painter: QPainter, frame: Frame) -> None:
        size = 3 * self.pen.widthF() + 5 * theme().stroke
        painter.setBrush(self.pen.color())
        for segment in self._in_pixels(frame).tolist():
            line = QLineF(*segment)
            if line.length() > 2:
                head = min(size, line.length())
                turn = QTransform().translate(line.x2(), line.y2()).rotate(-line.angle())
                painter.setPen(self.pen)
                painter.drawLine(line.p1(), turn.map(QPointF(-0.9 * head, 0)))
                painter.setPen(Qt.PenStyle.NoPen)
                corners = [QPointF(0, 0), QPointF(-head, 0.42 * head), QPointF(-head, -0.42 * head)]
                painter.drawPolygon(turn.map(QPolygonF(corners)))
