"""Where messages and progress appear, so that nothing moves when they do."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtWidgets import QHBoxLayout, QWidget
from shiboken6 import isValid

from gui.tabs.area import TabArea
from gui.widgets.busy import JobsBox
from gui.widgets.messages import Banner
from gui.widgets.text import shade

_CHANGES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)
_SLACK = 5  # pixels round the sentence that hold no control


class NewsStrip(QWidget):
    """The strip with the window's messages and jobs. It stands in for the sentence at the foot of the view.

    A message that is too long for that place, or that is still there in the next view, moves to `own_line`,
    which the window lays out under the view.
    """

    def __init__(self, page: QWidget, tabs: TabArea) -> None:
        super().__init__(page)
        self._page, self._tabs = page, tabs
        self._sentence: QWidget | None = None
        self._stayed = False
        self._soon = QTimer(self, singleShot=True, interval=0)  # once the layout has settled
        self._soon.timeout.connect(self._place)
        self.banner, self.jobs, self.own_line = Banner(), JobsBox(), QWidget()
        shade(self, "note")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.banner, 1)
        row.addWidget(self.jobs)
        self.hide()
        self.own_line.hide()
        self.own_line.installEventFilter(self)
        tabs.installEventFilter(self)
        self.banner.changed.connect(self._place)
        self.jobs.changed.connect(self._place)
        tabs.view_changed.connect(self._move_on)

    def _move_on(self) -> None:
        self._stayed = not self.banner.isHidden()
        self._soon.start()

    def _sentence_place(self) -> QRect | None:
        sentence = self._tabs.view.sentence
        if sentence is not self._sentence:
            if self._sentence and isValid(self._sentence):
                self._sentence.removeEventFilter(self)
            self._sentence = sentence
            sentence.installEventFilter(self)
        if not sentence.isVisible():
            return None
        place = QRect(sentence.mapTo(self._page, QPoint()), sentence.size())
        place.setLeft(self._tabs.mapTo(self._page, QPoint()).x())
        if place.right() > self._page.width() - 4 * _SLACK:
            place.setRight(self._page.width())
        return place.adjusted(0, -_SLACK, 0, _SLACK)

    def _height_at(self, width: int) -> int:
        return self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()

    def _place(self) -> None:
        self._stayed &= not self.banner.isHidden()
        wanted = not (self.banner.isHidden() and self.jobs.isHidden())
        self.setVisible(wanted)
        if not wanted or not self._tabs.tab.built:
            self.own_line.hide()
            return
        place = None if self._stayed else self._sentence_place()
        if place and self._height_at(place.width()) <= place.height():
            self.own_line.hide()
        else:
            self.own_line.setFixedHeight(self._height_at(self._page.width()))
            self.own_line.show()
            place = self.own_line.geometry()
        self.setGeometry(place)
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _CHANGES and self.isVisible():
            self._soon.start()
        return False
