"""The lines that the student fills in, each with its mark."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from engine.document.settings.practice import Answer
from engine.tabs.practice.lines import AnswerLine
from engine.tabs.practice.marking import Mark, Marking, Verdict
from engine.tabs.practice.typed import LONGEST
from gui.theme import Role, theme
from gui.widgets.controls import Segmented
from gui.widgets.keys import ENTER
from gui.widgets.screen_reader import read_out
from gui.widgets.text import RIGHT, Button, Label, restyle

_LOOKS: dict[Verdict, tuple[str, Role]] = {
    "blank": ("", "muted"),
    "unreadable": ("", "warning"),
    "recorded": ("", "muted"),
    "right": ("✓", "good"),
    "carried": ("(✓)", "good"),
    "rough": ("≈", "warning"),
    "wrong": ("✗", "bad"),
}


class AnswerRow(QWidget):
    """One line of the answer form. `inputs` are what the keyboard can reach, in order."""

    answered = Signal(object)  # an Answer
    moved = Signal(int)  # on to the next row (1), or back (−1)

    def __init__(self, sheet: str, line: AnswerLine) -> None:
        super().__init__()
        self.line, self.answer = line, Answer(sheet, line.key)
        self.mark = Mark("blank")
        self.inputs: list[QWidget] = []
        self.sign = Label(heading=True)
        self.sign.setFixedWidth(round(1.9 * theme().text_size))
        self.message, self.hint = Label(wrap=True), Label(line.hint, "accent", wrap=True)
        self.hint_button = Button("Hint", self.toggle_hint, name=f"Hint for {line.label}", quiet=True)
        self.hint_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # "?" is the keyboard's route
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(2)
        self.top = QHBoxLayout()
        self.top.setSpacing(5)
        self.column.addLayout(self.top)

    def _finish(self, *inputs: QWidget) -> None:
        self.inputs = list(inputs)
        for widget in inputs:
            widget.installEventFilter(self)
        if theme().presenter or not self.line.hint:
            self.hint_button.hide()
        for label in (self.hint, self.message):
            self.column.addWidget(label)
            label.hide()

    def toggle_hint(self) -> None:
        self._send(self.typed(), bool(self.line.hint) and not self.answer.hinted)

    def typed(self) -> str:
        return self.answer.text

    def _send(self, text: str, hinted: bool) -> None:
        answer = Answer(self.answer.sheet, self.answer.line, text, hinted)
        if answer != self.answer:
            self.answer = answer
            self.answered.emit(answer)

    def commit(self) -> None:
        self._send(self.typed(), self.answer.hinted)

    def show_answer(self, answer: Answer, mark: Mark) -> None:
        if mark.verdict != "blank" and self.isVisible() and mark != self.mark:
            read_out(self, f"{mark.verdict}. {mark.message}")  # the keyboard has gone on to the next line
        self.answer, self.mark = answer, mark
        sign, tone = _LOOKS[mark.verdict]
        self.sign.say(sign, tone)
        self.message.say_or_hide(mark.message, "muted" if mark.accepted else tone)
        self.hint.setVisible(answer.hinted)
        for widget in self.inputs:
            widget.setAccessibleDescription(
                "" if mark.verdict == "blank" else f"{mark.verdict}. {mark.message}"
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.text() == "?":
            self.toggle_hint()
        elif event.key() in ENTER:
            if isinstance(watched, Button):
                watched.click()
            self.commit()
            self.moved.emit(1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.commit()
            self.moved.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            return False
        return True


class NumberRow(AnswerRow):
    def __init__(self, sheet: str, line: AnswerLine, label_width: int) -> None:
        super().__init__(sheet, line)
        label = Label(f"{line.label} =")
        label.setFixedWidth(label_width)
        label.setAlignment(RIGHT)
        self.field = QLineEdit(maxLength=LONGEST)
        self.field.setAccessibleName(line.label)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.setMinimumWidth(round(7.5 * theme().text_size))
        self.field.setMaximumWidth(12 * theme().text_size)  # where there is room, for a sum
        self.field.editingFinished.connect(self.commit)
        for widget in (label, self.field, self.sign, self.hint_button):
            self.top.addWidget(widget, 100 * (widget is self.field))
        self.top.addStretch(1)
        self._finish(self.field)

    def typed(self) -> str:
        return self.field.text().strip()

    def _send(self, text: str, hinted: bool) -> None:
        self.field.setModified(False)
        super()._send(text, hinted)

    def show_answer(self, answer: Answer, mark: Mark) -> None:
        super().show_answer(answer, mark)
        # Marks can arrive while the next line is being typed.
        if not self.field.isModified() and self.typed() != answer.text:
            self.field.setText(answer.text)
        restyle(self.field, "invalid", mark.verdict in ("wrong", "unreadable"))


class ChoiceRow(AnswerRow):
    def __init__(self, sheet: str, line: AnswerLine) -> None:
        super().__init__(sheet, line)
        self.options = Segmented(line.label, {option.key: option.text for option in line.options})
        self.options.changed.connect(self.commit)
        self.top.setContentsMargins(0, 6, 0, 0)
        self.top.addWidget(Label(line.label, wrap=True), 1)
        self.top.addWidget(self.sign)
        self.top.addWidget(self.hint_button)
        self.column.addWidget(self.options)
        self._finish(*self.options.buttons.values())

    def typed(self) -> str:
        return str(self.options.value or "")

    def show_answer(self, answer: Answer, mark: Mark) -> None:
        super().show_answer(answer, mark)
        self.options.show_value(answer.text)


class AnswerForm(QScrollArea):
    """The lines that the student fills in.

    Its rows last as long as the exercise does, so that marking never moves the focus.
    """

    answered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Your working")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMaximumWidth(42 * theme().text_size)
        self.rows: dict[str, AnswerRow] = {}
        self._built_for: object = None
        self._scroll_soon = QTimer(self, singleShot=True, interval=0)
        self._scroll_soon.timeout.connect(self._scroll_to_focus)
        self.verticalScrollBar().rangeChanged.connect(self._scroll_to_focus)

    def show_lines(
        self, sheet: str, lines: Sequence[AnswerLine], answers: Mapping[str, Answer], marking: Marking
    ) -> None:
        wanted = (sheet, [(line.key, line.label, line.hint, line.options) for line in lines])
        if wanted != self._built_for:
            self._built_for = wanted
            self._build(sheet, lines)
        for key, row in self.rows.items():
            row.show_answer(answers.get(key, Answer(sheet, key)), marking.marks[key])

    def _build(self, sheet: str, lines: Sequence[AnswerLine]) -> None:
        had_focus = self.hasFocus() or any(
            widget.hasFocus() for row in self.rows.values() for widget in row.inputs
        )
        for row in self.rows.values():
            row.blockSignals(True)  # losing the focus would make it answer in the middle of drawing
        if old_page := self.takeWidget():
            old_page.deleteLater()
        metrics = QFontMetrics(theme().font())
        widths = [metrics.horizontalAdvance(f"{line.label} = ") for line in lines if not line.options]
        self.rows = {
            line.key: ChoiceRow(sheet, line) if line.options else NumberRow(sheet, line, max(widths))
            for line in lines
        }
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 6, 0)
        column.setSpacing(3)
        for row in self.rows.values():
            row.answered.connect(self.answered)
            row.moved.connect(self._move)
            column.addWidget(row)
        column.addStretch(1)
        self.setWidget(page)
        self.setMinimumWidth(page.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width())
        for earlier, later in pairwise([self, *(each for row in self.rows.values() for each in row.inputs)]):
            QWidget.setTabOrder(earlier, later)
        if had_focus:
            self.focus_first()

    def commit(self) -> None:
        """Hand in whatever is half typed. A click on a button leaves the focus in the field."""
        for row in list(self.rows.values()):
            row.commit()

    def focus_first(self) -> None:
        """The first line that is still blank. Until there are lines, the form keeps the focus for them."""
        rows = sorted(self.rows.values(), key=lambda row: bool(row.typed()))
        (rows[0].inputs[0] if rows else self).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the form scrolls with its focus, and PageDown steps through the solution

    def _move(self, by: int) -> None:
        rows = list(self.rows.values())
        place = next(index for index, row in enumerate(rows) if row is self.sender()) + by
        if 0 <= place < len(rows):
            rows[place].inputs[0].setFocus(Qt.FocusReason.TabFocusReason)
        self._scroll_soon.start()

    def _scroll_to_focus(self) -> None:
        for row in self.rows.values():
            if any(widget.hasFocus() for widget in row.inputs):
                self.ensureWidgetVisible(row, 0, theme().text_size)
