"""Tables as text for a spreadsheet, in which users' text stays text."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

from engine.data.cells import cell_texts
from engine.data.column import Column
from engine.data.entry import Clip
from engine.data.table import Table
from engine.files import write_whole
from engine.numbers import parse_number
from engine.progress import report_progress
from engine.working.steps import Cell, WorkedTable

_BLOCK_CELLS = 3000  # small, because the window waits while Python turns a block into text
_CLIPBOARD: dict[str, Any] = {"delimiter": "\t", "lineterminator": "\n"}


def inert(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    runs = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if runs and parse_number(text) is None else text


def write_rows(path: Path, rows: Iterable[Iterable[str]]) -> None:
    """A small CSV file. The mark at its start is what makes Excel read names as UTF-8."""
    csv.writer(out := io.StringIO()).writerows(map(inert, row) for row in rows)
    write_whole(path, out.getvalue().encode("utf-8-sig"))


def write_cells(out: TextIO, table: Table, columns: Sequence[Column], named: bool, **dialect: Any) -> None:
    """Columns of this table's rows, with numbers in full. `dialect` goes to `csv.writer`."""
    size = max(_BLOCK_CELLS // len(columns), 20)
    if named:
        csv.writer(out, **dialect).writerow(inert(column.name) for column in columns)
    for start in range(0, len(table), size):
        report_progress(start / len(table))
        cells = [_inert_cells(table, column, slice(start, start + size)) for column in columns]
        # One write for the block: a thread that writes every few rows never lets the window's thread in.
        csv.writer(block := io.StringIO(), **dialect).writerows(zip(*cells, strict=True))
        out.write(block.getvalue())


def _inert_cells(table: Table, column: Column, rows: slice) -> list[str]:
    texts = cell_texts(table, column, rows)
    return list(map(inert, texts)) if column.kind == "text" or column.bad_cells else texts


def clip_as_text(clip: Clip) -> str:
    out = io.StringIO()
    write_cells(out, clip.table, clip.table.columns, clip.named, **_CLIPBOARD)
    return out.getvalue()


def table_as_text(table: WorkedTable) -> str:
    """Tab-separated, with the headings and the footer, and numbers in full."""
    out = io.StringIO()
    writer = csv.writer(out, **_CLIPBOARD)
    numbered = table.row_numbers is not None or bool(table.footer_titles)
    start = 0 if numbered else 1
    numbers = range(1, len(table) + 1) if table.row_numbers is None else table.row_numbers.tolist()
    writer.writerow(["Row", *(inert(column.heading) for column in table.columns)][start:])
    for index, number in enumerate(numbers):
        if index % 10_000 == 0:
            report_progress(index / len(table))
        cells = (column.cells[index] if len(column.cells) else None for column in table.columns)
        writer.writerow([number, *map(_plain, cells)][start:])
    for index, title in enumerate(table.footer_titles):
        writer.writerow([title, *(_plain(c.footer[index] if c.footer else None) for c in table.columns)])
    return out.getvalue()


def _plain(cell: Cell) -> str:
    if isinstance(cell, str):
        return inert(cell)
    return "" if cell is None or math.isnan(cell) else f"{cell:.15g}"
