"""Starting the window, or writing a report without one."""

import gc
import os
import signal
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt, QTimer

from engine.document.examples import OPENING_EXAMPLE, open_example
from engine.project.file import SUFFIX
from engine.project.lessons import check_lesson_name
from gui.startup.app import Application, application
from gui.tabs.tab import TAB_TITLES
from gui.widgets.typeset import load_typesetter
from gui.window.main_window import MainWindow


def open_window() -> MainWindow:
    app = application()
    main_window = MainWindow(open_example(OPENING_EXAMPLE))
    # Less a title bar. On a small screen the window takes all of it.
    room = main_window.screen().availableSize() - QSize(20, 60)
    if main_window.size() != main_window.size().boundedTo(room) and app.platformName() != "offscreen":
        main_window.resize(main_window.size().boundedTo(room))
        main_window.setWindowState(Qt.WindowState.WindowMaximized)
    main_window.show()
    return main_window


def window(
    file: Path | None, target: str | None, features: Sequence[str], lesson: str | None, present: bool
) -> int:
    from gui.startup.faults import report_faults

    if lesson and not (file and file.suffix.lower() == SUFFIX):  # a project has lessons of its own
        check_lesson_name(lesson)
    main_window = open_window()
    report_faults(main_window.workspace)
    main_window.files.start()
    if isinstance(app := application(), Application):
        app.file_opened.connect(main_window.files.open_path)
    if file:
        main_window.files.open_path(file, target, features)
    if lesson:
        main_window.lessons.start_when_idle(lesson)
    if present:
        main_window.presenter.set_presenting(True)
    if not (file or lesson or present):
        main_window.greet_first_run()
    QTimer.singleShot(300, main_window, warm_up)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it; autosave has the work
    status = app.exec()
    if main_window.workspace.worker.busy:  # Python would wait for a calculation that nobody wants
        QSettings().sync()
        os._exit(status)
    return status


def warm_up() -> threading.Thread:
    """Load in the background what the first click on each tab would otherwise wait for."""
    # What start-up made lives for ever. Leaving it out of garbage collection keeps those pauses short.
    gc.freeze()
    thread = threading.Thread(target=_load_slow_parts, name="warm-up")
    thread.start()
    return thread


def _load_slow_parts() -> None:
    load_typesetter()
    for tab in TAB_TITLES:
        import_module(f"gui.tabs.{tab}")
    for module in ("engine.data.reading.assembly", "engine.project.facts", "scipy.special"):
        import_module(module)


def report(file: Path, target: str | None, features: Sequence[str], out: Path) -> int:
    from engine.project.file import read_document
    from gui.startup.report import write_report

    write_report(read_document(file, target, features), out)
    return 0
