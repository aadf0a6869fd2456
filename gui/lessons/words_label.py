"""Drawing a scene's words. They are laid out as plain text, so nothing that a user wrote is read as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel

from engine.project.words import Span, Words
from engine.working.spoken import formula_in_words
from gui.theme import Role, theme
from gui.widgets.plot.layer import is_vector
from gui.widgets.text import unbroken_signs
from gui.widgets.typeset import Typeset, typeset

_MATHS_SIZE = 1.15  # the maths font is smaller than the text's
_TALLEST_FORMULA = 6  # lines
_GAP = "\N{NO-BREAK SPACE}"  # stretched to hold a formula

Runs = tuple[tuple[Span, Role], ...]


def runs_of(words: Words, tone: Role = "ink", bold: bool = False) -> Runs:
    """The lines as one paragraph."""
    runs: list[tuple[Span, Role]] = []
    for line in words:
        runs += [(Span("• "), tone)] * line.bullet
        runs += [(replace(span, bold=span.bold or bold), tone) for span in line.spans]
        runs.append((Span(" "), tone))
    return tuple(runs)


def _formula(span: Span, tone: Role) -> Typeset | None:
    """None if it cannot be typeset. It then stands as it was typed."""
    try:
        formula = typeset(span.text if tone == "ink" else rf"\color{{{tone}}}{{{span.text}}}", theme())
    except Exception:  # the typesetter fails in many ways on bad TeX
        return None
    return formula if formula.width > 0 and formula.height > 0 else None


@dataclass(frozen=True)
class _Inline:
    start: int
    formula: Typeset
    size: float


class _Paragraph:
    """Runs of text and formulas, wrapped to a width on shared baselines."""

    def __init__(self, runs: Runs, pixels: int, width: int, centred: bool) -> None:
        self._font = theme().font()
        self._font.setPixelSize(pixels)
        self.first_baseline = 0.0
        self._inlines: list[_Inline] = []
        self._places: list[tuple[Typeset, QRectF]] = []
        self._layout = self._styled(runs, pixels, max(width, 1))
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        self.height = round(self._wrap(max(width, 1)))

    def _styled(self, runs: Runs, pixels: int, width: int) -> QTextLayout:
        text, ranges, done = "", [], 0
        for span, tone in runs:
            style, piece = QTextCharFormat(), span.text if span.maths else unbroken_signs(span.text)
            font = theme().font(bold=span.bold)
            font.setPixelSize(pixels)
            if span.maths and (formula := _formula(span, tone)):
                size = min(pixels * _MATHS_SIZE, (width - pixels) / formula.width)
                size = max(min(size, _TALLEST_FORMULA * pixels / formula.height), 0)
                self._inlines.append(_Inline(done, formula, size))
                piece, room = _GAP, formula.width * size - QFontMetricsF(font).horizontalAdvance(_GAP)
                font.setLetterSpacing(font.SpacingType.AbsoluteSpacing, room)
            elif span.maths:
                piece = f"${piece}$"
            style.setFont(font)
            style.setForeground(theme().colour(tone))
            length = len(piece.encode("utf-16-le", "replace")) // 2  # as Qt counts
            ranges.append(each := QTextLayout.FormatRange())
            each.start, each.length, each.format = done, length, style
            text, done = text + piece, done + length
        layout = QTextLayout(text, self._font)
        layout.setFormats(ranges)
        return layout

    def _wrap(self, width: int) -> float:
        top, lines = 0.0, []
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            here = [each for each in self._inlines if 0 <= each.start - line.textStart() < line.textLength()]
            baseline = top + max([line.ascent(), *(each.formula.ascent * each.size for each in here)])
            line.setPosition(QPointF(0, baseline - line.ascent()))
            depths = ((each.formula.height - each.formula.ascent) * each.size for each in here)
            self.first_baseline = self.first_baseline or baseline
            top = baseline + max([line.descent(), *depths]) + 1
            lines.append((line, baseline, here))
        self._layout.endLayout()
        for line, baseline, here in lines:
            for each in here:
                formula, left = each.formula, line.cursorToX(each.start)[0]  # type: ignore[index]
                size = (formula.width * each.size, formula.height * each.size)
                self._places.append((formula, QRectF(left, baseline - formula.ascent * each.size, *size)))
        return top

    def paint(self, painter: QPainter) -> None:
        self._layout.draw(painter, QPointF())
        for formula, place in self._places:
            (formula.paint_on_paper if is_vector(painter) else formula.renderer.render)(painter, place)


class WordsLabel(QLabel):
    """A paragraph with bold words and formulas. Its `text` is the same words, with formulas as TeX."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self._shown: tuple[Sequence[Runs], int, bool] = ([()], 1, False)
        self._paragraphs: dict[tuple[int, int], _Paragraph] = {}

    def show_runs(self, runs: Runs, pixels: int, *, centred: bool = False, room_for: Runs = ()) -> None:
        """It is as high as `room_for` too, so that nothing moves when that takes its place."""
        self._shown, self._paragraphs = ([runs, room_for] if room_for else [runs], pixels, centred), {}
        self.setText("".join(span.text for span, _ in runs).strip())
        self.updateGeometry()
        self.update()

    def in_words(self) -> str:
        spans = (span for span, _ in self._shown[0][0])
        return "".join(formula_in_words(span.text) if span.maths else span.text for span in spans).strip()

    def _paragraph(self, index: int, width: int) -> _Paragraph:
        if (index, width) not in self._paragraphs:
            versions, pixels, centred = self._shown
            self._paragraphs[index, width] = _Paragraph(versions[index], pixels, width, centred)
        return self._paragraphs[index, width]

    def heightForWidth(self, width: int) -> int:
        return max(self._paragraph(index, width).height for index in range(len(self._shown[0])))

    @property
    def first_baseline(self) -> int:
        return round(self._paragraph(0, self.width()).first_baseline)

    def sizeHint(self) -> QSize:
        return QSize(20 * self._shown[1], self._shown[1])

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self._shown[1])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(0, max(self.height() - self.heightForWidth(self.width()), 0) // 2)
            self._paragraph(0, self.width()).paint(painter)
