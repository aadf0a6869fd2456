"""A guessed line beside the best one: its gaps, their squares and its scores."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, evenly_spaced
from engine.derived import derived_property
from engine.document.document import Document
from engine.document.settings.least_squares import LeastSquaresSettings
from engine.errors import DataError
from engine.metrics import Metrics, measure
from engine.tabs.least_squares.lines import (
    StraightLine,
    candidate_lines,
    level_line,
    tidy_scale,
)
from engine.tabs.least_squares.scores import total_of
from engine.tabs.least_squares.simple import (
    SimpleRegression,
    chosen_feature,
    simple_of,
)
from engine.tabs.least_squares.sums import require_spread
from engine.working.arithmetic import HALF, difference, equation, number, product, quotient, squared
from engine.working.digits import as_text, column_places
from engine.working.notation import Notation, Symbols, equation_text, symbols
from engine.working.steps import Step, WorkedColumn, WorkedTable, with_names

POINTS, CANDIDATES, ONE_GAP, ALL_SQUARES, BEST_LINE = range(5)

_MOST_SQUARES = 40  # more are a thicket, and a sample is drawn instead
_SAMPLE = 12
_LARGEST = 1e140  # beyond this a gap cannot be squared and summed
_REACH = 0.07  # of the spread of x, from the outermost point to the line's handle


@dataclass(frozen=True, eq=False)
class LineStep:
    """A step whose numbers change during a drag, so they are plain text and not typeset."""

    step: Step
    numbers: str


class YourLine:
    """A guessed line beside the best one.

    `best` is None when these rows have no best line, and `no_best` then says why.
    """

    def __init__(
        self, simple: SimpleRegression, intercept: float | None, slope: float | None, symbols: Symbols
    ) -> None:
        self.simple, self.symbols = simple, symbols
        x, y, start = simple.x, simple.y, level_line(simple.y)
        self.line = StraightLine(start.intercept if intercept is None else intercept, slope or 0.0)
        low, high = float(x.min()), float(x.max())
        if not abs(self.line.intercept) + abs(self.line.slope) * max(-low, high) < _LARGEST:
            raise DataError("This line is too far from the points to score. Type a smaller slope.")
        reach = _REACH * (high - low) or tidy_scale(x)
        self.handles = np.array([low - reach, high + reach])
        self.y_scale = tidy_scale(y)
        self.residuals = self.line.residuals(x, y)
        self.metrics = measure(y, self.residuals, 1)
        self.drawn = evenly_spaced(len(x), _SAMPLE if len(x) > _MOST_SQUARES else _MOST_SQUARES)
        self.best: StraightLine | None = None
        self.best_metrics: Metrics | None = None
        self.no_best = ""
        try:
            require_spread(x, simple.feature)
        except DataError as error:
            self.no_best = str(error)
        else:
            self.best = StraightLine(simple.fit.intercept, float(simple.fit.weights[0]))
            self.best_metrics = simple.fit.metrics
        self.candidates = candidate_lines(x, y, self.best.slope if self.best else 0.0)
        self.usual_position = int(np.abs(simple.fit.residuals).argmax())

    @property
    def sample_note(self) -> str:
        count = len(self.residuals)
        return f"a sample of {len(self.drawn)} of {count:,}" if count > len(self.drawn) else ""

    def equation(self, line: StraightLine) -> str:
        first = self.symbols.intercept_first
        return equation_text("ŷ", line.intercept, [line.slope], ["x"], intercept_first=first)

    def scores(self, with_best: bool, brief: bool, more: bool = True) -> WorkedTable:
        """A `brief` table starts at MSE. Without `more`, any other ends there."""
        shown = slice(2, None) if brief else slice(None if more else 3)
        columns = [WorkedColumn("", ("SSE", "J", "MSE", "RMSE", "MAE")[shown])]
        for heading, m in (("your line", self.metrics), ("best line", with_best and self.best_metrics)):
            if m:
                cells = [as_text(value, None) for value in (m.sse, m.cost, m.mse, m.rmse, m.mae)]
                columns.append(WorkedColumn(heading, cells[shown]))
        return WorkedTable(tuple(columns))

    @property
    def areas(self) -> Floats:
        """Those of the squares that are drawn, from left to right."""
        return self.residuals[self.drawn[self.simple.x[self.drawn].argsort(kind="stable")]] ** 2

    @property
    def largest_area(self) -> float:
        """Never less than a level line's, so that a chart keeps its scale while the squares shrink."""
        y = self.simple.y[self.drawn]
        return max(float(self.areas.max()), float(np.abs(y - y.mean()).max()) ** 2, self.metrics.mse) or 1.0

    @derived_property
    def mean_error(self) -> float:
        size = float(np.abs(self.simple.y).max()) + abs(self.line.intercept)
        return -total_of(self.residuals, size) / self.metrics.n + 0.0

    @derived_property
    def error_table(self) -> WorkedTable:
        errors, m = 0.0 - self.residuals, self.metrics
        columns: list[tuple[str, Floats, float | None]] = [
            ("y", self.simple.y, None),
            ("ŷ", self.line.predict(self.simple.x), None),
            ("ŷ − y", errors, self.mean_error),
            ("|ŷ − y|", np.abs(errors), m.mae),
            ("(ŷ − y)²", errors**2, m.mse),
        ]
        worked = (
            WorkedColumn(
                heading, cells, (mean if mean is None else as_text(mean, None),), column_places(cells, None)
            )
            for heading, cells, mean in columns
        )
        table = WorkedTable(tuple(worked), self.simple.row_numbers, ("mean",))
        return with_names(table, y=self.simple.target)

    @property
    def error_sentence(self) -> str:
        mean, mae = as_text(self.mean_error, None), as_text(self.metrics.mae, None)
        if self.residuals.min() < 0 < self.residuals.max():
            return f"Errors of opposite sign cancel: their mean is {mean}, though the average miss is {mae}."
        return f"No errors have opposite signs here, so none cancel. Their mean is {mean}."

    def stage(self, step: int, position: int) -> LineStep:
        """`position` is that of the row whose gap is singled out."""
        if step == ONE_GAP:
            return self._one_gap(position)
        stages = {
            POINTS: self._model,
            CANDIDATES: self._choices,
            ALL_SQUARES: self._cost,
            BEST_LINE: self._best,
        }
        return stages[step]()

    def _model(self) -> LineStep:
        letters = self.symbols
        plain = letters.line.text.replace("ŷ", "y") + " + ε"
        formula = letters.line.tex.replace(r"\hat{y}", "y") + r" + \varepsilon"
        sentence = f"{self.simple.legend} The model is {plain}: a line, plus an error."
        names = (
            "y: the target",
            "x: the feature",
            f"{letters.intercept.text}: the intercept",
            f"{letters.slope.text}: the slope",
            "ε: the error",
        )
        return LineStep(Step("points", "The model", formula, "", sentence), "\n".join(names))

    def _choices(self) -> LineStep:
        sentence = (
            "Each intercept and slope make a line. To pick one, we need a score for how badly it misses."
        )
        lines = [
            f"{letter}:  {self.equation(line)}" for letter, line in zip("ABC", self.candidates, strict=True)
        ]
        return LineStep(
            Step("candidates", "Which line?", self.symbols.line.tex, "", sentence), "\n".join(lines)
        )

    def _cost(self) -> LineStep:
        m = self.metrics
        sentence = (
            "Drag the line or its ends to shrink the squares. Their sum is SSE (the handout's SE_line or "
            "SS_res), their mean is MSE, and J is half of that."
        )
        if not m.sse:
            sentence = "Your line passes through every point, so every square is 0: a perfect fit."
        step = Step(
            "cost", "The cost of your line", r"J = \frac{\Sigma (\hat{y} - y)^2}{2n}", "", sentence, m.cost
        )
        return LineStep(step, equation(quotient(number(m.sse), number(2 * m.n)), number(m.cost), tex=False))

    def _best(self) -> LineStep:
        step = Step("best", "The best line", self.symbols.line.tex, "", self._verdict())
        return LineStep(step, self.equation(self.best).removeprefix("ŷ ") if self.best else "There is none.")

    def _one_gap(self, position: int) -> LineStep:
        observed, predicted = float(self.simple.y[position]), self.line.at(float(self.simple.x[position]))
        loss, row = float(self.residuals[position]) ** 2 / 2, int(self.simple.row_numbers[position])
        numbers = product(HALF, squared(difference(number(predicted), number(observed))))
        step = Step(
            "loss",
            f"The loss of row {row}",
            r"\mathrm{loss} = \frac{1}{2}(\hat{y} - y)^2",
            "",
            "The loss is half the square on the gap, so a miss counts whichever side it is on. "
            "Pick any point.",
            loss,
        )
        return LineStep(step, equation(numbers, number(loss), tex=False))

    def _verdict(self) -> str:
        if self.best_metrics is None:
            return self.no_best
        mine, best = self.metrics.sse, self.best_metrics.sse
        if mine <= best * (1 + 1e-9):
            verdict = "Your line is the best line."
        elif not best:
            verdict = "The best line passes through every point, so its SSE is 0."
        elif mine < 2 * best:
            verdict = f"Your SSE is {as_text(100 * (mine / best - 1), 1)}% above the least there is."
        else:
            verdict = f"Your SSE is {as_text(mine / best, 1)} times the least there is."
        return f"{verdict} Drag a point far away: it pulls the best line after it."


def _columns(document: Document) -> tuple[str, str]:
    feature = chosen_feature(document.table, document.model, document.settings.least_squares.feature)
    return document.model.target, feature


def typed_line(document: Document) -> tuple[float | None, float | None]:
    """A line that was drawn for other columns would be far off the plot, so it is set aside."""
    settings = document.settings.least_squares
    applies = settings.my_line_columns in ((), _columns(document))
    return (settings.my_intercept, settings.my_slope) if applies else (None, None)


def with_line(document: Document, intercept: float | None, slope: float | None) -> Document:
    settings = document.settings.least_squares
    return document.with_settings(
        replace(settings, my_intercept=intercept, my_slope=slope, my_line_columns=_columns(document))
    )


def with_point_under_line(document: Document, lines: YourLine, row: int, x: float, y: float) -> Document:
    """One row moved. A line that was never moved follows the mean, and must now hold still."""
    x = round(x) if lines.simple.picture.x_is_date else x
    table = document.table.with_values(row, {lines.simple.feature: x, lines.simple.target: y})
    return with_line(document, lines.line.intercept, lines.line.slope).with_table(table)


@dataclass(frozen=True, eq=False)
class YourLinePage:
    """What the Your line view shows."""

    lines: YourLine
    settings: LeastSquaresSettings
    errors: WorkedTable | None


def your_line_page(document: Document, notation: Notation) -> YourLinePage:
    settings = document.settings.least_squares
    lines = YourLine(simple_of(document), *typed_line(document), symbols(notation))
    return YourLinePage(lines, settings, lines.error_table if settings.error_table else None)
