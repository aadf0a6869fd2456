"""What lessons, the clicker and the GIF export need from a view that plays."""

from PySide6.QtCore import QRectF, Qt, SignalInstance
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gui.theme import theme


class Playable:
    """A view that plays. Mix it into a `View`, and declare `finished = Signal()` there."""

    finished: SignalInstance  # playback has reached its end by itself
    playing = False

    def play(self, until: int = -1) -> None:
        """Play on to this step (−1 is the last), from the start if it is there already."""
        raise NotImplementedError

    def pause(self) -> None:
        raise NotImplementedError

    @property
    def seconds(self) -> float:
        """How long the whole of it plays, or 0 while there is nothing to play."""
        raise NotImplementedError

    def picture_at(self, share: float) -> QImage:
        """How it looks this far through, from 0 to 1. The view is left at the step that it was on."""
        raise NotImplementedError

    @property
    def lines_to_come(self) -> bool:
        """Whether the next press stays within this step, as when a step is worked line by line."""
        return False

    def start_step(self, whole: bool) -> None:
        """Such a step shows its first line, or all of them."""

    def toggle_play(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()


def captioned(widget: QWidget, caption: str) -> QImage:
    """A picture of a widget on the paper's colour, with one line of text under it."""
    margin, line = theme().text_size // 2, 2 * theme().text_size
    picture = QImage(widget.width() + 2 * margin, widget.height() + margin + line, QImage.Format.Format_RGB32)
    picture.fill(theme().colour("paper"))
    with QPainter(picture) as painter:
        painter.drawPixmap(margin, margin, widget.grab())
        painter.setFont(theme().font(bold=True))
        painter.setPen(theme().colour("ink"))
        place = QRectF(0, margin + widget.height(), picture.width(), line)
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, caption)
    return picture
