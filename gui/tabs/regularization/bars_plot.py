"""A bar for each weight, in front of its least squares value."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from engine.arrays import Ints
from engine.numbers import format_number
from engine.tabs.plot_words import PlotWords, named_values
from engine.tabs.regularization.weights import WeightBars
from gui.theme import theme
from gui.widgets.plot.layer import Frame, Layer
from gui.widgets.plot.markers import draw_marker
from gui.widgets.plot.plot import Key, Plot
from gui.widgets.text import RIGHT


class _Bars(Layer):
    """A bar for each weight.

    Names go on the left and values on the right. When not all fit, the largest weights are shown.
    """

    bars: WeightBars | None = None

    def in_words(self, words: PlotWords) -> str:
        return named_values(self.bars.names, self.bars.weights) if self.bars else ""

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if (bars := self.bars) is None:
            return
        metrics = QFontMetricsF(painter.font())
        lines = frame.height / metrics.height()
        # Lines are squeezed only when that lets every weight be seen.
        hidden = 0 if 0.88 * len(bars.names) <= lines else len(bars.names) - max(1, int(lines / 1.15) - 1)
        shown = np.sort(bars.ranking[: len(bars.names) - hidden])
        pitch = frame.height / (len(shown) + bool(hidden))
        names = [bars.names[index] for index in shown]
        values = [format_number(weight) for weight in bars.weights[shown].tolist()]
        left = min(metrics.horizontalAdvance(max(names, key=len)) + 8, frame.width / 3)
        right = max(metrics.horizontalAdvance(max(values, key=len)), metrics.horizontalAdvance("−000.000"))
        self._draw_bars(painter, bars, shown, QRectF(left + 8, 0, frame.width - left - right - 20, pitch))
        for line, (name, value) in enumerate(zip(names, values, strict=True)):
            painter.setPen(theme().colour("ink" if bars.weights[shown[line]] else "muted"))
            name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, left)
            painter.drawText(QRectF(0, line * pitch, left, pitch), RIGHT, name)
            painter.drawText(QRectF(0, line * pitch, frame.width, pitch), RIGHT, value)
        if hidden:
            painter.setPen(theme().colour("muted"))
            rest = QRectF(0, len(shown) * pitch, frame.width, pitch)
            painter.drawText(rest, RIGHT, f"and {hidden:,} more, none larger")

    @staticmethod
    def _draw_bars(painter: QPainter, bars: WeightBars, shown: Ints, first: QRectF) -> None:
        """`first` is the room of the first bar."""
        pitch, both = (
            first.height(),
            [bars.heights, *([] if bars.plain_heights is None else [bars.plain_heights])],
        )
        low, high = min(0.0, float(np.min(both))), max(0.0, float(np.max(both)))
        unit = first.width() / (high - low or 1.0)
        zero, middles = first.left() - low * unit, (np.arange(len(shown)) + 0.5) * pitch
        room = min(pitch, 4 * theme().text_size)
        looks = ((theme().colour("fit"), 0.45 * room), (theme().colour("muted", 0.25), 0.8 * room))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for heights, (colour, thickness) in reversed(list(zip(both, looks, strict=False))):
            for middle, height in zip(middles.tolist(), heights[shown].tolist(), strict=True):
                painter.fillRect(
                    QRectF(zero, middle - thickness / 2, height * unit, thickness).normalized(), colour
                )
        painter.setPen(theme().colour("muted"))
        painter.drawLine(QPointF(zero, 0), QPointF(zero, len(shown) * pitch))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for middle in middles[bars.weights[shown] == 0].tolist():
            draw_marker(painter, QPointF(zero, middle), "cross", 9 * theme().stroke, "ink", 1.0)


class BarsPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The weights", grid=False)
        self.bars = _Bars(self)
        for axis in (self.x_axis, self.y_axis):
            axis.setPen(theme().colour("paper", 0))

    def show_bars(self, bars: WeightBars) -> None:
        self.bars.bars = bars
        self.bars.changed()
        key: Key = [("█", "border", "least squares")] if bars.plain_heights is not None else []
        self.set_heading(bars.title, key)
        self.set_axes(bars.axis_name, "", "hidden", "hidden")
