"""The files that were opened or saved lately."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu

from gui.widgets.text import literal

_MOST = 9


def recent_files() -> list[Path]:
    names: list[str] = QSettings().value("recent", [], list)  # type: ignore[assignment]
    return [Path(name) for name in names]


def remember(path: Path) -> None:
    _keep(list(dict.fromkeys([path.absolute(), *recent_files()]))[:_MOST])


def _keep(paths: list[Path]) -> None:
    QSettings().setValue("recent", [str(path) for path in paths])


def fill_recent_menu(menu: QMenu, open_path: Callable[[Path], None]) -> None:
    """Nothing is looked up on the disk: a USB stick may come back, and a network drive may hang."""
    menu.clear()
    for number, path in enumerate(paths := recent_files(), 1):
        menu.addAction(
            f"&{number}  {literal(f'{path.name}  ({path.parent.name})')}", partial(open_path, path)
        )
    menu.addSeparator()
    menu.addAction("&Clear the list", partial(_keep, [])).setEnabled(bool(paths))
