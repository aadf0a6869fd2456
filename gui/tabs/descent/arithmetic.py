"""The arithmetic of the present step, and the table of steps."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from engine.tabs.descent.arithmetic import StepArithmetic, steps_near
from engine.tabs.descent.drawn_run import DrawnRun
from gui.theme import theme
from gui.widgets.formula import FormulaLabel
from gui.widgets.text import Label, unbroken_signs
from gui.widgets.worked_table import WorkedTableView

_LINES = 9


class ArithmeticPanel(QScrollArea):
    """The arithmetic of the present step.

    The formulas are typeset once. Their numbers are plain text, so that they keep up with playback.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The arithmetic of this step")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        presenter = theme().presenter
        self._title = Label(heading=True)
        self._sides = [Label(tone="muted") if presenter else FormulaLabel(size=1.05) for _ in range(_LINES)]
        self._numbers = [Label(wrap=True) for _ in range(_LINES)]
        self._aside = Label(tone="warning", wrap=True)
        self._remark = Label(tone="muted", wrap=True)
        self.table = WorkedTableView("The rows in this step")
        lines = QGridLayout()
        lines.setVerticalSpacing(8 if presenter else 4)
        lines.setColumnStretch(1, 1)
        for row, (side, numbers) in enumerate(zip(self._sides, self._numbers, strict=True)):
            edge = Qt.AlignmentFlag.AlignTop if presenter else Qt.AlignmentFlag.AlignVCenter
            lines.addWidget(side, row, 0, Qt.AlignmentFlag.AlignRight | edge)
            lines.addWidget(numbers, row, 1)
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(4, 0, 4, 0)
        column.addWidget(self._title)
        column.addLayout(lines)
        column.addWidget(self._aside)
        column.addWidget(self._remark)
        column.addWidget(self.table, 100)
        column.addStretch(1)
        self.table.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.table.setMinimumHeight(7 * theme().text_size)
        self.setWidget(page)

    def show_arithmetic(self, arithmetic: StepArithmetic, one_at_a_time: bool) -> None:
        self._title.setText(arithmetic.title)
        self._title.setVisible(not theme().presenter)
        aside = arithmetic.one_at_a_time if one_at_a_time else ""
        for row, (side, numbers) in enumerate(zip(self._sides, self._numbers, strict=True)):
            shown = row < len(arithmetic.steps)
            if shown and aside and theme().presenter:
                shown = arithmetic.steps[row].key.startswith(("gradient", "update"))
            side.setVisible(shown)
            numbers.setVisible(shown)
            if shown:
                numbers.setText(unbroken_signs(arithmetic.steps[row].substituted))
                if isinstance(side, FormulaLabel):
                    side.set_tex(arithmetic.steps[row].formula)
                else:
                    side.setText(arithmetic.names[row])
        self._aside.say_or_hide(aside)
        self._remark.say_or_hide(arithmetic.remark)
        self.table.setVisible(arithmetic.table is not None and not theme().presenter)
        if arithmetic.table and not theme().presenter:
            self.table.show_table(arithmetic.table)


class StepsTable(WorkedTableView):
    def __init__(self, go_to_step: Callable[[int], None]) -> None:
        super().__init__("The table of steps")
        self._first, self._go_to_step = 0, go_to_step
        self.line_picked.connect(self._picked)

    def _picked(self, line: int) -> None:
        self._go_to_step(self._first + line)

    def show_steps(self, drawn_run: DrawnRun, step: int, ahead: bool) -> None:
        self._first, table = steps_near(drawn_run, step, ahead, gradients=not theme().presenter)
        if table is not self.table:
            self.show_table(table)
        self.mark_lines(np.array([step - self._first]))
