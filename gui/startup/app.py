"""Setting up the Qt application."""

import gc
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QMessageLogContext,
    QObject,
    QSettings,
    QTimer,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QFont, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.version import __version__
from gui.startup.system import complain, why_no_window
from gui.state.workspace import Workspace
from gui.theme import FONT, Theme, apply_theme
from gui.widgets.formula import FormulaLabel
from gui.widgets.screen_reader import serve_screen_readers

_HEIGHT_NEEDED = 600  # pixels, with the title bar
_LEAST_SHARE = 0.75  # someone who asks for very large text needs it more than the room


class Application(QApplication):
    """The application object. macOS hands it the files opened in the Finder, where others pass arguments."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


class _Collector(QObject):
    """The garbage collector's timer.

    Collects garbage on the window's thread only. A Qt object freed on a worker's thread can crash.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._ticks = 0
        timer = QTimer(self, interval=500)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._ticks += 1
        gc.collect(2 if self._ticks % 120 == 0 else 1)


def share_of_scaling(height: int, scaling: float) -> float:
    """How much of the desktop's scaling to use. A small screen at 150% leaves the views too little height."""
    return min(1.0, max(height / _HEIGHT_NEEDED, _LEAST_SHARE, 1 / scaling))


def _start_qt() -> QApplication:
    """Qt aborts when it cannot open a window. This says what to do instead."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            complain(why_no_window(said))
            os._exit(1)

    qInstallMessageHandler(listen)
    app = Application(["regression-lab"])
    screen = app.primaryScreen()
    share = share_of_scaling(screen.availableSize().height(), screen.devicePixelRatio())
    if share < 1 and app.platformName() != "offscreen":
        os.environ["QT_SCALE_FACTOR"] = str(share * float(os.environ.get("QT_SCALE_FACTOR") or 1))
        app.shutdown()  # Qt reads the factor only as it starts
        app = Application(["regression-lab"])
    qInstallMessageHandler(None)
    return app


def _use_own_font(app: QApplication) -> None:
    for file in sorted((resources.FOLDER / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(file))
    app.setFont(QFont(FONT, 9))


def application() -> QApplication:
    """The one application object, ready for a window."""
    app = QApplication.instance() or _start_qt()
    assert isinstance(app, QApplication)
    if app.organizationName() != "Regression Lab":  # not its name, which Windows takes from the program's
        app.setOrganizationName("Regression Lab")
        app.setApplicationName("Regression Lab")
        app.setApplicationVersion(__version__)
        app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "regression-lab.svg")))
        app.setStyle("Fusion")
        _use_own_font(app)
        _Collector(app)
        serve_screen_readers()
        # One paint needs the interpreter's lock hundreds of times, and may wait this long for each.
        sys.setswitchinterval(0.0002)
        apply_theme(Theme(dark=bool(QSettings().value("dark", False, bool))))
    return app


def is_settled(workspace: Workspace) -> bool:
    return not workspace.worker.busy and not FormulaLabel.any_pending()


def settle(workspace: Workspace) -> None:
    """Let background work, typesetting and layout finish, for a screen that nobody is waiting at."""
    quiet = 0
    while quiet < 3:
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        quiet = quiet + 1 if is_settled(workspace) else 0
        if not quiet:
            time.sleep(0.001)
