"""The line at the present α or degree. A press anywhere on its plot moves it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Rule
from gui.widgets.plot.plot import Plot


class Marker(Rule):
    def __init__(self, plot: Plot, on_move: Callable[[float], None], on_drop: Callable[[], None]) -> None:
        super().__init__(plot, "ink", 1.5)
        self._on_move, self._on_drop = on_move, on_drop
        self._label = Labels(plot, bold=True)
        self.ends_at = (-300.0, 300.0)

    def show_at(self, place: float | None, text: str) -> None:
        self.set(x=place)
        self._label.set([] if place is None or not text else [Tag(place, 0, text, "ink", (1, -1))])

    def draw(self, painter: QPainter, frame: Frame) -> None:
        super().draw(painter, frame)
        self._label.tags = [replace(tag, y=frame.top) for tag in self._label.tags]

    def can_drag(self, point: QPointF, frame: Frame) -> bool:
        return frame.rect.contains(point)

    def press(self, point: QPointF, frame: Frame) -> bool:
        self.drag(*frame.values(point))
        return True

    def drag(self, x: float, y: float) -> None:
        self._on_move(min(max(x, self.ends_at[0]), self.ends_at[1]))

    def release(self, moved: bool) -> None:
        self._on_drop()
