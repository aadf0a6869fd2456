"""A marked class: the CSV for a gradebook, each student's feedback, and the lecturer's summary."""

import re
import statistics
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path

from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.homework import Homework
from engine.errors import DataError
from engine.export.answers import marked_blocks, right_column
from engine.export.text import write_rows
from engine.files import cause_of, same_file, write_whole
from engine.numbers import count_of, format_exact, format_number
from engine.progress import report_progress
from engine.project.gradebook import FEEDBACK, SUMMARY, Gradebook, MarkedStudent
from engine.tabs.practice.homework import CREDIT
from engine.tabs.practice.worksheets import question_blocks
from engine.working.blocks import Block, Heading, Pages, Paragraph
from engine.working.steps import WorkedColumn, WorkedTable

_MOST_MISTAKES = 10


def _question_titles(homework: Homework) -> list[str]:
    return [f"{number}. {KIND_TITLES[each.kind]}" for number, each in enumerate(homework.questions, 1)]


def mark_rows(book: Gradebook) -> Iterator[list[str]]:
    """One row of headings, and one row for each student."""
    homework = book.homework
    numbers = [f"Question {number}" for number in range(1, len(homework.questions) + 1)]
    yield ["ID", "Name", "Total", "Out of", *numbers, "File", "Note"]
    for student in book.students:
        marks = [
            student.total,
            Decimal(homework.out_of),
            *(question.earned for question in student.questions),
        ]
        yield [
            student.student_id,
            student.name,
            *(f"{float(each):g}" for each in marks),
            student.file,
            student.note,
        ]


def feedback_pages(homework: Homework, student: MarkedStudent) -> Pages:
    title = f"{homework.title}: feedback"
    blocks: list[Block] = [
        Heading(title, 1),
        Paragraph(f"{student.name} ({student.student_id})"),
        Paragraph("", lead=f"{format_exact(float(student.total))} of {count_of(homework.out_of, 'mark')}"),
        Paragraph(CREDIT, "muted"),
    ]
    for heading, marked in zip(_question_titles(homework), student.questions, strict=True):
        each, shares = marked.question.marks / len(marked.lines), marked.marking.shares.values()
        earned = WorkedColumn("Marks", [format_number(each * float(share), 2) for share in shares])
        blocks.append(Heading(f"{heading}: {marked.earned} of {marked.question.marks}"))
        blocks += question_blocks(marked.exercise, "handout")
        blocks += marked_blocks(
            marked.lines, marked.typed, marked.marking, right_column(marked.lines), earned, solved=True
        )
    return Pages(title, tuple(blocks))


def describe_marking(book: Gradebook) -> str:
    totals, said = (
        [float(student.total) for student in book.students],
        f"Marked {count_of(len(book.students), 'student')}.",
    )
    if totals:
        mean, median = (format_number(find(totals), 1) for find in (statistics.fmean, statistics.median))
        said += f" The mean is {mean} and the median {median}, out of {book.homework.out_of}."
    return said + f" Not marked: {count_of(len(book.unmarked), 'file')}." * bool(book.unmarked)


def summary_pages(book: Gradebook) -> Pages:
    title, students = f"{book.homework.title}: the class", book.students
    blocks: list[Block] = [Heading(title, 1), Paragraph(describe_marking(book))]
    if book.unmarked:
        blocks.append(Heading("Files that were not marked"))
        blocks += [Paragraph(reason, "warning", file) for file, reason in book.unmarked]
    if not students:
        return Pages(title, tuple(blocks))

    blocks.append(Heading("The commonest mistakes"))
    if mistakes := book.commonest_mistakes()[:_MOST_MISTAKES]:
        columns = (
            WorkedColumn("Mistake", [mistake for _, mistake, _ in mistakes]),
            WorkedColumn(
                "Question", [KIND_TITLES[book.homework.questions[n - 1].kind] for n, _, _ in mistakes]
            ),
            WorkedColumn("Students", [str(count) for _, _, count in mistakes]),
        )
        blocks.append(WorkedTable(columns))
    else:
        blocks.append(Paragraph("No answer that was given has a mistake."))
    by_question = list(zip(*(student.questions for student in students), strict=True))
    questions = (
        WorkedColumn("Question", [KIND_TITLES[each.kind] for each in book.homework.questions]),
        WorkedColumn("Mean", [statistics.fmean(q.earned for q in each) for each in by_question], decimals=1),
        WorkedColumn("Out of", [str(question.marks) for question in book.homework.questions]),
        WorkedColumn(
            "Left blank by", [str(sum(not q.marking.answered for q in each)) for each in by_question]
        ),
    )
    marks = (
        WorkedColumn("Name", [student.name for student in students]),
        WorkedColumn("ID", [student.student_id for student in students]),
        WorkedColumn("Total", [float(student.total) for student in students], decimals=2),
        *(
            WorkedColumn(f"Q{n}", [float(q.earned) for q in each], decimals=2)
            for n, each in enumerate(by_question, 1)
        ),
    )
    blocks += [Heading("The questions"), WorkedTable(questions), Heading("The marks"), WorkedTable(marks)]
    return Pages(title, tuple(blocks))


def file_name(text: str) -> str:
    """Letters, digits, hyphens and spaces, which every system takes."""
    return " ".join(re.sub(r"[^\w-]", " ", text).split()).encode()[:100].decode(errors="ignore").strip()


def write_marks(book: Gradebook, path: Path, as_html: Callable[[Pages], bytes]) -> str:
    """The CSV, with the summary and a folder of feedback beside it. Returns a sentence that names them."""
    if path.suffix.lower() != ".csv":
        raise DataError(f"The name “{path.name}” must end in .csv.")
    if any(same_file(path, source) for source in book.sources):
        raise DataError(f"“{path.name}” is one of the files that were read. Choose another name.")
    folder, summary = (path.with_name(path.stem + ending) for ending in (FEEDBACK, SUMMARY))
    write_rows(path, mark_rows(book))
    write_whole(summary, as_html(summary_pages(book)))
    taken: set[str] = set()
    try:
        folder.mkdir(exist_ok=True)
        for done, student in enumerate(book.students):
            report_progress(done / len(book.students))
            name = file_name(f"{student.student_id} {student.name} feedback")
            name += f" {done}" * (name.casefold() in taken)
            taken.add(name.casefold())
            # Not by write_whole, whose wait for the disk would take longer than the marking.
            (folder / f"{name}.html").write_bytes(as_html(feedback_pages(book.homework, student)))
    except OSError as error:
        raise DataError(
            f"The feedback could not be written in “{folder.name}”: {cause_of(error)}."
        ) from error
    return f"Saved {path.name}, with {summary.name} and the folder {folder.name} beside it."
