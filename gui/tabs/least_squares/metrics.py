"""MAE, MSE, RMSE and R² from the table of residuals."""

from engine.tabs.least_squares.given import scorable_columns
from engine.tabs.least_squares.metrics import MetricsPage, metrics_page
from gui.tabs.least_squares.base import LeastSquaresView
from gui.tabs.least_squares.working_panels import WorkingPanels
from gui.widgets.controls import Choice
from gui.widgets.plot.lines import Rule


class MetricsView(LeastSquaresView[MetricsPage]):
    id = "metrics"
    title = "Metrics"
    compute = staticmethod(metrics_page)
    example = "all-the-metrics"

    def build(self) -> None:
        super().build()
        self.scored = self.controls.add(Choice("Score"))
        self.let_set(self.scored, "given_predictions")
        self.controls.add(self.decimals_control())
        self.test_scores = self.controls.add(self.test_scores_control())
        self.sheet = WorkingPanels("The residuals and their squares")
        self.mean = Rule(self.sheet.plot, "muted", 1.2, dashed=True)
        self.panels.addWidget(self.sheet)
        self.link(self.sheet.table, self.sheet.plot.rows)

    def refresh(self) -> None:
        """Predictions can be scored even where no model can be fitted."""
        if self.isVisible():
            names, given = scorable_columns(self.document), self.settings.given_predictions
            self.scored.set_options(
                {"": "the model's predictions"} | {n: f"predictions in {n}" for n in names}
            )
            self.scored.show_value(given if given in names else "")
        super().refresh()

    @property
    def instead_of_fit(self) -> str:
        return "These predictions are given, not fitted" if self.scored.value else ""

    def draw(self, result: MetricsPage) -> None:
        self.caveat.say_or_hide(result.caveat)
        self.test_scores.setVisible(self.document.split is not None and not self.scored.value)
        self.step_count = len(result.working.steps)
        self.sheet.show_working(result.working)
        self.sheet.plot.show_fit(result.picture, residuals=True)

    def draw_step(self, result: MetricsPage, step: int) -> None:
        current = result.working.steps[step]
        self.sheet.show_step(result.working, step)
        self.mean.set(y=result.working.mean if current.key in ("ss_total", "r2") else None)
        self.say(current.sentence)
