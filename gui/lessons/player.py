"""Goes through a lesson's scenes, in a piece of work apart from the user's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.document.document import Document, Scene, ViewState
from engine.project.lessons import Lesson, lesson_titles, open_lesson
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea

OWN_LESSON = ""  # the name of the lesson that is kept in the user's project


class Player(QObject):
    """The player of lessons."""

    changed = Signal()
    scene_opening = Signal()

    def __init__(self, workspace: Workspace, tabs: TabArea) -> None:
        super().__init__(workspace)
        self._workspace, self._tabs = workspace, tabs
        self.lesson: Lesson | None = None
        self.index = 0
        self.revealed = self.opening = self.moving = False
        self.own_state = ViewState()
        self._workspace.leaving_own_work.connect(self._remember_own_state)
        self._workspace.project_changed.connect(self._follow_project)

    @property
    def scene(self) -> Scene | None:
        return self.lesson.scenes[self.index] if self.lesson else None

    @property
    def asking(self) -> bool:
        return self.scene is not None and bool(self.scene.answer) and not self.revealed

    @property
    def on_card(self) -> bool:
        return False

    @contextmanager
    def rebuilding(self) -> Iterator[None]:
        """The views are made anew inside this, and the scene stays as it is."""
        yield
        self.changed.emit()

    def own_view_state(self) -> ViewState:
        """Where the user is looking in their own work, or was before the lesson."""
        return self.own_state if self._workspace.stepped_aside else self._tabs.state()

    def start(self, name: str, index: int = 0) -> None:
        """An index of −1 enters the lesson from its end."""
        if name == OWN_LESSON:
            self._enter(Lesson(name, "My lesson", self._workspace.own_work.scenes), index)
        else:
            self._workspace.run(
                "Opening the lesson", partial(open_lesson, name), partial(self._enter, index=index)
            )

    def start_when_idle(self, name: str) -> None:
        """A file that is still opening would end the lesson when it arrived."""
        if self._workspace.worker.busy:
            QTimer.singleShot(20, self, partial(self.start_when_idle, name))
        else:
            self.start(name)

    def reset(self) -> None:
        self._show(self.index)

    def leave(self) -> None:
        workspace = self._workspace
        if not workspace.stepped_aside:
            return
        workspace.finish_edits()
        tried, opened = workspace.document, workspace.work.project.opened
        workspace.come_back()
        self._tabs.show_state(self.own_state)
        if opened and tried.table is not opened.document.table:
            keep = partial(self._take_as_own, tried)
            text = "The table that you changed there is not part of your own work."
            workspace.announce(text, "ink", ("Make it my data", keep))

    def _take_as_own(self, document: Document) -> None:
        if self._workspace.open("Take the lesson's table", document):
            self._workspace.own_work.project.opened = None  # it exists nowhere else
            self._workspace.project_changed.emit()

    def advance(self, by: int) -> None:
        """Through the scene's steps, then its answer, then to the next scene or lesson."""
        scene = self.scene
        assert self.lesson
        assert scene
        if by < 0 and self.revealed:
            self._reveal(False)
        elif self._step(scene, by):
            return
        elif by > 0 and scene.answer and not self.revealed:
            self._reveal(True)
        elif 0 <= self.index + by < len(self.lesson.scenes):
            self._show(self.index + by, at_end=by < 0)
        elif self.lesson.name != OWN_LESSON:
            names = list(lesson_titles())
            if 0 <= (place := names.index(self.lesson.name) + by) < len(names):
                self.start(names[place], min(by, 0))

    def _step(self, scene: Scene, by: int) -> bool:
        view = self._tabs.view
        if scene.last_step is None or (self._tabs.tab.id, view.id) != (scene.state.tab, scene.state.view):
            return False
        first = view.usual_step if scene.state.step is None else scene.state.step
        first, last = (step if step >= 0 else view.step_count - 1 for step in (first, scene.last_step))
        if not (view.step < last if by > 0 else view.step > first) or not view.advance(by):
            return False
        if not first <= view.step <= last:  # a long descent goes in strides
            view.go_to_step(min(max(view.step, first), last))
        return True

    def _enter(self, lesson: Lesson, index: int) -> None:
        if lesson.scenes:
            self.lesson = lesson
            self._show(index % len(lesson.scenes), at_end=index < 0)

    def _show(self, index: int, at_end: bool = False) -> None:
        assert self.lesson
        scene = self.lesson.scenes[index]
        self.index, self.revealed = index, at_end and bool(scene.answer)
        self.scene_opening.emit()
        self._workspace.announce("")
        self._workspace.step_aside(scene.document)
        self._tabs.show_state(scene.state)
        if at_end and scene.last_step is not None:
            self._tabs.view.go_to_step(scene.last_step)
        self.changed.emit()

    def _reveal(self, revealed: bool) -> None:
        self.revealed = revealed
        self.changed.emit()

    def _remember_own_state(self) -> None:
        self.own_state = self._tabs.state()

    def _follow_project(self) -> None:
        scenes = self._workspace.own_work.scenes
        if not self._workspace.stepped_aside:
            self.lesson = None
        elif self.lesson and self.lesson.name == OWN_LESSON and self.lesson.scenes is not scenes:
            self._follow_scenes(self.lesson, scenes)
        self.changed.emit()

    def _follow_scenes(self, lesson: Lesson, scenes: tuple[Scene, ...]) -> None:
        """The screen stays as it is while its scene is only moved or reworded."""
        shown, self.lesson = lesson.scenes[self.index], replace(lesson, scenes=scenes) if scenes else None
        places = [place for place, scene in enumerate(scenes) if scene is shown]
        self.index = places[0] if places else max(min(self.index, len(scenes) - 1), 0)
        if not (scene := self.scene):
            self.leave()
        elif (scene.document, scene.state) != (shown.document, shown.state):
            self._show(self.index)
