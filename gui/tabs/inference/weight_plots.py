"""The weights with their intervals, and the curve from which p comes."""

import numpy as np

from engine.numbers import format_number
from engine.tabs.inference.weight_steps import TCurve
from engine.tabs.inference.weights import WeightIntervals
from gui.widgets.plot.areas import Area, Boxes
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points


class IntervalsPlot(Plot):
    """A line for each term, the first at the top."""

    def __init__(self) -> None:
        super().__init__("The weights and their intervals", grid=False)
        self.chosen = Boxes(self, "highlight", 1.0)
        self.zero = Rule(self, "ink", 1.2)
        self.clear_of_zero, self.across_zero = Segments(self, "fit", 3), Segments(self, "muted", 1.5)
        self.moves = Segments(self, "my_line", 1.2, dashed=True)
        self.weights, self.alone = Points(self, "fit"), Points(self, "my_line", "ring")

    def show_intervals(self, found: WeightIntervals, chosen: int, with_alone: bool) -> None:
        count = len(found.names)
        places, unsure = -np.arange(count), found.holds_zero
        if self.y_axis.names != found.names:
            self.y_axis.names = found.names
            self.set_axes("", "")  # so that the names are laid out again
        self.set_axes(found.axis, "")
        key: Key = [("●", "fit", "with the others" if with_alone else "weight")]
        key += [("○", "my_line", "alone")] if with_alone else []
        key += (
            [("━", "fit", found.level)] if not np.isnan(found.low[~unsure]).all() and not with_alone else []
        )
        key += [("─", "muted", f"{found.level} that holds 0")] if unsure.any() and not with_alone else []
        self.set_heading(key=key)
        for layer, shown in ((self.clear_of_zero, ~unsure), (self.across_zero, unsure)):
            layer.set_ends(found.low[shown], places[shown], found.high[shown], places[shown])
            layer.set_visible(not with_alone)
        self.weights.set(found.weights, places)
        self.alone.set(found.alone, places)
        self.moves.set_ends(found.alone, places, found.weights, places)
        for each in (self.alone, self.moves):
            each.set_visible(with_alone)
        across = span(found.weights, [0], *([found.alone] if with_alone else [found.low, found.high]))
        self.zero.set(x=0)
        self.chosen.set(across[0], -chosen - 0.4, across[1], -chosen + 0.4)
        self.chosen.set_visible(count > 1)
        self.frame(across, (0.4 - count, 0.6))


class TCurvePlot(Plot):
    def __init__(self) -> None:
        super().__init__("The t curve and its tails", grid=False)
        self.tails = [Area(self, "fit", 0.45) for _ in range(2)]
        self.curve = Line(self, "truth")
        self.own, self.mirror = Rule(self, "fit", 2), Rule(self, "fit", 1.2, dashed=True)
        self.tags = Labels(self, bold=True)
        self.set_axes("t", "", y_scale="hidden")

    def show_curve(self, curve: TCurve, with_tails: bool) -> None:
        key: Key = [("━", "truth", curve.title), ("■", "fit", "p")]
        self.set_heading(key=key[: 1 + with_tails])
        self.curve.set(curve.x, curve.height)
        for area, (x, height) in zip(self.tails, curve.tails, strict=True):
            area.set_band(x, np.zeros(len(x)), height)
            area.set_visible(with_tails)
        self.own.set(x=curve.t)
        self.mirror.set(x=-curve.t if with_tails else None)
        top = span(curve.height, [0])[1]
        self.tags.set([Tag(curve.t, 0.8 * top, f"t = {format_number(curve.t, 2)}", "fit")])
        self.frame(span(curve.x, padding=0), (-0.01 * top, top))
