"""What a plot paints, and how data become pixels."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPen, QPixmap

from engine.arrays import Floats
from engine.tabs.plot_words import PlotWords
from gui.theme import Colour, theme

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_FAR = 1e12  # pixels; keeps a runaway value finite and still off the screen


@dataclass(frozen=True)
class Frame:
    """The ranges in view, and their size in pixels."""

    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        with np.errstate(over="ignore", invalid="ignore"):
            across = (np.asarray(x, dtype=float) - self.left) * (self.width / (self.right - self.left))
            down = (self.top - np.asarray(y, dtype=float)) * (self.height / (self.top - self.bottom))
        # A frame calls this dozens of times, and np.clip takes several times as long on a few numbers.
        return np.minimum(np.maximum(across, -_FAR), _FAR), np.minimum(np.maximum(down, -_FAR), _FAR)

    def point(self, x: float, y: float) -> QPointF:
        across, down = self.pixels(x, y)
        return QPointF(float(across), float(down))

    def values(self, point: QPointF) -> tuple[float, float]:
        """The data under a pixel, with no more digits than a pixel can tell apart."""
        across, down = (self.right - self.left) / self.width, (self.top - self.bottom) / self.height
        x, y = self.left + point.x() * across, self.top - point.y() * down
        return round(x, -int(np.floor(np.log10(across)))), round(y, -int(np.floor(np.log10(down))))


def pen(colour: Colour, width: float, dashed: bool = False, opacity: float = 1.0) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(theme().colour(colour, opacity), width * theme().stroke, style, Qt.PenCapStyle.FlatCap)


def is_vector(painter: QPainter) -> bool:
    """Whether this painter writes SVG or PDF, where a cached pixmap would look blurred."""
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


class Layer:
    """One thing that a plot paints.

    Layers are painted in the order of their making. A subclass draws in pixels, and calls `changed`.
    A `cached` layer is drawn once for each change of its data or of the frame, and copied after that.
    """

    cached = False
    look: tuple[str, Colour] | None = None  # its kind and colour, by which the key names it

    def __init__(self, plot: "Plot") -> None:
        self.plot = plot
        self.visible = True
        self._cache = QPixmap()
        self._cached_for: tuple[Frame, float] | None = None
        plot.layers.append(self)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        raise NotImplementedError

    def in_words(self, words: PlotWords) -> str:
        """A phrase for a screen reader. A layer that only decorates has none."""
        return ""

    def ink(self, frame: Frame) -> Floats:
        """Rows of pixels that a label should keep off."""
        return np.empty((0, 2))

    def dots(self, frame: Frame) -> Floats:
        """Rows of pixels that a label must not hide, even if it has to stand far off."""
        return np.empty((0, 2))

    def changed(self) -> None:
        self._cached_for = None
        self.plot.redraw()

    def set_visible(self, visible: bool) -> None:
        if visible != self.visible:
            self.visible = visible
            self.plot.redraw()

    def paint(self, painter: QPainter, frame: Frame) -> None:
        if not self.cached or is_vector(painter):
            self.draw(painter, frame)
            return
        ratio = painter.deviceTransform().m11()
        if self._cached_for != (frame, ratio):
            size = QSize(round(frame.width * ratio) + 1, round(frame.height * ratio) + 1)
            # On a large screen, fresh memory for each frame would cost more than the drawing.
            picture = self._cache = self._cache if self._cache.size() == size else QPixmap(size)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                own.setFont(painter.font())
                self.draw(own, frame)
            self._cached_for = (frame, ratio)
        painter.drawPixmap(0, 0, self._cache)

    # The mouse. The topmost layer that takes a press gets the rest of the gesture.

    def press(self, point: QPointF, frame: Frame) -> bool:
        return self.can_drag(point, frame)

    def drag(self, x: float, y: float) -> None:
        pass

    def release(self) -> None:
        pass

    def can_drag(self, point: QPointF, frame: Frame) -> bool:
        """Whether to show a hand over this pixel."""
        return False
