"""A small panel that opens from a button."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget


class Popup(QFrame):
    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self._anchor = anchor
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.column = QVBoxLayout(self)

    def open(self) -> None:
        self.open_at(None)

    def open_at(self, at: QPoint | None) -> None:
        """Under its button, or under a place on the screen. Where the window has no room there, above."""
        self.adjustSize()
        beside = QRect(at, at) if at else QRect(self._anchor.mapToGlobal(QPoint()), self._anchor.size())
        window, top = self._anchor.window().geometry(), beside.bottom() + 3
        if top + self.height() > window.bottom():
            top = max(beside.top() - self.height() - (10 if at else 2), self.screen().geometry().top())
        self.move(min(beside.left(), window.right() - self.width()), top)
        self.show()
        self.focusNextChild()
