"""TeX into pictures."""

import re
import threading
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from gui.theme import Theme

_SIZE = 20
_GAP = 0.3
_one_at_a_time = threading.Lock()  # the font is read through one shared buffer


@dataclass(frozen=True, eq=False)
class Typeset:
    """A typeset formula. Lengths are in units of the font size."""

    svg: str
    renderer: QSvgRenderer
    width: float
    height: float
    ascent: float
    leads_with_sign: bool  # which brings its own space

    def paint_on_paper(self, painter: QPainter, place: QRectF) -> None:
        """In a PDF, `renderer` would outline each glyph with its unseen pen, and all would look bold."""
        svg = self.svg.replace("<svg ", '<svg stroke-width="0" ', 1)
        QSvgRenderer(QByteArray(svg.encode())).render(painter, place)


def load_typesetter() -> None:
    """Takes a fifth of a second, so the app does it in the background once the window is up."""
    import ziamath

    ziamath.config.svg2 = False  # Qt draws only fragments of SVG 2's reused glyphs


@lru_cache(maxsize=2000)
def typeset(tex: str, theme: Theme) -> Typeset:
    load_typesetter()
    import ziamath

    tex = re.sub(r"\\color\{(\w+)\}", lambda concept: rf"\color{{{theme.hex(concept[1])}}}", tex)  # type: ignore[arg-type]
    with _one_at_a_time:
        svg = ziamath.Latex(tex, size=_SIZE, color=theme.hex("ink")).svg()
    svg = svg.replace('fill="black"', f'fill="{theme.hex("ink")}"')  # an overline ignores the colour
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    box, sign = renderer.viewBoxF(), tex.lstrip(" {}").startswith(("=", "+", "-", r"\approx"))
    return Typeset(svg, renderer, box.width() / _SIZE, box.height() / _SIZE, -box.top() / _SIZE, sign)


def typeset_lines(tex: str, theme: Theme) -> list[list[Typeset]]:
    """A newline is a place where the line may break; a blank line is a forced break."""
    lines = [line.split("\n") for line in tex.split("\n\n")]
    return [[typeset(piece, theme) for piece in line if piece.strip()] for line in lines]


def arrange(lines: list[list[Typeset]], size: float, width: float) -> list[tuple[Typeset, QRectF]]:
    """Wrap the pieces to a width, on shared baselines. The font shrinks only if one piece is too wide."""
    widest = max((piece.width for line in lines for piece in line), default=1.0)
    size = min(size, max(width, 1) / widest)
    rows: list[list[tuple[Typeset, float]]] = []
    for line in lines:
        left = 0.0
        for index, piece in enumerate(line):
            if index == 0 or (left + piece.width) * size > width:
                left = min(1.0, width / size - piece.width) if index else 0.0
                rows.append([])
            elif not piece.leads_with_sign:
                left = min(left + _GAP, width / size - piece.width)
            rows[-1].append((piece, left))
            left += piece.width
    places, top = [], 0.0
    for row in rows:
        baseline = top + max(piece.ascent for piece, _ in row)
        for piece, left in row:
            place = QRectF(
                left * size, (baseline - piece.ascent) * size, piece.width * size, piece.height * size
            )
            places.append((piece, place))
        top = baseline + max(piece.height - piece.ascent for piece, _ in row) + _GAP
    return places
