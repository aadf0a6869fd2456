"""Project files: a ZIP archive of one JSON index and plain arrays. See `resources/docs/files.md`."""

from engine.project.file.any_file import read_document, with_columns_chosen
from engine.project.file.opening import open_project
from engine.project.file.records import SUFFIX, ProjectContents
from engine.project.file.saving import save_project

__all__ = [
    "SUFFIX",
    "ProjectContents",
    "open_project",
    "read_document",
    "save_project",
    "with_columns_chosen",
]
