"""Owns the user's work, and routes every change to it."""

import gc
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, QTimer, Signal

from engine.arrays import Ints
from engine.derived import release
from engine.document.document import Document, Scene, ViewState
from engine.errors import DataError
from engine.project.file import SUFFIX
from engine.project.work import Work, only_moved, with_practice
from engine.working.notation import Notation
from gui.state.history import Change, History, OpenDocument, Snapshot
from gui.state.project import Project
from gui.state.queue import JobQueue
from gui.state.typed import finish_typing
from gui.state.worker import Channel, Result, Worker
from gui.theme import Role

_LARGE = 200_000  # rows, past which results are not kept for a return to an earlier table or model


@dataclass(frozen=True)
class Message:
    """A line at the foot of the view, with buttons that dismiss it and then act.

    It goes when the table does, unless it is about files or the program.
    """

    text: str
    tone: Role = "ink"
    actions: tuple[tuple[str, Callable[[], None]], ...] = ()
    about_table: bool = True


class Workspace(QObject):
    """The owner of the open work, and the one door for changes to it."""

    large_results_outdated = Signal()  # whatever is out of sight should let go of them
    document_changed = Signal()
    selection_changed = Signal()
    data_replaced = Signal()  # another table, not an edit of this one
    project_changed = Signal()  # its path, its scenes or whether it is saved
    disk_may_differ = Signal()  # time has passed, in which its file may have been changed or deleted
    history_changed = Signal()
    leaving_own_work = Signal()
    view_requested = Signal(ViewState)
    file_requested = Signal()  # a view offers to open a file
    announced = Signal(Message)
    asked = Signal(Message)  # it stays, beside any other message, until it is answered
    job_started = Signal(str, Channel)

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.edits, self.writes = JobQueue(self), JobQueue(self)
        self.notation: Notation = "handout"
        self.may_replace: Callable[[], bool] = lambda: True  # asked before `losses` are given up
        self.where: Callable[[], ViewState] = ViewState
        self.own_work = self.work = OpenDocument(Work(document), Project(Work(document)))
        self.left_at = 0  # the serial of the last step before the user's own work was set aside
        self._serial = self._drag = 0
        self._channels: dict[str, Channel] = {}
        self._successor: Work | None = None
        self._step_reported = False
        self._shown = (document, self.work.project, self.work.scenes)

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

    @property
    def losses(self) -> list[str]:
        """The names of what closing would lose, or the opening that is being asked about."""
        return self.own_work.project.losses(self.own_work.made, self._successor)

    # Changes

    def edit(self, label: str, document: Document, *, dragging: bool = False) -> None:
        """The one door for changes. While `dragging`, they make one undo step, until `end_drag`."""
        before = self.document
        if document == before:
            return
        work = replace(self.work.made, document=document)
        if only_moved(before, document):
            self.work.turn_to(document)
        elif document.table is before.table or self._fits(work):
            self._serial += 1
            self._push(self.work, label, work, drag=self._drag if dragging else None)
            if self.stepped_aside and work.practice.answers != before.settings.practice.answers:
                self._keep_answers(label, before)
        self.publish()

    def finish_edits(self) -> None:
        """Before the work is replaced or set aside: what is half typed, or still being worked out, lands."""
        finish_typing()
        self.edits.finish()

    def end_drag(self) -> None:
        self._drag += 1

    def edit_scenes(self, label: str, scenes: tuple[Scene, ...]) -> bool:
        """False if that is refused."""
        if not self._fits(work := replace(self.own_work.made, scenes=scenes)):
            return False
        if scenes != self.own_work.scenes:
            self._serial += 1
            self._push(self.own_work, label, work)
            self.publish()
        return True

    def open(self, label: str, document: Document) -> bool:
        """Replace the user's data, leaving any lesson. Scenes and answers stay. False if they decline."""
        self.finish_edits()
        if not self._may_become(self.own_work.made.with_data(document)):
            return False
        own = self.own_work  # the question may have handed in an answer, or saved a file
        project = Project(Work(document), earlier_file=own.project.file or own.project.earlier_file)
        self._replace(label, own.made.with_data(document), project)
        return True

    def open_work(self, label: str, work: Work, project: Project) -> bool:
        """Replace all that the user made. False if they decline."""
        self.finish_edits()
        if self.losses and not self.may_replace():
            return False
        self._replace(label, work, project)
        return True

    def forget_history(self) -> None:
        self.own_work.history = History(self.own_work.history.now)
        self.publish()

    def show_example(self, document: Document) -> None:
        """Open an example from inside a view. During a lesson it stays in the lesson's work."""
        label = f"Open {document.table.title}"
        if self.stepped_aside:
            self.finish_edits()
            self._serial += 1
            self._push(self.work, label, self.work.made.with_data(document), Project(Work(document)))
            self.publish()
        else:
            self.open(label, document)

    def step_aside(self, document: Document) -> None:
        """Work on this document afresh. The user's own waits for `come_back`, and takes only the answers."""
        self.finish_edits()
        if not self.stepped_aside:
            self.left_at = self._serial
            self.leaving_own_work.emit()
        practice = document.settings.practice.with_answers(self.own_work.made.practice.answers)
        work = Work(with_practice(document, practice))
        self._switch_to(OpenDocument(work, Project(work)))

    def come_back(self) -> None:
        if self.stepped_aside:
            self.finish_edits()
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

    # Messages

    def announce(
        self,
        text: str,
        tone: Role = "ink",
        *actions: tuple[str, Callable[[], None]],
        about_table: bool = True,
    ) -> None:
        self._step_reported = False
        self.announced.emit(Message(text, tone, actions, about_table))

    def complain(self, text: str) -> None:
        self.announce(text, "bad")

    def report_step(self, text: str) -> None:
        """News that the next edit makes stale."""
        self.announce(text)
        self._step_reported = True

    # Jobs

    def channel(self, label: str, cancellable: bool = True) -> Channel:
        """The line of work whose progress stands under this label at the foot of the window."""
        if label not in self._channels:
            self._channels[label] = Channel(self.worker, self, cancellable)
            self.job_started.emit(label, self._channels[label])
        return self._channels[label]

    def run(
        self,
        label: str,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """A job that only reads. Of those with one label, the latest wins."""
        self.channel(label).run(work, done, failed or self.complain)

    def write(
        self, label: str, path: Path, work: Callable[[], Result], done: Callable[[Result], None]
    ) -> None:
        """An export to `path`, after those that were asked for before it."""
        failed = partial(self.announce, tone="bad", about_table=False)
        if self.own_work.project.uses(path) or path.suffix.lower() == SUFFIX:
            what = "the name of a project" if path.suffix.lower() == SUFFIX else "the file that is open"
            failed(f"Nothing was exported: “{path.name}” is {what}. Choose another name.")
        else:
            name = f"writing “{path.name}”"
            self.writes.then(partial(self.writes.run, name, self.channel(label), work, done, failed), name)

    # The rest is how a change is made and told

    def _fits(self, work: Work) -> bool:
        try:
            work.check_size()
        except DataError as error:
            self.complain(str(error))
            return False
        return True

    def _may_become(self, successor: Work) -> bool:
        before, self._successor = self._successor, successor
        try:
            return self._fits(successor) and (not self.losses or self.may_replace())
        finally:
            self._successor = before

    def _replace(self, label: str, work: Work, project: Project) -> None:
        self._serial += 1
        self._push(self.own_work, label, work, project)
        self.own_work.selection = np.arange(0) if self.stepped_aside else self.selection
        self._switch_to(self.own_work)

    def _keep_answers(self, label: str, before: Document) -> None:
        own, given = self.own_work, self.work.made.practice
        there = own.made.practice.at_exercise_of(given)
        if only_moved(own.document, own.document.with_settings(there)):
            own.turn_to(own.document.with_settings(there))  # so that Undo can show the exercise
        practice = there.following(before.settings.practice, given)
        self._push(own, label, replace(own.made, document=own.document.with_settings(practice)))

    def _push(
        self,
        to: OpenDocument,
        label: str,
        work: Work,
        project: Project | None = None,
        drag: int | None = None,
    ) -> None:
        after = Snapshot(work, project or to.project)
        to.history.push(Change(label, to.history.now, after, self.where(), self._serial, drag))
        if self._step_reported and drag is None:  # under a drag, the picture must not move
            self.announce("")

    def _switch_to(self, work: OpenDocument) -> None:
        if work is self.work:
            self.publish()
            return
        self.work = work
        self.publish(keep_selection=True)
        self.selection_changed.emit()

    def free_memory(self, document: Document) -> None:
        """Let go of a large table's results, which take several times as much memory as it does."""
        if len(document.table) > _LARGE:
            release(document.table)
            self.large_results_outdated.emit()
            QTimer.singleShot(50, self, gc.collect)  # by then the views that held them are deleted

    def publish(self, keep_selection: bool = False) -> None:
        """Tell the window what has changed since it was last told."""
        document, project, scenes = self._shown
        self._shown = (self.document, self.work.project, self.own_work.scenes)
        table, replaced = self.document.table, project is not self.work.project
        if replaced:
            if not keep_selection:
                self.select([])
            self.data_replaced.emit()
        elif len(self.selection) and table.row_numbers is not document.table.row_numbers:
            self.select(table.row_numbers[table.positions(self.selection)])
        if table is not document.table or document.model.columns != self.document.model.columns:
            self.free_memory(document)
        if document is not self.document:
            self.document_changed.emit()
        if replaced or scenes is not self.own_work.scenes:
            self.project_changed.emit()
        self.history_changed.emit()


def workspace_of(widget: QObject) -> Workspace:
    """The workspace of the view or window that holds this widget."""
    holder: QObject | None = widget
    while holder is not None:
        if isinstance(workspace := vars(holder).get("workspace"), Workspace):
            return workspace
        holder = holder.parent()
    raise LookupError("The widget is in no view or window")
