"""How one cell is painted and edited."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gui.tabs.data.cells import CellModel
from gui.theme import theme
from gui.widgets.text import LEFT
from gui.widgets.worked_table import Index

PADDING = 7


def tail_of(number: str) -> str:
    """The decimal point and what follows it."""
    return "".join(number.partition(".")[1:])


class CellDelegate(QStyledItemDelegate):
    """The painter and editor of one cell.

    Paints a cell in one call, where Qt's own delegate would ask the model seven questions.
    `on_key` sees each key of the open editor first, and returns whether it used it.
    """

    def __init__(self, cells: CellModel, viewport: QWidget) -> None:
        super().__init__(cells)
        self._cells, self._viewport = cells, viewport
        self.on_key: Callable[[QLineEdit, QKeyEvent], bool] = lambda *_: False
        self.cursor = (-1, -1)
        self.tails: dict[int, int] = {}  # by column, the widest tail in sight, to line up the points
        self.editor: QLineEdit | None = None
        t = theme()
        self._font, self._struck = t.font(), t.font()
        self._struck.setStrikeOut(True)
        self._ink, self._muted, self._bad = t.colour("ink"), t.colour("muted"), t.colour("bad")
        self._marked, self._computed = t.colour("highlight"), t.colour("panel")
        self._selected, self._flawed = t.colour("accent", 0.16), t.colour("bad", 0.12)
        self._paper = t.colour("paper")
        self._frame = QPen(t.colour("accent"), 2)
        self._frame.setJoinStyle(Qt.PenJoinStyle.MiterJoin)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cells, row, column, box = self._cells, index.row(), index.column(), option.rect
        text, bad = cells.shown(row, column)
        excluded = row < len(cells.table) and bool(cells.table.excluded[row])
        painter.fillRect(box, self._paper)  # over the style's own, solid mark of a selected cell
        selected = option.state & QStyle.StateFlag.State_Selected and (row, column) != self.cursor
        if selected:
            painter.fillRect(box, self._selected)
        elif row < len(cells.marked) and cells.marked[row]:
            painter.fillRect(box, self._marked)
        elif cells.table.columns[column].formula:
            painter.fillRect(box, self._computed)
        if bad:
            painter.fillRect(box, self._flawed)
        if (row, column) == self.cursor:
            painter.setPen(self._frame)
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        if text:
            # Part of a number would read as another number, so one that the edge cuts gives way to "…".
            inside = (box & QRect(0, box.top(), self._viewport.width(), box.height())).adjusted(
                PADDING, 0, -PADDING, 0
            )
            metrics = option.fontMetrics
            if column in self.tails and not bad:
                indent = self.tails[column] - metrics.horizontalAdvance(tail_of(text))
                inside.setRight(min(inside.right(), box.right() - PADDING - max(indent, 0)))
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, inside.width() + 2)
            text = fitted if fitted == text or bad or cells.alignment(column) == LEFT else "…"
            painter.setFont(self._struck if excluded else self._font)
            painter.setPen(self._bad if bad else self._muted if excluded else self._ink)
            painter.drawText(inside, cells.alignment(column) | Qt.TextFlag.TextSingleLine, text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self.editor = QLineEdit(parent)
        self.editor.setAccessibleName(f"Cell of {self._cells.table.columns[index.column()].name}")
        self.editor.setAlignment(self._cells.alignment(index.column()))
        return self.editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self.editor:
            self.editor = None
        super().destroyEditor(editor, index)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            model.setData(index, editor.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and isinstance(watched, QLineEdit):
            if event.type() == QEvent.Type.KeyPress and self.on_key(watched, event):
                return True
            # A shortcut such as Save must find what has been typed so far in the table.
            if event.type() == QEvent.Type.ShortcutOverride and event.matches(QKeySequence.StandardKey.Save):
                self.commitData.emit(watched)
        return super().eventFilter(watched, event)
