"""The list of assumptions with their verdicts, and the remedies for the chosen one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from engine.assessment.remedies import Remedy
from engine.assessment.trials import MOST_REMEDIES
from engine.assessment.verdicts import ASSUMPTIONS, Verdict
from engine.tabs.residuals.assumptions import AssumptionStep
from gui.theme import Role, theme
from gui.widgets.flow import Flow
from gui.widgets.text import Button, Label, restyle

LOOKS: dict[Verdict, tuple[str, Role]] = {
    "none found": ("✓", "good"),
    "worth a look": ("!", "warning"),
    "violated": ("✗", "bad"),
    "not tested": ("–", "muted"),
}


class _Entry(Button):
    def __init__(self, action: Callable[[], None]) -> None:
        super().__init__("", action, name="An assumption", quiet=True)
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.title, self.verdict, self.earlier = Label(heading=True), Label(), Label(tone="muted")
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(10, 0, 6, 0)
        self._column.setSpacing(0)
        self._column.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for label in (self.title, self.verdict, self.earlier):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._column.addWidget(label)

    def sizeHint(self) -> QSize:
        return self._column.sizeHint() + QSize(0, 14)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self._column.sizeHint().height())


class Checklist(QWidget):
    def __init__(self, choose: Callable[[int], None]) -> None:
        super().__init__()
        self.entries = [_Entry(partial(choose, step)) for step in range(len(ASSUMPTIONS))]
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        # Or "Linearity: none found" would read as the opposite of what it means.
        question = Label("Any sign that it fails?", "muted", wrap=True)
        question.setIndent(10)
        column.addWidget(question)
        if theme().presenter:
            question.hide()
        for entry in self.entries:
            column.addWidget(entry)
        column.addStretch(1)
        # One width for all verdicts, so that the plot stands still while a slider changes them.
        self.setFixedWidth(
            QFontMetrics(theme().font()).horizontalAdvance("No multicollinearity") * 23 // 20 + 24
        )

    def show_pages(self, pages: tuple[AssumptionStep, ...], chosen: int) -> None:
        for step, (entry, page) in enumerate(zip(self.entries, pages, strict=True)):
            check = page.check
            sign, tone = LOOKS[check.verdict]
            entry.title.setText(check.title)
            entry.verdict.say(f"{sign} {check.verdict}", tone)
            entry.earlier.setText(f"was: {page.earlier}" if page.earlier else "start here")
            entry.earlier.setVisible((page.earlier is not None or page.first) and not theme().presenter)
            entry.setAccessibleName(check.title)
            entry.setAccessibleDescription(check.verdict)
            entry.setChecked(step == chosen)


class RemedyBar(QWidget):
    def __init__(self, apply: Callable[[Remedy], None], instead: Button, *after: Button) -> None:
        """`instead` stands in for the remedies. `after` show once one has been applied."""
        super().__init__()
        self._apply, self._after = apply, after
        self.buttons = [Button("Remedy") for _ in range(MOST_REMEDIES)]
        self.advice = Label(wrap=True)
        row = Flow(gap=8)
        for widget in (instead, *self.buttons, *after):
            row.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addLayout(row)
        column.addWidget(self.advice)

    def show_page(self, page: AssumptionStep) -> None:
        offers = () if page.before else page.offers
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(offers))
        for index, (button, offer) in enumerate(zip(self.buttons, offers, strict=False)):
            button.retitle(offer.title)
            button.action = partial(self._apply, offer)
            restyle(button, "primary", index == 0)
        for button in self._after:
            button.setVisible(page.before is not None)
        self.advice.setText(page.before.sentence if page.before else page.advice)
        self.advice.setVisible(bool(self.advice.text()) and not theme().presenter)
