"""The table on the screen, with its cursor and its selection."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QTableView

from engine.arrays import Ints
from engine.data.table import Table
from gui.tabs.data.cells import CellModel
from gui.tabs.data.delegate import PADDING, CellDelegate, tail_of
from gui.theme import theme
from gui.widgets.worked_table import Index

_WIDEST = 16  # times the text size; longer text is cut short with an ellipsis


class TableDisplay(QTableView):
    """The table on the screen. It only shows and listens: `cells.on_type` and its actions make the edits."""

    def __init__(self) -> None:
        super().__init__()
        self.on_pick: Callable[[Ints], None] = lambda _: None
        self.cells = CellModel(self)
        self._delegate = CellDelegate(self.cells, self.viewport())
        self._metrics = QFontMetrics(theme().font())
        self._selection: Ints = np.arange(0)
        self._widths: dict[int, int] = {}
        self._quiet = False
        self.setAccessibleName("The table")
        self.setModel(self.cells)
        self.setItemDelegate(self._delegate)
        self.setWordWrap(False)
        self.setMinimumSize(120, 60)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that shares the selection asks after every one of a million rows each time it paints.
            header.setSelectionModel(QItemSelectionModel(self.cells, header))
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self._metrics.height() + (6 if theme().presenter else 10))

    @property
    def table(self) -> Table:
        return self.cells.table

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Changes of selection in here are not passed on, or back."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    # Showing

    def show_table(self, table: Table, afresh: bool = False) -> None:
        """`afresh` is for another table, as against an edit of the one on show."""
        old = self.table
        if table is old and not afresh:
            return
        same_rows = table.row_numbers is old.row_numbers
        same_columns = table.names == old.names
        if (editor := self._delegate.editor) and (
            afresh or (editor.isModified() and not (same_rows and same_columns))
        ):
            self._close(editor)  # its cell may be another one now
        with self._quietly():
            self.cells.show_table(table)
            if afresh or not self.currentIndex().isValid():
                self.selectionModel().clearSelection()
                self._put_cursor(0, 0)
        if not same_columns or afresh:
            self._widths.clear()
        self._delegate.tails.clear()
        if not same_rows or table.excluded is not old.excluded:
            widest = f"{'✕ ' if table.excluded.any() else ''}{max(table.row_numbers.max(initial=0), 10)}"
            self.verticalHeader().setFixedWidth(self._metrics.horizontalAdvance(widest) + 18)
            self.verticalHeader().viewport().update()
            self._mark()
        self._fit_columns()
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def show_selection(self, row_numbers: Ints) -> None:
        if row_numbers is self._selection:
            return
        self._selection = row_numbers
        self._mark()
        if not self._quiet and not self._delegate.editor:
            with self._quietly():
                self.selectionModel().clearSelection()
                if self.cells.marked.any():
                    self._put_cursor(int(self.cells.marked.argmax()), max(self.currentIndex().column(), 0))

    def _mark(self) -> None:
        self.cells.marked = np.isin(self.table.row_numbers, self._selection)
        self.viewport().update()

    def _put_cursor(self, row: int, column: int) -> None:
        index = self.cells.index(row, column)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.scrollTo(index)

    def bring_into_view(self, name: str) -> None:
        """This column at the left edge, or as near to it as the table's width allows."""
        if name in self.table.names:
            self.horizontalScrollBar().setValue(
                self.horizontalHeader().sectionPosition(self.table.names.index(name))
            )

    def _fit_columns(self) -> None:
        """Only the cells in sight are measured. Columns widen as need be, so that no number is cut off."""
        count, room, size = len(self.table.columns), self.viewport().width(), theme().text_size
        top = max(self.rowAt(0), 0)
        rows = range(top, top + self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2)
        first = index = max(self.columnAt(0), 0)
        while index < count and sum(self._widths[each] for each in range(first + 1, index)) < room:
            needed = self._measure(index, rows)
            width = min(max(needed + 2 * PADDING + 2, 4 * size), _WIDEST * size)
            self._widths[index] = max(width, self._widths.get(index, 0))
            index += 1
        spare = max(room - sum(self._widths.values()), 0) // count if 0 < count == len(self._widths) else 0
        for each in range(first, index):
            self.setColumnWidth(each, self._widths[each] + spare)

    def _measure(self, index: int, rows: range) -> int:
        """The width that a column needs, with its numbers lined up on their decimal points."""
        column, width, tails = (
            self.table.columns[index],
            self._metrics.horizontalAdvance,
            self._delegate.tails,
        )
        cells = [self.cells.shown(row, index) for row in rows]
        widths = [width(column.name), *(width(text) for text, _ in cells)]
        if column.kind == "number":
            numbers = [text for text, bad in cells if not bad]
            tail = max([tails.get(index, 0), *(width(tail_of(text)) for text in numbers)])
            if tail != tails.get(index):
                tails[index] = tail
                self.viewport().update()
            widths += [width(text) - width(tail_of(text)) + tail for text in numbers]
        return max(widths)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._fit_columns()
        if across:
            self.viewport().update()  # the cells at the edges are drawn differently

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    # What is selected

    def areas(self) -> list[tuple[Ints, list[int]]]:
        """The positions and column indexes of each selected rectangle, or of the cell under the cursor."""
        at = self.currentIndex()
        selection = self.selectionModel().selection() or QItemSelection(at, at)
        boxes = [selection.at(index) for index in range(selection.size())]
        return [
            (np.arange(box.top(), box.bottom() + 1), list(range(box.left(), box.right() + 1)))
            for box in boxes
        ]

    def chosen(self) -> tuple[Ints, list[int]]:
        """The rows and columns that a command acts on. Rows that were selected elsewhere count whole."""
        if not self.selectionModel().hasSelection() and self.cells.marked.any():
            return np.flatnonzero(self.cells.marked), list(range(len(self.table.columns)))
        areas, rows = self.areas(), np.zeros(len(self.table) + 1, dtype=bool)
        for positions, _ in areas:
            rows[positions] = True
        return np.flatnonzero(rows[:-1]), sorted({index for _, indexes in areas for index in indexes})

    @property
    def whole_columns_chosen(self) -> bool:
        return any(len(positions) > max(len(self.table), 1) for positions, _ in self.areas())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if not self._quiet and self.selectionModel().hasSelection():
            with self._quietly():
                self.on_pick(
                    self.table.row_numbers[slice(0) if self.whole_columns_chosen else self.chosen()[0]]
                )

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._show_cursor()

    def _show_cursor(self) -> None:
        """A class that is only watching needs no cursor."""
        at, wanted = self.currentIndex(), self.hasFocus() or not theme().presenter
        self._delegate.cursor = (at.row(), at.column()) if wanted else (-1, -1)
        self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_cursor()

    def go_to(self, row: int, column: int) -> bool:
        index = self.cells.index(row, column)
        if index.isValid():
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        return index.isValid()

    def _close(self, editor: QLineEdit) -> None:
        editor.setModified(False)
        self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
