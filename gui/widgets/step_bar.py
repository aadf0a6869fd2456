"""The buttons that go through a view's steps."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.theme import theme
from gui.widgets.text import Button, Label


class StepBar(QWidget):
    """The buttons that go through a view's steps.

    A view with a playback bar of its own, such as descent, sets `wanted` to False.
    """

    def __init__(self, go_to_step: Callable[[int], None]) -> None:
        super().__init__()
        self.wanted = True
        self.caption: Callable[[int, int], str] = lambda step, count: f"step {step + 1} of {count}"
        self._step = 0
        self.first = Button("|‹", lambda: go_to_step(0), name="First step")
        self.back = Button("‹", lambda: go_to_step(self._step - 1), name="Previous step")
        self.forward = Button("›", lambda: go_to_step(self._step + 1), name="Next step")
        self.last = Button("›|", lambda: go_to_step(-1), name="Show every step")
        self._count = Label(tone="muted")
        for button in (self.first, self.back, self.forward, self.last):
            button.setProperty("narrow", True)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for widget in (self.first, self.back, self._count, self.forward, self.last):
            row.addWidget(widget)
        if theme().presenter:
            self.first.hide()
            self.last.hide()
        self.hide()

    def show_step(self, step: int, count: int) -> None:
        self._step = step
        self.setVisible(self.wanted and count > 1)
        self._count.setText(f" {self.caption(step, count)} ")
        for button in (self.first, self.back):
            button.setEnabled(step > 0)
        for button in (self.forward, self.last):
            button.setEnabled(step < count - 1)
