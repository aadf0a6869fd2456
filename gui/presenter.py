"""Presenter mode, and what a clicker does."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from engine.project.document import Document, ViewState
from gui.theme import theme
from gui.widgets.plot.plot import Plot
from gui.workspace import Project

if TYPE_CHECKING:
    from gui.main_window import MainWindow


class Presenter(QObject):
    changed = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._start: tuple[Project, Document, ViewState] | None = None
        self._window_state = Qt.WindowState.WindowNoState
        self.blackout = QWidget(window, styleSheet="background: black")
        self.blackout.hide()
        self._clicker = [
            self._key("PgDown", lambda: self.advance(1)),
            self._key("PgUp", lambda: self.advance(-1)),
        ]
        self._presenting_keys = [
            self._key("Esc", lambda: self.set_presenting(False)),
            self._key("R", self.reset),
            self._key("C", lambda: window.bring_out_controls(not window.controls_out)),
            self._key("F", lambda: self.set_axes_frozen(not Plot.axes_frozen)),
            self._key("P", self.play),
            self._key("B", self.toggle_blackout),
        ]
        window.lessons.changed.connect(self._enable_keys)
        self._enable_keys()

    def _key(self, key: str, act: Callable[[], None]) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self._window)
        shortcut.activated.connect(act)
        return shortcut

    def _enable_keys(self) -> None:
        """At other times these keys belong to the grid and the fields."""
        for shortcut in self._clicker:
            shortcut.setEnabled(theme().presenter or self._window.lessons.lesson is not None)
        for shortcut in self._presenting_keys:
            shortcut.setEnabled(theme().presenter)

    def set_presenting(self, presenting: bool) -> None:
        window = self._window
        if presenting == theme().presenter:
            return
        self.blackout.hide()
        if presenting:
            self._start = (self._workspace.work.project, self._workspace.document, window.state())
            self._window_state = window.windowState()
        window.controls_out = False
        window.set_theme(replace(theme(), presenter=presenting))
        window.setWindowState(Qt.WindowState.WindowFullScreen if presenting else self._window_state)
        self._enable_keys()
        self.changed.emit()

    def advance(self, by: int) -> None:
        """One press of the clicker. Outside a lesson it goes through steps, then views, then tabs."""
        window = self._window
        if self.blackout.isVisible():
            self.blackout.hide()
        elif window.view.busy:
            return  # its steps are not known yet, and the press would skip them
        elif window.lessons.lesson:
            window.lessons.advance(by)
        elif not window.view.advance(by):
            views = window.all_views
            if 0 <= (place := views.index((window.tab.id, window.view.id)) + by) < len(views):
                self._workspace.go_to(*views[place], step=min(by, 0))

    def reset(self) -> None:
        """Back to how the scene began, or to how things stood when presenting began. Undo reverses that."""
        window = self._window
        if window.lessons.lesson:
            window.lessons.reset()
        elif theme().presenter and self._start and self._start[0] is self._workspace.work.project:
            self._workspace.edit("Reset the scene", self._start[1])
            window.show_state(self._start[2])
        else:
            window.view.go_to_step(0)

    def play(self) -> None:
        if toggle_play := getattr(self._window.view, "toggle_play", None):
            toggle_play()

    def set_axes_frozen(self, frozen: bool) -> None:
        if frozen != Plot.axes_frozen:
            Plot.axes_frozen = frozen
            for plot in self._window.findChildren(Plot):
                plot.thaw()
            self.changed.emit()
            if frozen:
                self._workspace.announce("The axes are frozen.")

    def toggle_blackout(self) -> None:
        self.blackout.setGeometry(self._window.rect())
        self.blackout.setVisible(not self.blackout.isVisible())
        self.blackout.raise_()
