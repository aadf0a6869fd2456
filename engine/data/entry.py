"""Typing and pasting into a table. It grows to take what is entered, and never drops a cell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints
from engine.data.column import Column, Kind
from engine.data.editing import insert_columns, insert_rows, rename_columns
from engine.data.kinds import may_hold_text, read_as
from engine.data.reading import Block, read_block, read_cell
from engine.data.table import Table
from engine.numbers import count_of, listed_names


@dataclass(frozen=True, eq=False)
class Clip:
    """Cells on their way into a table. Unless it is `named`, its columns' names mean nothing."""

    table: Table
    named: bool = False
    lines: tuple[tuple[str, ...], ...] = ()  # as they were written, if they came as text
    doubt: str = ""
    as_written: "Clip | None" = None  # if its lines were turned into columns

    def column_as(self, name: str, kind: Kind) -> Column:
        """A column of another kind is read from its text, so that 007 among text stays 007."""
        column = self.table.column(name)
        if self.lines and column.kind != kind:
            index = self.table.names.index(name)
            column = Column.of(name, np.array([line[index].strip() for line in self.lines], dtype=object))
        return read_as(self.table, column, kind)


def read_clip(text: str) -> Clip:
    def clip(block: Block, other: Clip | None = None) -> Clip:
        return Clip(block.table, block.has_header, block.cells, block.doubt, other)

    block = read_block(text)
    return clip(block, clip(read_block(text, as_written=True)) if block.turned else None)


def type_into(table: Table, positions: Ints, names: Sequence[str], text: str) -> Table:
    """Put one text in all these cells; "" clears them. A position past the end adds a row."""
    text = text.strip()
    columns = [column for column in map(table.column, names) if not column.formula]
    if not columns:
        table.column(names[0]).check_editable()
    if not text:
        positions = positions[positions < len(table)]
    if not len(positions):
        return table
    table = _grown(table, int(positions.max()) + 1)
    typed = [_typed(table, table.column(column.name), positions, text) for column in columns]
    return table.with_columns(*typed)


def _typed(table: Table, column: Column, positions: Ints, text: str) -> Column:
    rows = table.row_numbers[positions]
    if text and column.blank:
        column = read_as(table, column, _kind_to_start_with(table, column, rows, text))
    levels, bad_cells = column.levels, column.bad_cells_outside(rows)
    if not text:
        value: float | None = np.nan
    elif column.kind == "text":
        levels = levels if text in levels else (*levels, text)
        value = levels.index(text)
    elif (value := read_cell(text, column.kind)) is None:
        bad_cells |= dict.fromkeys(rows.tolist(), text)
    values = column.values.copy()
    values[positions] = np.nan if value is None else value
    return replace(column, values=values, levels=levels, bad_cells=bad_cells)


def _kind_to_start_with(table: Table, column: Column, rows: Ints, text: str) -> Kind:
    """A column with no values takes its kind from what is typed. One word may be a slip; two are text."""
    if column.kind != "number" or read_cell(text, "number") is not None:
        return column.kind
    if read_cell(text, "date") is not None:
        return "date"
    words = len(column.bad_cells_outside(rows)) + len(rows)
    return "text" if words > 1 and may_hold_text(table, column.name) else "number"


def _grown(table: Table, length: int) -> Table:
    return insert_rows(table, len(table), length - len(table)) if length > len(table) else table


def copy_clip(table: Table, positions: Ints, names: Sequence[str], named: bool) -> Clip:
    columns = tuple(replace(table.column(name), formula=None) for name in names)
    return Clip(replace(table, columns=columns).take(positions), named)


def paste_clip(table: Table, position: int, index: int, clip: Clip) -> tuple[Table, str]:
    """Paste with the top left corner at this row and column. The text is what the user should be told."""
    if clip.as_written and _suits(table.columns[index:], clip.as_written):
        clip = clip.as_written
    source, length = clip.table, len(table)
    if (more := index + len(source.columns) - len(table.columns)) > 0:
        table = insert_columns(table, len(table.columns), more)
    targets = table.columns[index : index + len(source.columns)]
    pairs = [pair for pair in zip(targets, source.columns, strict=True) if not pair[0].formula]
    if not pairs:
        targets[0].check_editable()
    new_names = clip.named and [target.name for target in targets] != source.names
    if new_names and _first_line_is_cells(targets, position):
        table = _grown(table, position + 1)
        first = np.array([position])
        table = table.with_columns(*(_typed(table, table.column(t.name), first, c.name) for t, c in pairs))
        position, new_names = position + 1, False
    end = position + len(source)
    table = _grown(table, end)
    table = table.with_columns(*(_pasted(table, table.column(t.name), position, clip, c) for t, c in pairs))
    notes = [clip.doubt] if clip.doubt else []
    if computed := [target.name for target in targets if target.formula]:
        notes.append(
            f"Nothing was pasted into {listed_names(computed)}: computed columns follow their sources."
        )
    if new_names:
        table = _named(table, {target.name: column.name for target, column in pairs})
        if not all(np.isnan(target.values[end:]).all() for target, _ in pairs):
            notes.append(f"The table still has {count_of(length - end, 'old row')} below what you pasted.")
    return table, " ".join(notes)


def _suits(targets: Sequence[Column], clip: Clip) -> bool:
    """Whether the lines are more rows of a table that is already filled, with a cell for each column."""
    kinds = [column.kind for column in clip.table.columns]
    fits = [target.kind for target in targets if not target.blank and not target.formula] == kinds
    return (
        fits
        and len(kinds) > 2
        and not clip.named
        and not any(column.bad_cells for column in clip.table.columns)
    )


def _first_line_is_cells(targets: Sequence[Column], position: int) -> bool:
    """Among filled cells, what looked like names is more likely a slip in the data, or just more text."""
    filled = [target for target in targets if not target.blank]
    return bool(filled) and (position > 0 or all(target.kind == "text" for target in targets))


def _pasted(table: Table, column: Column, position: int, clip: Clip, cells: Column) -> Column:
    source = clip.table
    place = slice(position, position + len(source))
    values = column.values.copy()
    values[place] = np.nan
    column = replace(column, values=values, bad_cells=column.bad_cells_outside(table.row_numbers[place]))
    if column.blank and not cells.blank and (cells.kind != "text" or may_hold_text(table, column.name)):
        column = read_as(table, column, cells.kind)
    cells = clip.column_as(cells.name, column.kind)
    values, levels = column.values.copy(), tuple(dict.fromkeys((*column.levels, *cells.levels)))
    values[place] = cells.values
    if column.kind == "text":
        code_of = {level: code for code, level in enumerate(levels)}
        codes = np.array([*(code_of[level] for level in cells.levels), np.nan])
        values[place] = codes[np.nan_to_num(cells.values, nan=-1).astype(np.int64)]
    bad = source.positions(list(cells.bad_cells))
    moves = zip(source.row_numbers[bad].tolist(), table.row_numbers[position + bad].tolist(), strict=True)
    bad_cells = {**column.bad_cells, **{new: cells.bad_cells[old] for old, new in moves}}
    return replace(column, values=values, levels=levels, bad_cells=bad_cells)


def _named(table: Table, names: dict[str, str]) -> Table:
    """A pasted name that another column keeps is given a number."""
    others = set(table.names) - names.keys()
    return rename_columns(
        table, {old: table.free_name(new) if new in others else new for old, new in names.items()}
    )
