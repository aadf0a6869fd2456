"""Owns the document, and routes every change to it. It holds no logic of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from engine.arrays import Ints
from engine.document.document import Document, Scene, ViewState
from engine.working.notation import Notation
from gui.state.worker import Channel, Result, Worker
from gui.theme import Role

_UNDO_LIMIT = 200


@dataclass(frozen=True)
class Message:
    """A line at the top of the window, with buttons that dismiss it and then act."""

    text: str
    tone: Role = "ink"
    actions: tuple[tuple[str, Callable[[], None]], ...] = ()


@dataclass(eq=False)
class Project:
    """Where a document came from. Undoing an "open" brings the earlier project back, path and all."""

    saved: Document | None  # as it was opened or last saved; None if it exists nowhere else
    path: Path | None = None
    scenes: tuple[Scene, ...] = ()  # the lecturer's own lesson
    saved_scenes: tuple[Scene, ...] = ()


@dataclass(eq=False)
class OpenDocument:
    """A document with its history. The user has one, and a running lesson has another."""

    document: Document
    project: Project
    history: QUndoStack
    selection: Ints = field(default_factory=lambda: np.arange(0))

    @property
    def unsaved(self) -> bool:
        """Whether work or scenes would be lost. The model and the controls count only in a saved project."""
        return self.document_unsaved or self.project.scenes != self.project.saved_scenes

    @property
    def document_unsaved(self) -> bool:
        saved = self.project.saved
        if saved is None:
            return True
        return self.document != saved if self.project.path else self.document.user_made != saved.user_made


class _Edit(QUndoCommand):
    def __init__(
        self, label: str, work: OpenDocument, document: Document, project: Project, drag: int
    ) -> None:
        super().__init__(label)
        self._work, self._drag = work, drag
        self._before, self._after = (work.document, work.project), (document, project)

    def id(self) -> int:
        return self._drag

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Edit)
        if other.text() != self.text():
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._work.document, self._work.project = self._after

    def undo(self) -> None:
        self._work.document, self._work.project = self._before


class Workspace(QObject):
    """The owner of the open document, and the one door for changes to it."""

    document_changed = Signal()
    selection_changed = Signal()
    project_changed = Signal()  # its path, its scenes or whether it is saved
    leaving_own_work = Signal()
    opening = Signal()  # other data are about to replace the user's
    view_requested = Signal(ViewState)
    file_requested = Signal()  # a view offers to open a file
    announced = Signal(Message)
    job_started = Signal(str, Channel)

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.histories = QUndoGroup(self)
        self.notation: Notation = "handout"
        self.may_replace: Callable[[], bool] = lambda: True  # asked before the user's document is replaced
        self._channels: dict[str, Channel] = {}
        self._drag = 1
        self.own_work = self.work = self._new_work(document)
        self._shown = (document, self.work.project)
        self.histories.setActiveStack(self.work.history)

    @property
    def document(self) -> Document:
        return self.work.document

    @property
    def selection(self) -> Ints:
        """The numbers of the selected rows, ascending."""
        return self.work.selection

    @property
    def stepped_aside(self) -> bool:
        """Whether the user's own work is waiting, behind a lesson or an exercise."""
        return self.work is not self.own_work

    def edit(self, label: str, document: Document, *, dragging: bool = False) -> None:
        """The one door for changes. While `dragging`, they make one undo step, until `end_drag`."""
        if document != self.document:
            drag = self._drag if dragging else -1
            self.work.history.push(_Edit(label, self.work, document, self.work.project, drag))

    def end_drag(self) -> None:
        self._drag += 1

    def open(self, label: str, document: Document, project: Project | None = None) -> bool:
        """Replace the user's document, leaving any lesson. False if they decline.

        Plain data, with no `project`, keep the user's scenes, since a lesson is made from several data sets.
        """
        own = self.own_work
        if (project or own.document_unsaved) and not self.may_replace():
            return False
        self.opening.emit()
        self.come_back()
        project = project or Project(document, None, own.project.scenes, own.project.saved_scenes)
        own.history.push(_Edit(label, own, document, project, -1))
        return True

    def show_example(self, document: Document) -> None:
        """Open an example from inside a view. During a lesson it stays in the lesson's work."""
        label = f"Open {document.table.title}"
        if self.stepped_aside:
            self.edit(label, document)
        else:
            self.open(label, document)

    def step_aside(self, document: Document) -> None:
        """Work on this document afresh. The user's own waits, untouched, for `come_back`."""
        if not self.stepped_aside:
            self.leaving_own_work.emit()
        self._switch_to(self._new_work(document))

    def come_back(self) -> None:
        if self.stepped_aside:
            self._switch_to(self.own_work)

    def select(self, row_numbers: ArrayLike) -> None:
        selection = np.sort(np.ravel(np.asarray(row_numbers, dtype=np.int64)))
        selection = selection[np.diff(selection, prepend=-1) > 0]  # much faster than np.unique
        if not np.array_equal(selection, self.selection):
            self.work.selection = selection
            self.selection_changed.emit()

    def go_to(self, tab: str, view: str = "", step: int | None = None) -> None:
        self.view_requested.emit(
            replace(ViewState(tab, view, step), selection=tuple(self.selection.tolist()))
        )

    def announce(self, text: str, tone: Role = "ink", *actions: tuple[str, Callable[[], None]]) -> None:
        self.announced.emit(Message(text, tone, actions))

    def complain(self, text: str) -> None:
        self.announce(text, "bad")

    def run(
        self,
        label: str,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None] | None = None,
        *,
        cancellable: bool = True,
    ) -> None:
        """A job with its progress at the foot of the window. Jobs with one label share a channel."""
        if label not in self._channels:
            self._channels[label] = Channel(self.worker, self, cancellable)
            self.job_started.emit(label, self._channels[label])
        self._channels[label].run(work, done, failed or self.complain)

    def _new_work(self, document: Document) -> OpenDocument:
        history = QUndoStack(self.histories)
        history.setUndoLimit(_UNDO_LIMIT)
        history.indexChanged.connect(self._publish)
        return OpenDocument(document, Project(document), history)

    def _switch_to(self, work: OpenDocument) -> None:
        left, self.work = self.work, work
        self.histories.setActiveStack(work.history)
        if left is not self.own_work:
            left.history.indexChanged.disconnect(self._publish)
            left.history.clear()
            left.history.deleteLater()
        self._shown = (self._shown[0], work.project)
        self._publish()
        self.selection_changed.emit()
        self.project_changed.emit()

    def _publish(self) -> None:
        (document, project), self._shown = self._shown, (self.document, self.work.project)
        table = self.document.table
        if project is not self.work.project:
            self.select([])
            self.project_changed.emit()
        elif len(self.selection) and table.row_numbers is not document.table.row_numbers:
            self.select(table.row_numbers[table.positions(self.selection)])
        if document is not self.document:
            self.document_changed.emit()


def workspace_of(widget: QObject) -> Workspace:
    """The workspace of the view or window that holds this widget."""
    holder: QObject | None = widget
    while holder is not None:
        if isinstance(workspace := vars(holder).get("workspace"), Workspace):
            return workspace
        holder = holder.parent()
    raise LookupError("The widget is in no view or window")
