"""Points that can be selected and dragged, and single handles."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.arrays import Floats, Ints
from engine.tabs.groups import RowStyle
from engine.tabs.plot_words import PlotWords
from gui.theme import Colour, theme
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame, Layer
from gui.widgets.plot.markers import DENSE, Shape, draw_marker, draw_points, group_look

if TYPE_CHECKING:
    from gui.widgets.plot.plot import Plot

_REACH = 11  # pixels


class Points(Layer):
    """Any number of markers. Their size and opacity suit their count unless `size` is given."""

    fade = 1.0  # multiplies the opacity

    def __init__(
        self, plot: "Plot", colour: Colour = "data", shape: Shape = "dot", size: float | None = None
    ) -> None:
        super().__init__(plot)
        self.colour, self.shape, self._size = colour, shape, size
        self.look = ("points", colour)
        self.x: Floats = np.empty(0)
        self.y: Floats = np.empty(0)

    def set(self, x: ArrayLike, y: ArrayLike) -> None:
        if x is not self.x or y is not self.y:
            self.x, self.y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
            self.cached = len(self.x) > 300
            self.changed()

    @property
    def size(self) -> float:
        count = len(self.x)
        usual = 11 if count <= 30 else 8 if count <= 150 else 6.5 if count <= 600 else 4.5
        return (self._size or usual) * theme().stroke

    def in_words(self, words: PlotWords) -> str:
        return words.points(self.x, self.y, self.shape)

    def ink(self, frame: Frame) -> Floats:
        """Hiding a point is worse than crossing a line, so each counts several times."""
        if not 0 < len(self.x) <= 600:
            return super().ink(frame)
        return np.repeat(np.column_stack(frame.pixels(self.x, self.y)), 3, axis=0)

    @property
    def opacity(self) -> float:
        return self.fade * (1.0 if self._size or len(self.x) <= 150 else 0.65)

    def dots(self, frame: Frame) -> Floats:
        some = slice(None, None, len(self.x) // 2000 + 1)  # enough to show where a large cloud is
        return np.column_stack(frame.pixels(self.x[some], self.y[some]))

    def draw(self, painter: QPainter, frame: Frame) -> None:
        look = (self.shape, self.size, self.colour, self.opacity)
        draw_points(painter, self.x, self.y, frame.rect, *look, frame.pixels)


class Rows(Points):
    """Points that are rows of the table. Link them to a view, and a click or a brush selects rows.

    With `on_move` set they can be dragged, or nudged with Shift and the arrow keys: it gets the row number
    and the new x and y, and `on_drop` is called at the end. The view also gives them their groups and names.
    """

    def __init__(self, plot: "Plot", colour: Colour = "data", shape: Shape = "dot") -> None:
        super().__init__(plot, colour, shape)
        self.on_pick: Callable[[Ints], None] = lambda _: None
        self.on_move: Callable[[int, float, float], None] | None = None
        self.on_drop: Callable[[], None] = lambda: None
        self.row_numbers: Ints = np.arange(0)
        self.selection: Ints = np.arange(0)
        self.selected: Ints = np.arange(0)  # positions among these points
        self.members: dict[int, Ints] = {}  # positions, by group
        self._style: RowStyle | None = None
        self._names: Labels | None = None
        self._held = 0

    def set_rows(self, x: Floats, y: Floats, row_numbers: Ints) -> None:
        self.set(x, y)
        if row_numbers is not self.row_numbers:
            self.row_numbers = row_numbers
            self._find_groups()
            self._find_selected()
        else:
            self._place_names()

    def in_words(self, words: PlotWords) -> str:
        phrases = [words.points(self.x, self.y, self.shape, with_trend=True)]
        if self._style and self.members:
            groups = (f"{len(at):,} of {self._style.group_name(code)}" for code, at in self.members.items())
            phrases.append(", ".join(groups))
        if len(self.selected) == 1:
            phrases.append(f"the selected one is at {words.place(*self._selected_place)}")
        return "; ".join(phrases)

    @property
    def _selected_place(self) -> tuple[float, float]:
        return float(self.x[self.selected[0]]), float(self.y[self.selected[0]])

    def show_style(self, style: RowStyle) -> None:
        if style != self._style:
            self._style = style
            self._find_groups()
            self._place_names()

    def _find_groups(self) -> None:
        """Rows with a colour of their own, such as the test rows, keep it."""
        if self._style and self.colour == "data" and (self._style.groups or self.members):
            self.members = self._style.members(self.row_numbers)
            names = {code: self._style.group_name(code) for code in self.members}
            self.plot.set_group_key([(*group_look(code)[:2], name) for code, name in names.items()])
            self.changed()

    def _place_names(self) -> None:
        if self._style and (self._style.names or self._names):
            self._names = self._names or Labels(self.plot)
            names = self._style.labels(self.x, self.y, self.row_numbers, self.selected)
            self._names.set(Tag(self.x[at], self.y[at], name, "muted") for at, name in names.items())

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if not self.members:
            super().draw(painter, frame)
        for code, at in self.members.items():
            _, colour, shape = group_look(code)
            look = (shape, self.size, colour, self.opacity)
            draw_points(painter, self.x[at], self.y[at], frame.rect, *look, frame.pixels)

    def show_selection(self, row_numbers: Ints) -> None:
        if row_numbers is not self.selection:
            self.selection = row_numbers
            self._find_selected()

    def _find_selected(self) -> None:
        some = len(self.selection) and len(self.row_numbers)
        self.selected = np.flatnonzero(np.isin(self.row_numbers, self.selection)) if some else np.arange(0)
        self._place_names()
        self.plot.redraw()

    def paint(self, painter: QPainter, frame: Frame) -> None:
        super().paint(painter, frame)
        if len(self.selected):
            x, y = self.x[self.selected], self.y[self.selected]
            size = self.size + (8 if len(x) <= 30 else 3) * theme().stroke
            draw_points(painter, x, y, frame.rect, "ring", size, "selection", 1.0, frame.pixels)

    def nearest(self, point: QPointF, frame: Frame) -> int | None:
        """The number of the row under this pixel."""
        x, y = frame.pixels(self.x, self.y)
        distances = np.nan_to_num((x - point.x()) ** 2 + (y - point.y()) ** 2, nan=np.inf)
        if not len(x) or distances.min() > (_REACH * theme().stroke) ** 2:
            return None
        return int(self.row_numbers[distances.argmin()])

    def within(self, box: QRectF, frame: Frame) -> Ints:
        x, y = frame.pixels(self.x, self.y)
        return self.row_numbers[
            (x >= box.left()) & (x <= box.right()) & (y >= box.top()) & (y <= box.bottom())
        ]

    def pick(self, row_numbers: Ints) -> None:
        """With Ctrl or Shift held, these rows join or leave the selection."""
        adding = self.plot.modifiers & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
        )
        self.on_pick(np.setxor1d(self.selection, row_numbers, assume_unique=True) if adding else row_numbers)

    def pick_neighbour(self, by: int) -> None:
        """The next point to the right (1) or left (−1), for the keyboard."""
        order = np.argsort(self.x, kind="stable")
        if len(order):
            here = int(np.argmax(order == self.selected[0])) if len(self.selected) else min(-by, 0)
            self.on_pick(self.row_numbers[[order[(here + by) % len(order)]]])

    def nudge(self, by: QPointF, frame: Frame) -> None:
        if self.on_move and len(self.selected) == 1:
            index, (x, y) = self.selected[0], self._selected_place
            new_x, new_y = frame.values(frame.point(x, y) + by)
            self.on_move(int(self.row_numbers[index]), new_x if by.x() else x, new_y if by.y() else y)
            self.on_drop()

    def can_drag(self, point: QPointF, frame: Frame) -> bool:
        return bool(self.on_move) and len(self.x) <= DENSE and self.nearest(point, frame) is not None

    def press(self, point: QPointF, frame: Frame) -> bool:
        if not self.on_move or (row := self.nearest(point, frame)) is None:
            return False
        self._held = row
        self.pick(np.array([row]))
        return True

    def drag(self, x: float, y: float) -> None:
        if self.on_move:
            self.on_move(self._held, x, y)

    def release(self) -> None:
        self.on_drop()


class Handle(Layer):
    """A point to drag. Give its value a typed field too, as the keyboard's route."""

    def __init__(
        self,
        plot: "Plot",
        colour: Colour,
        on_move: Callable[[float, float], None],
        on_drop: Callable[[], None],
    ) -> None:
        super().__init__(plot)
        self._colour, self._on_move, self._on_drop = colour, on_move, on_drop
        self.x = self.y = float("nan")

    def set(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.changed()

    def draw(self, painter: QPainter, frame: Frame) -> None:
        point, stroke = frame.point(self.x, self.y), theme().stroke
        if not np.isnan(self.x + self.y) and frame.rect.adjusted(-9, -9, 9, 9).contains(point):
            draw_marker(painter, point, "dot", 24 * stroke, self._colour, 0.25)
            draw_marker(painter, point, "diamond", 11 * stroke, self._colour, 1.0)

    def can_drag(self, point: QPointF, frame: Frame) -> bool:
        return (frame.point(self.x, self.y) - point).manhattanLength() < 1.7 * _REACH * theme().stroke

    def drag(self, x: float, y: float) -> None:
        self._on_move(x, y)

    def release(self) -> None:
        self._on_drop()
