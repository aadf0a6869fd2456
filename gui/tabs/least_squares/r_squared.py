"""What R² measures, and why adding features flatters it."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QVBoxLayout

from engine.arrays import Ints
from engine.tabs.least_squares.added_features import MOST_USELESS, AddedFeatures
from engine.tabs.least_squares.r_squared import RSquaredPage, r_squared_page
from engine.tabs.least_squares.variation import PARTS, SHARE
from gui.tabs.least_squares.base import LeastSquaresView
from gui.tabs.least_squares.r_squared_plots import AddedFeaturesPlot, VariationPlot
from gui.theme import theme
from gui.widgets.controls import NumberField, Segmented
from gui.widgets.text import Button
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working


class RSquaredView(LeastSquaresView[RSquaredPage]):
    id = "r-squared"
    title = "R²"
    compute = staticmethod(r_squared_page)
    example = "all-the-metrics"

    def build(self) -> None:
        super().build()
        add = self.controls.add
        picture = Segmented("Picture", {"parts": "Explained and residual", "features": "Adding features"})
        add(self.bind_field(picture, "r_squared_picture"))
        useless = NumberField("Useless features", 0, MOST_USELESS, whole=True, digits=2)
        self.useless = add(self.bind_field(useless, "useless_features"))
        self.again = add(Button("New noise", self._new_noise))
        add(self.decimals_control())
        self.test_scores = add(self.test_scores_control())
        self.parts, self.curves = VariationPlot(), AddedFeaturesPlot()
        self.table, self.working = WorkedTableView("The scores after each feature"), Working(sentences=False)
        self.table.line_picked.connect(self.go_to_step)
        side = QVBoxLayout()
        side.addWidget(self.table, 3)
        side.addWidget(self.working, 2)
        side.addStretch(0)
        self.panels.addWidget(self.parts, 6)
        self.panels.addWidget(self.curves, 6)
        self.panels.addLayout(side, 5)
        self.link(self.parts.rows)

    def _new_noise(self) -> None:
        self.change("Draw new noise", replace(self.settings, noise_seed=self.settings.noise_seed + 1))

    def draw(self, result: RSquaredPage) -> None:
        growing = isinstance(result.shown, AddedFeatures)
        self.caveat.say_or_hide(result.caveat)
        for widget in (self.curves, self.table, self.useless, self.again):
            widget.setVisible(growing)
        self.test_scores.setVisible(growing and self.document.split is not None)
        self.parts.setVisible(not growing)
        self.working.setVisible(not (growing and theme().presenter))
        if isinstance(result.shown, AddedFeatures):
            self.step_count = len(result.shown.names)
        else:
            self.step_count = SHARE + 1
            self.parts.show_fit(result.shown[1])

    def draw_step(self, result: RSquaredPage, step: int) -> None:
        if isinstance(grown := result.shown, AddedFeatures):
            self.curves.show_scores(grown, step)
            self.table.show_table(grown.table(step, result.decimals))
            self.table.setMaximumHeight(self.table.natural_height)
            self.table.mark_lines(np.array([step]))
            self.working.show_steps([grown.step(step, result.decimals)])
            self.say(grown.sentence(step))

    def draw_selection(self, result: RSquaredPage, row_numbers: Ints) -> None:
        if isinstance(result.shown, AddedFeatures):
            return
        (variation, picture), selected = result.shown, self.parts.rows.selected
        position = int(selected[0]) if len(selected) else variation.usual_position
        steps = variation.steps(position, result.decimals)
        self.working.show_steps(steps, self.step)
        self.parts.show_parts(variation, picture, position, split=self.step >= PARTS)
        self.say(steps[self.step].sentence)
