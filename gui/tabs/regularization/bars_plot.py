"""A bar for each weight, inside the outline of its least squares value."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from engine.arrays import Floats
from engine.numbers import format_number
from engine.teaching.regularization.weights import WeightBars
from gui.theme import theme
from gui.widgets.plot.layer import Frame, Layer
from gui.widgets.plot.markers import draw_points
from gui.widgets.plot.plot import Key, Plot

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Bars(Layer):
    """Names go on the left and values on the right. When not all fit, the largest weights get theirs."""

    bars: WeightBars | None = None

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if (bars := self.bars) is None:
            return
        metrics, count = QFontMetricsF(painter.font()), len(bars.names)
        line = 0.88 * metrics.height()
        pitch = min(frame.height / count, 3 * line)
        middles = (np.arange(count) + 0.5) * pitch
        written = self._written(bars, middles, line)
        values = [format_number(float(bars.weights[index])) for index in written]
        left = min(metrics.horizontalAdvance(max(bars.names, key=len)) + 8, frame.width / 3)
        right = max(map(metrics.horizontalAdvance, [*values, "−0000.00"])) + 10
        plain = bars.heights if bars.plain_heights is None else bars.plain_heights
        low = min(0.0, plain.min(), bars.heights.min())
        high = max(0.0, plain.max(), bars.heights.max())
        unit = (frame.width - left - right - 16) / (high - low or 1.0)
        zero = left + 8 - low * unit

        def boxes(heights: Floats, thickness: float) -> list[QRectF]:
            return [
                QRectF(zero, middle - thickness / 2, height * unit, thickness).normalized()
                for middle, height in zip(middles.tolist(), heights.tolist(), strict=True)
                if height
            ]

        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        if bars.plain_heights is not None:
            painter.setBrush(theme().colour("muted", 0.25))
            painter.drawRects(boxes(plain, max(0.8 * pitch, 1)))
        painter.setBrush(theme().colour("fit"))
        painter.drawRects(boxes(bars.heights, max(0.45 * pitch, 2)))
        painter.setPen(theme().colour("muted"))
        painter.drawLine(QPointF(zero, 0), QPointF(zero, count * pitch))
        if pitch > 6:
            at_zero = middles[bars.weights == 0]
            size = min(0.6 * pitch, 10 * theme().stroke)
            draw_points(painter, np.full_like(at_zero, zero), at_zero, frame.rect, "cross", size, "ink", 1.0)
        for index, value in zip(written, values, strict=True):
            top = min(max(middles[index], line / 2), frame.height - line / 2) - line
            painter.setPen(theme().colour("ink" if bars.weights[index] else "muted"))
            name = metrics.elidedText(bars.names[index], Qt.TextElideMode.ElideMiddle, left)
            painter.drawText(QRectF(0, top, left, 2 * line), _RIGHT, name)
            painter.drawText(QRectF(0, top, frame.width, 2 * line), _RIGHT, value)

    @staticmethod
    def _written(bars: WeightBars, middles: Floats, line: float) -> list[int]:
        places = middles.clip(line / 2).tolist()
        if len(places) < 2 or places[1] - places[0] >= line:
            return list(range(len(places)))
        written: list[int] = []
        for index in np.argsort(-np.abs(bars.weights), kind="stable")[:40].tolist():
            if bars.weights[index] and all(abs(places[index] - places[other]) >= line for other in written):
                written.append(index)
        return written


class BarsPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The weights", grid=False)
        self.bars = _Bars(self)
        self.set_axes("", "", "hidden", "hidden")
        for axis in (self.x_axis, self.y_axis):
            axis.setPen(theme().colour("paper", 0))

    def show_bars(self, bars: WeightBars) -> None:
        self.bars.bars = bars
        self.bars.changed()
        key: Key = [("█", "border", "least squares")] if bars.plain_heights is not None else []
        self.set_heading(bars.title, key)
        self.set_axes(bars.axis_name, "", "hidden", "hidden")
