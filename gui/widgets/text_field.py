"""A labelled line of free text."""

from gui.theme import theme
from gui.widgets.controls import TypedField


class TextField(TypedField):
    """A line of free text, such as a title. `width` is in multiples of the text's size."""

    def __init__(self, name: str, blank: str = "", *, width: int = 14, longest: int = 80) -> None:
        super().__init__(name, blank)
        self.field.setMaxLength(longest)
        self.field.setFixedWidth(width * theme().text_size)

    def _typed(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            self.choose(" ".join(self.field.text().split()))

    def show_value(self, value: str) -> None:
        self.value = value
        if not self.field.isModified() and self.field.text() != value:
            self.field.setText(value)
            self.field.setCursorPosition(0)
