"""A typed list of numbers."""

from collections.abc import Callable

from engine.tabs.regularization.typed import format_list
from gui.theme import theme
from gui.widgets.controls import TypedField

Numbers = tuple[float, ...]


class NumberList(TypedField):
    """A typed list of numbers.

    `parse` gives None for text that is not what the list `needs`. An empty field shows `blank`.
    """

    def __init__(self, name: str, blank: str, needs: str, parse: Callable[[str], Numbers | None]) -> None:
        super().__init__(name, blank)
        self._needs, self._parse = needs, parse
        self.field.setFixedWidth(theme().text_size * 15)
        self.show_value(())

    def _typed(self) -> None:
        if (numbers := self._parse(self.field.text())) is None:
            self._complain(f"needs {self._needs}")
        else:
            self.choose(numbers)

    def show_value(self, value: Numbers) -> None:
        self.value = value
        self.field.setText(format_list(value))
        self._complain("")
