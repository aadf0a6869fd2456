"""The arithmetic of the present step, and the table of steps."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from engine.tabs.descent.arithmetic import StepArithmetic, steps_near
from engine.tabs.descent.drawn_run import DrawnRun
from engine.working.steps import Step, WorkedTable
from gui.theme import theme
from gui.widgets.text import Label, unbroken_signs
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import StepCard, Working

_TABLE_SHARE = 0.405  # of the window's width. The table's own is not known until it is laid out


class _Line(StepCard):
    """One line of the arithmetic.

    The formula is typeset once. Its numbers are plain text, so that they keep up with playback.
    """

    def lay_out(self) -> None:
        self.numbers = Label(wrap=True)
        self.formula.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 2, 4, 2)
        row.addWidget(self.formula)
        row.addWidget(self.numbers, 1)

    def show_step(self, step: Step, with_sentence: bool) -> None:
        self.step = step
        self.formula.set_tex(step.formula)
        self.numbers.setText(unbroken_signs(step.substituted))


class _Lines(Working):
    card_type = _Line


class ArithmeticPanel(QWidget):
    """The arithmetic of the present step, up to some line. The view places its `table` of the rows."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The arithmetic of this step")
        self._title = Label(heading=True)
        self.lines = _Lines()
        self._aside = Label(tone="warning", wrap=True)
        self._remark = Label(tone="muted", wrap=True)
        self.table = WorkedTableView("The rows in this step")
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 4, 0)
        column.addWidget(self._title)
        column.addWidget(self.lines, 1)
        column.addWidget(self._aside)
        column.addWidget(self._remark)
        self._title.setVisible(not theme().presenter)

    def show_arithmetic(self, arithmetic: StepArithmetic, one_at_a_time: bool, line: int) -> None:
        self._title.setText(arithmetic.title)
        self._aside.say_or_hide(arithmetic.one_at_a_time if one_at_a_time else "")
        self._remark.say_or_hide(arithmetic.remark)
        working = arithmetic.working
        self.lines.show_steps(working.steps if working else (), line)
        if working:
            table = working.table_at(line)
            if theme().presenter:  # the squares and products are in the lines, and would not fit here
                self._present(replace(table, columns=table.columns[: working.filled[1]]))
            else:
                self.table.show_table(table)

    def _present(self, table: WorkedTable) -> None:
        """A clicker cannot scroll, so the first columns give way to the predictions and the errors."""
        for first in range(len(table.columns) - 1):
            self.table.show_table(replace(table, columns=table.columns[first:]))
            if self.table.natural_width <= _TABLE_SHARE * self.window().width():
                break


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
