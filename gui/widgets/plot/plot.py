"""The plot widget, and the one home of pyqtgraph's workarounds."""

import html
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsTextItem, QMenu, QWidget

from gui.export.pictures import add_picture_actions
from gui.guard import guarded
from gui.theme import Colour, theme
from gui.widgets.plot.axis import Axis, Scale
from gui.widgets.plot.gestures import Gestures
from gui.widgets.plot.layer import Frame, Layer, pen

Range = tuple[float, float]
Key = Sequence[tuple[str, Colour, str]]  # a sign such as "●", "━" or "┅", its colour, and what it means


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


class _Canvas(QGraphicsItem):
    """Paints the layers in pixels. Qt's own transforms lose data that lie far from zero."""

    def __init__(self, plot: "Plot") -> None:
        super().__init__(plot.box)
        self._plot = plot
        self.rect = QRectF()

    def boundingRect(self) -> QRectF:
        return self.rect

    def paint(self, painter: QPainter, option: Any, widget: QWidget | None = None) -> None:
        self._plot.paint_layers(painter)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Make layers on it, name its axes, and `frame` what should be in view. Ctrl and the wheel zoom."""

    clicked = Signal(float, float)  # on empty space
    axes_frozen: ClassVar[bool] = False

    def __init__(self, name: str, grid: bool = True) -> None:
        self.layers: list[Layer] = []
        self.label_boxes: list[QRectF] = []
        self._canvas: _Canvas | None = None
        x_axis, y_axis = Axis("bottom"), Axis("left")
        axes = {"bottom": x_axis, "left": y_axis}
        super().__init__(background=theme().colour("paper"), axisItems=axes, enableMenu=False)
        self.x_axis, self.y_axis = x_axis, y_axis
        self.setAccessibleName(name)
        self.setMinimumSize(150, 110)
        self.plotItem.hideButtons()
        self.box = self.plotItem.getViewBox()
        self.box.disableAutoRange()
        self.box.setMouseEnabled(False, False)
        self.view_frame = Frame(0, 1, 0, 1, 1, 1)
        self._asked: tuple[Range, Range, bool] | None = None
        self._wanted: tuple[Range, Range, bool] | None = None
        self._zoom: tuple[Range, Range, bool] | None = None
        self._grid = grid
        self._grid_lines: tuple[Iterable[float], Iterable[float]] = ((), ())
        self._tick_room = 0
        self._gestures = Gestures(self)
        self._heading = QGraphicsTextItem(self.plotItem)
        self._heading.setFont(theme().font(0.95))
        self._heading.setDefaultTextColor(theme().colour("ink"))
        self._heading.document().setDocumentMargin(1)
        self._heading_html = self.heading_text = ""
        self._canvas = _Canvas(self)
        self.box.sigResized.connect(self._box_resized)
        add_picture_actions(self)
        self._lay_out()

    def sizeHint(self) -> QSize:
        return QSize(300, 220)

    def set_axes(self, x: str, y: str, x_scale: Scale = "number", y_scale: Scale = "number") -> None:
        if (x, y, x_scale, y_scale) != (*(a.title for a in self._axes), *(a.tick_scale for a in self._axes)):
            self.x_axis.name(x, x_scale)
            self.y_axis.name(y, y_scale)
            # Frozen axes would make no sense for other quantities.
            self._wanted, self._tick_room = None, 0
            self._lay_out()

    def set_heading(self, title: str = "", key: Key = ()) -> None:
        """A title and a key, above the plot, where they hide no data."""
        parts = [f"<b>{html.escape(title)}</b>"] if title else []
        for sign, colour, meaning in key:
            words = html.escape(meaning).replace(" ", "&nbsp;")
            parts.append(f'<span style="color:{theme().hex(colour)}">{sign}</span>&nbsp;{words}')
        text = " &nbsp; ".join(parts)
        if text != self._heading_html:
            self._heading_html = text
            self._heading.setHtml(text)
            self.heading_text = self._heading.toPlainText().replace("\xa0", " ")
            self._lay_out()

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
        (left, right), (bottom, top), equal = self._zoom or self._wanted or ((0, 1), (0, 1), False)
        width, height = max(self.box.width(), 1.0), max(self.box.height(), 1.0)
        if self._gestures.held:
            frame = self.view_frame
            left, right, bottom, top = frame.left, frame.right, frame.bottom, frame.top
        elif equal:
            unit = max((right - left) / width, (top - bottom) / height)
            across, up = (unit * width - right + left) / 2, (unit * height - top + bottom) / 2
            left, right, bottom, top = left - across, right + across, bottom - up, top + up
        frame = Frame(left, right, bottom, top, width, height)
        if frame == self.view_frame and self._tick_room:
            return
        self.view_frame = frame
        self.x_axis.setRange(left, right)
        self.y_axis.setRange(bottom, top)
        self._grid_lines = (
            self.x_axis.ticks(left, right, width),
            ticks := self.y_axis.ticks(bottom, top, height),
        )
        self.redraw()
        # The room only grows, so that the picture does not shiver while its numbers change.
        if (room := self.y_axis.widest(ticks) + 10) > self._tick_room:
            self._tick_room = room
            self._lay_out()

    def redraw(self) -> None:
        if self._canvas:
            self._canvas.update()

    def pixel_of(self, x: float, y: float) -> QPointF:
        """Where a point is in the widget's viewport."""
        return QPointF(self.box.mapToScene(self.view_frame.point(x, y)))

    @guarded()
    def paint_layers(self, painter: QPainter) -> None:
        frame = self.view_frame
        self.label_boxes.clear()
        if self._grid:
            painter.setPen(theme().colour("grid"))
            for point in (frame.point(x, 0) for x in self._grid_lines[0]):
                painter.drawLine(QPointF(point.x(), 0), QPointF(point.x(), frame.height))
            for point in (frame.point(0, y) for y in self._grid_lines[1]):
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

    def _lay_out(self) -> None:
        line = self.x_axis.title_room
        left = self._tick_room + (line if self.y_axis.title else 0)
        self.y_axis.setWidth(left)
        self.x_axis.setHeight(4 + line * (bool(self.x_axis.title) + (self.x_axis.tick_scale != "hidden")))
        indent = left if self._heading.document().idealWidth() < self.width() - left - 20 else 0
        self._heading.setTextWidth(max(self.width() - indent, 50))
        self._heading.setPos(indent, 0)
        top = self._heading.boundingRect().height() + 4 if self._heading_html else line / 2
        self.plotItem.layout.setContentsMargins(6, round(top), line, 6)

    def _box_resized(self) -> None:
        assert self._canvas
        self._canvas.prepareGeometryChange()
        self._canvas.rect = QRectF(0, 0, self.box.width(), self.box.height())
        for axis in self._axes:
            axis.unlinkFromView()  # the axes follow `view_frame`, not the view box's own range
            axis.fit_title()
        self.apply_frame()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._canvas:
            self._lay_out()

    # pyqtgraph's scene tests every item on every mouse move, so the events stop here.

    def _in_box(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return QPointF(self.box.mapFromScene(event.position()))

    @guarded()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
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
        if self._zoom:
            menu.addAction("Reset zoom", self._reset_zoom)
        menu.popup(event.globalPos())
