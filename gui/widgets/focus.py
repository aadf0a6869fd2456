"""Lets a view that is meant for typing take the keyboard when it appears, and give it up when it goes."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar, QWidget

from gui.state.workspace import workspace_of
from gui.theme import theme


def invite_typing(view: QWidget, focus: Callable[[], None]) -> None:
    """Not from a presenter, a lesson, or someone who is going along the tabs with the arrow keys."""

    def invite() -> None:
        workspace, holder = workspace_of(view), QApplication.focusWidget()
        taken = isinstance(holder, QTabBar) or (holder is not None and view.isAncestorOf(holder))
        if view.isVisible() and not taken and not theme().presenter and not workspace.stepped_aside:
            focus()

    QTimer.singleShot(0, view, invite)  # Qt first hands the focus to the page's first control


def end_typing(view: QWidget) -> None:
    """Qt hands a hidden view's focus to the next page's first button, which would then look chosen."""

    def release() -> None:
        holder = QApplication.focusWidget()
        if isinstance(holder, QAbstractButton) and not view.isVisible() and (row := holder.parentWidget()):
            row.setFocus()

    if (holder := view.window().focusWidget()) and view.isAncestorOf(holder):
        QTimer.singleShot(0, view, release)
