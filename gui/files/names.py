"""Names for the files that the program makes, and a place for its own."""

import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from gui.workspace import Work


def work_name(work: Work) -> str:
    """What to call a file that is made from this work, without a suffix."""
    if work.project.path:
        return work.project.path.stem
    title = re.sub(r"\.[A-Za-z]{3,4}$", "", work.document.table.title)
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())[:80].strip(". ") or "Untitled"


def own_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
