"""A folder of homework, marked with no window."""

import sys
from pathlib import Path

from engine.errors import DataError
from engine.export.marks import describe_marking, write_marks
from engine.project.gradebook import mark_folder
from gui.export.pages import as_html
from gui.startup.app import application


def mark(folder: Path, homework: Path, out: Path) -> int:
    book = mark_folder(folder, homework)
    for file, reason in book.unmarked:
        print(f"regression-lab: {file!r} was not marked. {_printable(reason)}", file=sys.stderr)
    if not book.students:
        raise DataError("No file in that folder answers this homework, so nothing was written.")
    application()  # to draw the plots of the feedback
    print(describe_marking(book), write_marks(book, out, as_html))
    return 0


def _printable(text: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(filter(str.isprintable, text))
