"""The Lessons menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from engine.project.lessons import lesson_titles
from gui.lessons.own import OwnLesson
from gui.lessons.player import Player
from gui.widgets.actions import add_command
from gui.widgets.text import literal
from gui.window.presenter import Presenter


class LessonsMenu(QObject):
    def __init__(self, menu: QMenu, presenter: Presenter, player: Player, own: OwnLesson) -> None:
        super().__init__(menu)
        self._player = player
        self.show_list = menu.addAction("Show the &list", QKeySequence("Ctrl+L"))
        self.show_list.setCheckable(True)
        self._course = menu.addMenu("&Start a lesson")
        self._course.aboutToShow.connect(self._fill_course)
        menu.addSeparator()
        add_command(menu, "&Next step", partial(presenter.advance, 1), "Alt+Right")
        add_command(menu, "&Previous step", partial(presenter.advance, -1), "Alt+Left")
        add_command(menu, "Play or pause the &descent", presenter.play, "Ctrl+P")
        add_command(menu, "&Reset the scene", presenter.reset, "Ctrl+R")
        add_command(menu, "&Back to my data", player.leave, "Ctrl+B")
        menu.addSeparator()
        add_command(menu, "&Add this screen to my lesson…", own.add, "Ctrl+Shift+L")

    def _fill_course(self) -> None:
        if self._course.isEmpty():
            for number, (name, title) in enumerate(lesson_titles().items(), 1):
                add_command(self._course, literal(f"{number}. {title}"), partial(self._player.start, name))
