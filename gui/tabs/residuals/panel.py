"""A place for any one of the engine's pictures."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from engine.data.correlations import Correlations
from engine.tabs.residuals.evidence import Picture, VifBars
from engine.tabs.residuals.gallery import Gallery
from engine.tabs.residuals.plots import Histogram, RowPoints
from engine.working.steps import WorkedTable
from gui.tabs.residuals.plots import GalleryPanel, HistogramPlot, RowPointsPlot, VifPlot
from gui.tabs.view import ShowsRows
from gui.widgets.heat_map import HeatMap
from gui.widgets.text import Label
from gui.widgets.worked_table import WorkedTableView

Widget = TypeVar("Widget", bound=QWidget)


class Titled(QWidget):
    """A heading over a widget that has none of its own."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.heading = Label(heading=True, wrap=True)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.addWidget(self.heading)
        self.column.addWidget(content, 1)


class Panel(QStackedWidget):
    """A place for any one of the engine's pictures.

    Each kind of widget is built when it is first needed. `link` ties its rows to the view's selection.
    """

    def __init__(self, name: str, link: Callable[[ShowsRows], None]) -> None:
        super().__init__()
        self._name, self._link = name, link
        self._holders: dict[QWidget, Titled] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @cached_property
    def cloud(self) -> RowPointsPlot:
        plot = RowPointsPlot(self._name)
        self._link(plot.rows)
        return plot

    @cached_property
    def histogram(self) -> HistogramPlot:
        return HistogramPlot()

    @cached_property
    def bars(self) -> VifPlot:
        return VifPlot()

    @cached_property
    def heat_map(self) -> HeatMap:
        return HeatMap()

    @cached_property
    def gallery(self) -> GalleryPanel:
        return GalleryPanel()

    @cached_property
    def table(self) -> WorkedTableView:
        return WorkedTableView(self._name)

    def show_picture(self, picture: Picture, title: str = "") -> None:
        match picture:
            case RowPoints():
                self._raise(self.cloud).show_plot(picture, title)
            case Histogram():
                self._raise(self.histogram).show_histogram(picture, title)
            case VifBars():
                self._raise(self.bars).show_bars(picture, title)
            case Gallery():
                self._raise(self.gallery).show_gallery(picture)
            case Correlations():
                self._raise_titled(self.heat_map, title or "Correlations").show_correlations(picture)
            case WorkedTable():
                self._raise_titled(self.table, title).show_table(picture)

    def _raise(self, widget: Widget) -> Widget:
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)
        return widget

    def _raise_titled(self, widget: Widget, title: str) -> Widget:
        if widget not in self._holders:
            self._holders[widget] = Titled(widget)
        self._raise(self._holders[widget]).heading.setText(title)
        return widget
