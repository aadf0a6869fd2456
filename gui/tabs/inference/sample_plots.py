"""The Sampling view's plots. Each shows the samples that have been drawn so far."""

import numpy as np

from engine.numbers import count_of
from engine.tabs.inference.sample_pictures import MOST_INTERVALS, Catches, Fan, Pile, WeightPair
from engine.tabs.inference.sampling import Tradeoff
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.lines import Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points, Rows


class FanPlot(Plot):
    _fan: Fan | None = None

    def __init__(self) -> None:
        super().__init__("The line of each sample")
        self.rows = Rows(self, "muted")
        self.rows.fade = 0.35
        self.sample = Points(self)
        self.lines = Segments(self, "fit", 1, opacity=0.3)
        self.lines.smooth = False
        self.truth, self.own = Line(self, "ink", 2, dashed=True), Line(self, "my_line", 2.5)
        self.latest = Line(self, "fit", 3)

    def show_fan(self, fan: Fan, drawn: int, noun: str) -> None:
        picture = fan.picture
        if fan is not self._fan:
            self._fan = fan
            self.set_axes_of(picture)
            self.rows.set_rows(picture.x, picture.y, picture.row_numbers)
            self.own.set(fan.grid, fan.own)
            self.truth.set(*fan.truth or ([], []))
            key: Key = [("━", "my_line", "table"), ("━", "fit", f"{noun}s"), ("┅", "ink", "truth")]
            latest: Key = [("●", "data", "latest")] * (fan.points is not None or fan.rows is not None)
            self.set_heading(key=key[:2] + latest + key[2:] * (fan.truth is not None))
            self.frame(span(picture.x), span(picture.y, padding=0.2 if len(picture.x) < 30 else 0.07))
        self.sample.set(*fan.sample(drawn))
        self.lines.set_ends(*fan.lines(drawn))
        self.latest.set(*(fan.grid, fan.heights[drawn - 1]) if drawn else (np.empty(0), np.empty(0)))


class PilePlot(Plot):
    def __init__(self) -> None:
        super().__init__("The histogram of the samples' weights", grid=False)
        self.bars, self.extreme = Boxes(self, "fit", 0.35, outline=1), Boxes(self, "my_line", 0.8, outline=1)
        self.bell = Line(self, "ink", 2)
        self.truth = Rule(self, "ink", 1.5, dashed=True)
        self.own, self.mirror = Rule(self, "my_line", 2.5), Rule(self, "my_line", 1.2, dashed=True)
        self.latest = Points(self, "fit", "triangle", 11)

    def show_pile(self, pile: Pile, drawn: int, noun: str) -> None:
        (counts, beyond), bell = pile.counts(drawn), pile.bell_for(drawn)
        key: Key = [("━", "ink", pile.bell_name)] if pile.bell_name else []
        key += [("┇", "ink", pile.mark)] if pile.truth is not None else []
        key += [("┃", "my_line", pile.mark)] if pile.own is not None else []
        key += [("■", "my_line", f"{pile.as_far(drawn):,} as far from 0")] if pile.own is not None else []
        self.set_heading(key=key)
        self.set_axes(
            pile.name, count_of(drawn, noun) + f", {beyond} off the scale" * bool(beyond), y_scale="whole"
        )
        for layer, shown in (
            (self.bars, ~pile.extreme & (counts > 0)),
            (self.extreme, pile.extreme & (counts > 0)),
        ):
            layer.set(pile.edges[:-1][shown], 0, pile.edges[1:][shown], counts[shown])
        self.bell.set(pile.bell_at, bell)
        self.truth.set(x=pile.truth)
        self.own.set(x=pile.own)
        self.mirror.set(x=None if pile.own is None else -pile.own)
        top = span(counts, bell, [0, 3])[1]
        latest = pile.values[max(drawn - 1, 0) : drawn]
        self.latest.set(latest, np.full(len(latest), -0.025 * top))
        self.frame(span(pile.edges, [] if pile.own is None else [pile.own], padding=0.04), (-0.05 * top, top))


class CatchesPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The interval of each sample", grid=False)
        self.caught, self.missed = Segments(self, "data", 1.5), Segments(self, "bad", 3)
        self.truth = Rule(self, "ink", 1.5, dashed=True)

    def show_catches(self, catches: Catches, drawn: int) -> None:
        first = max(drawn - MOST_INTERVALS, 0)
        self.set_axes(catches.name, "sample", y_scale="whole")
        caught = catches.count(drawn)
        self.set_heading(
            catches.level, [("─", "data", f"{caught:,} caught"), ("━", "bad", f"{drawn - caught:,} missed")]
        )
        shown = np.arange(first, drawn)
        for layer, at in (
            (self.caught, shown[catches.caught[shown]]),
            (self.missed, shown[~catches.caught[shown]]),
        ):
            layer.set_ends(catches.low[at], at + 1, catches.high[at], at + 1)
        self.truth.set(x=catches.truth)
        self.frame(span(catches.extent), (first + 0.1, max(drawn, 12) + 1))


class PairPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Two weights in each sample")
        self.plain, self.shrunk = Points(self, "fit"), Points(self, "residual", "diamond")
        self.truth = Points(self, "ink", "cross", 14)

    def show_pair(self, pair: WeightPair, drawn: int, truth: str) -> None:
        self.set_axes(f"weight of {pair.names[0]}", f"weight of {pair.names[1]}")
        key: Key = [("✕", "ink", truth), ("●", "fit", "least squares"), ("◆", "residual", pair.penalty)]
        self.set_heading(key=key[: 2 + (pair.shrunk is not None)])
        self.plain.set(*pair.plain[:drawn].T)
        self.shrunk.set(*(pair.plain[:0] if pair.shrunk is None else pair.shrunk[:drawn]).T)
        self.truth.set(pair.truth[:1], pair.truth[1:])
        self.frame(span(pair.extent[:, 0]), span(pair.extent[:, 1]))


class TradeoffPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Bias and variance")
        self.present = Rule(self, "muted", 1.2, dashed=True)
        self.total = Line(self, "ink", 3.5)
        self.bias, self.variance = Line(self, "residual", dashed=True), Line(self, "fit", 2)

    def show_tradeoff(self, tradeoff: Tradeoff) -> None:
        found = tradeoff.found
        self.set_axes(
            tradeoff.axis, "mean squared miss of the truth", "log" if tradeoff.axis == "α" else "whole"
        )
        self.set_heading(
            key=[("┅", "residual", "bias²"), ("─", "fit", "variance"), ("━", "ink", "their sum")]
        )
        self.bias.set(tradeoff.at, found.bias_squared)
        self.variance.set(tradeoff.at, found.variance)
        self.total.set(tradeoff.at, tradeoff.total)
        self.present.set(x=tradeoff.present)
        self.frame(span(tradeoff.at), span([0, tradeoff.top]))
