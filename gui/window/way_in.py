"""The ways into the app: three buttons that are always in sight, and a greeting for the first run."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QWidget

from gui.theme import theme
from gui.widgets.escape import EscapeButton
from gui.widgets.keys import ENTER
from gui.widgets.text import Button, Label

Offer = tuple[str, str, Callable[[], object]]  # a button's text, what it leads to, and its action


class WayIn(QWidget):
    """The buttons at the end of the menu bar."""

    def __init__(self, parent: QWidget, search: QAction, lessons: QAction, present: QAction) -> None:
        super().__init__(parent)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 2, 6, 0)
        row.setSpacing(2)
        row.addWidget(Button("Search…  Ctrl+K", search.trigger, name="Search"))
        row.addWidget(Button("Course lessons", lessons.trigger, name="List the course's lessons", quiet=True))
        row.addWidget(Button("Present", present.trigger, name="Presenter mode", quiet=True))


class Greeting(QFrame):
    """A card over the corner of the worked example. It blocks nothing, and goes at the first move."""

    def __init__(self, over: QWidget, offers: Sequence[Offer]) -> None:
        super().__init__(over.window())
        self._over = over
        self.setProperty("floating", True)
        self.setAccessibleName("Welcome")
        grid = QGridLayout(self)
        grid.setContentsMargins(16, 10, 10, 14)
        grid.setHorizontalSpacing(12)
        grid.addWidget(Label("Welcome to Regression Lab", heading=True, large=True), 0, 0, 1, 2)
        close = EscapeButton("✕", self.hide, self, "Close the welcome")
        grid.addWidget(close, 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(Label("This is the handout's example. Drag a point, or:"), 1, 0, 1, 2)
        self.buttons = [
            Button(text, partial(self._take, act), primary=not line)
            for line, (text, _, act) in enumerate(offers)
        ]
        for line, (button, (_, leads_to, _)) in enumerate(zip(self.buttons, offers, strict=True), 2):
            grid.addWidget(button, line, 0)
            grid.addWidget(Label(leads_to, "muted"), line, 1)
        tip = Label("Ctrl+K finds anything by the handout's words.\nF5 fills a projector.", "muted")
        grid.addWidget(tip, len(offers) + 2, 0, 1, 2)
        over.installEventFilter(self)
        self._place()
        self.show()

    def _take(self, act: Callable[[], object]) -> None:
        self.hide()
        act()

    def _place(self) -> None:
        self.adjustSize()
        # The example's points run from the top left to the bottom right, so this corner hides none.
        corner, em = self._over.mapTo(self.window(), self._over.rect().bottomLeft()), theme().text_size
        self.move(corner.x() + 2 * em, corner.y() - self.height() - 4 * em)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in ENTER and isinstance(focused, Button):
            focused.click()
        else:
            event.ignore()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False
