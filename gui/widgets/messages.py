"""Inline messages. Nothing here pops up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gui.state.workspace import Message
from gui.theme import theme
from gui.widgets.flow import discard
from gui.widgets.text import Button, Label, shade


class Sentence(Label):
    """The sentence at the foot of a view.

    Room is kept for two lines, so that the picture above does not jump as the words change.
    """

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.setAccessibleName("What this shows")
        self.setMinimumHeight(round(theme().text_size * 2.6))


class Notice(QWidget):
    """The message in place of a view that has nothing to show.

    Stands in for a view that has nothing to show, and offers a way on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.label = Label(wrap=True, large=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = Button("Open an example", primary=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(60, 0, 60, 0)
        column.setSpacing(18)
        column.addStretch(2)
        column.addWidget(self.label)
        column.addWidget(self.button, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(3)

    def explain(self, message: str, offer: str, action: Callable[[], None]) -> None:
        self.label.setText(message)
        self.button.retitle(offer)
        self.button.action = action


class Banner(QWidget):
    """The latest message about the whole window, such as a file that would not open."""

    def __init__(self) -> None:
        super().__init__()
        self.label = Label(wrap=True)
        shade(self, "note")
        self.buttons: list[Button] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 4, 12, 4)
        self._row.addWidget(self.label, 1)
        self.hide()

    def show_message(self, message: Message) -> None:
        """An empty message clears the banner."""
        discard(self.buttons)
        self.label.say(message.text, message.tone)
        self.buttons = [Button(text, partial(self._choose, action)) for text, action in message.actions]
        self.buttons.append(Button("✕", self.hide, name="Dismiss the message", quiet=True))
        for button in self.buttons:
            self._row.addWidget(button)
        self.setVisible(bool(message.text))

    def drop_news(self) -> None:
        """The user has moved on. Warnings and failures stay until they are dismissed."""
        if self.label.property("tone") in ("ink", "good"):
            self.hide()

    def _choose(self, action: Callable[[], None]) -> None:
        self.hide()
        action()
