"""What the mouse and the keys do on a plot."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from gui.widgets.keys import ARROWS
from gui.widgets.plot.layer import Layer
from gui.widgets.plot.points import Rows

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot


class Gestures:
    """The mouse and the keys on a plot.

    A press goes to the topmost layer that wants it. Otherwise a click or a brush selects rows.
    """

    def __init__(self, plot: "Plot") -> None:
        self._plot = plot
        self._start: QPointF | None = None
        self._moved = False
        self.held: Layer | None = None
        self.brush: QRectF | None = None

    @property
    def _layers(self) -> list[Layer]:
        return [layer for layer in reversed(self._plot.layers) if layer.visible]

    @property
    def _rows(self) -> list[Rows]:
        return [layer for layer in self._layers if isinstance(layer, Rows) and len(layer.x)]

    def press(self, point: QPointF) -> None:
        frame = self._plot.view_frame
        if frame.rect.contains(point):
            self._start, self._moved = point, False
            self.held = next((layer for layer in self._layers if layer.press(point, frame)), None)

    def move(self, point: QPointF) -> None:
        plot, frame = self._plot, self._plot.view_frame
        if self._start is None:
            over = any(layer.can_drag(point, frame) for layer in self._layers)
            plot.viewport().setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor)
            return
        self._moved = self._moved or (point - self._start).manhattanLength() > 3
        if self._moved and self.held:
            inside = QPointF(min(max(point.x(), 0), frame.width), min(max(point.y(), 0), frame.height))
            self.held.drag(*frame.values(inside))
        elif self._moved and self._rows:
            self.brush = QRectF(self._start, point).normalized()
            plot.redraw()

    def release(self) -> None:
        plot, frame = self._plot, self._plot.view_frame
        start, held, brush = self._start, self.held, self.brush
        self._start = self.held = self.brush = None
        if held:
            held.release()
            plot.apply_frame()
        elif brush:
            plot.redraw()
            self._rows[0].pick(np.concatenate([rows.within(brush, frame) for rows in self._rows]))
        elif start is not None and not self._moved:
            self._click(start)

    def _click(self, point: QPointF) -> None:
        frame = self._plot.view_frame
        for rows in self._rows:
            if (row := rows.nearest(point, frame)) is not None:
                rows.pick(np.array([row]))
                return
        if self._rows:
            self._rows[0].pick(np.arange(0))
        self._plot.clicked.emit(*frame.values(point))

    def key(self, event: QKeyEvent) -> bool:
        arrow = ARROWS.get(event.key())
        if arrow is None or not self._rows:
            return False
        rows = max(self._rows, key=lambda layer: (len(layer.selected), len(layer.x)))
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            rows.nudge(QPointF(*arrow) * 8, self._plot.view_frame)
        elif arrow[0]:
            rows.pick_neighbour(arrow[0])
        return True
