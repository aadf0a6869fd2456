"""Presenter mode, and what a clicker does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from engine.document.document import Document, ViewState
from engine.project.work import with_practice
from gui.lessons.player import Player
from gui.state.project import Project
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.theme import theme
from gui.widgets.playable import Playable
from gui.widgets.plot.plot import Plot


class Presenter(QObject):
    """Presenter mode, and what a clicker does."""

    changed = Signal()
    mode_requested = Signal(bool)  # whether to present
    controls_requested = Signal()

    def __init__(self, frame: QWidget, workspace: Workspace, tabs: TabArea, lessons: Player) -> None:
        """`frame` is the widget that goes full screen and takes the keys."""
        super().__init__(frame)
        self._frame, self._workspace, self._tabs, self._lessons = frame, workspace, tabs, lessons
        self._start: tuple[Project, Document, ViewState] | None = None
        self._window_state = Qt.WindowState.WindowNoState
        self.blackout = QWidget(frame, styleSheet="background: black")
        self.blackout.hide()
        self._clicker = [
            self._key("PgDown", lambda: self.advance(1)),
            self._key("PgUp", lambda: self.advance(-1)),
        ]
        self._presenting_keys = [
            self._key("Esc", lambda: self.set_presenting(False)),
            self._key("R", self.reset),
            self._key("C", self.controls_requested.emit),
            self._key("F", lambda: self.set_axes_frozen(not Plot.axes_frozen)),
            self._key("P", self.play),
            self._key("B", self.toggle_blackout),
        ]
        lessons.changed.connect(self._enable_keys)
        lessons.scene_opening.connect(partial(self.set_axes_frozen, False))
        self._enable_keys()

    def _key(self, key: str, act: Callable[[], None]) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self._frame)
        shortcut.activated.connect(act)
        return shortcut

    def _enable_keys(self) -> None:
        """At other times these keys belong to the grid and the fields."""
        for shortcut in self._clicker:
            shortcut.setEnabled(theme().presenter or self._lessons.lesson is not None)
        for shortcut in self._presenting_keys:
            shortcut.setEnabled(theme().presenter)

    def set_presenting(self, presenting: bool) -> None:
        if presenting == theme().presenter:
            return
        self.blackout.hide()
        if presenting:
            self._start = (self._workspace.work.project, self._workspace.document, self._tabs.state())
            self._window_state = self._frame.windowState()
        self.mode_requested.emit(presenting)
        self._frame.setWindowState(Qt.WindowState.WindowFullScreen if presenting else self._window_state)
        self._enable_keys()
        self.changed.emit()

    def advance(self, by: int) -> None:
        """One press of the clicker. Outside a lesson it goes through steps, then views, then tabs."""
        if self.blackout.isVisible():
            self.blackout.hide()
        elif self._tabs.view.busy:
            return  # its steps are not known yet, and the press would skip them
        elif self._lessons.lesson:
            self._lessons.advance(by)
        elif not self._tabs.view.advance(by):
            views = self._tabs.all_views
            if 0 <= (place := views.index((self._tabs.tab.id, self._tabs.view.id)) + by) < len(views):
                self._workspace.go_to(*views[place], step=min(by, 0))

    def reset(self) -> None:
        """Back to how the scene began, or to how things stood when presenting began. Undo reverses that."""
        if self._lessons.lesson:
            self._lessons.reset()
        elif theme().presenter and self._start and self._start[0] is self._workspace.work.project:
            start = with_practice(self._start[1], self._workspace.document.settings.practice)
            self._workspace.edit("Reset the scene", start)
            self._tabs.show_state(self._start[2])
        else:
            self._tabs.view.go_to_step(0)

    def play(self) -> None:
        if isinstance(view := self._tabs.view, Playable):
            view.toggle_play()

    def set_axes_frozen(self, frozen: bool) -> None:
        if frozen != Plot.axes_frozen:
            Plot.axes_frozen = frozen
            for plot in self._frame.findChildren(Plot):
                plot.thaw()
            self.changed.emit()
            if frozen:
                self._workspace.announce("The axes are frozen.")

    def toggle_blackout(self) -> None:
        self.blackout.setGeometry(self._frame.rect())
        self.blackout.setVisible(not self.blackout.isVisible())
        self.blackout.raise_()
