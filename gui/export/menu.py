"""The Export menu. It exports what is on the screen, which during a lesson is the lesson's work.

The writers are imported when they are first asked for, to keep start-up short.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu, QWidget

from gui.state.names import work_name
from gui.state.typed import finish_typing
from gui.state.workspace import Workspace
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.pictures import PictureAction
from gui.widgets.playable import Playable
from gui.widgets.text import literal
from gui.widgets.worked_table import WorkedTableView


def fill_export_menu(menu: QMenu, workspace: Workspace) -> None:
    _Exports(menu, workspace)


def _label(path: Path) -> str:
    return f"Writing the {path.suffix[1:8].upper()} file"


class _Exports(QObject):
    def __init__(self, menu: QMenu, workspace: Workspace) -> None:
        super().__init__(menu)
        window = workspace.parent()
        assert isinstance(window, QWidget)
        self._window, self._workspace = window, workspace
        self._pdf, self._html = (
            menu.addAction("", partial(self._ask_for_report, each)) for each in (".pdf", ".html")
        )
        self._of_data = [menu.addAction("Report with your &name and comments…", self._personalize)]
        for text, ending, export in (
            ("&Table with predictions, as CSV…", " predictions.csv", self._table),
            ("&Workbook with live formulas…", " working.xlsx", self._workbook),
            ("&Python script…", " regression.py", self._script),
        ):
            self._of_data.append(menu.addAction(text, partial(self._ask, ending, export)))
        self._offer()
        self._gif = menu.addAction(
            "Animation as &GIF…", partial(self._ask, " animation.gif", self._animation)
        )
        menu.addSeparator()
        self._pictures, self._tables = menu.addMenu("P&icture on the screen"), menu.addMenu("&Copy a table")
        menu.aboutToShow.connect(self._list_what_shows)
        menu.aboutToHide.connect(self._offer)

    def _ask(self, ending: str, export: Callable[[Path], None]) -> None:
        if path := ask_where_to_save(self._window, "Export", work_name(self._workspace.work) + ending):
            self._workspace.edits.then(partial(export, path), f"writing “{path.name}”")

    @property
    def _practising(self) -> bool:
        return self._workspace.where().tab == "practice"

    def _offer(self, practising: bool = False) -> None:
        """Practice does not show the data, so it exports nothing of them."""
        self._pdf.setText("Answers and ma&rks as PDF…" if practising else "&Report as PDF…")
        self._html.setText("Answers and marks as &HTML…" if practising else "Report as &HTML…")
        for action in self._of_data:
            action.setVisible(not practising)

    def _ask_for_report(self, suffix: str) -> None:
        if not self._practising:
            self._ask(f" report{suffix}", self._report)
        elif path := ask_where_to_save(self._window, "Export", f"answers{suffix}"):
            from engine.export.answers import answers_pages
            from gui.export.pages import save_pages

            finish_typing()
            make = partial(
                answers_pages, self._workspace.document.settings.practice, self._workspace.notation
            )
            save_pages(self._workspace, _label(path), make, path)

    def _personalize(self) -> None:
        from gui.export.report_dialog import ReportDialog

        ReportDialog(
            self._window, self._workspace, lambda suffix: self._ask(f" report{suffix}", self._report)
        ).open()

    def _playable(self) -> Playable | None:
        shown = (widget for widget in self._window.findChildren(QWidget) if widget.isVisible())
        return next((each for each in shown if isinstance(each, Playable) and each.seconds), None)

    def _animation(self, path: Path) -> None:
        from gui.export.gif import save_gif

        if view := self._playable():
            save_gif(self._workspace, view, path)
        else:
            self._workspace.announce("Nothing was saved: this view has no animation.", "warning")

    def _list_what_shows(self) -> None:
        self._offer(self._practising)
        self._gif.setEnabled(self._playable() is not None)
        for old in self._pictures.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.deleteLater()
        self._pictures.clear()
        self._tables.clear()
        shown = [widget for widget in self._window.findChildren(QWidget) if widget.isVisible()]
        pictures = [widget for widget in shown if any(isinstance(a, PictureAction) for a in widget.actions())]
        for picture in pictures:
            menu = (
                self._pictures.addMenu(literal(picture.accessibleName())) if pictures[1:] else self._pictures
            )
            for action in picture.actions():
                if isinstance(action, PictureAction):
                    menu.addAction(action.text(), action.trigger)
        for table in shown:
            if isinstance(table, WorkedTableView):
                self._tables.addAction(literal(table.grid.accessibleName()), table.copy)
        for menu in (self._pictures, self._tables):
            menu.setEnabled(not menu.isEmpty())

    def _saved(self, path: Path, more: str = "") -> None:
        self._workspace.announce(f"Saved {path.name}{more}.", "good")

    def _report(self, path: Path) -> None:
        from engine.export.report import report_pages
        from gui.export.pages import save_pages

        make = partial(report_pages, self._workspace.document, self._workspace.notation)
        save_pages(self._workspace, _label(path), make, path)

    def _table(self, path: Path) -> None:
        from engine.export.predictions import write_table

        def done(missing: str) -> None:
            if missing:
                self._workspace.announce(f"Saved {path.name}, with no predictions. {missing}", "warning")
            else:
                self._saved(path)

        self._workspace.write(_label(path), path, partial(write_table, self._workspace.document, path), done)

    def _workbook(self, path: Path) -> None:
        from engine.export.workbook import write_workbook

        write = partial(write_workbook, self._workspace.document, path, self._workspace.notation)
        self._workspace.write(_label(path), path, write, lambda _: self._saved(path))

    def _script(self, path: Path) -> None:
        from engine.export.script import write_script

        self._workspace.write(
            _label(path),
            path,
            partial(write_script, self._workspace.document, path),
            lambda data: self._saved(path, f", and its data beside it as {data.name}" if data else ""),
        )
