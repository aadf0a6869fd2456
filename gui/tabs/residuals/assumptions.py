"""The checklist of assumptions, beside the plot for the chosen one. Each assumption is a step."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from engine.assessment.remedies import Remedy
from engine.assessment.verdicts import ASSUMPTIONS, is_trouble
from engine.data.correlations import Correlations
from engine.tabs.residuals.assumptions import QUESTIONS, AssumptionsPage, assumptions_page, breaking_example
from engine.tabs.residuals.evidence import Picture
from engine.tabs.residuals.gallery import Gallery
from engine.tabs.residuals.remedies import with_remedy, without_remedy
from gui.state.edits import edit_slowly
from gui.tabs.residuals.base import ResidualsView
from gui.tabs.residuals.checklist import LOOKS, Checklist, RemedyBar
from gui.tabs.residuals.panel import Panel
from gui.theme import theme
from gui.widgets.controls import Toggle
from gui.widgets.text import Button, Label
from gui.widgets.worked_table import WorkedTableView

_SHARES: dict[type[Picture], int] = {Gallery: 3, Correlations: 13}  # beside 10


class AssumptionsView(ResidualsView[AssumptionsPage]):
    id = "assumptions"
    title = "Assumptions"
    compute = staticmethod(assumptions_page)
    usual_step = 0

    def build(self) -> None:
        self.controls.add(self.bind_field(Toggle("Show the test"), "tests"))
        self.second_toggle = self.controls.add(self.bind_field(Toggle("Show the other plot"), "second_plot"))
        self.controls.add(Button("Open data that break it", self._open_breaking_example))
        self.checklist = Checklist(self.go_to_step)
        self.earlier = Panel("Before the remedy", self.link)
        self.main = Panel("The plot for this assumption", self.link)
        self.second = Panel("Another view of this assumption", self.link)
        self.test = Label(wrap=True)
        self.tune_button = Button("Tune α", partial(self.workspace.go_to, "regularization"))
        keep, take_back = Button("Keep it", self._keep), Button("Take it back", self._take_back)
        self.rows_button = Button("See the influence ›", self._see_rows, primary=True)
        self.weights = WorkedTableView("The weights before and after")
        self.remedies = RemedyBar(self._apply, self.rows_button, keep, take_back, self.tune_button)
        self._panels = QHBoxLayout()
        for panel in (self.earlier, self.main, self.second):
            self._panels.addWidget(panel, 10)
        column = QVBoxLayout()
        column.addLayout(self._panels, 1)
        column.addWidget(self.weights)
        column.addWidget(self.test)
        if theme().presenter:
            self.controls.add(self.remedies)
        else:
            column.addWidget(self.remedies)
        self.body.addWidget(self.checklist)
        self.body.addLayout(column, 1)

    def draw(self, result: AssumptionsPage) -> None:
        self.step_count = len(result.pages)

    def draw_step(self, result: AssumptionsPage, step: int) -> None:
        page, settings, roomy = result.pages[step], result.settings, self.roomy
        check, before, second = page.check, page.before, None if page.before else page.companion
        other = page.further or (None if roomy else second)
        self.checklist.show_pages(result.pages, step)
        self.checklist.setVisible(roomy or not before)
        self.earlier.setVisible(bool(before))
        self.second.setVisible(roomy and second is not None)
        self.second_toggle.setVisible(other is not None and not before)
        weights = before.weights if before else None
        self.weights.setVisible(weights is not None)
        if weights is not None:
            self.weights.show_table(weights)
            self.weights.setFixedHeight(self.weights.natural_height)
        self.rows_button.setVisible(bool(result.rows and page.advice) and not before)
        title = QUESTIONS[check.assumption] + (f" ({result.scope})" if result.scope else "")
        if before:
            self.earlier.show_picture(before.picture, before.title)
            self.main.show_picture(page.main, f"After: {check.verdict}" if weights else title)
        elif other is not None and settings.second_plot:
            self.main.show_picture(other, title)
        else:
            self.main.show_picture(page.main, title)
        if roomy and second is not None:
            self.second.show_picture(second)
            self._panels.setStretch(2, _SHARES[type(second)])
        self.test.setText(check.test)
        self.test.setVisible(settings.tests)
        self.remedies.show_page(page)
        self.tune_button.setVisible(bool(before) and settings.remedy == "ridge")
        if before and theme().presenter:
            self.say(before.sentence)
        else:
            self.say(check.reading, LOOKS[check.verdict][1] if is_trouble(check.verdict) else "ink")

    def _apply(self, offer: Remedy) -> None:
        work = partial(with_remedy, remedy=offer)
        edit_slowly(self.workspace, "Applying the remedy", work, partial(self.workspace.edit, offer.title))

    def _keep(self) -> None:
        self.change("Close the before and after", replace(self.settings, remedy=None))

    def _take_back(self) -> None:
        if uncured := without_remedy(self.document):
            self.workspace.edit("Take back the remedy", uncured)

    def _see_rows(self) -> None:
        if self.result:
            self.see_influence(self.result.rows)

    def _open_breaking_example(self) -> None:
        self.workspace.show_example(breaking_example(ASSUMPTIONS[self.step]))
