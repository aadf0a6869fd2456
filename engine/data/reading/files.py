"""Reading a table from a file."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from engine.data.column import Kind
from engine.data.limits import check_bytes
from engine.data.reading.assembly import assemble
from engine.data.reading.findings import Reading
from engine.data.reading.options import Options
from engine.data.reading.text_file import as_utf8, text_grid
from engine.data.reading.workbook import is_workbook, read_sheet
from engine.data.table import Table
from engine.errors import DataError
from engine.files import readable_name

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

    sheet: a name, or a position from 0. By default, the first sheet that holds a table of numbers.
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
    then names the argument that settles it.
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
    if reading.questions:
        asked = " ".join(question.for_scripts for question in reading.questions)
        raise DataError(f"“{Path(path).name}” can be read in more than one way. {asked}")
    return reading.table


def read_file(path: Path, options: Options) -> Reading:
    """The table with the account of how it was read. Open questions are part of the result."""
    try:
        data, changed_at = _content(path)
        if is_workbook(data):
            sheet = read_sheet(data, options.sheet)
            reading = assemble(
                sheet.grid, replace(options, sheet=sheet.name, encoding=None), readable_name(path.name)
            )
            return replace(reading, sheets=sheet.names, data_sheets=sheet.with_data)
        data, encoding = as_utf8(data.removesuffix(_DOS_END), options.encoding)
        grid = text_grid(data, options, partial(_stretch, path, changed_at) if encoding == "utf-8" else None)
        del data
        return assemble(grid, replace(options, sheet=None, encoding=encoding), readable_name(path.name))
    except DataError as error:
        cause = str(error)
    except UnicodeError:
        cause = "It is cut off in the middle of a letter, or its text is in another encoding."
    except FileNotFoundError:
        cause = f"There is no such file in {path.absolute().parent}."
    except PermissionError:
        cause = "You do not have permission to read it, or another program has locked it."
    except OSError as error:
        cause = f"The system reports: {(error.strerror or str(error)).lower()}."
    raise DataError(f"“{path.name}” could not be read. {cause}")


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
