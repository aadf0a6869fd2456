"""Several runs from one start."""

from dataclasses import replace
from typing import get_args

from PySide6.QtWidgets import QWidget

from engine.project.document import Document
from engine.project.settings.descent import Comparison, DescentSettings, Pair
from engine.project.tabs.descent import Comparing, comparing
from engine.teaching.descent.compare import (
    MOST_RUNS,
    Race,
)
from engine.teaching.notation import Notation
from gui.tabs.descent.ground import Ground
from gui.tabs.descent.history import History
from gui.tabs.descent.line import LinePlot
from gui.tabs.descent.parabola import Parabola
from gui.tabs.descent.playing import Place, PlayingView
from gui.tabs.descent.run_controls import RunControls
from gui.tabs.descent.trail import STYLES
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField
from gui.widgets.flow import Flow
from gui.widgets.text import Button, Label

_COMPARISONS: dict[Comparison, str] = {
    "rates": "Three learning rates",
    "scaling": "Raw and standardized",
    "batches": "Batch, mini-batch, stochastic",
    "own": "Your own runs",
}


class CompareView(PlayingView[Comparing]):
    id = "compare"
    title = "Compare runs"
    roomy_size = (0, 520)

    def build(self) -> None:
        super().build()
        self.ground, self.parabola, self.history, self.line = Ground(), Parabola(), History(), LinePlot()
        self.second_ground = Ground("The contours after standardizing", STYLES[1:2])
        self.adopt(self.ground, self.second_ground, self.parabola, self.history, self.line)
        self.link(self.line.rows)
        self.legend = [Label(tone=colour) for _, colour, _ in STYLES]
        legend = Flow(gap=theme().text_size)
        for label in self.legend:
            legend.addWidget(label)
        self.column.insertLayout(1, legend)
        self._build_controls()

    def _build_controls(self) -> None:
        add, fold = self.controls.add, self.controls.add_more
        add(self.bind_field(Choice("Compare", _COMPARISONS), "comparison"))
        self._run = run = RunControls(self)
        self._rates = [NumberField(f"η {sign}", 1e-300, digits=5) for sign, _, _ in STYLES[:3]]
        for field in self._rates:
            field.changed.connect(self._type_rate)
        rate_steps = self.bind_field(NumberField("Steps each", 1, 1e6, whole=True, digits=4), "rate_steps")
        epochs = self.bind_field(NumberField("Epochs", 1, 10_000, whole=True, digits=3), "epochs")
        self._keep, clear = Button("Keep this run", self._keep_run), Button("Forget them", self._forget_runs)
        self._pair = self.bind_field(Choice("Show"), "pair")
        everywhere = tuple(_COMPARISONS)
        self._used_in: dict[QWidget, tuple[Comparison, ...]] = {
            **{add(field): ("rates",) for field in self._rates},
            add(run.rate): ("batches", "own"),
            add(epochs): ("batches",),
            add(run.standardize): ("rates", "batches", "own"),
            add(self._keep): ("own",),
            add(self._pair): ("rates", "batches"),
            fold(clear): ("own",),
            fold(rate_steps): ("rates",),
            fold(run.steps): ("own",),
            fold(run.method): ("own",),
            fold(run.batch_size): ("batches", "own"),
            fold(run.seed): ("batches", "own"),
            fold(run.log_cost): ("rates", "batches", "own"),
            **{fold(control): everywhere for control in (run.stretch, run.speed, run.ahead, run.reset)},
        }

    @staticmethod
    def compute(document: Document, notation: Notation) -> Comparing:
        return comparing(document, notation)

    def refresh(self) -> None:
        # Even when the runs cannot be made, the controls must be those that can mend them.
        for control, comparisons in self._used_in.items():
            if control is not self._pair:
                control.setVisible(self.settings.comparison in comparisons)
        super().refresh()

    def places_for(self, result: Comparing) -> dict[QWidget, Place]:
        flat = result.race.lanes[0].watch.terrain is None
        ground, comparison = self.parabola if flat else self.ground, result.settings.comparison
        panels: list[QWidget] = [ground, self.history]
        if comparison == "scaling" and not flat:
            panels = [self.ground, self.second_ground]
        elif comparison in ("rates", "batches"):
            detail = self.parabola if comparison == "rates" else self.line
            if self.roomy and detail is not ground:
                return {ground: Place(0, 1), detail: Place(1, 1, 0, 6), self.history: Place(1, 1, 6, 6)}
            if result.settings.pair == "detail and cost":
                panels = [detail, self.history]
            elif result.settings.pair == "detail and contours" and detail is not ground:
                panels = [detail, ground]
        return {panel: Place(column, 1) for column, panel in enumerate(panels)}

    def draw(self, result: Comparing) -> None:
        race, settings = result.race, result.settings
        first, ahead = race.lanes[0].watch, settings.ahead
        self.step_count = race.last + 1
        self.arrange(result)
        self.note.say_or_hide(result.notes)
        stretch = first.stretched(settings.stretch)
        self._show_controls(race, settings, stretch)
        self.ground.cut.set_visible(self.parabola in self.places)
        wholes = [lane.track.whole for lane in race.lanes]
        if self.second_ground in self.places:
            self.ground.show_ground(first, wholes[:1], stretch, ahead, "Raw")
            second = race.lanes[1].watch
            self.second_ground.show_ground(second, wholes[1:], bool(settings.stretch), ahead, "Standardized")
        elif self.ground in self.places:
            self.ground.show_ground(first, wholes, stretch, ahead)
        if self.parabola in self.places:
            self.parabola.show_cut(first, wholes, ahead)
            self.ground.cut.set(*first.cut.ends[:, [first.axes[0], first.axes[-1]]].T)
        if self.history in self.places:
            self.history.show_costs(
                wholes, first.run.cost.floor, race.last, settings.log_cost, ahead, race.epoch
            )
        if result.line and self.line in self.places:
            self.line.show_line(result.line, first, batched=True)

    def _show_controls(self, race: Race, settings: DescentSettings, stretch: bool) -> None:
        for index, (label, (sign, _, _)) in enumerate(zip(self.legend, STYLES, strict=True)):
            label.setVisible(index < len(race.lanes))
            label.setText(f"{sign} {race.lanes[index].label}" if index < len(race.lanes) else "")
        for index, field in enumerate(self._rates):
            field.show_value(race.lanes[index].watch.run.learning_rate if index < len(race.lanes) else None)
        self._run.show_rate(race.present)
        self._run.stretch.show_value(stretch)
        detail = "Parabola" if settings.comparison == "rates" else "Rows"
        self._pair.set_options({pair: pair.replace("detail", detail).capitalize() for pair in get_args(Pair)})
        self._pair.setVisible(settings.comparison in self._used_in[self._pair] and not self.roomy)
        self._keep.setEnabled(settings.plan not in settings.runs)
        self.transport.jump.rename("Rows read" if race.epoch else "Step")

    def draw_numbers(self, result: Comparing, step: int) -> str:
        told = result.settings.ahead or step == result.race.last
        self.say(result.race.sentence if told else "Every run begins at the same start.")
        return result.race.readout(step)

    def draw_motion(self, result: Comparing, position: float) -> None:
        tracks = [lane.track for lane in result.race.lanes]
        traces = [track.until(position) for track in tracks]
        if self.second_ground in self.places:
            self.ground.trails.reach(traces[:1])
            self.second_ground.trails.reach(traces[1:])
        elif self.ground in self.places:
            self.ground.trails.reach(traces)
        if self.parabola in self.places:
            self.parabola.trails.reach(traces)
        if self.history in self.places:
            self.history.reach(traces, position)
        if self.line in self.places:
            batches = [track.run.batch(track.step_at(position)) for track in tracks]
            self.line.reach([trace.points[-1] for trace in traces], batches)

    def _type_rate(self) -> None:
        rates = tuple(field.value for field in self._rates if field.value is not None)
        self.change("Change η", replace(self.settings, rates=rates))

    def _keep_run(self) -> None:
        runs = (*self.settings.runs, self.settings.plan)[1 - MOST_RUNS :]
        self.change("Keep this run", replace(self.settings, runs=runs))

    def _forget_runs(self) -> None:
        self.change("Forget the kept runs", replace(self.settings, runs=()))
