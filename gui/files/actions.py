"""The File menu's commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from engine.data.reading import read_table
from engine.project.document import Document
from gui.dialogs import ask_what_to_open

if TYPE_CHECKING:
    from gui.main_window import MainWindow


class FileActions(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction("&Open…", QKeySequence.StandardKey.Open, self._ask_and_open)

    def start(self) -> None:
        """Called once the real app's window is up."""

    def may_close(self) -> bool:
        return True

    def closed(self) -> None:
        """Called after the worker has been joined."""

    def open_path(self, path: Path, target: str | None = None, features: Sequence[str] = ()) -> None:
        self._workspace.run(
            "Opening the file",
            lambda: Document.of(read_table(path), target, features),
            lambda document: self._open(document),
        )

    def _open(self, document: Document) -> None:
        self._workspace.open(f"Open {document.table.title}", document)

    def _ask_and_open(self) -> None:
        if path := ask_what_to_open(self._window, "Open", "Tables (*.csv)"):
            self.open_path(path)
