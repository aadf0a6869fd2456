"""Printed pages on the screen, painted by the code that paints the PDF."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from engine.working.blocks import Pages
from gui.export.figures import draw_figure
from gui.export.pdf import record_picture, sections
from gui.export.strips import WIDTH, Strip
from gui.theme import PAPER, theme

_MARGIN, _BETWEEN = 30, 16


class PagePreview(QAbstractScrollArea):
    """Printed pages on the screen. Each section between page breaks is one long sheet."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("A preview of the printed pages")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.pages = Pages("", ())
        self._sheets: list[QRectF] = []
        self._strips: list[tuple[float, Strip]] = []

    def show_pages(self, pages: Pages) -> None:
        self.pages, self._sheets, self._strips = pages, [], []
        figures = {figure: draw_figure(figure, record_picture) for figure in pages.figures}
        top: float = _BETWEEN
        for strips in filter(None, sections(pages.blocks, figures)):
            bottom = top + _MARGIN - strips[0].gap
            for strip in strips:
                self._strips.append((bottom + strip.gap, strip))
                bottom += strip.gap + strip.height
            self._sheets.append(QRectF(-_MARGIN, top, WIDTH + 2 * _MARGIN, bottom + _MARGIN - top))
            top = bottom + _MARGIN + _BETWEEN
        self._fit()

    @property
    def _scale(self) -> float:
        return min(self.viewport().width() / (WIDTH + 2 * _MARGIN + _BETWEEN), theme().text_size / 12)

    def _fit(self) -> None:
        height = (self._sheets[-1].bottom() + _BETWEEN) * self._scale if self._sheets else 0
        self.verticalScrollBar().setRange(0, max(0, round(height) - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, scrolled = self._scale, self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme().colour("grid"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.viewport().width() - WIDTH * scale) / 2, -scrolled)
            painter.scale(scale, scale)
            for sheet in self._sheets:
                painter.fillRect(sheet, PAPER.colour("paper"))
            for top, strip in self._strips:
                if -strip.height - 1 < top - scrolled / scale < self.viewport().height() / scale:
                    painter.save()
                    painter.translate(0, top)
                    strip.paint(painter)
                    painter.restore()
