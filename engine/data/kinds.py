"""Reading a column's cells as another kind: numbers as categories, or text as numbers or dates."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.cells import cell_texts, value_texts
from engine.data.column import Column, Kind
from engine.data.reading import read_cell
from engine.data.reading.parts import columns_of
from engine.data.reading.survey import Survey
from engine.data.table import Table
from engine.errors import DataError
from engine.progress import report_progress

KIND_TITLES: dict[Kind, str] = {"number": "numbers", "date": "dates", "text": "text"}


def read_as(table: Table, column: Column, kind: Kind) -> Column:
    """The same cells under another kind. Those that cannot be read so are kept, as bad cells."""
    if kind == column.kind:
        return column
    texts, codes = _distinct_texts(table, column)
    if kind == "text":
        distinct = Column.of(column.name, np.array(texts, dtype=object))
        return replace(distinct, values=distinct.values[codes])
    values, bad = np.full(len(texts), np.nan), np.zeros(len(texts), dtype=bool)
    for code, text in enumerate(texts):
        if code % 5000 == 0:
            report_progress(code / len(texts))
        value = read_cell(text, kind) if text else np.nan
        values[code], bad[code] = np.nan if value is None else value, value is None
    if kind == "date" and bad.any():
        values = _dates_in_one_order(texts, values)
        bad &= np.isnan(values)
    unread = bad[codes]
    rows = zip(table.row_numbers[unread].tolist(), codes[unread].tolist(), strict=True)
    return Column(column.name, values[codes], kind, bad_cells={row: texts[code] for row, code in rows})


def _dates_in_one_order(texts: list[str], certain: Floats) -> Floats:
    """One 25/04/2024 settles what 03/04/2024 means. With no such cell, only the certain dates are read."""
    (cells,) = columns_of([[text] for text in texts])
    survey = Survey("", cells, (), "date", lambda: None)
    return certain if survey.leaning is None else survey.column(survey.leaning).values


def _distinct_texts(table: Table, column: Column) -> tuple[list[str], Ints]:
    """Each distinct cell is read once. The codes say which text each row has."""
    distinct, codes = np.unique(column.values, return_inverse=True)
    bad = table.positions(list(column.bad_cells))
    codes[bad] = len(distinct) + np.arange(len(bad))
    return [*value_texts(column, distinct), *cell_texts(table, column, bad), ""], codes


def may_hold_text(table: Table, name: str) -> bool:
    return not any(column.formula and name in column.formula.sources for column in table.columns)


def changed_kind(table: Table, name: str, kind: Kind) -> Column:
    """What the user gets by asking for another kind. Dates become numbers by counting days."""
    column = table.column(name)
    if column.formula:
        raise DataError(f"“{name}” is computed, so it always holds numbers.")
    if kind == "text" and not may_hold_text(table, name):
        raise DataError(f"Another column is computed from “{name}”, so it cannot hold text.")
    if (column.kind, kind) == ("date", "number"):
        return replace(column, kind=kind)
    changed = read_as(table, column, kind)
    if changed.bad_cells and changed.blank and not column.blank:
        raise DataError(f"None of the cells of “{name}” can be read as {KIND_TITLES[kind]}.")
    return changed
