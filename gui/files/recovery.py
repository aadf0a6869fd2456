"""Autosave, and the way back to work that was open when the program was stopped.

Each running program writes a copy of its own and holds a lock beside it, which it keeps touching. A copy
was left behind if its owner has ended on this machine, or has gone quiet on any.
"""

import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.errors import DataError
from engine.project.file import SUFFIX, ProjectContents, open_project, save_project
from gui.state.worker import Channel
from gui.state.workspace import Message, Workspace
from gui.theme import Role

_DELAY = 2000  # milliseconds from a change to its autosave
_CELLS_A_MILLISECOND = 1000  # a large table waits longer, to spare the disk
_BEAT = 10_000  # milliseconds between two signs of life
_QUIET = 60_000  # milliseconds without one, after which a lock is free


class AutosavedCopy:
    """A folder with one autosaved project in it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"work{SUFFIX}"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(_QUIET)  # Qt still spares a lock that a running process holds open

    def claim(self) -> bool:
        with suppress(OSError):  # with no folder for the lock, Qt on Windows would print a warning
            return self._lock.isLocked() or (self.path.parents[1].is_dir() and self._lock.tryLock(0))
        return False

    def touch(self) -> None:
        with suppress(OSError):
            try:
                os.utime(self._lock.fileName())
            except FileNotFoundError:  # another machine took this one for dead while it slept
                self.release()
                self.claim()

    def release(self) -> None:
        self._lock.unlock()

    def write(self, contents: ProjectContents) -> None:
        with suppress(OSError):  # saving then fails, and names the cause
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
        save_project(self.path, contents)

    def erase(self) -> None:
        with suppress(OSError):
            for file in self.path.parent.iterdir():  # a kill may have left a half-written one too
                file.unlink()
            self.path.parent.rmdir()


class Recovery(QObject):
    """The autosave, and the offer to bring back what it left.

    `contents` gives the work to keep, and `restore` opens recovered work unless the user declines.
    """

    def __init__(
        self,
        workspace: Workspace,
        folder: Path,
        contents: Callable[[], ProjectContents],
        restore: Callable[[ProjectContents], bool],
    ) -> None:
        super().__init__(workspace)
        self._workspace, self._contents, self._restore = workspace, contents, restore
        self._channel = Channel(workspace.worker, self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.autosave)
        self._kept: tuple[object, ...] | None = None
        self._recovered: list[AutosavedCopy] = []
        self._failing = False
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self.left_behind = _left_behind(folder, [])
        self._copy = AutosavedCopy(folder / uuid.uuid4().hex)
        self._copy.claim()
        self._heart = QTimer(self, interval=_BEAT)
        self._heart.timeout.connect(self.beat)
        self._heart.start()
        for changed in (workspace.document_changed, workspace.project_changed, workspace.disk_may_differ):
            changed.connect(self._schedule)
        self._schedule()

    def beat(self) -> None:
        """Show a sign of life, and look for what has changed on the disk since the last."""
        held = [self._copy, *self._recovered, *(copy for copy, _ in self.left_behind)]
        for copy in held:
            copy.touch()
        with suppress(OSError):
            if self._kept and not self._copy.path.exists():
                self._kept = None
        if found := _left_behind(self._folder, held):
            self.left_behind = found + self.left_behind
            self.offer()
        self._workspace.disk_may_differ.emit()

    def _schedule(self) -> None:
        work = self._workspace.own_work
        delay = _DELAY + len(work.document.table) * len(work.document.table.columns) // _CELLS_A_MILLISECOND
        if not work.unsaved:
            delay = 0
        # The wait never grows, or steady editing would put the autosave off for ever.
        if not self._timer.isActive() or delay < self._timer.remainingTime():
            self._timer.start(delay)

    def autosave(self) -> None:
        """Bring the copy up to date. There is none while nothing is unsaved."""
        work = self._workspace.own_work
        file = work.project.file
        wanted = (work.made, file) if work.unsaved else None
        if self._channel.busy:
            self._timer.start(_DELAY // 10)
        elif wanted != self._kept:
            contents = self._contents()
            if file:
                contents = replace(contents, origin=str(file.path), origin_fingerprint=file.fingerprint or "")
            job = partial(self._copy.write, contents) if wanted else self._copy.erase
            self._channel.run(job, partial(self._autosaved, wanted, len(self._recovered)), self._warn)

    def _autosaved(self, kept: tuple[object, ...] | None, recovered_count: int, _: None) -> None:
        self._kept, self._failing = kept, False
        self._let_go(recovered_count)

    def _let_go(self, count: int) -> None:
        for copy in self._recovered[:count]:
            copy.erase()
            copy.release()
        del self._recovered[:count]

    def _warn(self, cause: str) -> None:
        if not self._failing:
            self._workspace.announce(
                f"Autosave is not working, so save your work yourself. {cause}", "warning", about_table=False
            )
        self._failing = True

    def offer(self) -> None:
        """The latest work that was left behind. The offer stays until it is answered."""
        if self.left_behind:
            copy, written = self.left_behind[0]
            text = f"Regression Lab stopped with unsaved work open. There is a copy from {_when(written)}."
            self._ask(text, "warning", copy, ("Recover it", partial(self._recover, copy)))

    def _ask(self, text: str, tone: Role, copy: AutosavedCopy, *more: tuple[str, Callable[[], None]]) -> None:
        discard = ("Discard it", partial(self._discard, copy))
        self._workspace.asked.emit(Message(text, tone, (*more, discard, ("Later", lambda: None))))

    def _recover(self, copy: AutosavedCopy) -> None:
        def failed(message: str) -> None:
            self._ask(message, "bad", copy)

        self._workspace.run("Recovering", partial(_open_copy, copy), partial(self._open, copy), failed)

    def _open(self, copy: AutosavedCopy, contents: ProjectContents) -> None:
        if self._restore(contents):
            self._forget(copy)
            self._recovered.append(copy)  # it stays on the disk until this program has a copy of its own
            more = " File ▸ Recover unsaved work has more." if self.left_behind else ""
            self._workspace.announce(f"Your work is back. It is not saved yet.{more}", "good")
            self.autosave()
        else:
            self.offer()

    def _discard(self, copy: AutosavedCopy) -> None:
        self._forget(copy)
        copy.erase()
        copy.release()
        self.offer()

    def _forget(self, copy: AutosavedCopy) -> None:
        self.left_behind = [each for each in self.left_behind if each[0] is not copy]

    def close(self) -> None:
        """An orderly end, at which the user has saved the work or let it go."""
        self._timer.stop()
        self._heart.stop()
        self._recovered.append(self._copy)
        self._let_go(len(self._recovered))
        for copy, _ in self.left_behind:
            copy.release()


def _open_copy(copy: AutosavedCopy) -> ProjectContents:
    try:
        return open_project(copy.path)
    except DataError as error:
        raise DataError(f"The work could not be recovered. {error}") from error


def _left_behind(folder: Path, held: list[AutosavedCopy]) -> list[tuple[AutosavedCopy, float]]:
    """Each copy with its time, the latest first. They are claimed, so only one program offers each."""
    found = []
    names = {path.stem for path in folder.glob("[0-9a-f]" * 32 + "*")}
    for name in names - {copy.path.parent.name for copy in held}:
        if (copy := AutosavedCopy(folder / name)).claim():
            try:
                found.append((copy, copy.path.stat().st_mtime))
            except FileNotFoundError:
                copy.erase()
                copy.release()
            except OSError:
                copy.release()
    return sorted(found, key=lambda each: -each[1])


def _when(moment: float) -> str:
    return time.strftime("%H:%M on %Y-%m-%d", time.localtime(moment))
