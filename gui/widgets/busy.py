"""Progress and Cancel, for work that takes long enough to notice."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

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
        self._bar.setFixedSize(90, 10)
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


class JobsBox(QWidget):
    """The progress of the window's own jobs, such as opening a file."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._bars: list[BusyBar] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(12, 2, 12, 2)
        self.hide()

    def add(self, label: str, channel: Channel) -> None:
        self._bars.append(bar := BusyBar(label, channel))
        self._column.addWidget(bar, 0, Qt.AlignmentFlag.AlignRight)
        bar.shown.connect(self._show_if_needed)

    def _show_if_needed(self) -> None:
        self.setVisible(any(not bar.isHidden() for bar in self._bars))
        self.changed.emit()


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
