"""What the import preview shows of a file."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.data.cells import shown_value
from engine.data.column import Column
from engine.data.kinds import KIND_TITLES
from engine.data.reading import Reading
from engine.data.reading.findings import shortened
from engine.numbers import count_of
from engine.working.steps import WorkedColumn, WorkedTable

_FIRST_ROWS, _LAST_ROWS, _COLUMNS, _LINES = 100, 10, 60, 200


@dataclass(frozen=True, eq=False)
class ImportPreview:
    reading: Reading
    cells: WorkedTable
    extent: str
    left_out: WorkedTable


def preview_of(reading: Reading) -> ImportPreview:
    table = reading.table
    rows = np.arange(len(table))
    positions = np.union1d(rows[:_FIRST_ROWS], rows[-_LAST_ROWS:])
    parts = []
    if len(positions) < len(table):
        parts.append(f"the first {_FIRST_ROWS} and the last {_LAST_ROWS} rows")
    if len(table.columns) > _COLUMNS:
        parts.append(f"the first {_COLUMNS} columns")
    columns = tuple(_shown(column, positions) for column in table.columns[:_COLUMNS])
    extent = f"Understood (showing {', and '.join(parts)})" if parts else "Understood"
    return ImportPreview(reading, WorkedTable(columns, positions + 1), extent, _left_out(reading))


def _shown(column: Column, positions: Ints) -> WorkedColumn:
    cells = []
    for row, value in zip((positions + 1).tolist(), column.values[positions].tolist(), strict=True):
        bad = column.bad_cells.get(row)
        cells.append(f"✕ {shortened(bad)}" if bad else shortened(shown_value(column, value)) or "–")
    kind = KIND_TITLES[column.kind]
    if column.bad_cells:
        kind += f", {count_of(len(column.bad_cells), 'bad cell')}"
    return WorkedColumn(f"{shortened(column.name)}\n{kind}", cells)


def _left_out(reading: Reading) -> WorkedTable:
    """In a long list, blank lines give way to those that held something."""
    lines = sorted(reading.left_out, key=lambda each: each.reason == "blank line")[:_LINES]
    lines.sort(key=lambda each: each.line)
    columns = (
        WorkedColumn("Left out", [f"Line {each.line:,}, {each.reason}" for each in lines]),
        WorkedColumn("What it holds", [shortened(each.text, 80) for each in lines]),
    )
    return WorkedTable(columns)
