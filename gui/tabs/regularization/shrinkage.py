"""One α drives the path, the weights, the fit and the arithmetic."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout

from engine.fitting.model import Penalty
from engine.tabs.regularization.alpha_range import alpha_at
from engine.tabs.regularization.curves import CurvePicture
from engine.tabs.regularization.shrinkage import (
    AnyPanel,
    PathPicture,
    ShrinkagePage,
    shrinkage_page,
)
from engine.tabs.regularization.weights import WeightBars
from gui.tabs.regularization.bars_plot import BarsPlot
from gui.tabs.regularization.curve_plot import CurvePlot
from gui.tabs.regularization.path_plot import PathPlot
from gui.tabs.regularization.penalty_view import PenaltyView
from gui.widgets.controls import Choice, Toggle
from gui.widgets.text import Label
from gui.widgets.worked_table import WorkedTableView

_PANELS = {"path": "The path", "weights": "The weights", "numbers": "The numbers", "fit": "The fit"}


class _Panel(QStackedWidget):
    def __init__(self, view: "ShrinkageView", penalty: Penalty) -> None:
        super().__init__()
        self.path = PathPlot(partial(view.drag_along, penalty), view.workspace.end_drag)
        self.bars, self.fit, self.table = BarsPlot(), CurvePlot(), WorkedTableView("The weights")
        for widget in (self.path, self.bars, self.fit, self.table):
            self.addWidget(widget)
        view.link(self.fit.rows)

    def show_panel(self, panel: AnyPanel) -> None:
        if isinstance(panel, PathPicture):
            self.setCurrentWidget(self.path)
            self.path.show_paths(panel)
        elif isinstance(panel, WeightBars):
            self.setCurrentWidget(self.bars)
            self.bars.show_bars(panel)
        elif isinstance(panel, CurvePicture):
            self.setCurrentWidget(self.fit)
            self.fit.show_curves(panel)
        else:
            self.setCurrentWidget(self.table)
            self.table.show_table(panel)


class ShrinkageView(PenaltyView[ShrinkagePage]):
    id = "shrinkage"
    title = "Shrinkage"
    compute = staticmethod(shrinkage_page)

    def build(self) -> None:
        self.add_penalty_controls()
        self.panel = self.bind_field(Choice("Show", _PANELS), "panel")
        self.both = self.controls.add(self.bind_field(Toggle("Side by side"), "side_by_side"))
        self.controls.add(self.panel)
        self.panels = [_Panel(self, "ridge"), _Panel(self, "lasso")]
        self.arithmetic = Label(wrap=True)
        self.arithmetic.setAccessibleDescription("The objective")
        row, column = QHBoxLayout(), QVBoxLayout()
        for panel in self.panels:
            row.addWidget(panel, 1)
        column.addLayout(row, 1)
        column.addWidget(self.arithmetic)
        self.body.addLayout(column)

    def drag_along(self, penalty: Penalty, place: float) -> None:
        """A first drag chooses its path's penalty. Both paths stay, or one would vanish under the hand."""
        if self.document.model.penalty:
            self.drag_alpha(place)
        else:
            document = self.document.with_settings(replace(self.settings, side_by_side=True, panel="path"))
            chosen = document.with_model(penalty=penalty, alpha=alpha_at(place))
            self.workspace.edit("Change α", chosen, dragging=True)

    def draw(self, result: ShrinkagePage) -> None:
        self.show_alpha_range(result.alpha_range, result.plain_example)
        self.panel.show_value(result.panel)
        self.panels[1].setVisible(len(result.panels) > 1)
        for widget, panel in zip(self.panels, result.panels, strict=False):
            widget.show_panel(panel)
        for control in (self.both, self.panel):
            control.setVisible(not result.alpha_range.preview)
        self.arithmetic.say_or_hide(result.arithmetic)
        self.equivalent.say_or_hide(result.equivalent)
        self.say(result.sentence, "ink" if result.finished else "warning")
