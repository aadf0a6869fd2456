"""A sheet of an Excel or OpenDocument workbook as a grid."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from engine.data.limits import MAX_CELLS, check_bytes, check_shape
from engine.data.reading.cells import Cell, Row, is_value
from engine.data.reading.findings import quoted
from engine.data.reading.grid import Grid
from engine.errors import DataError
from engine.numbers import listed
from engine.progress import report_progress

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "It is damaged or cut off, or it is not a workbook. If it is a zip archive, unpack it first."
_DIMENSION = re.compile(rb'<dimension ref="([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)([0-9]+)"[^>/]*><')


@dataclass(frozen=True)
class WorkbookSheet:
    """One sheet of a workbook that is being read."""

    grid: Grid
    name: str
    names: tuple[str, ...]
    with_data: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    """By content, since programs often give a text file the suffix .xls."""
    return data.startswith((_ZIP, _COMPOUND))


def read_sheet(data: bytes, wanted: str | int | None) -> WorkbookSheet:
    """Unless one is wanted, the first visible sheet that holds a table of numbers."""
    import python_calamine as calamine

    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        book = calamine.load_workbook(io.BytesIO(data))
        listing = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
        sheets = {each.name: book.get_sheet_by_name(each.name, load_merged_cells=False) for each in listing}
    except calamine.PasswordError:
        raise DataError("It is protected by a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError) as error:
        if "limit exceeded" in str(error):
            raise DataError(f"A sheet spans more than the limit of {MAX_CELLS:,} cells.") from None
        raise DataError(_DAMAGED) from None
    shown = [each.name for each in listing if each.visible == calamine.SheetVisibleEnum.Visible]
    used = [name for name in shown if sheets[name].start is not None]
    with_data = tuple(name for name in used if _holds_a_table(sheets[name]))
    names = tuple(sheets)
    name = _choose(wanted, names, [*with_data, *used, *names])
    if sheets[name].start is None and (wanted is not None or not used):
        raise DataError(f"The sheet {quoted(name)} is empty.")
    return WorkbookSheet(Grid(_rows(sheets[name])), name, names, with_data)


def _choose(wanted: str | int | None, names: tuple[str, ...], preferred: list[str]) -> str:
    if not names:
        raise DataError("It has no sheet of cells.")
    if wanted is None:
        return preferred[0]
    if isinstance(wanted, int) and 0 <= wanted < len(names):
        return names[wanted]
    if isinstance(wanted, str) and wanted in names:
        return wanted
    known = listed([quoted(name) for name in names], most=12)
    raise DataError(f"It has no sheet {quoted(str(wanted))}. Its sheets are {known}.")


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()), unpacked=True)
        for member in archive.infolist():
            if member.filename.startswith("xl/worksheets/") and member.filename.endswith(".xml"):
                _check_extent(archive, member)


def _check_extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away could take all the memory."""
    with archive.open(member) as file:
        stated = _DIMENSION.search(file.read(4000))
    if stated:
        try:
            return _check_corners([stated.group(1, 2), stated.group(3, 4)])
        except DataError:
            pass  # the stated range also covers cells that are only formatted
    return _check_corners(_FILLED_CELL.findall(archive.read(member)))


def _check_corners(cells: list[Any]) -> None:
    if cells:
        letters = {column for column, _ in cells}
        columns = [sum(26**i * (c - 64) for i, c in enumerate(reversed(each))) for each in letters]
        rows = [int(row) for _, row in cells]
        check_shape(max(rows) - min(rows), max(columns) - min(columns) + 1)


def _holds_a_table(sheet: Any) -> bool:
    rows = islice(sheet.iter_rows(), sheet.start[0] + 200)
    return sum(any(is_value(_cell(cell)) for cell in row) for row in rows) > 1


def _rows(sheet: Any) -> list[Row]:
    check_shape(sheet.height - 1, sheet.width)
    rows: list[Row] = []
    for row in sheet.iter_rows(preserve_errors=True):
        if not len(rows) % 2000:
            report_progress(0.0)
        blank = row.count("") == len(row)
        rows.append(() if blank else [cell if type(cell) is float else _cell(cell) for cell in row])
    return rows


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(value.value)  # an error, such as #DIV/0!
