"""The two pictures of R²."""

import numpy as np

from engine.tabs.fit_picture import FitPicture
from engine.tabs.least_squares.added_features import AddedFeatures
from engine.tabs.least_squares.variation import Variation
from engine.working.digits import as_text
from gui.theme import Colour, theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Arrows, Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points

_LOWEST_SCORE = -1.0  # in view; the table has any that are lower


class VariationPlot(FitPlot):
    def __init__(self) -> None:
        super().__init__("One point's distance from the mean, in two parts")
        self.mean = Rule(self, "muted", 1.2, dashed=True)
        self.guides = Segments(self, "muted", 1)
        self.total, self.explained, self.left = (Arrows(self, c, 2.5) for c in ("ink", "fit", "residual"))
        self.tags = Labels(self)

    def show_parts(self, variation: Variation, picture: FitPicture, position: int, split: bool) -> None:
        x, y, predicted = (float(each[position]) for each in (picture.x, picture.y, picture.predictions))
        mean, (total, explained, residual) = variation.mean, variation.parts(position)
        self.mean.set(y=mean)
        low, high = span(picture.x)
        # The labels need room on both sides of the point.
        room = (0.55 if theme().presenter else 0.45) * (high - low)
        across = span([low, high, x - 0.7 * room, x + room], padding=0)
        self.frame(across, span(picture.y, [predicted]))
        # The arrows stand beside the point, so that they hide neither it nor each other.
        gap = (0.04 if theme().presenter else 0.028) * (across[1] - across[0])
        left, right, outer = x - gap, x + gap, x + gap * (2 if explained * residual < 0 else 1)
        self.total.set_ends(left, mean, left, y)
        self.explained.set_ends(right, mean, right, predicted)
        self.left.set_ends(outer, predicted, outer, y)
        levels = [y, predicted] if split else [y]
        self.guides.set_ends([left, x][: len(levels)], levels, outer if split else x, levels)
        for arrows in (self.explained, self.left):
            arrows.set_visible(split)

        def tag(at: float, middle: float, name: str, length: float, colour: Colour) -> Tag:
            # At presenter size there is room only for the name. The working beside it has the numbers.
            text = name if theme().presenter else f"{name} {as_text(length, None)}"
            return Tag(at, middle, text, colour, (1 if at > x else -1, 0))

        tags = [
            tag(left, (mean + y) / 2, "total", total, "ink"),
            tag(outer, (predicted + y) / 2, "residual", residual, "residual"),
            tag(outer, (mean + predicted) / 2, "explained", explained, "fit"),
        ]
        far = low if x > (low + high) / 2 else high
        self.tags.set([*tags[: 3 if split else 1], Tag(far, mean, "mean ȳ", "muted")])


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
