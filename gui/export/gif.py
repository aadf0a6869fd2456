"""Any view that plays, as an animated GIF."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, qRgb
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from engine.errors import DataError
from engine.files import writing_whole
from engine.progress import report_progress
from gui.export.window_calls import WindowCalls
from gui.state.workspace import Workspace
from gui.widgets.playable import Playable

_FRAME = 60  # milliseconds
_FIRST, _LAST = 900, 2500  # milliseconds for which the two ends are held
_MOST_FRAMES = 160  # all are in memory at once, so a longer run is played faster
_WIDEST = 1280  # pixels
_SHARE_DRAWING = 0.85  # of the time; the rest is writing


def save_gif(workspace: Workspace, view: Playable, path: Path) -> None:
    """Write it in the background, with progress and Cancel, and say when it is done."""
    assert isinstance(view, QWidget)
    calls, document, size = WindowCalls.of(workspace), workspace.document, view.size()
    count = min(max(round(1000 * view.seconds / _FRAME), 2), _MOST_FRAMES)

    def draw(share: float) -> QImage:
        if not (isValid(view) and view.isVisible() and view.size() == size and view.seconds) or (
            workspace.document is not document
        ):
            raise DataError(f"“{path.name}” was not saved, because the view changed while it was recorded.")
        return view.picture_at(share)

    workspace.write(
        "Recording the GIF",
        path,
        partial(_write, lambda share, done: calls.call(partial(draw, share), done), count, path),
        lambda _: workspace.announce(f"Saved {path.name}.", "good"),
    )


def _write(draw: Callable[[float, float], QImage], count: int, path: Path) -> None:
    if path.suffix.lower() != ".gif":
        raise DataError(f"The name “{path.name}” must end in .gif.")
    # One palette for all the frames, or flat colours would flicker.
    palette = _palette([_fitted(draw(share, 0.0)) for share in (0.0, 0.3, 1.0)])
    frames = []
    for share in np.linspace(0, 1, count).tolist():
        report_progress(done := share * _SHARE_DRAWING)
        frames.append(_indexed(_fitted(draw(share, done)), palette))
    durations = [_FIRST, *[_FRAME] * (count - 2), _LAST]
    with writing_whole(path) as file:
        frames[0].save(
            file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False
        )


def _fitted(picture: QImage) -> QImage:
    if picture.width() <= _WIDEST:
        return picture
    return picture.scaledToWidth(_WIDEST, Qt.TransformationMode.SmoothTransformation)


def _as_pillow(picture: QImage, mode: str) -> Image.Image:
    size = (picture.width(), picture.height())
    return Image.frombytes(mode, size, bytes(picture.constBits()), "raw", mode, picture.bytesPerLine())


def _palette(pictures: list[QImage]) -> list[int]:
    """Red, green and blue for each colour in turn."""
    coloured = [_as_pillow(each.convertToFormat(QImage.Format.Format_RGB888), "RGB") for each in pictures]
    pixels = np.concatenate([np.asarray(each).reshape(-1, 1, 3) for each in coloured])
    return Image.fromarray(pixels).quantize(256).getpalette() or []


def _indexed(picture: QImage, palette: list[int]) -> Image.Image:
    """Qt finds the very nearest colour. Pillow's own search is coarser, and turns white paper grey."""
    colours = [qRgb(*palette[first : first + 3]) for first in range(0, len(palette), 3)]
    frame = _as_pillow(picture.convertToFormat(QImage.Format.Format_Indexed8, colours), "P")
    frame.putpalette(palette)
    return frame
