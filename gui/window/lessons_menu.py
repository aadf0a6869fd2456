"""The Lessons menu."""

import re
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from engine.project.lessons import OWN_LESSON, lesson_titles, lessons_by_section
from gui.lessons.own import OwnLesson
from gui.lessons.player import Player
from gui.state.workspace import workspace_of
from gui.widgets.actions import add_command
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.text import literal
from gui.window.presenter import Presenter
from gui.window.projector import chosen_screen


class LessonsMenu(QObject):
    def __init__(self, menu: QMenu, presenter: Presenter, player: Player, own: OwnLesson) -> None:
        super().__init__(menu)
        self._menu, self._presenter, self._player, self._own = menu, presenter, player, own
        self.show_list = menu.addAction("Show the &list", QKeySequence("Ctrl+L"))
        self.show_list.setCheckable(True)
        self.course, self.screens = menu.addMenu("&Start a lesson"), menu.addMenu("Present &on")
        self.pdf = add_command(menu, "Save this lesson as a PD&F…", self._print)
        menu.addSeparator()
        add_command(menu, "&Next step", partial(presenter.advance, 1), "Alt+Right")
        add_command(menu, "&Previous step", partial(presenter.advance, -1), "Alt+Left")
        add_command(menu, "Pla&y or pause", presenter.play, "Ctrl+P")
        add_command(menu, "&Reset the scene", presenter.reset, "Ctrl+R")
        add_command(menu, "&Back to my data", player.leave, "Ctrl+B")
        menu.addSeparator()
        add_command(menu, "&Add this screen to my lesson…", own.add, "Ctrl+Shift+L")
        self.writing = menu.addMenu("&Write my lessons")
        menu.aboutToShow.connect(self.refresh)

    def refresh(self) -> None:
        self.pdf.setEnabled(self._player.lesson is not None)
        for menu, fill in (
            (self.course, self._fill_course),
            (self.screens, self._fill_screens),
            (self.writing, self._fill_writing),
        ):
            for inner in menu.findChildren(QMenu):
                inner.deleteLater()
            menu.clear()
            fill(menu)

    def _fill_course(self, menu: QMenu) -> None:
        lessons = [scene.lesson for scene in self._own.scenes]
        for title in self._own.titles:
            add_command(menu, literal(title), partial(self._player.start, OWN_LESSON, lessons.index(title)))
        menu.addSeparator()
        for section, names in lessons_by_section().items():
            holder = menu.addMenu(section) if names[1:] else menu
            for name in names:
                title = lesson_titles()[name] if names[1:] else section
                add_command(holder, literal(title), partial(self._player.start, name))

    def _fill_screens(self, menu: QMenu) -> None:
        for screen in (None, *QGuiApplication.screens()):
            text = "The screen that this window is on"
            if screen:
                pixels = screen.size() * screen.devicePixelRatio()
                text = f"{screen.model() or screen.name()} ({pixels.width()}×{pixels.height()})"
            action = add_command(menu, literal(text), partial(self._presenter.present_on, screen))
            action.setCheckable(True)
            action.setChecked(screen is chosen_screen())

    def _fill_writing(self, menu: QMenu) -> None:
        own, lesson, place = self._own, self._player.lesson, self._player.own_place
        add_command(menu, "&New lesson…", own.add_lesson)
        add_command(menu, "Add a &card: words, a formula, a picture…", own.add_card)
        scenes = menu.addMenu("&Put this screen in place of")
        scenes.setEnabled(bool(own.scenes) and not self._player.on_card)
        for index, scene in enumerate(own.scenes):
            add_command(scenes, literal(f"{scene.lesson}: {scene.title}"), partial(own.replace_screen, index))
        if lesson:
            menu.addSeparator()
            add_command(menu, "Copy this &scene…", own.copy_scene)
            add_command(menu, "Copy this &lesson", own.copy_lesson)
        if lesson and place is not None:
            add_command(menu, "&Edit this scene…", partial(own.edit, place))
            ending = add_command(menu, "Keep this screen for the &answer", partial(own.end_on_screen, place))
            ending.setEnabled(self._player.touched)
            add_command(menu, "&Rename this lesson…", partial(own.ask_for_name, lesson.title))
            add_command(menu, "Re&move this lesson", partial(own.remove_lesson, lesson.title))

    def _print(self) -> None:
        from gui.export.slides import save_slides  # not needed to start

        if (lesson := self._player.lesson) and (bar := self._menu.parentWidget()):
            name = " ".join(re.findall(r"[\w()'-]+", lesson.title)) or "Lesson"
            if path := ask_where_to_save(bar, "Save the lesson as a PDF", f"{name}.pdf"):
                save_slides(workspace_of(self), lesson, path)
