"""Painting points: as markers while there are few, and as a density when there are many."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPixmap, QPolygonF

from engine.arrays import Floats
from gui.theme import Colour, Theme, theme
from gui.widgets.plot.layer import is_vector

Shape = Literal["dot", "ring", "triangle", "diamond", "cross", "square", "wedge", "plus", "arrow"]

ToPixels = Callable[[Floats, Floats], tuple[Floats, Floats]]

DENSE = 2500  # points
_CELL = 1.5  # pixels
_EDGE = 4  # cells
_BLOCK = 16_000  # points that stay in the processor's cache
_CORNERS = {
    "triangle": ((0, -1.25), (1.15, 0.85), (-1.15, 0.85)),
    "diamond": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "wedge": ((0, 1.25), (1.15, -0.85), (-1.15, -0.85)),
    "arrow": ((-1.25, 0), (0.85, 1.15), (0.85, -1.15)),
}
# No group has the colour of the fit, or the triangle of the test rows.
_GROUP_LOOKS: tuple[tuple[str, Colour, Shape], ...] = (
    ("●", "data", "dot"),
    ("■", "my_line", "square"),
    ("◆", "residual", "diamond"),
    ("▼", "ink", "wedge"),
    ("+", "test", "plus"),
    ("◀", "bad", "arrow"),
    ("○", "muted", "ring"),
)


def group_look(code: int) -> tuple[str, Colour, Shape]:
    """A group's sign for the key, its colour and its shape. The last is for rows that are in no group."""
    return _GROUP_LOOKS[code]


def draw_marker(
    painter: QPainter, at: QPointF, shape: Shape, size: float, colour: Colour, opacity: float
) -> None:
    t, radius = theme(), size / 2
    if shape in ("ring", "cross", "plus"):
        painter.setPen(QPen(t.colour(colour, opacity), max(1.0, min(size / 6, 2.2 * t.stroke))))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setPen(QPen(t.colour("paper", opacity), 1) if size > 7 else Qt.PenStyle.NoPen)
        painter.setBrush(t.colour(colour, opacity))
    if shape in ("cross", "plus"):
        end = QPointF(radius, radius) if shape == "cross" else QPointF(1.2 * radius, 0)
        for corner in (end, QPointF(end.y(), -end.x())):
            painter.drawLine(at - corner, at + corner)
    elif shape in _CORNERS:
        painter.drawPolygon(QPolygonF([at + QPointF(*corner) * radius for corner in _CORNERS[shape]]))
    else:
        painter.drawEllipse(at, radius, radius)


@lru_cache(maxsize=64)
def _stamp(shape: Shape, size: float, colour: Colour, opacity: float, ratio: float, _: Theme) -> QPixmap:
    side = int((1.4 * size + 4) * ratio)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        draw_marker(painter, QPointF(side, side) / (2 * ratio), shape, size, colour, opacity)
    return stamp


def draw_points(
    painter: QPainter,
    x: Floats,
    y: Floats,
    area: QRectF,
    shape: Shape,
    size: float,
    colour: Colour,
    opacity: float,
    to_pixels: ToPixels = lambda x, y: (x, y),
) -> None:
    if len(x) > DENSE and (counts := _counts(x, y, area, to_pixels)).sum() > DENSE:
        _draw_density(painter, counts, colour)
        return
    x, y = to_pixels(x, y)
    inside = (x > -size) & (x < area.width() + size) & (y > -size) & (y < area.height() + size)
    x, y = x[inside], y[inside]
    if len(x) <= 12 or is_vector(painter):
        for point in zip(x.tolist(), y.tolist(), strict=True):
            draw_marker(painter, QPointF(*point), shape, size, colour, opacity)
    else:
        ratio = painter.deviceTransform().m11()
        stamp = _stamp(shape, size, colour, opacity, ratio, theme())
        fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(x))
        fields = fragments.ndarray()
        fields[:] = (0, 0, 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1)
        fields[:, 0], fields[:, 1] = x, y
        painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]


def _counts(x: Floats, y: Floats, area: QRectF, to_pixels: ToPixels) -> NDArray[np.int32]:
    """How many points lie in each small cell of the area."""
    cell = _CELL * theme().stroke
    columns, rows = int(area.width() / cell) + 2 * _EDGE, int(area.height() / cell) + 2 * _EDGE
    cells = np.empty(len(x), dtype=np.intp)
    for start in range(0, len(x), _BLOCK):
        part = slice(start, start + _BLOCK)
        # Points that are out of view, or missing, land on the border, which is then wiped.
        across, down = (
            np.fmin(np.fmax(pixels / cell + _EDGE, 0), count - 1).astype(np.intp)
            for pixels, count in zip(to_pixels(x[part], y[part]), (columns, rows), strict=True)
        )
        cells[part] = down * columns + across
    counts = np.bincount(cells, minlength=rows * columns).astype(np.int32).reshape(rows, columns)
    counts[[0, -1]], counts[:, [0, -1]] = 0, 0
    return counts


def _draw_density(painter: QPainter, counts: NDArray[np.int32], colour: Colour) -> None:
    """Each point inks a small patch, so a lone outlier still shows, and crowds grow darker."""
    cell = _CELL * theme().stroke
    counts = counts[:-2] + counts[1:-1] + counts[2:]
    counts = counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:]
    most = max(int(counts.max()), 8)
    depth = np.log(np.arange(1, most + 1)) / np.log(most)
    shades = np.concatenate([[0], 1 + 254 * depth]).astype(np.uint8)[counts]
    image = QImage(
        shades.data, shades.shape[1], shades.shape[0], shades.strides[0], QImage.Format.Format_Indexed8
    )
    image.setColorTable(_shades(colour, theme()))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    corner = (1 - _EDGE) * cell
    place = QRectF(corner, corner, image.width() * cell, image.height() * cell)
    painter.drawImage(place, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


@lru_cache(maxsize=16)
def _shades(colour: Colour, t: Theme) -> list[int]:
    shades = [0]
    for depth in np.linspace(0, 1, 255).tolist():
        shade, deeper = t.colour(colour, min(1.0, 0.45 + depth)), round(100 + 90 * max(0.0, depth - 0.5))
        shades.append((shade.lighter(deeper) if t.dark else shade.darker(deeper)).rgba())
    return shades
