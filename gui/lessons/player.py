"""Goes through a lesson's scenes, in a piece of work apart from the user's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.document.document import Document, Scene, ViewState
from engine.project.changes import at_ending, before_ending
from engine.project.lessons import OWN_LESSON, Lesson, find_lesson, lesson_titles, open_lesson, own_lessons
from engine.project.words import SceneWords
from gui.lessons.mask import Hiding, Mask
from gui.lessons.motion import BY_THE_CLICKER, Motion
from gui.state.worker import Channel
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.widgets.playable import Playable


class Player(QObject):
    """The player of lessons.

    A scene's presses go through its steps. The last plays what moves, and leaves the answer `revealed`.
    """

    changed = Signal()
    words_changed = Signal()  # their numbers follow the document
    scene_opening = Signal()
    opening_ended = Signal()  # with a lesson, a failure or Cancel

    def __init__(self, workspace: Workspace, tabs: TabArea) -> None:
        super().__init__(workspace)
        self._workspace, self._tabs = workspace, tabs
        self.lesson: Lesson | None = None
        self.index = 0
        self.revealed = self.on_card = False
        self.words = SceneWords()
        self.own_state = ViewState()
        self.mask, self.motion = Mask(self), Motion(workspace, tabs)
        self._line = 0  # the last that a card shows
        self._own_scenes = workspace.own_work.scenes
        self._setting_up = False
        self._opener: Channel | None = None
        self._its_view = ("", "")
        self._facts = Channel(workspace.worker, self)
        workspace.leaving_own_work.connect(self._remember_own_state)
        workspace.project_changed.connect(self._follow_project)
        workspace.document_changed.connect(self._work_out_words)
        for signal in (tabs.view_drawn, tabs.view_changed, self.changed, self.words_changed):
            signal.connect(self._cover)
        for signal in (tabs.view_changed, tabs.state_shown):
            signal.connect(self._put_card_away)
        self.motion.finished.connect(self._end_scene)

    @property
    def scene(self) -> Scene | None:
        return self.lesson.scenes[self.index] if self.lesson else None

    @property
    def own_place(self) -> int | None:
        """Where the scene is among all of the project's. None if it is not the user's own."""
        return next((place for place, scene in enumerate(self._own_scenes) if scene is self.scene), None)

    @property
    def opening(self) -> bool:
        return self._opener is not None and self._opener.busy

    @property
    def moving(self) -> bool:
        return self.motion.running

    @property
    def asking(self) -> bool:
        return self.scene is not None and bool(self.scene.answer) and not (self.revealed or self.moving)

    @property
    def step(self) -> int:
        return self._line if self.scene and self.scene.card else self._tabs.view.step

    @property
    def touched(self) -> bool:
        """Whether the user has changed anything in this scene."""
        return any(change.label != BY_THE_CLICKER for change in self._workspace.work.history.done)

    def own_view_state(self) -> ViewState:
        """Where the user is looking in their own work, or was before the lesson."""
        return self.own_state if self._workspace.stepped_aside else self._tabs.state()

    # Coming and going

    def start(self, name: str, index: int = 0) -> None:
        """An index of −1 enters the lesson from its end. For `OWN_LESSON` it counts all of a project's."""
        if name != OWN_LESSON:
            self._open(partial(open_lesson, name), index)
        elif self._own_scenes:
            self._choose_own(self._own_scenes[index])
            self._show(self.index, at_end=index < 0)

    def start_when_idle(self, name: str) -> None:
        """A file that is still opening would end the lesson when it arrived. It may hold the lesson, too."""
        if self._workspace.worker.busy:
            QTimer.singleShot(20, self, partial(self.start_when_idle, name))
        else:
            self._open(partial(find_lesson, name, self._own_scenes), 0)

    def _open(self, find: Callable[[], Lesson], index: int) -> None:
        if not self._opener:
            self._opener = self._workspace.channel("Opening the lesson")
            self._opener.ended.connect(self.opening_ended)
        self._opener.run(find, partial(self.enter, index=index), self._workspace.complain)

    def enter(self, lesson: Lesson, index: int = 0, at_end: bool = False) -> None:
        self.lesson = lesson
        self._show(index % len(lesson.scenes), at_end or index < 0)

    def reset(self) -> None:
        self._show(self.index)

    def leave(self) -> None:
        workspace = self._workspace
        if not workspace.stepped_aside:
            return
        workspace.finish_edits()
        tried, opened, touched = workspace.document, workspace.work.project.opened, self.touched
        workspace.come_back()
        self._tabs.show_state(self.own_state)
        if opened and touched and tried.table is not opened.document.table:
            keep = partial(self._take_as_own, tried)
            text = "The table that you changed there is not part of your own work."
            workspace.announce(text, "ink", ("Make it my data", keep))

    def _take_as_own(self, document: Document) -> None:
        if self._workspace.open("Take the lesson's table", document):
            self._workspace.own_work.project.opened = None  # it exists nowhere else
            self._workspace.project_changed.emit()

    @contextmanager
    def rebuilding(self) -> Iterator[None]:
        """The views are made anew inside this, and the scene stays as it is."""
        with self._quietly():
            yield
            if self.moving:
                self._end_scene()
            elif (scene := self.scene) and self._in_its_view(scene) and self._tabs.view.step == 0:
                # A view that was still being worked out knew no steps, and so handed on none.
                ended = self.revealed and scene.last_step is not None
                self._tabs.view.go_to_step(scene.last_step if ended else scene.state.step)
        self.changed.emit()

    # The clicker

    def advance(self, by: int) -> None:
        """A press during a movement takes it to its end, or back to its start."""
        scene = self.scene
        assert scene
        if by > 0 and self.moving:
            self._end_scene()
        elif by < 0 and (self.moving or self.revealed):
            self._take_ending_back(scene)
        elif not self.revealed and not scene.play and self._step(scene, by):
            if scene.has_ending and not (scene.sweep or scene.card or self._steps_to_come(scene)):
                self._end_scene()
        elif by < 0 or self.revealed or not scene.has_ending:
            self._turn(by)
        elif self._in_its_view(scene) and self.motion.start(scene):
            self.changed.emit()
        else:
            self._end_scene()

    def _turn(self, by: int) -> None:
        assert self.lesson
        if 0 <= self.index + by < len(self.lesson.scenes):
            self._show(self.index + by, at_end=by < 0)
        elif self.lesson.name == OWN_LESSON:
            lessons = own_lessons(self._own_scenes)
            if 0 <= (place := [each.title for each in lessons].index(self.lesson.title) + by) < len(lessons):
                self.enter(lessons[place], min(by, 0))
        else:
            names = list(lesson_titles())
            if 0 <= (place := names.index(self.lesson.name) + by) < len(names):
                self.start(names[place], min(by, 0))

    def _in_its_view(self, scene: Scene) -> bool:
        """A view that a later release has merged is met under its new name."""
        return not scene.card and (self._tabs.tab.id, self._tabs.tab.view_id) == self._its_view

    def _bounds(self, scene: Scene) -> tuple[int, int]:
        """The scene's first and last steps."""
        if scene.card:
            count, usual = len(self.words.note), -1
        else:
            count, usual = self._tabs.view.step_count, self._tabs.view.usual_step
        ends = (usual if scene.state.step is None else scene.state.step, scene.last_step or 0)
        first, last = (min(step, count - 1) if step >= 0 else count - 1 for step in ends)
        return first, first if scene.last_step is None else last

    def _steps_to_come(self, scene: Scene) -> bool:
        last, view = self._bounds(scene)[1], self._tabs.view
        within = not scene.card and isinstance(view, Playable) and view.lines_to_come
        return self.step < last or (self.step == last and within)

    def _step(self, scene: Scene, by: int) -> bool:
        if scene.last_step is None or not (self.on_card or self._in_its_view(scene)):
            return False
        first, last = self._bounds(scene)
        # A view may have presses within its step 0, and knows by itself where they begin.
        if not (self._steps_to_come(scene) if by > 0 else self.step > first or not (first or scene.card)):
            return False
        if scene.card:
            self._line += by
            self.changed.emit()
        elif not (view := self._tabs.view).advance(by):
            return False
        elif not first <= view.step <= last:  # a long descent goes in strides
            view.go_to_step(min(max(view.step, first), last))
        return True

    def _end_scene(self) -> None:
        scene = self.scene
        assert scene
        self.motion.stop()
        self.revealed = True
        self._change(at_ending(self._workspace.document, scene))
        if scene.play and self._in_its_view(scene):
            self._tabs.view.go_to_step(-1 if scene.last_step is None else scene.last_step)
        self.changed.emit()

    def _take_ending_back(self, scene: Scene) -> None:
        self.motion.stop()
        self.revealed = False
        if scene.play and self._in_its_view(scene):
            self._tabs.view.go_to_step(scene.state.step)
        elif not (scene.sweep or scene.card):
            self._step(scene, -1)
        self._change(before_ending(self._workspace.document, scene))
        self.changed.emit()

    def _change(self, document: Document) -> None:
        self._workspace.edit(BY_THE_CLICKER, document, dragging=True)
        self._workspace.end_drag()

    # The screen

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        before, self._setting_up = self._setting_up, True
        try:
            yield
        finally:
            self._setting_up = before

    def _show(self, index: int, at_end: bool = False) -> None:
        assert self.lesson
        scene = self.lesson.scenes[index]
        self.motion.stop()
        self.index, self.revealed = index, at_end and scene.has_ending
        with self._quietly():
            self._drop_focus()
            self.mask.lift()
            self.on_card, self.words = bool(scene.card), SceneWords.of(scene, None)
            self.scene_opening.emit()
            self._workspace.announce("")
            self._workspace.step_aside(at_ending(scene.document, scene) if at_end else scene.document)
            if scene.card:
                self._line = self._bounds(scene)[at_end]
            else:
                self._tabs.show_state(scene.state)
                self._its_view = (self._tabs.tab.id, self._tabs.tab.view_id)
                if at_end and (scene.play or scene.last_step is not None):
                    self._tabs.view.go_to_step(-1 if scene.last_step is None else scene.last_step)
                if isinstance(view := self._tabs.view, Playable):
                    view.start_step(whole=at_end)
        self._work_out_words()
        self.changed.emit()

    def _drop_focus(self) -> None:
        """A panel that is hidden would hand the keyboard, and its ring, to the next one."""
        if (holder := self._tabs.window().focusWidget()) and self._tabs.isAncestorOf(holder):
            holder.clearFocus()

    def _work_out_words(self) -> None:
        if (scene := self.scene) and self._workspace.stepped_aside and not self._setting_up:
            work = partial(SceneWords.of, scene, self._workspace.document)
            self._facts.run(work, partial(self._take_words, scene), self._workspace.complain)
            if self._facts.busy and not self.moving:  # the old numbers are no longer true
                self._take_words(scene, SceneWords.of(scene, None))

    def _take_words(self, scene: Scene, words: SceneWords) -> None:
        if scene is self.scene and words != self.words:
            self.words = words
            self.words_changed.emit()

    def _cover(self) -> None:
        if self._setting_up:
            return
        if (scene := self.scene) and self._in_its_view(scene):
            self.mask.cover(self._tabs.view, Hiding.of(scene, self.words, self.asking))
        else:
            self.mask.lift()

    def _put_card_away(self) -> None:
        """The user has asked for a view."""
        if self.on_card and not self._setting_up:
            self.on_card = False
            self.changed.emit()

    # Keeping up with the project

    def _remember_own_state(self) -> None:
        self.own_state = self._tabs.state()

    def _choose_own(self, scene: Scene) -> None:
        self.lesson = next(each for each in own_lessons(self._own_scenes) if each.title == scene.lesson)
        self.index = next(index for index, each in enumerate(self.lesson.scenes) if each is scene)

    def _follow_project(self) -> None:
        shown, place, before = self.scene, self.own_place, self._own_scenes
        self._own_scenes = self._workspace.own_work.scenes
        if not self._workspace.stepped_aside:
            self.motion.stop()
            self.lesson, self.on_card = None, False
        elif shown and place is not None and before is not self._own_scenes:
            self._follow_scenes(shown, place)
        if not self._setting_up:
            self.changed.emit()

    def _follow_scenes(self, shown: Scene, place: int) -> None:
        """The screen stays as it is while its scene is only moved or reworded."""
        if not (scenes := self._own_scenes):
            self.lesson = None
            self.leave()
            return
        scene = next((each for each in scenes if each is shown), scenes[min(place, len(scenes) - 1)])
        self._choose_own(scene)
        same = (scene.document, scene.state, scene.card) == (shown.document, shown.state, shown.card)
        if scene is not shown and (not same or scene.card or self.revealed or self.moving):
            self._show(self.index)
        else:
            self._work_out_words()
