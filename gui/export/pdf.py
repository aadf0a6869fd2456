"""Blocks as A4 pages of PDF, with text, formulas and figures as vectors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtWidgets import QWidget

from engine.progress import report_progress
from engine.working.blocks import Block, Figure, Heading, PageBreak, Pages, Paragraph, WritingSpace
from engine.working.steps import Step, WorkedTable
from gui.export.figures import figure_size
from gui.export.strips import (
    WIDTH,
    Strip,
    heading_strips,
    page_font,
    paragraph_strips,
    rule,
    step_strips,
    table_strips,
)
from gui.theme import PAPER
from gui.widgets.pictures import paint_picture

_DPI = 96
_LEFT, _TOP, _HEIGHT = 67, 60, 980
_RULED = 28

Page = list[tuple[float, Strip]]


def record_picture(widget: QWidget) -> QPicture:
    picture = QPicture()
    with QPainter(picture) as painter:
        paint_picture(widget, painter)
    return picture


def pdf(pages: Pages, figures: Mapping[Figure, QPicture]) -> bytes:
    sheets = [page for section in sections(pages.blocks, figures) for page in _paginate(section)]
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DPI)
    writer.setTitle(pages.title)
    writer.setCreator("Regression Lab")
    with QPainter(writer) as painter:
        for index, page in enumerate(sheets):
            report_progress(0.8 + 0.2 * index / len(sheets))
            if index:
                writer.newPage()
            foot = Strip(0, partial(_paint_foot, pages.title, f"{index + 1} of {len(sheets)}"))
            for top, strip in [*page, (_HEIGHT + 20, foot)]:
                painter.save()
                painter.translate(_LEFT, _TOP + top)
                strip.paint(painter)
                painter.restore()
    return bytes(buffer.data().data())


def sections(blocks: Sequence[Block], figures: Mapping[Figure, QPicture]) -> Iterator[list[Strip]]:
    """The strips between one page break and the next."""
    strips: list[Strip] = []
    lone_half: list[Figure] = []
    for index, block in enumerate(blocks):
        report_progress(0.8 * index / len(blocks))
        beside, lone_half = lone_half, []
        match block:
            case Heading():
                strips += heading_strips(block)
            case Paragraph():
                strips += paragraph_strips(block)
            case Step():
                strips += step_strips(block)
            case WorkedTable():
                if index and isinstance(blocks[index - 1], Paragraph):  # it introduces the table
                    strips[-1:] = [replace(strip, keep_with_next=True) for strip in strips[-1:]]
                strips += table_strips(block)
            case Figure(half=True) if beside:
                strips[-1] = _figure_strip([*beside, block], figures)
            case Figure():
                strips.append(_figure_strip([block], figures))
                lone_half = [block] if block.half else []
            case WritingSpace(lines):
                strips += [Strip(_RULED, partial(rule, y=_RULED))] * lines
            case PageBreak():
                yield strips
                strips = []
    yield strips


def _figure_strip(row: list[Figure], figures: Mapping[Figure, QPicture]) -> Strip:
    size = figure_size(row[0])
    scale = WIDTH / size.width() / (2 if row[0].half else 1)

    def paint(painter: QPainter) -> None:
        for index, figure in enumerate(row):
            picture = figures[figure]
            painter.save()
            painter.translate(index * WIDTH / 2, 0)
            # Qt replays a picture at the size in inches that it had on the screen.
            painter.scale(scale * picture.logicalDpiX() / _DPI, scale * picture.logicalDpiY() / _DPI)
            painter.drawPicture(0, 0, picture)
            painter.restore()

    return Strip(size.height() * scale, paint, 10)


def _paginate(strips: list[Strip]) -> Iterator[Page]:
    page: Page = []
    used = 0.0
    for index, strip in enumerate(strips):
        starts_group = not (index and strips[index - 1].keep_with_next)
        needed = _group_height(strips, index) if starts_group else strip.gap + strip.height
        if page and strip.height and used + needed > _HEIGHT:
            yield page
            page, used = ([(0.0, strip.header)], strip.header.height) if strip.header else ([], 0)
        used += strip.gap if page else 0
        page.append((used, strip))
        used += strip.height
    if page:
        yield page


def _group_height(strips: list[Strip], start: int) -> float:
    height = 0.0
    for strip in strips[start : start + 60]:
        height += strip.gap + strip.height
        if not strip.keep_with_next:
            break
    return height


def _paint_foot(title: str, number: str, painter: QPainter) -> None:
    painter.setFont(page_font(10))
    painter.setPen(PAPER.colour("muted"))
    title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, WIDTH - 100)
    painter.drawText(QRectF(0, 0, WIDTH, 16), Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(QRectF(0, 0, WIDTH, 16), Qt.AlignmentFlag.AlignRight, number)
