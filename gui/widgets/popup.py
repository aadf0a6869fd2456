"""A small panel that opens from a button."""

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
        window, top = self._anchor.window().geometry(), corner.y() + 2
        if top + self.height() > window.bottom():
            top = max(corner.y() - self._anchor.height() - self.height() - 2, self.screen().geometry().top())
        self.move(min(corner.x(), window.right() - self.width()), top)
        self.show()
        self.focusNextChild()
