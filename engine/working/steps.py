"""Working as data. The screen, the report, the spreadsheet and the marking all read these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from engine.arrays import Ints
from engine.numbers import format_number

Cell = float | str | None
_LONGEST_NAME = 16  # letters, in a heading


@dataclass(frozen=True)
class Step:
    """One line of working. `formula` and `substituted` are TeX; `title` and `sentence` are plain text.

    In the TeX, a newline marks where a line may break if it is too wide.
    """

    key: str
    title: str
    formula: str
    substituted: str
    sentence: str
    value: float | None = None

    @property
    def tex(self) -> str:
        return "\n".join(filter(None, (self.formula, self.substituted)))


@dataclass(frozen=True, eq=False)
class WorkedColumn:
    """One column of a worked table.

    `footer` has one cell for each of the table's footer titles. NaN shows as a dash, None as nothing.
    A column that the working has not reached yet has no cells.
    """

    heading: str
    cells: Sequence[Cell] | NDArray[Any]
    footer: tuple[Cell, ...] = ()
    decimals: int | None = None

    @property
    def is_text(self) -> bool:
        """Words, as opposed to numbers or numbers already formatted. They go on the left."""
        first = self.cells[0] if len(self.cells) else None
        return isinstance(first, str) and not (first[:1].isdigit() or first[:1] in "−–<")

    def text(self, cell: Cell) -> str:
        return "" if cell is None else cell if isinstance(cell, str) else format_number(cell, self.decimals)


@dataclass(frozen=True, eq=False)
class WorkedTable:
    """A table of working.

    With `row_numbers`, each line is that row of the data, and can be selected everywhere.
    """

    columns: tuple[WorkedColumn, ...]
    row_numbers: Ints | None = None
    footer_titles: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0


def with_names(table: WorkedTable, **names: str) -> WorkedTable:
    """With x="hours", the column headed "x" is headed "x: hours". A long name has a line of its own."""

    def named(column: WorkedColumn) -> WorkedColumn:
        name = names.get(column.heading) or column.heading
        if name == column.heading:
            return column
        short = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        gap = " " if len(name) <= _LONGEST_NAME // 2 else "\n"
        return replace(column, heading=f"{column.heading}:{gap}{short}")

    return replace(table, columns=tuple(map(named, table.columns)))
