"""Printable variants of the exercises, followed by their answer key."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.document.document import Document
from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.practice import WorksheetSettings
from engine.errors import DataError
from engine.numbers import count_of
from engine.progress import report_progress
from engine.tabs.practice.exercise import Exercise, given_table, lines_of, question_of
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


def worksheets(settings: WorksheetSettings, notation: Notation = "handout") -> Pages:
    """Each sheet starts a page, and so does the key, which comes last."""
    seeds, sheets = _seeds_of(settings), list[Block]()
    key: list[Block] = [Heading("Answer key", 1)]
    for done, seed in enumerate(seeds):
        report_progress(done / len(seeds))
        sheets += [*_sheet_blocks(settings, seed, notation), PageBreak()]
        key += _key_blocks(settings, seed, notation)
    return Pages(f"Linear regression: {_describe(settings)}", (*sheets, *key))


@dataclass(frozen=True)
class WorksheetsPage:
    """What the Worksheets view shows."""

    pages: Pages
    sentence: str


def preview(settings: WorksheetSettings, notation: Notation) -> WorksheetsPage:
    """The first sheet and its answers. Worked solutions take too long to typeset for a glance."""
    if not settings.kinds:
        return WorksheetsPage(Pages("", ()), _NO_KINDS)
    key = "worked solutions" if settings.worked else "answers"
    sentence = (
        f"This is the first sheet. The PDF holds {_describe(settings)}, then a key with the {key}. "
        "A variant is the same on every computer."
    )
    return WorksheetsPage(worksheets(replace(settings, count=1, worked=False), notation), sentence)


def _exercises(settings: WorksheetSettings, seed: int) -> Iterator[tuple[str, Exercise]]:
    kinds = [kind for kind in KIND_TITLES if kind in settings.kinds]
    if not kinds:
        raise DataError(_NO_KINDS)
    for number, kind in enumerate(kinds, 1):
        yield f"{number}. {KIND_TITLES[kind]}", variant(kind, seed)


def _sheet_blocks(settings: WorksheetSettings, seed: int, notation: Notation) -> list[Block]:
    blocks: list[Block] = [
        Heading(f"Linear regression: sheet {seed}", 1),
        Paragraph("Name " + "_" * 40),
        Paragraph(f"{ROUNDING} To check your working, choose variant {seed} in the Practice tab.", "muted"),
    ]
    for index, (title, exercise) in enumerate(_exercises(settings, seed)):
        if index and index % _PER_PAGE == 0:
            blocks += [PageBreak(), Paragraph(f"Sheet {seed}, continued", "muted")]
        blocks += [Heading(title), Paragraph(question_of(exercise, notation))]
        if table := given_table(exercise, notation):
            blocks.append(table)
        if (picture := picture_of(exercise, {})) and picture.of_residuals:
            zero = Marks("dashes", picture.ends, picture.lines["given"], "truth")
            points = Marks("points", picture.x, picture.y)
            blocks.append(Figure("", picture.x_name, picture.y_name, (zero, points), half=True))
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
