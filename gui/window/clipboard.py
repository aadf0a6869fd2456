"""Cut, Copy and Paste in the Edit menu. The keys themselves belong to each field, grid and plot."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from gui.tabs.area import TabArea
from gui.widgets.actions import add_command

_COMMANDS = {"Cu&t": "Ctrl+X", "&Copy": "Ctrl+C", "&Paste": "Ctrl+V"}


def _doer(tabs: TabArea, keys: str) -> Callable[[], None] | None:
    """What these keys do where the focus is, or else for the first thing in the view that takes them."""
    focused = tabs.window().focusWidget()
    if isinstance(focused, QLineEdit):
        return {"Ctrl+X": focused.cut, "Ctrl+C": focused.copy, "Ctrl+V": focused.paste}[keys]
    takers = [
        (widget is focused or (focused is not None and widget.isAncestorOf(focused)), action)
        for widget in tabs.view.findChildren(QWidget)
        if widget.isVisible()
        for action in widget.actions()
        if QKeySequence(keys) in action.shortcuts()
    ]
    return max(takers, key=lambda taker: taker[0])[1].trigger if takers else None


def add_clipboard_commands(menu: QMenu, tabs: TabArea) -> None:
    def run(keys: str) -> None:
        if do := _doer(tabs, keys):
            do()

    def enable(only_useful: bool) -> None:
        for keys, action in actions.items():
            action.setEnabled(not only_useful or _doer(tabs, keys) is not None)

    native = QKeySequence.SequenceFormat.NativeText
    actions = {
        keys: add_command(menu, f"{text}\t{QKeySequence(keys).toString(native)}", partial(run, keys))
        for text, keys in _COMMANDS.items()
    }
    menu.aboutToShow.connect(partial(enable, True))
    menu.aboutToHide.connect(partial(enable, False))
