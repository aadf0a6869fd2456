"""The table as Qt sees it, with a blank last row."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from engine.arrays import Mask
from engine.data.cells import cell_texts, shown_value
from engine.data.table import Table
from gui.widgets.text import LEFT, RIGHT
from gui.widgets.worked_table import Index

_ROLE = Qt.ItemDataRole
_DISPLAY, _EDIT, _ALIGNMENT = map(int, (_ROLE.DisplayRole, _ROLE.EditRole, _ROLE.TextAlignmentRole))
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_NOWHERE = QModelIndex()


class CellModel(QAbstractTableModel):
    """The table as Qt sees it.

    `on_type` gets the position, the column's name and the text of a cell that was typed.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = Table.of([])
        self.marked: Mask = np.zeros(0, dtype=bool)
        self.on_type: Callable[[int, str, str], None] = lambda *_: None
        self._rows, self._columns = 1, 0

    def show_table(self, table: Table) -> None:
        """Lines come and go at the ends only. A reset would lose the cursor and the open editor."""
        rows, columns = len(table) + 1, len(table.columns)
        if rows < self._rows:
            self.beginRemoveRows(_NOWHERE, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(_NOWHERE, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        self.table = table
        if columns > self._columns:
            self.beginInsertColumns(_NOWHERE, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        if rows > self._rows:
            self.beginInsertRows(_NOWHERE, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()

    def rowCount(self, parent: Index = _NOWHERE) -> int:
        return self._rows

    def columnCount(self, parent: Index = _NOWHERE) -> int:
        return self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def shown(self, position: int, index: int) -> tuple[str, bool]:
        """A cell's text, and whether it is a bad one."""
        table, column = self.table, self.table.columns[index]
        if position >= len(table):
            return "", False
        if column.bad_cells and (kept := column.bad_cells.get(int(table.row_numbers[position]))):
            return f"⚠ {kept}", True
        return shown_value(column, float(column.values[position])), False

    def alignment(self, index: int) -> Qt.AlignmentFlag:
        return LEFT if self.table.columns[index].kind == "text" else RIGHT

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.shown(index.row(), index.column())[0]
        if role == _EDIT:
            column = self.table.columns[index.column()]
            return "".join(cell_texts(self.table, column, slice(index.row(), index.row() + 1)))
        return None

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if value != self.data(index, _EDIT):
            self.on_type(index.row(), self.table.columns[index.column()].name, value)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _ALIGNMENT):
            return None
        table = self.table
        if orientation == Qt.Orientation.Horizontal:
            if section >= len(table.columns):
                return None
            return table.columns[section].name if role == _DISPLAY else self.alignment(section)
        if role == _ALIGNMENT:
            return RIGHT
        if section >= len(table):
            return "+"
        return f"{'✕ ' if table.excluded[section] else ''}{table.row_numbers[section]}"
