from dataclasses import replace

import numpy as np
import pytest

from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.practice import Answer, PracticeSettings, WorksheetSettings
from engine.errors import DataError
from engine.tabs.practice.exercises import attempt_of
from engine.tabs.practice.variants import variant
from engine.tabs.practice.worksheets import answer_key, key_rows, preview, worksheets
from engine.working.blocks import Figure, Heading, PageBreak, Paragraph
from engine.working.steps import Step


def words(blocks):
    return [
        block.text.replace("\xa0", " ").replace("\u2060", "")
        for block in blocks
        if isinstance(block, Heading | Paragraph)
    ]


def test_each_sheet_has_a_page_and_the_key_is_apart():
    settings = WorksheetSettings(tuple(KIND_TITLES), count=3, seed=7, title="Week 3")
    blocks = worksheets(settings).blocks
    titles = [block.text for block in blocks if isinstance(block, Heading) and block.level == 1]
    assert titles == [f"Week 3: sheet {seed}" for seed in (7, 8, 9)]
    assert [sum(isinstance(block, kind) for block in blocks) for kind in (PageBreak, Figure, Step)] == [
        11,
        3,
        0,
    ]
    assert not any("Practice" in text or "Answers" in text for text in words(blocks))
    assert words(answer_key(settings).blocks)[:2] == ["Week 3: answer key", "Answers to sheet 7"]
    assert (
        "variant 7 in the Practice" in words(worksheets(replace(settings, points_to_practice=True)).blocks)[2]
    )


def test_the_key_as_rows_agrees_with_numpy():
    headings, *rows = key_rows(WorksheetSettings(("least-squares",), count=3))
    assert headings == ["Sheet", "Exercise", "Line", "Answer"]
    slopes = [
        np.polyfit(given.x, given.y, 1)[0]
        for given in (variant("least-squares", s).givens for s in (1, 2, 3))
    ]
    assert [float(row[3]) for row in rows if row[2] == "b₁"] == pytest.approx(slopes)


def test_a_sheet_does_not_depend_on_the_others():
    alone = words(worksheets(WorksheetSettings(("descent",), count=1, seed=5)).blocks)
    among = words(worksheets(WorksheetSettings(("metrics", "descent"), count=4, seed=3)).blocks)
    (question,) = [text for text in alone if text.startswith("Start")]
    assert question in among


@pytest.mark.parametrize("kind", list(KIND_TITLES)[:6])
def test_the_key_gets_full_marks_in_the_practice_tab(kind):
    for seed in range(8):
        key = words(answer_key(WorksheetSettings((kind,), count=1, seed=seed)).blocks)[-1].split("\n")[0]
        printed = dict(part.strip().split(" = ") for part in key.split("\u2003"))
        settings = PracticeSettings(kind, seed)
        lines = [line for line in attempt_of(settings).lines if not line.options]
        typed = settings.with_answers(
            Answer(f"{kind} {seed}", line.key, printed[line.label]) for line in lines
        )
        marks = attempt_of(typed).marking.marks
        assert {marks[line.key].verdict for line in lines} == {"right"}


def test_worked_solutions_go_in_the_key_alone():
    settings = WorksheetSettings(count=1, worked=True)
    blocks = answer_key(settings).blocks
    assert not any(isinstance(block, Step) for block in worksheets(settings).blocks)
    assert {"slope", "rmse", "update_b"} <= {block.key for block in blocks if isinstance(block, Step)}


def test_no_kinds():
    with pytest.raises(DataError, match="at least one"):
        worksheets(WorksheetSettings(()))
    assert "at least one" in preview(WorksheetSettings(()), "handout").sentence
