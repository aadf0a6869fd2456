"""The scene's note, above the view, and where we are in the lesson."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from engine.project.lessons import section_of
from engine.project.words import Span, Words, plain_text
from gui.lessons.player import Player
from gui.lessons.words_label import Runs, WordsLabel, runs_of
from gui.state.workspace import Workspace
from gui.theme import Role, theme
from gui.widgets.screen_reader import Narrator
from gui.widgets.text import Button, Label, shade

_ASIDE = "An example to try things on. Your own work is untouched."


class NoteBar(QWidget):
    """The bar with a scene's note. Along its foot is a mark for each scene of the lesson.

    When the user's data are set aside for something other than a lesson, it shows only the way back.
    """

    def __init__(self, player: Player, workspace: Workspace, advance: Callable[[int], None]) -> None:
        super().__init__()
        self._player, self._workspace = player, workspace
        shade(self, "note")
        self.words = WordsLabel()
        self.note_with_answer: Words = ()  # a printed page has room for both
        self._narrator = Narrator(self, self.words.in_words)
        self._count = Label(tone="muted")
        self._back = Button("‹", lambda: advance(-1), name="Back in the lesson")
        self._next = Button("Next ›", lambda: advance(1), name="Next in the lesson", primary=True)
        self._leave = Button("Back to my data", player.leave)
        self._row = QHBoxLayout(self)
        self._row.addWidget(self.words, 1)
        for widget in (self._count, self._back, self._next, self._leave):
            self._row.addWidget(widget)
        player.changed.connect(self.refresh)
        player.words_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        player, presenting, size = self._player, theme().presenter, theme().text_size
        scene = player.scene
        self._row.setContentsMargins(max(size // 2, 12), size // 4, 12, size // 2)
        self.setVisible(self._workspace.stepped_aside)
        for widget in (self._back, self._next):
            widget.setVisible(scene is not None and not presenting)
        self._count.setVisible(scene is not None and (player.on_card or not presenting))
        self._leave.setVisible(scene is None or not presenting)
        self.update()
        self._narrator.changed()
        if scene is None or player.lesson is None:
            self.words.show_runs(((Span(_ASIDE), "ink"),), size)
            return
        self._count.setText(f"{player.index + 1} of {len(player.lesson.scenes)}")
        if scene.card:
            place = (scene.card == "title" and section_of(player.lesson)) or player.lesson.title
            self.words.show_runs(((Span(place), "muted"),), size)
        else:
            asking, answered = self._versions()
            shown, other = (answered, asking) if player.revealed and scene.answer else (asking, answered)
            self.words.show_runs(shown, size, room_for=other)

    def _versions(self) -> tuple[Runs, Runs]:
        """The answer takes the note's place, so that the picture below keeps its room."""
        words = self._player.words
        alone = not (words.note or words.question or words.answer)
        stop = "" if alone or plain_text(words.title).endswith(("?", ".", "!", ":")) else "."
        title: Runs = (*runs_of(words.title, bold=True)[:-1], (Span(f"{stop} ", bold=True), "ink"))
        question = runs_of(words.question, "accent")
        answered = title + runs_of(self.note_with_answer) + question + runs_of(words.answer, "good")
        return title + runs_of(words.note) + question, answered

    def _mark_colour(self, index: int) -> Role:
        if index == self._player.index and self._player.moving:
            return "fit"
        return "accent" if index <= self._player.index else "border"

    def paintEvent(self, event: QPaintEvent) -> None:
        if lesson := self._player.lesson:
            pitch, height = self.width() / len(lesson.scenes), max(theme().text_size // 5, 3)
            with QPainter(self) as painter:
                for index in range(len(lesson.scenes)):
                    mark = QRectF(index * pitch, self.height() - height, max(pitch - height, 1), height)
                    painter.fillRect(mark, theme().colour(self._mark_colour(index)))
