import pytest

from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.practice import Answer, PracticeSettings, WorksheetSettings
from engine.errors import DataError
from engine.tabs.practice.exercises import attempt_of
from engine.tabs.practice.worksheets import preview, worksheets
from engine.working.blocks import Figure, Heading, PageBreak, Paragraph
from engine.working.steps import Step


def words(blocks):
    return [
        block.text.replace("\xa0", " ").replace("\u2060", "")
        for block in blocks
        if isinstance(block, Heading | Paragraph)
    ]


def test_each_sheet_has_a_page_and_the_key_comes_last():
    blocks = worksheets(WorksheetSettings(tuple(KIND_TITLES), count=3, seed=7)).blocks
    titles = [block.text for block in blocks if isinstance(block, Heading) and block.level == 1]
    assert titles == [*(f"Linear regression: sheet {seed}" for seed in (7, 8, 9)), "Answer key"]
    assert [sum(isinstance(block, kind) for block in blocks) for kind in (PageBreak, Figure, Step)] == [
        12,
        3,
        0,
    ]
    assert blocks[blocks.index(Heading("Answer key", 1)) - 1] == PageBreak()


def test_a_sheet_does_not_depend_on_the_others():
    alone = words(worksheets(WorksheetSettings(("descent",), count=1, seed=5)).blocks)
    among = words(worksheets(WorksheetSettings(("metrics", "descent"), count=4, seed=3)).blocks)
    (question,) = [text for text in alone if text.startswith("Start")]
    assert question in among
    assert alone[-1] in among


@pytest.mark.parametrize("kind", list(KIND_TITLES)[:6])
def test_the_key_gets_full_marks_in_the_practice_tab(kind):
    for seed in range(8):
        key = words(worksheets(WorksheetSettings((kind,), count=1, seed=seed)).blocks)[-1].split("\n")[0]
        printed = dict(part.strip().split(" = ") for part in key.split("\u2003"))
        settings = PracticeSettings(kind, seed)
        lines = [line for line in attempt_of(settings).lines if not line.options]
        typed = settings.with_answers(
            Answer(f"{kind} {seed}", line.key, printed[line.label]) for line in lines
        )
        marks = attempt_of(typed).marking.marks
        assert {marks[line.key].verdict for line in lines} == {"right"}


def test_worked_solutions_go_in_the_key_alone():
    blocks = worksheets(WorksheetSettings(count=1, worked=True)).blocks
    key = blocks.index(Heading("Answer key", 1))
    assert not any(isinstance(block, Step) for block in blocks[:key])
    assert {"slope", "rmse", "update_b"} <= {block.key for block in blocks[key:] if isinstance(block, Step)}


def test_no_kinds():
    with pytest.raises(DataError, match="at least one"):
        worksheets(WorksheetSettings(()))
    assert "at least one" in preview(WorksheetSettings(()), "handout").sentence
