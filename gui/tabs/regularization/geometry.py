"""Why the lasso makes zeros: its diamond has corners, and ridge's circle has none."""

import math
from dataclasses import replace
from functools import partial

from engine.document.settings.regularization import RegularizationSettings
from engine.tabs.regularization.geometry import GeometryPage, PenalizedSolution, geometry_page
from gui.tabs.regularization.marker import EdgeLabels
from gui.tabs.regularization.penalty_view import PenaltyView
from gui.widgets.controls import Choice
from gui.widgets.plot.areas import Area
from gui.widgets.plot.contours import Contours
from gui.widgets.plot.labels import Tag
from gui.widgets.plot.lines import Line, Rule
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points


class _SolutionPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The ellipses of SSE and the penalty's shape", grid=False)
        self.contours = Contours(self, labelled=False)
        Rule(self, "muted", 1).set(x=0, y=0)
        self.region = Area(self, "fit", 0.25)
        self.outline, self.ellipse = Line(self, "fit", 2), Line(self, "data", 2)
        self.weight_path = Line(self, "ink", 1, dashed=True)
        self.weight_path.cached = True
        self.bottom, self.solution = Points(self, "ink", "cross", 9), Points(self, "ink", "dot", 12)
        self.labels = EdgeLabels(self)

    def show_solution(self, result: GeometryPage, solution: PenalizedSolution) -> None:
        refit = result.refit
        self.set_axes(*result.axis_names)
        self.set_heading(solution.title, [("", "ink", solution.objective)])
        self.frame(span(refit.reach[:, 0], padding=0), span(refit.reach[:, 1], padding=0), equal=True)
        if self.contours.bowl is not refit.bowl:
            self.contours.set(refit.bowl, refit.heights)
            self.weight_path.set(*refit.weight_paths[solution.penalty].T)
            self.bottom.set(*refit.bowl.bottom[:, None])
        self.region.set(*solution.region.T)
        self.outline.set(*solution.region.T)
        self.ellipse.set(*solution.ellipse.T)
        self.solution.set(*solution.weights[:, None])
        # The solution is given in the corner that the bowl and the penalty's shape both leave free.
        x, y = refit.bowl.bottom.tolist()
        corner = math.copysign(math.inf, x), math.copysign(math.inf, -y)
        self.labels.set(
            [Tag(*corner, solution.label), Tag(x, y, "least squares", side=(0, 1 if y >= 0 else -1))]
        )


class GeometryView(PenaltyView[GeometryPage]):
    id = "geometry"
    title = "Geometry"
    compute = staticmethod(geometry_page)

    def build(self) -> None:
        self.add_penalty_controls()
        self.terms = [Choice("Across"), Choice("Up")]
        for index, choice in enumerate(self.terms):
            self.controls.add_more(self.bind(choice, lambda _: None, partial(self._with_term, index)))
        self.plots = [_SolutionPlot(), _SolutionPlot()]
        for plot in self.plots:
            self.body.addWidget(plot, 1)

    def _with_term(self, index: int, settings: RegularizationSettings, name: str) -> RegularizationSettings:
        """Choosing the other axis's term swaps the two."""
        pair = list(self.result.refit.names) if self.result else ["", ""]
        if name == pair[1 - index]:
            pair.reverse()
        pair[index] = name
        return replace(settings, pair=tuple(pair))

    def draw(self, result: GeometryPage) -> None:
        self.show_alpha_range(result.alpha_range, result.plain_example)
        for choice, name in zip(self.terms, result.refit.names, strict=True):
            choice.set_names(result.terms)
            choice.show_value(name)
            choice.setVisible(len(result.terms) > 2)
        for plot, solution in zip(self.plots, result.solutions, strict=True):
            plot.show_solution(result, solution)
        self.equivalent.say_or_hide(result.equivalent)
        self.say(result.sentence)
