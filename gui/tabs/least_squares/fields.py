"""Rows of fields that come and go with the model's features."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.data.cells import date_text, parse_date
from engine.document.document import Document
from engine.tabs.least_squares.inputs import Input, Value
from gui.state.workspace import Workspace
from gui.widgets.controls import Choice, Control, NumberField
from gui.widgets.flow import Flow, discard
from gui.widgets.text import Label

_LONGEST_NAME = 30


class _DateField(NumberField):
    def _typed(self) -> None:
        if not self.field.isModified():
            return
        if (days := parse_date(self.field.text())) is None:
            self._complain("needs a date, such as 2024-03-25")
        else:
            self.choose(days)

    def show_value(self, value: float | None) -> None:
        super().show_value(value)
        self.field.setText("" if value is None else date_text(value))


def _control(name: str, each: Input) -> Control:
    if each.kind == "text":
        return Choice(name, {level: level for level in each.levels})
    return _DateField(name, digits=11) if each.kind == "date" else NumberField(name, digits=6)


class Fields(QWidget):
    """One control for each input. `write` puts a (name, value) into the document.

    `name` is the pattern of what a screen reader calls each control.
    """

    def __init__(
        self,
        workspace: Workspace,
        write: Callable[[str, Document, Value], Document],
        title: str,
        name: str = "{}",
    ) -> None:
        super().__init__()
        self._workspace, self._write, self._name = workspace, write, name
        self._flow = Flow(self)
        self._flow.addWidget(Label(title, heading=True))
        self._controls: list[Control] = []
        self._built_for: list[object] = []

    def show_inputs(self, inputs: Sequence[Input]) -> None:
        wanted: list[object] = [(each.name, each.kind, each.levels) for each in inputs]
        if wanted != self._built_for:
            self._built_for = wanted
            discard(self._controls)
            self._controls = [_control(self._name.format(each.name), each) for each in inputs]
            for control, each in zip(self._controls, inputs, strict=True):
                short = f"{each.name[: _LONGEST_NAME - 9]}…{each.name[-8:]}"
                control.label.setText(short if len(each.name) > _LONGEST_NAME else each.name)
                control.edits(self._workspace, partial(self._write, each.name))
                self._flow.addWidget(control)
        for control, each in zip(self._controls, inputs, strict=True):
            control.show_value(each.value)
        self.setVisible(bool(inputs))
