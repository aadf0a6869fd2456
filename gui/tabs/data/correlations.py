"""The heat map of correlations, beside the scatter plot of the chosen cell."""

from dataclasses import replace
from itertools import zip_longest

from engine.document.document import Document
from engine.document.editing import with_feature
from engine.document.settings.data import DataSettings
from engine.tabs.data.correlations import CorrelationsPage, correlations_page
from gui.tabs.data.edit_plot import scale_of
from gui.tabs.view import View
from gui.theme import theme
from gui.widgets.controls import Toggle
from gui.widgets.heat_map import HeatMap
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Rows
from gui.widgets.text import literal


class CorrelationsView(View[DataSettings, CorrelationsPage]):
    id = "correlations"
    title = "Correlations"
    compute = staticmethod(correlations_page)
    example = "auto"
    settings_type = DataSettings

    def build(self) -> None:
        self.heat_map = HeatMap()
        self.heat_map.picked.connect(self._pick)
        self.plot = Plot("The chosen pair of columns")
        self.rows = Rows(self.plot)
        self.lines = Line(self.plot, "fit"), Line(self.plot, "ink", dashed=True)
        self.link(self.rows)
        self.body.addWidget(self.heat_map, 3)
        self.body.addWidget(self.plot, 2)
        self.controls.add(self.bind_field(Toggle("Only the model's columns"), "model_only"))
        self.controls.add(self.bind_field(Toggle("y on x, and x on y"), "both_lines"))
        self.used = self.controls.add(Toggle("Use as a feature"))
        self.used.edits(self.workspace, self._use)

    def _pick(self, row: str, column: str) -> None:
        self.change("Choose a pair of columns", replace(self.settings, pair=(row, column)))

    def _use(self, document: Document, used: bool) -> Document:
        return (
            with_feature(document, self.result.candidate, used)
            if self.result and self.result.candidate
            else document
        )

    def draw(self, result: CorrelationsPage) -> None:
        self.heat_map.show_correlations(result.correlations)
        self.body.setStretch(1, 4 if len(result.correlations.names) <= 3 else 2)
        self.heat_map.setVisible(not (result.lines and theme().presenter))
        self.heat_map.mark(*result.pair)
        cloud = result.cloud
        self.plot.set_axes(result.x.name, result.y.name, scale_of(result.x), scale_of(result.y))
        key: Key = [("━", "fit", "y on x"), ("┅", "ink", "x on y")]
        self.plot.set_heading(result.heading, key[: len(result.lines)])
        for line, ends in zip_longest(self.lines, result.lines):
            line.set(*ends or ([], []))
        self.rows.set_rows(cloud.x, cloud.y, cloud.row_numbers)
        self.plot.frame(span(cloud.x), span(cloud.y))
        self.used.setVisible(result.candidate is not None)
        self.used.box.setText(literal(f"Use “{result.candidate}” as a feature"))
        self.used.show_value(result.candidate in self.document.model.features)
        self.say(result.sentence)
