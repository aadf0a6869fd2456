"""One large residual plot, from which rows can be picked and excluded."""

from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from engine.arrays import Ints
from engine.assessment.advice import Advice
from engine.assessment.verdicts import ASSUMPTIONS
from engine.document.settings.residuals import KIND_TITLES
from engine.numbers import count_of
from engine.tabs.residuals.inspect import InspectPage, inspect_page
from engine.tabs.residuals.inspection import selected_rows
from engine.tabs.residuals.line_up import PLOTS, LineUp
from gui.state.edits import bring_back_every_row
from gui.tabs.residuals.base import ResidualsView
from gui.tabs.residuals.line_up import LineUpPlot
from gui.tabs.residuals.panel import Titled
from gui.tabs.residuals.plots import ComparisonPlot, GalleryPanel, HistogramPlot, RowPointsPlot
from gui.theme import theme
from gui.widgets.controls import Choice, Toggle
from gui.widgets.text import Button
from gui.widgets.worked_table import WorkedTableView

_PREDICTION, _ORDER = ("prediction", ""), ("order", "")


class InspectView(ResidualsView[InspectPage]):
    id = "inspect"
    title = "Inspect"
    compute = staticmethod(inspect_page)
    usual_step = 0

    def build(self) -> None:
        self.against = self.bind(
            Choice("Against"),
            lambda settings: (settings.against, settings.column if settings.against == "column" else ""),
            lambda settings, chosen: replace(settings, against=chosen[0], column=chosen[1]),
        )
        self.controls.add(self.against)
        self._for_one_plot: list[QWidget] = [
            self.controls.add_more(self.bind_field(Choice("Residuals", KIND_TITLES), "kind")),
            self.controls.add(self.bind_field(Toggle("Examples"), "examples")),
        ]
        self.controls.add(self.bind_field(Toggle("Line-up"), "line_up")).changed.connect(self._hide_real_plot)
        self.pick = self.controls.add(
            Choice("Pick", {0: "none yet"} | {n: f"plot {n}" for n in range(1, PLOTS + 1)})
        )
        self.pick.changed.connect(self._picked)
        self.again = self.controls.add(Button("New line-up", self._line_up_again))
        for name, field in (("Trend", "trend"), ("Spread", "spread"), ("Row numbers", "row_labels")):
            self.controls.add_more(self.bind_field(Toggle(name), field))
        self.plot = RowPointsPlot("Residual plot")
        self.link(self.plot.rows)
        self.histogram, self.gallery = HistogramPlot(sideways=True), GalleryPanel()
        self.side = QStackedWidget()
        self.side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for widget in (self.histogram, self.gallery, self._build_selection(), self._build_exclusion()):
            self.side.addWidget(widget)
        self.onward = self.controls.add(Button("Remedies ›"))
        self.body.addWidget(self.plot, 7)
        self.body.addWidget(self.side, 3)

    def _build_selection(self) -> QWidget:
        self.rows_table = WorkedTableView("The selected rows")
        self.selection_panel = Titled(self.rows_table)
        self.exclude_button = Button("Exclude", self._exclude_selected, primary=True)
        self.selection_panel.column.insertWidget(1, self.exclude_button)
        return self.selection_panel

    def _build_exclusion(self) -> QWidget:
        self.comparison_table = WorkedTableView("The fit before and after")
        self.comparison_plot = ComparisonPlot()
        self.link(self.comparison_plot.rows)
        self.exclusion_panel = Titled(self.comparison_table)
        bring_back = Button("Bring back every row", partial(bring_back_every_row, self.workspace))
        self.exclusion_panel.column.insertWidget(1, bring_back)
        self.exclusion_panel.column.addWidget(self.comparison_plot, 1)
        return self.exclusion_panel

    def draw(self, result: InspectPage) -> None:
        found, settings = result.inspection, result.settings
        columns = {("column", name): name for name in result.columns}
        self.against.set_options({_PREDICTION: "the prediction", _ORDER: "the row order"} | columns)
        self.against.show_value((found.against, found.column))
        self.plot.show_plot(
            found.cloud,
            f"Residuals of the {result.scope}" if result.scope else "Residuals",
            trend=settings.trend,
            spread=settings.spread,
            marks=settings.row_labels,
        )
        self.histogram.show_histogram(found.histogram, "Histogram", self.plot.ranges(found.cloud)[1])
        if result.gallery:
            self.gallery.show_gallery(result.gallery)
        if result.exclusion:
            self.exclusion_panel.heading.setText(f"Excluded: {result.excluded}")
            self.comparison_table.show_table(result.exclusion.table)
            drawn = bool(result.exclusion.picture) and not theme().presenter
            self.comparison_plot.setVisible(drawn)
            self.comparison_table.setMaximumHeight(self.comparison_table.natural_height if drawn else 10**6)
            if result.exclusion.picture:
                self.comparison_plot.show_comparison(result.exclusion)
        self._offer_onward(None if result.line_up else found.advice)
        self._draw_line_up(result.line_up)
        self.say(f"{found.sentence} {found.note}".strip(), "warning" if found.troubled else "ink")

    def _offer_onward(self, advice: Advice | None) -> None:
        self.onward.setVisible(advice is not None and advice.kind not in ("none", "target"))
        if advice and advice.rows:
            self.onward.retitle("See the influence ›")
            self.onward.action = partial(self.see_influence, advice.rows)
        elif advice and advice.assumption:
            self.onward.retitle("See the checklist ›" if advice.kind == "order" else "Remedies ›")
            step = ASSUMPTIONS.index(advice.assumption)
            self.onward.action = partial(self.workspace.go_to, "residuals", "assumptions", step)

    def _draw_line_up(self, line_up: LineUp | None) -> None:
        """A step reveals the real plot, and so does a pick."""
        self.step_count = 2 if line_up else 0
        self.plot.setVisible(not line_up)
        for widget in self._for_one_plot:
            widget.setVisible(not line_up)
        for widget in (self.pick, self.again):
            widget.setVisible(bool(line_up))
        if line_up or "line_up" in vars(self):
            self.line_up.setVisible(bool(line_up))
        if line_up:
            self.line_up.show_line_up(line_up)
            self.pick.show_value(0)

    @cached_property
    def line_up(self) -> LineUpPlot:
        plot = LineUpPlot(self.pick.choose)
        self.body.insertWidget(0, plot, 7)
        return plot

    def draw_step(self, result: InspectPage, step: int) -> None:
        if result.line_up:
            picked = self.pick.value or None
            revealed = bool(step or picked)
            self.line_up.reveal(result.line_up.real if revealed else None, picked)
            self.say(result.line_up.sentence(revealed, picked))

    def _hide_real_plot(self) -> None:
        self.go_to_step(0)

    def _picked(self) -> None:
        self.go_to_step(self.step)

    def _line_up_again(self) -> None:
        self._hide_real_plot()
        self.change("New line-up", replace(self.settings, line_up_seed=self.settings.line_up_seed + 1))

    def draw_selection(self, result: InspectPage, row_numbers: Ints) -> None:
        table = selected_rows(result.inspection.fit, row_numbers) if len(row_numbers) else None
        shown: QWidget = self.histogram
        if table:
            self.rows_table.show_table(table)
            self.selection_panel.heading.setText(f"{count_of(len(table), 'row')} selected")
            self.exclude_button.retitle("Exclude this row" if len(table) == 1 else "Exclude these rows")
            shown = self.selection_panel
        elif result.gallery:
            shown = self.gallery
        elif result.exclusion:
            shown = self.exclusion_panel
        self.side.setCurrentWidget(shown)
        self.side.setVisible(not result.line_up and (self.roomy or shown is not self.histogram))
        self.body.setStretchFactor(
            self.side, 3 if self.roomy or shown is self.gallery else 6 if theme().presenter else 5
        )

    def _exclude_selected(self) -> None:
        if self.rows_table.table.row_numbers is not None:
            self.exclude(self.rows_table.table.row_numbers)
