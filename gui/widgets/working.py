"""Steps of working, one under another."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from engine.teaching.steps import Step
from gui.theme import theme
from gui.widgets.formula import Formula
from gui.widgets.text import Label, restyle


class StepCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.title = Label(heading=True, wrap=True)
        self.formula = Formula()
        self.sentence = Label(tone="muted", wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 6, 8, 6)
        column.setSpacing(4)
        for widget in (self.title, self.formula, self.sentence):
            column.addWidget(widget)

    def show_step(self, step: Step, with_sentence: bool) -> None:
        self.step = step
        self.title.setText(step.title)
        self.formula.set_tex("\n".join(filter(None, (step.formula, step.substituted))))
        self.sentence.setText(step.sentence)
        self.sentence.setVisible(with_sentence and bool(step.sentence))


class Working(QScrollArea):
    """Pass `sentences=False` where the view says the current step's sentence at its foot."""

    def __init__(self, sentences: bool = True) -> None:
        super().__init__()
        self.setAccessibleName("The working")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._sentences = sentences
        self._cards: list[StepCard] = []
        self._following = False
        self.steps: Sequence[Step] = ()
        page = QWidget()
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self._column.addStretch(1)
        self.setWidget(page)
        self.verticalScrollBar().rangeChanged.connect(self._follow)

    def show_steps(
        self, steps: Sequence[Step], current: int | None = None, *, keep_earlier: bool = False
    ) -> None:
        """All of them, or those up to a marked `current` one. Presenter mode shows that one alone."""
        self._following = current is not None
        if current is not None:
            steps = steps[current if theme().presenter and not keep_earlier else 0 : current + 1]
        self.steps = steps
        while len(self._cards) < len(steps):
            self._cards.append(StepCard())
            self._column.insertWidget(len(self._cards) - 1, self._cards[-1])
        # The current step is typeset first.
        for index, card in reversed(list(enumerate(self._cards))):
            if index < len(steps):
                card.show_step(steps[index], self._sentences)
                restyle(card, "current", self._following and index == len(steps) - 1)
            card.setVisible(index < len(steps))
        self._follow()

    def _follow(self) -> None:
        if self._following and self.steps:
            bar = self.verticalScrollBar()
            # The end of the working, unless that would hide the start of the current step.
            overflow = (
                self._cards[len(self.steps) - 1].heightForWidth(self.viewport().width()) - bar.pageStep()
            )
            bar.setValue(bar.maximum() - max(overflow, 0))
