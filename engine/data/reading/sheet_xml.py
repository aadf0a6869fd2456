"""What calamine does not tell of a sheet, or tells only after loading it, taken from the workbook's XML."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from engine.data.limits import check_shape
from engine.data.reading.cells import is_value
from engine.errors import DataError

Place = tuple[int, int]  # row and column, from 0

_DIMENSION = re.compile(rb'<dimension ref="([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)([0-9]+)"[^>/]*><')
_VALUE = re.compile(rb"<(?:\w+:)?c\b([^>]*)>(?:<f[^>]*>(?:[^<]*</f>)?)?<(?:\w+:)?(?:v|is><t[^>]*)>([^<]+)<")
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)([0-9]+):[A-Z]+([0-9]+)"')
_TIME_FORMATS = {"20": "h:mm", "21": "h:mm:ss", "45": "mm:ss", "46": "[h]:mm:ss", "47": "mm:ss.0"}
_OPENING = 200_000  # bytes


@dataclass
class SheetDetails:
    """Cells that need more than calamine gives."""

    times: dict[Place, str] = field(default_factory=dict)
    merges: list[tuple[Place, Place]] = field(default_factory=list)
    unsaved: list[str] = field(default_factory=list)  # formulas with no result, such as B2


def clock_text(seconds: float, in_minutes: bool = False) -> str:
    minutes, rest = divmod(round(abs(seconds), 3), 60)
    whole = f"{minutes:.0f}" if in_minutes else f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
    return f"{'-' * (seconds < 0)}{whole}:{rest:06.3f}"


def sheet_files(archive: zipfile.ZipFile) -> dict[str, str]:
    """By the sheet's name. Only an xlsx file has any."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {
        each.get("Id"): "xl/" + each.get("Target", "").removeprefix("/").removeprefix("xl/") for each in links
    }
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {
        sheet.get("name", ""): files.get(link, "")
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def opening_rows(archive: zipfile.ZipFile, file: str) -> list[bool]:
    """For each of the first rows that hold something, whether it holds a number or a date."""
    strings = []
    if "xl/sharedStrings.xml" in archive.namelist():
        strings = [
            re.sub(rb"<[^>]*>", b"", each)
            for each in _opening(archive, "xl/sharedStrings.xml").split(b"<si>")[1:]
        ]

    def text(attributes: bytes, value: bytes) -> str:
        shared = b't="s"' in attributes and value.isdigit()
        return (
            (b"".join(strings[int(value) : int(value) + 1]) if shared else value)
            .decode(errors="ignore")
            .strip()
        )

    rows = filter(None, map(_VALUE.findall, _opening(archive, file).split(b"row>")[:200]))
    return [any(is_value(text(*cell)) for cell in row) for row in rows]


def _opening(archive: zipfile.ZipFile, file: str) -> bytes:
    with archive.open(file) as stream:
        return stream.read(_OPENING)


def xlsx_details(archive: zipfile.ZipFile, file: str) -> SheetDetails:
    """Refuses a sheet that is too large: it is loaded as a full rectangle, out to its furthest cell."""
    xml = archive.read(file)
    stated = _DIMENSION.search(xml[:4000])
    try:
        _check_corners([stated.group(1, 2), stated.group(3, 4)] if stated else _FILLED_CELL.findall(xml))
    except DataError:  # the stated range also covers cells that are only formatted
        _check_corners(_FILLED_CELL.findall(xml))
    details = SheetDetails(unsaved=[each.decode() for each in _UNSAVED.findall(xml)] if b"<f" in xml else [])
    merges = _MERGE.findall(xml, max(0, xml.rfind(b"</sheetData>")))
    details.merges = [
        ((int(a) - 1, _column(left) - 1), (int(b) - 1, _column(left) - 1)) for left, a, b in merges
    ]
    # calamine wraps a negative time round the clock, and makes a date of one past 24 hours.
    for style, in_minutes in _time_styles(archive):
        cells = (
            rb'<c r="([A-Z]+)([0-9]+)" s="%d"(?: t="n")?>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>([-0-9.eE+]+)<' % style
        )
        for column, row, value in re.findall(cells, xml) if b' s="%d"' % style in xml else ():
            if (
                in_minutes is not None or not 20_000 < float(value) < 80_000
            ):  # else a date that shows its time
                details.times[int(row) - 1, _column(column) - 1] = clock_text(
                    86_400 * float(value), bool(in_minutes)
                )
    return details


def _time_styles(archive: zipfile.ZipFile) -> Iterator[tuple[int, bool | None]]:
    """The styles that show a time and no date: True for minutes, False for hours, None for a clock."""
    if "xl/styles.xml" not in archive.namelist():
        return
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind(".//{*}numFmt")}
    for style, each in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        code = re.sub(
            r'"[^"]*"|\[[^hms][^]]*\]|\\.',
            "",
            (_TIME_FORMATS | own).get(each.get("numFmtId", ""), "").lower(),
        )
        if ":" in code and not re.search("[dy]", code):
            yield style, True if "h" not in code else False if "[h" in code else None


def _column(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))


def _check_corners(cells: list[tuple[bytes, ...]]) -> None:
    if cells:
        columns, rows = list(map(_column, {each[0] for each in cells})), [int(each[1]) for each in cells]
        check_shape(max(rows) - min(rows), max(columns) - min(columns) + 1)


def ods_details(archive: zipfile.ZipFile, name: str) -> SheetDetails:
    details, xml = SheetDetails(), archive.read("content.xml")
    if not re.search(rb'rows-spanned="(?!1")|:formula="[^"]*"\s*/>', xml):
        return details
    tables = ElementTree.fromstring(xml).iterfind(".//{*}table")
    row = 0
    for line in next(each for each in tables if _attribute(each, "name") == name).iterfind(".//{*}table-row"):
        column = 0
        for cell in line:
            if (down := int(_attribute(cell, "number-rows-spanned") or 1)) > 1:
                details.merges.append(((row, column), (row + down - 1, column)))
            if _attribute(cell, "formula") and not len(cell) and not _attribute(cell, "value-type"):
                details.unsaved.append(f"row {row + 1}")
            column += int(_attribute(cell, "number-columns-repeated") or 1)
        row += int(_attribute(line, "number-rows-repeated") or 1)
    return details


def _attribute(element: ElementTree.Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")
