"""Saving the user's own work, and asking before it is lost. Of a running lesson, only answers are saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.document.document import ViewState
from engine.files import free_path, same_file
from engine.numbers import listed
from engine.project.file import SUFFIX, ProjectContents, save_project
from engine.project.file.fingerprint import fingerprint
from gui.files.recent import remember
from gui.state.names import work_name
from gui.state.project import Project, SavedFile
from gui.state.queue import JobQueue
from gui.state.typed import finish_typing
from gui.state.workspace import Message, Workspace
from gui.widgets.dialogs import ask_where_to_save

_Choice = QMessageBox.StandardButton


class Saver(QObject):
    def __init__(self, parent: QWidget, workspace: Workspace, view_state: Callable[[], ViewState]) -> None:
        super().__init__(parent)
        self._parent, self._workspace, self._view_state = parent, workspace, view_state
        self._saves = JobQueue(self)  # apart from the exports, so that a long one never delays a save
        self._asking = False

    def contents(self) -> ProjectContents:
        own = self._workspace.own_work
        state = replace(self._view_state(), selection=tuple(own.selection.tolist()))
        return ProjectContents.of(own.made, state)

    def save(self) -> None:
        finish_typing()
        if not self._workspace.own_work.project.path:
            self._saves.finish()  # the first save may be on its way
        if path := self._workspace.own_work.project.path:
            self.save_to(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        finish_typing()
        name = work_name(self._workspace.own_work) + SUFFIX
        if path := ask_where_to_save(self._parent, "Save the project", name):
            # Under a name such as "marks.csv" it would replace the data, and be taken for data later.
            if path.suffix.lower() == SUFFIX:
                self.save_to(path)
            else:
                self._fail(f"Nothing was saved: a project's name must end in {SUFFIX}.")

    def save_to(self, path: Path, replacing: str | None = None) -> None:
        """`replacing` is the fingerprint of a changed file that the user has agreed to replace."""

        def take() -> None:
            project = self._workspace.own_work.project
            self._saves.then(partial(self._write, project, path, self.contents(), replacing))

        self._workspace.edits.then(take)

    def _write(self, project: Project, path: Path, contents: ProjectContents, replacing: str | None) -> None:
        known = project.file

        def write() -> SavedFile:
            found = fingerprint(path)
            if known and same_file(known.path, path) and found not in (None, known.fingerprint, replacing):
                return SavedFile(path, found)
            save_project(path, contents)
            return SavedFile(path, fingerprint(path), contents.work)

        channel = self._workspace.channel("Saving", cancellable=False)
        self._saves.run("saving", channel, write, partial(self._written, project), self._fail)

    def _written(self, project: Project, file: SavedFile) -> None:
        workspace, path = self._workspace, file.path
        if file.work:
            project.file, project.opened = file, None
            remember(path)
            whose = "your own work and answers, not this lesson, as " if workspace.stepped_aside else ""
            workspace.announce(f"Saved {whose}{path.name}.", "good")
        else:
            workspace.announce(
                f"Nothing was saved: “{path.name}” has changed on the disk, perhaps in another window.",
                "warning",
                ("Keep both", lambda: self.save_to(free_path(path))),
                ("Save as…", self.save_as),
                ("Replace the other version", partial(self.save_to, path, file.fingerprint)),
            )
        workspace.project_changed.emit()

    def _fail(self, message: str) -> None:
        self._workspace.announce(message, "bad", ("Save as…", self.save_as), about_table=False)

    def may_close(self) -> bool:
        finish_typing()
        return self._may_stop_jobs() and self.may_lose_work()

    def _may_stop_jobs(self) -> bool:
        workspace = self._workspace
        if not (jobs := [*workspace.edits.unfinished, *workspace.writes.unfinished]):
            return True
        question = f"Regression Lab has not finished {listed(jobs)}."
        choice = self._ask("Unfinished work", question, "&Finish, then quit", "&Quit now")
        if choice != _Choice.Save:
            return choice == _Choice.Discard
        failures: list[Message] = []

        def listen(message: Message) -> None:
            if message.tone == "bad":
                failures.append(message)

        workspace.announced.connect(listen)
        workspace.edits.finish()
        workspace.writes.finish()
        workspace.announced.disconnect(listen)
        return not failures  # or its message would go with the window

    def may_lose_work(self) -> bool:
        """True if nothing would be lost, or the user has saved it or let it go."""
        if self._asking:  # a file that finished loading behind the question
            return False
        self._asking = True
        try:
            finish_typing()
            self._saves.finish()
            if not (losses := self._workspace.losses):
                return True
            question = f"If you do not save, you will lose {listed(losses)}."
            choice = self._ask("Unsaved work", question, "&Save", "&Don't save")
            if choice == _Choice.Save:
                self.save()
                self._workspace.edits.finish()
                self._saves.finish()
            return choice == _Choice.Discard or (choice == _Choice.Save and not self._workspace.losses)
        finally:
            self._asking = False

    def _ask(self, title: str, question: str, keep: str, give_up: str) -> int:
        box = QMessageBox(self._parent)
        box.setWindowTitle(title)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(question)
        box.setStandardButtons(_Choice.Save | _Choice.Discard | _Choice.Cancel)
        box.button(_Choice.Save).setText(keep)
        box.button(_Choice.Discard).setText(give_up)
        box.setDefaultButton(_Choice.Save)
        choice = box.exec()
        box.deleteLater()
        return choice
