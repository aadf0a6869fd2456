"""Presenter mode, and what a clicker does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QWidget

from engine.document.document import Document, ViewState
from engine.project.work import with_practice
from gui.lessons.player import Player
from gui.state.guard import guarded
from gui.state.project import Project
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.theme import Theme, theme
from gui.widgets.playable import Playable
from gui.widgets.plot.plot import Plot
from gui.window.projector import choose_screen, chosen_screen, fitted_to, zoom

_TIME_TO_FILL = 1000  # milliseconds
_PAGING = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
_ARROWS = {
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Space: 1,
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
}
_ZOOMING = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1, Qt.Key.Key_0: 0}


class Presenter(QObject):
    """Presenter mode, and what a clicker does."""

    changed = Signal()
    mode_requested = Signal(bool)  # whether to present
    controls_requested = Signal()
    refit_requested = Signal()  # the text should have another size

    def __init__(self, frame: QWidget, workspace: Workspace, tabs: TabArea, lessons: Player) -> None:
        """`frame` is the widget that goes full screen and takes the keys."""
        super().__init__(frame)
        self._frame, self._workspace, self._tabs, self._lessons = frame, workspace, tabs, lessons
        self._start: tuple[Project, Document, ViewState] | None = None
        self._windowed = (Qt.WindowState.WindowNoState, QRect(), QSize())
        self._size_to_come: QSize | None = None
        self._controls_out = False
        self.zoomed = True  # whether + and − count
        self._kept_presses: list[int] = []
        self._press_soon, self._refit_soon = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._press_soon.timeout.connect(self._take_presses)
        self._refit_soon.timeout.connect(self._refit)
        self.blackout = QWidget(frame, styleSheet="background: black")
        self.blackout.hide()
        self._paging = [self._key(key, partial(self.advance, by)) for key, by in _PAGING.items()]
        self._arrows = [self._key(key, partial(self.advance, by)) for key, by in _ARROWS.items()]
        self._presenting_keys = [
            self._key("Esc", partial(self.set_presenting, False)),
            self._key("R", self.reset),
            self._key("C", self.controls_requested.emit),
            self._key("F", lambda: self.set_axes_frozen(not Plot.axes_frozen)),
            self._key("P", self.play),
            self._key("B", self.toggle_blackout),
        ]
        frame.installEventFilter(self)
        lessons.changed.connect(self._enable_keys)
        lessons.opening_ended.connect(self._press_soon.start)
        lessons.scene_opening.connect(partial(self.set_axes_frozen, False))
        self._enable_keys()

    def _key(self, key: str | Qt.Key, act: Callable[[], None]) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self._frame)
        shortcut.activated.connect(act)
        return shortcut

    def leave_keys_to_controls(self, out: bool) -> None:
        """While the controls are out, the arrows and the space bar work them first."""
        self._controls_out = out
        self._enable_keys()

    def _enable_keys(self) -> None:
        """At other times these keys belong to the grid and the fields."""
        for shortcut in self._paging:
            shortcut.setEnabled(theme().presenter or self._lessons.lesson is not None)
        for shortcut in self._arrows:
            shortcut.setEnabled(theme().presenter and not self._controls_out)
        for shortcut in self._presenting_keys:
            shortcut.setEnabled(theme().presenter)

    @guarded()
    def _notice(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.Resize:
            self.blackout.setGeometry(self._frame.rect())
            self._refit_soon.start()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self._take_key(Qt.Key(event.key()))

    def _take_key(self, key: Qt.Key) -> None:
        """One that no table, field or slider had a use for."""
        keys = _PAGING | _ARROWS if theme().presenter or self._lessons.lesson else _PAGING
        if key in keys:
            self.advance(keys[key])
        elif theme().presenter and key in _ZOOMING:
            self.zoom(_ZOOMING[key])
        elif theme().presenter and key == Qt.Key.Key_Period:
            self.toggle_blackout()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.KeyPress):
            self._notice(event)
        return False

    # The screen

    def set_presenting(self, presenting: bool) -> None:
        if presenting == theme().presenter:
            return
        frame = self._frame
        self.blackout.hide()
        if presenting:
            self._start = (self._workspace.work.project, self._workspace.document, self._tabs.state())
            self._windowed = (frame.windowState(), frame.normalGeometry(), frame.minimumSize())
            self._size_to_come = (chosen_screen() or frame.screen()).size()  # saves building views twice
        self.mode_requested.emit(presenting)
        self._size_to_come = None
        if presenting:
            frame.setMinimumSize(1, 1)  # a projector at 150% is smaller than the smallest window
            self._fill_screen()
            QTimer.singleShot(_TIME_TO_FILL, self, self._refit)  # in case the window was not allowed to
        else:
            self._become_window()
        self._enable_keys()
        self.changed.emit()

    def present_on(self, screen: QScreen | None) -> None:
        """None is whichever screen the window is on. The choice is remembered."""
        choose_screen(screen)
        if theme().presenter:
            self._fill_screen()
        self.set_presenting(True)

    def _fill_screen(self) -> None:
        frame, screen = self._frame, chosen_screen()
        if screen and screen is not frame.screen():
            frame.setWindowState(Qt.WindowState.WindowNoState)
            frame.setScreen(screen)
            frame.setGeometry(screen.geometry())
        frame.setWindowState(Qt.WindowState.WindowFullScreen)

    def _become_window(self) -> None:
        state, place, smallest = self._windowed
        self._frame.setWindowState(Qt.WindowState.WindowNoState)
        if place.isValid():
            self._frame.setMinimumSize(smallest)
            self._frame.setGeometry(place)
        self._frame.setWindowState(state)

    def fitted(self, wanted: Theme) -> Theme:
        return fitted_to(self._size_to_come or self._frame.size(), wanted, self.zoomed)

    def zoom(self, by: int) -> None:
        zoom(by)
        self._refit()

    def _refit(self) -> None:
        if self.fitted(theme()) != theme():
            self.refit_requested.emit()

    # The clicker

    def advance(self, by: int) -> None:
        """One press of the clicker. Outside a lesson it goes through steps, then views, then tabs."""
        if self.blackout.isVisible():
            self.blackout.hide()
        else:
            self._kept_presses.append(by)
            self._take_presses()

    def _take_presses(self) -> None:
        """A press waits for a view that is being worked out, or it would skip that view's steps."""
        while self._kept_presses:
            if self._lessons.opening:
                return
            if not self._lessons.on_card and not self._lessons.moving and self._tabs.view.busy:
                self._tabs.view.drawn.connect(self._press_soon.start, Qt.ConnectionType.SingleShotConnection)
                return
            self._press(self._kept_presses.pop(0))

    def _press(self, by: int) -> None:
        if self._lessons.lesson:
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
