"""Labels and buttons in which users' text stays text."""

import re
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from gui.theme import Role

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def literal(text: str) -> str:
    """For buttons, check boxes and menus, where Qt takes "&" to mark a shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def shade(widget: QWidget, ground: Literal["panel", "note"]) -> None:
    """A plain QWidget ignores the style sheet's background unless it is told to paint it."""
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    widget.setProperty(ground, True)


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        tone: Role = "ink",
        *,
        wrap: bool = False,
        heading: bool = False,
        large: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("heading", heading)
        self.setProperty("large", large)
        self.setProperty("tone", tone)
        self.setText(text)
        if wrap:
            self.setMinimumWidth(1)  # or one long column name would widen the window

    def say(self, text: str, tone: Role = "ink") -> None:
        self.setText(text)
        restyle(self, "tone", tone)

    def say_or_hide(self, text: str, tone: Role | None = None) -> None:
        """With nothing to say it takes no room. Without a `tone` it keeps the one that it has."""
        self.say(text, tone or self.property("tone"))
        self.setVisible(bool(text))


class Button(QPushButton):
    """A button whose text stays text.

    `name` is what a screen reader says, for a button whose text is a symbol.
    """

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None = None,
        *,
        name: str = "",
        primary: bool = False,
        quiet: bool = False,
    ) -> None:
        super().__init__(literal(text))
        self.action = action
        self.setAccessibleName(name or text)
        self.setProperty("primary", primary)
        self.setProperty("quiet", quiet)
        # A clicked button must not keep the focus, or the space bar would press it again.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._act)

    def retitle(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)

    def _act(self) -> None:
        if self.action:
            self.action()


def unbroken_signs(arithmetic: str) -> str:
    """A line may wrap before an "=" or an "≈", and never after one."""
    return re.sub("([=≈]) ", "\\1\N{NO-BREAK SPACE}", arithmetic)
