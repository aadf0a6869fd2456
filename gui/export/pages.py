"""Blocks into a PDF or a single HTML file, by the file's suffix."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.errors import DataError
from engine.files import write_whole
from engine.working.blocks import Figure, Pages
from gui.export.figures import draw_figure
from gui.export.pdf import pdf, record_picture
from gui.export.web_page import web_page
from gui.export.window_calls import WindowCalls
from gui.state.workspace import Workspace
from gui.widgets.pictures import picture_svg

Capture = Callable[[QWidget], Any]
Draw = Callable[[Figure, Capture], Any]
Compose = Callable[[Pages, Mapping[Figure, Any]], bytes]


def _format_of(path: Path) -> tuple[Capture, Compose]:
    match path.suffix.lower():
        case ".pdf":
            return record_picture, pdf
        case ".html" | ".htm":
            return picture_svg, web_page
        case _:
            raise DataError(f"The name “{path.name}” must end in .pdf or .html.")


def write_pages(pages: Pages, path: Path, draw: Draw = draw_figure) -> None:
    """Write them at once, on the application's thread. No window is needed."""
    capture, compose = _format_of(path)
    write_whole(path, compose(pages, {figure: draw(figure, capture) for figure in pages.figures}))


def as_html(pages: Pages, draw: Draw = draw_figure) -> bytes:
    return web_page(pages, {figure: draw(figure, picture_svg) for figure in pages.figures})


def worker_draw(workspace: Workspace) -> Draw:
    """`draw_figure`, for a job on the worker."""
    calls = WindowCalls.of(workspace)
    return lambda figure, capture: calls.call(partial(draw_figure, figure, capture))


def pages_writer(workspace: Workspace) -> Callable[[Pages, Path], None]:
    """`write_pages`, for a job on the worker."""
    return partial(write_pages, draw=worker_draw(workspace))


def save_pages(workspace: Workspace, label: str, make: Callable[[], Pages], path: Path) -> None:
    """Make and write them in the background, with `label` by the progress bar, and say when it is done."""
    write = pages_writer(workspace)
    workspace.write(
        label,
        path,
        lambda: write(make(), path),
        lambda _: workspace.announce(f"Saved {path.name}.", "good"),
    )
