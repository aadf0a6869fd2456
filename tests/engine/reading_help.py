"""Shared by the tests of reading."""

import math

import numpy as np
import xlsxwriter


def saved(folder, text, encoding="utf-8"):
    path = folder / "table.csv"
    path.write_bytes(text.encode(encoding))
    return path


def days(*moments):
    return [
        ("days", float((np.datetime64(each) - np.datetime64(0, "D")) / np.timedelta64(1, "D")))
        for each in moments
    ]


def contents(table):
    """By column. A missing cell is None, a bad one is "!" and its text, and a date is as in `days`."""

    def cell(column, row, value):
        if math.isnan(value):
            return f"!{column.bad_cells[row]}" if row in column.bad_cells else None
        if column.kind == "text":
            return column.levels[int(value)]
        return ("days", value) if column.kind == "date" else value

    rows = table.row_numbers.tolist()
    return {
        column.name: [
            cell(column, row, value) for row, value in zip(rows, column.values.tolist(), strict=True)
        ]
        for column in table.columns
    }


def workbook(folder, **sheets):
    with xlsxwriter.Workbook(path := folder / "book.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return path
