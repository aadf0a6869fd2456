"""The undo history, bounded in steps and in bytes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints
from engine.document.document import Document, Scene, ViewState
from engine.project.work import Work
from gui.state.project import Project

MOST_STEPS = 200
MOST_BYTES = 600_000_000


@dataclass(frozen=True)
class Snapshot:
    work: Work
    project: Project


@dataclass(frozen=True)
class Change:
    """One undo step. `serial` orders the steps of all histories, and the edits of one `drag` merge."""

    label: str
    before: Snapshot
    after: Snapshot
    place: ViewState
    serial: int
    drag: int | None = None

    @property
    def changes_tables(self) -> bool:
        before, after = self.before.work, self.after.work
        return before.document.table is not after.document.table or before.scenes is not after.scenes

    def held_bytes(self) -> int:
        """The memory that would be free if this step could not be undone."""
        if not self.changes_tables:
            return 0
        still_used = self.after.work.sizes()
        return sum(size for part, size in self.before.work.sizes().items() if part not in still_used)


class History:
    """A piece of work as it stands `now`, with the steps that lead to it and those that were undone."""

    def __init__(self, now: Snapshot) -> None:
        self.now = now
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._bytes: dict[int, int] = {}  # by serial

    def push(self, change: Change) -> None:
        last = self.done[-1] if self.done else None
        if last and change.drag is not None and (last.drag, last.label) == (change.drag, change.label):
            change = replace(self.done.pop(), after=change.after)
        self.now = change.after
        self.undone = list(self._still_redoable())[::-1]
        self._bytes = {each.serial: self._bytes[each.serial] for each in (*self.done, *self.undone)}
        self._bytes[change.serial] = change.held_bytes()
        self.done.append(change)
        # However large the last step is, it can be undone.
        while len(self.done) > MOST_STEPS or (self.done[1:] and self.held_bytes > MOST_BYTES):
            del self._bytes[self.done.pop(0).serial]

    def _still_redoable(self) -> Iterator[Change]:
        """A new step ends Redo, except for scenes and answers that it does not touch."""
        now = self.now
        for change in reversed(self.undone):
            same_data = change.before.project is change.after.project
            if same_data and (work := now.work.repeating(change.before.work, change.after.work)):
                before, now = now, Snapshot(work, now.project)
                yield replace(change, before=before, after=now)

    @property
    def held_bytes(self) -> int:
        return sum(self._bytes.values())

    def undo(self) -> None:
        self.undone.append(self.done.pop())
        self.now = self.undone[-1].before

    def redo(self) -> None:
        self.done.append(self.undone.pop())
        self.now = self.done[-1].after


class OpenDocument:
    """A piece of work with its history. The user has one, and a scene of a running lesson has another."""

    def __init__(self, work: Work, project: Project) -> None:
        self.history = History(Snapshot(work, project))
        self.selection: Ints = np.arange(0)

    @property
    def made(self) -> Work:
        return self.history.now.work

    @property
    def project(self) -> Project:
        return self.history.now.project

    @property
    def document(self) -> Document:
        return self.made.document

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self.made.scenes

    @property
    def unsaved(self) -> bool:
        return self.project.unsaved(self.made)

    def turn_to(self, document: Document) -> None:
        """Moving about is not a step, and leaves Redo as it is."""
        self.history.now = Snapshot(replace(self.made, document=document), self.project)
