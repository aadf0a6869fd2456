from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from engine.document.settings.givens import Givens, Kind
from engine.document.settings.homework import Homework, HomeworkQuestion
from engine.document.settings.least_squares import Form

Handout = Literal[
    "exercise-1", "exercise-2", "exercise-3", "exercise-4", "exercise-5", "exercise-6",
    "h-and-t", "two-points", "all-the-metrics", "house-price", "dot-product", "penalties",
    "errors-cancel", "closing-questions",
]  # fmt: skip
Task = Literal["paper", "homework", "marking"]


@dataclass(frozen=True)
class Answer:
    """What was typed or chosen for one line of one `sheet`, and whether its hint is showing."""

    sheet: str
    line: str
    text: str = ""
    hinted: bool = False


@dataclass(frozen=True)
class WorksheetSettings:
    """The choices for a set of worksheets, or for a homework.

    The sheets are the variants from `seed` on. A `worked` key has whole solutions, not only answers.
    `marks` is for a homework, as are `hints` and `marking`.
    """

    kinds: tuple[Kind, ...] = ("least-squares", "metrics", "descent")
    count: int = 4
    seed: int = 1
    worked: bool = False
    task: Task = "paper"
    title: str = ""
    points_to_practice: bool = False
    marks: tuple[HomeworkQuestion, ...] = ()
    hints: bool = True
    marking: bool = False

    def question(self, kind: Kind) -> HomeworkQuestion:
        return next((each for each in self.marks if each.kind == kind), HomeworkQuestion(kind))

    def with_marks(self, kind: Kind, marks: int) -> "WorksheetSettings":
        others = (each for each in self.marks if each.kind != kind)
        return replace(self, marks=(*others, HomeworkQuestion(kind, marks)))


@dataclass(frozen=True)
class PracticeSettings:
    """The Practice tab's choices.

    An `exercise` that names a kind is its variant `seed`. `own_numbers` stand in for the given ones.
    `homeworks` are those that the student has opened. A `question` of one shows in place of the exercise.
    """

    exercise: Handout | Kind = "exercise-2"
    seed: int = 1
    form: Form = "deviations"
    own_numbers: Givens | None = None
    answers: tuple[Answer, ...] = ()
    worksheets: WorksheetSettings = WorksheetSettings()
    homeworks: tuple[Homework, ...] = ()
    question: str = ""

    def answers_on(self, sheet: str) -> dict[str, Answer]:
        return {answer.line: answer for answer in self.answers if answer.sheet == sheet}

    def typed_on(self, sheet: str) -> dict[str, str]:
        return {answer.line: answer.text for answer in self.answers if answer.sheet == sheet and answer.text}

    def with_homework(self, homework: Homework) -> "PracticeSettings":
        """Turned to its first question. Opening one again keeps its answers."""
        others = (each for each in self.homeworks if each.key != homework.key)
        return replace(self, homeworks=(*others, homework), question=homework.name_of(homework.questions[0]))

    def with_answers(self, answers: Iterable[Answer]) -> "PracticeSettings":
        """Each replaces any earlier answer to its line."""
        latest = {(answer.sheet, answer.line): answer for answer in (*self.answers, *answers)}
        kept = [answer for answer in latest.values() if answer.text or answer.hinted]
        return replace(self, answers=tuple(kept))

    def cleared(self, sheet: str) -> "PracticeSettings":
        return replace(self, answers=tuple(answer for answer in self.answers if answer.sheet != sheet))

    def at_exercise_of(self, other: "PracticeSettings") -> "PracticeSettings":
        """Turned to the exercise that `other` shows, unless that would drop the user's own numbers."""
        if self.own_numbers and not other.own_numbers:
            return self
        return replace(other, answers=self.answers, worksheets=self.worksheets, homeworks=self.homeworks)

    def following(self, before: "PracticeSettings", after: "PracticeSettings") -> "PracticeSettings":
        """With the answers that were given or cleared between these two, as in a lesson."""
        old, new = set(before.answers), set(after.answers)
        cleared = [Answer(each.sheet, each.line) for each in before.answers if each not in new]
        return self.with_answers([*cleared, *(each for each in after.answers if each not in old)])
