"""A sheet of working: steps, and the table that they fill in."""

from dataclasses import dataclass, replace

from engine.arrays import Floats
from engine.working.digits import column_places
from engine.working.steps import Cell, Step, WorkedColumn, WorkedTable


@dataclass(frozen=True, eq=False)
class WorkedSteps:
    """Steps of working, and the table that they fill in.

    `filled` says how many of the table's columns have been worked out at each step.
    """

    steps: tuple[Step, ...]
    table: WorkedTable
    filled: tuple[int, ...]

    def step(self, key: str) -> Step:
        return {step.key: step for step in self.steps}[key]

    def table_at(self, step: int) -> WorkedTable:
        """The columns still to come have only their headings."""
        done = self.filled[step]
        blank = [WorkedColumn(column.heading, ()) for column in self.table.columns[done:]]
        return replace(self.table, columns=(*self.table.columns[:done], *blank))


def number_column(heading: str, cells: Floats, total: Cell, decimals: int | None) -> WorkedColumn:
    return WorkedColumn(heading, cells, (total,), column_places(cells, decimals))
