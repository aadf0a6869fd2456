"""Filled shapes."""

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.tabs.plot_words import PlotWords
from gui.theme import Colour, theme
from gui.widgets.plot.layer import Frame, Layer, pen

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_FAR = 30_000  # pixels that Qt still fills correctly


class _Filled(Layer):
    def __init__(self, plot: "Plot", colour: Colour, opacity: float = 0.18, outline: float = 0.0) -> None:
        super().__init__(plot)
        self._brush = theme().colour(colour, opacity)
        self.look = ("boxes", colour)
        self._pen = pen(colour, outline) if outline else None

    def _prepare(self, painter: QPainter) -> None:
        painter.setBrush(self._brush)
        painter.setPen(self._pen or Qt.PenStyle.NoPen)


class Area(_Filled):
    """One polygon, such as a band about a curve."""

    x: Floats = np.empty(0)
    y: Floats = np.empty(0)

    def set(self, x: ArrayLike, y: ArrayLike) -> None:
        self.x, self.y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        self.changed()

    def set_band(self, x: Floats, low: Floats, high: Floats) -> None:
        self.set(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))

    def draw(self, painter: QPainter, frame: Frame) -> None:
        points = np.clip(frame.pixels(self.x, self.y), -_FAR, _FAR)
        points = points[:, ~np.isnan(points).any(axis=0)]
        if points.shape[1] > 2:
            self._prepare(painter)
            painter.drawPolygon(pg.functions.arrayToQPolygonF(*points))


class Boxes(_Filled):
    """Upright rectangles, each from two opposite corners: bars, or squares."""

    corners: Floats = np.empty((4, 0))

    def set(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> None:
        self.corners = np.array(np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1))), dtype=float)
        self.changed()

    def in_words(self, words: PlotWords) -> str:
        return words.bars(self.corners)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        x0, y0, x1, y1 = self.corners
        self.draw_in_pixels(painter, *frame.pixels(x0, y0), *frame.pixels(x1, y1))

    def draw_in_pixels(self, painter: QPainter, x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> None:
        x0, y0, x1, y1 = np.clip([x0, y0, x1, y1], -_FAR, _FAR)
        boxes = np.column_stack([np.minimum(x0, x1), np.minimum(y0, y1), np.abs(x1 - x0), np.abs(y1 - y0)])
        self._prepare(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawRects([QRectF(*box) for box in boxes[~np.isnan(boxes).any(axis=1)].tolist()])
