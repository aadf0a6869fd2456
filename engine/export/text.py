"""Tables as text for a spreadsheet, in which users' text stays text."""

import csv
import io
import math

from engine.numbers import parse_number
from engine.progress import report_progress
from engine.teaching.steps import Cell, WorkedTable


def inert(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    runs = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if runs and parse_number(text) is None else text


def table_as_text(table: WorkedTable) -> str:
    """Tab-separated, with the headings and the footer, and numbers in full."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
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
