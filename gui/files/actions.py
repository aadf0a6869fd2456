"""The File menu's commands, and files that are dropped on the window."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from engine.data.editing import blank_table
from engine.data.reading import SUFFIXES
from engine.document.document import Document, ViewState
from engine.document.settings.homework import HAND_IN_SUFFIX, HOMEWORK_SUFFIX
from engine.project.file import SUFFIX, ProjectContents, open_project, with_columns_chosen
from engine.project.file.fingerprint import fingerprint
from engine.project.work import Work
from gui.files.names import own_folder
from gui.files.recent import fill_recent_menu, remember
from gui.files.recovery import Recovery
from gui.files.saver import Saver
from gui.state.homework import start_homework
from gui.state.project import Project, SavedFile
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.widgets.dialogs import ask_what_to_open

if TYPE_CHECKING:
    from gui.importing.importer import Importer

_TABLES = " ".join(f"*{suffix}" for suffix in SUFFIXES)
_ANY = "All files (*)"
_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def _read_project(path: Path) -> tuple[str | None, ProjectContents]:
    """The fingerprint comes first, so that a change during the reading is noticed."""
    return fingerprint(path), open_project(path)


class FileActions(QObject):
    project_opened = Signal()  # as it was saved, with no columns asked for

    def __init__(
        self, parent: QWidget, workspace: Workspace, tabs: TabArea, view_state: Callable[[], ViewState]
    ) -> None:
        """`parent` holds the dialogs, and takes dropped files. `view_state` is the one to save."""
        super().__init__(parent)
        self._parent, self._workspace, self._tabs = parent, workspace, tabs
        self.saver = Saver(parent, workspace, view_state)
        self.recovery: Recovery | None = None
        parent.setAcceptDrops(True)
        parent.installEventFilter(self)
        workspace.file_requested.connect(self.ask_and_open)

    @cached_property
    def importer(self) -> "Importer":
        from gui.importing.importer import Importer  # not needed to start

        importer = Importer(self._parent, self._workspace)
        importer.opened.connect(self._opened_table)
        return importer

    def _opened_table(self, path: Path) -> None:
        self._workspace.own_work.project.data_path = path
        remember(path)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction("&New", QKeySequence("Ctrl+N"), self._new)
        menu.addAction("&Open…", QKeySequence("Ctrl+O"), self.ask_and_open)
        menu.addAction("&Import with preview…", QKeySequence("Ctrl+I"), self._ask_and_import)
        self._recent = menu.addMenu("Open &recent")
        self._recover = menu.addAction("Reco&ver unsaved work", self._offer_recovery)
        menu.addSeparator()
        menu.addAction("&Save", QKeySequence("Ctrl+S"), self.saver.save)
        menu.addAction("Save &as…", QKeySequence("Ctrl+Shift+S"), self.saver.save_as)
        menu.aboutToShow.connect(self._refresh_menu)

    def _refresh_menu(self) -> None:
        fill_recent_menu(self._recent, self.open_path)
        self._recover.setVisible(bool(self.recovery and self.recovery.left_behind))

    def start(self, folder: Path | None = None) -> None:
        """Begin to guard a user's work: ask before replacing it, autosave it, and offer what was left."""
        self._workspace.may_replace = self.saver.may_lose_work
        folder = folder or own_folder() / "recovery"
        self.recovery = Recovery(self._workspace, folder, self.saver.contents, self._restore)
        self.recovery.offer()

    def may_close(self) -> bool:
        return self.saver.may_close()

    def closed(self) -> None:
        """Called after the worker has been stopped."""
        if self.recovery:
            self.recovery.close()

    def open_path(self, path: Path, target: str | None = None, features: Sequence[str] = ()) -> None:
        self._workspace.free_memory(self._workspace.document)
        if path.suffix.lower() == SUFFIX:
            path = path.absolute()
            opened = partial(self._open_project, path, target, features)
            self._workspace.run(
                "Opening the project",
                partial(_read_project, path),
                lambda read: self._workspace.edits.at_the_end(partial(opened, read)),
            )
        elif path.suffix.lower() in (HOMEWORK_SUFFIX, HAND_IN_SUFFIX):
            start_homework(self._workspace, path)
        else:
            self.importer.open(path, target, features)

    def _open_project(
        self,
        path: Path,
        target: str | None,
        features: Sequence[str],
        read: tuple[str | None, ProjectContents],
    ) -> None:
        found, contents = read
        if not self._show(f"Open {path.name}", contents, Project(file=SavedFile(path, found, contents.work))):
            return
        if fingerprint(path) != found:  # the question was answered by saving to this very file
            self.open_path(path, target, features)
        else:
            remember(path)
            self._workspace.announce("")
            if target or features:
                choose = partial(with_columns_chosen, contents.document, target, features)
                self._workspace.run(
                    "Choosing the columns", choose, partial(self._workspace.edit, "Choose columns")
                )
            else:
                self.project_opened.emit()

    def _restore(self, contents: ProjectContents) -> bool:
        file = SavedFile(Path(contents.origin), contents.origin_fingerprint) if contents.origin else None
        if restored := self._show("Recover unsaved work", contents, Project(file=file)):
            self._workspace.forget_history()  # undoing it would leave the only copy to Redo
        return restored

    def _show(self, label: str, contents: ProjectContents, project: Project) -> bool:
        if not self._workspace.open_work(label, contents.work, project):
            return False
        self._tabs.show_state(contents.state)
        self._workspace.project_changed.emit()
        return True

    def _new(self) -> None:
        work = Work(Document.of(blank_table()))
        if self._workspace.open_work("New table", work, Project(work)):
            self._workspace.go_to("data", next(iter(self._tabs.tabs["data"].view_types)))

    def ask_and_open(self) -> None:
        openable = f"*{SUFFIX} {_TABLES} *{HOMEWORK_SUFFIX}"
        kinds = f"Projects, tables and homework ({openable});;Projects (*{SUFFIX});;{_ANY}"
        if path := ask_what_to_open(self._parent, "Open", kinds):
            self.open_path(path)

    def _ask_and_import(self) -> None:
        if path := ask_what_to_open(self._parent, "Import with preview", f"Tables ({_TABLES});;{_ANY}"):
            self.importer.open(path, preview=True)

    def _offer_recovery(self) -> None:
        if self.recovery:
            self.recovery.offer()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._workspace.disk_may_differ.emit()
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, a file manager would delete the file
        event.setAccepted(bool(paths))
        if paths and event.type() == QEvent.Type.Drop:
            # Later, because the program that it came from waits for as long as a question is open here.
            QTimer.singleShot(0, self, partial(self._open_dropped, paths))
        return True

    def _open_dropped(self, paths: list[Path]) -> None:
        if len(paths) == 1:
            self.open_path(paths[0])
        else:
            self._workspace.announce(f"That was {len(paths):,} files. Drop one at a time.", "warning")
