"""What can be done to the grid's cells, rows and columns, as one menu and its shortcuts."""

from collections.abc import Callable
from functools import cache, partial
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu
from shiboken6 import isValid

from engine.arrays import Ints
from engine.data.cells import cell_texts
from engine.data.editing import delete_columns, delete_rows, insert_columns, insert_rows, same_rows
from engine.data.entry import Clip, copy_clip, read_clip, type_into
from engine.data.reading import is_block
from engine.data.table import Table
from engine.document.document import Document
from engine.document.editing import edited, pasted, renamed, what_became_of_model
from engine.export.text import clip_as_text
from gui.state.edits import attempt, attempt_in_turn, edit_slowly, exclude_rows
from gui.state.workspace import Workspace
from gui.tabs.data.cell_entry import CellEntry
from gui.tabs.data.grid import TableEditor
from gui.widgets.actions import add_command
from gui.widgets.keys import ENTER

_MANY_CELLS = 2_000_000  # from which copying them all would hold up the window
_EDITING = "Editing the table"


class Commands(QObject):
    # What was last copied, as text and as it was. Pasting it back must not depend on reading the text.
    _copied: ClassVar[dict[str, Clip]] = {}

    def __init__(self, grid: TableEditor, workspace: Workspace) -> None:
        super().__init__(grid)
        self._grid, self._workspace = grid, workspace
        self._entry = CellEntry(workspace)
        self._renaming = ""
        self.name_field = QLineEdit(grid.horizontalHeader())
        self.name_field.setAccessibleName("Column name")
        self.name_field.hide()
        self.name_field.editingFinished.connect(self._finish_renaming)
        self.name_field.installEventFilter(self)
        self.menu = QMenu(grid)
        self.actions: dict[str, QAction] = {}
        self._fill_menu()
        grid.cells.on_type = self._type
        grid.block_pasted.connect(self.paste)
        grid.horizontalHeader().sectionDoubleClicked.connect(self._start_renaming)
        for part in (grid, grid.horizontalHeader(), grid.verticalHeader()):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.customContextMenuRequested.connect(self._open_on_cell)
        grid.horizontalHeader().customContextMenuRequested.connect(self._open_on_column)
        grid.verticalHeader().customContextMenuRequested.connect(self._open_on_row)

    def _fill_menu(self) -> None:
        self._add("Cut", self.cut, "Ctrl+X")
        self._add("Copy", self.copy, "Ctrl+C")
        self._add("Paste", self.paste, "Ctrl+V", "Shift+Ins")
        self._add("Clear cells", self.clear, "Del", "Backspace")
        self.menu.addSeparator()
        self._add("Insert rows above", self._insert_rows, "Ctrl++", "Ctrl+=")
        self._add("Delete rows", self._delete_rows, "Ctrl+-")
        self._add("Exclude rows", partial(self._exclude, True))
        self._add("Bring back rows", partial(self._exclude, False))
        self.menu.addSeparator()
        self._add("Insert a column to the left", partial(self._insert_column, 0))
        self._add("Insert a column to the right", partial(self._insert_column, 1))
        self._add("Rename the column", lambda: self._start_renaming(self._column), "Shift+F2")
        self._add("Delete columns", self._delete_columns)

    def _add(self, text: str, act: Callable[[], None], *keys: str) -> None:
        def run() -> None:
            self._grid.setFocus()  # so that typing can follow the menu
            act()

        action = self.actions[text] = add_command(self.menu, text, run, *keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._grid.addAction(action)

    def _open_on_cell(self, at: QPoint) -> None:
        self.menu.popup(self._grid.viewport().mapToGlobal(at))

    def _open_on_column(self, at: QPoint) -> None:
        grid, index = self._grid, self._grid.columnAt(at.x())
        if index >= 0 and not (grid.whole_columns_chosen and index in grid.chosen()[1]):
            grid.selectColumn(index)
        self.menu.popup(grid.horizontalHeader().mapToGlobal(at))

    def _open_on_row(self, at: QPoint) -> None:
        grid, position = self._grid, self._grid.rowAt(at.y())
        if position >= 0 and position not in grid.chosen()[0]:
            grid.selectRow(position)
        self.menu.popup(grid.verticalHeader().mapToGlobal(at))

    @property
    def _table(self) -> Table:
        return self._workspace.document.table

    @property
    def _column(self) -> int:
        return self._grid.currentIndex().column()

    def _names(self, indexes: list[int]) -> list[str]:
        return [self._table.columns[index].name for index in indexes]

    def _edit(self, label: str, change: Callable[[Table], Table]) -> None:
        attempt_in_turn(self._workspace, label, lambda now: edited(now, change(now.table)))

    def _edit_all(
        self, label: str, change: Callable[[Table], Table], then: Callable[[], None] = lambda: None
    ) -> None:
        """On a small table it is done at once, so that keys typed next find their row."""

        def done(document: Document) -> None:
            self._workspace.edit(label, document)
            if isValid(self):
                then()

        if len(self._table) * len(self._table.columns) < _MANY_CELLS and not self._workspace.edits.busy:
            self._edit(label, change)
            then()
        else:
            edit_slowly(self._workspace, _EDITING, lambda now: edited(now, change(now.table)), done)

    # Cells

    def _type(self, position: int, name: str, text: str) -> None:
        self._entry.fill("Type in a cell", text, [(np.array([position]), [name])])

    def _fill(self, label: str, text: str, areas: list[tuple[Ints, list[int]]]) -> None:
        named = [(positions, self._names(indexes)) for positions, indexes in areas]
        seen = self._table

        def cleared(table: Table) -> Table:
            for positions, names in named:
                table = type_into(table, same_rows(seen, table, positions), names, "")
            return table

        if text or len(self._table) * sum(len(names) for _, names in named) < _MANY_CELLS:
            self._entry.fill(label, text, named)
        else:
            self._edit_all(label, cleared)

    def clear(self) -> None:
        self._fill("Clear cells", "", self._grid.areas())

    def cut(self) -> None:
        self.copy()
        self._fill("Cut", "", [self._grid.chosen()])

    def copy(self) -> None:
        """Whole columns are copied with their names."""
        positions, indexes = self._grid.chosen()
        workspace, names, named = self._workspace, self._names(indexes), self._grid.whole_columns_chosen
        seen = self._table

        def take(table: Table) -> tuple[Clip, str]:
            clip = copy_clip(table, same_rows(seen, table, positions), names, named)
            return clip, clip_as_text(clip)

        def start() -> None:
            job, channel = partial(take, self._table), workspace.channel("Copying")
            workspace.edits.run(
                "copying", channel, job, lambda copied: self._offer(*copied), workspace.complain
            )

        if len(positions):
            workspace.edits.then(start, "copying")

    @staticmethod
    def _offer(clip: Clip, text: str) -> None:
        Commands._copied = {text: clip}
        QApplication.clipboard().setText(text)

    def paste(self) -> None:
        """One cell fills the selection, and a block starts at its top left corner."""
        edits = self._workspace.edits
        # What a copy ahead of it will put on the clipboard is not there yet.
        text = None if "copying" in edits.unfinished else QApplication.clipboard().text()
        edits.then(partial(self._paste, text, self._grid.areas(), self._table), "pasting")

    def _paste(self, text: str | None, areas: list[tuple[Ints, list[int]]], seen: Table) -> None:
        text, workspace = QApplication.clipboard().text() if text is None else text, self._workspace
        if not text:
            workspace.announce("There is no text on the clipboard. Copy some cells first.")
            return
        areas = [(same_rows(seen, self._table, rows), columns) for rows, columns in areas]
        if not all(len(rows) and columns[-1] < len(self._table.columns) for rows, columns in areas):
            workspace.complain("Nothing was pasted, since the chosen cells have been deleted.")
            return
        copied = self._copied.get(text)
        if not is_block(text) and not (copied and len(copied.table) > 1):
            cell = cell_texts(copied.table, copied.table.columns[0], slice(1))[0] if copied else text
            self._fill("Paste", cell, areas)
            return
        position, index = min(int(rows[0]) for rows, _ in areas), min(columns[0] for _, columns in areas)
        clip = cache(lambda: copied or read_clip(text))

        def done(result: tuple[Document, str]) -> None:
            workspace.edit("Paste", result[0])
            if result[1]:
                workspace.announce(result[1], "warning")

        edit_slowly(workspace, "Pasting", lambda document: pasted(document, position, index, clip()), done)

    # Rows

    def _chosen_rows(self) -> Ints:
        return self._table.row_numbers[self._grid.chosen()[0]]

    def _insert_rows(self) -> None:
        """As many as are selected, as in a spreadsheet."""
        positions = self._grid.chosen()[0]
        position = int(positions[0]) if len(positions) else len(self._table)
        count = 1 if self._grid.whole_columns_chosen else max(len(positions), 1)

        def follow() -> None:
            self._grid.go_to(position, self._column)
            self._workspace.select(self._chosen_rows())

        self._edit_all("Insert rows", lambda table: insert_rows(table, position, count), follow)

    def _delete_rows(self) -> None:
        rows = self._chosen_rows()
        self._edit_all("Delete rows", lambda table: delete_rows(table, rows))

    def _exclude(self, excluded: bool) -> None:
        exclude_rows(self._workspace, self._chosen_rows(), excluded)

    # Columns

    def add_column(self) -> None:
        self._insert_column_at(len(self._table.columns))

    def _insert_column(self, offset: int) -> None:
        self._insert_column_at(self._column + offset)

    def _insert_column_at(self, index: int) -> None:
        self._edit("Insert a column", lambda table: insert_columns(table, index))
        self._grid.go_to(0, index)
        self._start_renaming(index)

    def _delete_columns(self) -> None:
        grid = self._grid
        indexes = grid.chosen()[1] if grid.selectionModel().hasSelection() else [self._column]
        workspace, names = self._workspace, self._names(indexes)

        def delete() -> None:
            before = workspace.document
            attempt(workspace, "Delete columns", lambda: edited(before, delete_columns(before.table, names)))
            if said := what_became_of_model(before, workspace.document):
                workspace.announce(said, "warning")

        workspace.edits.then(delete)

    def _start_renaming(self, index: int) -> None:
        grid, header, field = self._grid, self._grid.horizontalHeader(), self.name_field
        grid.scrollTo(grid.cells.index(max(grid.rowAt(0), 0), index))
        (self._renaming,) = self._names([index])
        field.setGeometry(
            header.sectionViewportPosition(index), 0, header.sectionSize(index), header.height()
        )
        field.setText(self._renaming)
        field.selectAll()
        field.show()
        field.setFocus()

    def _finish_renaming(self) -> None:
        old, self._renaming = self._renaming, ""
        if self.name_field.hasFocus():
            self._grid.setFocus()
        self.name_field.hide()
        if old in self._table.names:
            new = self.name_field.text()
            attempt_in_turn(self._workspace, "Rename a column", lambda now: renamed(now, old, new))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The keys that end a name must not go on to the grid and move its cursor."""
        if event.type() == QEvent.Type.FocusOut and not self.name_field.isModified():
            self.name_field.hide()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                self._renaming = ""
            if event.key() in (Qt.Key.Key_Escape, *ENTER, Qt.Key.Key_Tab):
                self._finish_renaming()
                return True
        return False
