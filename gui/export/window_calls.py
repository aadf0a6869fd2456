"""Drawing for a job that runs off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from engine.progress import report_progress

Drawn = TypeVar("Drawn")


class WindowCalls(QObject):
    """The go-between that draws a job's pictures.

    Only the window's thread may draw a plot. A worker asks for one at a time, so the window breathes.
    """

    _asked = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    @classmethod
    def of(cls, parent: QObject) -> "WindowCalls":
        return parent.findChild(cls) or cls(parent)

    def call(self, draw: Callable[[], Drawn], progress: float = 0.0) -> Drawn:
        answer: Future[Drawn] = Future()
        self._asked.emit(draw, answer)
        while not wait([answer], 0.05).done:
            report_progress(progress)  # a closing window never answers, and cancels instead
        return answer.result()

    def _answer(self, draw: Callable[[], Any], answer: Future[Any]) -> None:
        try:
            answer.set_result(draw())
        except Exception as error:
            answer.set_exception(error)
