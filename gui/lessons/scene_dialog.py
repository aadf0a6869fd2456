"""The form in which a scene is written."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from engine.document.document import MOST_SAMPLES, CardKind, Scene, Sweep
from engine.fitting.model import MAX_DEGREE
from engine.project.facts import SLOTS
from engine.project.words import LONGEST_TEXT, SceneWords
from gui.lessons.pictures import read_picture
from gui.lessons.words_label import WordsLabel, runs_of
from gui.state.worker import Channel, Worker
from gui.theme import theme
from gui.widgets.dialogs import ask_what_to_open
from gui.widgets.text import Button, Label

_HINT = "**bold**, $maths$ in TeX, and slots such as {slope:2} for live numbers. “- ” starts a bullet."
_CARDS: dict[CardKind, str] = {"": "The view", "title": "A title card", "text": "A card of words"}
_SWEEP_ENDS = {"alpha": (0, 1e9, 4), "degree": (1, MAX_DEGREE, 0), "sample": (1, MOST_SAMPLES, 0)}


@dataclass(frozen=True)
class Screen:
    """What is showing now: the scene with the present data, settings and view, and what that view offers."""

    scene: Scene
    panels: dict[str, str]  # their titles, by name
    plays: bool


class _Lines(QPlainTextEdit):
    """A field of several lines, with the methods of a field of one."""

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def insert(self, text: str) -> None:
        self.insertPlainText(text)


def _choice(name: str, options: dict[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for key, title in options.items():
        box.addItem(title, key)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box


def _row(*widgets: QWidget) -> QWidget:
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        row.addWidget(widget, int(widget is widgets[0]))
    return holder


class SceneDialog(QDialog):
    def __init__(
        self, parent: QWidget, worker: Worker, scene: Scene, screen: Screen, lessons: list[str]
    ) -> None:
        super().__init__(parent)
        self._scene, self._screen, self._picture = scene, screen, scene.picture
        self._previews, self._pictures = Channel(worker, self), Channel(worker, self)
        self.setWindowTitle("Scene")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(660)
        self._form = QFormLayout(self)
        self.lesson = _choice("Lesson", {title: title for title in (*lessons, scene.lesson)}, scene.lesson)
        self.lesson.setEditable(True)
        self._form.addRow("Lesson", _row(self.lesson, Label("A new name starts a new lesson.", "muted")))
        self._add_words(scene)
        self._add_screen(scene, screen)
        self._add_clicker(scene, screen)
        self.preview, self.trouble = WordsLabel(), Label(tone="bad", wrap=True)
        self._form.addRow("It reads", self.preview)
        self._form.addRow(self.trouble)
        self._buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._form.addRow(self._buttons)
        for field in self.fields.values():
            field.textChanged.connect(self._refresh)
        for box in (self.card, self.clicker):
            box.currentIndexChanged.connect(self._refresh)
        self._refresh()
        self.fields["Title"].setFocus()
        self.fields["Title"].selectAll()

    def _add_words(self, scene: Scene) -> None:
        self.fields: dict[str, QLineEdit | _Lines] = {}
        texts = {"Title": scene.title, "Note": scene.note, "Question": scene.question, "Answer": scene.answer}
        for name, text in texts.items():
            field = _Lines(tabChangesFocus=True) if name == "Note" else QLineEdit(maxLength=LONGEST_TEXT)
            field.setText(text)
            field.setAccessibleName(name)
            self.fields[name] = field
            self._form.addRow(name, field)
        self.fields["Note"].setFixedHeight(7 * theme().text_size)
        self.fields["Answer"].setPlaceholderText("Shown by the scene's last press")
        slots = Button("Add a slot ▾", name="Add a slot")
        slots.setAutoDefault(False)
        slots.setMenu(menu := QMenu(slots))
        for slot in SLOTS:
            menu.addAction(slot, partial(self._insert, slot))
        self._form.addRow("", _row(Label(_HINT, "muted", wrap=True), slots))

    def _insert(self, slot: str) -> None:
        typing = (field for field in self.fields.values() if field is self.focusWidget())
        next(typing, self.fields["Note"]).insert(slot)

    def _add_screen(self, scene: Scene, screen: Screen) -> None:
        self.card = _choice("Shows", {str(kind): title for kind, title in _CARDS.items()}, scene.card)
        panels = (
            {"": "All of its panels"} | ({scene.panel: scene.panel} if scene.panel else {}) | screen.panels
        )
        self.panel = _choice("Panel", panels, scene.panel)
        self.picture = Button("", self._choose_picture)
        self.picture.setAutoDefault(False)
        self._form.addRow("Shows", _row(self.card, self.panel, self.picture))
        self.keep_screen = QCheckBox("Keep the screen as it is now")
        # Clicking through a scene's steps is no wish to start it later.
        state = replace(screen.scene.state, step=scene.state.step)
        self.keep_screen.setChecked(replace(screen.scene, state=state) != scene)
        self.keep_then = QCheckBox("The last press changes the screen, as I set it")
        self.keep_then.setChecked(True)
        for box, wanted in ((self.keep_screen, screen.scene != scene), (self.keep_then, bool(scene.then))):
            self._form.addRow("", box)
            self._form.setRowVisible(box, wanted)

    def _add_clicker(self, scene: Scene, screen: Screen) -> None:
        document = screen.scene.document
        offered = {
            "": ("Goes straight on", True),
            "steps": ("Goes through the steps, or a card's lines", True),
            "play": ("Plays it", screen.plays),
            "alpha": ("Sweeps α to", bool(document.model.penalty)),
            "degree": ("Sweeps the degree to", True),
            "sample": ("Draws this many new samples", bool(document.table.recipe)),
        }
        steps = "" if scene.last_step is None else "steps"
        chosen = scene.sweep.what if scene.sweep else "play" if scene.play else steps
        options = {key: title for key, (title, applies) in offered.items() if applies or key == chosen}
        self.clicker, self.end = _choice("The clicker", options, chosen), QDoubleSpinBox()
        self.end.setAccessibleName("Where the sweep ends")
        self.clicker.currentIndexChanged.connect(self._suggest_end)
        self._suggest_end()
        if scene.sweep:
            self.end.setValue(scene.sweep.to)
        self._form.addRow("The clicker", _row(self.clicker, self.end))

    def _suggest_end(self) -> None:
        if (what := self.clicker.currentData()) in _SWEEP_ENDS:
            low, high, decimals = _SWEEP_ENDS[what]
            self.end.setDecimals(decimals)
            self.end.setRange(low, high)
            self.end.setValue(1000 * (self._screen.scene.document.model.alpha or 1) if what == "alpha" else 9)

    def _choose_picture(self) -> None:
        if self._picture:
            self._take_picture(b"")
        elif path := ask_what_to_open(self, "Choose a picture", "Pictures (*.png *.jpg *.jpeg)"):
            self.add_picture(path)

    def add_picture(self, path: Path) -> None:
        self._buttons.setEnabled(False)
        self._pictures.run(partial(read_picture, path), self._take_picture, partial(self._take_picture, b""))

    def _take_picture(self, picture: bytes, trouble: str = "") -> None:
        self._picture = picture
        self._buttons.setEnabled(True)
        self.trouble.setText(trouble)
        self._refresh()

    def _refresh(self) -> None:
        scene, too_long = self.scene, len(self.fields["Note"].text()) > LONGEST_TEXT
        self.panel.setVisible(not scene.card)
        self.picture.setVisible(bool(scene.card))
        self.picture.retitle("Remove the picture" if self._picture else "Add a picture…")
        self.end.setVisible(scene.sweep is not None)
        if too_long:
            self.trouble.setText(f"Only the first {LONGEST_TEXT:,} characters of a note are shown.")
        self._previews.run(partial(SceneWords.of, scene, scene.document), self._preview, self.trouble.setText)

    def _preview(self, words: SceneWords) -> None:
        runs = runs_of(words.note) + runs_of(words.question, "accent") + runs_of(words.answer, "good")
        self.preview.show_runs(runs, theme().text_size)

    @property
    def scene(self) -> Scene:
        title, note, question, answer = (field.text().strip() for field in self.fields.values())
        scene = self._screen.scene if self.keep_screen.isChecked() else self._scene
        card, clicker = self.card.currentData(), self.clicker.currentData()
        stepping, state = clicker in ("steps", "play"), scene.state
        if card and not (scene.card and stepping == (scene.last_step is not None)):
            state = replace(state, step=0 if stepping else None)
        return replace(
            scene,
            title=title or scene.title,
            note=note,
            question=question,
            answer=answer,
            lesson=self.lesson.currentText().strip()[:80] or scene.lesson,
            state=state,
            card=card,
            picture=self._picture if card else b"",
            panel="" if card else self.panel.currentData(),
            last_step=(-1 if scene.last_step is None else scene.last_step) if stepping else None,
            play=clicker == "play" and not card,
            sweep=Sweep(clicker, self.end.value()) if clicker in _SWEEP_ENDS and not card else None,
            then=scene.then if self.keep_then.isChecked() else None,
        )
