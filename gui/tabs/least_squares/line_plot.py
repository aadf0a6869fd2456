"""The picture of a guessed line: its handles, its gaps, their squares and the names of its parts."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from engine.arrays import Ints
from engine.numbers import count_of
from engine.tabs.least_squares.line_parts import LineParts
from engine.tabs.least_squares.lines import StraightLine, line_through, line_with_slope
from engine.tabs.least_squares.your_line import ALL_SQUARES, BEST_LINE, CANDIDATES, ONE_GAP, POINTS, YourLine
from engine.tabs.plot_words import PlotWords
from gui.theme import Colour, theme
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.ghost import Ghost
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, Range, span
from gui.widgets.plot.points import Handle, Points, Rows

_FEW = 40  # rows
_GRIP = 7  # pixels either side of the line
_CANDIDATE_COLOURS: tuple[Colour, ...] = ("my_line", "test", "truth")


class _Squares(Boxes):
    """The squares on a line's gaps.

    Give it the gaps. Each is made a square on the screen, on the side that the line leaves free.
    """

    slope = 0.0

    def in_words(self, words: PlotWords) -> str:
        return f"on {count_of(self.corners.shape[1], 'gap')} between a point and your line"

    def draw(self, painter: QPainter, frame: Frame) -> None:
        x, y, _, predicted = self.corners
        (across, point), (_, foot) = frame.pixels(x, y), frame.pixels(x, predicted)
        side = (point - foot) * (1 if self.slope > 0 else -1)
        # A square that would leave the plot goes on the other side of its gap.
        side = np.where((across + side < 0) | (across + side > frame.width), -side, side)
        self.draw_in_pixels(painter, across, point, across + side, foot)


class _Straight(Segments):
    """A line right across the plot. With `on_move` it can be dragged."""

    line: StraightLine | None = None
    on_move: Callable[[float, float], None] | None = None
    on_drop: Callable[[], None] | None = None
    under: Rows | None = None  # while these are few, one that lies on the line can still be picked up

    def set(self, line: StraightLine | None) -> None:
        self.line = line
        self.changed()

    def in_words(self, words: PlotWords) -> str:
        x = np.array(words.across)
        return words.line(x, self.line.predict(x)) if self.line else ""

    def draw(self, painter: QPainter, frame: Frame) -> None:
        if self.line:
            self.ends = np.array([[x] for end in (frame.left, frame.right) for x in (end, self.line.at(end))])
            super().draw(painter, frame)

    def can_drag(self, point: QPointF, frame: Frame) -> bool:
        if not (self.line and self.on_move):
            return False
        if self.under and len(self.under.x) <= _FEW and self.under.can_drag(point, frame):
            return False
        line = QLineF(*(frame.point(x, self.line.at(x)) for x in (frame.left, frame.right)))
        normal = line.normalVector().unitVector()
        return abs(QPointF.dotProduct(point - line.p1(), normal.p2() - normal.p1())) < _GRIP * theme().stroke

    def drag(self, x: float, y: float) -> None:
        if self.on_move:
            self.on_move(x, y)

    def release(self) -> None:
        if self.on_drop:
            self.on_drop()


class YourLinePlot(Plot):
    def __init__(self, on_line: Callable[[StraightLine], None], on_drop: Callable[[], None]) -> None:
        super().__init__("The data and your line")
        self._on_line, self._on_drop = on_line, on_drop
        self._shown: YourLine | None = None
        self._pivot: tuple[float, float] | None = None
        self.squares = _Squares(self, "my_line", 0.13, 0.6)
        self.gaps = Segments(self, "residual", 1.8)
        self.gaps.smooth = False
        self.origin = Rule(self, "muted", 1)
        self.candidates = [_Straight(self, colour, 2.2, dashed=True) for colour in _CANDIDATE_COLOURS]
        self.rows = Rows(self)
        self.rows.on_drop = self._drop
        self.best = _Straight(self, "fit", 3)
        self.mine = _Straight(self, "my_line", 2.5, dashed=True)
        self.mine.on_move, self.mine.on_drop = self._slide, self._drop
        self.mine.under = self.rows
        self.triangle = Line(self, "ink", 1.4)
        self.residual = Segments(self, "residual", 3.5)
        self.marks = Points(self, "ink", "ring", 10)
        self.handles = (
            Handle(self, "my_line", lambda _, y: self._turn(0, y), self._drop),
            Handle(self, "my_line", lambda _, y: self._turn(1, y), self._drop),
        )
        self.tags = Labels(self)
        self.ghost = Ghost(self)

    def _slide(self, x: float, y: float) -> None:
        if shown := self._shown:
            self._on_line(line_with_slope(shown.line.slope, (x, y), shown.y_scale))

    def _turn(self, end: int, y: float) -> None:
        if shown := self._shown:
            # The pivot is taken once, or the rounding of each frame would make it creep.
            other = self.handles[1 - end]
            self._pivot = self._pivot or (other.x, other.y)
            self._on_line(line_through(self._pivot, (self.handles[end].x, y), shown.y_scale))

    def _drop(self) -> None:
        self._pivot = None
        self.ghost.drop()
        self._on_drop()

    def show_data(self, shown: YourLine) -> None:
        self._shown, picture = shown, shown.simple.picture
        self.set_axes_of(picture)
        self.rows.set_rows(picture.x, picture.y, picture.row_numbers)
        self.mine.set(shown.line)
        self.best.set(shown.best)
        for handle, x in zip(self.handles, shown.handles.tolist(), strict=True):
            handle.set(x, shown.line.at(x))
        for layer, line in zip(self.candidates, shown.candidates, strict=True):
            layer.set(line)

    def show_stage(
        self, shown: YourLine, step: int, position: int, squares: bool, parts: LineParts | None
    ) -> None:
        mine = step >= ONE_GAP
        best = shown.best is not None and (step == BEST_LINE or (step == POINTS and parts is not None))
        for layer in (self.mine, self.gaps, *self.handles):
            layer.set_visible(mine)
        for layer in self.candidates:
            layer.set_visible(step == CANDIDATES)
        self.best.set_visible(best)
        self.squares.set_visible(mine and squares)
        self._show_gaps(shown, np.array([position]) if step < ALL_SQUARES else shown.drawn)

        key: Key = [("━", "fit", "best line")] if best else []
        if mine:
            sample = f": {shown.sample_note}" if shown.sample_note and step >= ALL_SQUARES else ""
            key.append(("┅", "my_line", "your line"))
            key.append(
                ("□", "my_line", f"squares{sample}") if squares else ("┃", "residual", f"gaps{sample}")
            )
        self.set_heading(key=key or [("●", "data", "data")])

        left, right = shown.handles.tolist()
        letters = [
            Tag(right, line.at(right), letter, colour, (0, 1))
            for letter, line, colour in zip("ABC", shown.candidates, _CANDIDATE_COLOURS, strict=True)
        ]
        self.tags.set(letters if step == CANDIDATES else self._name_parts(parts))
        for part in (self.triangle, self.residual, self.marks):
            part.set_visible(parts is not None)
        self.origin.set(x=0 if parts and parts.origin else None)

        lines = shown.candidates if step == CANDIDATES else [shown.line] * mine
        across, heights = [left, right], [line.at(x) for line in lines for x in (left, right)]
        if parts:
            # The labels are mostly to the right of what they name, and the intercept's is beyond the line.
            across += [parts.intercept.at[0], right + (right - left) * (0.35 if theme().presenter else 0.05)]
            heights.append(parts.intercept.at[1] - 0.25 * shown.y_scale * _tilt(parts))
        margin = 0.2 if len(shown.residuals) <= _FEW else 0.1
        self.frame(span(across, padding=0.05), _holding(span(shown.simple.y, padding=margin), heights))

    def _show_gaps(self, shown: YourLine, rows: Ints) -> None:
        x = shown.simple.x[rows]
        ends = (x, shown.simple.y[rows], x, shown.line.predict(x))
        self.gaps.set_ends(*ends)
        self.squares.slope = shown.line.slope
        self.squares.set(*ends)

    def _name_parts(self, parts: LineParts | None) -> list[Tag]:
        if parts is None:
            return []
        self.triangle.set(*zip(*parts.triangle, strict=True))
        self.residual.set_ends(*parts.observed.at, *parts.prediction.at)
        self.marks.set(*zip(parts.prediction.at, *[parts.intercept.at] * parts.origin, strict=True))
        tilt = _tilt(parts)
        up = 1 if parts.observed.at[1] >= parts.prediction.at[1] else -1
        free = -up * tilt  # the side of the gap that the line slopes away from
        return [
            Tag(*parts.observed.at, parts.observed.text, "data", (free, up)),
            Tag(*parts.prediction.at, parts.prediction.text, "ink", (-free, -up)),
            Tag(*parts.residual.at, parts.residual.text, "residual", (free, 0)),
            Tag(*parts.intercept.at, parts.intercept.text, "ink", (1, -tilt)),
            Tag(*parts.rise.at, parts.rise.text, "ink", (1, 0)),
            Tag(*parts.run.at, parts.run.text, "ink", (0, -tilt)),
        ]


def _tilt(parts: LineParts) -> int:
    return 1 if parts.triangle[2][1] >= parts.triangle[0][1] else -1


def _holding(usual: Range, heights: list[float]) -> Range:
    """The usual range, widened only for what lies outside it, so that the picture seldom moves."""
    outside = [height for height in heights if not usual[0] <= height <= usual[1]]
    return span(usual, outside, padding=0.05) if outside else usual
