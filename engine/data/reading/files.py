"""Reading a table from a file."""

import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from engine.data.column import Kind
from engine.data.limits import check_bytes
from engine.data.reading.findings import Reading
from engine.data.reading.options import Options
from engine.data.table import Table
from engine.errors import DataError, DataWarning
from engine.files import cause_of, readable_name

_DOS_END = b"\x1a"
SUFFIXES = (
    ".csv",
    ".tsv",
    ".tab",
    ".txt",
    ".dat",
    ".data",
    ".prn",
    ".xlsx",
    ".xlsm",
    ".xlsb",
    ".xls",
    ".ods",
)
_PROGRAMS = {
    "SPSS": (
        rb"\$FL[23]@|(?s:.{40})ASCII SPSS PORT",
        ".sav .zsav .por",
        "choose File ▸ Save As with the type CSV",
    ),
    "Stata": (rb"<stata_dta>", ".dta", "run export delimited using data.csv"),
    "R": (rb"RD[ABX][23]\n|X\n\0\0", ".rds .rda .rdata", 'load it and run write.csv(data, "data.csv")'),
    "gretl": (rb"(?s)<\?xml.*gretldata", ".gdt .gdtb", "choose File ▸ Export data with the type CSV"),
    "SAS": (rb"HEADER RECORD\*{7}", ".sas7bdat .xpt", "run PROC EXPORT with DBMS=CSV"),
}


def read_table(
    path: str | Path,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip_top: int | None = None,
    skip_bottom: int | None = None,
    day_first: bool | None = None,
    row_names: bool | None = None,
    transposed: bool | None = None,
    missing: Iterable[str | float] | None = None,
    kinds: Mapping[str, Kind] | None = None,
) -> Table:
    """Read delimited text or a workbook. Whatever is left as None is found from the file.

    sheet: a name, or a position from 0. By default, the first that holds numbers. Tables that stand
        one under another count as sheets.
    separator: one character; " " for any run of spaces, "  " for two or more, "" for one column.
    decimal: "." or ",". The other is then the thousands mark.
    header: whether the table's first line names the columns.
    skip_top, skip_bottom: the number of lines above and below the table.
    day_first: whether 03/04/2024 is 3 April.
    row_names: whether the header has no name for the first column, as R writes it.
    transposed: whether each line of the file is a column of the table.
    missing: more marks of a missing cell, such as [-999].
    kinds: "number", "date" or "text", by column name.

    Raises `DataError` for a file that cannot be read, or that could be read in two ways. The message
    then names the argument that settles it. Each guess that could change a fit is a `DataWarning`.
    """
    marks = [missing] if isinstance(missing, str | int | float) else missing
    options = Options(
        sheet,
        encoding,
        separator,
        decimal,
        header,
        skip_top,
        skip_bottom,
        day_first,
        row_names,
        transposed,
        None if marks is None else tuple(map(str, marks)),
        kinds or {},
    )
    reading = read_file(Path(path), options)
    for name in options.kinds:
        reading.table.column(name)
    table = settled(reading)
    for caution in table.cautions:
        warnings.warn(f"“{table.title}”: {caution}", DataWarning, stacklevel=2)
    return table


def settled(reading: Reading) -> Table:
    """The table, where there is nobody to answer a question."""
    if reading.questions:
        asked = " ".join(question.for_scripts for question in reading.questions)
        raise DataError(f"“{reading.table.title}” can be read in more than one way. {asked}")
    return reading.table


def read_file(path: Path, options: Options) -> Reading:
    """The table with the account of how it was read. Open questions are part of the result."""
    try:
        reading = replace(_read(path, options), first_sheet=options.sheet is None)
        return replace(reading, table=replace(reading.table, cautions=reading.warnings))
    except DataError as error:
        cause = str(error)
    except UnicodeError:
        cause = "It is cut off in the middle of a letter, or its text is in another encoding."
    except FileNotFoundError:
        cause = f"There is no such file in {path.absolute().parent}."
    except PermissionError:
        cause = "You do not have permission to read it, or another program has locked it."
    except OSError as error:
        cause = f"The system reports: {cause_of(error)}."
    raise DataError(f"“{path.name}” could not be read. {cause}")


def _read(path: Path, options: Options) -> Reading:
    # The readers load on first use, since the window opens without them.
    from engine.data.reading.assembly import assemble
    from engine.data.reading.text_file import as_utf8, text_grid
    from engine.data.reading.workbook import is_workbook

    data, changed_at = _content(path)
    _refuse_other_programs(data[:1000], path.suffix.lower())
    if is_workbook(data):
        return _read_workbook(data, path, options)
    data, encoding = as_utf8(data.removesuffix(_DOS_END), options.encoding)
    grid = text_grid(data, options, partial(_stretch, path, changed_at) if encoding == "utf-8" else None)
    del data
    return assemble(grid, replace(options, encoding=encoding), readable_name(path.name))


def _read_workbook(data: bytes, path: Path, options: Options) -> Reading:
    from engine.data.reading.assembly import assemble
    from engine.data.reading.workbook import read_sheet

    sheet = read_sheet(data, path, options.sheet)
    wanted = options.sheet if isinstance(options.sheet, str) else None
    reading = assemble(
        sheet.grid, replace(options, sheet=wanted, encoding=None), readable_name(path.name), sheet.name
    )

    def with_tables(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for name in names for each in ((name == sheet.name and reading.sheets) or [name]))

    return replace(
        reading,
        sheets=with_tables(sheet.names),
        data_sheets=with_tables(sheet.with_data),
        cautions=(*sheet.cautions, *reading.cautions),
    )


def _refuse_other_programs(opening: bytes, suffix: str) -> None:
    """The suffix counts only if the file is not text: many an old .dta file is."""
    binary = b"\0" in opening or opening.startswith((b"\x1f\x8b", b"BZh"))
    for program, (marks, suffixes, advice) in _PROGRAMS.items():
        if re.match(marks, opening) or (binary and suffix in suffixes.split()):
            raise DataError(f"It is a data file of {program}. In {program}, {advice}, and open that file.")


def _content(path: Path) -> tuple[bytes, int]:
    """The file's bytes, and when it was last changed."""
    status = path.stat()
    if not S_ISREG(status.st_mode):
        raise DataError("It is a folder." if S_ISDIR(status.st_mode) else "It is not an ordinary file.")
    check_bytes(status.st_size)
    if not (data := path.read_bytes()):
        raise DataError("It is empty.")
    return data, status.st_mtime_ns


def _stretch(path: Path, changed_at: int, start: int, end: int) -> bytes:
    with path.open("rb") as file:
        file.seek(start)
        piece = file.read(end - start)
    if path.stat().st_mtime_ns != changed_at:
        raise DataError("It changed while it was being read. Try again.")
    return piece
