"""Descent beside least squares."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.project.document import Document
from engine.project.tabs.descent import Watching, watching
from engine.teaching.descent.versus import versus_sentence, versus_table
from engine.teaching.notation import Notation
from gui.tabs.descent.line import LinePlot
from gui.tabs.descent.playing import Place, PlayingView
from gui.tabs.descent.run_controls import RunControls
from gui.tabs.descent.weights import Weights
from gui.theme import theme
from gui.widgets.worked_table import WorkedTableView


class VersusView(PlayingView[Watching]):
    id = "versus"
    title = "Beside least squares"

    def build(self) -> None:
        super().build()
        self.weights, self.table = Weights(), WorkedTableView("Descent beside least squares")
        self.line, self._side = LinePlot(), QWidget()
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

    @staticmethod
    def compute(document: Document, notation: Notation) -> Watching:
        return watching(document, notation, contours=False)

    def places_for(self, result: Watching) -> dict[QWidget, Place]:
        return {self._side: Place(1, 1)} | ({} if theme().presenter else {self.weights: Place(0, 1)})

    def draw(self, result: Watching) -> None:
        seen = result.watch
        self.step_count = seen.run.steps + 1
        self.arrange(result)
        self._side.setMinimumWidth(0)
        self.note.say_or_hide(result.notes)
        self._run.show_run(seen)
        self.weights.show_weights(seen, result.settings.ahead)
        self.line.show_line(result.line, seen, batched=False)
        self.say(versus_sentence(seen), "ink" if seen.run.status == "converged" else seen.verdict.tone)

    def draw_numbers(self, result: Watching, step: int) -> str:
        self.table.show_table(versus_table(result.watch, step))
        self.table.setMaximumHeight(self.table.natural_height)
        # It only widens during a run, so that the pictures hold still.
        self._side.setMinimumWidth(max(self._side.minimumWidth(), min(self.table.natural_width, 540)))
        return ""

    def draw_motion(self, result: Watching, position: float) -> None:
        trace = result.watch.track.until(position)
        self.weights.reach(trace)
        self.line.reach([trace.points[-1]], [None])
