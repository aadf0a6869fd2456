"""Progress and Cancel, for work that takes long enough to notice."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from gui.state.worker import Channel
from gui.theme import theme
from gui.widgets.text import Button, Label


class BusyBar(QWidget):
    shown = Signal(bool)

    def __init__(self, label: str, channel: Channel, cancel: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._channel = channel
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(label)
        self._bar.setFixedSize(120, 10)
        self._timer = QTimer(self, interval=130)
        self._timer.timeout.connect(self._show_progress)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(Label(f"{label}…", "muted"))
        row.addWidget(self._bar)
        if channel.cancellable:
            row.addWidget(Button("Cancel", cancel or channel.cancel))
        self.hide()
        channel.busy_changed.connect(self._follow)

    def _follow(self, busy: bool) -> None:
        if not busy:
            self._timer.stop()
            self.hide()
            self.shown.emit(False)
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        fraction = self._channel.progress
        self._bar.setMaximum(0 if fraction is None else 100)
        self._bar.setValue(round(100 * (fraction or 0)))
        self.show()
        self.shown.emit(True)


class JobsCorner(QFrame):
    """The window's own jobs. It floats, so that the picture does not jump as they come and go."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._bars: list[BusyBar] = []
        self._column = QVBoxLayout(self)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setProperty("panel", True)
        self.hide()

    def add(self, label: str, channel: Channel) -> None:
        self._bars.append(bar := BusyBar(label, channel))
        self._column.addWidget(bar)
        bar.shown.connect(self._place)

    def _place(self) -> None:
        self.setVisible(any(not bar.isHidden() for bar in self._bars))
        self.adjustSize()
        self.move(self.window().rect().bottomRight() - self.rect().bottomRight() - QPoint(10, 10))
        self.raise_()


class BusyOverlay(QWidget):
    """A pale cover for a picture that is being replaced.

    Fades its parent, so that a picture on its way out is not read as the answer.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.resize(self.screen().virtualSize().expandedTo(self.window().size()))
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme().colour("paper", 0.75))
