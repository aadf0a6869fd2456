"""The bundled examples as a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from engine.document.examples import examples
from gui.widgets.text import literal


def fill_example_menu(menu: QMenu, open_example: Callable[[str], None]) -> None:
    group = ""
    for name, example in examples().items():
        if example.group:
            if example.group != group:
                menu.addSection(group := example.group)
            menu.addAction(literal(example.title), partial(open_example, name))
