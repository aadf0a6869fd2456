"""The student's name and ID, and the button that saves a homework to hand in."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.document.settings.homework import HAND_IN_SUFFIX, LONGEST_NAME
from engine.document.settings.practice import Answer
from engine.errors import DataError
from engine.export.marks import file_name
from engine.project.homework import check_ready, save_hand_in
from engine.tabs.practice.homework import HomeworkInHand, describe_hand_in, open_question
from gui.state.typed import finish_typing
from gui.state.workspace import Workspace
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.flow import Flow
from gui.widgets.text import Button
from gui.widgets.text_field import TextField


class HomeworkBar(QWidget):
    finished = Signal()  # Enter was pressed in the last field

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.name = TextField("Name", width=12, longest=LONGEST_NAME)
        self.student_id = TextField("Student ID", width=8, longest=LONGEST_NAME)
        self.name.changed.connect(self._named)
        self.student_id.changed.connect(self._identified)
        self.name.field.returnPressed.connect(self._move_to_id)
        self.student_id.field.returnPressed.connect(self.finished)
        self.save_button = Button("Save to hand in…", self._save, primary=True)
        row = Flow(self)
        for widget in (self.name, self.student_id, self.save_button):
            row.addWidget(widget)

    def show_hand(self, hand: HomeworkInHand | None) -> None:
        self.setVisible(hand is not None)
        if hand:
            self.name.show_value(hand.name)
            self.student_id.show_value(hand.student_id)
            self.save_button.setEnabled(bool(hand.student_id))

    def _hand(self) -> HomeworkInHand | None:
        found = open_question(self._workspace.document.settings.practice)
        return found[0] if found else None

    def _keep(self, label: str, answer: Answer) -> None:
        document = self._workspace.document
        self._workspace.edit(label, document.with_settings(document.settings.practice.with_answers([answer])))

    def _move_to_id(self) -> None:
        self.student_id.field.setFocus(Qt.FocusReason.TabFocusReason)

    def _named(self, name: str) -> None:
        if hand := self._hand():
            self._keep("Change Name", hand.noting("name", name))

    def _identified(self, student_id: str) -> None:
        if not (before := self._hand()):
            return
        self._keep("Change Student ID", before.noting("id", student_id))
        if any(before.answers.values()) and (now := self._hand()) and now.answers != before.answers:
            kept = f"Your answers for {before.student_id} come back if you type that ID again."
            self._workspace.announce(f"Another ID has other numbers. {kept}", "warning")

    def _save(self) -> None:
        finish_typing()
        if not (hand := self._hand()):
            return
        try:
            check_ready(hand)
        except DataError as error:
            self._workspace.complain(str(error))
            return
        name = file_name(f"{hand.student_id} {hand.homework.title}") + HAND_IN_SUFFIX
        if path := ask_where_to_save(self, "Save the file to hand in", name):

            def saved(described: tuple[str, bool]) -> None:
                sentence, complete = described
                self._keep("Save to hand in", hand.noting("saved", hand.digest))
                self._workspace.announce(
                    f"Saved {path.name}. {sentence}", "good" if complete else "warning", about_table=False
                )

            self._workspace.write("Saving your homework", path, partial(_write, path, hand), saved)


def _write(path: Path, hand: HomeworkInHand) -> tuple[str, bool]:
    save_hand_in(path, hand)
    return describe_hand_in(hand)
