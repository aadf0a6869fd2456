"""What the search can reach in this window, and how it gets there."""

from typing import assert_never

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from engine.document.document import Document
from engine.project.handout import handout_index
from engine.project.search import Place, glossary_place, places
from engine.tabs.practice.progress import with_chosen
from gui.lessons.player import Player
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.tabs.tab import TAB_TITLES
from gui.widgets.terms import terms_in
from gui.window.menus import Menus
from gui.window.search import SearchBox


class Finder(QObject):
    """The opener of the search box, which goes to the place that is chosen there."""

    def __init__(
        self, frame: QMainWindow, workspace: Workspace, tabs: TabArea, lessons: Player, menus: Menus
    ) -> None:
        super().__init__(frame)
        self._frame, self._workspace, self._tabs = frame, workspace, tabs
        self._lessons, self._menus = lessons, menus
        self._commands: list[QAction] = []

    def search(self) -> SearchBox:
        among = self._places()
        return SearchBox(self._frame, among, [each for each in among if each.kind == "handout"], self._go)

    def list_terms(self) -> SearchBox:
        """The glossary's words on the screen, the view's own first."""
        terms = [glossary_place(entry) for entry in terms_in(self._tabs.view, self._frame)]
        return SearchBox(self._frame, self._places(), terms, self._go)

    def _places(self) -> list[Place]:
        views = {
            f"{tab.id}/{view.id}": (TAB_TITLES[tab.id], view.title)
            for tab in self._tabs.tabs.values()
            for view in tab.view_types.values()
        }
        self._commands = self._menus.commands
        commands = [
            Place("command", action.iconText(), "", action.shortcut().toString(), index=index)
            for index, action in enumerate(self._commands)
        ]
        return places(views) + commands

    def _go(self, place: Place) -> None:
        workspace = self._workspace
        match place.kind:
            case "view":
                tab, view = place.name.split("/")
                workspace.go_to(tab, view)
            case "handout":
                item = handout_index().items[place.name]

                def show(document: Document) -> None:
                    self._lessons.leave()
                    workspace.step_aside(document)
                    self._tabs.show_state(item.state)

                workspace.run("Opening the example", item.document, show)
            case "exercise":
                self._lessons.leave()
                practice = with_chosen(workspace.document.settings.practice, place.name)
                workspace.edit("Change Exercise", workspace.document.with_settings(practice))
                workspace.go_to("practice", "exercises")
            case "glossary":
                self._menus.manual.open_term(place.name)
            case "example":
                self._menus.open_example(place.name)
                if self._tabs.tab.id == "practice":  # where no data are in sight
                    workspace.go_to("data", "table")
            case "lesson" | "scene":
                self._lessons.start(place.name, place.index)
            case "command":
                self._commands[place.index].trigger()
            case _:
                assert_never(place.kind)
