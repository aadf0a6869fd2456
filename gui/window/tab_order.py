"""The order in which the Tab key goes through the window."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from gui.tabs.area import TabArea


def _stops(*widgets: QWidget) -> list[QWidget]:
    return [
        each
        for widget in widgets
        for each in (widget, *widget.findChildren(QWidget))
        if each.isVisible()
        and each.isEnabled()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not each.focusProxy()
        and each.window() is widget.window()
    ]


def _as_read(stops: list[QWidget]) -> list[QWidget]:
    """Line by line, and from left to right."""
    places = {stop: stop.mapTo(stop.window(), QPoint(0, stop.height() // 2)) for stop in stops}

    def line(stop: QWidget) -> int:
        return min(place.y() for place in places.values() if abs(place.y() - places[stop].y()) < 10)

    return sorted(stops, key=lambda stop: (line(stop), places[stop].x()))


def order_stops(tabs: TabArea, *after: QWidget) -> QWidget | None:
    """Chain the tabs, the views, the view's controls, the rest of it, and `after`.

    Returns the view's main control, if that is where Tab goes next: from the tabs, or from nowhere.
    """
    view, focused = tabs.view, tabs.window().focusWidget()
    main = _stops(view.main_control) if view.main_control else []
    steps = _stops(view.step_bar)
    rest = [stop for stop in _stops(view) if stop not in steps]
    own = list(dict.fromkeys([*main[:1], *_as_read(_stops(view.controls)), *rest, *steps]))
    before = _stops(tabs.tabBar(), tabs.tab.switcher)
    for first, second in pairwise(
        [*before, *own, *(stop for each in after for stop in _as_read(_stops(each)))]
    ):
        QWidget.setTabOrder(first, second)
    nowhere = focused is None or not focused.focusPolicy() & Qt.FocusPolicy.TabFocus
    return own[0] if own and (nowhere or focused in before) else None
