"""Fields for the user's own numbers, in place of an exercise's."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.document.settings.givens import Entry, Givens
from gui.theme import theme
from gui.widgets.controls import Control
from gui.widgets.flow import Flow, discard
from gui.widgets.text import restyle


class EntryField(Control):
    """A field for the user's own numbers. Its value is the text of one number, or of a list of them."""

    entered = Signal()

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry.label)
        self.entry = entry
        self.field = QLineEdit(maxLength=400)
        self.field.setFixedWidth(theme().text_size * (5 if entry.most == 1 else 9 if entry.most < 5 else 20))
        self.field.editingFinished.connect(self.commit)
        self.field.returnPressed.connect(self._enter)
        self._row(self.field)

    def _enter(self) -> None:
        self.commit()
        if not self.field.isModified():
            self.entered.emit()

    def refuse(self) -> None:
        """Keep the text, to be corrected."""
        self.field.setModified(True)
        restyle(self.field, "invalid", True)

    def commit(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            restyle(self.field, "invalid", False)
            self.changed.emit(self.field.text())

    def show_value(self, value: str) -> None:
        if not self.field.isModified():
            self.value = value
            if value != self.field.text():
                self.field.setText(value)
                self.field.setCursorPosition(0)


class OwnNumbers(QWidget):
    typed = Signal(object, str)  # the EntryField, and its text
    finished = Signal()  # Enter was pressed in the last field

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[EntryField] = []
        self._flow = Flow(self)

    def show_numbers(self, entries: Sequence[Entry], givens: Givens) -> None:
        if list(entries) != [field.entry for field in self.fields]:
            for field in self.fields:
                field.blockSignals(True)
            discard(self.fields)
            self.fields = [EntryField(entry) for entry in entries]
            for field in self.fields:
                field.changed.connect(self._changed)
                field.entered.connect(self._move_on)
                self._flow.addWidget(field)
        for field in self.fields:
            field.show_value(field.entry.text(givens))
        self.setVisible(bool(entries))

    def commit(self) -> None:
        for field in self.fields:
            field.commit()

    def _changed(self, text: str) -> None:
        self.typed.emit(self.sender(), text)

    def _move_on(self) -> None:
        place = next(index for index, field in enumerate(self.fields) if field is self.sender())
        if place + 1 < len(self.fields):
            self.fields[place + 1].field.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.finished.emit()
