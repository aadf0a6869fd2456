"""A view's controls: a few in sight, and the rest under "More"."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gui.widgets.flow import Flow
from gui.widgets.text import Button

Widget = TypeVar("Widget", bound=QWidget)


class ControlStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.has_controls = False
        self._row, self._folded = Flow(gap=11), QWidget()
        self._folded_row = Flow(self._folded)
        self.more_button = Button("More ▾", name="More controls", quiet=True)
        self.more_button.setCheckable(True)
        self.more_button.toggled.connect(self._folded.setVisible)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(self._row)
        self._column.addWidget(self._folded)
        self._row.addWidget(self.more_button)
        self.more_button.hide()
        self._folded.hide()

    def add(self, widget: Widget) -> Widget:
        self.has_controls = True
        self._row.removeWidget(self.more_button)
        self._row.addWidget(widget)
        self._row.addWidget(self.more_button)
        return widget

    def add_more(self, widget: Widget) -> Widget:
        self.has_controls = True
        self._folded_row.addWidget(widget)
        self.more_button.show()
        return widget

    def tidy(self) -> None:
        """ "More" is offered only while it has something that applies."""
        folded = self._folded.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        self.more_button.setVisible(not all(widget.isHidden() for widget in folded))

    def add_line(self, widget: QWidget, index: int = -1) -> None:
        """A whole line of controls, last unless it is given a place."""
        self._column.insertWidget(index, widget)
