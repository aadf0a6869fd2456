"""A homework as the lecturer sets it."""

import hashlib
import unicodedata
from dataclasses import dataclass

from engine.document.settings.givens import Kind

MOST_MARKS, LONGEST_NAME = 100, 80
SHEET_PREFIX = "homework "
HOMEWORK_SUFFIX, HAND_IN_SUFFIX = ".homework", ".handin"
HOMEWORK_FILES = f"Homework (*{HOMEWORK_SUFFIX});;All files (*)"


@dataclass(frozen=True)
class HomeworkQuestion:
    """One question of a homework."""

    kind: Kind
    marks: int = 10


@dataclass(frozen=True)
class Homework:
    """A homework. `code` is drawn at random when it is saved, and tells it from every other.

    `hints` and `marking` say what a student sees while working.
    """

    title: str
    questions: tuple[HomeworkQuestion, ...]
    hints: bool = True
    marking: bool = False
    code: str = ""

    @property
    def key(self) -> str:
        """What the students' numbers come from. A copy with marking switched on gives other numbers."""
        return hashlib.sha256(f"{self.code} {self.hints} {self.marking}".encode()).hexdigest()[:16]

    @property
    def out_of(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def cover(self) -> str:
        """The sheet that holds the student's name. The questions' sheets begin with it."""
        return SHEET_PREFIX + self.key

    def name_of(self, question: HomeworkQuestion) -> str:
        return f"{self.cover} {question.kind}"


def plain_id(student_id: str) -> str:
    """One student's ID, whatever its capitals and spaces."""
    return "".join(unicodedata.normalize("NFKC", student_id).casefold().split())
