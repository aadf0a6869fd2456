"""The arithmetic of any step of a run, and the table of its steps."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.derived import derived
from engine.fitting.descent.cost import without_noise
from engine.fitting.descent.run import LARGEST_COST
from engine.numbers import count_of, listed
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.worked_step import (
    ParameterUpdate,
    StepNumbers,
    predictions_and_errors,
    update_text,
    write_step,
)
from engine.working.digits import column_places, figure
from engine.working.steps import Cell, WorkedColumn, WorkedTable, with_names
from engine.working.worked_steps import WorkedSteps

_TABLE_ROWS = 100
_PAGE = 20  # steps


@dataclass(frozen=True, eq=False, kw_only=True)
class StepArithmetic:
    """The arithmetic of one step of a run. Each line of the `working` has its numbers as plain text."""

    title: str
    working: WorkedSteps | None = None
    remark: str = ""
    one_at_a_time: str = ""


def arithmetic_at(drawn_run: DrawnRun, step: int) -> StepArithmetic:
    """From this step to the next, for the parameters that are drawn."""
    run, cost = drawn_run.run, drawn_run.run.cost
    problem, point, batch = cost.problem, run.point(step), run.batch(step)
    title = f"Step {step:,} to step {step + 1:,}"
    gradient = run.gradient(point, step)
    with np.errstate(over="ignore", invalid="ignore"):
        new = without_noise(point - run.learning_rate * gradient, np.abs(point))
    if not (new_gap := float(cost.gaps(new))) < LARGEST_COST:
        return StepArithmetic(title=title, remark="The numbers have grown too large to go on.")
    size = problem.n if batch is None else len(batch)
    rows = np.arange(min(size, _TABLE_ROWS)) if batch is None else np.sort(batch)[:_TABLE_ROWS]
    design, y = cost.design(rows), problem.y[rows]
    moves = tuple(
        ParameterUpdate(
            key=key,
            symbol=drawn_run.parameters.descended(i),
            factor=drawn_run.parameters.factor(i),
            factors=design[:, i],
            old=float(point[i]),
            gradient=float(gradient[i]),
            new=float(new[i]),
        )
        for key, i in zip("wb", drawn_run.axes, strict=False)
    )
    predictions, errors = predictions_and_errors(design, y, point)
    new_predictions, new_errors = predictions_and_errors(design, y, new)
    numbers = StepNumbers(
        n=problem.n,
        batch_size=size,
        learning_rate=run.learning_rate,
        predictions=predictions,
        errors=errors,
        cost=float(run.costs_at(np.array([step]))[0]),
        moves=moves,
        new_predictions=new_predictions,
        new_errors=new_errors,
        new_cost=cost.floor + new_gap,
        row_weights=None if problem.row_weights is None else problem.row_weights[rows],
        letters=drawn_run.parameters.letters,
    )
    steps = write_step(numbers, _model_tex(drawn_run), tex=False)
    table = _rows_table(numbers, y, problem.row_numbers[rows])
    table = with_names(table, x=problem.terms.names[0], y=problem.model.target)
    # The predictions, the errors, their squares and each product fill one more column each.
    given = [column.heading for column in table.columns].index("ŷ")
    filled = tuple(min(given + line + 1, len(table.columns)) for line in range(len(steps)))
    return StepArithmetic(
        title=title,
        working=WorkedSteps(steps, table, filled),
        remark=_remark(drawn_run, numbers),
        one_at_a_time=_one_at_a_time(drawn_run, step, point, new),
    )


def _model_tex(drawn_run: DrawnRun) -> str:
    cost, first = drawn_run.run.cost, drawn_run.parameters.factor(0)
    assert first
    parts = [
        f"{drawn_run.parameters.descended(0).tex} {first.tex}" + (r" + \ldots" if cost.terms > 1 else "")
    ]
    if cost.has_intercept:
        parts.insert(
            not drawn_run.parameters.letters.intercept_first,
            drawn_run.parameters.descended(cost.terms).tex,
        )
    return r"\hat{y} = " + " + ".join(parts)


def _remark(drawn_run: DrawnRun, numbers: StepNumbers) -> str:
    cost, remarks = drawn_run.run.cost, []
    if numbers.batch_size < numbers.n:
        remarks.append(
            f"This batch has {numbers.letters.batch_count} = {numbers.batch_size:,} "
            f"of the {numbers.n:,} rows; J uses them all."
        )
    names = drawn_run.parameters
    if cost.terms > 1:
        meanings = [f"{x.text} is {names.meaning(i)}" for i in drawn_run.axes if (x := names.factor(i))]
        remarks.append(listed(meanings) + f", {names.scaling}" * cost.standardized + ".")
    elif cost.standardized:
        remarks.append(f"z is x {names.scaling}, and a prime marks a parameter for z.")
    if numbers.row_weights is not None:
        remarks.append("r is a row's weight.")
    if cost.size > 2:
        remarks.append(f"The same step moves {count_of(cost.size - 2, 'other parameter')}.")
    if numbers.batch_size > _TABLE_ROWS:
        remarks.append(f"The table lists {_TABLE_ROWS} rows, and sums all {numbers.batch_size:,}.")
    return " ".join(remarks)


def _rows_table(numbers: StepNumbers, y: Floats, row_numbers: Ints) -> WorkedTable:
    def column(heading: str, cells: Floats, total: float | None = None) -> WorkedColumn:
        footer: Cell = None if total is None else figure(total)
        return WorkedColumn(heading, cells, (footer,), column_places(cells, None))

    errors, size, weights = numbers.errors, numbers.batch_size, numbers.row_weights
    slopes = [(move, move.factor.text) for move in numbers.moves if move.factor]
    error_sum = next((size * move.gradient for move in numbers.moves if not move.factor), None)
    columns = (
        *([] if weights is None else [column("r", weights)]),
        *(column(factor, move.factors) for move, factor in slopes),
        column("y", y),
        column("ŷ", numbers.predictions),
        column("ŷ − y", errors, error_sum),
        column("(ŷ − y)²", errors**2, 2 * size * numbers.cost if size == numbers.n else None),
        *(column(f"(ŷ − y)·{x}", errors * move.factors, size * move.gradient) for move, x in slopes),
    )
    return WorkedTable(columns, row_numbers, ("Σ" if weights is None else "Σ r·",))


def _one_at_a_time(drawn_run: DrawnRun, step: int, old: Floats, new: Floats) -> str:
    run = drawn_run.run
    if not run.cost.has_intercept:
        return "This model has no intercept, so there is no second gradient to take from the new weights."
    gradient = float(run.gradient(np.append(new[:-1], old[-1]), step)[-1])
    weights = drawn_run.parameters.descended(0).text if run.cost.terms == 1 else "weights"
    name = drawn_run.parameters.descended(run.cost.terms).text
    before, rate = float(old[-1]), run.learning_rate
    return (
        f"Using the new {weights} for ∂J/∂{name} gives\n"
        f"{name} {update_text(before, rate, gradient, before - rate * gradient, tex=False)}.\n"
        "That is a different algorithm, shown for this step only; over many steps it is not always worse."
    )


class _Figures(WorkedColumn):
    """A column of numbers that changes every frame.

    Only the cells in sight are written out, since every one changes as η is dragged.
    """

    def text(self, cell: Cell) -> str:
        return figure(cell) if isinstance(cell, float) else super().text(cell)


def steps_near(drawn_run: DrawnRun, step: int, ahead: bool, gradients: bool) -> tuple[int, WorkedTable]:
    """The first step listed, and the table. Values are in the data's units; gradients are descent's own."""
    first = max(step // _PAGE - 1, 0) * _PAGE
    last = min(first + 2 * _PAGE + 5, drawn_run.run.steps) if ahead else step
    return first, _steps_table(drawn_run, first, last, gradients)


@derived()
def _steps_table(drawn_run: DrawnRun, first: int, last: int, with_gradients: bool) -> WorkedTable:
    run, names, steps = drawn_run.run, drawn_run.parameters, np.arange(first, last + 1)
    values = run.parameters_at(steps)
    numbers = [
        *((names.reported(index).text, values[:, index]) for index in drawn_run.axes),
        ("J", run.costs_at(steps)),
    ]
    if with_gradients:
        points = run.points(steps)
        if run.batch(first) is None:
            slopes = run.cost.gradient(points)
        else:
            slopes = np.array([run.gradient(point, step) for step, point in enumerate(points, first)])
        numbers += [(f"∂J/∂{names.descended(index).text}", slopes[:, index]) for index in drawn_run.axes]
    return WorkedTable(
        (
            WorkedColumn("step", [f"{step:,}" for step in steps.tolist()]),
            *(_Figures(heading, cells) for heading, cells in numbers),
        )
    )
