"""The validation error at each α, beside a picture of the split."""

from dataclasses import replace

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout

from engine.tabs.regularization.choosing import HANDOUT_ALPHAS, ChoosingPage, choosing_page
from engine.tabs.regularization.typed import parse_alphas
from gui.tabs.regularization.error_plot import ErrorPlot
from gui.tabs.regularization.number_list import NumberList
from gui.tabs.regularization.penalty_view import PenaltyView
from gui.tabs.regularization.split_plot import SplitPlot
from gui.widgets.text import Button


class ChoosingView(PenaltyView[ChoosingPage]):
    id = "choosing"
    title = "Choosing α"
    compute = staticmethod(choosing_page)

    def build(self) -> None:
        self.add_penalty_controls()
        self.use_best = self.controls.add(Button("Use the best α", self._use_best, primary=True))
        self.use_simpler = self.controls.add_more(Button("Use the 1 SE α", self._use_simpler))
        self.handout = self.controls.add(Button("The handout's list", self._switch_list))
        alphas = NumberList("Values to try", "a fine grid", "numbers, zero or more", parse_alphas)
        self.controls.add_more(self.bind_field(alphas, "alphas"))
        self.add_validation_controls()
        self.split = SplitPlot()
        self.errors = ErrorPlot("α", "log", self._drag, self.workspace.end_drag)
        self.body.setDirection(QBoxLayout.Direction.TopToBottom)
        self.body.addWidget(self.split, 1)
        self.beside = ErrorPlot("α", "log", lambda _: None, self.workspace.end_drag)
        row = QHBoxLayout()
        row.addWidget(self.errors)
        row.addWidget(self.beside)
        self.body.addLayout(row, 2)

    def draw(self, result: ChoosingPage) -> None:
        self.show_alpha_range(result.alpha_range, result.plain_example)
        self.show_method()
        self.handout.retitle("A fine grid" if result.listed else "The handout's list")
        self.use_best.setVisible(not result.beside)
        self.use_best.setEnabled(result.alpha_range.model.alpha != result.best_alpha)
        self.use_simpler.setVisible(result.simpler_alpha is not None)
        self.split.setVisible(not self.short)
        self.split.show_split(result.split)
        self.beside.setVisible(result.beside is not None)
        for plot, page in ((self.errors, result), (self.beside, result.beside)):
            if page:
                plot.show_errors(
                    page.errors, page.title, float(page.errors.x[0]) if result.beside else page.place
                )
                plot.marker.show_at(None if result.beside else page.place, page.alpha)
        self.equivalent.say_or_hide(result.equivalent)
        self.say(result.sentence, "ink" if result.finished else "warning")

    def _drag(self, place: float) -> None:
        if self.document.model.penalty:
            self.drag_alpha(place)

    def _use_best(self) -> None:
        if self.result:
            self.set_alpha(self.result.best_alpha)

    def _use_simpler(self) -> None:
        if self.result and self.result.simpler_alpha is not None:
            self.set_alpha(self.result.simpler_alpha)

    def _switch_list(self) -> None:
        alphas = () if self.settings.alphas else HANDOUT_ALPHAS
        self.change("Change Values to try", replace(self.settings, alphas=alphas))
