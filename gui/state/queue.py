"""Jobs that must all happen, and in the order in which they were asked for."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal

from gui.state.guard import guarded
from gui.state.worker import Channel, Result


class JobQueue(QObject):
    """A line of actions. One that starts a job with `run` holds up the rest until the job has ended."""

    _emptied = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[tuple[str, Callable[[], None]]] = deque()
        self._channel: Channel | None = None
        self._name = ""
        self._in_turn = False
        self._at_the_end: Callable[[], object] | None = None

    @property
    def _running(self) -> bool:
        return self._channel is not None and self._channel.busy

    @property
    def busy(self) -> bool:
        return self._running or (bool(self._waiting) and not self._in_turn)

    @property
    def unfinished(self) -> list[str]:
        """The names of the jobs that are running or waiting."""
        names = [self._name if self._running else "", *(name for name, _ in self._waiting)]
        return [name for name in dict.fromkeys(names) if name]

    def then(self, action: Callable[[], None], name: str = "", *, latest_wins: bool = False) -> None:
        """At once, if nothing is ahead. With `latest_wins`, it takes the place of its like just ahead."""
        if latest_wins and self._waiting and self._waiting[-1][0] == name:
            self._waiting.pop()
        if self.busy and not (latest_wins and not self._waiting and self._name == name):
            self._waiting.append((name, action))
        else:
            action()

    def at_the_end(self, action: Callable[[], object]) -> None:
        """Once nothing is left, not even what is asked for later. Another of these, or `finish`, drops it."""
        self._at_the_end = action if self.busy else None
        if not self.busy:
            action()

    def run(
        self,
        name: str,
        channel: Channel,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
    ) -> None:
        """For an action whose turn it is."""

        def deliver(result: Result) -> None:
            with self._turn():
                done(result)

        self._name, self._channel = name, channel
        channel.ended.connect(self._advance, Qt.ConnectionType.UniqueConnection)
        channel.run(work, deliver, failed)

    def finish(self) -> None:
        """Wait for all of it. The window goes on painting meanwhile, but takes no new commands."""
        self._at_the_end = None
        if self.busy and not self._in_turn:
            loop = QEventLoop()
            self._emptied.connect(loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        before, self._in_turn = self._in_turn, True
        try:
            yield
        finally:
            self._in_turn = before

    def _advance(self) -> None:
        if self._in_turn:
            return
        while self._waiting and not self._running:
            with self._turn(), guarded():
                self._waiting.popleft()[1]()
        if not self.busy:
            self._emptied.emit()
            if self._at_the_end:
                with guarded():
                    self.at_the_end(self._at_the_end)
