"""Plain text beside points. Labels stay inside the plot and out of each other's way."""

import math
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from engine.arrays import Floats
from gui.theme import Colour, theme
from gui.widgets.plot.layer import Frame, Layer

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_SIDES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1))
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


class Labels(Layer):
    """A layer of tags.

    Earlier tags choose their places first. One whose point is out of view, or has no room, is left out.
    """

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

    def draw(self, painter: QPainter, frame: Frame) -> None:
        painter.setFont(self._font)
        metrics = QFontMetricsF(self._font)
        layers = [layer for layer in self.plot.layers if layer.visible] if 0 < len(self.tags) <= _FEW else []
        ink = np.vstack([self.ink(frame), *(layer.ink(frame) for layer in layers)]).T
        for tag in self.tags:
            text = _fitted(tag.text, metrics, frame.width - 8)
            size = metrics.size(0, text)
            if box := self._place(tag, size.width() + 6, size.height(), frame, ink):
                self.plot.label_boxes.append(box)
                # A halo keeps the words legible, and hides less of the picture than a box would.
                painter.setPen(theme().colour("paper", 0.75))
                for across, up in _SIDES:
                    halo = box.translated(across * theme().stroke, up * theme().stroke)
                    painter.drawText(halo, Qt.AlignmentFlag.AlignCenter, text)
                painter.setPen(theme().colour(tag.colour))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _place(self, tag: Tag, width: float, height: float, frame: Frame, ink: Floats) -> QRectF | None:
        point = frame.point(tag.x, tag.y)
        if math.isnan(point.x() + point.y()) or not frame.rect.adjusted(-1, -1, 1, 1).contains(point):
            return None
        gap = 6 * theme().stroke
        boxes = [
            QRectF(
                point.x() + across * (gap + width / 2) - width / 2,
                point.y() - up * (gap + height / 2) - height / 2,
                width,
                height,
            )
            for across, up in ((tag.side,) if tag.side == (0, 0) else (tag.side, *_SIDES))
        ]

        def cost(box: QRectF) -> int:
            # Sliding a box in from the edge may cover its point, which counts against it.
            slid = not frame.rect.contains(box)
            box.moveLeft(max(0, min(box.left(), frame.width - width)))
            box.moveTop(max(0, min(box.top(), frame.height - height)))
            across, down = np.abs(ink[0] - box.center().x()), np.abs(ink[1] - box.center().y())
            return 2 * slid + int(np.count_nonzero((across < width / 2 + 2) & (down < height / 2 + 2)))

        emptiest = sorted(boxes, key=cost)
        for box in emptiest if all(tag.side) else boxes:  # one straight beside a bar stays level with it
            if not any(box.intersects(taken) for taken in self.plot.label_boxes):
                return box
        return None
