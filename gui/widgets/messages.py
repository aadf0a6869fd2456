"""Inline messages. Nothing here pops up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gui.state.workspace import Message
from gui.theme import Role, theme
from gui.widgets.flow import discard
from gui.widgets.screen_reader import Narrator, read_out
from gui.widgets.terms import Prose
from gui.widgets.text import Button, Label, shade


class Sentence(Prose):
    """The sentence at the foot of a view.

    Room is kept for two lines, so that the picture above does not jump as the words change.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleDescription("What this shows")  # a name would be read in place of the text
        self._narrator = Narrator(self, self.text)
        self.setMinimumHeight(round(theme().text_size * 2.6))

    def say(self, text: str, tone: Role = "ink") -> None:
        super().say(text, tone)
        self._narrator.changed()

    def showEvent(self, event: QShowEvent) -> None:
        self._narrator.again()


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
        read_out(self, message)
        self.button.retitle(offer)
        self.button.action = action


class _MessageLine(QWidget):
    changed = Signal()

    def __init__(self, dismissible: bool) -> None:
        super().__init__()
        self.label = Label(wrap=True)
        self.message = Message("")
        shade(self, "note")
        self._dismissible = dismissible
        self._buttons: list[Button] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 3, 6, 3)
        self._row.addWidget(self.label, 1)
        self.hide()

    def show_message(self, message: Message) -> None:
        """An empty message clears the line."""
        discard(self._buttons)
        self.message = message
        self.label.say(message.text, message.tone)
        self._buttons = [Button(text, partial(self._choose, action)) for text, action in message.actions]
        if self._dismissible:
            self._buttons.append(Button("✕", self.clear, name="Dismiss the message", quiet=True))
        for button in self._buttons:
            self._row.addWidget(button)
        self.setVisible(bool(message.text))
        read_out(self, message.text)
        self.changed.emit()

    def clear(self) -> None:
        self.hide()
        self.changed.emit()

    def _choose(self, action: Callable[[], None]) -> None:
        self.clear()
        action()


class Banner(QWidget):
    """The latest message about the whole window, under any question that is waiting for its answer."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.question, self.latest = _MessageLine(dismissible=False), _MessageLine(dismissible=True)
        self.label = self.latest.label
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        for line in (self.question, self.latest):
            column.addWidget(line)
            line.changed.connect(self._show_if_needed)
        self.hide()

    def _show_if_needed(self) -> None:
        self.setVisible(not (self.question.isHidden() and self.latest.isHidden()))
        self.changed.emit()

    def drop_news(self) -> None:
        """The user has moved on. Warnings and failures stay until they are dismissed."""
        if self.latest.message.tone in ("ink", "good"):
            self.latest.clear()

    def drop_table_message(self) -> None:
        if self.latest.message.about_table:
            self.latest.clear()
