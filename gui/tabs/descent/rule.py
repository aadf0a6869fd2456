"""The update rule, always in sight under the pictures."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.tabs.descent.rule import RuleLine
from gui.theme import theme
from gui.widgets.text import Label, shade

_USUAL_NUMBERS = "= −00.000 − 0.0 × (−00.000) ≈ −00.000"


class RuleStrip(QWidget):
    """The rule for each drawn parameter, its numbers, and its gradient's formula.

    The labels are placed by hand, because a new text in a layout would lay out the window at every frame.
    Where the formulas do not fit beside the numbers, they share one line below.
    """

    def __init__(self) -> None:
        super().__init__()
        shade(self, "panel")
        self.setAccessibleName("The update rule")
        self._rows = [(Label(heading=True), Label(tone="my_line"), Label(tone="muted")) for _ in range(2)]
        for row in self._rows:
            for label in row:
                label.setParent(self)
                label.ensurePolished()
        self._formulas: list[tuple[str, str]] = []
        self._room = 0  # for the numbers. It only grows, so that the pictures hold still

    def show_rule(self, lines: Sequence[RuleLine], with_numbers: bool = True) -> None:
        for row, line in zip(self._rows, [*lines, RuleLine("", "", "")], strict=False):
            for label, text in zip(row, (line.rule, line.numbers * with_numbers, line.gradient), strict=True):
                label.setText(text)
        formulas = [(line.rule, line.gradient) for line in lines]
        if formulas != self._formulas:
            self._formulas, self._room = formulas, self.fontMetrics().horizontalAdvance(_USUAL_NUMBERS)
            self._place()
        if self._widest(1) > self._room:
            self._room = self._widest(1)
            self._place()

    def _widest(self, column: int) -> int:
        labels = [row[column] for row in self._rows]
        return max(label.fontMetrics().horizontalAdvance(label.text()) for label in labels) + 2

    def _place(self) -> None:
        gap, line, count = theme().text_size // 2, self.fontMetrics().height() + 2, len(self._formulas)
        rules, gradients = self._widest(0), self._widest(2)
        spare = self.width() - (rules + self._room + gradients + 4 * gap)
        side_by_side = 2 * gradients + 5 * gap <= self.width()
        bottom = 0
        for index, (rule, numbers, gradient) in enumerate(self._rows[:count]):
            top = gap // 2 + index * line
            rule.setGeometry(gap, top, rules, line)
            numbers.setGeometry(rules + 2 * gap, top, self._room, line)
            if spare >= 0:
                gradient.setGeometry(self.width() - gradients - gap, top, gradients, line)
            elif side_by_side:
                gradient.setGeometry(
                    gap + index * (gradients + 3 * gap), gap // 2 + count * line, gradients, line
                )
            else:
                gradient.setGeometry(gap, top + count * line, gradients, line)
            bottom = gradient.geometry().bottom()
        self.setFixedHeight(bottom + gap // 2 + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
