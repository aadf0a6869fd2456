"""A view whose steps can be played, with smooth motion from one to the next."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from engine.document.settings.descent import DescentSettings
from engine.tabs.descent.drawn_run import ScalingNote
from engine.tabs.descent.pacing import duration, later, next_stop, position_at, share_at
from gui.state.guard import guarded
from gui.state.worker import Result
from gui.tabs.descent.playback_bar import PlaybackBar
from gui.tabs.view import View
from gui.widgets.playable import Playable, captioned
from gui.widgets.text import Button, Label

_FRAME = 16  # milliseconds
_GLIDE = 0.45  # seconds
_ROWS = 12


@dataclass(frozen=True)
class PanelPlace:
    """A panel's column, that column's share of the width, and its twelfths of the height."""

    column: int
    share: int
    row: int = 0
    rows: int = _ROWS


class PlayingView(View[DescentSettings, Result], Playable):
    """A view whose steps can be played.

    Numbers belong to the `step`. Pictures belong to the `position`, which may lie between two steps.
    """

    settings_type = DescentSettings
    finished = Signal()

    def build(self) -> None:
        self.position = 0.0
        self._until = -1
        self._glide: tuple[float, float] | None = None  # where from, and for how long so far
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.step_bar.wanted = False
        self.note = Label(tone="muted", wrap=True)
        self.scaling = ScalingNote()
        self._offer = Button("Show the raw valley", self._take_offer, quiet=True)
        self._offer.hide()
        self.places: dict[QWidget, PanelPlace] = {}
        self.panels = QGridLayout()
        self.panels.setHorizontalSpacing(10)
        for row in range(_ROWS):
            self.panels.setRowStretch(row, 1)
        self.playback = PlaybackBar(self.go_to_step, self._glide_by, self.toggle_play)
        self.stage = QWidget()  # what a GIF shows
        self.column = QVBoxLayout(self.stage)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.addLayout(self.panels, 1)
        page = QVBoxLayout()
        notes = QHBoxLayout()
        notes.addWidget(self.note, 1)
        notes.addWidget(self._offer)
        page.addLayout(notes)
        page.addWidget(self.stage, 1)
        page.addWidget(self.playback)
        self.body.addLayout(page)
        self.workspace.data_replaced.connect(self._rewind_for_new_data)

    def places_for(self, result: Result) -> dict[QWidget, PanelPlace]:
        """The panels to show at the view's present size. The others are hidden, and need no drawing."""
        raise NotImplementedError

    def draw_numbers(self, result: Result, step: int) -> str:
        """Show what belongs to a whole step, and return the values to put beside the playback bar."""
        raise NotImplementedError

    def draw_motion(self, result: Result, position: float) -> None:
        raise NotImplementedError

    def show_notes(self, scaling: ScalingNote, notes: str) -> None:
        self.scaling = scaling
        self.note.say_or_hide(f"{scaling.sentence} {notes}".strip())
        self._offer.retitle(scaling.offer or "Show the raw valley")
        self._offer.setVisible(bool(scaling.offer))

    def _take_offer(self) -> None:
        """A learning rate that suits the one cost would crawl or diverge on the other."""
        standardize = False if self.settings.standardize is None else None
        settings = replace(self.settings, standardize=standardize, learning_rate=None, rates=())
        self.change(self.scaling.offer, settings)

    def adopt(self, *panels: QWidget) -> None:
        for panel in panels:
            panel.setParent(self.stage)
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            panel.hide()

    def arrange(self, result: Result) -> None:
        if (places := self.places_for(result)) == self.places:
            return
        for panel, place in self.places.items():
            self.panels.removeWidget(panel)
            self.panels.setColumnStretch(place.column, 0)
            panel.setVisible(panel in places)
        self.places = places
        for panel, place in places.items():
            self.panels.addWidget(panel, place.row, place.column, place.rows, 1)
            self.panels.setColumnStretch(place.column, place.share)
            panel.show()

    @property
    def last_step(self) -> int:
        return max(self.step_count - 1, 0)

    def draw_step(self, result: Result, step: int) -> None:
        self.position = min(self.position, self.last_step) if self._timer.isActive() else step
        self.playback.show_step(step, self.last_step, self.draw_numbers(result, step))
        self._draw_position()

    def _draw_position(self) -> None:
        if self.result is not None:
            self.playback.show_position(self.position)
            self.draw_motion(self.result, self.position)

    def go_to_step(self, step: int | None) -> None:
        self._stop()
        super().go_to_step(step)

    def advance(self, by: int) -> bool:
        stop = next_stop(self.step, by, self.last_step)
        if stop is not None:
            self._glide_by(stop - self.step)
        return stop is not None

    def play(self, until: int = -1) -> None:
        self._until = until
        if self._end and self.isVisible():
            self.go_to_step(self.step if self.step < self._end else 0)
            self.playing = True
            self.playback.show_playing(True)
            self._start()

    def pause(self) -> None:
        self.go_to_step(self.step)

    @property
    def _end(self) -> int:
        return self.last_step if self._until < 0 else min(self._until, self.last_step)

    @property
    def seconds(self) -> float:
        return duration(self.last_step) / max(self.settings.speed, 0.01)

    def picture_at(self, share: float) -> QImage:
        assert self.result is not None
        self._stop()
        position = self.last_step if share >= 1 else position_at(share, self.last_step)
        values = self.draw_numbers(self.result, int(position))
        self.draw_motion(self.result, position)
        picture = captioned(self.stage, f"{self.playback.jump.name} {int(position):,}    {values}")
        self.draw_step(self.result, self.step)
        return picture

    def pass_time(self, seconds: float) -> None:
        """One frame of playback, or of a glide to the present step."""
        last = self.last_step
        if self._glide:
            origin, spent = self._glide[0], self._glide[1] + seconds
            self._glide, done = (origin, spent), min(spent / _GLIDE, 1.0)
            begin, end = share_at(origin, last), share_at(self.step, last)
            self.position = position_at(begin + (end - begin) * done * done * (3 - 2 * done), last)
            if done == 1:
                self._stop()
                self.position = self.step
            self._draw_position()
        elif self.playing:
            self.position = later(self.position, seconds * max(self.settings.speed, 0.01), last or 1)
            if self.position >= self._end:
                self.go_to_step(self._until)
                self.finished.emit()
            elif int(self.position) != self.step:
                super().go_to_step(int(self.position))
            else:
                self._draw_position()

    def _glide_by(self, steps: int) -> None:
        self._stop()
        self._glide = (self.position, 0.0)
        self._start()
        super().go_to_step(min(max(self.step + steps, 0), self.last_step))

    def _start(self) -> None:
        self._clock.start()
        self._timer.start()

    def _stop(self) -> None:
        self._timer.stop()
        self.playing, self._glide = False, None
        self.playback.show_playing(False)

    def _tick(self) -> None:
        self.pass_time(min(self._clock.restart() / 1000, 0.1))

    def _rewind_for_new_data(self) -> None:
        self.go_to_step(None)

    @guarded()
    def hideEvent(self, event: QHideEvent) -> None:
        if self._timer.isActive():
            self.go_to_step(self.step)

    def retire(self) -> None:
        self._stop()
        self.workspace.data_replaced.disconnect(self._rewind_for_new_data)
        super().retire()
