"""An axis that shows true values: no SI scaling, a true minus sign, and dates as dates."""

import html
import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics

from engine.numbers import format_number, superscript
from gui.theme import theme

# On a "log" axis, callers plot log₁₀ of their values and the ticks show the values themselves.
Scale = Literal["number", "whole", "date", "log", "hidden"]

_DAYS = (-700_000, 2_900_000)  # about the years 50 to 9900


def round_ticks(low: float, high: float, most: float, smallest: float = 0.0) -> tuple[list[float], float]:
    """Multiples of 1, 2 or 5 times a power of ten, and their spacing."""
    rough = max((high - low) / max(most, 2.5), smallest)
    if not rough > 0:
        return [], 1.0
    power = 10.0 ** math.floor(math.log10(rough))
    spacing = power * next(step for step in (1, 2, 5, 10) if power * step >= rough * 0.999)
    # One tick gives no scale, so step down until there are two.
    while math.floor(high / spacing) <= math.ceil(low / spacing) and spacing > max(smallest, rough / 10):
        spacing /= 2.5 if f"{spacing:e}".startswith("5") else 2
    return [i * spacing for i in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)], spacing


def tick_text(value: float, spacing: float) -> str:
    if value == 0:
        return "0"
    if spacing < 1e-5 * 0.999 and abs(value) < 1e-3:
        return format_number(value, 0)
    if spacing >= 5e6 and abs(value) < 1e3 * spacing:
        power = math.floor(math.log10(abs(value)) + 1e-12)
        return f"{format_number(round(value / 10.0**power, 3))}×10{superscript(power)}"
    return format_number(value, max(0, -math.floor(math.log10(spacing) + 1e-9)))


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        self.tick_scale: Scale = "number"
        self.title = ""
        self.names: Sequence[str] = ()  # for a left axis of named lines, at 0, −1, −2…
        self.counts = False  # whether a log scale holds whole numbers, from 0
        self._metrics = QFontMetrics(theme().font(0.9))
        self.texts: dict[float, str] = {}
        super().__init__(side, pen=theme().colour("border"), textPen=theme().colour("muted"))
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=theme().font(0.9), tickLength=4, textFillLimits=[(0, 2.0)], tickAlpha=255)
        self.setStyle(hideOverlappingLabels=False, autoExpandTextSpace=False, tickTextOffset=3)
        self.label.setFont(theme().font())
        self.label.document().setDocumentMargin(2)
        self.title_room = QFontMetrics(theme().font()).height() + 2

    def name(self, title: str, scale: Scale) -> None:
        self.title, self.tick_scale = title, scale

    def place(self, area: QRectF, low: float, high: float) -> None:
        length = area.height() if self.orientation == "left" else area.width()
        title = QFontMetrics(theme().font()).elidedText(
            self.title, Qt.TextElideMode.ElideMiddle, int(length) + 40
        )
        if html.escape(title) != self.labelText:
            self.setLabel(html.escape(title), color=theme().hex("ink"))
        self.setGeometry(area)
        self.resizeEvent()  # centres the title
        self.texts = self.ticks(low, high, length)
        if self.orientation == "bottom":  # half of the last number may hang past the margin, and be cut
            self.texts = {
                value: text
                for value, text in self.texts.items()
                if self.widest({value: text}) / 2 <= (high - value) / (high - low) * length + self.title_room
            }
        self.setRange(low, high)

    def ticks(self, low: float, high: float, length: float) -> dict[float, str]:
        """As many as fit with room between them."""
        if self.names:
            return self._named_ticks(length / (high - low))
        if self.tick_scale == "hidden" or not low < high:
            return {}
        line = self._metrics.height()
        most = length / (2.8 * line if self.orientation == "left" else 3.6 * line)
        most = min(most, 12)
        ticks = self._ticks(low, high, most)
        while self.orientation == "bottom" and len(ticks) > 1 and most > 1.5:
            places = list(ticks)
            if (places[1] - places[0]) / (high - low) * length > self.widest(ticks) + line:
                break
            most /= 1.4
            ticks = self._ticks(low, high, most) if most > 2.5 else dict(list(ticks.items())[::2])
        return ticks

    def _named_ticks(self, spacing: float) -> dict[float, str]:
        every, room = math.ceil(0.8 * self._metrics.height() / spacing), 14 * theme().text_size
        return {
            -place: self._metrics.elidedText(self.names[place], Qt.TextElideMode.ElideMiddle, room)
            for place in range(0, len(self.names), every)
        }

    def widest(self, ticks: dict[float, str]) -> int:
        return max(map(self._metrics.horizontalAdvance, ticks.values()), default=0)

    def _ticks(self, low: float, high: float, most: float) -> dict[float, str]:
        if self.tick_scale == "date" and _DAYS[0] < low < high < _DAYS[1] and high - low > 2:
            return _date_ticks(low, high, most)
        if self.tick_scale == "log" and high - low > 1.5:
            powers = map(round, round_ticks(low, high, most, 1)[0])
            return {p: format_number(10.0**p) if -4 < p < 5 else f"10{superscript(p)}" for p in powers}
        if self.tick_scale == "log" and -300 < low < high < 300:
            values, spacing = round_ticks(10**low, 10**high, most / 1.5)
            return {math.log10(value): tick_text(value, spacing) for value in values}
        values, spacing = round_ticks(low, high, most, 1 if self.tick_scale == "whole" else 0)
        return {value: tick_text(value, spacing) for value in values}

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        return [(1.0, list(self.texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self.texts[value] for value in values]

    def _updateWidth(self) -> None:
        """The plot gives the axis its size, which pyqtgraph would otherwise fix by its own guess."""

    _updateHeight = _updateWidth

    def boundingRect(self) -> Any:
        return super().boundingRect().adjusted(-60, -20, 60, 20)  # the end labels overhang


def _date_ticks(low: float, high: float, most: float) -> dict[float, str]:
    days = (high - low) / max(most, 2.5)
    unit = "Y" if days > 183 else "M" if days > 14 else "D"
    first, last = np.array([low, high]).astype("int64").astype("M8[D]").astype(f"M8[{unit}]").astype("int64")
    if unit == "Y":
        counts = np.array(round_ticks(first + 1970, last + 1971, most, 1)[0]) - 1970
    else:
        needed = days / 30.5 if unit == "M" else days
        step = next(step for step in ((1, 2, 3, 6) if unit == "M" else (1, 2, 7, 14)) if step >= needed)
        counts = np.arange(first - first % step, last + 1, step)
    dates = counts.astype("int64").astype(f"M8[{unit}]")
    places = dates.astype("M8[D]").astype("int64").tolist()
    return {float(day): str(date) for day, date in zip(places, dates, strict=True) if low <= day <= high}
