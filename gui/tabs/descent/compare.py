"""Several runs from one start."""

from dataclasses import replace
from typing import get_args

from PySide6.QtWidgets import QWidget

from engine.document.settings.descent import Comparison, Pair
from engine.tabs.descent.compare import MOST_RUNS, ComparePage, compare_page
from gui.tabs.descent.contour_plot import ContourPlot
from gui.tabs.descent.history import CostHistoryPlot
from gui.tabs.descent.line import MovingLinePlot
from gui.tabs.descent.parabola import ParabolaPlot
from gui.tabs.descent.path_layers import STYLES
from gui.tabs.descent.playing import PanelPlace, PlayingView
from gui.tabs.descent.run_controls import RunControls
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


class CompareView(PlayingView[ComparePage]):
    id = "compare"
    title = "Compare runs"
    compute = staticmethod(compare_page)
    roomy_size = (0, 520)

    def build(self) -> None:
        super().build()
        self.contour_plot, self.parabola, self.history, self.line = (
            ContourPlot(),
            ParabolaPlot(),
            CostHistoryPlot(),
            MovingLinePlot(),
        )
        self.second_contour_plot = ContourPlot("The contours after standardizing", STYLES[1:2])
        self.close_up = ContourPlot("The contours near the minimum")
        self.adopt(
            self.contour_plot, self.second_contour_plot, self.close_up, self.parabola, self.history, self.line
        )
        self.link(self.line.rows)
        self.legend = [Label(tone=colour) for _, colour, _ in STYLES]
        legend = Flow(gap=theme().text_size)
        for label in self.legend:
            legend.addWidget(label)
        self.column.insertLayout(0, legend)
        self._build_controls()

    def _build_controls(self) -> None:
        add, fold = self.controls.add, self.controls.add_more
        add(self.bind_field(Choice("Compare", _COMPARISONS), "comparison"))
        self._run = run = RunControls(self)
        self._rates = [NumberField(run.worded(f"η {sign}"), 1e-300, digits=5) for sign, _, _ in STYLES[:3]]
        for field in self._rates:
            field.changed.connect(self._type_rate)
        rate_steps = self.bind_field(NumberField("Steps each", 1, 1e6, whole=True, digits=4), "rate_steps")
        epochs = self.bind_field(NumberField("Epochs", 1, 10_000, whole=True, digits=3), "epochs")
        self._keep, clear = Button("Keep this run", self._keep_run), Button("Forget them", self._forget_runs)
        self._pair = Choice("Show")
        self.let_set(self._pair, "pair")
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
            fold(run.stretch): ("scaling", "own"),
            fold(run.speed): everywhere,
            fold(run.reset): ("rates", "batches", "own"),
        }

    def refresh(self) -> None:
        # Even when the runs cannot be made, the controls must be those that can fix them.
        for control, comparisons in self._used_in.items():
            if control is not self._pair:
                control.setVisible(self.settings.comparison in comparisons)
        super().refresh()

    def places_for(self, result: ComparePage) -> dict[QWidget, PanelPlace]:
        flat = result.run_comparison.compared[0].drawn_run.cost_surface is None
        contour_plot, comparison = self.parabola if flat else self.contour_plot, result.settings.comparison
        panels: list[QWidget] = [contour_plot, self.history]
        if comparison == "scaling" and not flat:
            panels = [self.contour_plot, self.second_contour_plot]
        elif comparison == "batches" and result.pair == "contours and close-up" and not flat:
            panels = [self.contour_plot, self.close_up]
        elif comparison in ("rates", "batches"):
            detail = self.parabola if comparison == "rates" else self.line
            if self.roomy and detail is not contour_plot:
                return {
                    contour_plot: PanelPlace(0, 1),
                    detail: PanelPlace(1, 1, 0, 6),
                    self.history: PanelPlace(1, 1, 6, 6),
                }
            if result.pair == "detail and cost":
                panels = [detail, self.history]
            elif result.pair == "detail and contours" and detail is not contour_plot:
                panels = [detail, contour_plot]
        return {panel: PanelPlace(column, 1) for column, panel in enumerate(panels)}

    def draw(self, result: ComparePage) -> None:
        run_comparison, settings = result.run_comparison, result.settings
        first, ahead = run_comparison.compared[0].drawn_run, settings.ahead
        self.step_count = run_comparison.last + 1
        self.arrange(result)
        self.show_notes(result.scaling, result.notes)
        stretch = first.stretched(settings.stretch)
        self._show_controls(result, stretch)
        self.contour_plot.cut.set_visible(self.parabola in self.places)
        paths = [entry.descent_path for entry in run_comparison.compared]
        wholes = [path.whole for path in paths]
        if self.second_contour_plot in self.places:
            self.contour_plot.show_contours(first, paths[:1], stretch, ahead, "Raw")
            second = run_comparison.compared[1].drawn_run
            self.second_contour_plot.show_contours(
                second, paths[1:], bool(settings.stretch), ahead, "Standardized"
            )
        elif self.contour_plot in self.places:
            self.contour_plot.show_contours(first, paths, stretch, ahead)
        if self.close_up in self.places:
            self.close_up.show_contours(first, paths, False, ahead, "Close-up", near_minimum=True)
        if self.parabola in self.places:
            self.parabola.show_cut(first, wholes, ahead)
            self.contour_plot.cut.set(*first.cut.ends[:, [first.axes[0], first.axes[-1]]].T)
        if self.history in self.places:
            self.history.show_costs(
                wholes,
                first.run.cost.floor,
                run_comparison.last,
                settings.log_cost,
                ahead,
                run_comparison.epoch,
            )
        if result.line and self.line in self.places:
            self.line.show_line(result.line, first, batched=True)

    def _show_controls(self, result: ComparePage, stretch: bool) -> None:
        run_comparison, settings = result.run_comparison, result.settings
        for index, label in enumerate(self.legend):
            label.setVisible(index < len(run_comparison.compared))
        for index, field in enumerate(self._rates):
            field.show_value(
                run_comparison.compared[index].drawn_run.run.learning_rate
                if index < len(run_comparison.compared)
                else None
            )
        self._run.show_rate(run_comparison.present)
        self._run.stretch.show_value(stretch)
        detail = "Parabola" if settings.comparison == "rates" else "Rows"
        batches = settings.comparison == "batches"
        pairs = [pair for pair in get_args(Pair) if batches or pair != "contours and close-up"]
        self._pair.set_options({pair: pair.replace("detail", detail).capitalize() for pair in pairs})
        self._pair.show_value(result.pair if result.pair in pairs else "contours and cost")
        self._pair.setVisible(batches or (settings.comparison == "rates" and not self.roomy))
        self._keep.setEnabled(result.plan not in settings.runs)
        self.playback.jump.rename("Rows read" if run_comparison.epoch else "Step")

    def draw_numbers(self, result: ComparePage, step: int) -> str:
        told = step == result.run_comparison.last
        for label, (sign, _, _), entry in zip(
            self.legend, STYLES, result.run_comparison.compared, strict=False
        ):
            label.setText(f"{sign} {entry.label_at(told)}")
        self.say(result.run_comparison.sentence if told else "Every run begins at the same start.")
        return result.run_comparison.readout(step)

    def draw_motion(self, result: ComparePage, position: float) -> None:
        descent_paths = [entry.descent_path for entry in result.run_comparison.compared]
        path_parts = [descent_path.until(position) for descent_path in descent_paths]
        if self.second_contour_plot in self.places:
            self.contour_plot.reach(path_parts[:1], position)
            self.second_contour_plot.reach(path_parts[1:], position)
        elif self.contour_plot in self.places:
            self.contour_plot.reach(path_parts, position)
        if self.close_up in self.places:
            self.close_up.reach(path_parts, position)
        if self.parabola in self.places:
            self.parabola.paths.reach(path_parts)
        if self.history in self.places:
            self.history.reach(path_parts, position)
        if self.line in self.places:
            batches = [
                descent_path.run.batch(descent_path.step_at(position)) for descent_path in descent_paths
            ]
            self.line.reach([path_part.points[-1] for path_part in path_parts], batches)

    def _type_rate(self) -> None:
        rates = tuple(field.value for field in self._rates if field.value is not None)
        self.change(self._run.worded("Change η"), replace(self.settings, rates=rates))

    def _keep_run(self) -> None:
        if self.result:
            runs = (*self.settings.runs, self.result.plan)[1 - MOST_RUNS :]
            self.change("Keep this run", replace(self.settings, runs=runs))

    def _forget_runs(self) -> None:
        self.change("Forget the kept runs", replace(self.settings, runs=()))
