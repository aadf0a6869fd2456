"""The lecturer's own lesson: scenes kept in the project."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from engine.document.document import Scene
from gui.lessons.player import OWN_LESSON, Player
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea


class SceneDialog(QDialog):
    def __init__(self, parent: QWidget, scene: Scene) -> None:
        super().__init__(parent)
        self._scene = scene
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
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)

    @property
    def scene(self) -> Scene:
        title, note, question, answer = (field.text().strip() for field in self.fields.values())
        return replace(
            self._scene, title=title or self._scene.title, note=note, question=question, answer=answer
        )


class OwnLesson(QObject):
    scene_kept = Signal()

    def __init__(self, workspace: Workspace, tabs: TabArea, player: Player) -> None:
        super().__init__(workspace)
        self._workspace, self._tabs, self._player = workspace, tabs, player

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self._workspace.own_work.project.scenes

    def add(self) -> None:
        """The present screen. A clicker will go on from its step to the last."""
        tabs = self._tabs
        self._ask(
            len(self.scenes), Scene(tabs.view.title, self._workspace.document, tabs.state(), last_step=-1)
        )

    def edit(self, index: int) -> None:
        self._ask(index, self.scenes[index])

    def remove(self, index: int) -> None:
        before = self.scenes
        self._keep(before[:index] + before[index + 1 :])
        put_back = partial(self._insert, index, before[index])
        self._workspace.announce(
            f"Removed the scene “{before[index].title}”.", "ink", ("Put it back", put_back)
        )

    def move(self, index: int, to: int) -> None:
        scenes = list(self.scenes)
        scenes.insert(to, scenes.pop(index))
        self._keep(tuple(scenes))

    def _insert(self, index: int, scene: Scene) -> None:
        self._keep((*self.scenes[:index], scene, *self.scenes[index:]))

    def _ask(self, index: int, scene: Scene) -> None:
        self._index, self.dialog = index, SceneDialog(self._tabs.window(), scene)
        self.dialog.accepted.connect(self._accept)
        self.dialog.open()

    def _accept(self) -> None:
        self._keep((*self.scenes[: self._index], self.dialog.scene, *self.scenes[self._index + 1 :]))
        self.scene_kept.emit()

    def _keep(self, scenes: tuple[Scene, ...]) -> None:
        self._workspace.own_work.project.scenes = scenes
        player = self._player
        if player.lesson and player.lesson.name == OWN_LESSON:
            if scenes:
                player.start(OWN_LESSON, min(player.index, len(scenes) - 1))
            else:
                player.leave()
        self._workspace.project_changed.emit()
