"""A way back that Esc also takes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui.widgets.text import Button


class EscapeButton(Button):
    """A button that takes Esc while it shows, before presenter mode does, unless a cell is being edited.

    A shortcut would not do: with two for one key, Qt runs neither.
    """

    def __init__(self, text: str, action: Callable[[], object], parent: QWidget, name: str = "") -> None:
        super().__init__(text, action, name=name, quiet=bool(name))
        self.setParent(parent)

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)

    def hideEvent(self, event: QHideEvent) -> None:
        self.window().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape:
            return False
        if event.type() == QEvent.Type.KeyPress and not QApplication.activePopupWidget():
            self.click()
        event.accept()
        return True
