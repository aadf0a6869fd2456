"""A typed list of numbers."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from engine.teaching.regularization.typed import format_list
from gui.theme import theme
from gui.widgets.controls import Control
from gui.widgets.text import Label, restyle

Numbers = tuple[float, ...]


class NumberList(Control):
    """`parse` gives None for text that is not what the list `needs`. An empty field shows `blank`."""

    def __init__(self, name: str, blank: str, needs: str, parse: Callable[[str], Numbers | None]) -> None:
        super().__init__(name)
        self._parse = parse
        self.field = QLineEdit(placeholderText=blank)
        self.field.setFixedWidth(theme().text_size * 15)
        self.field.editingFinished.connect(self._typed)
        self._complaint = Label(f"needs {needs}", "bad")
        self._row(self.field, self._complaint)
        self.show_value(())

    def _typed(self) -> None:
        if (numbers := self._parse(self.field.text())) is None:
            self._complain(True)
        else:
            self.choose(numbers)

    def _complain(self, wrong: bool) -> None:
        self._complaint.setVisible(wrong)
        restyle(self.field, "invalid", wrong)

    def show_value(self, value: Numbers) -> None:
        self.value = value
        self.field.setText(format_list(value))
        self._complain(False)
