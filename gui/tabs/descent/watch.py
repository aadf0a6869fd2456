"""One run, in linked pictures."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.document.settings.descent import Companion
from engine.tabs.descent.arithmetic import arithmetic_at
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.watch import WatchPage, watch_page
from gui.tabs.descent.arithmetic import ArithmeticPanel, StepsTable
from gui.tabs.descent.contour_plot import ContourPlot
from gui.tabs.descent.history import CostHistoryPlot
from gui.tabs.descent.line import MovingLinePlot
from gui.tabs.descent.parabola import ParabolaPlot
from gui.tabs.descent.path_layers import STYLES
from gui.tabs.descent.playing import Place, PlayingView
from gui.tabs.descent.run_controls import RunControls
from gui.tabs.descent.surface_plot import SurfacePlot
from gui.tabs.descent.weights import WeightsPlot
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Toggle

_COMPANIONS: dict[Companion, str] = {
    "line": "The line",
    "cost": "Cost history",
    "arithmetic": "The arithmetic",
    "steps": "Table of steps",
    "weights": "Every weight",
}


class WatchView(PlayingView[WatchPage]):
    id = "watch"
    title = "Watch it descend"
    compute = staticmethod(watch_page)
    example = "one-step"
    usual_step = 0
    roomy_size = (1480, 700)

    def build(self) -> None:
        super().build()
        self.contour_plot, self.surface_plot, self.parabola = (
            ContourPlot(styles=STYLES[:1]),
            SurfacePlot(),
            ParabolaPlot(),
        )
        self.line, self.history, self.weights = MovingLinePlot(), CostHistoryPlot(), WeightsPlot()
        self.arithmetic, self.steps = ArithmeticPanel(), StepsTable(self.go_to_step)
        self.contour_plot.allow_dragging(self._drag_on_contours, self.workspace.end_drag)
        self.line.allow_dragging(self._drag_line, self.workspace.end_drag)
        self.link(self.line.rows, self.arithmetic.table)
        self._companions: dict[Companion, QWidget] = {
            "line": self.line,
            "cost": self.history,
            "arithmetic": self.arithmetic,
            "steps": self.steps,
            "weights": self.weights,
        }
        self.adopt(self.contour_plot, self.surface_plot, self.parabola, *self._companions.values())
        self._seen: DrawnRun | None = None  # outlasts the result, so that an unusable start can be retyped
        self._build_controls()

    def _build_controls(self) -> None:
        self._run = RunControls(self)
        self.controls.add(self._run.rate)
        self._starts = [self.controls.add(NumberField(f"Start {name}")) for name in "wb"]
        for axis, field in enumerate(self._starts):
            field.changed.connect(partial(self._type_start, axis))
        self.controls.add(self._run.standardize)
        self._companion = self.controls.add(self.bind_field(Choice("Show", _COMPANIONS), "companion"))
        self._axes = [
            self.controls.add_more(self.bind_field(Choice(name), name.lower())) for name in ("Across", "Up")
        ]
        self.controls.add(self.bind_field(Toggle("3-D surface"), "surface"))
        self.controls.add_more(self._run.stretch)
        self.controls.add_more(self._run.log_cost)
        self._one_at_a_time = self.controls.add_more(
            self.bind_field(Toggle("What if w moved first?"), "one_at_a_time")
        )
        self._run.fold_away()

    def places_for(self, result: WatchPage) -> dict[QWidget, Place]:
        bowl = self.surface_plot if result.settings.surface else self.contour_plot
        main = bowl if result.drawn_run.cost_surface else self.parabola
        if not self.roomy:
            companion = self._companions[result.settings.companion]
            if companion in (self.arithmetic, self.steps):
                return {main: Place(0, 4), companion: Place(1, 5 if theme().presenter else 4)}
            return {main: Place(0, 6 if main is self.surface_plot else 4), companion: Place(1, 4)}
        plots = [self.line, self.history, *([self.weights] if result.drawn_run.run.cost.terms > 1 else [])]
        rows = 12 // len(plots)
        return {
            main: Place(0, 7),
            **{plot: Place(1, 5, index * rows, rows) for index, plot in enumerate(plots)},
            self.arithmetic: Place(2, 5, 0, 9),
            self.steps: Place(2, 5, 9, 3),
        }

    def draw(self, result: WatchPage) -> None:
        seen, settings = result.drawn_run, result.settings
        run, wholes, ahead = seen.run, [seen.descent_path.whole], settings.ahead
        self._seen = seen
        self.step_count = run.steps + 1
        self.arrange(result)
        self.note.say_or_hide(result.notes)
        stretch = seen.stretched(settings.stretch)
        self._show_controls(seen, stretch)
        if self.contour_plot in self.places:
            self.contour_plot.show_contours(seen, wholes, stretch, ahead)
        if self.surface_plot in self.places:
            self.surface_plot.show_surface(seen, ahead)
        if self.parabola in self.places:
            self.parabola.show_cut(seen, wholes, ahead)
        if self.line in self.places:
            self.line.show_line(result.line, seen, run.steps_per_epoch > 1)
        if self.history in self.places:
            self.history.show_costs(wholes, run.cost.floor, run.steps, settings.log_cost, ahead)
        if self.weights in self.places:
            self.weights.show_weights(seen, ahead)

    def _show_controls(self, seen: DrawnRun, stretch: bool) -> None:
        self._run.show_run(seen)
        self._run.stretch.show_value(stretch)
        self._companion.setVisible(not self.roomy)
        self._one_at_a_time.setVisible(self.arithmetic in self.places)
        keys = seen.parameters.keys
        for axis, (field, choice) in enumerate(zip(self._starts, self._axes, strict=True)):
            field.setVisible(axis < len(seen.axes))
            choice.setVisible(len(keys) > 2)
            if axis < len(seen.axes):
                field.rename(f"Start {seen.parameters.reported(seen.axes[axis]).text}")
                field.field.setAccessibleName(field.name)
                field.show_value(seen.start[seen.axes[axis]])
                choice.set_names(keys)
                choice.show_value(keys[seen.axes[axis]])

    def draw_numbers(self, result: WatchPage, step: int) -> str:
        seen, settings = result.drawn_run, result.settings
        if settings.ahead or step == seen.run.steps:
            self.say(seen.verdict.sentence, seen.verdict.tone)
        else:
            self.say(seen.invitation)
        if self.arithmetic in self.places:
            self.arithmetic.show_arithmetic(arithmetic_at(seen, step), settings.one_at_a_time)
        if self.steps in self.places:
            self.steps.show_steps(seen, step, settings.ahead)
        return seen.readout(step)

    def draw_motion(self, result: WatchPage, position: float) -> None:
        seen = result.drawn_run
        path_part, step = seen.descent_path.until(position), seen.descent_path.step_at(position)
        if self.contour_plot in self.places:
            self.contour_plot.paths.reach([path_part])
            across, up = path_part.points[-2, list(seen.axes)].tolist()
            self.contour_plot.show_gradient((across, up), seen.uphill(step))
        if self.surface_plot in self.places:
            self.surface_plot.reach(path_part)
        if self.parabola in self.places:
            self.parabola.paths.reach([path_part])
        if self.line in self.places:
            self.line.reach([path_part.points[-1]], [seen.run.batch(step)])
        if self.history in self.places:
            self.history.reach([path_part], position)
        if self.weights in self.places:
            self.weights.reach(path_part)

    def _move_start(self, start: tuple[float, ...], dragging: bool = True) -> None:
        assert self._seen
        settings = self.settings.starting_at(start, self._seen.run.cost.terms)
        self.change("Move the start", settings, dragging=dragging)

    def _type_start(self, axis: int, value: float) -> None:
        if self._seen:
            self._move_start(self._seen.start_with(axis, value), dragging=False)

    def _drag_on_contours(self, across: float, up: float) -> None:
        if self._seen:
            self._move_start(self._seen.start_dragged_to(across, up))

    def _drag_line(self, start: tuple[float, ...]) -> None:
        if self._seen:
            if self.step:
                self.go_to_step(0)
            self._move_start(start)
