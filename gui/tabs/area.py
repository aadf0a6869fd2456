"""All the tabs, and where among them the user is looking."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from engine.document.document import ViewState
from gui.state.workspace import Workspace
from gui.tabs.tab import TAB_TITLES, Tab
from gui.tabs.view import AnyView


class TabArea(QTabWidget):
    """The row of tabs. Lessons, files and menus are handed this, and never the whole window."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tabs = {tab_id: Tab(tab_id, workspace) for tab_id in TAB_TITLES}
        # Otherwise a click on a tab would put the focus ring on the first of its views.
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tabBar().setAccessibleName("Tabs")
        for tab_id, tab in self.tabs.items():
            self.addTab(tab, TAB_TITLES[tab_id])
        workspace.view_requested.connect(self.show_state)
        workspace.where = lambda: ViewState(self.tab.id, self.tab.view_id)

    @property
    def tab(self) -> Tab:
        return list(self.tabs.values())[self.currentIndex()]

    @property
    def view(self) -> AnyView:
        return self.tab.view

    @property
    def all_views(self) -> list[tuple[str, str]]:
        """The ids of every tab and view, in the order of the course."""
        return [(tab.id, view) for tab in self.tabs.values() for view in tab.view_types]

    def state(self) -> ViewState:
        return ViewState(self.tab.id, self.view.id, self.view.step, tuple(self._workspace.selection.tolist()))

    def show_state(self, state: ViewState) -> None:
        tab = self.tabs.get(state.tab, self.tab)
        tab.show_view(state.view)
        tab.view.go_to_step(state.step)
        self._workspace.select(state.selection)
        self.setCurrentWidget(tab)

    def turn_view(self, by: int) -> None:
        """To the next (1) or the previous (−1) view of this tab, going round."""
        views = list(self.tab.view_types)
        self.tab.show_view(views[(views.index(self.view.id) + by) % len(views)])
