"""The two files of a homework: the one that the lecturer sets, and the one that a student hands in."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from engine.document.settings.givens import Kind
from engine.document.settings.homework import LONGEST_NAME, MOST_MARKS, Homework, plain_id
from engine.document.settings.practice import Answer, PracticeSettings
from engine.errors import DataError
from engine.files import cause_of, readable_name, write_whole
from engine.tabs.practice.homework import HomeworkInHand, in_hand

_HOMEWORK, _HAND_IN = "Regression Lab homework", "Regression Lab hand-in"
_VERSION = 1  # it also stands for the way in which numbers are drawn from an ID
_MOST_BYTES = 100_000

Name = Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]
Stored = TypeVar("Stored", "_HomeworkFile", "HandIn")


@dataclass(frozen=True)
class _Start:
    format: str
    version: int


@dataclass(frozen=True)
class _HomeworkFile(_Start):
    homework: Homework


@dataclass(frozen=True)
class HandIn(_Start):
    """What a student hands in. It holds no question and no mark: both are worked out afresh."""

    homework: str  # its key
    title: Name
    name: Name
    student_id: Name
    saved: Annotated[datetime, msgspec.Meta(tz=True)]
    answers: dict[Kind, dict[str, str]]


def _write(path: Path, stored: _Start) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def _read(path: Path, kind: type[Stored], name: str) -> Stored:
    """A `DataError` says what is wrong, as the rest of a sentence that begins with the file."""
    noun = name.split()[-1]
    try:
        if path.exists() and not path.is_file():
            raise DataError("is not a file.")
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise DataError(f"cannot be read: {cause_of(error)}.") from error
    if path.suffix.lower() == ".zip":
        raise DataError("is a ZIP file. Unpack it first.")
    if _HAND_IN.encode() not in content[:200] and _HOMEWORK.encode() not in content[:200]:
        raise DataError(f"is not a {noun} file." if content else "is empty.")
    try:
        text = content.decode("utf-8-sig")
        start = msgspec.json.decode(text, type=_Start)
        if start.format != name:
            other = "the homework as it was set, with no answers" if kind is HandIn else "a student's hand-in"
            raise DataError(f"is {other}.")
        if start.version > _VERSION:
            raise DataError("was saved by a newer Regression Lab.")
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DataError("is damaged.") from error


def open_homework(path: Path) -> Homework:
    try:
        homework = _read(path, _HomeworkFile, _HOMEWORK).homework
        kinds = [question.kind for question in homework.questions]
        sound = kinds and len(set(kinds)) == len(kinds) and len(homework.title) <= LONGEST_NAME
        if not sound or not all(1 <= question.marks <= MOST_MARKS for question in homework.questions):
            raise DataError("is damaged.")
    except DataError as error:
        raise DataError(f"“{readable_name(path.name)}” {error}") from error
    return homework


def save_homework(path: Path, homework: Homework) -> Homework:
    """Saving over its own file keeps the code, so that work already handed in can still be marked."""
    code = secrets.token_hex(16)
    with suppress(DataError):
        if (old := open_homework(path)).title == homework.title:
            code = old.code
    homework = replace(homework, code=code)
    _write(path, _HomeworkFile(_HOMEWORK, _VERSION, homework))
    return homework


def check_ready(hand: HomeworkInHand) -> None:
    if not hand.name or not hand.student_id:
        raise DataError("Type your name and your student ID before you hand in.")


def save_hand_in(path: Path, hand: HomeworkInHand) -> None:
    check_ready(hand)
    homework, now = hand.homework, datetime.now(UTC)
    _write(
        path,
        HandIn(
            _HAND_IN, _VERSION, homework.key, homework.title, hand.name, hand.student_id, now, hand.answers
        ),
    )


def open_either(path: Path) -> Homework | HandIn:
    with suppress(DataError):
        return read_hand_in(path)
    return open_homework(path)


def with_opened(settings: PracticeSettings, opened: Homework | HandIn) -> PracticeSettings:
    """A hand-in fills only the blank lines, so it replaces no answer."""
    if isinstance(opened, Homework):
        return settings.with_homework(opened)
    homework = next((each for each in settings.homeworks if each.key == opened.homework), None)
    if homework is None:
        raise DataError(
            f"That file holds answers to “{opened.title}”. Open that homework first, and then this file."
        )
    hand = in_hand(settings, homework)
    settings = settings.with_answers([hand.noting("name", opened.name), hand.noting("id", opened.student_id)])
    hand = in_hand(settings, homework)
    return settings.with_homework(homework).with_answers(
        Answer(hand.sheet(kind), line, text)
        for kind, typed in hand.answers.items()
        for line, text in opened.answers.get(kind, {}).items()
        if line not in typed
    )


def read_hand_in(path: Path) -> HandIn:
    """A `DataError` does not name the file, which the list of unmarked files does."""
    hand_in = _read(path, HandIn, _HAND_IN)
    if not plain_id(hand_in.student_id):
        raise DataError("has no student ID.")
    return hand_in
