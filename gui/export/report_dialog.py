"""The dialog in which a student makes the report their own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from engine.document.document import Document
from engine.document.settings.report import SECTION_TITLES, Section
from gui.state.typed import finish_typing
from gui.state.workspace import Workspace
from gui.widgets.controls import Toggle
from gui.widgets.text import Button, Label
from gui.widgets.text_field import TextField


def _with_text(field: str, document: Document, text: str) -> Document:
    return document.with_settings(replace(document.settings.report, **{field: text}))  # type: ignore[arg-type]


def _with_section(section: Section, document: Document, wanted: bool) -> Document:
    return document.with_settings(document.settings.report.with_section(section, wanted))


class ReportDialog(QDialog):
    """The report's title, name, comments and sections. Each change is an edit, so closing loses nothing."""

    def __init__(self, parent: QWidget, workspace: Workspace, save: Callable[[str], None]) -> None:
        """`save` takes the file's suffix."""
        super().__init__(parent)
        self.setWindowTitle("Your report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._save = workspace, save
        settings, column = workspace.document.settings.report, QVBoxLayout(self)
        self.title, self.name = (
            TextField("Title", "optional", width=20, longest=200),
            TextField("Name", width=12),
        )
        column.addLayout(row := QHBoxLayout())
        for field, control in (("title", self.title), ("name", self.name)):
            control.show_value(getattr(settings, field))
            control.edits(workspace, partial(_with_text, field))
            row.addWidget(control)
        self.comments = QPlainTextEdit(settings.comments, placeholderText="What you found, and what it means")
        self.comments.setAccessibleName("Your comments")
        self.comments.setTabChangesFocus(True)
        pause = QTimer(self, singleShot=True, interval=500)
        pause.timeout.connect(self._keep_comments)
        self.comments.textChanged.connect(pause.start)
        column.addWidget(Label("Your comments"))
        column.addWidget(self.comments, 1)
        column.addWidget(Label("The result always comes first. Then, where they apply to your model:"))
        column.addLayout(grid := QGridLayout())
        self.sections = {section: Toggle(title) for section, title in SECTION_TITLES.items()}
        for place, (section, toggle) in enumerate(self.sections.items()):
            toggle.show_value(section not in settings.left_out)
            toggle.edits(workspace, partial(_with_section, section))
            grid.addWidget(toggle, place % 4, place // 4)
        if workspace.stepped_aside:
            column.addWidget(Label("These last only until you go back to your own data.", "warning"))
        column.addLayout(buttons := QHBoxLayout())
        buttons.addStretch(1)
        for button in (
            Button("Close", self.reject),
            Button("Save as HTML…", partial(self._export, ".html")),
            Button("Save as PDF…", partial(self._export, ".pdf"), primary=True),
        ):
            button.setAutoDefault(False)
            buttons.addWidget(button)

    def _keep_comments(self) -> None:
        document = _with_text("comments", self._workspace.document, self.comments.toPlainText().strip())
        self._workspace.edit("Change the comments", document, dragging=True)

    def done(self, result: int) -> None:
        finish_typing()
        self._keep_comments()
        self._workspace.end_drag()
        super().done(result)

    def _export(self, suffix: str) -> None:
        save = self._save
        self.accept()
        save(suffix)
