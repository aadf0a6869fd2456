"""A sheet of an Excel or OpenDocument workbook as a grid."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from engine.data.limits import MAX_CELLS, check_bytes, check_shape
from engine.data.reading.cells import Cell, Row, is_value
from engine.data.reading.findings import quoted
from engine.data.reading.grid import Grid
from engine.data.reading.sheet_xml import (
    SheetDetails,
    clock_text,
    ods_details,
    opening_rows,
    sheet_files,
    xlsx_details,
)
from engine.errors import DataError
from engine.numbers import count_of, listed
from engine.progress import report_progress

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "It is damaged or cut off, or it is not a workbook. If it is a zip archive, unpack it first."
_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, KeyError, ParseError)
_ODS_TIME = re.compile(r"(-?)PT([0-9]+)H([0-9]+)M([0-9.]+)S")


@dataclass(frozen=True)
class WorkbookSheet:
    """One sheet of a workbook that is being read."""

    grid: Grid
    name: str
    names: tuple[str, ...]
    with_data: tuple[str, ...]
    cautions: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    """By content, since programs often give a text file the suffix .xls."""
    return data.startswith((_ZIP, _COMPOUND))


def read_sheet(data: bytes, path: Path, wanted: str | int | None) -> WorkbookSheet:
    """Unless one is wanted, the first visible sheet that holds a table of numbers."""
    import python_calamine as calamine

    try:
        return _read_sheet(data, wanted)
    except OverflowError:
        raise DataError(
            "A cell that is formatted as a time is far too large. Format it as a number."
        ) from None
    except (calamine.CalamineError, *_FAULTS) as error:
        if "limit exceeded" in str(error):
            raise DataError(f"A sheet spans more than the limit of {MAX_CELLS:,} cells.") from None
    locked = "EncryptedPackage".encode("utf-16-le") in data
    with suppress(calamine.CalamineError, *_FAULTS):
        try:
            calamine.load_workbook(path).close()  # which names a password only when it is given a path
        except calamine.PasswordError:
            locked = True
    raise DataError("It is protected by a password. Save a copy without one." if locked else _DAMAGED)


def _read_sheet(data: bytes, wanted: str | int | None) -> WorkbookSheet:
    import python_calamine as calamine

    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
    if archive:
        check_bytes(sum(member.file_size for member in archive.infolist()), unpacked=True)
    book, files = calamine.load_workbook(io.BytesIO(data)), sheet_files(archive) if archive else {}
    listing = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    names = tuple(each.name for each in listing)
    if not names:
        raise DataError("It has no sheet of cells.")
    shown = [each.name for each in listing if each.visible == calamine.SheetVisibleEnum.Visible]
    openings = {
        name: opening_rows(archive, files[name]) if archive and files else _opening_rows(book, name)
        for name in (shown if len(names) > 1 else ())
    }
    with_data = tuple(name for name in shown if len(names) == 1 or sum(openings[name]) > 1)
    if isinstance(wanted, str) and wanted not in names and wanted.partition(": ")[0] in names:
        wanted = wanted.partition(": ")[0]  # one of the sheet's tables
    preferred = [*with_data, *filter(openings.get, shown), *names]
    name = preferred[0] if wanted is None else choose_sheet(wanted, names)
    is_ods = bool(archive and "content.xml" in archive.namelist())
    details = SheetDetails()
    if archive and (files or is_ods):
        details = ods_details(archive, name) if is_ods else xlsx_details(archive, files[name])
    sheet = book.get_sheet_by_name(name, load_merged_cells=not (files or is_ods))
    cautions = _on_formulas(details.unsaved)
    if sheet.start is None:
        raise DataError(" ".join(cautions) or f"The sheet {quoted(name)} is empty.")
    rows = _rows(sheet)
    _mend(rows, sheet.start[1], details, details.merges if files or is_ods else sheet.merged_cell_ranges)
    if cautions and not any(is_value(cell) for row in rows for cell in row):
        raise DataError(cautions[0])
    return WorkbookSheet(Grid(rows), name, names, with_data, cautions)


def choose_sheet(wanted: str | int, names: Sequence[str]) -> str:
    if isinstance(wanted, int) and 0 <= wanted < len(names):
        return names[wanted]
    if isinstance(wanted, str) and wanted in names:
        return wanted
    known = listed([quoted(name) for name in names], most=12)
    raise DataError(f"It has no sheet {quoted(str(wanted))}. Its sheets are {known}.")


def _on_formulas(unsaved: Sequence[str]) -> tuple[str, ...]:
    if not unsaved:
        return ()
    which = f"No result is saved for {count_of(len(unsaved), 'formula')}, starting at {unsaved[0]}."
    return (f"{which} Open the workbook in a spreadsheet program and save it again.",)


def _opening_rows(book: Any, name: str) -> list[bool]:
    """As `opening_rows`, for the formats that cannot be looked into."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = islice(sheet.iter_rows(), sheet.start[0] + 200) if sheet.start else ()
    return [any(is_value(_cell(cell)) for cell in row) for row in rows]


def _rows(sheet: Any) -> list[Row]:
    check_shape(sheet.height - 1, sheet.width)
    rows: list[Row] = []
    for row in sheet.iter_rows(preserve_errors=True):
        if not len(rows) % 2000:
            report_progress(0.0)
        blank = row.count("") == len(row)
        rows.append(() if blank else [cell if type(cell) is float else _cell(cell) for cell in row])
    return rows


def _mend(rows: list[Row], left: int, details: SheetDetails, merges: Sequence[Any]) -> None:
    """Put in the times, and let a cell that is merged down a column fill it."""

    def put(row: int, column: int, cell: Cell) -> None:
        cells = rows[row] if row < len(rows) else ()
        if isinstance(cells, list) and 0 <= column - left < len(cells):
            cells[column - left] = cell

    for (row, column), text in details.times.items():
        put(row, column, text)
    for (top, column), (bottom, _) in merges:
        # A heading merged over two lines stays one heading.
        if top < len(rows) and 0 <= column - left < len(rows[top]) and any(map(is_value, rows[top])):
            for row in range(top + 1, min(bottom + 1, len(rows))):
                put(row, column, rows[top][column - left])


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        if not (long := value.endswith("S") and _ODS_TIME.fullmatch(value)):
            return value.strip()
        return clock_text(int(f"{long[1]}1") * (3600 * int(long[2]) + 60 * int(long[3]) + float(long[4])))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, datetime) and (value.year, value.month) == (1900, 1):  # a time past 24 hours
        value -= datetime(1899, 12, 31)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return clock_text(value.total_seconds())
    return str(value.value)  # an error, such as #DIV/0!
