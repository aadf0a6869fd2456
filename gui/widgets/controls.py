"""Labelled inputs. `changed` fires only for what the user does; `show_value` is silent."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QWidget

from engine.document.document import Document
from engine.numbers import format_exact, format_number, parse_number
from gui.state.edits import attempt
from gui.state.workspace import Workspace
from gui.theme import theme
from gui.widgets.flow import Flow, discard
from gui.widgets.screen_reader import read_out
from gui.widgets.text import Button, Label, literal, restyle


class Control(QWidget):
    changed = Signal(object)
    released = Signal()  # a drag has ended

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.value: Any = None
        self.dragging = False

    def show_value(self, value: Any) -> None:
        self.value = value

    def choose(self, value: Any) -> None:
        """Do what the user does."""
        differs = value != self.value
        self.show_value(value)
        if differs:
            self.changed.emit(value)

    def edits(self, workspace: Workspace, write: Callable[[Document, Any], Document]) -> None:
        """Make each change an undoable edit of the document."""
        self._workspace, self._write = workspace, write
        self.changed.connect(self._edit)
        self.released.connect(workspace.end_drag)

    def _edit(self, value: Any) -> None:
        change = partial(self._write, self._workspace.document, value)
        attempt(self._workspace, f"Change {self.name}", change, self.dragging)

    def _row(self, *widgets: QWidget, labelled: bool = True) -> None:
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(6)
        self.label = Label(self.name)
        row.addWidget(self.label)
        self.label.setVisible(labelled)
        for widget in widgets:
            row.addWidget(widget)
        self._named = [widget for widget in widgets if not isinstance(widget, Label)]  # which says its text
        self.rename(self.name)

    def rename(self, name: str) -> None:
        self.name = name
        self.label.setText(name)
        for widget in self._named:
            widget.setAccessibleName(name)


class Toggle(Control):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.box = QCheckBox(literal(name))
        self.box.clicked.connect(self._clicked)
        self._row(self.box, labelled=False)

    def _clicked(self) -> None:
        self.choose(self.box.isChecked())

    def show_value(self, value: bool) -> None:
        self.value = value
        self.box.setChecked(value)


class Choice(Control):
    """A drop-down list, from values to their titles."""

    def __init__(self, name: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__(name)
        self.options: dict[Any, str] = {}
        self.box = QComboBox()
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.box.setMaximumWidth(theme().text_size * 19)
        self.box.activated.connect(self._activated)
        self._row(self.box)
        self.set_options(options or {})

    def set_options(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != list(self.options.items()):
            self.options = dict(options)
            self.box.clear()
            self.box.addItems(list(options.values()))
            self.show_value(self.value)

    def set_names(self, names: Iterable[str]) -> None:
        """Options that are their own titles, such as columns."""
        self.set_options({name: name for name in names})

    def _activated(self, index: int) -> None:
        self.choose(list(self.options)[index])

    def show_value(self, value: Any) -> None:
        self.value = value
        self.box.setCurrentIndex(list(self.options).index(value) if value in self.options else -1)


class Segmented(Control):
    """A few options, all in sight."""

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__(name)
        self.buttons: dict[Any, Button] = {}
        self._flow = Flow(self, gap=3)
        self.set_options(options)

    def set_options(self, options: Mapping[Any, str]) -> None:
        discard(self.buttons.values())
        self.options = dict(options)
        self.buttons = {value: Button(title, partial(self.choose, value)) for value, title in options.items()}
        for button in self.buttons.values():
            button.setCheckable(True)
            self._flow.addWidget(button)
        self.show_value(self.value)

    def show_value(self, value: Any) -> None:
        self.value = value
        for option, button in self.buttons.items():
            button.setChecked(option == value)


class TypedField(Control):
    """A line of typing, with any complaint about it alongside. `blank` shows while it is empty."""

    def __init__(self, name: str, blank: str) -> None:
        super().__init__(name)
        self.field = QLineEdit(placeholderText=blank)
        self.field.editingFinished.connect(self._typed)
        self._complaint = Label(tone="bad")
        self._row(*self._inputs(), self._complaint)
        self._complaint.hide()

    def _inputs(self) -> list[QWidget]:
        return [self.field]

    def type_in(self, text: str) -> None:
        """Do what the user does, ending with Enter."""
        self.field.setText(text)
        self.field.setModified(True)
        self._typed()

    def _typed(self) -> None:
        """Choose the value of the text, or complain."""
        raise NotImplementedError

    def _complain(self, text: str) -> None:
        self._complaint.say_or_hide(text)
        read_out(self, text and f"{self.name}: {text}")
        restyle(self.field, "invalid", bool(text))


class NumberField(TypedField):
    """A typed number, with a decimal point or comma. Up and Down step a `whole` one.

    With a `blank` text, which is shown in the empty field, it may be left empty for the value None.
    """

    def __init__(
        self,
        name: str,
        low: float = -1e100,
        high: float = 1e100,
        *,
        whole: bool = False,
        blank: str = "",
        digits: int = 7,
    ) -> None:
        super().__init__(name, blank)
        self.low, self.high, self.whole, self._digits = low, high, whole, digits
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.installEventFilter(self)
        self.show_value(None)

    def _typed(self) -> None:
        if not self.field.isModified():
            return  # the rounded text must not replace the exact value
        text = self.field.text()
        value = parse_number(text)
        if not text.strip() and self.field.placeholderText():
            self.choose(None)
        elif value is None or (self.whole and not value.is_integer()):
            self._complain("needs a whole number" if self.whole else "needs a number")
        elif value < self.low:
            self._complain(f"at least {format_number(self.low)}")
        elif value > self.high:
            self._complain(f"at most {format_number(self.high)}")
        else:
            self.choose(int(value) if self.whole else value)

    def show_value(self, value: float | None) -> None:
        self.value = value
        text = "" if value is None or math.isnan(value) else format_exact(value)
        if value is not None and (len(text) > 12 or "e" in text):
            text = format_number(value)
        self.field.setText(text)
        characters = max(self._digits, len(text or self.field.placeholderText()))
        self.field.setFixedWidth(round(characters * theme().text_size * 0.66) + 18)
        self._complain("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # With nothing half typed, Undo belongs to the document and not to this field.
            keys = QKeySequence.StandardKey
            return not self.field.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo))
        if self.whole and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            by = (event.key() == Qt.Key.Key_Up) - (event.key() == Qt.Key.Key_Down)
            if by and self.value is not None and self.low <= self.value + by <= self.high:
                self.choose(self.value + by)
                return True
        return False
