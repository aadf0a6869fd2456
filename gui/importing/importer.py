"""An ordinary file just opens. One that raises a question goes through the preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.data.reading import Options, Reading, read_file
from engine.document.document import Document
from engine.document.examples import as_measured
from engine.document.first_model import describe_guess
from gui.importing.preview import PreviewDialog
from gui.state.workspace import Workspace

_JOB = "Opening the file"


@dataclass(frozen=True)
class _Request:
    path: Path
    target: str | None
    features: tuple[str, ...]

    def read(self) -> tuple[Reading, Document | None]:
        reading = read_file(self.path, Options())
        return reading, None if reading.needs_preview else self.document(reading)

    def document(self, reading: Reading) -> Document:
        return as_measured(Document.of(reading.table, self.target, self.features))


class Importer(QObject):
    opened = Signal(object)  # the file's Path

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._parent, self._workspace = parent, workspace
        self.preview: PreviewDialog | None = None

    def open(
        self, path: Path, target: str | None = None, features: Sequence[str] = (), *, preview: bool = False
    ) -> None:
        request = _Request(path.absolute(), target, tuple(features))
        if self.preview:
            self.preview.reject()
        if preview:
            self._show_preview(request, Options())
        else:
            self._workspace.run(_JOB, request.read, partial(self._take, request))

    def _take(self, request: _Request, result: tuple[Reading, Document | None]) -> None:
        reading, document = result
        if document:
            self._finish(request, Options(), reading, document)
        else:
            self._show_preview(request, Options(), reading)

    def _show_preview(self, request: _Request, options: Options, reading: Reading | None = None) -> None:
        self.preview = PreviewDialog(self._parent, self._workspace.worker, request.path, options, reading)
        self.preview.finished.connect(self._forget_preview)
        self.preview.chosen.connect(partial(self._accept, request))
        self.preview.open()

    def _forget_preview(self) -> None:
        if self.preview:
            self.preview.deleteLater()
        self.preview = None

    def _accept(self, request: _Request, options: Options, reading: Reading) -> None:
        finish = partial(self._finish, request, options, reading)
        self._workspace.run(_JOB, partial(request.document, reading), finish)

    def _finish(self, request: _Request, options: Options, reading: Reading, document: Document) -> None:
        self._workspace.edits.at_the_end(partial(self._show, request, options, reading, document))

    def _show(self, request: _Request, options: Options, reading: Reading, document: Document) -> None:
        if self._workspace.open(f"Open {request.path.name}", document):
            review = ("Review…", partial(self._show_preview, request, options))
            text = f"{reading.summary} {describe_guess(document.model, request.target, request.features)}"
            self._workspace.announce(text.strip(), "warning" if reading.cautions else "ink", review)
            self.opened.emit(request.path)
