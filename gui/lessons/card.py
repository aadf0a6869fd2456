"""A scene that is not a view: a title, a few lines, a formula, a picture."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.errors import DataError
from engine.project.words import Span, WordsLine
from gui.lessons.pictures import picture_of
from gui.lessons.player import Player
from gui.lessons.words_label import Runs, WordsLabel, runs_of
from gui.state.guard import guarded
from gui.theme import Role, theme
from gui.widgets.screen_reader import Narrator

# Sizes, in units of the text's usual size.
_MARGIN, _HEADING, _TITLE, _FORMULA = 2.0, 1.7, 2.5, 1.3
_TEXT_SIZES = (1.6, 1.45, 1.3, 1.15, 1.0, 0.85, 0.7, 0.55, 0.4)  # the largest that fits is taken
_PICTURE_SHARE = 0.55


@dataclass(frozen=True)
class _Row:
    runs: Runs
    shown: bool = True
    bullet: bool = False
    formula: bool = False


def _row(line: WordsLine, tone: Role, shown: bool) -> _Row:
    return _Row(runs_of((WordsLine(line.spans),), tone), shown, line.bullet, line.is_formula)


class Card(QWidget):
    """The screen of a scene that is words and a picture. It stands in place of the tabs.

    Lines that are still to come have their room from the start, so that nothing moves when they appear.
    """

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.setAccessibleName("The lesson's card")
        self.heading = WordsLabel()
        self.heading.setParent(self)
        self._labels: list[WordsLabel] = []
        self._marks: list[QRect] = []  # the rule under the heading, then the bullets
        self._content, self._picture, self._picture_fault = b"", QImage(), ""
        self._picture_place = QRect()
        self._narrator = Narrator(self, self._shown_words)
        player.changed.connect(self._arrange)
        player.words_changed.connect(self._arrange)
        self.hide()

    def _shown_words(self) -> str:
        return "\n".join(label.in_words() for label in (self.heading, *self._labels) if label.isVisible())

    def _rows(self) -> list[_Row]:
        player, words = self._player, self._player.words
        rows = [_row(line, "ink", index <= player.step) for index, line in enumerate(words.note)]
        rows += [_row(line, "accent", player.step + 1 >= len(words.note)) for line in words.question]
        rows += [_row(line, "good", player.revealed) for line in words.answer]
        return rows + [_Row(((Span(self._picture_fault), "bad"),))] * bool(self._picture_fault)

    def _load_picture(self, content: bytes) -> None:
        if content is not self._content:
            self._content, self._picture, self._picture_fault = content, QImage(), ""
            try:
                self._picture = picture_of(content) if content else QImage()
            except DataError as error:
                self._picture_fault = f"The picture cannot be shown. {error}"

    def _arrange(self) -> None:
        scene = self._player.scene
        if not (scene and self._player.on_card):
            return
        self._load_picture(scene.picture)
        unit = theme().text_size if theme().presenter else max(min(self.width() / 43, self.height() / 30), 10)
        margin = round(_MARGIN * unit)
        room = self.rect().adjusted(margin, margin // 2, -margin, -margin // 2)
        pixels = round(unit * (_TITLE if scene.card == "title" else _HEADING))
        self.heading.show_runs(runs_of(self._player.words.title, bold=True), pixels)
        head, rows = self.heading.heightForWidth(room.width()), self._rows()
        while len(self._labels) < len(rows):
            self._labels.append(WordsLabel())
            self._labels[-1].setParent(self)
        body = self._beside_picture(room.adjusted(0, head + round(1.8 * unit), 0, 0), bool(rows), margin // 2)
        for size in _TEXT_SIZES[1:] if scene.card == "title" else _TEXT_SIZES:
            if (places := self._set_rows(rows, body, round(size * unit)))[-1].bottom() <= body.bottom():
                break
        drop = max(body.bottom() - places[-1].bottom(), 0) // 3
        head_drop = drop if scene.card == "title" and self._picture.isNull() else 0
        self.heading.setGeometry(room.left(), room.top() + head_drop, room.width(), head)
        rule = QRect(room.left(), self.heading.geometry().bottom() + round(unit / 3), 3 * margin, margin // 8)
        self._marks = [rule]
        self._place_rows(rows, [place.translated(0, drop) for place in places], round(size * unit))
        self.update()
        self._narrator.changed()

    def _beside_picture(self, room: QRect, with_text: bool, gap: int) -> QRect:
        """Places the picture, and returns what is left. A wide one goes under the text."""
        if self._picture.isNull():
            return room
        size, text, frame = self._picture.size(), QRect(room), QRect(room)
        if with_text and size.width() * room.height() > 1.2 * size.height() * room.width():
            frame.setTop(room.bottom() - round(_PICTURE_SHARE * room.height()))
            text.setBottom(frame.top() - gap)
        elif with_text:
            frame.setLeft(room.right() - round(_PICTURE_SHARE * room.width()))
            text.setRight(frame.left() - gap)
        self._picture_place.setSize(size.scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
        self._picture_place.moveCenter(frame.center())
        return text

    def _set_rows(self, rows: list[_Row], room: QRect, pixels: int) -> list[QRect]:
        places: list[QRect] = []
        top = room.top()
        for row, label in zip(rows, self._labels, strict=False):
            indent = pixels * row.bullet
            label.show_runs(
                row.runs, round(pixels * _FORMULA) if row.formula else pixels, centred=row.formula
            )
            height = label.heightForWidth(room.width() - indent)
            top += pixels // 3 * (row.formula and bool(places))
            places.append(QRect(room.left() + indent, top, room.width() - indent, height))
            top += height + round((1 if row.formula else 0.65) * pixels)
        return places or [QRect(room.topLeft(), room.topLeft())]

    def _place_rows(self, rows: list[_Row], places: list[QRect], pixels: int) -> None:
        for index, label in enumerate(self._labels):
            label.setVisible(index < len(rows) and rows[index].shown)
        for row, label, place in zip(rows, self._labels, places, strict=False):
            label.setGeometry(place)
            if row.bullet and row.shown:
                side, top = pixels // 3, place.top() + label.first_baseline - pixels // 2
                self._marks.append(QRect(place.left() - pixels, top, side, side))

    @guarded()
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for mark in self._marks:
                painter.fillRect(mark, theme().colour("fit"))
            if not self._picture.isNull():
                painter.drawImage(self._picture_place, self._picture)
