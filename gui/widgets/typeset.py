"""TeX into pictures."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer

from gui.theme import Theme

_SIZE = 20


@dataclass(frozen=True, eq=False)
class Typeset:
    """Lengths are in units of the font size."""

    svg: str
    renderer: QSvgRenderer
    width: float
    height: float
    ascent: float


def load_typesetter() -> None:
    """Takes a fifth of a second, so the app does it in the background once the window is up."""
    import ziamath

    ziamath.config.svg2 = False  # Qt draws only fragments of SVG 2's reused glyphs


@lru_cache(maxsize=2000)
def typeset(tex: str, theme: Theme) -> Typeset:
    load_typesetter()
    import ziamath

    tex = re.sub(r"\\color\{(\w+)\}", lambda concept: rf"\color{{{theme.hex(concept[1])}}}", tex)  # type: ignore[arg-type]
    svg = ziamath.Latex(tex, size=_SIZE, color=theme.hex("ink")).svg()
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    box = renderer.viewBoxF()
    return Typeset(svg, renderer, box.width() / _SIZE, box.height() / _SIZE, -box.top() / _SIZE)
