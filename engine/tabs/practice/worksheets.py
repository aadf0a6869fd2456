"""Printable variants of the exercises, their answer key, and the setting of a homework."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.document.document import Document
from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.homework import Homework
from engine.document.settings.practice import WorksheetSettings
from engine.errors import DataError
from engine.numbers import count_of
from engine.progress import report_progress
from engine.tabs.practice.exercise import Exercise, given_table, lines_of, question_of
from engine.tabs.practice.homework import CREDIT, own_exercise
from engine.tabs.practice.lines import AnswerLine, right_answers
from engine.tabs.practice.paper import ROUNDING
from engine.tabs.practice.picture import picture_of
from engine.tabs.practice.solution import answer_text, solution_of
from engine.tabs.practice.variants import variant
from engine.working.blocks import Block, Figure, Heading, Marks, PageBreak, Pages, Paragraph, WritingSpace
from engine.working.notation import Notation
from engine.working.steps import WorkedColumn, WorkedTable

MOST_SHEETS = 200

_NO_KINDS = "Tick at least one kind of exercise."
_PER_PAGE, _PER_ROW = 2, 4  # exercises on a page, so that none is split, and answers across it
_BOX = "\u2003" * 12 + "\xa0\n\xa0"  # em spaces are as wide in every font
_GAP = " \u2003 "


def _seeds_of(settings: WorksheetSettings) -> range:
    return range(settings.seed, settings.seed + min(max(settings.count, 1), MOST_SHEETS))


def _describe(settings: WorksheetSettings) -> str:
    seeds = _seeds_of(settings)
    which = f"variants {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else f"variant {seeds[0]}"
    return f"{count_of(len(seeds), 'sheet')} ({which})"


def _title(settings: WorksheetSettings) -> str:
    return settings.title or "Linear regression"


def _each_seed(settings: WorksheetSettings) -> Iterator[int]:
    seeds = _seeds_of(settings)
    for done, seed in enumerate(seeds):
        report_progress(done / len(seeds))
        yield seed


def worksheets(settings: WorksheetSettings, notation: Notation = "handout") -> Pages:
    """Each sheet starts a page."""
    blocks = [
        block
        for seed in _each_seed(settings)
        for block in (*_sheet_blocks(settings, seed, notation), PageBreak())
    ]
    return Pages(_title(settings), tuple(blocks[:-1]))


def answer_key(settings: WorksheetSettings, notation: Notation = "handout") -> Pages:
    title = f"{_title(settings)}: answer key"
    blocks = [block for seed in _each_seed(settings) for block in _key_blocks(settings, seed, notation)]
    return Pages(title, (Heading(title, 1), *blocks))


def key_rows(settings: WorksheetSettings, notation: Notation = "handout") -> Iterator[list[str]]:
    """The key for a spreadsheet: a row of headings, and one row for each answer."""
    yield ["Sheet", "Exercise", "Line", "Answer"]
    for seed in _each_seed(settings):
        for title, exercise in _exercises(settings, seed):
            lines = lines_of(exercise, notation=notation)
            for line, answer in zip(lines, right_answers(lines).values(), strict=True):
                text = answer_text(line, answer) if line.options else f"{float(answer):.10g}"
                yield [str(seed), title, line.label, text]


def homework_of(settings: WorksheetSettings) -> Homework:
    """It has no code until it is saved."""
    questions = tuple(settings.question(kind) for kind in KIND_TITLES if kind in settings.kinds)
    if not questions:
        raise DataError(_NO_KINDS)
    return Homework(settings.title or "Homework", questions, settings.hints, settings.marking)


@dataclass(frozen=True)
class WorksheetsPage:
    """What the Worksheets view shows."""

    pages: Pages
    sentence: str


def preview(settings: WorksheetSettings, notation: Notation) -> WorksheetsPage:
    """The first sheet and its answers. Worked solutions take too long to typeset for a glance."""
    if settings.task == "marking":
        return _marking_preview()
    if not settings.kinds:
        return WorksheetsPage(Pages("", ()), _NO_KINDS)
    if settings.task == "homework":
        return _homework_preview(homework_of(settings), notation)
    first, key = (
        replace(settings, count=1, worked=False),
        "worked solutions" if settings.worked else "answers",
    )
    sentence = (
        f"This is the first sheet. The PDF holds {_describe(settings)}. "
        f"The key, with the {key}, is saved beside it as another PDF and a CSV."
    )
    blocks = (*worksheets(first, notation).blocks, PageBreak(), *answer_key(first, notation).blocks)
    return WorksheetsPage(Pages(_title(settings), blocks), sentence)


def _homework_preview(homework: Homework, notation: Notation) -> WorksheetsPage:
    blocks: list[Block] = [Heading(homework.title, 1)]
    for number, question in enumerate(homework.questions, 1):
        blocks.append(Heading(f"{number}. {KIND_TITLES[question.kind]} ({count_of(question.marks, 'mark')})"))
        exercise = own_exercise(homework.key, "", question.kind)
        asked = "; ".join(line.label for line in lines_of(exercise, notation=notation))
        blocks += [*question_blocks(exercise, notation), Paragraph(asked, "muted", "To answer:")]
    sentence = (
        f"{count_of(len(homework.questions), 'question')}, for {count_of(homework.out_of, 'mark')}. "
        "Each student gets other numbers. Give the saved file to the class, and keep it to mark with."
    )
    return WorksheetsPage(Pages(homework.title, tuple(blocks)), sentence)


def _marking_preview() -> WorksheetsPage:
    steps = (
        "1. Put the files that your students handed in into one folder. Folders inside it are read too.\n"
        "2. Click “Mark a folder”. Choose your own homework file, and then the folder.\n"
        "3. Read the results here, and save them: a CSV for your gradebook, and feedback for each student."
    )
    blocks = Heading("Marking a homework", 1), Paragraph(steps), Paragraph(CREDIT, "muted")
    return WorksheetsPage(Pages("", blocks), "Marks are worked out afresh from your own homework file.")


def question_blocks(exercise: Exercise, notation: Notation) -> Iterator[Block]:
    yield Paragraph(question_of(exercise, notation))
    if table := given_table(exercise, notation):
        yield table
    if (picture := picture_of(exercise, {})) and picture.of_residuals:
        zero = Marks("dashes", picture.ends, picture.lines["given"], "truth")
        yield Figure(
            "", picture.x_name, picture.y_name, (zero, Marks("points", picture.x, picture.y)), half=True
        )


def _exercises(settings: WorksheetSettings, seed: int) -> Iterator[tuple[str, Exercise]]:
    kinds = [kind for kind in KIND_TITLES if kind in settings.kinds]
    if not kinds:
        raise DataError(_NO_KINDS)
    for number, kind in enumerate(kinds, 1):
        yield f"{number}. {KIND_TITLES[kind]}", variant(kind, seed)


def _sheet_blocks(settings: WorksheetSettings, seed: int, notation: Notation) -> list[Block]:
    pointer = f" To check your working, choose variant {seed} in the Practice tab."
    blocks: list[Block] = [
        Heading(f"{_title(settings)}: sheet {seed}", 1),
        Paragraph("Name " + "_" * 40),
        Paragraph(ROUNDING + pointer * settings.points_to_practice, "muted"),
    ]
    for index, (title, exercise) in enumerate(_exercises(settings, seed)):
        if index and index % _PER_PAGE == 0:
            blocks += [PageBreak(), Paragraph(f"Sheet {seed}, continued", "muted")]
        blocks += [Heading(title), *question_blocks(exercise, notation)]
        lines = lines_of(exercise, notation=notation)
        if numbers := [line for line in lines if not line.options]:
            boxes = _answer_boxes(numbers)
            blocks += [WritingSpace(9 - 2 * len(boxes)), *boxes]
        for line in lines:
            if line.options:
                options = _GAP.join(_unbroken(f"☐ {option.text}") for option in line.options)
                blocks.append(Paragraph(f"{line.label}\n{options}"))
    return blocks


def _answer_boxes(lines: list[AnswerLine]) -> list[WorkedTable]:
    columns = tuple(WorkedColumn(line.label, [_BOX]) for line in lines)
    return [WorkedTable(columns[start : start + _PER_ROW]) for start in range(0, len(lines), _PER_ROW)]


def _key_blocks(settings: WorksheetSettings, seed: int, notation: Notation) -> list[Block]:
    blocks: list[Block] = [Heading(f"Answers to sheet {seed}")]
    for title, exercise in _exercises(settings, seed):
        lines = lines_of(exercise, notation=notation)
        answers = right_answers(lines)
        found = [(line, answer_text(line, answers[line.key])) for line in lines]
        numbers = _GAP.join(_unbroken(f"{line.label} = {text}") for line, text in found if not line.options)
        choices = [f"{line.label} {text}." for line, text in found if line.options]
        blocks += [Heading(title, 3), Paragraph("\n".join(filter(None, [numbers, *choices])))]
        if settings.worked:
            solution = solution_of(exercise, notation=notation)
            blocks += [table for table in solution.tables[-2:-1] if table]
            blocks += [replace(step, sentence="") if step.substituted else step for step in solution.steps]
    return blocks


def _unbroken(text: str) -> str:
    return text.replace(" ", "\xa0").replace("/", "/\u2060")


def worksheets_page(document: Document, notation: Notation) -> WorksheetsPage:
    return preview(document.settings.practice.worksheets, notation)
