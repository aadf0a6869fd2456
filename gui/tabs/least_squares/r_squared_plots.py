"""The two pictures of R²."""

import numpy as np
from PySide6.QtGui import QPainter

from engine.teaching.fit_picture import FitPicture
from engine.teaching.least_squares.digits import as_text
from engine.teaching.least_squares.growth import Growth
from engine.teaching.least_squares.variation import Variation
from gui.theme import Colour, theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.layer import Frame
from gui.widgets.plot.lines import Arrows, Line, Rule
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points

_LOWEST_SCORE = -1.0  # in view; the table has any that are lower


class _Beside(Arrows):
    """Arrows moved sideways, so that those at one x do not hide each other."""

    shift = 0.0

    def draw(self, painter: QPainter, frame: Frame) -> None:
        painter.translate(self.shift * theme().stroke, 0)
        super().draw(painter, frame)


class VariationPlot(FitPlot):
    def __init__(self) -> None:
        super().__init__("One point's distance from the mean, in two parts")
        self.mean = Rule(self, "muted", 1.2, dashed=True)
        self.total, self.explained, self.left = (_Beside(self, c, 2.5) for c in ("ink", "fit", "residual"))
        self.tags = Labels(self)

    def show_parts(self, variation: Variation, picture: FitPicture, position: int, split: bool) -> None:
        x, y, predicted = (float(each[position]) for each in (picture.x, picture.y, picture.predictions))
        mean, (total, explained, residual) = variation.mean, variation.parts(position)
        self.mean.set(y=mean)
        self.total.set_ends(x, mean, x, y)
        self.explained.set_ends(x, mean, x, predicted)
        self.left.set_ends(x, predicted, x, y)
        self.total.shift = -7 * split
        self.explained.shift = 7 * (explained * residual < 0)
        for arrows in (self.explained, self.left):
            arrows.set_visible(split)
        low, high = span(picture.x)

        def tag(middle: float, name: str, length: float, colour: Colour, side: int) -> Tag:
            # At presenter size there is room only for the name. The working beside it has the numbers.
            text = name if theme().presenter else f"{name} {as_text(length, None)}"
            return Tag(x, middle, f" {text}  ", colour, (side, 0))

        tags = [
            tag((mean + y) / 2, "total", total, "ink", -1),
            tag((predicted + y) / 2, "residual", residual, "residual", 1),
            tag((mean + predicted) / 2, "explained", explained, "fit", 1),
        ]
        far = low if x > (low + high) / 2 else high
        self.tags.set([*tags[: 3 if split else 1], Tag(far, mean, "mean ȳ", "muted")])
        # The labels need room on both sides of the point.
        room = (0.75 if theme().presenter else 0.45) * (high - low)
        self.frame(span([low, high, x - 0.7 * room, x + room], padding=0), span(picture.y, [predicted]))


class GrowthPlot(Plot):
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

    def show_growth(self, grown: Growth, last: int) -> None:
        added = np.arange(1, len(grown.names) + 1)
        scores = [grown.r2, grown.adjusted, np.empty(0) if grown.test_r2 is None else grown.test_r2]
        for (line, points), score in zip(self.curves, scores, strict=True):
            shown = score[: last + 1]
            line.set(added[: len(shown)], shown)
            points.set(line.x, line.y)
        key: list[tuple[str, Colour, str]] = [("●", "data", "R²"), ("◆", "fit", "adjusted R²")]
        if grown.test_r2 is not None:
            key.append(("▲", "test", "R² (test)"))
        self.set_heading(key=key)
        heights = span(*(np.maximum(score, _LOWEST_SCORE) for score in scores), padding=0.12)
        noisy = len(added) > grown.real
        self.noise_begins.set(x=grown.real + 0.5 if noisy else None)
        self.tags.set([Tag(grown.real + 0.5, heights[0], "noise →", "muted")] * noisy)
        self.frame(span(added), heights)
