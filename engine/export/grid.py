"""Copied cells as text for a spreadsheet."""

import csv
import io

from engine.data.cells import cell_texts
from engine.data.entry import Clip
from engine.export.text import inert
from engine.progress import report_progress

_BLOCK_CELLS = 20_000


def clip_as_text(clip: Clip) -> str:
    """Tab-separated, with numbers in full."""
    table, out = clip.table, io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    if clip.named:
        writer.writerow(map(inert, table.names))
    step = _BLOCK_CELLS // len(table.columns) + 1
    for start in range(0, len(table), step):
        report_progress(start / len(table))
        columns = []
        for column in table.columns:
            texts = cell_texts(table, column, slice(start, start + step))
            columns.append(list(map(inert, texts)) if column.kind == "text" or column.bad_cells else texts)
        writer.writerows(zip(*columns, strict=True))
    return out.getvalue()
