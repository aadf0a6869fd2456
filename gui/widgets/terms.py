"""From a word on the screen to its entry in the glossary."""

import math
import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QCursor, QMouseEvent, QPainter, QPaintEvent, QPen, QTextLayout
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTableView, QWidget

from engine.working.glossary import GlossaryEntry, mentions
from gui.theme import theme
from gui.widgets.popup import Popup
from gui.widgets.screen_reader import read_out
from gui.widgets.text import Label

_MOST_ON_A_CARD = 6
_MOST_CELLS = 12  # of a table's headings, and of its first column


def _own_words(widget: QWidget) -> list[str]:
    """A widget that paints its own words gives them as `painted_words`."""
    if isinstance(widget, QLabel | QAbstractButton):
        return [widget.text()]
    if isinstance(widget, QComboBox):
        return [widget.currentText()]
    if isinstance(widget, QTableView) and (cells := widget.model()):
        across, down = (range(min(count, _MOST_CELLS)) for count in (cells.columnCount(), cells.rowCount()))
        return [
            *(str(cells.headerData(index, Qt.Orientation.Horizontal)) for index in across),
            *(str(cells.index(line, 0).data()) for line in down),
        ]
    tex = getattr(widget, "tex", "").replace("R^2", "R²").replace(r"\alpha", "α").replace(r"\eta", "η")
    return [re.sub(r"\\[a-z]+|[{}]", "", tex), str(getattr(widget, "painted_words", ""))]


def terms_in(*widgets: QWidget) -> list[GlossaryEntry]:
    """The glossary's terms among the words that these show."""
    shown = [each for top in widgets for each in (top, *top.findChildren(QWidget)) if each.isVisible()]
    text = "\n".join(words for widget in shown for words in _own_words(widget))
    return [mention.entry for mention in mentions(text)]


class TermCard(Popup):
    """A few entries of the glossary, beside the words that were asked about."""

    def __init__(self, anchor: QWidget, entries: Sequence[GlossaryEntry]) -> None:
        super().__init__(anchor)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("From the glossary")
        self.setFixedWidth(26 * theme().text_size)
        for entry in entries[:_MOST_ON_A_CARD]:
            self.column.addWidget(Label(entry.title, "accent", heading=True, wrap=True))
            self.column.addWidget(Label(f"{entry.meaning}.", wrap=True))
            read_out(anchor, f"{entry.title}: {entry.meaning}.")
        self.column.addWidget(Label("Shift+F1 lists every term on the screen.", "muted", wrap=True))
        self.ensurePolished()
        self.setFixedHeight(self.heightForWidth(self.width()))


def explain_terms(widget: QWidget, at: QPoint | None = None) -> None:
    """`at` is a place on the screen, or else the pointer's."""
    if entries := terms_in(widget):
        TermCard(widget, entries).open_at(at or QCursor.pos())


def add_terms_action(widget: QWidget) -> None:
    """For a widget with a right-click menu of its own."""
    action = QAction("Explain these words", widget)
    action.triggered.connect(partial(_explain_parent, action))
    widget.addAction(action)


def _explain_parent(action: QAction) -> None:
    if isinstance(widget := action.parent(), QWidget):
        explain_terms(widget)


class Prose(Label):
    """A label whose glossary terms have dots under them, and explain themselves when clicked."""

    def __init__(self, *, heading: bool = False) -> None:
        super().__init__(wrap=True, heading=heading)
        self.setMouseTracking(True)

    def term_boxes(self) -> list[tuple[QRectF, GlossaryEntry]]:
        """The text is laid out again as QLabel does it, since the label itself stays plain text."""
        if not (found := mentions(self.text())):
            return []
        layout = QTextLayout(self.text().replace("\n", "\N{LINE SEPARATOR}"), self.font())
        room, leading = self.contentsRect(), self.fontMetrics().leading()
        height, boxes = -float(leading), []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room.width())
            top = math.ceil(height + leading)
            height = top + line.height()
            for mention in found:
                ends = (
                    max(mention.start, line.textStart()),
                    min(mention.end, line.textStart() + line.textLength()),
                )
                if ends[0] < ends[1]:
                    left, right = (line.cursorToX(end)[0] for end in ends)  # type: ignore[index]
                    boxes.append((QRectF(left, top, right - left, line.height()), mention.entry))
        layout.endLayout()
        corner = QPointF(room.left(), room.top() + (room.height() - height) / 2)
        return [(box.translated(corner), entry) for box, entry in boxes]

    def _term_at(self, point: QPointF) -> GlossaryEntry | None:
        return next((entry for box, entry in self.term_boxes() if box.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not theme().presenter:
            with QPainter(self) as painter:
                painter.setPen(QPen(theme().colour("muted", 0.8), 1, Qt.PenStyle.DotLine))
                for box, _ in self.term_boxes():
                    painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()).translated(0, -1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self._term_at(event.position()) else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (entry := self._term_at(event.position())):
            TermCard(self, [entry]).open_at(event.globalPosition().toPoint())
