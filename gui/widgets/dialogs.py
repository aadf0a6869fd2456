"""The system's file choosers."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_where_to_save(parent: QWidget, title: str, name: str) -> Path | None:
    """`name` is the suggested file name. Its suffix is added to a typed name that has none."""
    dialog = _dialog(parent, title, f"{Path(name).suffix[1:].upper()} files (*{Path(name).suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    return _ask(dialog)


def ask_what_to_open(parent: QWidget, title: str, name_filter: str) -> Path | None:
    dialog = _dialog(parent, title, name_filter)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog)


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _ask(dialog)


def _dialog(parent: QWidget, title: str, name_filter: str) -> QFileDialog:
    return QFileDialog(parent.window(), title, str(QSettings().value("folder", "")), name_filter)


def _ask(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        QSettings().setValue("folder", str(path.parent))
    return path
