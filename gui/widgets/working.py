"""Steps of working, one under another."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from engine.working.steps import Step
from gui.theme import theme
from gui.widgets.formula import FormulaLabel
from gui.widgets.terms import Prose
from gui.widgets.text import Label, restyle

_GAP = 2


class StepCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.title = Prose(heading=True)
        self.formula = FormulaLabel()
        self.sentence = Label(tone="muted", wrap=True)
        self.lay_out()

    def lay_out(self) -> None:
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 6, 8, 6)
        column.setSpacing(4)
        for widget in (self.title, self.formula, self.sentence):
            column.addWidget(widget)

    def show_step(self, step: Step, with_sentence: bool) -> None:
        self.step = step
        self.title.setText(step.title)
        self.formula.set_tex(step.tex)
        self.sentence.setText(step.sentence)
        self.sentence.setVisible(with_sentence and bool(step.sentence))


class Working(QScrollArea):
    """Steps of working, one under another.

    Pass `sentences=False` where the view says the current step's sentence at its foot.
    """

    card_type: type[StepCard] = StepCard

    def __init__(self, sentences: bool = True) -> None:
        super().__init__()
        self._follow_soon = QTimer(self, singleShot=True, interval=0)
        self._follow_soon.timeout.connect(self._follow)
        self.setAccessibleName("The working")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if theme().presenter:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._sentences = sentences
        self._cards: list[StepCard] = []
        self._following = False
        self.steps: Sequence[Step] = ()
        self._page = QWidget()
        self._column = QVBoxLayout(self._page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(_GAP)
        self._column.addStretch(1)
        self.setWidget(self._page)

    def show_steps(self, steps: Sequence[Step], current: int | None = None) -> None:
        """All of them, or those up to a marked `current` one."""
        self._following = current is not None
        if current is not None:
            steps = steps[: current + 1]
        self.steps = steps
        while len(self._cards) < len(steps):
            self._cards.append(self.card_type())
            self._column.insertWidget(len(self._cards) - 1, self._cards[-1])
        # The current step is typeset first.
        for index, card in reversed(list(enumerate(self._cards))):
            if index < len(steps):
                card.show_step(steps[index], self._sentences)
                restyle(card, "current", self._following and index == len(steps) - 1)
            card.setVisible(index < len(steps))
        self._follow_soon.start()

    def _follow(self) -> None:
        """Scroll the current step into view, with a whole step at the top rather than half of one."""
        top = 0
        if self._following and self.steps:
            room, width = self.viewport().height(), self.viewport().width()
            heights = [card.heightForWidth(width) + _GAP for card in self._cards[: len(self.steps)]]
            tops = list(accumulate(heights[:-1], initial=0))
            top = next((top for top in tops if sum(heights) - _GAP - top <= room), tops[-1])
        self._page.setMinimumHeight(max(top + self.viewport().height(), sum(heights)) if top else 0)
        if self._following:
            self.verticalScrollBar().setValue(top)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._follow_soon.start()
        return super().eventFilter(watched, event)
