"""Sheets of a workbook. Formulas are written with names in braces, which become cell addresses.

For a column called "x", `{x}` is its cell in the same row, `{x_all}` its cells and `{x_sum}` their total.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from engine.arrays import Floats
from engine.document.document import Document
from engine.document.summary import describe_rows
from engine.fitting.fit import Fit
from engine.numbers import parse_number
from engine.progress import report_progress
from engine.working.steps import Cell, Step, WorkedTable

TOP = 4  # the row of the headings, from 0
_ROW = "\0"  # stands for the row's number in an address
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14},
    "note": {"font_color": "#566170"},
    "heading": {"bold": True, "bg_color": "#F3F5F8", "bottom": 1, "align": "right", "text_wrap": True},
    "label": {"bold": True, "bg_color": "#F3F5F8", "bottom": 1},
    "typed": {"font_color": "#0B62A4", "bg_color": "#FFF9E5", "align": "right"},
    "total": {"bold": True, "top": 1, "align": "right"},
    "result": {"bold": True, "align": "right"},
    "plain": {},
}
_SAMPLE = 200
_SHOWN = 0.01, 1e7  # sizes that four decimals suit


def address(row: int | str, column: int) -> str:
    from xlsxwriter.utility import xl_col_to_name

    return (
        f"${xl_col_to_name(column)}${row + 1}" if isinstance(row, int) else f"{xl_col_to_name(column)}{row}"
    )


class Book:
    """A workbook that is being written."""

    def __init__(self, workbook: Any, document: Document, fit: Fit) -> None:
        self.workbook, self.document, self.fit = workbook, document, fit
        self.names: dict[str, str] = {}
        self._formats: dict[tuple[str, bool], Any] = {}

    def style(self, name: str, rounded: bool = False) -> Any:
        if (name, rounded) not in self._formats:
            decimals = {"num_format": "0.0000"} if rounded else {}
            self._formats[name, rounded] = self.workbook.add_format(_STYLES[name] | decimals)
        return self._formats[name, rounded]

    @property
    def rows_note(self) -> str:
        return f"Change a shaded cell, and every sheet follows. It holds {describe_rows(self.document)}."

    def finish(self) -> None:
        self.workbook.set_properties({"title": self.document.table.title, "comments": "From Regression Lab"})
        self.workbook.close()


class FormulaSheet:
    """A table of the training rows from the left edge, and steps to the right of it."""

    def __init__(self, book: Book, name: str, title: str, *notes: str) -> None:
        self.book, self.name, self._prefix = book, name, f"'{name}'!"
        self.cells = book.workbook.add_worksheet(name)
        self.cells.set_landscape()
        self.cells.fit_to_pages(1, 0)
        self.width = 0
        self.text(0, 0, title, "title")
        for line, note in enumerate(notes, 1):
            self.text(line, 0, note, "note")

    def text(self, row: int, column: int, text: str, style: str = "plain") -> None:
        """Whatever it looks like, it stays text."""
        # The library would take text in these tags for its own markup.
        safe = f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
        self.cells.write_string(row, column, safe, self.book.style(style))

    def name_cells(self, name: str, first: tuple[int, int], last: tuple[int, int] | None = None) -> None:
        self.book.names[name] = self._prefix + address(*first) + (f":{address(*last)}" if last else "")

    def resolve(self, formula: str) -> str:
        return "=" + re.sub(r"\{(\w+)\}", lambda name: self.book.names[name[1]], formula).replace(
            self._prefix, ""
        )

    def formula(self, row: int, column: int, formula: str, value: Cell, style: str = "plain") -> None:
        """`value` is what shows in a viewer that does not calculate."""
        shown = self.book.style(style, _needs_rounding([value]))
        self.cells.write_formula(row, column, self.resolve(formula), shown, _stored(value))

    def add_column(self, name: str, heading: str, values: Sequence[Cell], formula: str = "") -> None:
        """With no formula, the values are data for the user to change."""
        if not self.width:
            self._number_rows()
        column, count = self.width, len(values)
        self.width += 1
        self.book.names[name] = self._prefix + address(_ROW, column)
        self.name_cells(f"{name}_all", (TOP + 1, column), (TOP + count, column))
        self.name_cells(f"{name}_sum", (TOP + count + 1, column))
        self.cells.set_column(column, column, min(max(len(heading) + 2, 13), 30))
        self.text(TOP, column, heading, "heading")
        resolved = formula and self.resolve(formula)
        style = self.book.style("plain", _needs_rounding(values)) if formula else self.book.style("typed")
        for row, value in enumerate(values, TOP + 1):
            if row % 1000 == 0:
                report_progress(min(len(self.book.names) / 120, 0.9))
            if formula:
                self.cells.write_formula(
                    row, column, resolved.replace(_ROW, str(row + 1)), style, _stored(value)
                )
            elif isinstance(value, str):
                self.text(row, column, value, "typed")
            else:
                self.cells.write_number(row, column, value, style)

    def _number_rows(self) -> None:
        self.text(TOP, 0, "Row", "heading")
        self.cells.write_column(
            TOP + 1, 0, self.book.fit.problem.row_numbers.tolist(), self.book.style("note")
        )
        self.cells.set_column(0, 0, 7)
        self.width = 1

    def add_table(self, table: WorkedTable, formulas: Mapping[str, tuple[str, str]]) -> None:
        """`formulas` gives the name and the formula of the column under each heading."""
        self.text(TOP + len(table) + 1, 0, "Σ", "total")
        for column in table.columns:
            name, formula = formulas[column.heading]
            self.add_column(name, column.heading, list(column.cells), formula)
            if (total := column.footer[0]) is not None:
                if isinstance(total, str):  # written out for the screen, and perhaps rounded
                    total = math.fsum(float(_stored(cell)) for cell in column.cells)
                # In the column's own decimals, so that deviations add up to 0.0000 and not to 1E-16.
                style = self.book.style("total", _needs_rounding(column.cells[:_SAMPLE]))
                total_formula = self.resolve(f"SUM({{{name}_all}})")
                self.cells.write_formula(
                    TOP + len(table) + 1, self.width - 1, total_formula, style, _stored(total)
                )

    def add_steps(
        self, steps: Sequence[Step], formulas: Mapping[str, tuple[str, str]], prefix: str = ""
    ) -> int:
        """Those of the steps that `formulas` gives words and a formula for. Returns the row after them."""
        left, row = self.width + 1, TOP
        for offset, (heading, width) in enumerate((("Step", 28), ("Formula", 38), ("Value", 16))):
            self.text(row, left + offset, heading, "heading" if heading == "Value" else "label")
            self.cells.set_column(left + offset, left + offset, width)
        self.cells.set_column(left - 1, left - 1, 3)
        for row, step in enumerate((step for step in steps if step.key in formulas), TOP + 1):
            words, formula = formulas[step.key]
            self.text(row, left, step.title)
            self.text(row, left + 1, words, "note")
            self.formula(row, left + 2, formula, step.value, "result")
            self.name_cells(prefix + step.key, (row, left + 2))
        return row + 1


def _stored(value: Cell) -> float | str:
    if isinstance(value, str):  # a number with more digits than a float holds
        value = parse_number(value)
    return "undefined" if value is None or not math.isfinite(value) else float(value)


def _needs_rounding(values: Sequence[Cell] | Floats) -> bool:
    """Whether to show the handout's four decimals. Whole, tiny and huge numbers are left as they are."""
    sizes = [abs(value) for value in values[:_SAMPLE] if isinstance(value, float) and not value.is_integer()]
    return bool(sizes) and _SHOWN[0] <= max(sizes) < _SHOWN[1]
