"""Plain text beside points. Labels stay inside the plot, off the points and off each other."""

import math
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from engine.arrays import Floats
from engine.numbers import listed
from engine.tabs.plot_words import PlotWords
from gui.theme import Colour, theme
from gui.widgets.plot.layer import Frame, Layer, pen

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_SIDES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1))
_GAPS = (6, 20, 36, 56, 82, 115)  # pixels from a tag to its point. The first, unless that hides others
_FEW = 12  # tags, for which it is worth looking for the emptiest side


@dataclass(frozen=True)
class Tag:
    """A piece of text beside a point.

    `side` is where the text would rather be: (1, 1) is right and above, (0, 0) right on the point.
    """

    x: float
    y: float
    text: str
    colour: Colour = "ink"
    side: tuple[int, int] = (1, 1)


def _fitted(text: str, metrics: QFontMetricsF, width: float) -> str:
    """Wrapped at spaces, so that only a long name is ever shortened, and never a number."""
    wide = metrics.size(0, text).width()
    if wide <= width:
        return text
    lines = textwrap.wrap(text, max(int(len(text) * width / wide), 1), break_long_words=False)
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width) for line in lines)


def _beside(point: QPointF, side: tuple[int, int], gap: float, width: float, height: float) -> QRectF:
    left = point.x() + side[0] * (gap + width / 2) - width / 2
    return QRectF(left, point.y() - side[1] * (gap + height / 2) - height / 2, width, height)


def _covered(box: QRectF, pixels: Floats) -> int:
    across, down = np.abs(pixels[0] - box.center().x()), np.abs(pixels[1] - box.center().y())
    return int(np.count_nonzero((across < box.width() / 2 + 2) & (down < box.height() / 2 + 2)))


class Labels(Layer):
    """A layer of tags.

    Earlier tags choose their places first. One whose point is out of view, or has no room, is left out.
    """

    stacked = False  # whether a number stands under its name, to save width

    def __init__(self, plot: "Plot", bold: bool = False) -> None:
        super().__init__(plot)
        self._tags: list[Tag] = []
        self._font = theme().font(0.95, bold)

    @property
    def tags(self) -> list[Tag]:
        return [] if self.plot.withholds_labels else self._tags

    def set(self, tags: Iterable[Tag]) -> None:
        self._tags = list(tags)
        self.changed()

    def in_words(self, words: PlotWords) -> str:
        texts = [" ".join(tag.text.split()) for tag in self.tags if tag.text]
        return f"labelled {listed(texts, _FEW)}" if texts else ""

    def draw(self, painter: QPainter, frame: Frame) -> None:
        painter.setFont(self._font)
        metrics = QFontMetricsF(self._font)
        layers = [layer for layer in self.plot.layers if layer.visible] if 0 < len(self.tags) <= _FEW else []
        ink = np.vstack([self.ink(frame), *(layer.ink(frame) for layer in layers)]).T
        dots = np.vstack([self.dots(frame), *(layer.dots(frame) for layer in layers)]).T
        for tag in self.tags:
            text = re.sub(r" (?=−?\d)", "\n", tag.text) if self.stacked else tag.text
            text = _fitted(text, metrics, frame.width - 8)
            size = metrics.size(0, text)
            if box := self._place(tag, size.width() + 6, size.height(), frame, ink):
                if tag.side != (0, 0) and _covered(box, dots):
                    box = self._step_away(painter, tag, box, frame, dots, ink)
                self.plot.label_boxes.append(box)
                # A halo keeps the words legible, and hides less of the picture than a box would.
                painter.setPen(theme().colour("paper", 0.75))
                for across, up in _SIDES:
                    halo = box.translated(across * theme().stroke, up * theme().stroke)
                    painter.drawText(halo, Qt.AlignmentFlag.AlignCenter, text)
                painter.setPen(theme().colour(tag.colour))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _step_away(
        self, painter: QPainter, tag: Tag, box: QRectF, frame: Frame, dots: Floats, ink: Floats
    ) -> QRectF:
        """The nearest place that hides no point, and if possible no line, with a thread back to its own."""
        point, stroke = frame.point(tag.x, tag.y), theme().stroke
        for marks, gap, side in product((np.hstack([dots, ink]), dots), _GAPS, (tag.side, *_SIDES)):
            away = _beside(point, side, gap * stroke, box.width(), box.height())
            free = frame.rect.contains(away) and not any(map(away.intersects, self.plot.label_boxes))
            if free and not _covered(away, marks):
                if gap > _GAPS[0]:
                    painter.setPen(pen(tag.colour, 1, opacity=0.7))
                    painter.drawLine(QLineF(point, point + QPointF(side[0], -side[1]) * gap * stroke))
                return away
        return box

    def _place(self, tag: Tag, width: float, height: float, frame: Frame, ink: Floats) -> QRectF | None:
        point = frame.point(tag.x, tag.y)
        if math.isnan(point.x() + point.y()) or not frame.rect.adjusted(-1, -1, 1, 1).contains(point):
            return None
        sides = (tag.side,) if tag.side == (0, 0) else (tag.side, *_SIDES)
        boxes = [_beside(point, side, _GAPS[0] * theme().stroke, width, height) for side in sides]

        def cost(box: QRectF) -> int:
            # Sliding a box in from the edge may cover its point, which counts against it.
            slid = not frame.rect.contains(box)
            box.moveLeft(max(0, min(box.left(), frame.width - width)))
            box.moveTop(max(0, min(box.top(), frame.height - height)))
            return 2 * slid + _covered(box, ink)

        emptiest = sorted(boxes, key=cost)
        for box in emptiest if all(tag.side) else boxes:  # one straight beside a bar stays level with it
            if not any(box.intersects(taken) for taken in self.plot.label_boxes):
                return box
        return None
