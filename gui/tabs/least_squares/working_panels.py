"""A table, its picture and its working, arranged to suit the screen."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.working.worked_steps import WorkedSteps
from gui.theme import theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working

_GAP = 12
_LEAST_FOR_TWO = 300  # pixels


class WorkingPanels(QWidget):
    """The table over the plot, beside the working. Presenter mode has room for only one of the two."""

    def __init__(self, table_name: str) -> None:
        super().__init__()
        self.table, self.plot, self.working = WorkedTableView(table_name), FitPlot(), Working(sentences=False)
        for panel in (self.table, self.plot, self.working):
            panel.setParent(self)
        self._table_width = 0
        self._picture = False

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 160)

    def show_working(self, sheet: WorkedSteps) -> None:
        """Make room for the finished table, so that nothing moves as it is filled in."""
        self.table.show_table(sheet.table)
        self._table_width = self.table.natural_width

    def show_step(self, sheet: WorkedSteps, step: int, *, picture: bool = False) -> None:
        """`picture` says that the plot matters more than the table at this step."""
        self.table.show_table(sheet.table_at(step))
        self.working.show_steps(sheet.steps, step)
        self.table.setVisible(not (theme().presenter and picture))
        self._picture = picture
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height, text = self.width(), self.height(), theme().text_size
        presenter, with_table = theme().presenter, not self.table.isHidden()
        left = max(self._table_width * with_table, round(0.54 * width))
        beside = width - left >= (14 if presenter else 24) * text or not with_table
        if presenter:
            # Under a short table the working has the whole width, and its lines need not wrap.
            beside = beside and not (with_table and height - self.table.natural_height >= 11 * text)
            fits = self.table.natural_height <= height - 5.6 * text
            top = height if beside else self.table.natural_height if fits else round(0.58 * height)
        else:
            # A low window has no room for a plot under the table.
            low = height < _LEAST_FOR_TWO
            top = height if low and beside else min(self.table.natural_height, round(0.52 * height))
        self.plot.setVisible(self._picture if presenter else not low)
        below = top + _GAP // 2
        if not beside:
            # A table too wide to stand beside its working goes above it.
            left = 0 if presenter or low else round(0.45 * width)
        self.table.setGeometry(0, 0, left if beside else width, top)
        plot_top, working_top = 0 if presenter else below, 0 if beside else below
        self.plot.setGeometry(0, plot_top, left, height - plot_top)
        working_left = left + _GAP if left else 0
        self.working.setGeometry(working_left, working_top, width - working_left, height - working_top)
