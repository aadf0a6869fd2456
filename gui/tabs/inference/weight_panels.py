"""The Weights view's panels, arranged to suit the screen and the number of terms."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.tabs.inference.weight_plots import IntervalsPlot, TCurvePlot
from gui.theme import theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.plot import Plot
from gui.widgets.text import Label
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working

_Places = dict[QWidget, tuple[int, int, int, int]]

_GAP = 10
_PLOT_WIDTH = 22  # in text sizes


class WeightPanels(QWidget):
    """The table, the facts under it, a plot, and the working or the meanings beside that."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        super().__init__()
        self._redraw = redraw
        self._shown: set[QWidget] = set()
        self.table, self.facts = WorkedTableView("The weights"), Label(wrap=True)
        self.intervals, self.curve, self.scatter = IntervalsPlot(), TCurvePlot(), FitPlot()
        self.working, self.meanings = Working(sentences=False), Label(wrap=True)
        plots = (self.intervals, self.curve, self.scatter)
        self._panels = (self.table, self.facts, *plots, self.working, self.meanings)
        self._plot: Plot = self.intervals
        self._worked = self._needs_plot = False
        for panel in self._panels:
            panel.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 200)

    def show_panels(self, plot: Plot, worked: bool, needs_plot: bool = False) -> None:
        """With `needs_plot`, it is the table that goes when there is room for only one of the two."""
        self._plot, self._worked, self._needs_plot = plot, worked, needs_plot
        self._shown = set(places := self._places())
        for panel in self._panels:
            panel.setVisible(panel in places)
        self._place(places)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Other panels are shown only by drawing again, so that a lesson can hide them."""
        self._place(places := self._places())
        if set(places) != self._shown:
            self._redraw()

    def _places(self) -> _Places:
        return self._beside_working() if self._worked else self._beside_table()

    @staticmethod
    def _place(places: _Places) -> None:
        for panel, place in places.items():
            panel.setGeometry(*place)

    def _beside_working(self) -> _Places:
        width, presenter = self.width(), theme().presenter
        top, left = 0 if presenter else self.table.natural_height + _GAP, round(0.52 * width)
        height = self.height() - top
        row: _Places = {} if presenter else {self.table: (0, 0, width, top - _GAP)}
        return row | {
            self._plot: (0, top, left, height),
            self.working: (left + _GAP, top, width - left - _GAP, height),
        }

    def _beside_table(self) -> _Places:
        """The plot goes under a short table, or else beside a narrow one. A large table has all the room."""
        width, height, text = self.width(), self.height(), theme().text_size
        lines, natural = len(self.table.table), self.table.natural_height

        facts = self.facts.heightForWidth(width) + _GAP // 2 if self.facts.text() else 0
        tall = min(natural, height - facts)
        places: _Places = {self.table: (0, 0, width, tall), self.facts: (0, tall, width, facts)}
        top = tall + facts + _GAP
        if height - top >= (4.5 + 1.2 * lines) * text:
            side, tall = round(0.42 * width), min(height - top, (10 + 4 * lines) * text)
            if theme().presenter or not self.meanings.text() or self.meanings.heightForWidth(side) > tall:
                return places | {self._plot: (0, top, width, tall)}
            words = (width - side, top, side, tall)
            return places | {self._plot: (0, top, width - side - _GAP, tall), self.meanings: words}
        left = self.table.natural_width + _GAP
        if width - left >= _PLOT_WIDTH * text:
            return {
                self.table: (0, 0, left - _GAP, tall),
                self._plot: (left, 0, width - left, height - facts),
                self.facts: (0, height - facts, width, facts),
            }
        return {self._plot: (0, 0, width, height)} if self._needs_plot else places
