"""Shows what was understood of a file and what was left out, and reads it again at each change."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from engine.data.reading import Options, Reading, read_file
from engine.project.import_preview import ImportPreview, preview_of
from gui.importing.choices import Choices
from gui.state.guard import guarded
from gui.state.worker import Channel, Worker
from gui.theme import theme
from gui.widgets.busy import BusyBar
from gui.widgets.controls import Segmented
from gui.widgets.keys import ENTER
from gui.widgets.text import Button, Label
from gui.widgets.worked_table import WorkedTableView

_SIZE = QSize(940, 680)
_LEFT_OUT_HEIGHT = 130


class PreviewDialog(QDialog):
    chosen = Signal(object, object)  # the Options that the user set, and the Reading that they gave

    def __init__(
        self, window: QWidget, worker: Worker, path: Path, options: Options, reading: Reading | None
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Import {path.name}")
        self._path, self._options = path, options
        self._reading: Reading | None = None
        self._channel = Channel(worker, self)
        self._asking = ""
        self.question, self.answers = Label(wrap=True, heading=True), Segmented("Answer", {})
        self.choices = Choices()
        self._extent = Label(tone="muted")
        self.cells, self.left_out = WorkedTableView("The table as read"), WorkedTableView("Lines left out")
        self.summary = Label(wrap=True)
        self.open_button = Button("Open", self._open, primary=True)
        self._lay_out()
        self.answers.changed.connect(self._answer)
        self.choices.changed.connect(self._change)
        self.cells.heading_clicked.connect(self.choices.pick_column)
        self.finished.connect(self._channel.cancel)
        self.choices.show_choices(options, None)
        self._show_tables(None)
        self._read(reading)

    def _lay_out(self) -> None:
        foot = QHBoxLayout()
        foot.addWidget(Button("Start again", self._start_again, quiet=True))
        foot.addStretch(1)
        foot.addWidget(BusyBar("Reading", self._channel, self.reject))
        foot.addWidget(Button("Cancel", self.reject))
        foot.addWidget(self.open_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 16, 12)
        column.setSpacing(8)
        for widget in (self.question, self.answers, self.choices, self._extent):
            column.addWidget(widget)
        column.addWidget(self.cells, 1)
        column.addWidget(self.left_out)
        column.addWidget(self.summary)
        column.addLayout(foot)
        for button in self.findChildren(Button):
            button.setAutoDefault(False)
        if theme().presenter:  # this is the lecturer's business, and at the hall's size it would not fit
            self.setStyleSheet("* { font-size: 16px; }")
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(20, 40)))

    def _read(self, known: Reading | None = None) -> None:
        path, options = self._path, self._options
        self.open_button.setEnabled(False)
        self._channel.run(lambda: preview_of(known or read_file(path, options)), self._show, self._fail)

    def _change(self, option: str, value: Any) -> None:
        # What was set for one sheet says nothing of another.
        whole_file = Options(encoding=self._options.encoding, separator=self._options.separator)
        self._options = replace(whole_file if option == "sheet" else self._options, **{option: value})
        self._read()

    def _answer(self, value: Any) -> None:
        self._change(self._asking, value)

    def _start_again(self) -> None:
        self._options = Options()
        self._read()

    def _show(self, preview: ImportPreview) -> None:
        reading = self._reading = preview.reading
        self.choices.show_choices(self._options, reading)
        self._show_tables(preview)
        self.summary.say(reading.summary, "warning" if reading.cautions else "ink")
        self.open_button.setEnabled(not reading.questions)
        if reading.questions:
            question = reading.questions[0]
            self._asking = question.option
            self.question.say(question.text, "accent")
            self.question.show()
            self.answers.set_options(question.answers)
            self.answers.show_value(None)
            self.answers.show()
        elif len(reading.data_sheets) > 1:
            self.question.say("This file holds several tables. Choose the one to open.", "accent")
            self.question.show()

    def _fail(self, message: str) -> None:
        self._reading = None
        self.choices.show_choices(self._options, None)
        self._show_tables(None)
        self.summary.setText("")
        self.question.say(message, "bad")
        self.question.show()

    def _show_tables(self, preview: ImportPreview | None) -> None:
        self.question.hide()
        self.answers.hide()
        self._extent.setText(preview.extent if preview else "")
        self.cells.grid.setVisible(preview is not None)
        self.cells.footer.hide()
        self.left_out.setVisible(bool(preview and preview.left_out))
        if preview:
            self.cells.show_table(preview.cells)
            self.left_out.show_table(preview.left_out)
            self.left_out.setFixedHeight(min(self.left_out.natural_height, _LEFT_OUT_HEIGHT))

    def _open(self) -> None:
        if self.open_button.isEnabled():
            self.accept()
            self.chosen.emit(self._options, self._reading)

    @guarded()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter opens the file, except where it ends typing or presses a button."""
        focus = QApplication.focusWidget()
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif isinstance(focus, Button):
            focus.click()
        elif not isinstance(focus, QLineEdit):
            self._open()
