"""A student's answers and their marks, as printed pages."""

from collections.abc import Iterator, Mapping, Sequence

from engine.document.settings.practice import PracticeSettings
from engine.errors import DataError
from engine.numbers import count_of
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.exercises import attempt_of, has_own_numbers
from engine.tabs.practice.homework import HomeworkInHand, open_question
from engine.tabs.practice.lines import AnswerLine, right_answers
from engine.tabs.practice.marking import Marking, Verdict
from engine.tabs.practice.progress import answered_sheets, marked_sheet
from engine.tabs.practice.solution import answer_text
from engine.tabs.practice.typed import LONGEST
from engine.tabs.practice.worksheets import question_blocks
from engine.working.blocks import Block, Heading, Pages, Paragraph
from engine.working.notation import Notation
from engine.working.steps import WorkedColumn, WorkedTable

_WORDS: dict[Verdict, str] = {
    "blank": "not answered",
    "unreadable": "not a number",
    "recorded": "answered",
    "right": "✓ right",
    "carried": "(✓) follows",
    "rough": "≈ too rough",
    "wrong": "✗ wrong",
}


def marked_blocks(
    lines: Sequence[AnswerLine],
    typed: Mapping[str, str],
    marking: Marking,
    *more: WorkedColumn,
    solved: bool = False,
) -> Iterator[Block]:
    """A table of the lines, and then what went wrong. A remark that fits several lines is made once.

    Once `solved`, a wrong choice is told the right one and its reason.
    """
    given, answers = [], right_answers(lines)
    for line in lines:
        text = typed.get(line.key, "")
        given.append(next((each.text for each in line.options if each.key == text), text[:LONGEST]))
    verdicts = [
        "✗ same mistake" if mark.verdict == "wrong" and share else _WORDS[mark.verdict]
        for mark, share in zip(marking.marks.values(), marking.shares.values(), strict=True)
    ]
    columns = (
        WorkedColumn("Line", [line.label for line in lines]),
        WorkedColumn("Your answer", [text or "–" for text in given]),
        WorkedColumn("Verdict", verdicts),
    )
    yield WorkedTable((*columns, *more))
    remarks: dict[str, list[str]] = {}
    for line, text in zip(lines, given, strict=True):
        if (mark := marking.marks[line.key]).verdict in ("wrong", "rough"):
            message = mark.message
            if line.options and solved:
                right = line.options[int(answers[line.key])]
                message = f"The answer is “{right.text}”, not “{text}”. {right.reason}"
            elif line.options:
                message = f"It is not “{text}”. {message}"
            remarks.setdefault(message, []).append(line.label)
    for message, labels in remarks.items():
        lead = "; ".join(labels)
        yield Paragraph(message, "bad", lead if lead.endswith(("?", ".")) else f"{lead}:")


def right_column(lines: Sequence[AnswerLine]) -> WorkedColumn:
    answers = right_answers(lines)
    return WorkedColumn("Right answer", [answer_text(line, answers[line.key]) for line in lines])


def answers_pages(settings: PracticeSettings, notation: Notation = "handout") -> Pages:
    """The homework on show, or else every exercise that has an answer. No solution is given away."""
    if found := open_question(settings):
        return _homework_pages(found[0], notation)
    blocks: list[Block] = []

    def add(exercise: Exercise, lines: Sequence[AnswerLine], sheet: str, marking: Marking) -> None:
        blocks.extend([Heading(exercise.title), *question_blocks(exercise, notation)])
        blocks.extend([*marked_blocks(lines, settings.typed_on(sheet), marking), Paragraph(marking.summary)])

    if has_own_numbers(settings) and (own := attempt_of(settings, notation)).marking.answered:
        add(own.exercise, own.lines, own.sheet, own.marking)
    for sheet, exercise in answered_sheets(settings).items():
        form, marking = marked_sheet(settings, sheet, exercise)
        add(exercise, lines_of(exercise, form, notation), sheet, marking)
    if not blocks:
        raise DataError("There are no answers to export yet. For a report on your data, go to another tab.")
    return Pages("Practice: answers and marks", (Heading("Practice: answers and marks", 1), *blocks))


def _homework_pages(hand: HomeworkInHand, notation: Notation) -> Pages:
    if not hand.student_id:
        raise DataError("There are no answers to export yet. Type your name and your student ID first.")
    homework = hand.homework
    blocks: list[Block] = [
        Heading(homework.title, 1),
        Paragraph(f"({hand.student_id})", lead=hand.name),
        Paragraph("This is a copy to keep. The file to hand in is made by “Save to hand in”.", "muted"),
    ]
    for number, marked in enumerate(hand.marked(), 1):
        marks = f"{marked.earned} of " * homework.marking + count_of(marked.question.marks, "mark")
        marking = marked.marking if homework.marking else marked.marking.withheld()
        blocks.append(Heading(f"{number}. {marked.exercise.title} ({marks})"))
        blocks += question_blocks(marked.exercise, notation)
        blocks += marked_blocks(lines_of(marked.exercise, notation=notation), marked.typed, marking)
    return Pages(homework.title, tuple(blocks))
