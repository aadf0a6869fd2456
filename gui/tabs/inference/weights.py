"""Every weight as a table and as intervals, and then the working of the chosen one."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.tabs.inference.weights import WeightsPage, weights_page
from engine.working.digits import MOST_DECIMALS
from gui.tabs.inference.base import InferenceView
from gui.tabs.inference.weight_plots import IntervalsPlot, TCurvePlot
from gui.theme import theme
from gui.widgets.controls import NumberField
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.plot import Plot
from gui.widgets.text import Label
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working

_Places = dict[QWidget, tuple[int, int, int, int]]

_GAP = 10
_PLOT_WIDTH = 22  # in text sizes


class WeightPanels(QWidget):
    """The table, the facts under it, a plot, and the working or the meanings beside that."""

    def __init__(self) -> None:
        super().__init__()
        self.table, self.facts = WorkedTableView("The weights"), Label(wrap=True)
        self.intervals, self.curve, self.scatter = IntervalsPlot(), TCurvePlot(), FitPlot()
        self.working, self.meanings = Working(sentences=False), Label(wrap=True)
        self._plots = (self.intervals, self.curve, self.scatter)
        self._plot: Plot = self.intervals
        self._worked = self._needs_plot = False
        for panel in (self.table, self.facts, *self._plots, self.working, self.meanings):
            panel.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 200)

    def show_panels(self, plot: Plot, worked: bool, needs_plot: bool = False) -> None:
        """With `needs_plot`, it is the table that goes when there is room for only one of the two."""
        self._plot, self._worked, self._needs_plot = plot, worked, needs_plot
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        places = self._beside_working() if self._worked else self._beside_table()
        for panel in (self.table, self.facts, *self._plots, self.working, self.meanings):
            panel.setVisible(panel in places)
            if panel in places:
                panel.setGeometry(*places[panel])

    def _beside_working(self) -> _Places:
        width, presenter = self.width(), theme().presenter
        top, left = 0 if presenter else self.table.natural_height + _GAP, round(0.52 * width)
        height = self.height() - top
        row: _Places = {} if presenter else {self.table: (0, 0, width, top - _GAP)}
        return row | {
            self._plot: (0, top, left, height),
            self.working: (left + _GAP, top, width - left - _GAP, height),
        }

    def _beside_table(self) -> _Places:
        """The plot goes under a short table, or else beside a narrow one. A large table has all the room."""
        width, height, text = self.width(), self.height(), theme().text_size
        lines, natural = len(self.table.table), self.table.natural_height

        facts = self.facts.heightForWidth(width) + _GAP // 2 if self.facts.text() else 0
        tall = min(natural, height - facts)
        places: _Places = {self.table: (0, 0, width, tall), self.facts: (0, tall, width, facts)}
        top = tall + facts + _GAP
        if height - top >= (4.5 + 1.2 * lines) * text:
            side, tall = round(0.42 * width), min(height - top, (10 + 4 * lines) * text)
            if theme().presenter or not self.meanings.text() or self.meanings.heightForWidth(side) > tall:
                return places | {self._plot: (0, top, width, tall)}
            words = (width - side, top, side, tall)
            return places | {self._plot: (0, top, width - side - _GAP, tall), self.meanings: words}
        left = self.table.natural_width + _GAP
        if width - left >= _PLOT_WIDTH * text:
            return {
                self.table: (0, 0, left - _GAP, tall),
                self._plot: (left, 0, width - left, height - facts),
                self.facts: (0, height - facts, width, facts),
            }
        return {self._plot: (0, 0, width, height)} if self._needs_plot else places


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
        self.sheet = WeightPanels()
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
