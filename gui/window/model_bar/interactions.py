"""Choosing which pairs of features interact."""

from collections.abc import Sequence
from itertools import combinations, islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from engine.numbers import count_of
from gui.theme import theme
from gui.widgets.controls import Control
from gui.widgets.popup import Popup
from gui.widgets.text import Button, Label, literal

Pair = tuple[str, str]
_MOST_LISTED = 300  # the rest are found by typing


class Interactions(Control):
    """The list of pairs of features, in which a tick adds their product to the model."""

    def __init__(self) -> None:
        super().__init__("interactions")
        self._features: Sequence[str] = ()
        self._listed: list[Pair] = []
        self.button = Button("", self.open, quiet=True)
        self._row(self.button, labelled=False)
        self.popup = Popup(self.button)
        self._filter = QLineEdit(placeholderText="Find a pair")
        self._filter.setAccessibleName("Find a pair")
        self._filter.textChanged.connect(self._list_pairs)
        self.list = QListWidget()
        self.list.setAccessibleName("Pairs of features")
        self.list.itemChanged.connect(self._tick)
        hint = Label("Tick a pair if the slope of one\ndepends on the other.", "muted")
        for widget in (self._filter, hint, self.list, Button("Done", self.popup.hide, primary=True)):
            self.popup.column.addWidget(widget)

    def set_features(self, features: Sequence[str]) -> None:
        self._features = features

    def show_value(self, value: Sequence[Pair]) -> None:
        self.value = tuple(value)
        text = ", ".join(map(" × ".join, value)) or "Interactions"
        self.button.setText(f"{literal(text if len(text) <= 20 else count_of(len(value), 'interaction'))} ▾")
        self._show_ticks()

    def open(self) -> None:
        self._filter.clear()
        self._list_pairs("")
        self._filter.setVisible(len(self._listed) > 12)
        line = max(self.list.sizeHintForRow(0), theme().text_size)
        self.list.setFixedHeight(line * min(max(len(self._listed), 2), 12) + 8)
        self.list.setMinimumWidth(min(self.list.sizeHintForColumn(0) + 30, 36 * theme().text_size))
        self.popup.open()
        self.list.setCurrentRow(0)
        self.list.setFocus()

    def _list_pairs(self, text: str) -> None:
        """Those in the model come first."""
        words, chosen = text.casefold().split(), set(map(frozenset, self.value))
        others = (pair for pair in combinations(self._features, 2) if frozenset(pair) not in chosen)
        found = (pair for pair in others if all(word in " × ".join(pair).casefold() for word in words))
        self._listed = [*self.value, *islice(found, _MOST_LISTED)]
        self.list.clear()
        self.list.addItems(list(map(" × ".join, self._listed)))
        self._show_ticks()

    def _show_ticks(self) -> None:
        self.list.blockSignals(True)
        for row, pair in enumerate(self._listed):
            state = Qt.CheckState.Checked if pair in self.value else Qt.CheckState.Unchecked
            self.list.item(row).setCheckState(state)
        self.list.blockSignals(False)

    def _tick(self, item: QListWidgetItem) -> None:
        pair = self._listed[self.list.row(item)]
        others = tuple(each for each in self.value if each != pair)
        self.choose(others if pair in self.value else (*others, pair))
