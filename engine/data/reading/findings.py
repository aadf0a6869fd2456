"""What was understood of a file, what was left out, and what only its owner can tell."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from engine.data.reading.options import DATE_ORDERS, ENCODINGS, ONE_COLUMN, SEPARATORS, Options
from engine.data.table import Table
from engine.numbers import count_of, listed

Reason = Literal[
    "title line",
    "row of units",
    "header line",
    "comment",
    "blank line",
    "repeated header",
    "summary row",
    "footer line",
    "line of another table",
]
_PLURALS = {"row of units": "rows of units", "line of another table": "lines of other tables"}
_WEIGHTY = ("summary row", "header line")


@dataclass(frozen=True)
class LeftOut:
    """A line of a file that is not in its table, with the reason."""

    line: int  # from 1, as a spreadsheet would number it
    reason: Reason
    text: str


@dataclass(frozen=True)
class Question:
    """A question about a file that only its owner can answer.

    `answers` are values of the option, with their titles. The table was read with the first.
    """

    option: str
    text: str
    answers: Mapping[Any, str]

    @property
    def for_scripts(self) -> str:
        ways = " or ".join(f"{self.option}={value!r} for {title}" for value, title in self.answers.items())
        return f"{self.text} Pass {ways}."


@dataclass(frozen=True)
class Reading:
    """A table, with the account of how it was read.

    `chosen` holds the choices that were used, with None for any that did not arise.
    """

    table: Table
    chosen: Options
    left_out: tuple[LeftOut, ...] = ()
    questions: tuple[Question, ...] = ()
    remarks: tuple[str, ...] = ()  # phrases on how cells were understood
    cautions: tuple[str, ...] = ()  # sentences on what the user should check
    sheets: tuple[str, ...] = ()
    data_sheets: tuple[str, ...] = ()
    first_sheet: bool = False  # whether the choice among them was the reader's

    @property
    def needs_preview(self) -> bool:
        return bool(self.questions) or len(self.data_sheets) > 1

    @property
    def summary(self) -> str:
        size = f"{count_of(len(self.table), 'row')} and {count_of(len(self.table.columns), 'column')}"
        how = ", ".join(self._how())
        sentences = [f"Read {size}{f' ({how})' if how else ''}."]
        return " ".join([*sentences, *_counted(self.left_out), *self.cautions])

    @property
    def warnings(self) -> tuple[str, ...]:
        """For those who do not see the summary: the cautions, and whatever else could change a fit."""
        weighty = [each for each in self.left_out if each.reason in _WEIGHTY]
        others = [quoted(name) for name in self.data_sheets if name != self.chosen.sheet]
        choice = f"Read {quoted(str(self.chosen.sheet))}, and not {listed(others)}."
        times = [f"Read {remark}." for remark in self.remarks if remark.startswith("times")]
        chose = [choice] if others and self.first_sheet else []
        return (*chose, *_counted(weighty), *times, *self.cautions)

    def _how(self) -> list[str]:
        """Only what differs from a plain comma-separated file is worth the reader's time."""
        chosen, how = self.chosen, []
        if len(self.sheets) > 1:
            how.append(f"{'table' if chosen.encoding else 'sheet'} “{chosen.sheet}”")
        if chosen.encoding and not chosen.encoding.startswith("utf"):
            how.append(f"encoding {ENCODINGS.get(chosen.encoding, chosen.encoding)}")
        if chosen.separator not in (None, ",", ONE_COLUMN):
            how.append(f"separated by {SEPARATORS.get(chosen.separator or '', chosen.separator)}")
        if not chosen.header:
            how.append("no header")
        if chosen.transposed:
            how.append("each line as a column")
        if chosen.row_names:
            how.append("row names first")
        if chosen.day_first is not None:
            how.append(f"dates {DATE_ORDERS[chosen.day_first]}")
        if chosen.missing:
            how.append(f"{listed(chosen.missing)} as missing")
        return [*how, *self.remarks]


def _counted(lines: Iterable[LeftOut]) -> list[str]:
    counts = Counter(line.reason for line in lines)
    parts = [count_of(count, reason, _PLURALS.get(reason, "")) for reason, count in counts.items()]
    return [f"Left out {listed(parts, most=len(parts))}."] if parts else []


def shortened(text: str, most: int = 30) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    """Users' text within a sentence."""
    return f"“{shortened(text)}”"
