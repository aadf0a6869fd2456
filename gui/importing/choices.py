"""The preview's controls: one for each choice that the reader makes."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.data.kinds import KIND_TITLES
from engine.data.reading import Options, Reading
from engine.data.reading.findings import shortened
from engine.data.reading.options import DATE_ORDERS, DECIMALS, ENCODINGS, SEPARATORS
from gui.widgets.controls import Choice, Control, NumberField, Toggle, TypedField
from gui.widgets.flow import Flow
from gui.widgets.text import Button

_MOST_LINES = 1_000_000
_TITLES: dict[str, dict[Any, str]] = {
    "separator": SEPARATORS,
    "decimal": DECIMALS,
    "day_first": DATE_ORDERS,
    "encoding": ENCODINGS,
}


class _Marks(TypedField):
    """A few words or numbers, with spaces between them."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "such as -999")

    def _typed(self) -> None:
        self.choose(tuple(self.field.text().split()))

    def show_value(self, value: tuple[str, ...] | None) -> None:
        self.value = value or ()
        self.field.setText(" ".join(self.value))


class Choices(QWidget):
    """The controls of the import preview.

    Each control shows what was used, whether the reader found it or the user set it.
    """

    changed = Signal(str, object)  # a field of Options, and its new value

    def __init__(self) -> None:
        super().__init__()
        self._kinds: dict[str, str] = {}
        self._options, self._is_text = Options(), True
        self._sheet, self._column, self.kind = (
            Choice("Sheet"),
            Choice("Column"),
            Choice("holds", KIND_TITLES),
        )
        in_sight: dict[str, Control] = {
            "sheet": self._sheet,
            "separator": Choice("Separator"),
            "decimal": Choice("Numbers"),
            "day_first": Choice("Dates"),
            "encoding": Choice("Encoding"),
            "header": Toggle("The first line names the columns"),
        }
        folded: dict[str, Control] = {
            "skip_top": NumberField("Lines to skip above", 0, _MOST_LINES, whole=True, digits=3),
            "skip_bottom": NumberField("Lines to skip below", 0, _MOST_LINES, whole=True, digits=3),
            "missing": _Marks("Also missing"),
            "transposed": Toggle("Each line is a column"),
            "row_names": Toggle("The header leaves out the first column"),
        }
        self.controls = in_sight | folded
        for option, control in self.controls.items():
            control.changed.connect(partial(self.changed.emit, option))
        self._column.changed.connect(self._show_kind)
        self.kind.changed.connect(self._change_kind)
        self._more, self._folded = Button("More", self._unfold, quiet=True), QWidget()
        self._more.setCheckable(True)
        self._folded.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for holder, widgets in (
            (QWidget(), [*in_sight.values(), self._more]),
            (self._folded, [*folded.values(), self._column, self.kind]),
        ):
            flow = Flow(holder)
            for widget in widgets:
                flow.addWidget(widget)
            column.addWidget(holder)

    def show_choices(self, options: Options, reading: Reading | None) -> None:
        """Without a reading, the user's own choices are shown, so that a bad one can be taken back."""
        self._options = options
        if reading:
            self._sheet.set_names(reading.sheets)
            self._kinds = {column.name: column.kind for column in reading.table.columns}
            self._column.set_options({name: shortened(name) for name in self._kinds})
            self._show_kind(
                self._column.value if self._column.value in self._kinds else next(iter(self._kinds))
            )
        used = reading.chosen if reading else replace(options, sheet=options.sheet or self._sheet.value)
        for option, control in self.controls.items():
            value = getattr(used, option)
            if isinstance(control, Choice) and option in _TITLES:
                titles = _TITLES[option]
                control.set_options(titles if value in (None, *titles) else {value: value} | titles)
            if reading or value is not None:
                control.show_value(bool(value) if isinstance(control, Toggle) else value)
        if reading:
            self._is_text = reading.chosen.encoding is not None
        is_text = self._is_text
        self._sheet.rename("Table" if is_text else "Sheet")
        asked = {question.option for question in reading.questions} if reading else set()
        shown = {
            "sheet": len(self._sheet.options) > 1,
            "separator": is_text,
            "encoding": is_text,
            "row_names": is_text,
            "decimal": used.decimal is not None,
            "day_first": used.day_first is not None,
        }
        for option, control in self.controls.items():
            control.setVisible(shown.get(option, True) and option not in asked)

    def pick_column(self, index: int) -> None:
        self._more.setChecked(True)
        self._unfold()
        self._show_kind(list(self._kinds)[index])
        self.kind.box.setFocus()

    def _unfold(self) -> None:
        self._folded.setVisible(self._more.isChecked())

    def _show_kind(self, name: str) -> None:
        self._column.show_value(name)
        self.kind.show_value(self._kinds[name])

    def _change_kind(self, kind: str) -> None:
        self.changed.emit("kinds", {**self._options.kinds, self._column.value: kind})
