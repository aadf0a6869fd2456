"""The areas of a line's squares side by side, with their mean."""

import numpy as np

from engine.tabs.least_squares.your_line import YourLine
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.lines import Rule
from gui.widgets.plot.plot import Key, Plot


class AreaBars(Plot):
    def __init__(self) -> None:
        super().__init__("The area of each square")
        self.setMinimumHeight(1)
        self.set_axes("", "area", "hidden")
        self.bars = Boxes(self, "my_line", 0.45)
        self.best, self.mean = Rule(self, "fit", 2), Rule(self, "ink", 1.5, dashed=True)

    def show_areas(self, shown: YourLine, with_best: bool) -> None:
        areas, best = shown.areas, shown.best_metrics if with_best else None
        places, half = np.arange(len(areas)), 0.38 if len(areas) <= 60 else 0.5
        self.bars.set(places - half, np.zeros(len(areas)), places + half, areas)
        self.mean.set(y=shown.metrics.mse)
        self.best.set(y=best.mse if best else None)
        key: Key = [("■", "my_line", "squares"), ("┅", "ink", "MSE"), ("━", "fit", "least")]
        self.set_heading(key=key if best else key[:2])
        self.frame((-0.7, len(areas) - 0.3), (0, 1.1 * shown.largest_area))
