"""The screen that is presented on, and the size of text that fills it."""

from dataclasses import replace

from PySide6.QtCore import QSettings, QSize
from PySide6.QtGui import QGuiApplication, QScreen

from gui.theme import PRESENTER_TEXT, Theme

_DESIGNED_FOR = QSize(1024, 768)
_ZOOM = 1.1  # for each press of + or −
_MOST_PRESSES = 5
_SMALLEST_TEXT = 10  # pixels


def fitted_to(size: QSize, wanted: Theme, zoomed: bool) -> Theme:
    """Text, lines and markers take the same share of any screen, times the lecturer's own zoom."""
    if not wanted.presenter:
        return replace(wanted, scale=1.0)
    share = min(size.width() / _DESIGNED_FOR.width(), size.height() / _DESIGNED_FOR.height())
    pixels = max(round(PRESENTER_TEXT * share * _ZOOM ** (_zoom_presses() * zoomed)), _SMALLEST_TEXT)
    return replace(wanted, scale=pixels / PRESENTER_TEXT)


def _zoom_presses(more: int = 0) -> int:
    saved = QSettings().value("presenter zoom", 0, int)
    return min(max((saved if isinstance(saved, int) else 0) + more, -_MOST_PRESSES), _MOST_PRESSES)


def zoom(by: int) -> None:
    """Larger (1) or smaller (−1). 0 goes back to the size that fits."""
    QSettings().setValue("presenter zoom", _zoom_presses(by) if by else 0)


def chosen_screen() -> QScreen | None:
    """None if there is no choice, or that screen is not plugged in."""
    name = QSettings().value("presenter screen")
    return next((screen for screen in QGuiApplication.screens() if screen.name() == name), None)


def choose_screen(screen: QScreen | None) -> None:
    QSettings().setValue("presenter screen", screen.name() if screen else None)
