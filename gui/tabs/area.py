"""All the tabs, and where among them the user is looking."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QTabBar

from engine.document.document import ViewState
from gui.state.workspace import Workspace
from gui.tabs.tab import TAB_TITLES, Tab
from gui.tabs.view import AnyView
from gui.widgets.flow import PageStack, show_page


class TabArea(PageStack):
    """The tabs. Lessons, files and menus are handed this, and never the whole window.

    The window lays out `tabBar` apart, so that nothing that comes and goes can move it.
    """

    view_changed = Signal()  # the tab, or its view
    view_drawn = Signal()
    state_shown = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tabs = {tab_id: Tab(tab_id, workspace) for tab_id in TAB_TITLES}
        self._bar = QTabBar(expanding=False, drawBase=False, usesScrollButtons=False)
        self._bar.setElideMode(Qt.TextElideMode.ElideRight)
        self._bar.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._bar.setAccessibleName("Tabs")
        for tab_id, tab in self.tabs.items():
            self._bar.addTab(TAB_TITLES[tab_id])
            self.addWidget(tab)
            tab.view_changed.connect(self.view_changed)
            tab.view_drawn.connect(self.view_drawn)
        self._bar.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self._follow_tab)
        workspace.view_requested.connect(self.show_state)
        workspace.where = lambda: ViewState(self.tab.id, self.tab.view_id)

    def tabBar(self) -> QTabBar:
        return self._bar

    def tabText(self, index: int) -> str:
        return self._bar.tabText(index)

    def _follow_tab(self, index: int) -> None:
        self._bar.setCurrentIndex(index)
        show_page(self, self.tab)
        if (holder := QApplication.focusWidget()) and self.isAncestorOf(holder):
            self.tab.setFocus()  # Qt gave it to some button, which would look chosen
        self.view_changed.emit()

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
        self.state_shown.emit()

    def turn_view(self, by: int) -> None:
        """To the next (1) or the previous (−1) view of this tab, going round."""
        views = list(self.tab.view_types)
        self.tab.show_view(views[(views.index(self.view.id) + by) % len(views)])
