"""The filled, labelled contours of a bowl."""

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from engine.arrays import Floats
from engine.fitting.bowl import Bowl
from engine.numbers import format_number, significant
from engine.tabs.plot_words import PlotWords
from gui.theme import theme
from gui.widgets.plot.axis import tick_text
from gui.widgets.plot.layer import Frame, Layer, pen
from gui.widgets.plot.lines import draw_segments

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_MARGIN = 4  # pixels
_LABEL_SIZE = 0.85  # of the usual text
_LABEL_SPOT = np.array([0.85, 0.12])  # of the frame: labels gather on the way from the bottom to here


class Contours(Layer):
    """The filled, labelled contours of a bowl.

    Make it first, since it paints the whole ground. The shade deepens towards the bottom of the bowl.
    Without `heights` it chooses round ones that suit whatever is in view.
    """

    cached = True

    def __init__(self, plot: "Plot", labelled: bool = True, depth: float = 0.36) -> None:
        super().__init__(plot)
        self.bowl: Bowl | None = None
        self.heights: list[float] = []  # those last drawn, ascending
        self._asked: list[float] | None = None
        self._labelled, self._depth = labelled, depth
        self._outlines: list[Floats] = []  # those last drawn, in pixels
        self._labels: list[tuple[QRectF, str]] | None = None
        self._route: Floats = np.empty((0, 2))

    def set(self, bowl: Bowl | None, heights: ArrayLike | None = None) -> None:
        asked = None if heights is None else sorted(np.asarray(heights, dtype=float).tolist())
        if bowl is not self.bowl or asked != self._asked:
            self.bowl, self._asked = bowl, asked
            self.changed()

    def in_words(self, words: PlotWords) -> str:
        return f"contours, lowest at {words.place(*self.bowl.bottom)}" if self.bowl else ""

    def keep_off(self, route: Floats) -> None:
        """Points along a path that the labels should leave clear."""
        if not np.array_equal(route, self._route):
            self._route, self._labels = route, None
            self.plot.redraw()

    def paint(self, painter: QPainter, frame: Frame) -> None:
        """The labels are not in the cached picture, so a path that moves does not have it filled again."""
        super().paint(painter, frame)
        if self._labels is None:
            self._labels = self._place_labels(frame) if self._labelled and self.bowl else []
        painter.setFont(theme().font(_LABEL_SIZE))
        painter.setPen(theme().colour("ink"))
        for box, text in self._labels:
            backing = QPainterPath()
            backing.addRoundedRect(box, 3, 3)
            painter.fillPath(backing, theme().colour("paper", 0.8))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            self.plot.label_boxes.append(box)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        self._labels = None
        if (bowl := self.bowl) is None:
            return
        across, up = (frame.left, frame.right), (frame.bottom, frame.top)
        self.heights = bowl.round_heights(across, up) if self._asked is None else self._asked
        pad_x, pad_y = (
            _MARGIN * (across[1] - across[0]) / frame.width,
            _MARGIN * (up[1] - up[0]) / frame.height,
        )
        box = (across[0] - pad_x, across[1] + pad_x), (up[0] - pad_y, up[1] + pad_y)
        outlines = [np.column_stack(frame.pixels(*bowl.within(each, *box).T)) for each in self.heights]
        painter.setClipRect(frame.rect)
        self._fill(painter, outlines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stroke = pen("data", 1, opacity=0.75)
        stroke.setWidthF(1.0)  # anything wider is stroked many times more slowly
        painter.setPen(stroke)
        for outline in outlines:
            draw_segments(painter, np.hstack([outline, np.roll(outline, 1, axis=0)]))
        self._outlines = outlines

    def _fill(self, painter: QPainter, outlines: list[Floats]) -> None:
        paper, deep = (np.array(theme().colour(each).getRgb())[:3] for each in ("paper", "data"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        for index, outline in enumerate(reversed(outlines), 1):
            if len(outline) > 2:
                shade = paper + (deep - paper) * self._depth * (index / max(len(outlines), 4)) ** 1.35
                painter.setBrush(QColor(*shade.astype(int).tolist()))
                painter.drawPolygon(pg.functions.arrayToQPolygonF(*outline.T))

    def _place_labels(self, frame: Frame) -> list[tuple[QRectF, str]]:
        assert self.bowl
        metrics, size = QFontMetricsF(theme().font(_LABEL_SIZE)), np.array([frame.width, frame.height])
        bottom = np.clip(np.array(frame.pixels(*self.bowl.bottom)), 0, size)
        # Paths come from the far side of the frame, so the labels keep to the bottom's own side.
        spot = size * np.where(bottom > size / 2, _LABEL_SPOT.max(), _LABEL_SPOT.min())
        spot[0] = size[0] - spot[0]
        clear = 2.2 * theme().text_size
        taken = [QRectF(bottom[0] - clear, bottom[1] - clear, 2 * clear, 2 * clear)]
        route = np.column_stack(frame.pixels(*self._route.T))
        path = np.linspace(route[:-1], route[1:], 8).reshape(-1, 2)
        rings = list(zip(self.heights, self._outlines, strict=True))[:: -2 if theme().presenter else -1]
        labels = []
        for height, outline in rings:
            rim = np.column_stack(frame.pixels(*self.bowl.contour(height, 0).T)) - bottom
            if np.hypot(*rim.T).min() < 0.7 * metrics.height():
                continue  # the label would hide so thin a ring, and the path along it
            is_round = height == significant(height, 4)
            text = tick_text(height, height) if is_round and height >= 5e6 else format_number(height)
            half = np.array([metrics.horizontalAdvance(text) + 6, metrics.height()]) / 2
            shares = np.linspace(0, 1, 8, endpoint=False)[:, None, None]
            places = (outline + shares * (np.roll(outline, 1, axis=0) - outline)).reshape(-1, 2)
            inside = (places > half) & (places < size - half)
            places = places[inside[:, 0] & inside[:, 1]]
            nearest = places[np.argsort(np.hypot(*(places - spot).T))]
            nearest = nearest[:: len(nearest) // 48 + 1]
            reach = half + theme().text_size / 2
            near = [np.abs(path[:, axis] - nearest[:, axis, None]) < reach[axis] for axis in (0, 1)]
            on_path = (near[0] & near[1]).any(axis=1)
            for place in nearest[~on_path][:20]:
                box = QRectF(*(place - half), *(2 * half))
                if not any(box.intersects(other) for other in taken):
                    labels.append((box, text))
                    taken.append(box)
                    break
        return labels
