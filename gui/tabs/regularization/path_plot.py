"""Each weight against α, named at the end where it is largest."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from engine.arrays import Floats
from engine.numbers import count_of, listed
from engine.tabs.plot_words import PlotWords
from engine.tabs.regularization.shrinkage import PathPicture, Paths
from gui.tabs.regularization.marker import Marker
from gui.theme import Colour, theme
from gui.widgets.plot.layer import Frame, Layer, pen
from gui.widgets.plot.lines import draw_segments
from gui.widgets.plot.markers import draw_marker
from gui.widgets.plot.plot import Plot, span
from gui.widgets.text import RIGHT

_WIDEST_GUTTER = 0.36  # of the plot, kept on its left for the names
_LEADER = 14  # pixels


def _spread(wanted: Floats, gap: float, length: float) -> Floats:
    """Ascending places moved apart by `gap`, staying between 0 and `length`."""
    steps = gap * np.arange(len(wanted))
    down = np.maximum.accumulate(wanted - steps)
    up = np.minimum.accumulate((wanted - steps)[::-1])[::-1]
    return np.asarray(np.clip((down + up) / 2, gap / 2, length - gap / 2 - steps[-1]) + steps)


class _Lines(Layer):
    cached = True
    paths: Paths | None = None

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if (paths := self.paths) is None:
            return
        painter.setFont(theme().font(0.9))
        metrics = QFontMetricsF(painter.font())
        x, y = frame.pixels(paths.places, paths.heights)
        self._draw_scale(painter, frame, paths, x[0])
        others = np.setdiff1d(np.flatnonzero(np.any(paths.heights != 0, axis=0)), paths.named)
        painter.setPen(theme().colour("muted", 0.3))
        self._draw_lines(painter, x, y[:, others])
        for rank, term in reversed(list(enumerate(paths.named))):
            painter.setPen(pen(rank, 2))
            self._draw_lines(painter, x, y[:, [term]])
        start = int(np.isnan(y[:, 0]).argmin())
        ends = np.nan_to_num(y[start, paths.named[: max(1, int(frame.height / metrics.height()))]])
        order = np.argsort(ends)
        for rank, place in zip(
            order.tolist(), _spread(ends[order], metrics.height(), frame.height), strict=True
        ):
            room = x[0] - _LEADER
            name = metrics.elidedText(paths.names[paths.named[rank]], Qt.TextElideMode.ElideRight, room)
            painter.setPen(theme().colour(rank))
            box = QRectF(0, place - metrics.height() / 2, room, metrics.height())
            painter.drawText(box, RIGHT, name)
            painter.drawLine(QPointF(room + 3, place), QPointF(x[start], ends[rank]))

    def in_words(self, words: PlotWords) -> str:
        if (paths := self.paths) is None:
            return ""
        named = listed([paths.names[term] for term in paths.named])
        weights = count_of(len(paths.names), "weight")
        return f"the paths of {weights}, for {words.x.extent(paths.places)}: {named}"

    def ink(self, frame: Frame) -> Floats:
        """The marks of a compressed scale, down the right edge."""
        if self.paths is None or self.paths.scale.unit is None:
            return super().ink(frame)
        return np.linspace((frame.width, 0), (frame.width, frame.height), 200) - (2 * theme().text_size, 0)

    @staticmethod
    def _draw_lines(painter: QPainter, x: Floats, y: Floats) -> None:
        ends = np.stack(np.broadcast_arrays(x[:-1, None], y[:-1], x[1:, None], y[1:]), axis=-1).reshape(-1, 4)
        draw_segments(painter, ends[~np.isnan(ends).any(axis=1)])

    @staticmethod
    def _draw_scale(painter: QPainter, frame: Frame, paths: Paths, left: float) -> None:
        """Zero, and the marks of a compressed scale, which the plot's own axis cannot show."""
        for height, text in (paths.scale.ticks(max(frame.top, -frame.bottom)) or {0.0: ""}).items():
            down = frame.point(0, height).y()
            if 0 < down < frame.height:
                painter.setPen(theme().colour("grid" if height else "muted"))
                painter.drawLine(QPointF(left, down), QPointF(frame.width, down))
                painter.setPen(theme().colour("muted"))
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(QRectF(0, 0, frame.width, down), corner, text)


class _Present(Layer):
    picture: PathPicture | None = None

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if picture := self.picture:
            x, y = frame.pixels(picture.place, picture.heights[picture.paths.named])
            colour: Colour
            for colour, down in enumerate(y.tolist()):
                draw_marker(painter, QPointF(float(x), down), "dot", 9 * theme().stroke, colour, 1.0)


class PathPlot(Plot):
    def __init__(self, on_move: Callable[[float], None], on_drop: Callable[[], None]) -> None:
        super().__init__("The weights against α", grid=False)
        self.lines = _Lines(self)
        self.marker = Marker(self, on_move, on_drop)
        self.present = _Present(self)
        self.box.sigResized.connect(self._frame_paths)

    def _frame_paths(self) -> None:
        """With room for the names on the left, and for the value of α above."""
        if paths := self.lines.paths:
            metrics = QFontMetricsF(theme().font(0.9))
            names = max(metrics.horizontalAdvance(paths.names[term]) for term in paths.named)
            gutter = min((names + _LEADER + 6) / max(self.box.width(), 1), _WIDEST_GUTTER)
            headroom = min(metrics.height() / max(self.box.height(), 1), 0.2)
            low, high = self.marker.ends_at = float(paths.places[0]), float(paths.places[-1])
            bottom, top = span(paths.heights, 0, padding=0.05)
            self.frame(
                (high - (high - low) / (1 - gutter), high), (bottom, top + 1.4 * headroom * (top - bottom))
            )

    def show_paths(self, picture: PathPicture) -> None:
        paths = picture.paths
        if paths is not self.lines.paths:
            self.lines.paths = paths
            self.lines.changed()
            self.set_axes("α", paths.y_name, "log", "hidden" if paths.scale.unit else "number")
            self.set_heading(paths.title)
            self._frame_paths()
        self.present.picture = picture
        self.marker.show_at(picture.place, picture.alpha)
