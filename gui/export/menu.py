"""The Export menu."""

from PySide6.QtWidgets import QMenu

from gui.workspace import Workspace


def fill_export_menu(menu: QMenu, workspace: Workspace) -> None:
    pass
