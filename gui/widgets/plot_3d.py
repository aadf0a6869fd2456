"""A 3-D view that can be turned. It is projected with numpy, since OpenGL fails on many lab machines."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.arrays import Floats, Ints
from engine.numbers import count_of
from engine.tabs.plot_words import AxisWords, as_sentences
from gui.state.guard import guarded
from gui.theme import Colour, theme
from gui.widgets.keys import ARROWS
from gui.widgets.pictures import add_picture_actions
from gui.widgets.plot.axis import round_ticks, tick_text
from gui.widgets.plot.layer import pen
from gui.widgets.plot.lines import draw_segments
from gui.widgets.plot.markers import Shape, draw_points
from gui.widgets.plot.plot import Range

_HEIGHTS = (0.6, 1.35)  # the least and most of the box, whose floor is a unit square
_REACH = 0.501  # from its middle to a wall
_TICK = 5  # pixels


@dataclass(frozen=True, eq=False)
class Surface3D:
    """A mesh of shape (rows, columns, 3). A patch with a NaN corner is left out. Use 600 at most."""

    mesh: Floats
    colour: Colour = "data"
    opacity: float = 0.55


@dataclass(frozen=True, eq=False)
class Lines3D:
    """Rows of (x, y, z), joined into one curve, or taken in `pairs` as separate segments."""

    points: Floats
    colour: Colour
    width: float = 2.5
    pairs: bool = False


@dataclass(frozen=True, eq=False)
class Points3D:
    """Rows of (x, y, z). With `row_numbers` they are rows of the table, and can be selected."""

    points: Floats
    colour: Colour = "data"
    size: float = 9
    shape: Shape = "dot"
    label: str = ""
    row_numbers: Ints | None = None


@dataclass(frozen=True, eq=False)
class Content3D:
    names: tuple[str, str, str]
    ranges: tuple[Range, Range, Range]
    surfaces: list[Surface3D] = field(default_factory=list)
    strokes: list[Lines3D] = field(default_factory=list)
    marks: list[Points3D] = field(default_factory=list)


class Plot3D(QWidget):
    """A 3-D plot.

    Drag it, or use the arrow keys, to turn it. Whatever lies outside the ranges is not drawn.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.on_pick: Callable[[Ints], None] = lambda _: None
        self.content: Content3D | None = None
        self.azimuth, self.elevation = 35.0, 24.0
        self._margin = 0.0  # at each side, for the ticks
        self._selection: Ints = np.arange(0)
        self._pressed = self._last = QPointF()
        self.setAccessibleName(name)
        self.setMinimumSize(200, 180)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_picture_actions(self)

    def show_content(self, content: Content3D) -> None:
        self.content = content
        values, spacing = round_ticks(*content.ranges[2], 6)
        metrics = QFontMetrics(theme().font(0.9))
        widths = [metrics.horizontalAdvance(tick_text(value, spacing)) + 8 for value in values]
        self._margin = max([2.7 * theme().text_size, *widths])
        self.update()

    def description(self) -> str:
        if not (content := self.content):
            return ""
        axes = [AxisWords(name) for name in content.names]
        phrases = [f"{axes[2].title} against {axes[0].title} and {axes[1].title}, in 3-D"]
        phrases += [count_of(len(content.surfaces), "surface")] * bool(content.surfaces)
        for marks in content.marks:
            if len(points := marks.points[np.isfinite(marks.points).all(axis=1)]):
                extents = ", ".join(axis.extent(values) for axis, values in zip(axes, points.T, strict=True))
                phrases.append(f"{marks.label or count_of(len(points), 'point')}: {extents}")
        return as_sentences(*phrases)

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
        if self.content and (at - self._pressed).manhattanLength() < 4:
            for marks in self.content.marks:
                if marks.row_numbers is not None and len(marks.points):
                    places = self._project(self._in_box(marks.points))
                    distances = np.nan_to_num(np.hypot(places[:, 0] - at.x(), places[:, 1] - at.y()), nan=1e9)
                    self.on_pick(marks.row_numbers[[distances.argmin()] if distances.min() < 12 else []])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := ARROWS.get(event.key()):
            self.turn(8 * arrow[0], 5 * arrow[1])
        else:
            event.ignore()

    def _shares(self, points: Floats) -> Floats:
        """Each coordinate from 0 to 1 across the box."""
        assert self.content
        low, high = np.array(self.content.ranges).T
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray((points - low) / (high - low))

    def _in_box(self, points: Floats) -> Floats:
        """The shares, or NaN for a point outside."""
        shares = self._shares(points)
        return np.where((np.abs(shares - 0.5) <= _REACH).all(axis=-1, keepdims=True), shares, np.nan)

    def _segments(self, strokes: Lines3D) -> Floats:
        """Pairs of ends as shares, cut at the walls, so that a path is seen to leave the box."""
        points = self._shares(strokes.points)
        start, end = (points[::2], points[1::2]) if strokes.pairs else (points[:-1], points[1:])
        with np.errstate(all="ignore"):
            walls = [(0.5 + side - start) / (end - start) for side in (-_REACH, _REACH)]
            enters = np.minimum(*walls).max(axis=1, initial=0.0, keepdims=True)
            leaves = np.maximum(*walls).min(axis=1, initial=1.0, keepdims=True)
            cut = np.stack([start + share * (end - start) for share in (enters, leaves)], axis=1)
        return np.asarray(cut[(enters < leaves)[:, 0] & np.isfinite(cut).all(axis=(1, 2))])

    def _project(self, shares: Floats) -> Floats:
        """Pixels across and down, and the depth away from the eye."""
        turn, tilt = np.radians([self.azimuth, self.elevation])
        across, away = np.array([np.cos(turn), -np.sin(turn), 0]), np.array([np.sin(turn), np.cos(turn), 0])
        text = theme().text_size
        # The sizes hold for any turn, so that the box does not swell and shrink as it goes round.
        width, height = (
            max(self.width() - 2 * self._margin, 20) / np.sqrt(2),
            max(self.height() - 4 * text, 20),
        )
        floor = np.sqrt(2) * np.sin(tilt)
        tall = np.clip((height / width - floor) / np.cos(tilt), *_HEIGHTS)
        scale, up = min(width, height / (floor + tall * np.cos(tilt))), np.array([0, 0, tall])
        down, depth = -np.sin(tilt) * away - np.cos(tilt) * up, np.cos(tilt) * away - np.sin(tilt) * up
        centre = np.array([self.width() / 2, self.height() / 2 - 0.5 * text, 0])
        places: Floats = centre + scale * (shares - 0.5) @ np.column_stack([across, down, depth])
        return places

    @guarded()
    def paintEvent(self, event: QPaintEvent) -> None:
        if self.content is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme().font(0.9))
            self._taken: list[QRectF] = []
            self._draw_box(painter, self.content)
            for surface in self.content.surfaces:
                self._draw_surface(painter, surface)
            for strokes in self.content.strokes:
                stroke = pen(strokes.colour, strokes.width)
                stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
                painter.setPen(stroke)
                draw_segments(painter, self._project(self._segments(strokes))[..., :2].reshape(-1, 4))
            for marks in self.content.marks:
                self._draw_marks(painter, marks)

    def _draw_box(self, painter: QPainter, content: Content3D) -> None:
        """The floor and the two far walls, with an axis on each near edge and on one upright."""
        corners = np.array([(x, y, 0.0) for x, y in product((0, 1), repeat=2)])
        places = self._project(corners)
        far = corners[places[:, 2].argmax()]
        # The upright is at the side where the floor's edge is flatter, or their ticks would form one column.
        upright = corners[np.abs(places[:, 0] - places[places[:, 2].argmin(), 0]).argmax()]
        edges = [np.array([0, 1 - far[1], 0]), np.array([1 - far[0], 0, 0]), upright]
        lines = []
        for axis in (2, 0, 1):
            shares = self._draw_axis(painter, content, axis, edges[axis])
            for share, other in product([0, *shares, 1], {0, 1, 2} - {axis}):
                start = far.copy()
                start[[axis, other]] = share, 0
                lines += [start, start + np.eye(3)[other]]
        painter.setPen(pen("border", 0.6))
        draw_segments(painter, self._project(np.array(lines))[:, :2].reshape(-1, 4))

    def _draw_axis(self, painter: QPainter, content: Content3D, axis: int, edge: Floats) -> list[float]:
        """Its line, ticks and name. Returns how far along it each tick is."""
        (low, high), name, metrics = content.ranges[axis], content.names[axis], painter.fontMetrics()
        start, end, middle = self._project(np.array([edge, edge + np.eye(3)[axis], [0.5, 0.5, 0.5]]))[:, :2]
        length, line = float(np.hypot(*(end - start))), metrics.height()
        if length < 2 * line:
            return []  # seen end on
        along = (end - start) / length
        out = np.array([-along[1], along[0]])
        out *= 1 if out @ (start - middle) > 0 else -1
        for most in (6, 4, 2.5):
            values, spacing = round_ticks(low, high, most)
            texts = [tick_text(value, spacing) for value in values]
            size = np.array([max(map(metrics.horizontalAdvance, texts), default=0) + 8, line + 2])
            if (np.abs(end - start) * spacing / (high - low) > 1.15 * size).any():
                break
        shares = [(value - low) / (high - low) for value in values]
        ticks = start + np.outer(shares, end - start)
        painter.setPen(pen("muted", 0.8))
        draw_segments(painter, np.vstack([[*start, *end], np.hstack([ticks, ticks + _TICK * out])]))
        for place, text in zip(ticks, texts, strict=True):
            self._write(painter, place + 2 * out, out, text, "muted")
        if axis == 2:
            self._write(painter, end, np.array([0, -1.3]), name, "ink")
            return shares
        # A long name lies along its edge, where it cannot be taken for the other's.
        place = (start + end) / 2 + out * (np.abs(out) @ size + line / 2 + 2)
        name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, round(max(1.2 * length, 5 * line)))
        painter.save()
        painter.translate(*np.clip(place, line / 2, np.array([self.width(), self.height()]) - line / 2))
        painter.rotate(0 if len(name) <= 3 else (np.degrees(np.arctan2(*along[::-1])) + 90) % 180 - 90)
        painter.setPen(theme().colour("ink"))
        painter.drawText(QRectF(-1000, -line, 2000, 2 * line), Qt.AlignmentFlag.AlignCenter, name)
        painter.restore()
        return shares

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
            if colour not in ("ink", "muted"):
                painter.fillRect(box, theme().colour("paper", 0.8))
            painter.setPen(theme().colour(colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_surface(self, painter: QPainter, surface: Surface3D) -> None:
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

    def _draw_marks(self, painter: QPainter, marks: Points3D) -> None:
        places, area = self._project(self._in_box(marks.points)), QRectF(self.rect())
        size = marks.size * theme().stroke
        draw_points(painter, places[:, 0], places[:, 1], area, marks.shape, size, marks.colour, 0.9)
        if marks.row_numbers is not None and len(self._selection):
            chosen = places[np.isin(marks.row_numbers, self._selection)]
            draw_points(painter, chosen[:, 0], chosen[:, 1], area, "ring", size + 8, "selection", 1.0)
        if marks.label and len(places) and not np.isnan(places[0, 0]):
            self._taken.clear()  # it matters more than any tick
            self._write(painter, places[0, :2], np.array([0, 1.5]), marks.label, marks.colour)
