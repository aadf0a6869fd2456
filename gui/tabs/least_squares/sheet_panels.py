"""A table, its picture and its working, arranged to suit the screen."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.teaching.least_squares.sheet import Sheet
from gui.theme import theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working

_GAP = 12


class SheetPanels(QWidget):
    """The table over the plot, beside the working. Presenter mode has room for only one of the two."""

    def __init__(self, table_name: str) -> None:
        super().__init__()
        self.table, self.plot, self.working = WorkedTableView(table_name), FitPlot(), Working(sentences=False)
        for panel in (self.table, self.plot, self.working):
            panel.setParent(self)
        self._table_width = 0

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 200)

    def show_sheet(self, sheet: Sheet) -> None:
        """Make room for the finished table, so that nothing moves as it is filled in."""
        self.table.show_table(sheet.table)
        self._table_width = self.table.natural_width

    def show_step(self, sheet: Sheet, step: int, *, picture: bool = False) -> None:
        """`picture` says that the plot matters more than the table at this step."""
        self.table.show_table(sheet.table_at(step))
        self.working.show_steps(sheet.steps, step)
        self.table.setVisible(not (theme().presenter and picture))
        self.plot.setVisible(not theme().presenter or picture)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height, text = self.width(), self.height(), theme().text_size
        if theme().presenter and self.plot.isHidden() and self._table_width > width - 14 * text:
            # Too wide to stand beside its working, so the table goes above it.
            top = min(self.table.natural_height, height - round(5.6 * text))
            self.table.setGeometry(0, 0, width, top)
            self.working.setGeometry(0, top + _GAP // 2, width, height - top - _GAP // 2)
            return
        wanted = 0 if self.table.isHidden() else self._table_width
        left = min(max(wanted, round(0.54 * width)), width - (14 if theme().presenter else 17) * text)
        top = height if theme().presenter else min(self.table.natural_height, round(0.56 * height))
        self.table.setGeometry(0, 0, left, top)
        plot_top = 0 if theme().presenter else top + _GAP // 2
        self.plot.setGeometry(0, plot_top, left, height - plot_top)
        self.working.setGeometry(left + _GAP, 0, width - left - _GAP, height)
