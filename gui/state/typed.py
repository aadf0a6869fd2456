"""Text that is still being typed."""

from PySide6.QtWidgets import QApplication, QLineEdit


def finish_typing() -> None:
    """What is in a cell or a field counts, even before Enter is pressed."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit) and field.isModified():
        field.clearFocus()
