"""A 3-D view that can be turned. It is projected with numpy, since OpenGL fails on many lab machines."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.arrays import Floats, Ints
from gui.export.pictures import add_picture_actions
from gui.guard import guarded
from gui.theme import Colour, theme
from gui.widgets.plot.axis import round_ticks, tick_text
from gui.widgets.plot.layer import pen
from gui.widgets.plot.lines import draw_segments
from gui.widgets.plot.markers import Shape, draw_points
from gui.widgets.plot.plot import Range

_HEIGHT = 0.8  # of the box, whose floor is a unit square
_TURNS = {Qt.Key.Key_Left: (-8, 0), Qt.Key.Key_Right: (8, 0), Qt.Key.Key_Up: (0, -5), Qt.Key.Key_Down: (0, 5)}


@dataclass(frozen=True, eq=False)
class Surface:
    """A mesh of shape (rows, columns, 3). A patch with a NaN corner is left out. Use 600 at most."""

    mesh: Floats
    colour: Colour = "data"
    opacity: float = 0.55


@dataclass(frozen=True, eq=False)
class Strokes:
    """Rows of (x, y, z), joined into one curve, or taken in `pairs` as separate segments."""

    points: Floats
    colour: Colour
    width: float = 2.5
    pairs: bool = False


@dataclass(frozen=True, eq=False)
class Marks:
    """Rows of (x, y, z). With `row_numbers` they are rows of the table, and can be selected."""

    points: Floats
    colour: Colour = "data"
    size: float = 9
    shape: Shape = "dot"
    label: str = ""
    row_numbers: Ints | None = None


@dataclass(frozen=True, eq=False)
class Scenery:
    names: tuple[str, str, str]
    ranges: tuple[Range, Range, Range]
    surfaces: list[Surface] = field(default_factory=list)
    strokes: list[Strokes] = field(default_factory=list)
    marks: list[Marks] = field(default_factory=list)


class Space(QWidget):
    """Drag it, or use the arrow keys, to turn it. Whatever lies outside the ranges is not drawn."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.on_pick: Callable[[Ints], None] = lambda _: None
        self.scenery: Scenery | None = None
        self.azimuth, self.elevation = 35.0, 24.0
        self._selection: Ints = np.arange(0)
        self._pressed = self._last = QPointF()
        self.setAccessibleName(name)
        self.setMinimumSize(200, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_picture_actions(self)

    def show_scenery(self, scenery: Scenery) -> None:
        self.scenery = scenery
        self.update()

    def show_selection(self, row_numbers: Ints) -> None:
        self._selection = row_numbers
        self.update()

    def turn(self, across: float, up: float) -> None:
        self.azimuth = (self.azimuth + across) % 360
        self.elevation = min(max(self.elevation + up, 0.0), 89.0)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._last = event.position() - self._last, event.position()
        self.turn(0.5 * moved.x(), 0.4 * moved.y())

    @guarded()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self.scenery and (at - self._pressed).manhattanLength() < 4:
            for marks in self.scenery.marks:
                if marks.row_numbers is not None and len(marks.points):
                    places = self._project(self._in_box(marks.points))
                    distances = np.nan_to_num(np.hypot(places[:, 0] - at.x(), places[:, 1] - at.y()), nan=1e9)
                    self.on_pick(marks.row_numbers[[distances.argmin()] if distances.min() < 12 else []])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _TURNS.get(Qt.Key(event.key())):
            self.turn(*turn)
        else:
            event.ignore()

    def _in_box(self, points: Floats) -> Floats:
        """Each coordinate from 0 to 1, or NaN for a point outside."""
        assert self.scenery
        low, high = np.array(self.scenery.ranges).T
        with np.errstate(over="ignore", invalid="ignore"):
            shares = (points - low) / (high - low)
        return np.where((np.abs(shares - 0.5) <= 0.501).all(axis=-1, keepdims=True), shares, np.nan)

    def _project(self, shares: Floats) -> Floats:
        """Pixels across and down, and the depth away from the eye."""
        turn, tilt = np.radians([self.azimuth, self.elevation])
        across, away = np.array([np.cos(turn), -np.sin(turn), 0]), np.array([np.sin(turn), np.cos(turn), 0])
        up = np.array([0, 0, _HEIGHT])
        down, depth = -np.sin(tilt) * away - np.cos(tilt) * up, np.cos(tilt) * away - np.sin(tilt) * up
        text = theme().text_size
        tallest = np.sqrt(2) * np.sin(tilt) + _HEIGHT * np.cos(tilt)
        scale = max(min((self.width() - 6.5 * text) / np.sqrt(2), (self.height() - 4.6 * text) / tallest), 20)
        centre = np.array([self.width() / 2 + 1.2 * text, self.height() / 2 - 0.3 * text, 0])
        places: Floats = centre + scale * (shares - 0.5) @ np.column_stack([across, down, depth])
        return places

    @guarded()
    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scenery is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme().font(0.9))
            self._taken: list[QRectF] = []
            self._draw_box(painter, self.scenery)
            for surface in self.scenery.surfaces:
                self._draw_surface(painter, surface)
            for strokes in self.scenery.strokes:
                places = self._project(self._in_box(strokes.points))[:, :2]
                ends = places.reshape(-1, 4) if strokes.pairs else np.hstack([places[:-1], places[1:]])
                stroke = pen(strokes.colour, strokes.width)
                stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(stroke)
                draw_segments(painter, ends[~np.isnan(ends).any(axis=1)])
            for marks in self.scenery.marks:
                self._draw_marks(painter, marks)

    def _draw_box(self, painter: QPainter, scenery: Scenery) -> None:
        """The floor and the two far walls, with ticks along the near edges and the leftmost upright."""
        corners = np.array([(x, y, 0.0) for x, y in product((0, 1), repeat=2)])
        places = self._project(corners)
        far = corners[places[:, 2].argmax()]
        middle = self._project(np.array([0.5, 0.5, 0]))[:2]
        edges = [np.array([0, 1 - far[1], 0]), np.array([1 - far[0], 0, 0]), corners[places[:, 0].argmin()]]
        lines, texts = [], []
        for axis, ((low, high), edge) in enumerate(zip(scenery.ranges, edges, strict=True)):
            along = np.eye(3)[axis]
            values, spacing = round_ticks(low, high, 4)
            shares = [(value - low) / (high - low) for value in values]
            for share, other in product([0, *shares, 1], {0, 1, 2} - {axis}):
                start = far.copy()
                start[[axis, other]] = share, 0
                lines += [start, start + np.eye(3)[other]]
            centre = self._project(edge + along / 2)[:2]
            out = np.array([-1.0, 0]) if axis == 2 else (centre - middle) + np.array([0, 25])
            out /= np.linalg.norm(out)
            if axis == 2:
                self._write(
                    painter, self._project(edge + along)[:2], np.array([0, -1.3]), scenery.names[2], "ink"
                )
            else:
                self._write(
                    painter, centre + np.array([0, 1.5 * theme().text_size]), out, scenery.names[axis], "ink"
                )
            for value, share in zip(values, shares, strict=True):
                texts.append((self._project(edge + share * along)[:2], out, tick_text(value, spacing)))
        painter.setPen(pen("border", 0.6))
        draw_segments(painter, self._project(np.array(lines))[:, :2].reshape(-1, 4))
        for place, out, text in texts:
            self._write(painter, place, out, text, "muted")

    def _write(self, painter: QPainter, place: Floats, out: Floats, text: str, colour: Colour) -> None:
        """Text just beyond a place in the direction `out`, unless other text is there already."""
        metrics = painter.fontMetrics()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, self.width() // 2 - 4)
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
        box.moveCenter(QPointF(*(place + out * [box.width() / 2 + 4, box.height() / 2 + 4])))
        box.moveLeft(max(0, min(box.left(), self.width() - box.width())))
        box.moveTop(max(0, min(box.top(), self.height() - box.height())))
        if not any(box.intersects(taken) for taken in self._taken):
            self._taken.append(box)
            painter.setPen(theme().colour(colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_surface(self, painter: QPainter, surface: Surface) -> None:
        mesh = self._in_box(surface.mesh)
        patches = np.stack([mesh[:-1, :-1], mesh[1:, :-1], mesh[1:, 1:], mesh[:-1, 1:]], axis=2).reshape(
            -1, 4, 3
        )
        patches = patches[~np.isnan(patches).any(axis=(1, 2))]
        places = self._project(patches)
        order = np.argsort(-places[:, :, 2].mean(axis=1))
        deep, pale = (np.array(theme().colour(each).getRgb())[:3] for each in (surface.colour, "paper"))
        shades = deep + (pale - deep) * (0.25 + 0.6 * patches[:, :, 2].mean(axis=1, keepdims=True))
        outline = pg.functions.create_qpolygonf(4)
        corners = pg.functions.ndarray_from_qpolygonf(outline)
        painter.setPen(pen(surface.colour, 0, opacity=0.4))
        for place, (red, green, blue) in zip(places[order], shades[order].astype(int).tolist(), strict=True):
            corners[:] = place[:, :2]
            painter.setBrush(QColor(red, green, blue, round(255 * surface.opacity)))
            painter.drawPolygon(outline)

    def _draw_marks(self, painter: QPainter, marks: Marks) -> None:
        places, area = self._project(self._in_box(marks.points)), QRectF(self.rect())
        size = marks.size * theme().stroke
        draw_points(painter, places[:, 0], places[:, 1], area, marks.shape, size, marks.colour, 0.9)
        if marks.row_numbers is not None and len(self._selection):
            chosen = places[np.isin(marks.row_numbers, self._selection)]
            draw_points(painter, chosen[:, 0], chosen[:, 1], area, "ring", size + 8, "selection", 1.0)
        if marks.label and len(places) and not np.isnan(places[0, 0]):
            self._write(painter, places[0, :2], np.array([1.1, 1]), marks.label, marks.colour)
