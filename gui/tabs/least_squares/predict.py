"""Type the features' values, and see the prediction built up term by term."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout

from engine.arrays import Ints
from engine.tabs.least_squares.inputs import Input, row_values
from engine.tabs.least_squares.predict import (
    TERMS_A_PAGE,
    PredictPage,
    predict_page,
    with_values,
    with_weight,
)
from gui.export.new_cases import predict_another_file
from gui.tabs.least_squares.base import LeastSquaresView
from gui.tabs.least_squares.fields import Fields
from gui.tabs.least_squares.prediction_plot import PredictionPlot
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.text import Button, Label
from gui.widgets.worked_table import WorkedTableView


class PredictView(LeastSquaresView[PredictPage]):
    id = "predict"
    title = "Predict"
    compute = staticmethod(predict_page)

    def build(self) -> None:
        super().build()
        self._build_controls()
        self.plot, self.table = PredictionPlot(), WorkedTableView("The terms of the prediction")
        self.plot.clicked.connect(self._predict_at)
        self.readings = Label(wrap=True)
        self.readings.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setAccessibleName("The weights in words")
        self._scroll.setWidget(self.readings)
        self.working = self.working_panel()
        self._left = QVBoxLayout()
        self._left.addWidget(self.plot, 100)
        self._left.addWidget(self.table, 3)
        self._left.addWidget(self._scroll, 1)
        self._left.addStretch(0)
        self.panels.addLayout(self._left)
        self.panels.addWidget(self.working, 13 * theme().text_size)
        self.link(self.plot.rows)

    def _build_controls(self) -> None:
        add, more = self.controls.add, self.controls.add_more
        self.values = Fields(
            self.workspace, lambda name, d, value: with_values(d, {name: value}), "Predict at"
        )
        self.weights = Fields(self.workspace, with_weight, "Weights", "Weight of {}")
        add(self.values)
        self.controls.add_line(self.weights, 1)
        self.intercept = add(NumberField("Intercept", digits=6))
        self.let_set(self.intercept, "intercept")
        self.intercept.hide()
        self.page = add(Choice("Fields for"))
        self.let_set(self.page, "feature_page")
        self.page.hide()
        add(self.bind_field(Toggle("Type the weights"), "own_weights"))
        self.intervals = add(self.bind_field(Toggle("Intervals"), "intervals"))
        self.confidence = more(self.confidence_control())
        more(self.decimals_control())
        self.from_row = more(Button("Use the selected row", self._use_row))
        self.other_file = more(Button("Predict for another file…", self._predict_file))
        more(Button("Reset the values and weights", self._reset))

    def draw(self, result: PredictPage) -> None:
        found = result.found
        self.step_count = len(found.steps)
        self.caveat.say_or_hide(
            f"{found.warning} {result.caveat}".strip(), "warning" if found.warning else "muted"
        )
        names = [term.name for term in found.terms]
        starts = range(0, len(names), TERMS_A_PAGE)
        self.page.set_options(
            {at // TERMS_A_PAGE: f"{names[at]} to {names[at : at + TERMS_A_PAGE][-1]}" for at in starts}
        )
        self.page.show_value(result.page)
        self.page.setVisible(len(starts) > 1)
        page = slice(result.page * TERMS_A_PAGE, (result.page + 1) * TERMS_A_PAGE)
        sources = {source for term in found.terms[page] for source in term.sources}
        self.values.show_inputs(
            [*(each for each in found.inputs if each.name in sources), *found.weight_inputs]
        )
        self.other_file.setEnabled(not result.own_weights)
        weights = zip(names[page], found.weights[page], strict=True) if result.own_weights else ()
        self.weights.show_inputs([Input(name, "number", weight) for name, weight in weights])
        self.intervals.setVisible(not result.own_weights)
        self.confidence.setVisible(self.settings.intervals and not result.own_weights)
        self.intercept.show_value(found.intercept)
        self.intercept.setVisible(result.own_weights and found.intercept is not None)
        self.readings.setText(found.in_words(page))
        self._scroll.setMinimumHeight(
            round(
                theme().text_size
                * (7 if not found.curve else 3 if len(names) == 1 and self.width() > 900 else 5)
            )
        )
        self._scroll.setVisible(not theme().presenter or (found.curve is None and len(names) <= 3))
        self.plot.setVisible(found.curve is not None)
        self.table.setVisible(found.curve is None)
        # A wide table takes width from the working, which can wrap.
        self.table.show_table(found.working.table)
        self.panels.setStretch(0, max(self.table.natural_width * (not found.curve), 16 * theme().text_size))

    def draw_step(self, result: PredictPage, step: int) -> None:
        found, sums = result.found, len(result.found.working.steps)
        current = found.steps[step]
        self.working.show_steps(found.steps, step)
        self.say(found.answer if step == self.step_count - 1 else current.sentence)
        if found.curve:
            self.plot.show_prediction(found, found.curve, result.own_weights, current.key)
        else:
            self.table.show_table(found.working.table_at(min(step, sums - 1)))
            self.table.setMaximumHeight(self.table.natural_height)

    def draw_selection(self, result: PredictPage, row_numbers: Ints) -> None:
        self.from_row.setEnabled(len(row_numbers) == 1)

    def _predict_at(self, x: float, _: float) -> None:
        if self.result:
            (given,) = self.result.found.inputs
            value = float(round(x)) if given.kind == "date" else x
            self.workspace.edit(f"Change {given.name}", with_values(self.document, {given.name: value}))

    def _use_row(self) -> None:
        document, selection = self.document, self.workspace.selection
        if len(selection) == 1:
            values = row_values(document.table, document.model.columns[1:], int(selection[0]))
            self.workspace.edit("Use the selected row", with_values(document, values))

    def _predict_file(self) -> None:
        predict_another_file(self, self.workspace)

    def _reset(self) -> None:
        self.change(
            "Reset the values and weights", replace(self.settings, values=(), weights=(), intercept=None)
        )
