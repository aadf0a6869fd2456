from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from engine.document.settings.givens import Givens, Kind
from engine.document.settings.least_squares import Form

Handout = Literal[
    "exercise-1", "exercise-2", "exercise-3", "exercise-4", "exercise-5", "exercise-6",
    "h-and-t", "two-points", "all-the-metrics", "house-price", "dot-product", "penalties",
]  # fmt: skip

_MOST_ANSWERS = 2000


@dataclass(frozen=True)
class Answer:
    """What was typed or chosen for one line of one `sheet`, and whether its hint is showing."""

    sheet: str
    line: str
    text: str = ""
    hinted: bool = False


@dataclass(frozen=True)
class WorksheetSettings:
    """The choices for a set of worksheets.

    The sheets are the variants from `seed` on. A `worked` key has whole solutions, not only answers.
    """

    kinds: tuple[Kind, ...] = ("least-squares", "metrics", "descent")
    count: int = 4
    seed: int = 1
    worked: bool = False


@dataclass(frozen=True)
class PracticeSettings:
    """The Practice tab's choices.

    An `exercise` that names a kind is its variant `seed`. `own_numbers` stand in for the given ones.
    """

    exercise: Handout | Kind = "exercise-2"
    seed: int = 1
    form: Form = "deviations"
    own_numbers: Givens | None = None
    answers: tuple[Answer, ...] = ()
    worksheets: WorksheetSettings = WorksheetSettings()

    def answers_on(self, sheet: str) -> dict[str, Answer]:
        return {answer.line: answer for answer in self.answers if answer.sheet == sheet}

    def with_answers(self, answers: Iterable[Answer]) -> "PracticeSettings":
        """Each replaces any earlier answer to its line."""
        latest = {(answer.sheet, answer.line): answer for answer in (*self.answers, *answers)}
        kept = [answer for answer in latest.values() if answer.text or answer.hinted]
        return replace(self, answers=tuple(kept[-_MOST_ANSWERS:]))

    def cleared(self, sheet: str) -> "PracticeSettings":
        return replace(self, answers=tuple(answer for answer in self.answers if answer.sheet != sheet))
