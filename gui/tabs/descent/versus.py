"""Descent beside least squares."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from engine.project.document import Document
from engine.teaching.descent.versus import versus_sentence, versus_table
from engine.teaching.descent.watch import Watch
from engine.teaching.notation import Notation
from gui.tabs.descent.playing import Place, PlayingView
from gui.tabs.descent.run_controls import RunControls
from gui.tabs.descent.watch import watched
from gui.tabs.descent.weights import Weights
from gui.theme import theme
from gui.widgets.worked_table import WorkedTableView


@dataclass(frozen=True, eq=False)
class Versus:
    watch: Watch
    ahead: bool
    notes: str


class VersusView(PlayingView[Versus]):
    id = "versus"
    title = "Beside least squares"

    def build(self) -> None:
        super().build()
        self.weights, self.table = Weights(), WorkedTableView("Descent beside least squares")
        self.adopt(self.weights, self.table)
        self._run = RunControls(self)
        self.controls.add(self._run.rate)
        self.controls.add(self._run.standardize)
        self._run.fold_away()

    @staticmethod
    def compute(document: Document, notation: Notation) -> Versus:
        seen = watched(document, notation)
        return Versus(seen, document.settings.descent.ahead, seen.notes(document.model, contours=False))

    def places_for(self, result: Versus) -> dict[QWidget, Place]:
        return {self.weights: Place(0, 3 if theme().presenter else 6), self.table: Place(1, 5)}

    def draw(self, result: Versus) -> None:
        seen = result.watch
        self.step_count = seen.run.steps + 1
        self.arrange(result)
        self.show_note(result.notes)
        self._run.show_run(seen)
        self.weights.show_weights(seen, result.ahead)
        self.say(versus_sentence(seen), "ink" if seen.run.status == "converged" else seen.verdict.tone)

    def draw_numbers(self, result: Versus, step: int) -> str:
        self.table.show_table(versus_table(result.watch, step))
        return ""

    def draw_motion(self, result: Versus, position: float) -> None:
        self.weights.reach(result.watch.track.until(position))
