"""Marking a folder of hand-ins against the lecturer's own homework file."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path

from engine.document.settings.homework import Homework, plain_id
from engine.errors import DataError
from engine.files import readable_name, same_file
from engine.progress import report_progress
from engine.project.homework import HandIn, open_homework, read_hand_in
from engine.tabs.practice.homework import MarkedQuestion, mark_question

MOST_FILES = 5000
FEEDBACK, SUMMARY = "-feedback", "-summary.html"  # what is added to the name of the marks' file


@dataclass(frozen=True, eq=False)
class MarkedStudent:
    """One student's marked homework. `note` is anything that the lecturer should look into."""

    name: str
    student_id: str
    file: str
    questions: tuple[MarkedQuestion, ...]
    note: str = ""

    @property
    def total(self) -> Decimal:
        return sum((question.earned for question in self.questions), Decimal(0))


@dataclass(frozen=True, eq=False)
class Gradebook:
    """A class's marks, in order of ID. `unmarked` has each other file, with the reason."""

    homework: Homework
    students: tuple[MarkedStudent, ...]
    unmarked: tuple[tuple[str, str], ...]
    sources: tuple[Path, ...]

    def commonest_mistakes(self) -> list[tuple[int, str, int]]:
        """The question's number, the mistake, and how many students made it."""
        made = Counter(
            (number, mistake)
            for student in self.students
            for number, question in enumerate(student.questions, 1)
            for mistake in _mistakes(question)
        )
        return [(number, mistake, count) for (number, mistake), count in made.most_common()]


def _mistakes(question: MarkedQuestion) -> list[str]:
    found = []
    for line in question.lines:
        mark = question.marking.marks[line.key]
        if mark.verdict == "rough":
            found.append("rounded too far")
        elif mark.verdict == "wrong" and line.options:
            text = next(each.text for each in line.options if each.key == question.typed[line.key].strip())
            found.append(f"chose “{text}” for “{_GENERAL.get(line.key, line.label)}”")
        elif mark.verdict == "wrong":
            titles = dict.fromkeys(mistake.title for mistake in mark.mistakes)
            found.append(", or ".join(titles) or f"a slip in {_GENERAL.get(line.key, line.label)}")
    return list(dict.fromkeys(found))


_GENERAL = {"prediction": "ŷ", "case-a": "study (a)", "case-b": "study (b)"}  # these labels vary by student


def _files(folder: Path, homework_file: Path) -> Iterator[Path]:
    """Not hidden files, the lecturer's own, or what an earlier marking wrote."""
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        hidden = any(part.startswith((".", "__MACOSX")) for part in parts)
        feedback = path.parent.name.endswith(FEEDBACK) and path.suffix == ".html"
        marks = path.with_name(path.name.removesuffix(SUMMARY).removesuffix(".csv") + FEEDBACK).is_dir()
        if not (hidden or feedback or marks or path.is_dir() or same_file(path, homework_file)):
            yield path


def mark_folder(folder: Path, homework_file: Path) -> Gradebook:
    """Of several files with one ID, the one that was saved last is marked."""
    homework = open_homework(homework_file)
    if not folder.is_dir():
        raise DataError(f"“{readable_name(str(folder))}” is not a folder.")
    paths = sorted(islice(_files(folder, homework_file), MOST_FILES + 1))
    if not 0 < len(paths) <= MOST_FILES:
        amount = f"more than {MOST_FILES:,} files" if paths else "no files to mark"
        raise DataError(f"The folder “{readable_name(folder.resolve().name)}” has {amount}.")
    by_id, unmarked = defaultdict[str, list[tuple[str, HandIn]]](list), []
    for path in paths:
        report_progress(0)
        file = readable_name(path.relative_to(folder).as_posix())
        try:
            hand_in = read_hand_in(path)
            if hand_in.homework != homework.key:
                which = "another version of" if hand_in.title == homework.title else "another homework,"
                raise DataError(f"answers {which} “{hand_in.title}”.")
            by_id[plain_id(hand_in.student_id)].append((file, hand_in))
        except DataError as error:
            unmarked.append((file, f"It {error}"))
    students = []
    for done, student_id in enumerate(sorted(by_id)):
        report_progress(done / len(by_id))
        (file, last), *others = sorted(by_id[student_id], key=lambda each: each[1].saved, reverse=True)
        for other, hand_in in others:
            whose = "" if hand_in.name == last.name else f" It has another name, “{hand_in.name}”."
            unmarked.append((other, f"It repeats the ID {last.student_id}, marked from “{file}”.{whose}"))
        names = {hand_in.name for _, hand_in in others} - {last.name}
        note = f"{len(others) + 1} files have this ID{', under different names' * bool(names)}" * bool(others)
        questions = tuple(
            mark_question(homework, student_id, question, last.answers.get(question.kind, {}))
            for question in homework.questions
        )
        students.append(MarkedStudent(last.name, last.student_id, file, questions, note))
    return Gradebook(homework, tuple(students), tuple(sorted(unmarked)), (homework_file, *paths))
