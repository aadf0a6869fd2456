"""Descent beside least squares."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.tabs.descent.versus import versus_page, versus_sentence, versus_table
from engine.tabs.descent.watch import WatchPage
from gui.tabs.descent.line import MovingLinePlot
from gui.tabs.descent.playing import PanelPlace, PlayingView
from gui.tabs.descent.run_controls import RunControls
from gui.tabs.descent.weights import WeightsPlot
from gui.theme import theme
from gui.widgets.worked_table import WorkedTableView


class VersusView(PlayingView[WatchPage]):
    id = "versus"
    title = "Beside least squares"
    compute = staticmethod(versus_page)

    def build(self) -> None:
        super().build()
        self.weights, self.table = WeightsPlot(), WorkedTableView("Descent beside least squares")
        self.line, self._side = MovingLinePlot(), QWidget()
        self.adopt(self.weights, self.line, self._side)
        self.link(self.line.rows)
        # Presenter mode has room for one picture, and it goes under the table.
        below = self.weights if theme().presenter else self.line
        column = QVBoxLayout(self._side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.table, 100)
        column.addWidget(below, 1)
        below.setMinimumHeight(190)
        below.show()
        self._run = RunControls(self)
        self.controls.add(self._run.rate)
        self.controls.add(self._run.standardize)
        self._run.fold_away()

    def places_for(self, result: WatchPage) -> dict[QWidget, PanelPlace]:
        return {self._side: PanelPlace(1, 1)} | (
            {} if theme().presenter else {self.weights: PanelPlace(0, 1)}
        )

    def draw(self, result: WatchPage) -> None:
        seen = result.drawn_run
        self.step_count = seen.run.steps + 1
        self.arrange(result)
        self._side.setMinimumWidth(0)
        self.line.setVisible(not theme().presenter and not self.short)
        self.show_notes(result.scaling, result.notes)
        self._run.show_run(seen)
        self.weights.show_weights(seen, result.settings.ahead)
        self.line.show_line(result.line, seen, batched=False)

    def draw_numbers(self, result: WatchPage, step: int) -> str:
        seen = result.drawn_run
        if seen.decided(step):
            self.say(versus_sentence(seen), "ink" if seen.run.status == "converged" else seen.verdict.tone)
        else:
            self.say(seen.invitation)
        self.table.show_table(versus_table(result.drawn_run, step))
        self.table.setMaximumHeight(self.table.natural_height)
        # It only widens during a run, so that the pictures hold still.
        self._side.setMinimumWidth(max(self._side.minimumWidth(), min(self.table.natural_width, 540)))
        return ""

    def draw_motion(self, result: WatchPage, position: float) -> None:
        path_part = result.drawn_run.descent_path.until(position)
        self.weights.reach(path_part)
        self.line.reach([path_part.points[-1]], [None])
        self.line.leave_ghosts(int(position))
