"""A text file as a grid."""

import codecs
import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from engine.data.limits import MAX_CELLS, check_shape
from engine.data.reading.cells import Row, is_value
from engine.data.reading.grid import Grid
from engine.data.reading.options import Options
from engine.data.reading.separators import find_separator, split_rows, unwrapped
from engine.errors import DataError

# Below this, reading in plain Python is quicker than importing pandas.
BIG_FILE = 1_500_000
_END_BYTES, _PIECE_BYTES, _PIECE_ROWS = 16_000, 4_000_000, 1_000
_END_ROWS = 60
_BLOCK = 1_000_000

# A table has few letters to tell code pages by. Any others here would claim Western files too.
_LIKELY: tuple[str, ...] = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "latin-1",
)
_LIKELY += ("cp1251", "cp1254", "cp932", "gb18030")
_NUMBERS = re.compile(rb"[\t\n\r -?]+(?:[\x80-\xff][\t\n\r -?]+)*")  # with any sign such as £ among them
_EMPTY = b',;\t "\r\n'
_EMPTY_LINES = re.compile(rb'\n[,;\t "\r\n]{10000,}\n')
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|\?xml|table)|\{\\rtf|\[?\s*\{\s*"|%PDF)', re.IGNORECASE)
_ADVICE = "Save the table as CSV or as an Excel workbook."


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The file's text in UTF-8, perhaps after a byte order mark, and the encoding that it had."""
    import chardet

    # ASCII and numbers say nothing about the encoding. The sample is the words, from the first other byte.
    starts = range(0, len(data), _BLOCK)
    start = 0 if data.isascii() else next(at for at in starts if not data[at : at + _BLOCK].isascii())
    sample = _NUMBERS.sub(b" ", data[start : start + 2 * _BLOCK])
    encoding = (
        encoding
        or chardet.detect(sample, max_bytes=len(sample), include_encodings=_LIKELY, prefer_superset=True)[
            "encoding"
        ]
    )
    if not encoding:
        raise DataError(f"It is a binary file, not text or a workbook. {_ADVICE}")
    name = codecs.lookup(encoding).name
    if name in ("ascii", "utf-8", "utf-8-sig") or (name == "cp1252" and data.isascii()):
        return data, "utf-8"
    blocks = codecs.iterdecode((data[at : at + _BLOCK] for at in starts), name)
    return b"".join(block.encode() for block in blocks), name


def text_grid(data: bytes, options: Options, fetch: Callable[[int, int], bytes] | None = None) -> Grid:
    """If `fetch` can give a stretch of the data again, a big file need not stay in memory."""
    if b"\n" not in data:
        data, fetch = data.replace(b"\r", b"\n"), None
    if any(not data[at : at + 5000].strip(_EMPTY) for at in range(0, len(data) - 5000, 50_000)):
        data, fetch = _EMPTY_LINES.sub(b"\n\n", data), None  # a spreadsheet can save a million of them
    opening = data[:_BLOCK].decode("utf-8-sig", "ignore")
    if not opening.strip(" ,;\t\r\n"):
        raise DataError("It holds no data.")
    if _MARKUP.match(opening):
        raise DataError(f"It is a web page, a document or JSON, not a table. {_ADVICE}")
    separator = find_separator(opening) if options.separator is None else options.separator
    if options.separator is None and not separator and opening.startswith('"'):
        inner = unwrapped(opening)
        if not is_value(inner.partition("\n")[0]) and find_separator(inner) in (",", ";", "\t"):
            return text_grid(unwrapped(data.decode("utf-8-sig")).encode(), options)
    cuts = _cuts(data, options) if len(data) > BIG_FILE else [len(data)] * 2
    rows: list[Row] = list(split_rows(data[: cuts[0]].decode("utf-8-sig"), separator))
    gap, width = len(rows), max(map(len, rows), default=0)
    check_shape(gap, width)
    likely_rows = 2 * gap * len(data) // cuts[0]
    if likely_rows * width > MAX_CELLS:  # only then is it worth counting every line
        check_shape(data.count(b"\n") - 1, width)
    rows += split_rows(data[cuts[-1] :].decode(), separator)
    fetch = fetch or (lambda start, end: data[start:end])
    middle = [partial(fetch, start, end) for start, end in pairwise(cuts) if start < end]
    quotes_text = opening.startswith('"') or '\n"' in opening[:5000]
    ends_mid_line = not data.endswith((b"\n", b"\r"))
    lines = re.split(r"\r\n?|\n", opening[:50_000])
    return Grid(rows, separator, middle, gap if middle else 0, quotes_text, ends_mid_line, likely_rows, lines)


def _cuts(data: bytes, options: Options) -> list[int]:
    """Line starts that divide the file into its head, the pieces of its middle, and its tail."""
    head, tail = 3 * data.startswith(codecs.BOM_UTF8), len(data)
    while data.startswith(b"#", head):
        head = data.find(b"\n", head) + 1 or len(data)
    preamble = head
    for _ in range((options.skip_top or 0) + _END_ROWS):
        head = data.find(b"\n", head) + 1 or len(data)
    for _ in range((options.skip_bottom or 0) + _END_ROWS):
        tail = max(0, data.rfind(b"\n", 0, tail))
    piece = max(_PIECE_BYTES, (head - preamble) // ((options.skip_top or 0) + _END_ROWS) * _PIECE_ROWS)
    tail = min(tail, len(data) - _END_BYTES)
    cuts = [_row_start(data, 0, max(head, _END_BYTES))]
    while cuts[-1] < tail:
        cuts.append(_row_start(data, cuts[-1], min(cuts[-1] + piece, tail)))
    return cuts


def _row_start(data: bytes, start: int, near: int) -> int:
    """The next line start that is not inside quotes. A lone quote, as in 5'11", has no partner near by."""
    first = cut = data.find(b"\n", near) + 1 or len(data)
    quotes = data.count(b'"', start, cut) if data.find(b'"', start, cut) >= 0 else 0
    while quotes % 2 and cut < min(len(data), first + 130_000):
        after = data.find(b"\n", cut) + 1 or len(data)
        quotes, cut = quotes + data.count(b'"', cut, after), after
    return first if quotes % 2 else cut
