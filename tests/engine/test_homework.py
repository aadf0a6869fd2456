import csv
import json
from dataclasses import replace
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from engine.document.examples import open_example
from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.homework import Homework, HomeworkQuestion
from engine.document.settings.practice import Answer, PracticeSettings
from engine.errors import DataError
from engine.export.answers import answers_pages
from engine.project.file import open_project
from engine.project.gradebook import mark_folder
from engine.project.homework import open_either, open_homework, save_homework, with_opened
from engine.project.work import Work
from engine.tabs.practice.exercises import attempt_of
from engine.tabs.practice.homework import in_hand, mark_question, own_exercise
from engine.tabs.practice.variants import variant
from gui.command import main
from tests.homework_class import EXPECTED, answers_of, hand_in, hand_in_all, set_homework

FIXED = Homework("Week 3", (HomeworkQuestion("penalty", 8),), code="fixed")


@pytest.fixture
def place(tmp_path, monkeypatch):
    codes = count()
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setattr("secrets.token_hex", lambda _: f"code {next(codes)}")
    (tmp_path / "in").mkdir()
    return tmp_path / "in", tmp_path / "week.homework", set_homework(tmp_path / "week.homework")


def run(folder, file, out):
    assert main(["--mark", str(folder), "--homework", str(file), "--out", str(out)]) == 0
    with out.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def test_a_class_of_180_gets_the_expected_marks(place, tmp_path):
    _, file, homework = place
    hand_in_all(tmp_path / "class", homework)
    rows = run(tmp_path / "class", file, tmp_path / "marks.csv")
    assert [row["ID"] for row in rows] == [f"{number:05}" for number in range(180)]
    for number, row in enumerate(rows):
        expected = EXPECTED[number % 4]
        assert [float(row[f"Question {n}"]) for n in range(1, 7)] == expected, (homework.code, number)
        assert (float(row["Total"]), row["Out of"]) == (sum(expected), "47")
    assert len(list((tmp_path / "marks-feedback").iterdir())) == 180
    feedback = (tmp_path / "marks-feedback" / "00002 Student 2 feedback.html").read_text("utf-8")
    assert "41.5 of 47 marks" in feedback
    assert "the ½ was forgotten" in feedback
    summary = (tmp_path / "marks-summary.html").read_text("utf-8")
    assert 'the intercept was penalized</td><td class="left">Penalty terms</td><td>45<' in summary


def test_nothing_in_a_hand_in_but_its_answers_counts(place):
    folder, file, homework = place
    hand_in(path := folder / "a.handin", homework, "7", manner=2)
    stored = json.loads(path.read_text("utf-8"))
    edits = {"marks": 47, "total": 47, "title": "Easy", "questions": [{"kind": "penalty", "marks": 47}]}
    stored["answers"]["penalty"] |= {"mark": "8", "weights": "0"}
    path.write_text(json.dumps(stored | edits), "utf-8")
    assert mark_folder(folder, file).students[0].total == 41.5
    hand_in(path, replace(homework, questions=(HomeworkQuestion("penalty", 100),)), "7")
    assert mark_folder(folder, file).students[0].total == 8


def test_copied_answers_do_not_fit_another_id():
    (question,) = FIXED.questions
    typed = answers_of(FIXED, "ab 1", "penalty", 0)
    assert mark_question(FIXED, "AB1", question, typed).earned == 8
    assert mark_question(FIXED, "AB2", question, typed).earned < 4
    assert mark_question(replace(FIXED, marking=True), "AB1", question, typed).earned < 4


def test_a_rough_line_earns_half():
    question = HomeworkQuestion("adjusted-r2", 6)
    typed = answers_of(FIXED, "1", question.kind, 0)
    typed["adjusted-A"] = f"{float(typed['adjusted-A']):.1f}"
    assert mark_question(FIXED, "1", question, typed).earned == 5


def test_zeros_that_follow_from_each_other_earn_nothing():
    typed = dict.fromkeys(answers_of(FIXED, "1", "least-squares", 0), "0") | {"deviations-bottom": "1"}
    marked = mark_question(FIXED, "1", HomeworkQuestion("least-squares"), typed)
    assert marked.marking.marks["slope"].verdict == "carried"
    assert marked.earned == 0


def test_a_student_can_go_on_from_a_hand_in(place):
    folder, _, homework = place
    hand_in(folder / "a", homework, "s1", "Ann")
    with pytest.raises(DataError, match="Open that homework first"):
        with_opened(PracticeSettings(), open_either(folder / "a"))
    newer = Answer(in_hand(started(homework), homework).sheet("penalty"), "ridge", "1")
    hand = in_hand(with_opened(started(homework).with_answers([newer]), open_either(folder / "a")), homework)
    assert (hand.name, hand.answers["penalty"]) == (
        "Ann",
        answers_of(homework, "s1", "penalty", 0) | {"ridge": "1"},
    )


def test_an_id_keeps_its_numbers():
    """Other numbers would misjudge work that is under way, so they need a new version of the files."""
    assert own_exercise(FIXED.key, "s123", "least-squares").givens.y == (41, 35, 29, 26, 24)


def test_bad_files_are_listed_and_stop_nothing(place, tmp_path, capsys):
    folder, file, homework = place
    (folder / "moodle").mkdir()
    hand_in(folder / "first.handin", homework, "a1", "Early", manner=3)
    hand_in(folder / "moodle" / "second.txt", homework, "A1", "Late")
    hand_in(folder / "sly.handin", homework, "../../b2", '=HYPERLINK("x")<script>')
    hand_in(folder / "foreign.handin", set_homework(tmp_path / "other.homework", "Week 2"), "c3")
    whole = (folder / "sly.handin").read_bytes()
    bad = {"cut": whole[:300], "empty": b"", "essay": b"%PDF", "set": file.read_bytes()}
    for name, content in (bad | {"deep": whole[:60] + b'"x":' + b"[" * 9999}).items():
        (folder / name).write_bytes(content)
    for _ in range(2):  # the second time, the first one's results are in the folder
        rows = run(folder, file, folder / "marks.csv")
        assert [(row["Name"], row["Total"]) for row in rows] == [
            ('\'=HYPERLINK("x")<script>', "47"),
            ("Late", "47"),
        ]
        listed = capsys.readouterr().err.splitlines()
        reasons = [
            "damaged",
            "damaged",
            "empty",
            "not a hand-in",
            "repeats the ID",
            "“Week 2”",
            "as it was set",
        ]
        assert all(reason in line for reason, line in zip(reasons, listed, strict=True))
    assert "different names" in rows[1]["Note"]
    pages = [*(folder / "marks-feedback").iterdir(), folder / "marks-summary.html"]
    assert len(pages) == 3
    assert not any("<script>" in page.read_text("utf-8") for page in pages)


def test_saving_a_homework_again_keeps_what_was_handed_in(place):
    folder, file, homework = place
    hand_in(folder / "a.handin", homework, "1")
    save_homework(file, Homework(homework.title, (HomeworkQuestion("penalty", 20),)))
    assert mark_folder(folder, file).students[0].total == 20
    with pytest.raises(DataError, match="a student's hand-in"):
        open_homework(folder / "a.handin")


def started(homework):
    return PracticeSettings().with_homework(homework).with_answers([Answer(homework.cover, "id", "s1")])


def test_practice_does_not_reach_a_homework():
    givens = own_exercise(FIXED.key, "s1", "penalty").givens
    assert givens not in [variant("penalty", seed).givens for seed in range(50)]
    attempt = attempt_of(replace(started(FIXED), exercise="penalty", own_numbers=givens))
    assert "your homework" in attempt.complaint
    assert not attempt.solution.steps


@pytest.mark.parametrize("marking", [False, True])
def test_an_export_shows_marks_only_if_the_homework_does(marking):
    homework = Homework("All", tuple(map(HomeworkQuestion, KIND_TITLES)), marking=marking, code="fixed")
    sheet = in_hand(started(homework), homework).sheet("penalty")
    blocks = answers_pages(started(homework).with_answers([Answer(sheet, "ridge", "1")])).blocks
    assert ("✗ wrong" in repr(blocks), "0 of 10 marks" in repr(blocks)) == (marking, marking)


def test_a_homework_outlives_the_data_and_is_named_before_it_is_lost():
    work = Work(open_example("h-and-t").with_settings(started(FIXED)))
    after = work.with_data(open_example("auto").with_settings(PracticeSettings("exercise-1")))
    assert (after.practice.homeworks, after.practice.answers) == ((FIXED,), work.practice.answers)
    assert work.missing_from([Work(replace(work.document, settings=open_example("h-and-t").settings))]) == [
        "your answers to “Week 3”"
    ]


def test_answers_saved_by_the_first_release_keep_their_questions(tmp_path):
    """The rows are those of that release's variant 3."""
    with (
        ZipFile(Path(__file__).parents[1] / "fixtures/version-1.reglab") as old,
        ZipFile(tmp_path / "p", "w") as new,
    ):
        index = json.loads(old.read("project.json"))
        answers = [{"sheet": "metrics 3", "line": "mse", "text": "1.52"}]
        index["document"]["settings"]["practice"] = {"exercise": "metrics", "seed": 3, "answers": answers}
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "project.json" else old.read(name))
    attempt = attempt_of(open_project(tmp_path / "p").document.settings.practice)
    assert attempt.exercise.givens.y == (25, 23, 19, 21, 17)
    assert attempt.marking.marks["mse"].verdict == "right"


@pytest.mark.parametrize("kind", ["descent", "adjusted-r2"])
def test_a_class_seldom_shares_a_question(kind):
    assert len({own_exercise(FIXED.key, str(number), kind).givens for number in range(180)}) >= 179


def test_a_zip_file_is_told_what_to_do(place):
    folder, file, _ = place
    ZipFile(folder / "class.zip", "w").close()
    assert mark_folder(folder, file).unmarked == (("class.zip", "It is a ZIP file. Unpack it first."),)
