"""A typeset formula that wraps to its width."""

import time
from typing import ClassVar
from weakref import WeakSet

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget
from shiboken6 import isValid

from engine.working.spoken import formula_in_words
from gui.theme import theme
from gui.widgets.typeset import Typeset, arrange, typeset, typeset_lines

_TURN = 0.025  # seconds of typesetting before the window gets to breathe


class FormulaLabel(QWidget):
    """A typeset formula that wraps to its width.

    A newline in the TeX is a place where the line may break; a blank line is a forced break.
    Typesetting costs about 20 ms for each new piece, so numbers that change every frame belong in a label.
    """

    _turn_ends: ClassVar[float | None] = None
    _waiting: ClassVar["WeakSet[FormulaLabel]"] = WeakSet()

    def __init__(self, tex: str = "", size: float = 1.25) -> None:
        super().__init__()
        self.tex = ""
        self._size = theme().text_size * (min(size, 1.15) if theme().presenter else size)
        self._lines: list[list[Typeset]] = []
        self._picture: QPixmap | None = None
        # Not 1 ms, since Windows gives a program only a few timers that short.
        self._retry = QTimer(self, singleShot=True, interval=0)
        self._retry.timeout.connect(self._typeset)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_tex(tex)

    @property
    def pending(self) -> bool:
        return self._retry.isActive()

    @staticmethod
    def any_pending() -> bool:
        return any(isValid(formula) for formula in FormulaLabel._waiting)

    def set_tex(self, tex: str) -> None:
        if tex != self.tex:
            self.tex = tex
            self._typeset()

    def in_words(self) -> str:
        return formula_in_words(self.tex)

    def _typeset(self) -> None:
        self._picture = None
        self.update()
        if FormulaLabel._turn_ends is None:
            FormulaLabel._turn_ends = time.perf_counter() + _TURN
            QTimer.singleShot(0, FormulaLabel._end_turn)
        for piece in filter(str.strip, self.tex.split("\n")):
            if time.perf_counter() > FormulaLabel._turn_ends:
                self._retry.start()
                FormulaLabel._waiting.add(self)
                return
            typeset(piece, theme())  # cached, so the next turn goes on from here
        self._retry.stop()
        FormulaLabel._waiting.discard(self)
        self._lines = typeset_lines(self.tex, theme())
        self.updateGeometry()

    @staticmethod
    def _end_turn() -> None:
        FormulaLabel._turn_ends = None

    def _places(self, width: float) -> list[tuple[Typeset, QRectF]]:
        return arrange(self._lines, self._size, width)

    def heightForWidth(self, width: int) -> int:
        return round(max((place.bottom() + 1 for _, place in self._places(width)), default=0))

    def sizeHint(self) -> QSize:
        width = round(max((place.right() + 1 for _, place in self._places(1e6)), default=0))
        return QSize(width, self.heightForWidth(width))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pending:
            return  # the pieces in hand hold the old numbers
        ratio = self.devicePixelRatioF()
        if self._picture is None or self._picture.size() != self.size() * ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(theme().colour("paper", 0))
            with QPainter(self._picture) as painter:
                for piece, place in self._places(self.width()):
                    piece.renderer.render(painter, place)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
