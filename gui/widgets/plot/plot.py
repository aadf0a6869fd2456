"""The plot widget, and the one home of pyqtgraph's workarounds."""

import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, Protocol

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsTextItem, QMenu, QSizePolicy, QWidget

from gui.state.guard import guarded
from gui.theme import Colour, theme
from gui.widgets.escape import EscapeButton
from gui.widgets.pictures import add_picture_actions
from gui.widgets.plot.axis import Axis, Scale
from gui.widgets.plot.description import describe
from gui.widgets.plot.gestures import Gestures
from gui.widgets.plot.layer import Frame, Layer, pen
from gui.widgets.terms import add_terms_action

Range = tuple[float, float]
KeyEntry = tuple[str, Colour, str]  # a sign such as "●", "━" or "┅", its colour, and what it means
Key = list[KeyEntry]


class NamesAxes(Protocol):
    """Any of the engine's pictures of y against x."""

    @property
    def x_name(self) -> str: ...
    @property
    def y_name(self) -> str: ...
    @property
    def x_is_date(self) -> bool: ...


def span(*values: ArrayLike, padding: float = 0.07) -> Range:
    """A range that holds all these values, with a margin."""
    arrays = [array for array in (np.asarray(each, dtype=float) for each in values) if array.size]
    ends = [float(end.reduce(array, axis=None)) for array in arrays for end in (np.fmin, np.fmax)]
    ends = [min(max(end, -1e300), 1e300) for end in ends if not np.isnan(end)]
    low, high = min(ends, default=0.0), max(ends, default=1.0)
    size = max(-low, high)
    margin = (
        padding * (high - low)
        if high - low > max(1e-13 * size, 1e-290)
        else 0.1 * size
        if size > 1e-290
        else 1
    )
    return low - margin, high + margin


class _Box(pg.GraphicsWidget):  # type: ignore[misc]
    """The area between the axes. It paints in pixels, since Qt's transforms lose data far from zero."""

    sigResized = Signal()

    def __init__(self, plot: "Plot") -> None:
        super().__init__()
        self._plot = plot

    def paint(self, painter: QPainter, option: Any, widget: QWidget | None = None) -> None:
        painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
        self._plot.paint_layers(painter)


# Not a PlotWidget, which builds a hundred hidden menu widgets for each plot and never frees them.
class Plot(pg.GraphicsView):  # type: ignore[misc]
    """A plot, made of layers.

    Make layers on it, name its axes, and `frame` what should be in view. Ctrl and the wheel zoom.
    """

    clicked = Signal(float, float)  # on empty space
    axes_frozen: ClassVar[bool] = False

    def __init__(self, name: str, grid: bool = True) -> None:
        self.layers: list[Layer] = []
        self.label_boxes: list[QRectF] = []
        self.modifiers = Qt.KeyboardModifier.NoModifier  # held at the latest press
        self._built = self._ringed = self.withholds_labels = False
        super().__init__(background=theme().colour("paper"))
        self.x_axis, self.y_axis, self.box = Axis("bottom"), Axis("left"), _Box(self)
        self.setAccessibleName(name)
        self.setMinimumSize(150, 110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.view_frame = Frame(0, 1, 0, 1, 1, 1)
        self._asked: tuple[Range, Range, bool] | None = None
        self._wanted: tuple[Range, Range, bool] | None = None
        self._zoom: tuple[Range, Range, bool] | None = None
        self._grid = grid
        self._tick_room = 0
        self._gestures = Gestures(self)
        self._heading = QGraphicsTextItem()
        self._heading.setFont(theme().font(0.95))
        self._heading.setDefaultTextColor(theme().colour("ink"))
        self._heading.document().setDocumentMargin(1)
        self._heading_html = ""
        self._heading_width = 0.0
        self._titled: tuple[str, Sequence[KeyEntry]] = ("", ())
        self._group_key: Key = []
        for item in (self.box, self.x_axis, self.y_axis, self._heading):
            self.addItem(item)
        add_picture_actions(self)
        add_terms_action(self)
        self._way_back: EscapeButton | None = None
        self._built = True

    def sizeHint(self) -> QSize:
        return QSize(300, 220)

    @property
    def painted_words(self) -> str:
        return "\n".join((self.heading_text, self.x_axis.title, self.y_axis.title))

    def description(self) -> str:
        return describe(self)

    def set_axes(self, x: str, y: str, x_scale: Scale = "number", y_scale: Scale = "number") -> None:
        if (x, y, x_scale, y_scale) != (*(a.title for a in self._axes), *(a.tick_scale for a in self._axes)):
            self.x_axis.name(x, x_scale)
            self.y_axis.name(y, y_scale)
            # Frozen axes would make no sense for other quantities.
            self._wanted = None
            self.box.setGeometry(QRectF())  # so that the axes are placed afresh
            self.apply_frame()

    def set_axes_of(self, picture: NamesAxes) -> None:
        self.set_axes(picture.x_name, picture.y_name, "date" if picture.x_is_date else "number")

    def set_group_key(self, key: Key) -> None:
        """The groups of the rows. They take the place of the data's own entry in the key."""
        self._group_key = key
        self.set_heading(*self._titled)

    def set_heading(self, title: str = "", key: Sequence[KeyEntry] = ()) -> None:
        """A title and a key, above the plot, where they hide no data."""
        self._titled = (title, key)
        if self._group_key:
            key = [*self._group_key, *(entry for entry in key if entry[:2] != ("●", "data"))]
        parts = [f"<b>{html.escape(title)}</b>"] if title else []
        for sign, colour, meaning in key:
            words = html.escape(meaning).replace(" ", "&nbsp;")
            parts.append(f'<span style="color:{theme().hex(colour)}">{sign}</span>&nbsp;{words}')
        text = " &nbsp; ".join(parts)
        if text != self._heading_html:
            self._heading_html = text
            self._heading.setHtml(text)
            self._heading.setTextWidth(-1)
            self._heading_width = self._heading.boundingRect().width()
            self.apply_frame()

    @property
    def heading_text(self) -> str:
        return str(self._heading.toPlainText()).replace("\xa0", " ") if self._heading.isVisible() else ""

    @property
    def shown_heading(self) -> tuple[str, Sequence[KeyEntry]]:
        return self._titled if self._heading.isVisible() else ("", ())

    def withhold(self, labels: bool, heading: bool) -> None:
        """While a lesson's question is open. The heading keeps its room, so that nothing jumps."""
        self._heading.setVisible(not heading)
        if labels != self.withholds_labels:
            self.withholds_labels = labels
            self.redraw()

    def frame(self, x: Range, y: Range, *, equal: bool = False) -> None:
        """Show these ranges; with `equal`, at one scale. It waits while something is being dragged."""
        self._asked = (x, y, equal)
        self.thaw()

    def thaw(self) -> None:
        """Catch up with the frame that was last asked for, unless the axes are frozen."""
        if self._asked != self._wanted and not (Plot.axes_frozen and self._wanted):
            self._wanted, self._zoom = self._asked, None
            if not self._gestures.held:
                self.apply_frame()

    def apply_frame(self) -> None:
        """Lay out the heading, the axes and the box, for the ranges that are in force."""
        line = self.x_axis.title_room
        self._heading.setTextWidth(max(self.width() - 4, 50))
        top = round(self._heading.boundingRect().height() + 4 if self._heading_html else line / 2)
        below = 4 + line * (bool(self.x_axis.title) + (self.x_axis.tick_scale != "hidden"))
        height, title = max(self.height() - top - below - 4, 1), 4 + line * bool(self.y_axis.title)
        frame = self._frame_in(max(self.width() - title - self._tick_room - line, 1), height)
        room = self.y_axis.widest(self.y_axis.ticks(frame.bottom, frame.top, height)) + 10
        # Spare room is kept, up to a point, so that the picture does not shiver while its numbers change.
        if not 0 <= self._tick_room - room < line / 2 and not (self._gestures.held and self._tick_room):
            self._tick_room = room
        left = title + self._tick_room
        frame = self._frame_in(max(self.width() - left - line, 1), height)
        self._heading.setPos(left if left + self._heading_width < self.width() - 4 else 4, 0)
        place = QRectF(left, top, frame.width, height)
        moved = place != self.box.geometry()
        if frame != self.view_frame or moved:
            self.view_frame = frame
            self.box.setGeometry(place)
            self.x_axis.place(QRectF(left, place.bottom(), frame.width, below), frame.left, frame.right)
            self.y_axis.place(QRectF(4, top, left - 4, height), frame.bottom, frame.top)
            self.redraw()
        if moved:
            self.box.sigResized.emit()
        self._offer_way_back()

    def _offer_way_back(self) -> None:
        """A button in the corner of a zoomed plot. Esc presses it."""
        if self._zoom and not self._way_back:
            self._way_back = EscapeButton("Show all (Esc)", self._reset_zoom, self)
        if button := self._way_back:
            button.setVisible(self._zoom is not None)
            button.adjustSize()
            button.move(round(self.box.geometry().right()) - button.width() - 4, round(self.box.y()) + 4)

    def _frame_in(self, width: float, height: float) -> Frame:
        if self._gestures.held:
            return replace(self.view_frame, width=width, height=height)
        (left, right), (bottom, top), equal = self._zoom or self._wanted or ((0, 1), (0, 1), False)
        if equal:
            unit = max((right - left) / width, (top - bottom) / height)
            across, up = (unit * width - right + left) / 2, (unit * height - top + bottom) / 2
            left, right, bottom, top = left - across, right + across, bottom - up, top + up
        return Frame(left, right, bottom, top, width, height)

    def redraw(self) -> None:
        self.box.update()

    def pixel_of(self, x: float, y: float) -> QPointF:
        """Where a point is in the widget's viewport."""
        return QPointF(self.box.mapToScene(self.view_frame.point(x, y)))

    @guarded()
    def paint_layers(self, painter: QPainter) -> None:
        frame = self.view_frame
        self.label_boxes.clear()
        if self._grid:
            painter.setPen(theme().colour("grid"))
            for point in (frame.point(x, 0) for x in self.x_axis.texts):
                painter.drawLine(QPointF(point.x(), 0), QPointF(point.x(), frame.height))
            for point in (frame.point(0, y) for y in self.y_axis.texts):
                painter.drawLine(QPointF(0, point.y()), QPointF(frame.width, point.y()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme().font(0.95))
        for layer in self.layers:
            if layer.visible:
                painter.save()
                layer.paint(painter, frame)
                painter.restore()
        if self._gestures.brush:
            painter.setPen(pen("accent", 1, dashed=True))
            painter.setBrush(theme().colour("accent", 0.1))
            painter.drawRect(self._gestures.brush)

    @property
    def _axes(self) -> tuple[Axis, Axis]:
        return self.x_axis, self.y_axis

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._built:
            self.apply_frame()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._ringed = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._ringed = False
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        """The keyboard's focus ring. It belongs to the view, so exported pictures do not have it."""
        if self._ringed:
            painter.setPen(pen("ink", 2))
            painter.drawRect(self.box.geometry())

    # pyqtgraph's scene tests every item on every mouse move, so the events stop here.

    def _in_box(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return QPointF(self.box.mapFromScene(event.position()))

    @guarded()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.modifiers = event.modifiers()
            self._gestures.press(self._in_box(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @guarded()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._gestures.move(self._in_box(event))

    @guarded()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gestures.release()

    @guarded()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self._gestures.key(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
            return
        frame, shrink = self.view_frame, 0.8 ** (event.angleDelta().y() / 120)
        x, y = frame.values(self._in_box(event))
        across = (x + (frame.left - x) * shrink, x + (frame.right - x) * shrink)
        up = (y + (frame.bottom - y) * shrink, y + (frame.top - y) * shrink)
        self._zoom = (span(across, padding=0), span(up, padding=0), False)
        self.apply_frame()

    def _reset_zoom(self) -> None:
        self._zoom = None
        self.apply_frame()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())
