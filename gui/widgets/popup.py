"""A small panel that drops from a button."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget


class Popup(QFrame):
    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self._anchor = anchor
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.column = QVBoxLayout(self)

    def open(self) -> None:
        self.adjustSize()
        corner = self._anchor.mapToGlobal(self._anchor.rect().bottomLeft())
        right = self._anchor.window().geometry().right()
        self.move(min(corner.x(), right - self.width()), corner.y() + 2)
        self.show()
        self.focusNextChild()
