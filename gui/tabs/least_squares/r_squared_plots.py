"""The two pictures of R²."""

import math

import numpy as np

from engine.tabs.fit_picture import FitPicture
from engine.tabs.least_squares.added_features import AddedFeatures
from engine.tabs.least_squares.variation import Variation
from engine.working.digits import as_text
from gui.theme import theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Arrows, Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points

_LOWEST_SCORE = -1.0  # in view; the table has any that are lower
_MARGIN = 7.2  # letters' heights, for the arrows and their labels


class VariationPlot(FitPlot):
    def __init__(self) -> None:
        super().__init__("One point's distance from the mean, in two parts")
        self.mean = Rule(self, "muted", 1.2, dashed=True)
        self.guides = Segments(self, "muted", 1)
        self.total, self.explained, self.left = (Arrows(self, c, 2.5) for c in ("ink", "fit", "residual"))
        self.tags = Labels(self)
        self.tags.stacked = True
        self._shown: tuple[Variation, FitPicture, int, bool] | None = None
        self.box.sigResized.connect(self._place_parts)

    def show_parts(self, variation: Variation, picture: FitPicture, position: int, split: bool) -> None:
        self._shown = (variation, picture, position, split)
        self._place_parts()

    def _place_parts(self) -> None:
        """The arrows and their labels stand in a margin beside the data, where they hide nothing."""
        if self._shown is None:
            return
        variation, picture, position, split = self._shown
        x, y, predicted = (float(each[position]) for each in (picture.x, picture.y, picture.predictions))
        mean, parts = variation.mean, variation.parts(position)
        # At presenter size there is room only for the name. The working beside it has the numbers.
        total, explained, residual = (
            name if theme().presenter else f"{name} {as_text(length, None)}"
            for name, length in zip(("total", "explained", "residual"), parts, strict=True)
        )
        (low, high), em = span(picture.x), theme().text_size
        margin = min(_MARGIN * em / max(self.box.width(), 1), 0.55)
        room = (high - low) * margin / (1 - margin)
        gap = 0.7 * room / _MARGIN
        left, middle = high + 0.5 * gap, high + 1.5 * gap
        right = middle + gap * (parts[1] * parts[2] < 0)  # or they would lie on each other
        bottom, top = span(picture.y, [predicted], padding=0.14)
        self.frame((low, high + room), (bottom, top))
        self.mean.set(y=mean)
        self.total.set_ends(left, mean, left, y)
        self.explained.set_ends(middle, mean, middle, predicted)
        self.left.set_ends(right, predicted, right, y)
        levels = [y, predicted] if split else [y]
        self.guides.set_ends(x, levels, right if split else left, levels)
        for arrows in (self.explained, self.left):
            arrows.set_visible(split)
        up = 1 if parts[0] >= 0 else -1
        # A label is two lines high, and must clear the mean's line and the other label.
        half = (0.8 if theme().presenter else 1.4) * em * (top - bottom) / max(self.box.height(), 1)
        at_explained = mean + math.copysign(max(abs(parts[1]) / 2, half), parts[1])
        at_residual = (predicted + y) / 2
        if abs(at_residual - at_explained) < 2 * half:
            at_residual = at_explained + math.copysign(2 * half, parts[1])
        elif abs(at_residual - mean) < half:
            at_residual = mean + math.copysign(half, -parts[1])
        tags = [
            Tag(left, up * max(up * level for level in (mean, *levels)), total, "ink", (0, up)),
            Tag(right, at_residual, residual, "residual", (1, 0)),
            Tag(right, at_explained, explained, "fit", (1, 0)),
        ]
        self.tags.set([*tags[: 3 if split else 1], Tag(high + room, mean, "mean ȳ", "muted", (-1, -up))])


class AddedFeaturesPlot(Plot):
    def __init__(self) -> None:
        super().__init__("R² and adjusted R² as features are added")
        self.set_axes("features added", "score", "whole")
        self.noise_begins = Rule(self, "muted", 1.2, dashed=True)
        self.curves = [
            (Line(self, "data", 3.5), Points(self, "data", "dot", 14)),
            (Line(self, "fit", 2), Points(self, "fit", "diamond", 7)),
            (Line(self, "test", dashed=True), Points(self, "test", "triangle", 9)),
        ]
        self.tags = Labels(self)

    def show_scores(self, grown: AddedFeatures, last: int) -> None:
        added = np.arange(1, len(grown.names) + 1)
        scores = [grown.r2, grown.adjusted, np.empty(0) if grown.test_r2 is None else grown.test_r2]
        for (line, points), score in zip(self.curves, scores, strict=True):
            shown = score[: last + 1]
            line.set(added[: len(shown)], shown)
            points.set(line.x, line.y)
        key: Key = [("●", "data", "R²"), ("◆", "fit", "adjusted R²")]
        if grown.test_r2 is not None:
            key.append(("▲", "test", "R² (test)"))
        self.set_heading(key=key)
        heights = span(*(np.maximum(score, _LOWEST_SCORE) for score in scores), padding=0.12)
        noisy = len(added) > grown.real
        self.noise_begins.set(x=grown.real + 0.5 if noisy else None)
        self.tags.set([Tag(grown.real + 0.5, heights[0], "noise →", "muted")] * noisy)
        self.frame(span(added), heights)
