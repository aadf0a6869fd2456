"""What this tab's views share: the chosen term, a caveat above the panels, and steps that move."""

import math
from dataclasses import replace

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from engine.document.settings.inference import InferenceSettings
from engine.tabs.inference.chosen import ChosenTerm
from gui.state.guard import guarded
from gui.state.worker import Result
from gui.tabs.view import View
from gui.widgets.controls import Choice, NumberField
from gui.widgets.playable import Playable, captioned
from gui.widgets.text import Label

_FRAME = 16  # milliseconds


class InferenceView(View[InferenceSettings, Result]):
    """The base of this tab's views. A subclass calls this `build` first, and adds to `panels`."""

    settings_type = InferenceSettings
    example = "advertising"
    usual_step = 0

    def build(self) -> None:
        self.term = Choice("Weight of")
        self.let_set(self.term, "term")
        self.caveat = Label(tone="muted", wrap=True)
        self.caveat.hide()
        self.stage = QWidget()
        self.panels = QHBoxLayout(self.stage)
        self.panels.setContentsMargins(0, 0, 0, 0)
        self.panels.setSpacing(12)
        column = QVBoxLayout()
        column.addWidget(self.caveat)
        column.addWidget(self.stage, 1)
        self.body.addLayout(column)

    def show_term(self, term: ChosenTerm, caveat: str) -> None:
        self.term.set_names(term.names)
        self.term.show_value(term.name)
        self.term.setVisible(len(term.names) > 1)
        self.caveat.say_or_hide(caveat)

    def shared_control(self, control: NumberField, field: str) -> NumberField:
        """The decimals and the confidence level are the same in the Least squares tab."""
        return self.bind_document(
            control,
            lambda now: getattr(now.settings.least_squares, field),
            lambda now, value: now.with_settings(replace(now.settings.least_squares, **{field: value})),
        )

    def confidence_control(self) -> NumberField:
        return self.shared_control(NumberField("Confidence %", 50, 99.99, digits=4), "confidence")


class MovingView(InferenceView[Result], Playable):
    """A view whose picture moves from step to step. Its `position` may lie between two."""

    finished = Signal()
    position = 0.0

    def build(self) -> None:
        super().build()
        self._move = (0.0, 0, 1.0)  # from which position, to which step, and in how many seconds
        self._spent = 0.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def draw_motion(self, result: Result, position: float) -> None:
        raise NotImplementedError

    def between(self, start: float, end: int, share: float) -> float:
        """The position this far through a move."""
        raise NotImplementedError

    def caption(self, result: Result, position: float) -> str:
        """One line to go under a frame of a GIF."""
        raise NotImplementedError

    @property
    def last_step(self) -> int:
        return max(self.step_count - 1, 0)

    def draw_step(self, result: Result, step: int) -> None:
        self.position = min(self.position, self.last_step) if self._timer.isActive() else step
        self.draw_motion(result, self.position)

    def go_to_step(self, step: int | None) -> None:
        self._timer.stop()
        self.playing = False
        super().go_to_step(step)

    def glide_to(self, step: int, seconds: float) -> None:
        """The step changes at once, and the picture follows. A move that was under way is cut short."""
        self.playing, self.position = False, self.step
        self._start(step, seconds)
        super().go_to_step(step)
        self.pass_time(_FRAME / 1000)

    def play(self, until: int = -1) -> None:
        end = self.last_step if until < 0 else min(until, self.last_step)
        if end and self.isVisible():
            self.go_to_step(self.step if self.step < end else 0)
            self.playing = True
            self._start(end, max(self.seconds * (end - self.step) / self.last_step, self.seconds / 3))

    def pause(self) -> None:
        self.go_to_step(self.step)

    def picture_at(self, share: float) -> QImage:
        assert self.result is not None
        self.pause()
        position = self.between(0, self.last_step, min(share, 1.0))
        self.draw_motion(self.result, position)
        picture = captioned(self.stage, self.caption(self.result, position))
        self.pause()
        return picture

    def pass_time(self, seconds: float) -> None:
        """One frame of a move."""
        start, end, length = self._move
        self._spent += seconds
        if self._spent >= length or self.result is None:
            played = self.playing
            self.go_to_step(end)
            if played:
                self.finished.emit()
            return
        self.position = min(self.between(start, end, self._spent / length), self.last_step)
        if self.playing and math.ceil(self.position) != self.step:
            super().go_to_step(math.ceil(self.position))
        else:
            self.draw_motion(self.result, self.position)

    def _start(self, step: int, seconds: float) -> None:
        self._move, self._spent = (self.position, step, seconds), 0.0
        self._clock.start()
        self._timer.start()

    @guarded()
    def _tick(self) -> None:
        self.pass_time(min(self._clock.restart() / 1000, 0.1))

    @guarded()
    def hideEvent(self, event: QHideEvent) -> None:
        if self._timer.isActive():
            self.pause()
