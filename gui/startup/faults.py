"""An unexpected exception is logged and reported, and the program carries on with the work as it was."""

import logging
import platform
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from traceback import format_exception
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from engine.version import __version__
from gui.files.names import own_folder
from gui.state.workspace import Workspace

_LOG_BYTES = 500_000
_QUIET = 5.0  # seconds; a fault in painting comes again each time that the banner moves the picture


class _Reporter(QObject):
    _met = Signal(str)

    def __init__(self, workspace: Workspace, log: Path) -> None:
        super().__init__(workspace)
        self._workspace, self._log = workspace, log
        self._last_met: dict[str, float] = {}
        # Queued, because a fault may come from any thread, or in the middle of painting.
        self._met.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if issubclass(kind, Exception):
            self._met.emit("".join(format_exception(kind, error, trace)))

    def _report(self, trace: str) -> None:
        last, self._last_met[trace] = self._last_met.get(trace), time.monotonic()
        if last is not None and time.monotonic() - last < _QUIET:
            return
        details = f"Regression Lab {__version__}, Python {platform.python_version()}, {sys.platform}\n{trace}"
        where = ""
        with suppress(OSError):
            self._write(details)
            where = f" The details are in {self._log}."
        self._workspace.announce(
            f"Regression Lab met a fault of its own. Your work is safe.{where}",
            "bad",
            ("Copy the details", partial(QApplication.clipboard().setText, details)),
            about_table=False,
        )

    def _write(self, details: str) -> None:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(self._log, "a", _LOG_BYTES, 1, "utf-8", errors="replace")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.emit(logging.makeLogRecord({"msg": details}))


def report_faults(workspace: Workspace, log: Path | None = None) -> None:
    reporter = _Reporter(workspace, log or own_folder() / "faults.log")
    console = sys.excepthook

    def catch(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        console(kind, error, trace)
        with suppress(RuntimeError):  # the window has gone
            reporter.catch(kind, error, trace)

    sys.excepthook = catch
    threading.excepthook = lambda fault: catch(
        fault.exc_type, fault.exc_value or Exception(), fault.exc_traceback
    )
