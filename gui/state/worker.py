"""Runs the engine off the window's thread. Plain data go in and come out."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from engine.errors import DataError
from engine.progress import Cancelled, watching
from gui.state.guard import guarded

Result = TypeVar("Result")

# Work that ends this soon is delivered before `run` returns, so small data never show a busy state.
_PATIENCE = 0.025
OWN_FAULT = "Regression Lab met a fault of its own here. Your work is safe."
_LONGEST_PAINT = 0.1
_TIME_TO_STOP = 0.2
_not_painting = threading.Event()
_not_painting.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """Jobs pause at their next report of progress. A paint that competes with one is ten times slower."""
    _not_painting.clear()
    try:
        yield
    finally:
        _not_painting.set()


@dataclass(eq=False)
class _Job:
    channel: "Channel"
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[str], None]
    future: Future[Any] | None = None
    cancelled: bool = False
    progress: float | None = None

    def __call__(self) -> Any:
        with watching(self._watch):
            return self.work()

    def _watch(self, fraction: float) -> None:
        _not_painting.wait(_LONGEST_PAINT)
        if self.cancelled:
            raise Cancelled
        self.progress = fraction


class Worker(QObject):
    """The threads on which the engine runs."""

    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=8, thread_name_prefix="worker")
        self._jobs: set[_Job] = set()
        self._stopped = False
        self._ended.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(self, job: _Job, patience: float = 0.0) -> None:
        if self._stopped:
            return
        self._jobs.add(job)
        job.future = self._pool.submit(job)
        if patience and wait([job.future], patience).done:
            self._collect(job)
        else:
            job.future.add_done_callback(lambda _: None if self._stopped else self._ended.emit(job))

    def _collect(self, job: _Job) -> None:
        self._jobs.discard(job)
        if isValid(job.channel) and not self._stopped:
            job.channel.collect(job)

    def stop(self) -> None:
        """Cancel what may be cancelled, and wait for the rest, such as a save.

        A cancelled job may be deep in a factorization, which cannot be interrupted. It is left behind.
        """
        self._stopped = True
        for job in self._jobs:
            job.cancelled = not isValid(job.channel) or job.channel.cancellable
        self._pool.shutdown(wait=False)
        wait([job.future for job in self._jobs if job.future and not job.cancelled])
        running = wait([job.future for job in self._jobs if job.future], _TIME_TO_STOP).not_done
        self._jobs = {job for job in self._jobs if job.future in running}

    def join(self) -> None:
        """Stop, and wait for every thread to end."""
        self.stop()
        self._pool.shutdown()
        self._jobs.clear()


class Channel(QObject):
    """One line of work, in which the latest request wins. Other channels are not disturbed."""

    busy_changed = Signal(bool)
    ended = Signal()  # a job has been delivered, or cancelled

    def __init__(self, worker: Worker, parent: QObject, cancellable: bool = True) -> None:
        super().__init__(parent)
        self.cancellable = cancellable
        self._worker = worker
        self._running: _Job | None = None
        self._waiting: _Job | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting or (self._running and not self._running.cancelled))

    @property
    def progress(self) -> float | None:
        return self._running.progress if self._running else None

    def run(
        self, work: Callable[[], Result], done: Callable[[Result], None], failed: Callable[[str], None]
    ) -> None:
        """`work` must not touch Qt. `done` or `failed` is then called on the window's thread."""
        job = _Job(self, work, done, failed)
        if self._running:
            self._running.cancelled, self._waiting = self.cancellable, job
        else:
            self._running = job
            self._worker.start(job, _PATIENCE)
        if self.busy:
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        self._waiting = None
        if self._running:
            self._running.cancelled = True
        self.busy_changed.emit(False)
        self.ended.emit()

    def collect(self, job: _Job) -> None:
        self._deliver(job)
        if isValid(self):
            self.ended.emit()

    @guarded()
    def _deliver(self, job: _Job) -> None:
        self._running, self._waiting = self._waiting, None
        if self._running:
            self._worker.start(self._running)
        else:
            self.busy_changed.emit(False)
        assert job.future
        future, job.future = job.future, None  # or the two would keep each other, and the result, alive
        if job.cancelled:
            return
        try:
            result = future.result()
        except DataError as error:
            job.failed(str(error))
        except MemoryError:
            job.failed("This computer ran out of memory. Use fewer rows or columns.")
        except Exception:
            job.failed(OWN_FAULT)
            raise
        else:
            job.done(result)
