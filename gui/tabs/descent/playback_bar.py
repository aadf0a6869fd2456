"""Play, pause, step, scrub and jump, with the present numbers beside them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from engine.tabs.descent.pacing import position_at, share_at
from gui.theme import theme
from gui.widgets.controls import NumberField
from gui.widgets.text import Button, Label

_NOTCHES = 2000


class _Readout(QWidget):
    """The present values, in one line.

    Its label is in no layout, because a new text in one would lay out the whole window at every frame.
    """

    def __init__(self) -> None:
        super().__init__()
        self._text = ""
        self.label = Label(heading=not theme().presenter)
        self.label.setParent(self)
        self.label.setAccessibleDescription("The present values")

    def say(self, text: str) -> None:
        """The last values give way whole, since half a number would be a wrong one."""
        self._text, metrics = text, self.label.fontMetrics()
        while "  " in text and metrics.horizontalAdvance(text) > self.width():
            text = text.rpartition("  ")[0].rstrip(" ,")
        self.label.setText(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.setFixedSize(self.size())
        self.say(self._text)


class PlaybackBar(QWidget):
    def __init__(
        self, go_to_step: Callable[[int], None], glide_by: Callable[[int], None], toggle: Callable[[], None]
    ) -> None:
        super().__init__()
        self._go_to_step, self._last = go_to_step, 0
        self.first = Button("|‹", lambda: go_to_step(0), name="Go to the start")
        self.back = Button("‹", lambda: glide_by(-1), name="One step back")
        self.play = Button("Pause", toggle, primary=True)
        self.forward = Button("›", lambda: glide_by(1), name="One step forward")
        self.end = Button("›|", lambda: go_to_step(-1), name="Go to the end")
        self.play.ensurePolished()
        self.play.setFixedWidth(self.play.sizeHint().width())
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setMinimumWidth(48)
        self.scrubber.setMaximum(_NOTCHES)
        self.scrubber.setPageStep(_NOTCHES // 10)
        self.scrubber.setAccessibleName("Scrub through the steps")
        self.scrubber.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has the step's own field
        self.scrubber.valueChanged.connect(self._scrubbed)
        self.jump = NumberField("Step", 0, whole=True, digits=5)
        self.jump.changed.connect(go_to_step)
        self._of = Label(tone="muted")
        self.readout = _Readout()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for button in (self.first, self.back, self.play, self.forward, self.end):
            row.addWidget(button)
        row.addWidget(self.scrubber, 1)
        row.addWidget(self.jump)
        row.addWidget(self._of)
        row.addSpacing(12)
        row.addWidget(self.readout, 6 if theme().presenter else 4)
        if theme().presenter:
            for widget in (self.first, self.back, self.forward, self.end, self.jump, self._of):
                widget.hide()
        self.show_playing(False)

    def _scrubbed(self, notch: int) -> None:
        self._go_to_step(-1 if notch == _NOTCHES else round(position_at(notch / _NOTCHES, self._last)))

    def show_playing(self, playing: bool) -> None:
        self.play.retitle("Pause" if playing else "Play")

    def show_step(self, step: int, last: int, values: str) -> None:
        self._last = last
        if theme().presenter:
            values = f"{self.jump.name} {step:,}    {values}"
        else:
            self.jump.show_value(step)
            self._of.setText(f"of {last:,}")
        self.readout.say(values)
        for button in (self.first, self.back):
            button.setEnabled(step > 0)
        for button in (self.forward, self.end):
            button.setEnabled(step < last)

    def show_position(self, position: float) -> None:
        if not self.scrubber.isSliderDown():
            self.scrubber.blockSignals(True)
            self.scrubber.setValue(round(share_at(position, self._last) * _NOTCHES))
            self.scrubber.blockSignals(False)
