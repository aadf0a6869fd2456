"""Saving the user's own work, and asking before it is lost. A running lesson's work is never saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QWidget

from engine.document.document import ViewState
from engine.project.file import SUFFIX, ProjectContents, save_project
from gui.files.recent import remember
from gui.state.names import work_name
from gui.state.workspace import OpenDocument, Project, Workspace
from gui.widgets.dialogs import ask_where_to_save

_Choice = QMessageBox.StandardButton


def _finish_typing() -> None:
    """What is in a cell or a field counts, even before Enter is pressed."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        field.clearFocus()


class Saver(QObject):
    _ended = Signal()

    def __init__(self, parent: QWidget, workspace: Workspace, view_state: Callable[[], ViewState]) -> None:
        super().__init__(parent)
        self._parent, self._workspace, self._view_state = parent, workspace, view_state
        self._saving = self._asking = False

    def contents(self) -> ProjectContents:
        work = self._workspace.own_work
        state = self._view_state()
        return ProjectContents(
            work.document, replace(state, selection=tuple(work.selection.tolist())), work.project.scenes
        )

    def save(self) -> None:
        _finish_typing()
        self._finish_saving()
        if path := self._workspace.own_work.project.path:
            self.save_to(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        _finish_typing()
        name = work_name(self._workspace.own_work) + SUFFIX
        if path := ask_where_to_save(self._parent, "Save the project", name):
            # Under a name such as "marks.csv" it would replace the data, and be taken for data later.
            if path.suffix.lower() == SUFFIX:
                self.save_to(path)
            else:
                self._fail(f"Nothing was saved: a project's name must end in {SUFFIX}.")

    def save_to(self, path: Path) -> None:
        self._finish_saving()
        contents, self._saving = self.contents(), True
        saved = partial(self._saved, self._workspace.own_work.project, path, contents)
        self._workspace.run(
            "Saving", partial(save_project, path, contents), saved, self._fail, cancellable=False
        )

    def may_lose_work(self) -> bool:
        """True if nothing is unsaved, or the user has saved it or let it go."""
        if self._asking:  # a file that finished loading behind the question
            return False
        self._asking = True
        try:
            _finish_typing()
            self._finish_saving()
            work = self._workspace.own_work
            choice = self._ask(work) if work.unsaved else _Choice.Discard
            if choice == _Choice.Save:
                self.save()
                self._finish_saving()
            return choice == _Choice.Discard or not work.unsaved
        finally:
            self._asking = False

    def _ask(self, work: OpenDocument) -> int:
        box = QMessageBox(self._parent)
        box.setWindowTitle("Unsaved changes")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Save your changes to “{work_name(work)}”?")
        box.setStandardButtons(_Choice.Save | _Choice.Discard | _Choice.Cancel)
        box.button(_Choice.Discard).setText("&Don't save")
        box.setDefaultButton(_Choice.Save)
        choice = box.exec()
        box.deleteLater()
        return choice

    def _finish_saving(self) -> None:
        """The window goes on painting meanwhile, but takes no new commands."""
        if self._saving:
            loop = QEventLoop()
            self._ended.connect(loop.quit)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def _saved(self, project: Project, path: Path, contents: ProjectContents, _: None) -> None:
        project.path, project.saved, project.saved_scenes = path, contents.document, contents.scenes
        self._end()
        remember(path)
        whose = "your own work, not this lesson, as " if self._workspace.stepped_aside else ""
        self._workspace.announce(f"Saved {whose}{path.name}.", "good")
        self._workspace.project_changed.emit()

    def _fail(self, message: str) -> None:
        self._end()
        self._workspace.announce(message, "bad", ("Save as…", self.save_as))

    def _end(self) -> None:
        self._saving = False
        self._ended.emit()
