"""A file and columns as the command line names them, into a document."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.data.reading.files import read_file, settled
from engine.data.reading.options import Options
from engine.document.document import Document
from engine.document.first_model import describe_guess
from engine.project.file.opening import open_project
from engine.project.file.records import SUFFIX


def read_document(path: Path, target: str | None = None, features: Sequence[str] = ()) -> Document:
    if path.suffix.lower() == SUFFIX:
        return with_columns_chosen(open_project(path).document, target, features)
    document = Document.of(settled(read_file(path, Options())), target, features)
    cautions = (*document.table.cautions, *filter(None, [describe_guess(document.model, target, features)]))
    return replace(document, table=replace(document.table, cautions=cautions))


def with_columns_chosen(document: Document, target: str | None, features: Sequence[str]) -> Document:
    """A project's model keeps whatever is not named."""
    if target:
        document = document.with_target(document.table.column(target).name)
    if features:
        document = document.with_model(features=[document.table.column(name).name for name in features])
    return document
