"""The values at which to predict: those that were typed, and typical ones for the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.data.cells import date_text
from engine.data.column import Kind
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.problem import Problem
from engine.numbers import format_number
from engine.tabs.least_squares.lines import tidy

Value = float | str


@dataclass(frozen=True)
class Input:
    """One source column's value. Text has `levels`; a number has the `limits` of the training rows."""

    name: str
    kind: Kind
    value: Value
    levels: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None

    def text(self, value: Value | None = None) -> str:
        value = self.value if value is None else value
        if isinstance(value, str):
            return value
        return date_text(value) if self.kind == "date" else format_number(value)

    @property
    def outside(self) -> bool:
        return self.limits is not None and not self.limits[0] <= float(self.value) <= self.limits[1]


@derived()
def typical_inputs(problem: Problem) -> tuple[Input, ...]:
    """About the mean of each number, and the commonest level of each text. Any given row weight is last."""
    inputs = []
    for name, typical in problem.typical.items():
        column, cells = problem.table.column(name), problem.values(name)
        if isinstance(typical, str):
            codes = np.flatnonzero(np.bincount(cells.astype(np.int64)))
            inputs.append(Input(name, "text", typical, tuple(sorted(column.levels[code] for code in codes))))
        else:
            low, high = float(cells.min()), float(cells.max())
            middle = tidy(typical, high - low, 1)
            middle = min(max(round(middle) if column.kind == "date" else middle, low), high)
            inputs.append(Input(name, column.kind, float(middle), limits=(low, high)))
    return tuple(inputs)


def as_row(inputs: Sequence[Input]) -> Table:
    return Table.from_columns({each.name: [each.value] for each in inputs})


def with_typed(inputs: Sequence[Input], typed: Mapping[str, Value]) -> tuple[Input, ...]:
    """A typed value of the wrong sort, or a level that training never met, is passed over."""

    def chosen(each: Input) -> Value:
        value = typed.get(each.name, each.value)
        fits = value in each.levels if each.kind == "text" else not isinstance(value, str)
        return value if fits else each.value

    return tuple(Input(each.name, each.kind, chosen(each), each.levels, each.limits) for each in inputs)


def row_values(table: Table, names: Sequence[str], row_number: int) -> dict[str, Value]:
    """The sources of these columns in one row, leaving out its missing cells."""
    (position,) = table.positions(row_number)
    cells = {column: float(column.values[position]) for column in map(table.column, table.sources(names))}
    return {
        column.name: column.levels[int(cell)] if column.kind == "text" else cell
        for column, cell in cells.items()
        if not np.isnan(cell)
    }
