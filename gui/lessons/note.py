"""The scene's note, above the tabs."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from gui.lessons.player import Player
from gui.state.workspace import Workspace
from gui.theme import theme
from gui.widgets.text import Button, Label, shade


class NoteBar(QWidget):
    """The bar with a scene's note.

    When the user's data are set aside for something other than a lesson, it shows only the way back.
    """

    def __init__(self, player: Player, workspace: Workspace, advance: Callable[[int], None]) -> None:
        super().__init__()
        self._player, self._workspace = player, workspace
        shade(self, "note")
        self.words = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.words.setMinimumWidth(1)
        self.words.setAccessibleName("The lesson's note")
        self._count = Label(tone="muted")
        self._back = Button("‹", lambda: advance(-1), name="Back in the lesson")
        self._next = Button("Next ›", lambda: advance(1), name="Next in the lesson", primary=True)
        self._leave = Button("Back to my data", player.leave)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 12, 6)
        row.addWidget(self.words, 1)
        for widget in (self._count, self._back, self._next, self._leave):
            row.addWidget(widget)
        player.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        player, presenting = self._player, theme().presenter
        scene = player.scene
        self.setVisible(self._workspace.stepped_aside)
        for widget in (self._count, self._back, self._next):
            widget.setVisible(scene is not None and not presenting)
        self._leave.setVisible(scene is None or not presenting)
        if scene is None or player.lesson is None:
            self.words.setText("This is an example to try things on. Your own work is waiting, untouched.")
            return
        self._count.setText(f"{player.index + 1} of {len(player.lesson.scenes)}")
        title, note, question, answer = map(
            html.escape, (scene.title, scene.note, scene.question, scene.answer)
        )
        asked = f'<span style="color:{theme().hex("accent")}">{question}</span>'
        answered = f'<span style="color:{theme().hex("good")}">{answer}</span>'
        # The answer takes the note's place, so that the picture below keeps its room.
        body = f"{asked} {answered}" if player.revealed else f"{note} {asked}"
        self.words.setText(f"<b>{title}{'' if title.endswith(('?', '.')) else '.'}</b> {body}")
