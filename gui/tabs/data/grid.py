"""The keys of a spreadsheet."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QItemSelectionRange, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QLineEdit, QWidget

from engine.data.reading import is_block
from gui.tabs.data.display import TableDisplay
from gui.widgets.keys import ARROWS, ENTER
from gui.widgets.worked_table import Index

_KEY = Qt.Key
_MOVES = (*ENTER, _KEY.Key_Tab, _KEY.Key_Backtab, _KEY.Key_Up, _KEY.Key_Down)
_JUMPS = ARROWS | {_KEY.Key_Home: (-1, -1), _KEY.Key_End: (1, 1)}


def _begins_number(event: QKeyEvent) -> bool:
    return (
        event.text() in tuple("-0123456789") and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
    )


class TableEditor(TableDisplay):
    """The table on the screen, with the keys of a spreadsheet."""

    block_pasted = Signal()  # into an open editor

    def __init__(self) -> None:
        super().__init__()
        self._began_by_typing = False
        self._typing = False
        self._first_tabbed: int | None = None
        self._delegate.on_key = self._editor_key

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._first_tabbed = None
        super().currentChanged(current, previous)

    def event(self, event: QEvent) -> bool:
        """Tab stays in the grid until it runs off either end."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            tab = event.key() in (_KEY.Key_Tab, _KEY.Key_Backtab)
            if tab and not event.modifiers() & Qt.KeyboardModifier.ControlModifier and self._move(event):
                return True
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # A clicker's blank-screen button sends a full stop, but in a run of typing it begins ".5".
            # A presenter's keys for the size of the text begin numbers too.
            if (event.key() == _KEY.Key_Period and self._typing) or _begins_number(event):
                event.accept()
                return True
        elif event.type() == QEvent.Type.Hide:
            self._typing = False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._move(event)
        elif event.key() in _JUMPS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._jump(_JUMPS[event.key()], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            self._began_by_typing = event.key() != _KEY.Key_F2
            super().keyPressEvent(event)
            self._began_by_typing &= self._delegate.editor is not None

    def _move(self, event: QKeyEvent) -> bool:
        """After a run of Tabs, Enter returns to the column where the run began."""
        row, column, count = self.currentIndex().row(), self.currentIndex().column(), len(self.table.columns)
        key, first = event.key(), None
        back = key == _KEY.Key_Backtab or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key in (_KEY.Key_Tab, _KEY.Key_Backtab):
            first = column if self._first_tabbed is None else self._first_tabbed
            old_row, (row, column) = row, divmod(row * count + column + (-1 if back else 1), max(count, 1))
            first = first if row == old_row else None
        elif key in ENTER:
            row += -1 if back else 1
            column = column if self._first_tabbed is None else self._first_tabbed
        else:
            across, down = ARROWS[key]
            row, column = row + down, column + across
        moved = self.go_to(row, column)
        self._first_tabbed = first
        return moved

    def _jump(self, towards: tuple[int, int], selecting: bool) -> None:
        """To an edge or a corner of the data."""
        at, last = self.currentIndex(), (max(len(self.table) - 1, 0), len(self.table.columns) - 1)
        row, column = (
            (0, now, end)[way + 1]
            for way, now, end in zip(towards[::-1], (at.row(), at.column()), last, strict=True)
        )
        selection = self.selectionModel().selection()
        self.go_to(row, column)
        if selecting:
            first = selection.at(0) if selection else QItemSelectionRange(at)
            rows, columns = (first.top(), first.bottom(), row), (first.left(), first.right(), column)
            corners = (self.cells.index(end(rows), end(columns)) for end in (min, max))
            self.selectionModel().select(
                QItemSelection(*corners), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )

    def _editor_key(self, editor: QLineEdit, event: QKeyEvent) -> bool:
        """Qt would close the editor a moment later, and a quick typist's next key would land in it."""
        sideways = event.key() in (_KEY.Key_Left, _KEY.Key_Right) and self._began_by_typing
        if event.key() in _MOVES or sideways:
            self._typing = True
            self.commitData(editor)
            self._close(editor)
            self._move(event)
        elif event.matches(QKeySequence.StandardKey.Paste) and is_block(QApplication.clipboard().text()):
            self._close(editor)
            self.block_pasted.emit()
        else:
            return False
        return True

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        self._began_by_typing = False
        super().closeEditor(editor, hint)
