"""Blocks cut into strips: the pieces of a printed page that cannot be broken. Lengths are in pixels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption

from engine.export.printed_table import PrintedTable, printed
from engine.working.blocks import Heading, Paragraph
from engine.working.steps import Step, WorkedTable
from gui.theme import PAPER, Role
from gui.widgets.typeset import arrange, typeset_lines

WIDTH = 660

_TEXT, _TABLE_TEXT, _FORMULA = 13, 11, 16
_HEADINGS = {1: 24, 2: 17, 3: 14}
_PADDING = 9
_INDENT = 16


@dataclass(frozen=True)
class Strip:
    """A piece of a printed page that cannot be broken.

    `paint` draws with the strip's corner at the origin. `header` goes before it at the top of a page.
    """

    height: float
    paint: Callable[[QPainter], None]
    gap: float = 0.0  # above it, except at the top of a page
    keep_with_next: bool = False
    header: "Strip | None" = None


def page_font(size: int, bold: bool = False) -> QFont:
    font = PAPER.font(bold=bold)
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # hinting spaces print unevenly
    font.setFeature(QFont.Tag("liga"), 0)  # or a search of the PDF for "fit" finds nothing
    return font


def rule(painter: QPainter, y: float, width: float = WIDTH, colour: Role = "border") -> None:
    painter.setPen(QPen(PAPER.colour(colour), 0.7))
    painter.drawLine(QLineF(0, y, width, y))


def _lines(text: str, font: QFont, tone: Role, gap: float, lead: str = "") -> list[Strip]:
    layout = QTextLayout(" ".join(filter(None, (lead, text))).replace("\n", "\u2028"), font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    if lead:
        bold = QTextLayout.FormatRange()
        bold.start, bold.length, style = 0, len(lead.encode("utf-16-le")) // 2, QTextCharFormat()
        style.setFontWeight(QFont.Weight.Bold)
        style.setForeground(PAPER.colour(tone))
        bold.format = style
        layout.setFormats([bold])
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(WIDTH)
    layout.endLayout()

    def paint(index: int, painter: QPainter) -> None:
        painter.setPen(PAPER.colour("ink" if lead else tone))
        layout.lineAt(index).draw(painter, QPointF())

    count, height = layout.lineCount(), 1.4 * font.pixelSize()
    # Neither a first nor a last line is left alone on a page.
    return [
        Strip(height, partial(paint, index), 0 if index else gap, count > 1 and index in (0, count - 2))
        for index in range(count)
    ]


def _kept(strips: list[Strip]) -> list[Strip]:
    return [replace(strip, keep_with_next=True) for strip in strips]


def heading_strips(heading: Heading) -> list[Strip]:
    size = _HEADINGS[heading.level]
    strips = _lines(heading.text, page_font(size, bold=True), "ink", 1.2 * size)
    return _kept([*strips, Strip(2, partial(rule, y=0))] if heading.level == 2 else strips)


def paragraph_strips(paragraph: Paragraph) -> list[Strip]:
    return _lines(paragraph.text, page_font(_TEXT), paragraph.tone, 7, paragraph.lead)


def step_strips(step: Step) -> list[Strip]:
    places = arrange(typeset_lines(step.tex, PAPER), _FORMULA, WIDTH - _INDENT)

    def paint(painter: QPainter) -> None:
        for piece, place in places:
            piece.paint_on_paper(painter, place.translated(_INDENT, 0))

    strips = _lines(step.title, page_font(_TEXT, bold=True), "ink", 11)
    strips.append(Strip(max((place.bottom() for _, place in places), default=0), paint, 4))
    strips += _lines(step.sentence, page_font(_TEXT), "muted", 4) if step.sentence else []
    return [*_kept(strips[:-1]), strips[-1]]


def table_strips(worked: WorkedTable) -> Iterator[Strip]:
    """A table that is wider than the page is printed in parts, since numbers are never cut."""
    table = printed(worked)
    widths = [_column_width(table, index) for index in range(len(table.headings))]
    parts = [[0]] if widths else []
    for index in range(1, len(widths)):
        if sum(widths[column] for column in (*parts[-1], index)) > WIDTH:
            parts.append([0])
        parts[-1].append(index)
    for part in parts:
        line = partial(_table_line, [(index, widths[index], table.on_left[index]) for index in part])
        header = replace(line(table.headings, True), gap=10, keep_with_next=True)
        lines = [line(cells, False) for cells in table.body] + [line(cells, True) for cells in table.footer]
        yield header
        for index, strip in enumerate(lines):
            keep = index < len(lines) - 1 and (len(lines) <= 14 or not 2 <= index < len(table.body) - 2)
            yield replace(strip, header=header, keep_with_next=keep)
    yield Strip(0, lambda _: None, gap=4)


def _column_width(table: PrintedTable, index: int) -> float:
    plain, bold = (QFontMetricsF(page_font(_TABLE_TEXT, heavy)) for heavy in (False, True))
    widths = [plain.horizontalAdvance(line[index]) for line in table.body]
    widths += [bold.horizontalAdvance(line[index]) for line in table.footer]
    widths.append(min(bold.size(0, table.headings[index]).width(), 130))
    return min(max(*widths, 24) + 2 * _PADDING + 2, WIDTH / 2)


def _table_line(columns: list[tuple[int, float, bool]], cells: list[str], bold: bool) -> Strip:
    font = page_font(_TABLE_TEXT, bold)
    metrics, boxes, left = QFontMetricsF(font), [], 0.0
    for index, width, on_left in columns:
        box, text = QRectF(left + _PADDING, 3, width - 2 * _PADDING, 1000), cells[index]
        words_fit = all(metrics.horizontalAdvance(word) <= box.width() for word in text.split())
        wrap = Qt.TextFlag.TextWordWrap if words_fit else Qt.TextFlag.TextWrapAnywhere
        flags = wrap.value | (Qt.AlignmentFlag.AlignLeft if on_left else Qt.AlignmentFlag.AlignRight).value
        box.setHeight(max(metrics.boundingRect(box, flags, text).height(), metrics.height()))
        boxes.append((box, flags | Qt.TextFlag.TextDontClip.value, text))
        left += width
    height = max(box.height() for box, _, _ in boxes) + 6

    def paint(painter: QPainter) -> None:
        if bold:
            painter.fillRect(QRectF(0, 0, left, height), PAPER.colour("panel"))
        rule(painter, height, left, "border" if bold else "grid")
        painter.setFont(font)
        painter.setPen(PAPER.colour("ink"))
        for box, flags, text in boxes:
            painter.drawText(box, flags, text)

    return Strip(height, paint)
