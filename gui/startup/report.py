"""The report, written with no window."""

import sys
from pathlib import Path

from engine.document.document import Document
from engine.export.report import report_pages
from gui.export.pages import write_pages
from gui.startup.app import application


def write_report(document: Document, path: Path) -> None:
    """PDF or HTML, by the suffix. Raises `DataError` if there is no fit, or the file cannot be written."""
    for caution in document.table.cautions:
        print(f"regression-lab: {caution}", file=sys.stderr)
    application()
    write_pages(report_pages(document), path)
