"""Cells that are pasted or typed into the grid."""

import math
from dataclasses import dataclass, replace
from itertools import zip_longest

from engine.data.column import Kind
from engine.data.limits import check_bytes
from engine.data.reading.cells import MISSING_MARKS, is_value, sort_of
from engine.data.reading.conventions import settle
from engine.data.reading.dates import read_date
from engine.data.reading.grid import is_blank
from engine.data.reading.handout import handout_columns
from engine.data.reading.header import distinct_names, tidy
from engine.data.reading.layout import sample_of
from engine.data.reading.numerals import NOTED, is_sign, read_numeral
from engine.data.reading.options import Options
from engine.data.reading.parts import columns_of
from engine.data.reading.separators import find_separator, split_rows
from engine.data.reading.shape import Shape, is_typo
from engine.data.reading.survey import Survey
from engine.data.table import Table
from engine.errors import DataError


@dataclass(frozen=True)
class Block:
    """A pasted block of cells.

    `cells` is the text of each row under the header, for a column that already has its own kind.
    `doubt` says how a cell such as 1,200 or 03/04/2024 was read where nothing in the block settled it.
    """

    table: Table
    has_header: bool
    cells: tuple[tuple[str, ...], ...] = ()
    doubt: str = ""
    turned: bool = False  # whether it was laid out as in a handout


def is_block(text: str) -> bool:
    """Whether pasted text is more than one cell."""
    return any(mark in text.rstrip("\r\n") for mark in "\t\r\n") or handout_columns(text) is not None


def read_block(text: str, *, as_written: bool = False) -> Block:
    """Pasted text. Every line but a header becomes a row and every cell keeps its place, blank or not.

    Unless `as_written`, lists and pairs as a handout prints them become columns.
    """
    try:
        check_bytes(len(text))
        if not text:
            raise DataError("There is none.")
        if not as_written and (found := handout_columns(text)):
            names, columns = found
            body = [list(row) for row in zip_longest(*columns, fillvalue="")]
            return replace(_block(names, body, None), turned=True)
        separator = find_separator(text, pasted=True)
        rows = [row or [""] for row in split_rows(text, separator)]
        # A table copied from Markdown has a ruled line, and bars down both sides.
        if separator == "|":
            rows = [row[not row[0] : len(row) - (not row[-1])] for row in rows if not is_blank(row)]
        return _block(rows[0], rows[1:], separator) if _has_header(rows) else _block([], rows, separator)
    except DataError as error:
        raise DataError(f"The text could not be pasted. {error}") from None


def _block(header: list[str], body: list[list[str]], separator: str | None) -> Block:
    width = max(map(len, [header, *body]))
    body = [row + [""] * (width - len(row)) for row in body]
    names = distinct_names([*map(tidy, header), *[""] * (width - len(header))])
    surveys = [
        Survey(name, cells, (), None, lambda: None)
        for name, cells in zip(names, columns_of(body), strict=True)
    ]
    conventions = settle(surveys, Options(), separator)
    table = Table.of([survey.column(way) for survey, way in zip(surveys, conventions.ways, strict=True)])
    doubts = (
        f"{question.text} It was read as {next(iter(question.answers.values()))}."
        for question in conventions.questions.values()
    )
    return Block(table, bool(header), tuple(map(tuple, body)), next(doubts, ""))


def _has_header(rows: list[list[str]]) -> bool:
    """Only words over numbers or dates make a header."""
    shape = Shape.of([rows[index] for index in sample_of(rows, 1, len(rows))])
    names = [cell for cell in shape.strangers(rows[0]) if sort_of(cell) == "text" and not is_typo(cell)]
    return bool(names) and len(names) >= sum(map(is_value, rows[0]))


def read_cell(text: str, kind: Kind) -> float | None:
    """A typed number or date: NaN for a missing mark, and None for a bad cell.

    A lone comma is a decimal one, as in every other field, unless the cell is in dollars or pounds.
    A date that could have either its day or its month first is a bad cell.
    """
    text = text.strip()
    if text in MISSING_MARKS:
        return math.nan
    if kind == "date":
        days = {value for value in read_date(text) or () if not math.isnan(value)}
        return days.pop() if len(days) == 1 else None
    if not (numeral := read_numeral(text)):
        return None
    point, comma, unit = numeral
    unit = unit.removesuffix(NOTED)
    if unit == "k":
        point, comma, unit = round(1000 * point, 6), round(1000 * comma, 6), ""
    if unit and not is_sign(unit):
        return None
    ways = (comma, point) if "," in text and unit not in ("$", "£") else (point, comma)
    return next(value for value in ways if not math.isnan(value))
