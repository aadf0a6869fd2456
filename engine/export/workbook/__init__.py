"""The calculation as an xlsx workbook, in which every result is a formula of the data."""

import io
from pathlib import Path

from engine.document.document import Document
from engine.errors import DataError
from engine.export.methods import is_line
from engine.export.workbook.line import write_line
from engine.export.workbook.metrics import write_metrics
from engine.export.workbook.sheets import Book
from engine.export.workbook.weights import write_weights
from engine.files import write_whole
from engine.working.notation import Notation, symbols

MOST_CELLS = 500_000
_CELLS_BESIDE_THE_TERMS = 24  # in each row, over all the sheets


def write_workbook(document: Document, path: Path, notation: Notation = "handout") -> None:
    import xlsxwriter

    fit = document.fit()
    most_rows = MOST_CELLS // (len(fit.weights) + _CELLS_BESIDE_THE_TERMS)
    if fit.n > most_rows:
        raise DataError(
            f"A workbook holds up to {most_rows:,} rows of this model, and it has {fit.n:,}. "
            "Export the table as CSV, or the Python script."
        )
    content = io.BytesIO()
    book = Book(xlsxwriter.Workbook(content, {"in_memory": True}), document, fit)
    prediction = (write_line if is_line(fit) else write_weights)(book, symbols(notation))
    write_metrics(book, prediction)
    book.finish()
    write_whole(path, content.getvalue())
