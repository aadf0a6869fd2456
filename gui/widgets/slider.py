"""A slider with its value beside it, ready to be typed."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from engine.numbers import significant
from gui.theme import theme
from gui.widgets.controls import NumberField

_NOTCHES = 400


class _Track(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.mark: float | None = None  # as a share of the length

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.mark is not None and 0 <= self.mark <= 1:
            handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
            x = handle / 2 + self.mark * (self.width() - handle)
            with QPainter(self) as painter:
                painter.setPen(QPen(theme().colour("bad"), 2 * theme().stroke))
                painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))


class Slider(NumberField):
    """A slider with a typed value.

    The track runs from `low` to `high`. Typed values may lie anywhere in `typed`, if that is given.
    """

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        *,
        log: bool = False,
        whole: bool = False,
        typed: tuple[float, float] | None = None,
        digits: int = 7,
        length: int = 150,
    ) -> None:
        self._log, self._span, self._typed_range = log, (low, high), typed
        self._by_ones = whole and not log
        super().__init__(name, *(typed or (low, high)), whole=whole, digits=digits)
        self.track.setFixedWidth(round(length * theme().stroke))
        self.set_span(low, high)

    def _inputs(self) -> list[QWidget]:
        self.track = _Track()
        self.track.valueChanged.connect(self._moved)
        self.track.sliderReleased.connect(self.released)
        return [self.track, self.field]

    def set_span(self, low: float, high: float, mark: float | None = None) -> None:
        """`mark` draws a line across the track, at a limit for example."""
        self._span = (low, high)
        self.low, self.high = self._typed_range or self._span
        notches = round(high - low) if self._by_ones else _NOTCHES
        self.track.blockSignals(True)
        self.track.setRange(0, notches)
        self.track.setSingleStep(1 if self._by_ones else _NOTCHES // 100)
        self.track.setPageStep(max(1, notches // 10))
        self.track.blockSignals(False)
        self.track.mark = None if mark is None else self._share(mark)
        self.track.update()
        self.show_value(self.value)

    def _share(self, value: float) -> float:
        low, high = self._span
        if high <= low or (self._log and value <= 0):
            return 0.0
        if self._log:
            return (math.log(value) - math.log(low)) / (math.log(high) - math.log(low))
        return (value - low) / (high - low)

    def _moved(self, notch: int) -> None:
        (low, high), share = self._span, notch / max(self.track.maximum(), 1)
        value = low * (high / low) ** share if self._log else low + share * (high - low)
        self.dragging = self.track.isSliderDown()
        # Three digits, so that the number in the field is the number in use.
        self.choose(round(value) if self.whole else significant(value, 3))
        self.dragging = False

    def show_value(self, value: float | None) -> None:
        super().show_value(value)
        if value is not None and not self.track.isSliderDown():
            self.track.blockSignals(True)
            self.track.setValue(round(min(max(self._share(value), 0), 1) * self.track.maximum()))
            self.track.blockSignals(False)
