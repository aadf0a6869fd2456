"""One run, in linked pictures."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.document.settings.descent import Companion
from engine.tabs.descent.arithmetic import arithmetic_at
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.rule import rule_lines
from engine.tabs.descent.watch import WatchPage, watch_page
from gui.tabs.descent.arithmetic import ArithmeticPanel, StepsTable
from gui.tabs.descent.contour_plot import ContourPlot
from gui.tabs.descent.history import CostHistoryPlot
from gui.tabs.descent.line import MovingLinePlot
from gui.tabs.descent.parabola import ParabolaPlot
from gui.tabs.descent.path_layers import STYLES
from gui.tabs.descent.playing import PanelPlace, PlayingView
from gui.tabs.descent.rule import RuleStrip
from gui.tabs.descent.run_controls import RunControls
from gui.tabs.descent.surface_plot import SurfacePlot
from gui.tabs.descent.weight_bars import WeightBarsPlot
from gui.tabs.descent.weights import WeightsPlot
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.text import Button

_COMPANIONS: dict[Companion, str] = {
    "line": "The data",
    "cost": "Cost history",
    "steps": "Table of steps",
    "weights": "Every weight",
}
_FEW_ROWS = 3
_TALL = 850  # pixels, from which presenter mode has room for a picture over the table of rows


class WatchView(PlayingView[WatchPage]):
    id = "watch"
    title = "Watch it descend"
    compute = staticmethod(watch_page)
    example = "one-step"
    usual_step = 0
    roomy_size = (1300, 700)

    def build(self) -> None:
        super().build()
        self.contour_plot, self.surface_plot, self.parabola = (
            ContourPlot(styles=STYLES[:1]),
            SurfacePlot(),
            ParabolaPlot(),
        )
        self.line, self.history, self.weights = MovingLinePlot(), CostHistoryPlot(STYLES[:1]), WeightsPlot()
        self.bars, self.rule = WeightBarsPlot(), RuleStrip()
        self.column.addWidget(self.rule)
        self.arithmetic, self.steps = ArithmeticPanel(), StepsTable(self.go_to_step)
        self.contour_plot.allow_dragging(self._drag_on_contours, self.workspace.end_drag)
        self.line.allow_dragging(self._drag_line, self.workspace.end_drag)
        self.link(self.line.rows, self.arithmetic.table)
        self._companions: dict[Companion, QWidget] = {
            "line": self.line,
            "cost": self.history,
            "steps": self.steps,
            "weights": self.weights,
        }
        self.adopt(self.contour_plot, self.surface_plot, self.parabola, self.bars)
        self.adopt(self.arithmetic, self.arithmetic.table, *self._companions.values())
        self._line = self._last_line = 0  # of the worked step
        self._worked: int | None = None  # the step that `_line` belongs to
        self._whole = False  # all of its lines, until the next press
        self._seen: DrawnRun | None = None  # outlasts the result, so that an unusable start can be retyped
        self._build_controls()

    def _build_controls(self) -> None:
        self._run = RunControls(self)
        self.controls.add(self._run.rate)
        self.controls.add(self._run.standardize)
        self._companion, self._contours = Choice("Show", _COMPANIONS), Toggle("Contours")
        self.let_set(self.controls.add(self._companion, spare=True), "companion")
        self.let_set(self.controls.add(self._contours, spare=True), "contours")
        self._surface = self.controls.add(self.bind_field(Toggle("3-D surface"), "surface"), spare=True)
        fold = self.controls.add_more
        self._starts = [fold(NumberField(f"Start {name}")) for name in "wb"]
        for axis, field in enumerate(self._starts):
            field.changed.connect(partial(self._type_start, axis))
        self._axes = [fold(self.bind_field(Choice(name), name.lower())) for name in ("Across", "Up")]
        self._run.fold_away()
        self._one_at_a_time = self.bind_field(Toggle("What if w moved first?"), "one_at_a_time")
        for control in (self._run.ahead, self._run.stretch, self._run.log_cost, self._one_at_a_time):
            fold(control)
        fold(self._run.reset)
        self._next_line = Button("Next line", lambda: self.advance(1), primary=True)
        self._work = Button("Worked step", self._toggle_working)
        self._work.setCheckable(True)
        self._next_line.hide()
        self.footer.addWidget(self._next_line)
        self.footer.addWidget(self._work)

    def places_for(self, result: WatchPage) -> dict[QWidget, PanelPlace]:
        bowl = self.surface_plot if result.settings.surface else self.contour_plot
        main = self.parabola if not result.drawn_run.cost_surface else bowl if result.contours else self.bars
        presenter = theme().presenter
        if result.settings.companion == "arithmetic":
            working: dict[QWidget, PanelPlace] = {self.arithmetic: PanelPlace(1, 7 if presenter else 6)}
            if self.short or (presenter and self.height() < _TALL):
                if self.short or result.drawn_run.run.batch_size > _FEW_ROWS:
                    return working | {self.arithmetic.table: PanelPlace(0, 5)}
                return working | {
                    self.arithmetic.table: PanelPlace(0, 5, 0, 5),
                    self.line: PanelPlace(0, 5, 5, 7),
                }
            return working | {main: PanelPlace(0, 5, 0, 7), self.arithmetic.table: PanelPlace(0, 5, 7, 5)}
        companion = self._companions[result.settings.companion]
        if self.roomy or (main is self.bars and not presenter and not self.short):
            upper = self.line if companion is self.history else companion
            return {
                main: PanelPlace(0, 5),
                upper: PanelPlace(1, 4, 0, 7),
                self.history: PanelPlace(1, 4, 7, 5),
            }
        return {main: PanelPlace(0, 6 if main is self.surface_plot else 5), companion: PanelPlace(1, 4)}

    def draw(self, result: WatchPage) -> None:
        seen, settings = result.drawn_run, result.settings
        run, wholes, ahead = seen.run, [seen.descent_path.whole], settings.ahead
        self._seen = seen
        self.step_count = run.steps + 1
        self.arrange(result)
        self.show_notes(result.scaling, result.notes)
        stretch = seen.stretched(settings.stretch)
        self._show_controls(result, stretch)
        if self.contour_plot in self.places:
            self.contour_plot.show_contours(seen, [seen.descent_path], stretch, ahead)
        if self.bars in self.places:
            self.bars.show_goals(seen)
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

    def _show_controls(self, result: WatchPage, stretch: bool) -> None:
        seen, settings = result.drawn_run, result.settings
        self._run.show_run(seen)
        self._run.stretch.show_value(stretch)
        self._run.stretch.setVisible(self.contour_plot in self.places)
        self._run.log_cost.setVisible(self.history in self.places)
        working = self.arithmetic in self.places
        self._companion.show_value(settings.companion)
        self._companion.setVisible(not working)
        self._contours.show_value(result.contours)
        self._contours.setVisible(seen.run.cost.terms > 1 and seen.run.cost.size > 2)
        self._surface.setVisible(result.contours and seen.cost_surface is not None)
        self._one_at_a_time.setVisible(working)
        self._work.setChecked(working)
        self._next_line.setVisible(working and settings.line_by_line and not theme().presenter)
        keys = seen.parameters.keys
        for axis, (field, choice) in enumerate(zip(self._starts, self._axes, strict=True)):
            field.setVisible(axis < len(seen.axes))
            choice.setVisible(len(keys) > 2 and result.contours)
            if axis < len(seen.axes):
                field.rename(f"Start {seen.parameters.reported(seen.axes[axis]).text}")
                field.field.setAccessibleName(field.name)
                field.show_value(seen.start[seen.axes[axis]])
                choice.set_names(keys)
                choice.show_value(keys[seen.axes[axis]])

    def draw_numbers(self, result: WatchPage, step: int) -> str:
        seen, settings = result.drawn_run, result.settings
        if seen.decided(step):
            self.say(seen.verdict.sentence, seen.verdict.tone)
        else:
            self.say(seen.invitation)
        updated = self._draw_working(result, step) if self.arithmetic in self.places else True
        self.rule.show_rule(rule_lines(seen, step), with_numbers=updated)
        if self.steps in self.places:
            self.steps.show_steps(seen, step, settings.ahead)
        return seen.readout(step)

    def _draw_working(self, result: WatchPage, step: int) -> bool:
        """Returns whether the lines have reached the update, which the rule would otherwise give away."""
        arithmetic, settings = arithmetic_at(result.drawn_run, step), result.settings
        lines = arithmetic.working.steps if arithmetic.working else ()
        self._last_line = max(len(lines) - 1, 0)
        if self.playing or self._whole or not settings.line_by_line:
            self._line = self._last_line
        elif step != self._worked:
            self._line = 0
        self._line, self._worked = min(self._line, self._last_line), step
        self.arithmetic.show_arithmetic(arithmetic, settings.one_at_a_time, self._line)
        if lines and settings.line_by_line and not self.playing:
            self.say(lines[self._line].sentence)
        return any(line.key.startswith("update") for line in lines[: self._line + 1])

    @property
    def lines_to_come(self) -> bool:
        return self.arithmetic in self.places and self._line < self._last_line

    def start_step(self, whole: bool) -> None:
        self._worked, self._whole = None, whole
        if self.settings.line_by_line and not self.busy:
            self.redraw()

    def advance(self, by: int) -> bool:
        """While a step is being worked, through its lines and then to the step next to it."""
        self._whole = False
        if not (self.arithmetic in self.places and self.settings.line_by_line):
            return super().advance(by)
        if 0 <= self._line + by <= self._last_line:
            self._line += by
            self.pause()
        elif 0 <= self.step + by <= self.last_step:
            if by < 0:
                self._line, self._worked = self._last_line, self.step - 1
            self._glide_by(by)
        else:
            return False
        return True

    def _toggle_working(self) -> None:
        self.pause()
        self._worked, self._whole = None, False
        opening = self.settings.companion != "arithmetic"
        settings = replace(self.settings, companion="arithmetic" if opening else "line", line_by_line=opening)
        self.change("Show the worked step" if opening else "Hide the worked step", settings)

    def draw_motion(self, result: WatchPage, position: float) -> None:
        seen = result.drawn_run
        path_part, step = seen.descent_path.until(position), seen.descent_path.step_at(position)
        if self.contour_plot in self.places:
            self.contour_plot.reach([path_part], position)
            self.contour_plot.show_next_step(seen.next_step(step))
        if self.bars in self.places:
            self.bars.reach(path_part)
        if self.surface_plot in self.places:
            self.surface_plot.reach(path_part)
        if self.parabola in self.places:
            self.parabola.paths.reach([path_part])
        if self.line in self.places:
            self.line.reach([path_part.points[-1]], [seen.run.batch(step)])
            self.line.leave_ghosts(step)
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
