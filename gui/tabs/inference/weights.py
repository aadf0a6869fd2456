"""Every weight as a table and as intervals, and then the working of the chosen one."""

from dataclasses import replace

import numpy as np

from engine.tabs.inference.weights import WeightsPage, weights_page
from engine.working.digits import MOST_DECIMALS
from gui.tabs.inference.base import InferenceView
from gui.tabs.inference.weight_panels import WeightPanels
from gui.widgets.controls import NumberField
from gui.widgets.plot.plot import Plot


class WeightsView(InferenceView[WeightsPage]):
    id = "weights"
    title = "Weights"
    compute = staticmethod(weights_page)

    def build(self) -> None:
        super().build()
        self.controls.add(self.term)
        self.controls.add(self.confidence_control())
        decimals = NumberField("Decimals", 0, MOST_DECIMALS, whole=True, blank="auto", digits=4)
        self.controls.add(self.shared_control(decimals, "decimals"))
        self.sheet = WeightPanels(self.redraw)
        self.panels.addWidget(self.sheet)
        self.sheet.table.line_picked.connect(self._pick_line)
        self.sheet.intervals.clicked.connect(self._pick_place)
        self.link(self.sheet.scatter.rows)
        self._first_line: int | None = None  # of the terms, while the table has them all

    def _pick_line(self, line: int) -> None:
        self._pick_place(0, (self._first_line or 0) - line)

    def _pick_place(self, _: float, height: float) -> None:
        place = round(-height)
        if self.result and self._first_line is not None and 0 <= place < len(self.result.term.names):
            self.change("Choose a weight", replace(self.settings, term=self.result.term.names[place]))

    def draw(self, result: WeightsPage) -> None:
        self.show_term(result.term, result.caveat)
        self.step_count = 1 + (result.alone is not None) + len(result.steps)
        if result.scatter:
            self.sheet.scatter.show_fit(result.scatter, residuals=len(result.scatter.x) <= 60)

    def draw_step(self, result: WeightsPage, step: int) -> None:
        sheet, worked = self.sheet, step - (self.step_count - len(result.steps))
        alone = result.alone if step == 1 else None
        sheet.intervals.show_intervals(result.intervals, result.term.place, alone is not None)
        if worked >= 0:
            key, self._first_line = result.steps[worked].key, None
            sheet.table.show_table(result.own_line)
            sheet.table.mark_lines(np.arange(0))
            sheet.working.show_steps(result.steps, worked)
            if key == "interval":
                sheet.intervals.show_intervals(result.own_interval, 0, with_alone=False)
            if result.curve and key in ("t", "p"):
                sheet.curve.show_curve(result.curve, with_tails=key == "p")
            plots: dict[str, Plot] = {
                "noise": sheet.scatter,
                "error": sheet.scatter,
                "t": sheet.curve,
                "p": sheet.curve,
            }
            sheet.show_panels(plots.get(key, sheet.intervals), worked=True)
            self.say(result.steps[worked].sentence)
            return
        self._first_line = result.first_line * (alone is None)
        sheet.table.show_table(result.statistics.table if alone is None else alone)
        sheet.facts.setText(result.facts * (alone is None))
        sheet.meanings.setText(
            "\n\n".join(result.meanings) if step == 0 and 1 < len(result.meanings) < 9 else ""
        )
        sheet.show_panels(sheet.intervals, worked=False, needs_plot=alone is not None)
        sheet.table.mark_lines(np.array([self._first_line + result.term.place]))
        self.say(result.sentence if alone is None else result.alone_sentence)
