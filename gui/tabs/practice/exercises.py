"""One exercise: the question, the student's marked working, and the solution a line at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from engine.document.settings.givens import KIND_TITLES, entries
from engine.document.settings.homework import HOMEWORK_FILES
from engine.document.settings.least_squares import FORM_TITLES
from engine.document.settings.practice import Answer, PracticeSettings
from engine.errors import DataError
from engine.tabs.practice.exercises import (
    ExercisesPage,
    exercises_page,
    has_own_numbers,
    sheet_on_show,
    with_next_variant,
    with_own_numbers,
    with_rows_of,
)
from engine.tabs.practice.handouts import exercise_titles
from engine.tabs.practice.links import Link, link_titles, open_link
from engine.tabs.practice.progress import chosen, with_chosen, with_next_exercise
from engine.tabs.practice.scores import MODEL_NAMES
from engine.tabs.practice.variants import LAST_SEED
from gui.state.homework import start_homework
from gui.tabs.practice.answer_form import AnswerForm
from gui.tabs.practice.exercise_plot import ExercisePlot
from gui.tabs.practice.homework_bar import HomeworkBar
from gui.tabs.practice.own_numbers import EntryField, OwnNumbers
from gui.tabs.view import View
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.dialogs import ask_what_to_open
from gui.widgets.focus import end_typing, invite_typing
from gui.widgets.text import Button, Label
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working


def _solution_caption(step: int, count: int) -> str:
    return f"Solution, line {step} of {count - 1}" if step else "Solution hidden"


class ExercisesView(View[PracticeSettings, ExercisesPage]):
    """One exercise, with its marking and its solution.

    Step 0 is the question alone, and each later step adds a line of the solution.
    """

    id = "exercises"
    title = "Exercises"
    compute = staticmethod(exercises_page)
    usual_step = 0
    settings_type = PracticeSettings

    def build(self) -> None:
        self.question = Label(wrap=True, large=not theme().presenter)
        self.own_numbers = OwnNumbers()
        self.own_numbers.typed.connect(self._type_numbers)
        self.table = WorkedTableView("The numbers")
        self.form = AnswerForm()
        self.form.answered.connect(self._answer)
        self.own_numbers.finished.connect(self.form.focus_first)
        self.plot = ExercisePlot()
        self.working = Working(sentences=not theme().presenter)
        beside = QHBoxLayout() if theme().presenter else QVBoxLayout()
        beside.addWidget(self.plot, 1)
        beside.addWidget(self.working, 1)
        panels = self._panels = QHBoxLayout()
        panels.addWidget(self.form, 1)
        panels.addLayout(beside, 1)
        panels.addStretch(0)
        column = QVBoxLayout()
        column.setSpacing(10)
        column.addWidget(self.own_numbers)
        column.addWidget(self.question)
        column.addWidget(self.table, 2)
        column.addLayout(panels, 1)
        column.addStretch(0)
        self.body.addLayout(column)
        self._build_controls()
        self.step_bar.caption = _solution_caption

    def _build_controls(self) -> None:
        add, add_more = self.controls.add, self.controls.add_more
        exercise = self.exercise = Choice("Exercise", exercise_titles())
        exercise.box.setMaximumWidth(19 * theme().text_size)
        exercise.box.setMaxVisibleItems(len(exercise.options))
        self.seed = NumberField("Variant", 0, LAST_SEED, whole=True, digits=4)
        self.slope_form = Choice("Slope", FORM_TITLES)
        self.own = Toggle("My own numbers")
        for control in (exercise, self.seed, self.slope_form, self.own):
            control.changed.connect(self._hide_solution)
        add(self.bind(exercise, chosen, with_chosen))
        self.next_button = add(self._turning("Next exercise", with_next_exercise))
        add(self.bind_field(self.seed, "seed"))
        self.new_variant = add(self._turning("New variant", with_next_variant))
        self.reveal = add(Button("Solution", self._toggle_solution))
        self.reveal.setCheckable(True)
        self.links = [
            add(Button("Open this in its tab", partial(self._open_link, index)))
            for index in range(len(MODEL_NAMES))
        ]
        add_more(self.bind_field(self.slope_form, "form"))
        add_more(self.bind(self.own, has_own_numbers, with_own_numbers))
        self.take_rows = add_more(Button("Take x and y from my data", self._take_rows))
        add_more(self._turning("Clear my answers", lambda now: now.cleared(sheet_on_show(now))))
        add_more(Button("Open a homework…", self._open_homework))
        self.homework = HomeworkBar(self.workspace)
        self.homework.finished.connect(self.form.focus_first)
        self.homework.hide()
        self.controls.add_line(self.homework)

    def draw(self, result: ExercisesPage) -> None:
        exercise, practising = result.exercise, result.hand is None
        self.exercise.set_options({name: entry.title for name, entry in result.listed.items()})
        self.exercise.box.view().setMinimumWidth(self.exercise.box.view().sizeHintForColumn(0) + 24)
        self.next_button.retitle("Next exercise" if practising else "Next question")
        self.homework.show_hand(result.hand)
        self.new_variant.setVisible(practising)
        self.reveal.setVisible(practising)
        self.step_count = 1 + len(result.solution.steps)
        self.own_numbers.show_numbers(result.entries, exercise.givens)
        self.question.say(result.complaint or result.question, "bad" if result.complaint else "ink")
        self.form.show_lines(result.sheet, result.lines, result.answers, result.marking)
        if result.picture:
            self.plot.show_picture(result.picture)
        fields = {entry.field for entry in entries(exercise.kind, self.workspace.notation) if practising}
        self.seed.setVisible(practising and self.settings.exercise in KIND_TITLES and not result.entries)
        self.slope_form.setVisible(practising and exercise.kind == "least-squares")
        self.own.setVisible(bool(fields))
        self.take_rows.setVisible("x" in fields)
        self.reveal.setEnabled(not result.complaint)
        titles = [] if result.complaint or not practising else link_titles(exercise)
        for index, button in enumerate(self.links):
            button.setVisible(index < len(titles))
            if index < len(titles):
                button.retitle(titles[index])
        if result.hand and not (result.hand.name or result.hand.student_id):
            self._focus_first()

    def draw_step(self, result: ExercisesPage, step: int) -> None:
        presenting, solution = theme().presenter, result.solution
        worked_table = solution.tables[step - 1] if step else None
        table = worked_table or (None if result.entries and not presenting else result.table)
        self.table.setVisible(table is not None)
        if table is not None:
            self.table.show_table(table)
            self.table.setMaximumWidth(round(1.3 * self.table.natural_width))
            self.table.setMaximumHeight(self.table.natural_height)
            self.table.setMinimumHeight(min(self.table.natural_height, 7 * theme().text_size))
        self.question.setVisible(not (presenting and worked_table))
        self.form.setVisible(not (presenting and step))
        self.plot.setVisible(result.picture is not None and (not step or result.picture.of_residuals))
        self.working.setVisible(step > 0)
        self._panels.setStretch(1, int(bool(step or result.picture)))
        if step:
            self.working.show_steps(solution.steps, step - 1)
        self.reveal.setChecked(step > 0)
        if presenting and step:
            self.say(solution.steps[step - 1].sentence)
        elif result.hand:
            self.say(result.status)
        elif result.marking.answered:
            self.say(result.marking.summary, "good" if result.marking.all_right else "ink")
        else:
            self.say(result.exercise.title if presenting else result.instructions, "muted")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        invite_typing(self, self._focus_first)

    def hideEvent(self, event: QHideEvent) -> None:
        end_typing(self)

    def _focus_first(self) -> None:
        if self.result and self.result.hand and not self.result.hand.student_id:
            self.homework.name.field.setFocus()
        else:
            self.form.focus_first()

    def _answer(self, answer: Answer) -> None:
        self.change("Answer a line", self.settings.with_answers([answer]))

    def _hide_solution(self) -> None:
        self.go_to_step(0)

    def _toggle_solution(self) -> None:
        self.form.commit()
        self.go_to_step(0 if self.step else -1)

    def _turning(self, label: str, changed: Callable[[PracticeSettings], PracticeSettings]) -> Button:
        return Button(label, partial(self._start_afresh, label, changed))

    def _start_afresh(self, label: str, changed: Callable[[PracticeSettings], PracticeSettings]) -> None:
        self.form.commit()
        self._hide_solution()
        self.change(label, changed(self.settings))
        self.form.focus_first()

    def _open_homework(self) -> None:
        if path := ask_what_to_open(self, "Open a homework", HOMEWORK_FILES):
            start_homework(self.workspace, path)

    def _type_numbers(self, field: EntryField, text: str) -> None:
        if givens := self.settings.own_numbers:
            try:
                self.change(
                    f"Change {field.name}",
                    replace(self.settings, own_numbers=field.entry.typed(givens, text)),
                )
            except DataError as error:
                field.refuse()
                self.say(str(error), "bad")

    def _take_rows(self) -> None:
        self._hide_solution()
        self.workspace.run(
            "Reading your data",
            partial(with_rows_of, self.document),
            partial(self.change, "Practise on my data"),
        )

    def _open_link(self, index: int) -> None:
        self.own_numbers.commit()
        self.form.commit()
        self.workspace.run("Opening the exercise", partial(open_link, self.settings, index), self._follow)

    def _follow(self, link: Link) -> None:
        self.workspace.step_aside(link.document)
        self.workspace.go_to(link.tab, link.view)
        self.workspace.announce(link.caveat)
