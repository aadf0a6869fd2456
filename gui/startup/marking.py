"""A folder of homework, marked with no window."""

import sys
from functools import partial
from pathlib import Path

from engine.errors import DataError
from engine.export.marks import describe_marking, write_marks
from engine.project.gradebook import mark_folder
from gui.export.web_page import web_page


def mark(folder: Path, homework: Path, out: Path) -> int:
    book = mark_folder(folder, homework)
    for file, reason in book.unmarked:
        print(f"regression-lab: {file!r} was not marked. {_printable(reason)}", file=sys.stderr)
    if not book.students:
        raise DataError("No file in that folder answers this homework, so nothing was written.")
    print(describe_marking(book), write_marks(book, out, partial(web_page, figures={})))
    return 0


def _printable(text: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(filter(str.isprintable, text))
