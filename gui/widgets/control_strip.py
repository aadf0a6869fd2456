"""A view's controls: a few in sight, and the rest under "More"."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gui.widgets.flow import Flow
from gui.widgets.text import Button

Widget = TypeVar("Widget", bound=QWidget)
_NARROW = 720  # pixels


class ControlStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.has_controls = False
        self._in_row: dict[QWidget, bool] = {}  # and whether it is spare
        self._narrow = False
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

    def add(self, widget: Widget, *, spare: bool = False) -> Widget:
        """A `spare` control goes under "More" in a narrow window, so that the rest keep to one line."""
        self.has_controls = True
        self._in_row[widget] = spare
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < _NARROW
        if narrow != self._narrow and any(self._in_row.values()):
            self._narrow = narrow
            for widget, spare in [*self._in_row.items(), (self.more_button, False)]:
                hidden = widget.isHidden()
                for row in (self._row, self._folded_row):
                    row.removeWidget(widget)
                (self._folded_row if spare and narrow else self._row).addWidget(widget)
                widget.setHidden(hidden)
            self.tidy()

    def add_line(self, widget: QWidget, index: int = -1) -> None:
        """A whole line of controls, last unless it is given a place."""
        self._column.insertWidget(index, widget)
