"""Choosing the features from a list that may be long."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QListWidgetItem

from engine.numbers import count_of
from gui.theme import theme
from gui.widgets.controls import Control
from gui.widgets.keys import ENTER
from gui.widgets.popup import Popup
from gui.widgets.text import Button, Label, literal


class Features(Control):
    """The list in which features are chosen.

    A click on a box adds or removes a feature. A click on a name, or Enter, chooses it alone.
    """

    def __init__(self) -> None:
        super().__init__("features")
        self._names: list[str] = []
        self._numeric: Callable[[], list[str]] = list
        self._ticked = False
        self.button = Button("", self.open)
        self._row(self.button)
        self.label.setText("from")
        self.popup = Popup(self.button)
        self._filter = QLineEdit(placeholderText="Find a column")
        self._filter.setAccessibleName("Find a column")
        self._filter.textChanged.connect(self._apply_filter)
        self.list = QListWidget()
        self.list.setAccessibleName("Features")
        self.list.setUniformItemSizes(True)
        self.list.itemChanged.connect(self._tick)
        self.list.pressed.connect(self._forget_tick)
        self.list.clicked.connect(self._choose_alone)
        self.list.installEventFilter(self)
        buttons = QHBoxLayout()
        buttons.addWidget(Button("All numbers", self._choose_numeric))
        buttons.addWidget(Button("Done", self.popup.hide, primary=True))
        self.popup.column.addWidget(self._filter)
        self.popup.column.addWidget(Label("Tick several, or click one name.", "muted"))
        self.popup.column.addWidget(self.list)
        self.popup.column.addLayout(buttons)

    def set_columns(self, names: list[str], numeric: Callable[[], list[str]]) -> None:
        self._names, self._numeric = names, numeric

    def show_value(self, value: Sequence[str]) -> None:
        self.value = tuple(value)
        text = ", ".join(value[:9]) or "choose…"
        if len(text) > 24:
            text = count_of(len(value), "feature") if len(value) > 1 else f"{text[:23]}…"
        self.button.setText(f"{literal(text)}  ▾")
        if self.popup.isVisible():
            self._show_ticks()

    def open(self) -> None:
        self._ticked = False
        self.list.clear()
        self.list.addItems(self._names)
        self._show_ticks()
        self._filter.clear()
        self._filter.setVisible(len(self._names) > 12)
        self.list.setCurrentRow(
            self._names.index(self.value[0]) if set(self.value[:1]) & set(self._names) else 0
        )
        line = max(self.list.sizeHintForRow(0), theme().text_size)
        self.list.setFixedHeight(line * min(max(len(self._names), 2), 14) + 8)
        self.popup.open()
        self.list.setFocus()

    def _show_ticks(self) -> None:
        chosen = set(self.value)
        self.list.blockSignals(True)
        for item in map(self.list.item, range(self.list.count())):
            item.setCheckState(Qt.CheckState.Checked if item.text() in chosen else Qt.CheckState.Unchecked)
        self.list.blockSignals(False)

    def _tick(self, item: QListWidgetItem) -> None:
        self._ticked = True
        chosen = set(self.value) ^ {item.text()}
        self.choose(tuple(name for name in self._names if name in chosen))

    def _forget_tick(self) -> None:
        self._ticked = False

    def _choose_alone(self, index: QModelIndex) -> None:
        if not self._ticked and index.isValid():
            self.popup.hide()
            self.choose((self._names[index.row()],))

    def _choose_numeric(self) -> None:
        self.choose(tuple(self._numeric()))

    def _apply_filter(self, text: str) -> None:
        for row, name in enumerate(self._names):
            self.list.setRowHidden(row, text.casefold() not in name.casefold())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        enter = isinstance(event, QKeyEvent) and event.key() in ENTER
        if enter and event.type() == QEvent.Type.KeyPress:
            self._choose_alone(self.list.currentIndex())
            self.popup.hide()
            return True
        return False
