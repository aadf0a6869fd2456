"""Inserting, deleting and renaming rows and columns. Positions count from 0."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Ints
from engine.data.column import Column
from engine.data.limits import check_shape
from engine.data.table import Table
from engine.errors import DataError


def blank_table() -> Table:
    """Columns x and y, with no rows yet."""
    return Table.from_columns({"x": [], "y": []})


def insert_rows(table: Table, position: int, count: int = 1) -> Table:
    """Blank rows. They take the next unused numbers, so no other row's number changes."""
    _check_growth(len(table) + count, len(table.columns))
    first = int(table.row_numbers.max(initial=0)) + 1
    blanks = np.full(count, np.nan)
    columns = tuple(
        replace(column, values=np.concatenate([column.values[:position], blanks, column.values[position:]]))
        for column in table.columns
    )
    return replace(
        table,
        columns=columns,
        row_numbers=np.insert(table.row_numbers, position, np.arange(first, first + count)),
        excluded=np.insert(table.excluded, position, np.zeros(count, dtype=bool)),
    )


def delete_rows(table: Table, row_numbers: ArrayLike) -> Table:
    gone = np.isin(table.row_numbers, row_numbers)
    if not gone.any():
        return table
    left = table.take(~gone)
    # A deleted row's number may be given out again, and must not bring its bad cells with it.
    rows = table.row_numbers[gone]
    return left.with_columns(
        *(replace(each, bad_cells=each.bad_cells_outside(rows)) for each in left.columns)
    )


def same_rows(seen: Table, now: Table, positions: Ints) -> Ints:
    """Where the rows at these positions of `seen` are `now`. The blank row under the last stays there."""
    if seen.row_numbers is now.row_numbers:
        return positions
    found = now.positions(seen.row_numbers[positions[positions < len(seen)]])
    return np.append(found, len(now)) if (positions >= len(seen)).any() else found


def insert_columns(table: Table, position: int, count: int = 1) -> Table:
    columns, blanks = table.columns, np.full(len(table), np.nan)
    _check_growth(len(table), len(columns) + count)
    new = [Column(table.free_name(f"column {len(columns) + 1 + index}"), blanks) for index in range(count)]
    return replace(table, columns=(*columns[:position], *new, *columns[position:]))


def _check_growth(rows: int, columns: int) -> None:
    """A table that is edited keeps to the limits of one that is read, so that it can be opened again."""
    try:
        check_shape(rows, columns)
    except DataError as error:
        raise DataError(f"That would make the table too large. {error}") from None


def delete_columns(table: Table, names: Collection[str]) -> Table:
    """A column that was computed from one of them keeps its values, as an ordinary column."""
    gone = set(names)
    columns = tuple(
        replace(column, formula=None) if column.formula and gone & set(column.formula.sources) else column
        for column in table.columns
        if column.name not in gone
    )
    if not columns:
        raise DataError("A table needs at least one column. Clear its cells or delete its rows instead.")
    return replace(table, columns=columns)


def rename_columns(table: Table, names: Mapping[str, str]) -> Table:
    """From old names to new. Formulas follow, and so do the names they gave: log(x) becomes log(size)."""
    renamed = {old: " ".join(new.split()) for old, new in names.items() if new != old}
    if all(old == new for old, new in renamed.items()):
        return table
    taken, columns = set(table.names) - renamed.keys(), []
    for new in renamed.values():
        if not new or new in taken:
            raise DataError(f"There is already a column called “{new}”." if new else "A column needs a name.")
        taken.add(new)
    for column in table.columns:
        formula = column.formula
        if formula and renamed.keys() & set(formula.sources):
            named_by_formula = column.name == formula.name and column.name not in renamed
            formula = replace(formula, sources=tuple(renamed.get(name, name) for name in formula.sources))
            if named_by_formula and formula.name not in taken:
                renamed[column.name] = formula.name
                taken.add(formula.name)
        changed = column.name in renamed or formula != column.formula
        name = renamed.get(column.name, column.name)
        columns.append(replace(column, name=name, formula=formula) if changed else column)
    recipe = table.recipe
    if recipe:
        x_name, y_name = (renamed.get(name, name) for name in (recipe.x_name, recipe.y_name))
        recipe = replace(recipe, x_name=x_name, y_name=y_name)
    return replace(table, columns=tuple(columns), recipe=recipe)
