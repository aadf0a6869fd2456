"""What a screen reader is told. Nothing here is worked out until one asks."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

_PAUSE = 400  # milliseconds for which words must hold still, so that a drag is not read frame by frame
# The method by which a painted widget gives its words, the text that they stand as, and the widget's role.
_KINDS = (
    ("in_words", QAccessible.Text.Name, QAccessible.Role.StaticText),
    ("description", QAccessible.Text.Description, QAccessible.Role.Chart),
)


class _Painted(QAccessibleWidget):
    """A widget that paints its content, as a screen reader meets it."""

    def __init__(self, widget: QWidget, method: str, kind: QAccessible.Text, role: QAccessible.Role) -> None:
        super().__init__(widget, role)
        self._method, self._kind = method, kind

    def text(self, kind: QAccessible.Text) -> str:
        words = getattr(self.object(), self._method, None)  # gone while the widget is being deleted
        return str(words()) if words and kind == self._kind else super().text(kind)


def _interface(class_name: str, widget: QObject) -> QAccessibleInterface | None:
    for method, kind, role in _KINDS:
        if (
            isinstance(widget, QWidget)
            and hasattr(type(widget), method)
            and type(widget).__name__ == class_name
        ):
            return _Painted(widget, method, kind, role)
    return None


def serve_screen_readers() -> None:
    """Have a widget's `in_words()` read as its text, and a plot's `description()` after its name."""
    QAccessible.installFactory(_interface)


def read_out(widget: QWidget, text: str) -> None:
    """Have a screen reader say this, wherever the keyboard is."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Narrator(QObject):
    """The reader of a widget's words, once they have changed and come to rest. It says only what is new."""

    def __init__(self, widget: QWidget, words: Callable[[], str]) -> None:
        super().__init__(widget)
        self._widget, self._words, self._said = widget, words, ""
        self._rest = QTimer(self, singleShot=True, interval=_PAUSE)
        self._rest.timeout.connect(self._read)

    def changed(self) -> None:
        if QAccessible.isActive():
            self._rest.start()

    def again(self) -> None:
        """The widget has come back into sight, so all of its words are news."""
        self._said = ""
        self.changed()

    def _read(self) -> None:
        words = self._words() if self._widget.isVisible() else ""
        read_out(self._widget, words.removeprefix(self._said).strip())
        self._said = words
