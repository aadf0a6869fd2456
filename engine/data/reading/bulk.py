"""The middle of a big file, read by pandas a piece at a time, on several cores.

A piece with anything odd in it goes through the plain reader instead, so size never changes the result.
"""

import io
import os
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from engine.data.reading.cells import MISSING_MARKS, Cells, filled
from engine.data.reading.findings import LeftOut
from engine.data.reading.grid import Grid, never_data
from engine.data.reading.layout import Layout
from engine.data.reading.options import SPACES
from engine.data.reading.parts import Part, part_of
from engine.data.reading.separators import split_rows
from engine.progress import report_progress

BULK_SHARE = 0.8  # of the progress bar
_THREADS = min(os.cpu_count() or 1, 3)  # no more, since each holds several times its piece in memory
_ONE_AT_A_TIME = (
    threading.Lock()
)  # plain Python gains nothing from threads, and the window would queue behind all


def read_middle(grid: Grid, layout: Layout, decimal: str, as_text: Collection[int]) -> Iterator[Part]:
    """Columns that are not wanted `as_text` arrive as numbers wherever they hold nothing else."""
    read = partial(_read_piece, layout, grid.separator or "", decimal, as_text)
    pool = ThreadPoolExecutor(_THREADS, "reader")
    try:
        for done, part in enumerate(pool.map(read, grid.middle), 1):
            report_progress(BULK_SHARE * done / len(grid.middle))
            yield part
    finally:
        pool.shutdown(cancel_futures=True)


def _read_piece(
    layout: Layout, separator: str, decimal: str, as_text: Collection[int], fetch: Callable[[], bytes]
) -> Part:
    piece = fetch()
    columns = _quickly(piece, separator, decimal, as_text, layout.width)
    part = _without_blank_lines(columns, piece, separator) if columns else None
    if part and _is_regular(part.columns, layout, separator):
        return part
    with _ONE_AT_A_TIME:
        return part_of(split_rows(piece.decode(), separator), layout, separator)


def _without_blank_lines(columns: list[Cells], piece: bytes, separator: str) -> Part | None:
    """None if a row that seems empty holds something, such as NA or a ruled line."""
    kept = _holding(columns[0])
    for cells in columns[1:]:
        if not kept.all():
            kept |= _holding(cells)
    if kept.all():
        return Part(columns, len(kept), len(kept))
    lines, blanks = piece.splitlines(), np.flatnonzero(~kept).tolist()
    if len(lines) != len(kept) or any(lines[at].strip(f" {separator}".encode()) for at in blanks):
        return None
    left_out = [LeftOut(at + 1, "blank line", "") for at in blanks]
    return Part([cells.only(kept) for cells in columns], len(kept) - len(blanks), len(kept), left_out)


def _quickly(
    piece: bytes, separator: str, decimal: str, as_text: Collection[int], width: int
) -> list[Cells] | None:
    import pandas as pd

    if len(separator) > 1 or not separator.isascii():
        return None
    # In a column of text, a mark such as NA may prove to be a category.
    marks = {at: {""} if at in as_text else MISSING_MARKS for at in range(width)}
    try:
        frame = pd.read_csv(
            io.BytesIO(piece),
            sep={SPACES: r"\s+", "": "\x1f"}.get(separator, separator),
            decimal=decimal,
            header=None,
            dtype=dict.fromkeys(as_text, object) or None,
            na_values=marks if as_text else MISSING_MARKS,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=b" " in piece,  # which is slower
            low_memory=False,
        )
    except (pd.errors.ParserError, pd.errors.EmptyDataError, OverflowError):
        return None
    columns = [_cells(series.to_numpy()) for _, series in frame.items()]
    return None if None in columns else list(filter(None, columns))


def _cells(array: Any) -> Cells | None:
    """None if pandas has made something of the text that loses it: an infinity, True, a huge integer."""
    import pandas as pd

    if array.dtype.kind in "fiu":
        return None if np.isinf(array).any() else Cells(array.astype(np.float64, copy=False))
    codes, texts = pd.factorize(array)
    if pd.api.types.infer_dtype(texts) not in ("string", "empty"):
        return None
    places = np.flatnonzero(codes >= 0)
    return Cells(np.full(len(array), np.nan), list(map(str.strip, texts.tolist())), places, codes[places])


def _is_regular(columns: list[Cells], layout: Layout, separator: str) -> bool:
    """Whether every row is surely a row of data, of the right length."""
    if any(map(np.any, map(_holding, columns[layout.width :]))):
        return False
    if separator == SPACES and (len(columns) < layout.width or not _holding(columns[-1]).all()):
        return False
    first = columns[0].texts
    if any(name in first for name in filled(layout.header[:1])):
        return False
    if any(text and never_data([text], ()) for _, text in _unwordlike(first)):
        return False
    return not any(text in layout.header for cells in columns[1:] for text in cells.texts[:50] if text)


def _holding(cells: Cells) -> Any:
    holding = cells.stored
    if cells.texts:
        full = np.ones(len(cells.texts), dtype=bool)
        for code, text in _unwordlike(cells.texts):
            full[code] = bool(text.strip("-=_+:|*` "))
        holding[cells.places] = full[cells.codes]
    return holding


def _unwordlike(texts: Sequence[str]) -> list[tuple[int, str]]:
    """The few texts that could begin a comment or a ruled line, with their indexes."""
    odd = np.isin(np.array(texts, "U1"), ["", *"#;/-=_+:|*`"])
    return [(code, texts[code]) for code in np.flatnonzero(odd).tolist()]
