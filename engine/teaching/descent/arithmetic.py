"""The arithmetic of any step of a run, and the table of its steps."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.arrays import Floats, Ints
from engine.fitting.descent.cost import without_noise
from engine.fitting.descent.run import LARGEST_COST
from engine.numbers import count_of
from engine.teaching.descent.figures import Hand, figure
from engine.teaching.descent.watch import Watch
from engine.teaching.descent.worked_step import Move, StepNumbers, predictions_and_errors, write_step
from engine.teaching.least_squares.digits import column_places
from engine.teaching.notation import Symbol, numbered
from engine.teaching.steps import Cell, Step, WorkedColumn, WorkedTable

_TABLE_ROWS = 100
_PAGE = 20  # steps


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """Each of the `steps` has its numbers as plain text, and a short left-hand side in `names`."""

    title: str
    steps: tuple[Step, ...] = ()
    names: tuple[str, ...] = ()
    table: WorkedTable | None = None
    remark: str = ""
    one_at_a_time: str = ""


def arithmetic_at(watch: Watch, step: int) -> Arithmetic:
    """From this step to the next, for the parameters that are drawn."""
    run, cost = watch.run, watch.run.cost
    problem, point, batch = cost.problem, run.point(step), run.batch(step)
    title = f"Step {step:,} to step {step + 1:,}"
    gradient = run.gradient(point, step)
    with np.errstate(over="ignore", invalid="ignore"):
        new = without_noise(point - run.learning_rate * gradient, np.abs(point))
    if not (new_gap := float(cost.gaps(new))) < LARGEST_COST:
        return Arithmetic(title, remark="The numbers have grown too large to go on.")
    size = problem.n if batch is None else len(batch)
    rows = np.arange(min(size, _TABLE_ROWS)) if batch is None else np.sort(batch)[:_TABLE_ROWS]
    design, y = cost.design(rows), problem.y[rows]
    changes = np.column_stack([point, gradient, new])
    moves = tuple(
        Move(key, watch.parameters.descended(i), _factor(watch, i), design[:, i], *changes[i].tolist())
        for key, i in zip("wb", watch.axes, strict=False)
    )
    numbers = StepNumbers(
        problem.n,
        size,
        run.learning_rate,
        *predictions_and_errors(design, y, point),
        float(run.costs_at(np.array([step]))[0]),
        moves,
        *predictions_and_errors(design, y, new),
        cost.floor + new_gap,
        None if problem.row_weights is None else problem.row_weights[rows],
    )
    names = [move.symbol.text for move in moves]
    return Arithmetic(
        title,
        write_step(numbers, _model_tex(watch), tex=False),
        (
            "ŷ",
            "ŷ − y",
            "J",
            *(f"∂J/∂{name}" for name in names),
            *(f"new {name}" for name in [*names, "ŷ", "J"]),
        ),
        _rows_table(numbers, y, problem.row_numbers[rows]),
        _remark(watch, numbers),
        _one_at_a_time(watch, step, point, new),
    )


def _factor(watch: Watch, index: int) -> Symbol | None:
    cost = watch.run.cost
    return None if index == cost.terms else numbered("z" if cost.standardized else "x", index, cost.terms)


def _model_tex(watch: Watch) -> str:
    cost, first = watch.run.cost, _factor(watch, 0)
    assert first
    parts = [f"{watch.parameters.descended(0).tex} {first.tex}" + (r" + \ldots" if cost.terms > 1 else "")]
    if cost.has_intercept:
        parts.insert(watch.parameters.notation != "b0b1", watch.parameters.descended(cost.terms).tex)
    return r"\hat{y} = " + " + ".join(parts)


def _remark(watch: Watch, numbers: StepNumbers) -> str:
    cost, remarks = watch.run.cost, []
    if numbers.batch_size < numbers.n:
        remarks.append(
            f"This batch has m = {numbers.batch_size:,} of the {numbers.n:,} rows; J uses them all."
        )
    if cost.standardized:
        remarks.append("z is x standardized, and a prime marks a parameter for z.")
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


def _one_at_a_time(watch: Watch, step: int, old: Floats, new: Floats) -> str:
    run, hand = watch.run, Hand(tex=False)
    if not run.cost.has_intercept:
        return "This model has no intercept, so there is no second gradient to take from the new weights."
    gradient = float(run.gradient(np.append(new[:-1], old[-1]), step)[-1])
    weights = watch.parameters.descended(0).text if run.cost.terms == 1 else "weights"
    name = watch.parameters.descended(run.cost.terms).text
    return (
        f"Using the new {weights} for ∂J/∂{name} gives\n{name} = {figure(old[-1])} − "
        f"{figure(run.learning_rate)} × {hand.operand(gradient)} = "
        f"{figure(float(old[-1]) - run.learning_rate * gradient)}.\nThat is a different algorithm, shown for "
        "this step only; over many steps it is not always worse."
    )


class _Figures(WorkedColumn):
    """Only the cells in sight are written out, since every one changes as η is dragged."""

    def text(self, cell: Cell) -> str:
        return figure(cell) if isinstance(cell, float) else super().text(cell)


def steps_near(watch: Watch, step: int, ahead: bool, gradients: bool) -> tuple[int, WorkedTable]:
    """The first step listed, and the table. Values are in the data's units; gradients are descent's own."""
    first = max(step // _PAGE - 1, 0) * _PAGE
    last = min(first + 2 * _PAGE + 5, watch.run.steps) if ahead else step
    return first, _steps_table(watch, first, last, gradients)


@lru_cache(maxsize=1)
def _steps_table(watch: Watch, first: int, last: int, with_gradients: bool) -> WorkedTable:
    run, names, steps = watch.run, watch.parameters, np.arange(first, last + 1)
    values = run.parameters_at(steps)
    numbers = [
        *((names.reported(index).text, values[:, index]) for index in watch.axes),
        ("J", run.costs_at(steps)),
    ]
    if with_gradients:
        points = run.points(steps)
        if run.batch(first) is None:
            slopes = run.cost.gradient(points)
        else:
            slopes = np.array([run.gradient(point, step) for step, point in enumerate(points, first)])
        numbers += [(f"∂J/∂{names.descended(index).text}", slopes[:, index]) for index in watch.axes]
    return WorkedTable(
        (
            WorkedColumn("step", [f"{step:,}" for step in steps.tolist()]),
            *(_Figures(heading, cells) for heading, cells in numbers),
        )
    )
