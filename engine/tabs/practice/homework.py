"""A student's own questions in a homework, and the credit that their answers earn."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import numpy as np

from engine.document.settings.givens import KIND_TITLES, Kind
from engine.document.settings.homework import Homework, HomeworkQuestion, plain_id
from engine.document.settings.practice import Answer, PracticeSettings
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.lines import AnswerLine
from engine.tabs.practice.marking import Marking, mark
from engine.tabs.practice.variants import drawn
from engine.working.on_paper import to_places

CREDIT = (
    "The lines of a question share its marks equally. A line that is rounded too far earns half, and a named "
    "mistake costs one line however often it is made. Sound working from an earlier slip earns its share, "
    "unless no line of the question is right or has a named mistake."
)


@lru_cache(maxsize=64)
def own_exercise(key: str, student_id: str, kind: Kind) -> Exercise:
    """The seed is several numbers long, where a variant's is one, so no variant has the same draws."""
    digest = hashlib.sha256(f"{key} {plain_id(student_id)}".encode()).digest()
    return drawn(kind, np.frombuffer(digest[:16], "<u4").tolist(), KIND_TITLES[kind])


@dataclass(frozen=True, eq=False)
class MarkedQuestion:
    """One student's answers to one question, marked."""

    question: HomeworkQuestion
    exercise: Exercise
    lines: tuple[AnswerLine, ...]
    typed: Mapping[str, str]
    marking: Marking
    earned: Decimal


def mark_question(
    homework: Homework, student_id: str, question: HomeworkQuestion, typed: Mapping[str, str]
) -> MarkedQuestion:
    exercise = own_exercise(homework.key, student_id, question.kind)
    lines = tuple(lines_of(exercise))
    marking = mark(lines, typed)
    earned = to_places(question.marks * marking.credit, 2)
    return MarkedQuestion(
        question, exercise, lines, typed, marking, Decimal(earned.numerator) / earned.denominator
    )


@dataclass(frozen=True)
class HomeworkInHand:
    """A homework as one student has it. Each ID has its own answers, so correcting an ID loses none."""

    homework: Homework
    name: str
    student_id: str
    answers: dict[Kind, dict[str, str]]
    saved: str  # the digest of what was last saved to hand in

    @property
    def digest(self) -> str:
        answers = [sorted(self.answers[question.kind].items()) for question in self.homework.questions]
        return hashlib.sha256(ascii((self.name, self.student_id, answers)).encode()).hexdigest()[:12]

    def sheet(self, kind: Kind) -> str:
        return _sheet(self.homework, self.student_id, kind)

    def noting(self, line: str, text: str) -> Answer:
        """The "name", the "id" and what was "saved" are kept as answers, and so are as safe as they are."""
        return Answer(self.homework.cover, line, text)

    def marked(self) -> list[MarkedQuestion]:
        return [
            mark_question(self.homework, self.student_id, question, self.answers[question.kind])
            for question in self.homework.questions
        ]


def _sheet(homework: Homework, student_id: str, kind: Kind) -> str:
    return f"{homework.cover} {kind} {plain_id(student_id)}"


def in_hand(settings: PracticeSettings, homework: Homework) -> HomeworkInHand:
    cover = settings.typed_on(homework.cover)
    name, student_id, saved = (cover.get(line, "") for line in ("name", "id", "saved"))
    answers = {q.kind: settings.typed_on(_sheet(homework, student_id, q.kind)) for q in homework.questions}
    return HomeworkInHand(homework, name, student_id, answers, saved)


def describe_hand_in(hand: HomeworkInHand) -> tuple[str, bool]:
    """A sentence, and whether every line is answered."""
    marks = [mark for question in hand.marked() for mark in question.marking.marks.values()]
    answered = sum(mark.answered for mark in marks)
    lines = (
        "Every line is answered."
        if answered == len(marks)
        else f"Lines answered: only {answered} of {len(marks)}."
    )
    return f"{lines} Give this file to your lecturer.", answered == len(marks)


def open_question(settings: PracticeSettings) -> tuple[HomeworkInHand, HomeworkQuestion] | None:
    """The question on show, if it is one of a homework."""
    for homework in settings.homeworks:
        for question in homework.questions:
            if homework.name_of(question) == settings.question:
                return in_hand(settings, homework), question
    return None


def is_homework(settings: PracticeSettings, exercise: Exercise) -> bool:
    """Whether these own numbers are those of a homework question."""
    hands = [in_hand(settings, homework) for homework in settings.homeworks]
    return any(
        own_exercise(hand.homework.key, hand.student_id, kind).givens == exercise.givens
        for hand in hands
        for kind in hand.answers
        if hand.student_id and kind == exercise.kind
    )
