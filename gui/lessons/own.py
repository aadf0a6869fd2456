"""The lecturer's own lesson: scenes kept in the project."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from engine.document.document import Document, Scene
from engine.project.work import with_practice
from gui.lessons.player import Player
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea


class SceneDialog(QDialog):
    def __init__(self, parent: QWidget, scene: Scene, on_screen: Scene) -> None:
        """`on_screen` is the scene with the data, settings and view that are showing now."""
        super().__init__(parent)
        self._scene, self._on_screen = scene, on_screen
        self.setWindowTitle("Scene")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(620)
        form = QFormLayout(self)
        texts = {"Title": scene.title, "Note": scene.note, "Question": scene.question, "Answer": scene.answer}
        self.fields = {name: QLineEdit(text, maxLength=240) for name, text in texts.items()}
        for name, field in self.fields.items():
            field.setAccessibleName(name)
            form.addRow(name, field)
        self.fields["Answer"].setPlaceholderText("Shown after the last step, on one more click")
        self.keep_screen = QCheckBox("Keep the screen as it is now")
        # Clicking through a scene's steps is no wish to start it later.
        self.keep_screen.setChecked(
            replace(on_screen, state=replace(on_screen.state, step=scene.state.step)) != scene
        )
        form.addRow("", self.keep_screen)
        form.setRowVisible(self.keep_screen, on_screen != scene)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)

    @property
    def scene(self) -> Scene:
        title, note, question, answer = (field.text().strip() for field in self.fields.values())
        scene = self._on_screen if self.keep_screen.isChecked() else self._scene
        return replace(scene, title=title or scene.title, note=note, question=question, answer=answer)


class OwnLesson(QObject):
    scenes_changed = Signal()  # by a command, Undo or Redo

    def __init__(self, workspace: Workspace, tabs: TabArea, player: Player) -> None:
        super().__init__(workspace)
        self._workspace, self._tabs, self._player = workspace, tabs, player
        self._seen = (workspace.own_work.project, self.scenes)
        workspace.project_changed.connect(self._notice_change)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self._workspace.own_work.scenes

    def add(self) -> None:
        """The present screen. A clicker will go on from its step to the last."""
        self._workspace.finish_edits()
        scene = Scene(self._tabs.view.title, self._screen(), self._tabs.state(), last_step=-1)
        self._ask("Add", len(self.scenes), scene, scene)

    def edit(self, index: int) -> None:
        self._workspace.finish_edits()
        scene = on_screen = self.scenes[index]
        if self._player.scene is scene:
            document, practice = self._screen(), self._workspace.document.settings.practice
            # The user's own answers show in every scene, and are no change to this one.
            as_it_began = with_practice(
                scene.document, replace(scene.document.settings.practice, answers=practice.answers)
            )
            same = as_it_began == self._workspace.document
            on_screen = replace(
                scene, document=scene.document if same else document, state=self._tabs.state()
            )
        self._ask("Edit", index, scene, on_screen)

    def remove(self, index: int) -> None:
        scenes = self.scenes
        title = scenes[index].title
        self._workspace.edit_scenes(f"Remove the scene “{title}”", scenes[:index] + scenes[index + 1 :])
        self._workspace.report_step(f"Removed the scene “{title}”. Undo puts it back.")

    def move(self, index: int, to: int) -> None:
        scenes = list(self.scenes)
        scenes.insert(to, scenes.pop(index))
        self._workspace.edit_scenes(f"Move the scene “{scenes[to].title}”", tuple(scenes))

    def _screen(self) -> Document:
        """Answers that are not on the screen stay out of a scene, which may be handed to a class."""
        from engine.tabs.practice.exercises import sheet_of  # not needed to start

        document = self._workspace.document
        practice = document.settings.practice
        shown = practice.answers_on(sheet_of(practice)) if self._tabs.tab.id == "practice" else {}
        return with_practice(document, replace(practice, answers=tuple(shown.values())))

    def _ask(self, verb: str, index: int, scene: Scene, on_screen: Scene) -> None:
        self.dialog = SceneDialog(self._tabs.window(), scene, on_screen)
        self.dialog.accepted.connect(partial(self._accept, verb, index))
        self.dialog.open()

    def _accept(self, verb: str, index: int) -> None:
        scene, scenes = self.dialog.scene, self.scenes
        label = f"{verb} the scene “{scene.title}”"
        self._workspace.edit_scenes(label, (*scenes[:index], scene, *scenes[index + 1 :]))

    def _notice_change(self) -> None:
        (project, scenes), self._seen = self._seen, (self._workspace.own_work.project, self.scenes)
        if project is self._seen[0] and scenes is not self.scenes:
            self.scenes_changed.emit()
