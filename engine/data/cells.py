"""Cells as text."""

import math
from datetime import datetime, timedelta

import msgspec
import numpy as np

from engine.arrays import Floats, Ints
from engine.data.column import Column
from engine.data.table import Table
from engine.numbers import format_exact, format_number

_MILLISECONDS_A_DAY = 86_400_000
_CALENDAR = (-719_162, 2_932_897)  # the years 1 to 9999, in days
_LONGEST_SHOWN = 12  # characters


def cell_texts(table: Table, column: Column, positions: Ints | slice) -> list[str]:
    """Text that reads back as the same cells: numbers in full, ISO dates, bad cells as kept, blanks as ""."""
    texts = value_texts(column, column.values[positions])
    if column.bad_cells:
        rows = table.row_numbers[positions].tolist()
        return [text or column.bad_cells.get(row, "") for text, row in zip(texts, rows, strict=True)]
    return texts


def value_texts(column: Column, values: Floats) -> list[str]:
    if column.kind == "text":
        return ["" if math.isnan(code) else column.levels[int(code)] for code in values.tolist()]
    if column.kind == "date":
        return _date_texts(values)
    # JSON has the same shortest digits as repr, and is written many times faster.
    written = msgspec.json.encode((values + 0.0).tolist()).decode()[1:-1] + ","
    return written.replace(".0,", ",").replace("null", "").split(",")[: len(values)]


def _date_texts(days: Floats) -> list[str]:
    """A time of day is written only as far as there is one."""
    known = (days >= _CALENDAR[0]) & (days < _CALENDAR[1])
    moments = np.rint(np.where(known, days, 0) * _MILLISECONDS_A_DAY).astype(np.int64).astype("M8[ms]")
    texts = np.where(known, np.datetime_as_string(moments, unit="auto"), "")
    return [text.replace("T", " ") for text in texts.tolist()]


def shown_value(column: Column, value: float) -> str:
    """A value as the grid shows it. Only a number too long to have been typed is rounded."""
    if column.kind != "number" or math.isnan(value):
        return value_texts(column, np.array([value]))[0]
    text = format_exact(value)
    if len(text) <= _LONGEST_SHOWN and "e" not in text:
        return text
    if abs(value) >= 1e6 and "e" not in text:
        return format_number(value, 0 if value.is_integer() else 2)
    return format_number(value, 4 if abs(value) >= 0.01 else None)


def date_text(days: float) -> str:
    return _date_texts(np.array([days]))[0] or format_number(days)


def parse_date(text: str) -> float | None:
    """The days since 1970 of a date typed as 2024-03-25, with a time if wanted."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return (moment.replace(tzinfo=None) - datetime(1970, 1, 1)) / timedelta(days=1)
