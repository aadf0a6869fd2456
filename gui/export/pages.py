"""Blocks into a PDF or a single HTML file, by the file's suffix."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.errors import DataError
from engine.files import write_whole
from engine.progress import report_progress
from engine.working.blocks import Figure, Pages
from gui.export.figures import draw_figure
from gui.export.pdf import pdf, record_picture
from gui.export.web_page import web_page
from gui.state.workspace import Workspace
from gui.widgets.pictures import picture_svg

Capture = Callable[[QWidget], Any]
Compose = Callable[[Pages, Mapping[Figure, Any]], bytes]


def _format_of(path: Path) -> tuple[Capture, Compose]:
    match path.suffix.lower():
        case ".pdf":
            return record_picture, pdf
        case ".html" | ".htm":
            return picture_svg, web_page
        case _:
            raise DataError(f"The name “{path.name}” must end in .pdf or .html.")


def write_pages(pages: Pages, path: Path, draw: Callable[[Figure, Capture], Any] = draw_figure) -> None:
    """Write them at once, on the application's thread. No window is needed."""
    capture, compose = _format_of(path)
    write_whole(path, compose(pages, {figure: draw(figure, capture) for figure in pages.figures}))


def save_pages(workspace: Workspace, label: str, make: Callable[[], Pages], path: Path) -> None:
    """Make and write them in the background, with `label` by the progress bar, and say when it is done."""
    artist = workspace.findChild(_FigureDrawer) or _FigureDrawer(workspace)
    workspace.write(
        label,
        path,
        lambda: write_pages(make(), path, artist.draw),
        lambda _: workspace.announce(f"Saved {path.name}.", "good"),
    )


class _FigureDrawer(QObject):
    """The go-between that draws a job's figures.

    Only the window's thread may draw a plot. A worker asks for one at a time, so the window breathes.
    """

    _asked = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def draw(self, figure: Figure, capture: Capture) -> Any:
        answer: Future[Any] = Future()
        self._asked.emit(partial(draw_figure, figure, capture), answer)
        while not wait([answer], 0.05).done:
            report_progress(0)  # a closing window never answers, and cancels instead
        return answer.result()

    def _answer(self, draw: Callable[[], Any], answer: Future[Any]) -> None:
        try:
            answer.set_result(draw())
        except Exception as error:
            answer.set_exception(error)
