"""One panel of any view, shown alone."""

from collections import Counter
from collections.abc import Collection, Iterator

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QSplitter, QSplitterHandle, QStackedWidget, QTableView, QWidget
from shiboken6 import isValid

from gui.tabs.view import AnyView
from gui.widgets.heat_map import HeatMap
from gui.widgets.plot.plot import Plot
from gui.widgets.plot_3d import Plot3D
from gui.widgets.worked_table import WorkedTableView

_KINDS = {"plot": (Plot, Plot3D, HeatMap), "table": (WorkedTableView, QTableView), "working": (QScrollArea,)}


def _children(parent: QWidget) -> list[QWidget]:
    return [each for each in parent.children() if isinstance(each, QWidget) and not each.isWindow()]


def _panels_in(parent: QWidget, hidden: Collection[QWidget]) -> Iterator[tuple[str, QWidget]]:
    for child in _children(parent):
        if not child.isHidden() or child in hidden:
            kind = next((kind for kind, types in _KINDS.items() if isinstance(child, types)), None)
            yield from [(kind, child)] if kind else _panels_in(child, hidden)


def panels_of(view: AnyView, hidden: Collection[QWidget] = ()) -> dict[str, QWidget]:
    """Those that the view shows, as "plot", "plot 2", "table" and so on. `hidden` ones count as shown."""
    counts: Counter[str] = Counter()
    panels = {}
    for kind, panel in _panels_in(view, hidden):
        counts[kind] += 1
        panels[kind if counts[kind] == 1 else f"{kind} {counts[kind]}"] = panel
    return panels


class Solo(QObject):
    """The arrangement in which one panel fills its view. The layouts above it rest until `release`."""

    disturbed = Signal()  # the view has arranged its panels again, as it may when it is resized

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.panel: QWidget | None = None
        self._path: list[tuple[QWidget, QWidget]] = []  # (holder, child), from the outside in
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.disturbed)

    def take(self, view: AnyView, panel: QWidget) -> None:
        self.panel = child = panel
        while (holder := child.parentWidget()) and holder is not view:
            if not isinstance(holder, QStackedWidget):
                self._path.insert(0, (holder, child))
            child = holder
        self._rest_layouts(True)

    def release(self) -> None:
        self._rest_layouts(False)
        if isinstance(self.panel, WorkedTableView) and isValid(self.panel):
            self.panel.spread_over(0)
        self.panel, self._path = None, []

    @property
    def others(self) -> list[QWidget]:
        """What must be hidden."""
        siblings = (each for holder, child in self._path for each in _children(holder) if each is not child)
        return [each for each in siblings if not isinstance(each, QSplitterHandle)]

    @property
    def _filled(self) -> list[tuple[QWidget, QWidget]]:
        return [pair for pair in self._path if isValid(pair[1]) and not isinstance(pair[0], QSplitter)]

    def _rest_layouts(self, rest: bool) -> None:
        for holder, child in self._filled:
            for widget in (holder, child):
                (widget.installEventFilter if rest else widget.removeEventFilter)(self)
            if layout := holder.layout():
                layout.setEnabled(not rest)
                layout.invalidate()

    def fill(self) -> None:
        if isinstance(self.panel, WorkedTableView) and self._path:
            self.panel.spread_over(self._path[0][0].height())
        for holder, child in self._filled:
            child.setGeometry(holder.rect())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._soon.start()  # after the holder has placed its children its own way
        return False
