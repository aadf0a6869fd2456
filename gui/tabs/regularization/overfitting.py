"""A higher degree fits the training rows better, and new rows worse."""

from dataclasses import replace
from functools import partial

from engine.fitting.model import MAX_DEGREE
from engine.fitting.overfitting import MORE_DATA
from engine.tabs.regularization.overfitting import OverfittingPage, overfitting_page, with_curing_penalty
from engine.tabs.regularization.typed import parse_degrees
from gui.state.edits import edit_slowly
from gui.tabs.regularization.bars_plot import BarsPlot
from gui.tabs.regularization.curve_plot import CurvePlot
from gui.tabs.regularization.error_plot import ErrorPlot
from gui.tabs.regularization.number_list import NumberList
from gui.tabs.regularization.penalty_view import PenaltyView
from gui.theme import theme
from gui.widgets.controls import Choice, Toggle
from gui.widgets.slider import Slider
from gui.widgets.text import Button

_PICTURES = {
    "curve": "The fit alone",
    "errors": "The errors",
    "weights": "The weights",
    "samples": "Other samples",
    "overlaid": "Degrees overlaid",
    "side by side": "Degrees side by side",
}


class OverfittingView(PenaltyView[OverfittingPage]):
    id = "overfitting"
    title = "Overfitting"
    compute = staticmethod(overfitting_page)
    example = "sine"

    def build(self) -> None:
        self._add_controls()
        self.plots = [CurvePlot() for _ in range(2 if theme().presenter else 3)]
        self.errors = ErrorPlot("degree", "whole", self._drag_degree, self.workspace.end_drag)
        self.bars = BarsPlot()
        for plot in self.plots:
            self.body.addWidget(plot, 4)
            self.link(plot.rows, plot.held)
        self.body.addWidget(self.errors, 3)
        self.body.addWidget(self.bars, 4)

    def _add_controls(self) -> None:
        add, more = self.controls.add, self.controls.add_more
        degree = Slider("Degree", 1, MAX_DEGREE, whole=True, digits=2, length=90)
        add(self.bind_document(degree, lambda d: d.model.degree, lambda d, to: d.with_model(degree=to)))
        add(self.bind_field(Choice("Show", _PICTURES), "picture"))
        self.best_degree = add(Button("Best degree", self._use_best_degree), spare=True)
        more_data = Toggle(f"{MORE_DATA}× the data")
        self.more_data = add(self.bind_field(more_data, "more_data"), spare=True)
        self.cure = add(Button("Add a penalty", self._add_penalty))
        self.make_penalty_controls(with_none=True)
        add(self.alpha).hide()
        more(self.penalty)
        more(self.standardize)
        degrees = NumberList(
            "Degrees to compare",
            "1, 3, 9",
            f"up to three whole numbers from 1 to {MAX_DEGREE}",
            parse_degrees,
        )
        self.degrees = more(
            self.bind(degrees, lambda s: s.degrees, lambda s, to: replace(s, degrees=to or (1, 3, 9)))
        )
        self.add_fold_controls()

    def draw(self, result: OverfittingPage) -> None:
        self.show_alpha_range(result.alpha_range, result.plain_example)
        self.cure.setVisible(result.alpha_range.preview)
        self.more_data.setVisible(result.can_grow)
        self.best_degree.setEnabled(result.degree != result.best_degree)
        for control in (self.folds, self.seed):
            control.setVisible(not result.generated)
        self.degrees.setVisible(self.settings.picture in ("overlaid", "side by side"))
        self.standardize.setVisible(not result.alpha_range.preview)
        self.errors.setVisible(result.errors is not None)
        self.bars.setVisible(result.bars is not None)
        if result.errors:
            self.errors.show_errors(result.errors, result.errors_title, result.degree)
            self.errors.marker.show_at(result.degree, "")
        if result.bars:
            self.bars.show_bars(result.bars)
        steps = max(len(result.curves[0].curves), len(result.curves) - len(self.plots) + 1)
        self.step_count = steps if steps > 1 else 0
        self.say(result.sentence, "ink" if result.finished else "warning")

    def draw_step(self, result: OverfittingPage, step: int) -> None:
        """A step adds an overlaid curve, or moves on by a panel when they do not all fit."""
        pictures = result.curves[min(step, len(result.curves) - 1) :]
        # Beside the errors, their key serves for both plots.
        name_dots = not (theme().presenter and result.errors)
        for index, plot in enumerate(self.plots):
            plot.setVisible(index < len(pictures))
            if index < len(pictures):
                plot.show_curves(pictures[index], step + 1, name_dots)

    def _set_degree(self, degree: int, dragging: bool = False) -> None:
        self.workspace.edit("Change Degree", self.document.with_model(degree=degree), dragging=dragging)

    def _drag_degree(self, place: float) -> None:
        self._set_degree(min(max(round(place), 1), MAX_DEGREE), dragging=True)

    def _use_best_degree(self) -> None:
        if self.result:
            self._set_degree(self.result.best_degree)

    def _add_penalty(self) -> None:
        done = partial(self.workspace.edit, "Add a penalty")
        edit_slowly(self.workspace, "Choosing α", with_curing_penalty, done)
