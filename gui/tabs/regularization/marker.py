"""The line at the present α or degree. A press anywhere on its plot moves it."""

import math
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from engine.tabs.plot_words import PlotWords
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Rule
from gui.widgets.plot.plot import Plot


class EdgeLabels(Labels):
    """Labels that can stand at the edge of a plot.

    A tag at an infinite x or y stays at that edge of the view.
    """

    def draw(self, painter: QPainter, frame: Frame) -> None:
        across, up = (
            {-math.inf: frame.left, math.inf: frame.right},
            {-math.inf: frame.bottom, math.inf: frame.top},
        )
        tags = self._tags
        self._tags = [replace(tag, x=across.get(tag.x, tag.x), y=up.get(tag.y, tag.y)) for tag in tags]
        super().draw(painter, frame)
        self._tags = tags


class Marker(Rule):
    def __init__(self, plot: Plot, on_move: Callable[[float], None], on_drop: Callable[[], None]) -> None:
        super().__init__(plot, "ink", 1.5)
        self._on_move, self._on_drop = on_move, on_drop
        self._label = EdgeLabels(plot, bold=True)
        self.ends_at = (-300.0, 300.0)

    def show_at(self, place: float | None, text: str) -> None:
        self.set(x=place)
        self._label.set([] if place is None or not text else [Tag(place, math.inf, text, "ink", (1, -1))])

    def in_words(self, words: PlotWords) -> str:
        """Its label is the truth: an α that is off the scale is drawn at the end."""
        return "" if self._label.tags else super().in_words(words)

    def can_drag(self, point: QPointF, frame: Frame) -> bool:
        return frame.rect.contains(point)

    def press(self, point: QPointF, frame: Frame) -> bool:
        self.drag(*frame.values(point))
        return True

    def drag(self, x: float, y: float) -> None:
        self._on_move(min(max(x, self.ends_at[0]), self.ends_at[1]))

    def release(self) -> None:
        self._on_drop()
