"""The plots of a line-up, as a grid in one picture."""

from collections.abc import Callable

import numpy as np

from engine.tabs.residuals.line_up import PLOTS, LineUp
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Segments
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points

_ACROSS = 4
_DOWN = PLOTS // _ACROSS
_GAP = 0.02
_ZERO, _REACH, _NUMBER = 0.41, 0.35, 0.88  # heights within a plot, which keep the number clear of the dots
# The lower left corner of each plot. A plot is one unit wide and high.
_LEFT, _BOTTOM = np.arange(PLOTS) % _ACROSS, _DOWN - 1 - np.arange(PLOTS) // _ACROSS


class LineUpPlot(Plot):
    def __init__(self, pick: Callable[[int], None]) -> None:
        super().__init__("The line-up of residual plots", grid=False)
        self._pick = pick
        self.set_axes("", "", "hidden", "hidden")
        self._surround(Boxes(self, "muted", 0.04, outline=1), [*range(PLOTS)])
        self.real, self.picked = Boxes(self, "good", 0.12, outline=3), Boxes(self, "warning", 0.08, outline=2)
        Segments(self, "fit", 1).set_ends(_LEFT + _GAP, _BOTTOM + _ZERO, _LEFT + 1 - _GAP, _BOTTOM + _ZERO)
        # Small plots need smaller dots than their number of rows would give them.
        self._dots = {
            most: [Points(self, size=size) for _ in range(PLOTS)]
            for most, size in ((30, 8), (150, 5), (10**9, 3))
        }
        self.points = self._dots[30]
        self.numbers = Labels(self, bold=True)
        self.frame((0, _ACROSS), (0, _DOWN))
        self.clicked.connect(self._click)

    @staticmethod
    def _surround(boxes: Boxes, places: list[int]) -> None:
        left, bottom = _LEFT[places], _BOTTOM[places]
        boxes.set(left + _GAP, bottom + _GAP, left + 1 - _GAP, bottom + 1 - _GAP)

    def show_line_up(self, line_up: LineUp) -> None:
        self.set_heading(line_up.title)
        (low, high), reach = span(line_up.x, padding=0.1), span(np.abs(line_up.y), [0], padding=0)[1]
        for points in self.points:
            points.set([], [])
        self.points = next(dots for most, dots in self._dots.items() if len(line_up.x) <= most)
        for points, y, left, bottom in zip(self.points, line_up.y, _LEFT, _BOTTOM, strict=True):
            points.set(left + (line_up.x - low) / (high - low), bottom + _ZERO + y / reach * _REACH)

    def reveal(self, real: int | None, picked: int | None) -> None:
        self._surround(self.real, [real - 1] if real else [])
        self._surround(self.picked, [picked - 1] if picked and picked != real else [])
        notes = {picked: ": simulated", real: ": real"}
        self.numbers.set(
            Tag(left + 0.5, bottom + _NUMBER, f"{number}{notes.get(number, '')}", side=(0, 0))
            for number, (left, bottom) in enumerate(zip(_LEFT.tolist(), _BOTTOM.tolist(), strict=True), 1)
        )

    def _click(self, x: float, y: float) -> None:
        across, up = min(int(x), _ACROSS - 1), min(int(y), _DOWN - 1)
        self._pick((_DOWN - 1 - up) * _ACROSS + across + 1)
