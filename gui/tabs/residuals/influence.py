"""Which rows move the fit, and the fit without the chosen one."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from engine.arrays import Ints
from engine.document.settings.residuals import SORT_TITLES
from engine.numbers import format_number
from engine.tabs.residuals.influence import SORTED_COLUMNS, InfluencePage, chosen_row, influence_page
from gui.tabs.residuals.base import ResidualsView
from gui.tabs.residuals.panel import Titled
from gui.tabs.residuals.plots import ComparisonPlot, RowPointsPlot
from gui.theme import theme
from gui.widgets.controls import Choice, Toggle
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Key, span
from gui.widgets.text import Button
from gui.widgets.worked_table import WorkedTableView


class InfluenceView(ResidualsView[InfluencePage]):
    id = "influence"
    title = "Influence"
    compute = staticmethod(influence_page)

    def build(self) -> None:
        self.exclude_button = Button("Exclude the row")
        self.controls.add(self.bind_field(Choice("Sort by", SORT_TITLES), "sort_by"))
        self.controls.add(self.bind_field(Toggle("Largest first"), "descending"))
        self.plot = RowPointsPlot("Leverage against residual")
        self.contours = [Line(self.plot, "ink", 1.3, dashed=dashed) for dashed in (True, False)]
        self.plot.layers.sort(key=lambda layer: layer is self.plot.marks)  # labels on top
        self.comparison_plot = ComparisonPlot()
        self.weights_table = WorkedTableView("The weights with and without the row")
        self.weights_panel = Titled(self.weights_table)
        self.table = WorkedTableView("Influence of each row")
        self.table.heading_clicked.connect(self._sort)
        self.link(self.plot.rows, self.comparison_plot.rows, self.table)
        side = QWidget()
        side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.comparison_plot, 5)
        column.addWidget(self.weights_panel, 5)
        column.addWidget(self.exclude_button)
        column.addWidget(self.table, 4)
        self.table.setVisible(not theme().presenter)
        self.body.addWidget(self.plot, 6)
        self.body.addWidget(side, 6 if theme().presenter else 5)

    def draw(self, result: InfluencePage) -> None:
        found = result.influence
        self.plot.show_points(found.cloud)
        x = np.concatenate([found.contour_x, [np.nan], found.contour_x])
        for line, y in zip(self.contours, found.contours.values(), strict=True):
            line.set(x, np.concatenate([y, [np.nan], -y]))
        lower, upper = map(format_number, found.contours)
        key: Key = [("┅", "ink", f"Cook's distance {lower}"), ("━", "ink", upper)]
        self.plot.set_heading(result.scope.capitalize(), key)
        self.plot.frame((0.0, span(found.cloud.x, [0])[1]), span(found.cloud.y, [-2, 2]))
        self.table.show_table(result.table)
        self.comparison_plot.setVisible(bool(found.picture))
        self.weights_panel.setVisible(not found.picture)

    def draw_selection(self, result: InfluencePage, row_numbers: Ints) -> None:
        chosen = chosen_row(result.influence, row_numbers, result.symbols)
        if chosen.comparison.picture:
            self.comparison_plot.show_comparison(chosen.comparison)
        else:
            self.weights_panel.heading.setText(f"The weights and {chosen.comparison.left_out}")
            self.weights_table.show_table(chosen.comparison.table)
            self.weights_panel.setMaximumHeight(self.weights_table.natural_height + 3 * theme().text_size)
        self.exclude_button.retitle(f"Exclude {chosen.comparison.left_out}")
        self.exclude_button.action = partial(self.exclude, chosen.row_number)
        self.say(chosen.sentence, "warning" if chosen.influential else "ink")

    def _sort(self, column: int) -> None:
        settings, sort_by = self.settings, SORTED_COLUMNS[column]
        descending = not settings.descending if sort_by == settings.sort_by else True
        self.change("Sort the rows", replace(settings, sort_by=sort_by, descending=descending))
