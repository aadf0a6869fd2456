"""A correlation heat map. Each cell shows its number, or where there is no room for that, its sign."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.data.correlations import Correlations
from engine.numbers import MINUS, count_of, format_number
from engine.tabs.plot_words import as_sentences, strongest_pair
from gui.theme import theme
from gui.widgets.keys import ARROWS
from gui.widgets.pictures import add_picture_actions
from gui.widgets.text import RIGHT

_GAP = 6
_MIDDLE = Qt.AlignmentFlag.AlignCenter


def _shade(r: float) -> QColor:
    t = theme()
    if math.isnan(r):
        return t.colour("paper")
    # Never so strong that ink cannot be read on it.
    return t.colour("data" if r > 0 else "fit", (0.5 if t.dark else 0.68) * abs(r))


class HeatMap(QWidget):
    """A heat map of correlations.

    A click or an arrow key emits `picked` with the names of a cell's row and column; `mark` frames it.
    """

    picked = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.correlations = Correlations((), np.empty((0, 0)))
        self._marked: tuple[str, ...] = ()
        self._font = theme().font(0.9)
        self._metrics = QFontMetricsF(self._font)
        self.setAccessibleName("Correlations")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(150, 110)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_picture_actions(self)

    def sizeHint(self) -> QSize:
        return QSize(300, 220)

    def show_correlations(self, correlations: Correlations) -> None:
        self.correlations = correlations
        self.update()

    def description(self) -> str:
        columns = count_of(len(self.correlations.names), "column")
        return as_sentences(
            f"The correlation of each pair among {columns}", strongest_pair(self.correlations)
        )

    def mark(self, *pair: str) -> None:
        """A row's name and a column's, or nothing."""
        self._marked = pair
        self.update()

    @property
    def _marked_cell(self) -> tuple[int, ...]:
        names = self.correlations.names
        return tuple(map(names.index, self._marked)) if set(self._marked) <= set(names) else ()

    def _lay_out(self) -> tuple[QRectF, float, int]:
        """Where the cells are, the room for a name, and the angle of the names underneath."""
        names, line = self.correlations.names, self._metrics.height()
        longest = max(map(self._metrics.horizontalAdvance, names), default=0.0) + 2
        room, count = min(longest, 0.42 * self.width(), 0.5 * self.height()), max(len(names), 1)
        width = self.width() - room - 2 * _GAP
        side = min(width, self.height() - 2 * line) / count
        angle = 0 if room < side - 4 else 45 if side > 1.2 * line else 90
        around = math.sin(math.radians(angle)) * room + (line if angle == 90 else 2 * line) + 4 * _GAP
        height = min(self.height() - around, 1.15 * width)
        spare = max(width - 1.6 * height, 0) / 2
        top = line + 2 * _GAP + (self.height() - around - height) / 2
        return QRectF(room + _GAP + spare, top, width - 2 * spare, height), room, angle

    def cell_rect(self, row: int, column: int) -> QRectF:
        return self._cell(self._lay_out()[0], row, column)

    def _cell(self, area: QRectF, row: int, column: int) -> QRectF:
        size = area.size() / len(self.correlations.names)
        return QRectF(area.topLeft() + QPointF(column * size.width(), row * size.height()), size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("paper"))
            if self.correlations.names:
                area, room, angle = self._lay_out()
                painter.setFont(self._font)
                painter.setPen(theme().colour("ink"))
                self._paint_key(painter, area)
                self._paint_names(painter, area, room, angle)
                self._paint_cells(painter, area)

    def _paint_key(self, painter: QPainter, area: QRectF) -> None:
        line = self._metrics.height()
        width = self._metrics.horizontalAdvance(f"{MINUS}0.5") + 2 * _GAP
        left = min(area.center().x() - 2.5 * width, self.width() - 5 * width)
        for index, r in enumerate((-1.0, -0.5, 0.0, 0.5, 1.0)):
            box = QRectF(left + index * width, area.top() - line - 1.5 * _GAP, width, line)
            painter.fillRect(box, _shade(r))
            painter.drawText(box, _MIDDLE, format_number(r))

    def _paint_names(self, painter: QPainter, area: QRectF, room: float, angle: int) -> None:
        line, names = self._metrics.height(), self.correlations.names
        length = min(area.height(), area.width())
        every = math.ceil(0.8 * line * len(names) / max(length, 1))  # so that names never overlap
        for index in range(0, len(names), every):
            text = self._metrics.elidedText(names[index], Qt.TextElideMode.ElideMiddle, room)
            middle = self._cell(area, index, index).center()
            painter.drawText(QRectF(0, middle.y() - line / 2, area.left() - _GAP, line), RIGHT, text)
            painter.save()
            painter.translate(middle.x(), area.bottom() + _GAP)
            if angle:
                painter.rotate(-angle)
                painter.drawText(QRectF(-room, -line * angle / 180, room, line), RIGHT, text)
            else:
                painter.drawText(QRectF(-room, 0, 2 * room, line), _MIDDLE, text)
            painter.restore()

    def _paint_cells(self, painter: QPainter, area: QRectF) -> None:
        size = self._cell(area, 0, 0).size()
        tall = size.height() >= 0.7 * self._metrics.height()
        if min(size.width(), size.height()) > 5 * self._metrics.height():
            painter.setFont(theme().font(1.6))
        for row, values in enumerate(self.correlations.matrix.tolist()):
            for column, r in enumerate(values):
                cell = self._cell(area, row, column)
                painter.fillRect(cell.adjusted(0, 0, -1, -1), _shade(r))
                if tall:
                    painter.drawText(cell, _MIDDLE, self._text(r, size.width() - 4))
        painter.setPen(theme().colour("border"))
        painter.drawRect(area)
        if marked := self._marked_cell:
            painter.setPen(QPen(theme().colour("selection"), (3 if self.hasFocus() else 2) * theme().stroke))
            painter.drawRect(self._cell(area, *marked))

    def _text(self, r: float, width: float) -> str:
        def fits(text: str) -> bool:
            return self._metrics.horizontalAdvance(text) <= width

        if fits(f"{MINUS}0.00"):
            text = format_number(r, 2)
            return text if len(text) <= 5 else "≈0"
        if math.isnan(r):
            return ""
        for decimals in (2, 1):
            if fits(f"{MINUS}.{'0' * decimals}"):
                text = format_number(r, decimals).replace("0.", ".")
                one = "1" if abs(r) > 1 - 1e-9 or r < 0 else "≈1"
                return "≈0" if 0 < abs(r) < 0.5 / 10**decimals else text.replace(f"1.{'0' * decimals}", one)
        return "" if abs(r) < 0.3 else "+" if r > 0 else MINUS

    def _pick(self, row: int, column: int) -> None:
        names = self.correlations.names
        if 0 <= row < len(names) and 0 <= column < len(names):
            self.picked.emit(names[row], names[column])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.correlations.names:
            first = self.cell_rect(0, 0)
            at = event.position() - first.topLeft()
            self._pick(math.floor(at.y() / first.height()), math.floor(at.x() / first.width()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := ARROWS.get(event.key()):
            (across, down), (row, column) = arrow, self._marked_cell or (0, 0)
            cells = 2 if row + down == column + across else 1  # a column against itself shows nothing
            self._pick(row + cells * down, column + cells * across)
        else:
            super().keyPressEvent(event)
