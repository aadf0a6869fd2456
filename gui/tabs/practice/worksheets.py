"""The lecturer's side of Practice: sheets to print, a homework to set, and a folder to mark."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from engine.document.settings.givens import KIND_TITLES, Kind
from engine.document.settings.homework import HOMEWORK_FILES, HOMEWORK_SUFFIX, LONGEST_NAME, MOST_MARKS
from engine.document.settings.practice import PracticeSettings, Task
from engine.export.marks import describe_marking, file_name, summary_pages, write_marks
from engine.export.text import write_rows
from engine.files import free_path
from engine.project.gradebook import Gradebook, mark_folder
from engine.project.homework import save_homework
from engine.tabs.practice.variants import LAST_SEED
from engine.tabs.practice.worksheets import (
    MOST_SHEETS,
    WorksheetsPage,
    answer_key,
    homework_of,
    key_rows,
    worksheets,
    worksheets_page,
)
from engine.working.blocks import Pages
from gui.export.pages import as_html, pages_writer, worker_draw
from gui.state.typed import finish_typing
from gui.state.workspace import Workspace
from gui.tabs.practice.page_preview import PagePreview
from gui.tabs.view import View
from gui.widgets.controls import Control, NumberField, Segmented, Toggle
from gui.widgets.dialogs import ask_for_folder, ask_what_to_open, ask_where_to_save
from gui.widgets.text import Button, Label
from gui.widgets.text_field import TextField

_TASKS: dict[Task, str] = {"paper": "On paper", "homework": "Set homework", "marking": "Mark homework"}


def _has(kind: Kind, settings: PracticeSettings) -> bool:
    return kind in settings.worksheets.kinds


def _including(kind: Kind, settings: PracticeSettings, wanted: bool) -> PracticeSettings:
    kinds = tuple(each for each in KIND_TITLES if (wanted if each == kind else _has(each, settings)))
    return _with("kinds", settings, kinds)


def _marks(kind: Kind, settings: PracticeSettings) -> int:
    return settings.worksheets.question(kind).marks


def _with_marks(kind: Kind, settings: PracticeSettings, marks: int) -> PracticeSettings:
    return replace(settings, worksheets=settings.worksheets.with_marks(kind, marks))


def _with(field: str, settings: PracticeSettings, value: Any) -> PracticeSettings:
    return replace(settings, worksheets=replace(settings.worksheets, **{field: value}))


def _marked(folder: Path, homework: Path) -> tuple[Gradebook, Pages]:
    book = mark_folder(folder, homework)
    return book, summary_pages(book)


class _LastMarking(QObject):
    """The folder that was marked last. The workspace keeps it, since a change of theme rebuilds the view."""

    changed = Signal()
    marked: tuple[Gradebook, Pages] | None = None

    @classmethod
    def of(cls, workspace: Workspace) -> "_LastMarking":
        return workspace.findChild(cls) or cls(workspace)

    def keep(self, marked: tuple[Gradebook, Pages]) -> None:
        self.marked = marked
        self.changed.emit()


class WorksheetsView(View[PracticeSettings, WorksheetsPage]):
    id = "worksheets"
    title = "Worksheets"
    compute = staticmethod(worksheets_page)
    settings_type = PracticeSettings

    @property
    def marked(self) -> tuple[Gradebook, Pages] | None:
        return self._last.marked

    def build(self) -> None:
        self._last = _LastMarking.of(self.workspace)
        self._last.changed.connect(self._show_marks)
        add, add_more, tied = self.controls.add, self.controls.add_more, self._tied
        add(tied("task", Segmented("Task", _TASKS)))
        title = add(tied("title", TextField("Title", "optional", width=12, longest=LONGEST_NAME)))
        self._kinds, self._marks = QScrollArea(widgetResizable=True), dict[Kind, NumberField]()
        self._tasks: dict[Task, list[QWidget]] = {
            "paper": [
                add(tied("count", NumberField("Sheets", 1, MOST_SHEETS, whole=True, digits=3))),
                add(Button("Save as PDF…", self._save_sheets, primary=True)),
                add_more(
                    tied(
                        "seed", NumberField("First variant", 0, LAST_SEED - MOST_SHEETS, whole=True, digits=4)
                    )
                ),
                add_more(tied("worked", Toggle("Worked solutions in the key"))),
                add_more(tied("points_to_practice", Toggle("Point to the solutions in Practice"))),
                self.controls.more_button,
            ],
            "homework": [
                add(tied("hints", Toggle("Show hints"))),
                add(tied("marking", Toggle("Show marking"))),
                add(Button("Save the homework…", self._save_homework, primary=True)),
            ],
            "marking": [
                add(Button("Mark a folder…", self._mark)),
                add(Button("Save marks and feedback…", self._save_marks, primary=True)),
            ],
        }
        self._title, self.save_button = title, self._tasks["paper"][1]
        self._kinds.setAccessibleName("The questions")
        kinds = QVBoxLayout(page := QWidget())
        kinds.setContentsMargins(0, 0, 0, 0)
        kinds.addWidget(Label("Questions", heading=True))
        for kind, name in KIND_TITLES.items():
            toggle = self.bind(Toggle(name), partial(_has, kind), partial(_including, kind))
            marks = self._marks[kind] = NumberField(f"Marks for {name}", 1, MOST_MARKS, whole=True, digits=2)
            marks.label.hide()
            if row := marks.layout():
                row.addWidget(Label("marks"))
            if isinstance(row := toggle.layout(), QHBoxLayout):
                row.addStretch(1)  # so that the marks line up
                row.addWidget(self.bind(marks, partial(_marks, kind), partial(_with_marks, kind)))
            kinds.addWidget(toggle)
        kinds.addStretch(1)
        self._kinds.setWidget(page)
        self._list = page
        self.paper = PagePreview()
        self.body.addWidget(self._kinds)
        self.body.addWidget(self.paper, 1)

    def _tied(self, field: str, control: Control) -> Control:
        return self.bind(control, lambda settings: getattr(settings.worksheets, field), partial(_with, field))

    def draw(self, result: WorksheetsPage) -> None:
        chosen = self.settings.worksheets
        for task, widgets in self._tasks.items():
            for widget in widgets:
                widget.setVisible(task == chosen.task)
        if chosen.task != "paper":
            self.controls.more_button.setChecked(False)
        for widget in (self._title, self._kinds):
            widget.setVisible(chosen.task != "marking")
        for kind, marks in self._marks.items():
            marks.setVisible(chosen.task == "homework" and kind in chosen.kinds)
        widest = max(toggle.sizeHint().width() for toggle in self._list.findChildren(Toggle))
        self._kinds.setFixedWidth(widest + self._kinds.verticalScrollBar().sizeHint().width())
        for button in (self.save_button, self._tasks["homework"][-1]):
            button.setEnabled(bool(chosen.kinds))
        self._tasks["marking"][-1].setEnabled(bool(self.marked and self.marked[0].students))
        if chosen.task == "marking" and self.marked:
            book, pages = self.marked
            self.paper.show_pages(pages)
            self.say(describe_marking(book), "warning" if book.unmarked else "ink")
        else:
            self.paper.show_pages(result.pages)
            self.say(result.sentence, "ink" if result.pages.blocks else "warning")

    def _ask_where(self, title: str, plain_name: str, suffix: str) -> Path | None:
        finish_typing()
        return ask_where_to_save(
            self, title, (file_name(self.settings.worksheets.title) or plain_name) + suffix
        )

    def _tell(self, sentence: str) -> None:
        self.workspace.announce(sentence, "good", about_table=False)

    def _save_sheets(self) -> None:
        if not (path := self._ask_where("Save the worksheets", "worksheets", ".pdf")):
            return
        chosen, notation, write = (
            self.settings.worksheets,
            self.workspace.notation,
            pages_writer(self.workspace),
        )

        def save() -> str:
            # Sheets that are saved again replace their key. Any other file of that name is left alone.
            wanted = (path.with_name(f"{path.stem}-key{suffix}") for suffix in (path.suffix, ".csv"))
            key, table = (each if path.exists() else free_path(each) for each in wanted)
            write(worksheets(chosen, notation), path)
            write(answer_key(chosen, notation), key)
            write_rows(table, key_rows(chosen, notation))
            return f"Saved {path.name}, with its key in {key.name} and {table.name}."

        self.workspace.write("Making the worksheets", path, save, self._tell)

    def _save_homework(self) -> None:
        if path := self._ask_where("Save the homework", "homework", HOMEWORK_SUFFIX):
            save = partial(save_homework, path, homework_of(self.settings.worksheets))
            saved = f"Saved {path.name}. Give it to the class, and keep it: marking needs this very file."
            self.workspace.write("Saving the homework", path, save, lambda _: self._tell(saved))

    def _mark(self) -> None:
        homework = ask_what_to_open(self, "Choose your own homework file", HOMEWORK_FILES)
        if homework and (folder := ask_for_folder(self, "Choose the folder of files that were handed in")):
            self.workspace.run("Marking", partial(_marked, folder, homework), self._last.keep)

    def _show_marks(self) -> None:
        if self.result:
            self.draw(self.result)

    def _save_marks(self) -> None:
        if self.marked and (path := ask_where_to_save(self, "Save the marks", "marks.csv")):
            save = partial(
                write_marks, self.marked[0], path, partial(as_html, draw=worker_draw(self.workspace))
            )
            self.workspace.write("Writing the marks", path, save, self._tell)
