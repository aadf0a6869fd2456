"""A table of working, of any length, with its sums pinned under it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from engine.arrays import Ints
from engine.export.text import table_as_text
from engine.working.steps import WorkedColumn, WorkedTable
from gui.state.workspace import workspace_of
from gui.theme import theme
from gui.widgets.terms import add_terms_action
from gui.widgets.text import LEFT, RIGHT

Index = QModelIndex | QPersistentModelIndex

_ROLE = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT, _BACKGROUND, _FONT = map(
    int, (_ROLE.DisplayRole, _ROLE.TextAlignmentRole, _ROLE.BackgroundRole, _ROLE.FontRole)
)
_NOWHERE = QModelIndex()
_PADDING = 16
_MOST_SPREAD = 2.4  # times a row's usual height


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QObject, is_footer: bool) -> None:
        super().__init__(parent)
        self.table = WorkedTable(())
        self.marked: Ints = np.arange(0)  # ascending
        self.withheld: Callable[[str], bool] | None = None
        self._is_footer = is_footer
        self._shape = (0, 0)

    def show_table(self, table: WorkedTable) -> None:
        shape = (len(table.footer_titles) if self._is_footer else len(table), len(table.columns))
        self._alignments = [LEFT if column.is_text else RIGHT for column in table.columns]
        if shape == self._shape:
            self.table = table  # the view repaints, which is far cheaper than a reset
        else:
            self.beginResetModel()
            self.table, self._shape = table, shape
            self.endResetModel()

    def _is_marked(self, line: int) -> bool:
        place = int(self.marked.searchsorted(line))
        return place < len(self.marked) and bool(self.marked[place] == line)

    def rowCount(self, parent: Index = _NOWHERE) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = _NOWHERE) -> int:
        return self._shape[1]

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            column = self.table.columns[index.column()]
            cells = column.footer if self._is_footer else column.cells
            text = column.text(cells[index.row()]) if len(cells) else ""
            return "?" if self.withheld and self.withheld(text) else text
        if role == _ALIGNMENT:
            return self._alignments[index.column()]
        if role == _BACKGROUND and self._is_marked(index.row()):
            return theme().colour("highlight")
        if role == _FONT and self._is_footer:
            return theme().font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if role == _ALIGNMENT:
            return self._alignments[section] if across else RIGHT
        if role != _DISPLAY:
            return None
        if across:
            return self.table.columns[section].heading
        if self._is_footer:
            return self.table.footer_titles[section]
        return "" if self.table.row_numbers is None else str(self.table.row_numbers[section])


class _Painter(QStyledItemDelegate):
    """The painter of a worked table's cells.

    Qt's own asks the model for seven roles in each cell, which is most of the cost of a live table.
    """

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cells = index.model()
        if option.state & QStyle.StateFlag.State_HasFocus:
            super().paint(painter, option, index)
            return
        if background := cells.data(index, _BACKGROUND):
            painter.fillRect(option.rect, background)
        painter.setPen(option.palette.text().color())
        place = option.rect.adjusted(3, 0, -3, 0)
        text = option.fontMetrics.elidedText(
            cells.data(index), Qt.TextElideMode.ElideRight, place.width() + 2
        )
        painter.drawText(place, cells.data(index, _ALIGNMENT), text)


class WorkedTableView(QWidget):
    """A table of working, with its sums pinned under it.

    Link it to a view, and its rows and the plots' points select each other.
    """

    heading_clicked = Signal(int)
    line_picked = Signal(int)  # the position of a line that was clicked, or reached with the arrow keys

    def __init__(self, name: str) -> None:
        super().__init__()
        self.on_pick: Callable[[Ints], None] = lambda _: None
        self.table = WorkedTable(())
        self._cells, self._sums = _Cells(self, False), _Cells(self, True)
        self._row_height = self._usual_row_height = QFontMetrics(theme().font()).height() + 8
        self._widths: list[int] = []
        self._marked_rows: Ints | None = None
        self.grid, self.footer = self._grid(self._cells, name), self._grid(self._sums, f"{name}: sums")
        self.grid.setItemDelegate(_Painter(self))
        self.footer.horizontalHeader().hide()
        self.footer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.footer.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.footer.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.grid.horizontalScrollBar().valueChanged.connect(self._scroll_footer)
        self.grid.horizontalHeader().sectionClicked.connect(self.heading_clicked)
        self.grid.selectionModel().currentRowChanged.connect(self._moved)
        self.grid.pressed.connect(self._pick)
        copy = QAction("Copy table", self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        copy.triggered.connect(self.copy)
        self.addAction(copy)
        add_terms_action(self)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.grid, 1)
        column.addWidget(self.footer)
        column.addStretch(0)

    def _grid(self, cells: _Cells, name: str) -> QTableView:
        grid = QTableView()
        grid.setAccessibleName(name)
        grid.setModel(cells)
        grid.setSelectionMode(QTableView.SelectionMode.NoSelection)
        grid.setTabKeyNavigation(False)
        grid.setCornerButtonEnabled(False)
        grid.setWordWrap(False)
        grid.setMinimumHeight(1)
        grid.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (grid.verticalHeader(), grid.horizontalHeader()):
            header.setMinimumSectionSize(1)  # Qt's own least grows with the font, past a narrow column
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        grid.verticalHeader().setDefaultSectionSize(self._row_height)
        return grid

    def show_table(self, table: WorkedTable) -> None:
        if table.row_numbers is not self.table.row_numbers:
            self._cells.marked, self._marked_rows = np.arange(0), None
        self.table = table
        self._cells.show_table(table)
        self._sums.show_table(table)
        metrics = QFontMetrics(theme().font())
        self._widths = [self._width_of(column, metrics) for column in table.columns]
        titles = [*table.footer_titles]
        if table.row_numbers is not None and len(table):
            titles.append(str(table.row_numbers.max()))
        self._margin = max((metrics.horizontalAdvance(title) + 18 for title in titles), default=0)
        for grid in (self.grid, self.footer):
            grid.verticalHeader().setFixedWidth(self._margin)
            for part in (grid, grid.horizontalHeader(), grid.verticalHeader()):
                part.viewport().update()
        self.footer.setVisible(bool(table.footer_titles))
        self.footer.setFixedHeight(self._row_height * len(table.footer_titles) + 2)
        self._fit_columns()

    def withhold(self, withheld: Callable[[str], bool] | None) -> None:
        """Show "?" in each cell whose text passes this test."""
        for cells, grid in ((self._cells, self.grid), (self._sums, self.footer)):
            cells.withheld = withheld
            grid.viewport().update()

    def spread_over(self, height: int) -> None:
        """Make the rows of a short table taller, to fill this height. 0 puts them back."""
        room = height - self.grid.horizontalHeader().sizeHint().height() - self._usual_row_height
        share = room // max(len(self.table) + len(self.table.footer_titles), 1)
        wanted = min(max(share, self._usual_row_height), round(_MOST_SPREAD * self._usual_row_height))
        if wanted != self._row_height:
            self._row_height = wanted
            for grid in (self.grid, self.footer):
                grid.verticalHeader().setDefaultSectionSize(wanted)
            self.show_table(self.table)
            self.setMaximumHeight(max(self.maximumHeight(), height))

    @staticmethod
    def _width_of(column: WorkedColumn, metrics: QFontMetrics) -> int:
        cells = column.cells
        sample = list(cells[:12])
        if len(cells) > 12 and isinstance(cells, np.ndarray) and cells.dtype.kind in "fi":
            sizes = np.abs(cells)
            sample += [np.fmin.reduce(cells), np.fmax.reduce(cells), -sizes.min(where=sizes > 0, initial=1)]
        elif len(cells) > 12:
            sample = list(cells[:2000])
        widths = [metrics.horizontalAdvance(column.text(cell)) for cell in sample]
        widths += [round(1.14 * metrics.horizontalAdvance(column.text(cell))) for cell in column.footer]
        heading = metrics.size(0, column.heading).width()
        return max([heading, *widths]) + _PADDING

    def _fit_columns(self) -> None:
        """Share out spare width. A table that is too wide scrolls instead: numbers are never cut."""
        if not self._widths:
            return
        bar = self.grid.verticalScrollBar().sizeHint().width()
        heading = self.grid.horizontalHeader().sizeHint().height()
        tall = heading + self._row_height * min(len(self.table), 1000) + 2
        scrolls = tall > self.height() - (self.footer.height() if self.table.footer_titles else 0)
        spare = self.width() - self._margin - 2 - bar * scrolls - sum(self._widths)
        # Before it scrolls, it gives up some of its padding.
        extra = spare // len(self._widths) if spare >= -3 * len(self._widths) else 0
        self.grid.setMaximumHeight(tall + bar * (spare < 0 and not extra))
        widths = [width + extra for width in self._widths]
        if spare < 0 and not extra:
            # The last column in view takes up the slack, so that the edge does not fall inside a number.
            room, ends = sum(widths) + spare, np.cumsum(widths)
            if whole := int(ends.searchsorted(room, side="right")):
                widths[whole - 1] += room - int(ends[whole - 1])
        for index, width in enumerate(widths):
            for grid in (self.grid, self.footer):
                grid.setColumnWidth(index, width)

    @property
    def natural_width(self) -> int:
        return sum(self._widths) + self._margin + 20 if self._widths else 0

    @property
    def natural_height(self) -> int:
        return self.grid.maximumHeight() + (self.footer.height() if self.table.footer_titles else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _scroll_footer(self, offset: int) -> None:
        self.footer.horizontalScrollBar().setMaximum(self.grid.horizontalScrollBar().maximum())
        self.footer.horizontalScrollBar().setValue(offset)

    def _moved(self, current: QModelIndex, previous: QModelIndex) -> None:
        if previous.isValid():  # Qt makes the first line current as soon as the table gets the focus
            self._pick(current)

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.line_picked.emit(index.row())
            if self.table.row_numbers is not None:
                self.on_pick(self.table.row_numbers[[index.row()]])

    def show_selection(self, row_numbers: Ints) -> None:
        if self.table.row_numbers is not None and row_numbers is not self._marked_rows:
            self._marked_rows = row_numbers
            self.mark_lines(np.flatnonzero(np.isin(self.table.row_numbers, row_numbers)))

    def mark_lines(self, positions: Ints) -> None:
        """Highlight these lines, and scroll to the first."""
        self._cells.marked = np.sort(positions)
        if len(positions):
            left = self.grid.horizontalScrollBar().value()
            self.grid.scrollTo(self._cells.index(int(positions[0]), 0))
            self.grid.horizontalScrollBar().setValue(left)
        self.grid.viewport().update()

    def copy(self) -> None:
        workspace_of(self).run(
            "Copying", partial(table_as_text, self.table), QApplication.clipboard().setText
        )
