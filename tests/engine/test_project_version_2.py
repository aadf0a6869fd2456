"""A project in format 2. Every later release must open it, so it is never written again."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

import msgspec
import numpy as np
import pytest
from PIL import Image

from engine.data.splits import Split
from engine.document.document import Sweep, ViewState
from engine.fitting.model import Model
from engine.project.changes import at_ending
from engine.project.file import open_project
from engine.project.lessons import own_lessons
from engine.project.words import SceneWords, plain_text
from engine.tabs.practice.homework import open_question
from tests.engine.test_project_version_1 import holds

PATH = Path(__file__).parents[1] / "fixtures" / "version-2.reglab"
CROSSED = Model("score", ["hours", "class"], interactions=[("hours", "class")], estimated_weights=True)


@pytest.fixture(scope="module")
def project():
    return open_project(PATH)


def test_its_table_model_and_view_are_whole(project):
    table = project.table
    hours, group, _ = table.columns
    assert (table.title, hours.values.tolist()) == ("Marks, week 4", list(range(1, 25)))
    assert [group.levels[int(code)] for code in group.values] == ["day", "evening"] * 12
    assert table.row_numbers[table.excluded].tolist() == [5]
    assert (project.model, project.document.split) == (CROSSED, Split(0.2, 7))
    assert project.fit().term_names == ["hours", "class[evening]", "hours × class[evening]"]
    assert np.ptp(project.document.problem().row_weights) > 0
    assert project.state == ViewState("inference", "weights", 2, (4, 14))


def test_its_kept_models_are_whole(project):
    line, crossed, ridge = (
        each.applied_to(project.model) for each in project.document.settings.regularization.kept
    )
    assert (line, crossed) == (Model("score", ["hours"]), CROSSED)
    assert (ridge.penalty, ridge.alpha, ridge.interactions, ridge.weighted) == ("ridge", 2.5, (), False)


def test_its_two_lessons_are_whole(project):
    groups, curves = own_lessons(project.scenes)
    assert (groups.title, curves.title) == ("Groups", "Curves and costs")
    (title, card, question), (descent, sweep) = groups.scenes, curves.scenes
    assert (title.card, title.note, card.card) == ("title", "- **Groups**\n- Slopes", "text")
    picture = Image.open(io.BytesIO(card.picture))
    assert (picture.size, picture.getpixel((15, 9))) == ((16, 10), (255, 0, 255))
    assert (question.panel, question.keep, question.document.model.interactions) == ("plot", ("legend",), ())
    assert (descent.play, descent.last_step, sweep.sweep) == (True, 20, Sweep("degree", 9))
    assert sweep.document.table.recipe.pattern == "sine"

    hours, evening, score = (column.values[~project.table.excluded] for column in project.table.columns)
    slopes = [np.polyfit(hours[evening == code], score[evening == code], 1)[0] for code in (0, 1)]
    answer = SceneWords.of(question, at_ending(question.document, question)).answer
    assert plain_text(answer) == f"Yes, by {slopes[1] - slopes[0]:.2f}."


def test_its_homework_goes_on_with_the_same_numbers(project):
    hand, question = open_question(project.document.settings.practice)
    assert (hand.homework.title, hand.homework.out_of, question.kind) == ("Week 4", 10, "least-squares")
    assert (hand.name, hand.student_id) == ("A student", "s1024")
    begun, untouched = hand.marked()
    assert (begun.exercise.givens.x, begun.exercise.givens.y) == ((6, 7, 8, 9, 10), (40, 41, 38, 38, 38))
    assert begun.typed == {"x-mean": "8", "y-mean": "39", "deviations-top": "-7"}
    assert (begun.earned, untouched.typed) == (3, {})


def test_its_answers_and_hints_are_whole(project):
    answers = project.document.settings.practice.answers_on("exercise-2")
    assert (answers["slope"].text, answers["intercept"].hinted) == ("4.1", True)


def test_no_setting_and_no_part_of_a_scene_is_lost(project):
    with ZipFile(PATH) as archive:
        index = json.loads(archive.read("project.json"))
    assert index["version"] == 2

    def plain(value):
        return json.loads(msgspec.json.encode(value))

    pairs = [(project.document, index["document"])]
    for scene, stored in zip(project.scenes, index["scenes"], strict=True):
        assert holds({name: plain(getattr(scene, name)) for name in stored["script"]}, stored["script"])
        pairs += zip(scene.documents, filter(None, (stored["document"], stored["then"])), strict=True)
    for document, stored in pairs:
        for part in ("model", "split", "settings"):
            assert holds(plain(getattr(document, part)), stored[part]), part
