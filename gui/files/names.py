"""Names for the files that the program makes, and a place for its own."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def own_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
