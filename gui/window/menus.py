"""The menu bar and its shortcuts."""

import sys
from functools import cached_property, partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.document.document import Document
from engine.document.examples import open_example
from engine.version import __version__
from engine.working.notation import NOTATION_TITLES
from gui.export.menu import fill_export_menu
from gui.files.actions import FileActions
from gui.lessons.own import OwnLesson
from gui.lessons.player import Player
from gui.state.edits import bring_back_every_row, exclude_rows
from gui.state.undo import next_change, undo
from gui.state.worker import Channel
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.tabs.tab import TAB_TITLES
from gui.theme import theme
from gui.widgets.actions import add_command
from gui.widgets.example_menu import fill_example_menu
from gui.widgets.plot.plot import Plot
from gui.widgets.text import literal
from gui.window.clipboard import add_clipboard_commands
from gui.window.help import Manual
from gui.window.lessons_menu import LessonsMenu
from gui.window.presenter import Presenter


class Menus(QObject):
    notation_chosen = Signal(str)
    model_bar_requested = Signal()
    search_requested = Signal()
    terms_requested = Signal()
    greeting_requested = Signal()

    def __init__(
        self,
        frame: QMainWindow,
        workspace: Workspace,
        tabs: TabArea,
        files: FileActions,
        presenter: Presenter,
        lessons: Player,
        own_lesson: OwnLesson,
    ) -> None:
        super().__init__(frame)
        self._frame, self._workspace, self._tabs, self._files = frame, workspace, tabs, files
        self._presenter = presenter
        bar = self._frame.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_view(bar.addMenu("&View"))
        self.lessons = LessonsMenu(bar.addMenu("&Lessons"), presenter, lessons, own_lesson)
        self.lesson_list = self.lessons.show_list
        self._fill_help(bar.addMenu("&Help"))
        self._presenter.changed.connect(self._show_checks)
        self._show_checks()
        # Shortcuts in a hidden menu bar are dead, and presenter mode hides it.
        for menu in bar.findChildren(QMenu):
            self._frame.addActions([action for action in menu.actions() if action.shortcuts()])

    @property
    def commands(self) -> list[QAction]:
        """Those that the search offers. It lists the examples and the tabs in its own way."""
        menus = [menu for menu in self._frame.menuBar().findChildren(QMenu) if menu is not self.examples]
        actions = [action for menu in menus for action in menu.actions()]
        skipped = {"", *TAB_TITLES.values(), *(menu.title() for menu in menus)}
        return [
            each
            for each in actions
            if each.isEnabled() and each.text() not in skipped and "\t" not in each.text()
        ]

    def _fill_file(self, menu: QMenu) -> None:
        self._files.fill_menu(menu)
        menu.addSeparator()
        self.examples = menu.addMenu("Example &data")
        fill_example_menu(self.examples, self.open_example)
        self.export = menu.addMenu("&Export")
        fill_export_menu(self.export, self._workspace)
        menu.addSeparator()
        add_command(menu, "&Quit", self._frame.close, "Ctrl+Q")

    def open_example(self, name: str) -> None:
        def show(document: Document) -> None:
            self._workspace.edits.at_the_end(
                partial(self._workspace.open, f"Open {document.table.title}", document)
            )

        self._workspace.run("Opening the example", partial(open_example, name), show)

    def _fill_edit(self, menu: QMenu) -> None:
        self.undo = add_command(menu, "&Undo", partial(undo, self._workspace))
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo = add_command(
            menu, "&Redo", partial(undo, self._workspace, False), "Ctrl+Shift+Z", "Ctrl+Y"
        )
        self._workspace.history_changed.connect(self._name_steps)
        self._workspace.job_started.connect(self._follow_job)
        self._name_steps()
        menu.addSeparator()
        add_clipboard_commands(menu, self._tabs)
        menu.addSeparator()
        add_command(menu, "E&xclude the selected rows", self.exclude_selection, "Ctrl+E")
        add_command(
            menu, "&Bring back every row", partial(bring_back_every_row, self._workspace), "Ctrl+Shift+E"
        )
        add_command(menu, "Select &nothing", partial(self._workspace.select, []), "Ctrl+Shift+A")

    def _follow_job(self, _: str, channel: Channel) -> None:
        channel.busy_changed.connect(self._name_steps)

    def _name_steps(self) -> None:
        """An edit that is still being worked out can be undone too."""
        for action, verb, back in ((self.undo, "&Undo", True), (self.redo, "&Redo", False)):
            found = next_change(self._workspace, back)
            action.setText(f"{verb} {literal(found[0][1].label)}" if found else verb)
            action.setEnabled(bool(found) or self._workspace.edits.busy)

    def exclude_selection(self) -> None:
        exclude_rows(self._workspace, self._workspace.selection)

    def _fill_view(self, menu: QMenu) -> None:
        self.search = add_command(menu, "&Search…", self.search_requested.emit, "Ctrl+K")
        menu.addSeparator()
        for index, title in enumerate(TAB_TITLES.values()):
            add_command(menu, title, partial(self._tabs.setCurrentIndex, index), f"Ctrl+{index + 1}")
        # On macOS Qt's Ctrl is Cmd, and Cmd+M minimizes the window. Its Meta is the Control key.
        keys = "Meta+M" if sys.platform == "darwin" else "Ctrl+M"
        add_command(menu, "Go to the &model bar", self.model_bar_requested.emit, keys)
        add_command(menu, "Next &view", partial(self._tabs.turn_view, 1), "F6")
        add_command(menu, "Previous vie&w", partial(self._tabs.turn_view, -1), "Shift+F6")
        menu.addSeparator()
        self.dark = menu.addAction("&Dark theme", QKeySequence("Ctrl+D"))
        presenter = self._presenter
        self.present = add_command(
            menu, "&Presenter mode", lambda: presenter.set_presenting(not theme().presenter), "F5", "Shift+F5"
        )
        self.freeze = add_command(
            menu, "&Freeze the axes", lambda: presenter.set_axes_frozen(not Plot.axes_frozen), "Ctrl+Shift+F"
        )
        notations, group = menu.addMenu("&Notation"), QActionGroup(self)
        for notation, title in NOTATION_TITLES.items():
            action = group.addAction(
                add_command(notations, title, partial(self.notation_chosen.emit, notation))
            )
            action.setCheckable(True)
            action.setChecked(notation == self._workspace.notation)

    def _show_checks(self) -> None:
        checks = {self.dark: theme().dark, self.present: theme().presenter, self.freeze: Plot.axes_frozen}
        for action, checked in checks.items():
            action.setCheckable(True)
            action.setChecked(checked)

    @cached_property
    def manual(self) -> Manual:
        return Manual(self._frame)

    def _fill_help(self, menu: QMenu) -> None:
        add_command(menu, "Help on this &tab", lambda: self._help(self._tabs.tab.id.replace("_", "-")), "F1")
        add_command(menu, "The &words on this screen", self.terms_requested.emit, "Shift+F1")
        add_command(menu, "W&elcome", self.greeting_requested.emit)
        for page, text in (("glossary", "&Glossary"), ("shortcuts", "&Shortcuts"), ("credits", "&Credits")):
            add_command(menu, text, partial(self._help, page))
        about = f"Regression Lab {__version__}, under the MIT licence. It never uses the network."
        add_command(menu, "&About", partial(self._workspace.announce, about))

    def _help(self, page: str) -> None:
        self.manual.open_page(page)
