"""The lecturer's own lessons: scenes kept in the project. An index counts the scenes of all of them."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog

from engine.document.document import MY_LESSON, CardKind, Document, Scene
from engine.project.lessons import OWN_LESSON, own_lessons
from engine.project.work import with_practice
from gui.lessons.player import Player
from gui.lessons.solo import panels_of
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.widgets.playable import Playable


class OwnLesson(QObject):
    """The commands that make and change the project's lessons."""

    scenes_changed = Signal()  # by a command, Undo or Redo

    def __init__(self, workspace: Workspace, tabs: TabArea, player: Player) -> None:
        super().__init__(workspace)
        self._workspace, self._tabs, self._player = workspace, tabs, player
        self._seen = (workspace.own_work.project, self.scenes)
        workspace.project_changed.connect(self._notice_change)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self._workspace.own_work.scenes

    @property
    def titles(self) -> list[str]:
        return [lesson.title for lesson in own_lessons(self.scenes)]

    # Scenes

    def add(self) -> None:
        """The present screen. A clicker will go on from its step to the last."""
        if self._player.on_card:
            self.copy_scene()
            return
        self._workspace.finish_edits()
        self._add(Scene(self._tabs.view.title, self._screen(), self._tabs.state(), last_step=-1))

    def add_card(self, kind: CardKind = "text", lesson: str = "") -> None:
        self._workspace.finish_edits()
        state = replace(self._tabs.state(), step=None)
        self._add(Scene(lesson or "A card", self._screen(), state, card=kind), lesson)

    def add_lesson(self) -> None:
        """It begins with its title card."""
        self.add_card("title", self._unused(MY_LESSON))

    def copy_scene(self) -> None:
        """The one that is showing, with its words."""
        if scene := self._player.scene:
            self._add(scene)

    def edit(self, index: int) -> None:
        self._workspace.finish_edits()
        scene = on_screen = self.scenes[index]
        if self._player.scene is scene and not self._player.on_card:
            document, practice = self._screen(), self._workspace.document.settings.practice
            # The user's own answers show in every scene, and are no change to this one.
            as_it_began = with_practice(
                scene.document, replace(scene.document.settings.practice, answers=practice.answers)
            )
            only_played = (self._player.revealed or self._player.moving) and not self._player.touched
            same = only_played or as_it_began == self._workspace.document
            on_screen = self._with_screen(scene, scene.document if same else document)
        self._ask(scene, on_screen, "Edit", slice(index, index + 1))

    def replace_screen(self, index: int) -> None:
        """The scene keeps its words, and shows what is on the screen now."""
        self._workspace.finish_edits()
        old = self.scenes[index]
        scene = self._with_screen(old, self._screen())
        if (scene.state.tab, scene.state.view) != (old.state.tab, old.state.view) or old.card:
            scene = replace(scene, card="", picture=b"", panel="", play=False, sweep=None, last_step=-1)
        self._put(f"Replace the screen of “{scene.title}”", scene, slice(index, index + 1))
        self._workspace.report_step(f"“{scene.title}” now shows this screen. Undo puts the old one back.")

    def end_on_screen(self, index: int) -> None:
        """The scene's last press will change its data and settings to the present ones."""
        self._workspace.finish_edits()
        scene = replace(self.scenes[index], then=self._screen())
        self._put(f"Set the ending of “{scene.title}”", scene, slice(index, index + 1))
        self._player.start(OWN_LESSON, index)
        self._workspace.report_step("The scene starts as before, and its last press shows that screen.")

    def remove(self, index: int) -> None:
        scenes = self.scenes
        title = scenes[index].title
        self._workspace.edit_scenes(f"Remove the scene “{title}”", scenes[:index] + scenes[index + 1 :])
        self._workspace.report_step(f"Removed the scene “{title}”. Undo puts it back.")

    def move(self, index: int, to: int) -> None:
        scenes = list(self.scenes)
        scenes.insert(to, scenes.pop(index))
        self._workspace.edit_scenes(f"Move the scene “{scenes[to].title}”", tuple(scenes))

    def move_in_lesson(self, index: int, by: int) -> None:
        """It changes places with its neighbour, so that the lessons keep their order."""
        scenes = list(self.scenes)
        places = [place for place, scene in enumerate(scenes) if scene.lesson == scenes[index].lesson]
        if 0 <= (position := places.index(index) + by) < len(places):
            to = places[position]
            scenes[index], scenes[to] = scenes[to], scenes[index]
            self._workspace.edit_scenes(f"Move the scene “{scenes[to].title}”", tuple(scenes))

    # Whole lessons

    def copy_lesson(self) -> None:
        """The one that is showing. The copy opens at the same scene, ready to be changed."""
        if lesson := self._player.lesson:
            title, index = self._unused(f"{lesson.title} (my copy)"), len(self.scenes) + self._player.index
            copies = tuple(replace(scene, lesson=title) for scene in lesson.scenes)
            if self._workspace.edit_scenes(f"Copy the lesson “{lesson.title}”", self.scenes + copies):
                self._player.start(OWN_LESSON, index)

    def ask_for_name(self, title: str) -> None:
        name, given = QInputDialog.getText(self._tabs.window(), "Rename the lesson", "Name", text=title)
        if given:
            self.rename_lesson(title, name)

    def rename_lesson(self, title: str, name: str) -> None:
        if (name := name.strip()[:80]) and name != title:
            name = self._unused(name)
            scenes = tuple(
                replace(each, lesson=name) if each.lesson == title else each for each in self.scenes
            )
            self._workspace.edit_scenes(f"Rename the lesson “{title}”", scenes)

    def remove_lesson(self, title: str) -> None:
        scenes = tuple(scene for scene in self.scenes if scene.lesson != title)
        self._workspace.edit_scenes(f"Remove the lesson “{title}”", scenes)
        self._workspace.report_step(f"Removed the lesson “{title}”. Undo puts it back.")

    def _unused(self, title: str) -> str:
        names = (title if number == 1 else f"{title} {number}" for number in count(1))
        return next(name for name in names if name not in self.titles)

    # What the commands share

    def _screen(self) -> Document:
        """Answers that are not on the screen stay out of a scene, which may be handed to a class."""
        from engine.tabs.practice.exercises import sheet_of  # not needed to start

        document = self._workspace.document
        practice = document.settings.practice
        shown = practice.answers_on(sheet_of(practice)) if self._tabs.tab.id == "practice" else {}
        return with_practice(document, replace(practice, answers=tuple(shown.values())))

    def _with_screen(self, scene: Scene, document: Document) -> Scene:
        then = scene.then if document.table.names == scene.document.table.names else None
        return replace(scene, document=document, state=self._tabs.state(), then=then)

    def _add(self, scene: Scene, lesson: str = "") -> None:
        """After the user's own scene that is showing, or else after the last one."""
        place = self._player.own_place
        index = len(self.scenes) if lesson or place is None else place + 1
        scene = replace(scene, lesson=lesson or (self.scenes[index - 1].lesson if index else MY_LESSON))
        self._ask(scene, scene, "Add", slice(index, index))

    def _ask(self, scene: Scene, on_screen: Scene, verb: str, place: slice) -> None:
        view, panels = self._tabs.view, {}
        if showing := on_screen.state.view == view.id:
            for name, panel in panels_of(view, self._player.mask.hidden).items():
                panels[name] = f"Only the {name}: {panel.accessibleName()}".removesuffix(": ")
        from gui.lessons.scene_dialog import SceneDialog, Screen  # off the start-up path

        screen = Screen(on_screen, panels, showing and isinstance(view, Playable))
        self.dialog = SceneDialog(self._tabs.window(), self._workspace.worker, scene, screen, self.titles)
        self.dialog.accepted.connect(partial(self._accept, verb, place))
        self.dialog.open()

    def _accept(self, verb: str, place: slice) -> None:
        scene, running = self.dialog.scene, self._player.own_place is not None
        if self._put(f"{verb} the scene “{scene.title}”", scene, place) and running and verb == "Add":
            self._player.start(OWN_LESSON, place.start)

    def _put(self, label: str, scene: Scene, place: slice) -> bool:
        scenes = list(self.scenes)
        scenes[place] = [scene]
        return self._workspace.edit_scenes(label, tuple(scenes))

    def _notice_change(self) -> None:
        (project, scenes), self._seen = self._seen, (self._workspace.own_work.project, self.scenes)
        if project is self._seen[0] and scenes is not self.scenes:
            self.scenes_changed.emit()
