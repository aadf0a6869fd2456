"""Guess a line, and see what it costs."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.arrays import Ints
from engine.document.document import Document
from engine.tabs.least_squares.line_parts import line_parts
from engine.tabs.least_squares.lines import StraightLine
from engine.tabs.least_squares.your_line import (
    ALL_SQUARES,
    BEST_LINE,
    CANDIDATES,
    ONE_GAP,
    POINTS,
    YourLinePage,
    typed_line,
    with_line,
    with_point_under_line,
    your_line_page,
)
from engine.working.notation import symbols
from gui.state.edits import attempt
from gui.tabs.least_squares.area_bars import AreaBars
from gui.tabs.least_squares.base import LeastSquaresView
from gui.tabs.least_squares.line_plot import YourLinePlot
from gui.theme import theme
from gui.widgets.controls import NumberField, Toggle
from gui.widgets.formula import FormulaLabel
from gui.widgets.text import Button, Label, unbroken_signs
from gui.widgets.worked_table import WorkedTableView


class YourLineView(LeastSquaresView[YourLinePage]):
    id = "your-line"
    title = "Your line"
    compute = staticmethod(your_line_page)
    usual_step = ALL_SQUARES
    roomy_size = (800, 0)

    def build(self) -> None:
        super().build()
        self._build_controls()
        self._dragged: Document | None = None
        self.plot = YourLinePlot(self._move_line, self.workspace.end_drag)
        self.plot.rows.on_move = self._move_point
        self.heading, self.formula, self.numbers = (
            Label(heading=True, wrap=True),
            FormulaLabel(),
            Label(wrap=True, large=not theme().presenter),
        )
        self.errors, self.scores = WorkedTableView("The errors"), WorkedTableView("The scores")
        self.areas, self.side = AreaBars(), QWidget()
        column = QVBoxLayout(self.side)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.heading, self.formula, self.numbers):
            column.addWidget(widget)
        column.addWidget(self.errors, 100)
        column.addWidget(self.scores)
        column.addWidget(self.areas, 100)
        column.addStretch(1)
        self.panels.addWidget(self.plot, 1)
        self.panels.addWidget(self.side)
        self.link(self.plot.rows, self.errors)

    def _build_controls(self) -> None:
        letters, add, more = symbols(self.workspace.notation), self.controls.add, self.controls.add_more
        add(self.feature_control())
        self.intercept = NumberField(f"Intercept {letters.intercept.text}")
        self.slope = NumberField(f"Slope {letters.slope.text}")
        self.intercept.edits(self.workspace, lambda d, value: with_line(d, value, typed_line(d)[1]))
        self.slope.edits(self.workspace, lambda d, value: with_line(d, typed_line(d)[0], value))
        for field in (self.intercept, self.slope)[:: 1 if letters.intercept_first else -1]:
            add(field)
        self.reveal = add(Toggle("Show the best line"))
        self.reveal.changed.connect(self._reveal)
        more(self.bind_field(Toggle("Labels"), "labels"))
        more(self.bind_field(Toggle("Squares"), "squares"))
        more(self.bind_field(Toggle("RMSE and MAE"), "more_scores"))
        table = Toggle("Table of errors")
        more(self.bind_field(table, "error_table"))
        more(Button("Move my line to the best", self._adopt_best))
        more(Button("Reset my line", self._reset))

    @property
    def instead_of_fit(self) -> str:
        hidden = self.busy if self.result is None else not self.plot.best.visible
        return "The best line is hidden" * hidden

    def draw(self, result: YourLinePage) -> None:
        self.step_count = BEST_LINE + 1
        self.caveat.say_or_hide(result.lines.simple.caveat)
        self.intercept.show_value(result.lines.line.intercept)
        self.slope.show_value(result.lines.line.slope)
        self.plot.show_data(result.lines)
        if result.errors is not None:
            self.errors.show_table(result.errors)
            self.errors.setMaximumHeight(self.errors.natural_height)

    def draw_step(self, result: YourLinePage, step: int) -> None:
        with_errors = result.errors is not None and step >= ALL_SQUARES
        self.reveal.show_value(step == BEST_LINE)
        best, ends = result.lines.best if step == BEST_LINE else None, result.lines.handles
        curve, slope = ((ends, best.predict(ends)), best.slope) if best else (None, None)
        self.plot.ghost.follow(curve, slope, self.document is self._dragged)
        # At presenter size the names on the picture need the whole width.
        self.side.setVisible(not (theme().presenter and result.settings.labels and step == POINTS))
        self.errors.setVisible(with_errors)
        for widget in (self.heading, self.formula, self.numbers):
            widget.setVisible(not with_errors)
        self.scores.setVisible(step >= ALL_SQUARES)
        self.scores.show_table(
            result.lines.scores(step == BEST_LINE, with_errors, result.settings.more_scores)
        )
        self.scores.setFixedHeight(self.scores.natural_height)
        self.areas.setVisible(step >= ALL_SQUARES and not with_errors and not self.short)
        self.areas.show_areas(result.lines, step == BEST_LINE)
        # Whole ems, so that the plot keeps its width while the numbers change.
        em = theme().text_size
        wanted = max(self.scores.natural_width - 16, self.errors.natural_width * with_errors)
        self.side.setFixedWidth(min(max(-(-wanted // em), 20 if self.roomy else 15) * em, 520))

    def draw_selection(self, result: YourLinePage, row_numbers: Ints) -> None:
        lines, step, selected = result.lines, self.step, self.plot.rows.selected
        position = int(selected[0]) if len(selected) else lines.usual_position
        stage = lines.stage(step, position)
        self.heading.setText(stage.step.title)
        self.formula.set_tex(stage.step.formula)
        self.numbers.setText(unbroken_signs(stage.numbers))
        about_errors = result.errors is not None and step == ALL_SQUARES
        self.say(lines.error_sentence if about_errors else stage.step.sentence)
        named = lines.line if step in (ONE_GAP, ALL_SQUARES) else lines.best
        parts = None
        if result.settings.labels and named and step != CANDIDATES:
            parts = line_parts(named, lines.simple.x, lines.simple.y, position, lines.symbols)
        self.plot.show_stage(lines, step, position, result.settings.squares, parts)

    def _reveal(self, shown: bool) -> None:
        self.go_to_step(BEST_LINE if shown else ALL_SQUARES)

    def _move_line(self, line: StraightLine) -> None:
        self.workspace.edit(
            "Move your line", with_line(self.document, line.intercept, line.slope), dragging=True
        )

    def _adopt_best(self) -> None:
        if self.result and (best := self.result.lines.best):
            self.workspace.edit("Move your line", with_line(self.document, best.intercept, best.slope))

    def _reset(self) -> None:
        self.workspace.edit("Reset your line", with_line(self.document, None, None))

    def _move_point(self, row: int, x: float, y: float) -> None:
        if self.result:
            lines = self.result.lines

            def move() -> Document:
                self._dragged = with_point_under_line(self.document, lines, row, x, y)
                return self._dragged

            self.plot.ghost.move(x, y)
            attempt(self.workspace, f"Move row {row}", move, dragging=True)
