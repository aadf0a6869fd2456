"""The slope and the intercept, worked as on paper."""

import numpy as np

from engine.arrays import Ints
from engine.document.settings.least_squares import FORM_TITLES
from engine.tabs.least_squares.by_hand import ByHandPage, by_hand_page
from gui.tabs.least_squares.base import LeastSquaresView
from gui.tabs.least_squares.working_panels import WorkingPanels
from gui.widgets.controls import Segmented
from gui.widgets.fit_plot import MOST_RESIDUALS
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Rule, Segments
from gui.widgets.plot.plot import Key
from gui.widgets.plot.points import Points

_MOST_RECTANGLES = 30


class ByHandView(LeastSquaresView[ByHandPage]):
    id = "by-hand"
    title = "By hand"
    compute = staticmethod(by_hand_page)

    def build(self) -> None:
        super().build()
        self.controls.add(self.feature_control())
        form = Segmented("Form of the slope", FORM_TITLES)
        self.controls.add(self.bind_field(form, "form"))
        self.controls.add(self.decimals_control())
        self.sheet = WorkingPanels("The table of working")
        self.panels.addWidget(self.sheet)
        plot = self.sheet.plot
        self.means = Rule(plot, "muted", 1.2, dashed=True)
        self.deviations = Segments(plot, "muted", 1.5)
        self.rectangles = Boxes(plot, "data", 0.1, 0.6)
        self.centre = Points(plot, "ink", "cross", 12)
        self.tags = Labels(plot)
        self.link(self.sheet.table, plot.rows)

    def draw(self, result: ByHandPage) -> None:
        self.step_count = len(result.hand.steps)
        self.caveat.say_or_hide(result.simple.caveat)
        self.sheet.show_working(result.hand)
        self.sheet.plot.show_fit(result.simple.picture, residuals=True)

    def draw_step(self, result: ByHandPage, step: int) -> None:
        hand, plot = result.hand, self.sheet.plot
        key = hand.steps[step].key
        self.sheet.show_step(hand, step, picture=key == "line")
        self.say(" ".join(filter(None, [result.simple.legend * (step == 0), hand.steps[step].sentence])))
        x, y = float(hand.sums.mean_x), float(hand.sums.mean_y)
        has_line, has_residuals = key in ("slope", "intercept", "line"), key == "line"
        plot.line.set_visible(has_line)
        plot.residuals.set_visible(has_residuals)
        entries: Key = [("●", "data", "data"), ("━", "fit", "best fit"), ("┃", "residual", "residual")]
        plot.set_heading(key=entries[: 1 + has_line + (has_residuals and hand.sums.n <= MOST_RESIDUALS)])
        self.means.set(x=x, y=y if step else None)
        self.centre.set([x] * bool(step), [y] * bool(step))
        rising = hand.sums.slope > 0
        self.tags.set([Tag(x, y, "(x̄, ȳ)" if step else "x̄", side=(-1 if rising else 1, 1))])

    def draw_selection(self, result: ByHandPage, row_numbers: Ints) -> None:
        """The deviations of the selected rows, or of them all, as lengths and as areas."""
        simple, sums, key = result.simple, result.hand.sums, result.hand.steps[self.step].key
        rows = self.sheet.plot.rows.selected[:_MOST_RECTANGLES]
        if not len(rows) and sums.n <= _MOST_RECTANGLES:
            rows = np.arange(sums.n)
        x, y, mean_x, mean_y = simple.x[rows], simple.y[rows], float(sums.mean_x), float(sums.mean_y)
        self.deviations.set_visible(key in ("x_deviations", "y_deviations", "sum_squares"))
        self.deviations.set_ends(x, y, *((x, mean_y) if key == "y_deviations" else (mean_x, y)))
        self.rectangles.set_visible(key == "sum_products")
        self.rectangles.set(x, y, mean_x, mean_y)
