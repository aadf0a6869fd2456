"""Each weight as a bar that closes on its least squares value."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.path import PathPart
from engine.tabs.descent.versus import weight_bars
from engine.tabs.plot_words import PlotWords, named_values
from gui.theme import theme
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Rule, Segments
from gui.widgets.plot.plot import Plot, span

_MOST = 12
_MOST_PRESENTED = 6
_THICKNESS = 0.4  # of a row
_LONGEST_NAME = 20  # characters
_PLOT_SHARE = 0.46  # of the window's width, at the least. Its own is not known until it is laid out


class _Bars(Segments):
    meaning = ""
    names: Sequence[str] = ()

    def in_words(self, words: PlotWords) -> str:
        drawn = len(self.names) == self.ends.shape[1]
        return f"{self.meaning}: {named_values(self.names, self.ends[2])}" if drawn else ""

    def draw(self, painter: QPainter, frame: Frame) -> None:
        thickness = min(_THICKNESS * frame.height / (frame.top - frame.bottom), 26 * theme().stroke)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.pen.color())
        for x0, y, x1, _ in self._in_pixels(frame).tolist():
            painter.drawRect(QRectF(min(x0, x1), y - thickness / 2, abs(x1 - x0), thickness))


class WeightBarsPlot(Plot):
    """The weights that have furthest to go, in the units in which descent runs."""

    def __init__(self) -> None:
        super().__init__("The weights and their least squares values", grid=False)
        self._zero = Rule(self, "muted", 1)
        self._zero.set(x=0.0)
        self._tracks = Segments(self, "grid", 1)
        self._outlines = _Bars(self, "fit", opacity=0.16)
        self.bars = _Bars(self, "my_line")
        self._outlines.meaning, self.bars.meaning = "least squares", "descent"
        self.goals = Segments(self, "fit", 3)
        self._names = Labels(self)
        self._names.cached = True

    def show_goals(self, drawn_run: DrawnRun) -> None:
        run, cost = drawn_run.run, drawn_run.run.cost
        named = weight_bars(drawn_run, _MOST_PRESENTED if theme().presenter else _MOST)
        self._drawn, self._rows = list(named), -np.arange(len(named), dtype=float)
        goals, rows = run.minimum[self._drawn], self._rows
        title = f"weight on the {drawn_run.parameters.scaling} term" if cost.standardized else "weight"
        self.set_axes(title, "", y_scale="hidden")
        self.set_heading(
            f"{len(named)} of {cost.terms:,} weights" if len(named) < cost.terms else "Weights",
            [("■", "my_line", "descent"), ("┃", "fit", "least squares")],
        )
        self._outlines.set_ends(0, rows, goals, rows)
        self.goals.set_ends(goals, rows - 0.32, goals, rows + 0.32)
        self._texts = [f"{_shortened(name)}  {symbol}" for name, symbol in named.values()]
        self._outlines.names = self.bars.names = [name for name, _ in named.values()]
        self._runaway = run.status == "diverged"
        passed = drawn_run.descent_path.whole.points[: 2 if self._runaway else None, self._drawn]
        self._held = np.append(goals, passed)
        self._frame_around(self._held)

    def _frame_around(self, weights: Floats) -> None:
        (low, high), rows, names = span(0, weights), self._rows, self._texts
        self._tracks.set_ends(low, rows, high, rows)
        tags = [Tag(low, row, name, "ink", (-1, 0)) for row, name in zip(rows.tolist(), names, strict=True)]
        if tags != self._names.tags:
            self._names.set(tags)
        margin = max(map(self.fontMetrics().horizontalAdvance, names)) + 20 * theme().stroke
        share = min(margin / max(self.window().width() * _PLOT_SHARE, 1), 0.6)
        self.frame((low - (high - low) * share / (1 - share), high), (rows[-1] - 0.7, 0.7))

    def reach(self, path_part: PathPart) -> None:
        """The frame pulls back as a runaway grows."""
        passed = path_part.points[:, self._drawn]
        self.bars.set_ends(0, self._rows, passed[-1], self._rows)
        if self._runaway:
            self._frame_around(np.append(self._held, passed))


def _shortened(name: str) -> str:
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
