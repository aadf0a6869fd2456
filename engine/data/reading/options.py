"""The choices made in reading a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from engine.data.column import Kind
from engine.errors import DataError

SPACES, WIDE_SPACES, ONE_COLUMN = " ", "  ", ""

SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    SPACES: "spaces",
    WIDE_SPACES: "two or more spaces",
    ONE_COLUMN: "none (one column)",
}
DECIMALS = {".": "1,234.5 (decimal point)", ",": "1.234,5 (decimal comma)"}
DATE_ORDERS = {True: "day first", False: "month first"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "iso8859-1": "Western (Latin-1)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "mac-roman": "Western (old Mac)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class Options:
    """The choices for reading a file.

    None leaves a choice to the reader. `resources/docs/importing.md` describes each.
    """

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip_top: int | None = None
    skip_bottom: int | None = None
    day_first: bool | None = None
    row_names: bool | None = None
    transposed: bool | None = None
    missing: tuple[str, ...] | None = None
    kinds: Mapping[str, Kind] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.decimal not in (None, *DECIMALS):
            raise DataError('decimal must be "." or ",".')
        separator = self.separator or ONE_COLUMN
        if separator not in SEPARATORS and (len(separator) != 1 or separator in '"\r\n'):
            raise DataError("separator must be one character, and not a quote or a line end.")
        if self.header is not None and not isinstance(self.header, bool):
            raise DataError("header must be True or False. To pass over lines above it, use skip_top.")
        if min(self.skip_top or 0, self.skip_bottom or 0) < 0:
            raise DataError("skip_top and skip_bottom cannot be negative.")
        if set(self.kinds.values()) - set(get_args(Kind)):
            raise DataError('Each of kinds must be "number", "date" or "text".')
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise DataError(f"There is no encoding called “{self.encoding}”.") from None
