"""The Practice tab's questions, pictures, solutions and answer keys."""

import re

import numpy as np
import pandas as pd
import pytest

from engine.document.settings.givens import KIND_TITLES
from engine.document.settings.homework import Homework, HomeworkQuestion
from engine.document.settings.practice import Answer, PracticeSettings, WorksheetSettings
from engine.tabs.practice.exercise import lines_of
from engine.tabs.practice.solution import solution_of
from engine.tabs.practice.variants import variant
from engine.tabs.practice.worksheets import answer_key
from engine.working.blocks import Paragraph
from tests.shown import screen
from tests.shown.calculator import check_signs, check_step
from tests.shown.truth import H_AND_T, Case, with_settings


def show(lab, step=0, **settings):
    lab.open(with_settings(H_AND_T.document(), "practice", **settings))
    return lab.go("practice", "exercises", step)


def case_of(givens):
    return Case(pd.DataFrame({"x": givens.x, "y": givens.y}), "y", ("x",))


@pytest.mark.parametrize(
    "kind", ["least-squares", "metrics", "descent", "adjusted-r2", "prediction", "penalty"]
)
def test_every_equals_sign_in_a_solution_holds(kind):
    steps = [step for seed in range(1, 15) for step in solution_of(variant(kind, seed)).steps]
    assert sum(check_signs(step.tex) for step in steps) >= 14 or kind == "prediction"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_least_squares_solution_and_its_key(lab, seed):
    view, givens = show(lab, -1, exercise="least-squares", seed=seed), variant("least-squares", seed).givens
    case, steps = case_of(givens), screen.steps_of(view)
    for step in steps:
        if step.key == "prediction":
            check_step(step.tex, case.letters | {"x": givens.at[0], r"\hat{y}": case.line(givens.at[0])})
        elif step.key != "line":
            check_step(step.tex, case.letters)
    blocks = answer_key(WorksheetSettings(("least-squares",), 1, seed)).blocks
    key = [block.text for block in blocks if isinstance(block, Paragraph)][-1]
    screen.assert_says(key, "b₀ = {}", case.ols.params[0])
    screen.assert_says(key, "b₁ = {}", case.ols.params[1])
    assert KIND_TITLES["least-squares"] in " ".join(getattr(block, "text", "") for block in blocks)


def test_the_penalties_solution(lab):
    letters = {"w": np.array([3, -2, 0.5]), r"\alpha": 2, "{SSE}": 40}
    steps = screen.steps_of(show(lab, -1, exercise="penalties"))
    for step in steps:
        check_step(step.tex, letters)
    assert [(step.title, step.value) for step in steps[2::3]] == [
        ("What ridge minimizes", 66.5),
        ("What the lasso minimizes", 51),
    ]


def test_the_picture_has_the_rows_the_given_line_and_the_students(lab):
    view = show(lab, exercise="all-the-metrics")
    screen.assert_points(view, [43, 44, 45, 46, 47], [41, 45, 49, 47, 44])
    screen.assert_curve(view, lambda x: 9.2 + 0.8 * x)
    assert "43\t44\t45\t46\t47\ny\t41\t45\t49\t47\t44" in lab.text()
    answers = (Answer("exercise-2", "slope", "4"), Answer("exercise-2", "intercept", "50"))
    view = show(lab, exercise="exercise-2", answers=answers)
    screen.assert_axes(view, "hours", "score")
    screen.assert_curve(view, lambda x: 50 + 4 * x)
    screen.assert_says(view.question.text(), "{}", 6)


def test_exercise_5_draws_the_residuals_of_its_data(lab):
    lab.open("exercise-5")
    table = lab.document.table
    ols = Case(
        pd.DataFrame({each.name: each.values for each in table.columns}), "income", ("experience",)
    ).ols
    assert screen.same(show(lab, exercise="exercise-5").plot.residuals.y, ols.resid)


@pytest.mark.parametrize("form", ["deviations", "means", "sums"])
@pytest.mark.parametrize("kind", ["least-squares", "metrics", "descent"])
def test_each_hint_gives_the_right_count(kind, form):
    exercise = variant(kind, 2)
    counts = re.findall(r"\b(2?)[nN] = (\d+)", " ".join(line.hint for line in lines_of(exercise, form)))
    assert {int(count) / int(times or 1) for times, count in counts} == {len(exercise.givens.x)}


def test_errors_that_cancel(lab):
    steps = screen.steps_of(show(lab, -1, exercise="errors-cancel"))
    assert [step.value for step in steps] == pytest.approx([1, -3, -1, 10, 5, 5**0.5, 2])
    assert sum(check_signs(step.tex) for step in steps) >= 6
    assert "11\t17\nactual y\t10\t20" in lab.text()


def test_a_homework_question_is_marked_on_the_numbers_that_it_shows(lab):
    homework = Homework("Week 3", (HomeworkQuestion("least-squares", 7),), marking=True, code="shown")
    settings = PracticeSettings().with_homework(homework).with_answers([Answer(homework.cover, "id", "s1")])
    lab.open(H_AND_T.document().with_settings(settings))
    view = lab.go("practice", "exercises")
    x, y = ([float(cell) for cell in row[1:]] for row in lab.cells(view.table.grid))
    screen.assert_points(view, x, y)
    for line, value in zip(("slope", "intercept"), np.polyfit(x, y, 1), strict=True):
        view.form.rows[line].field.setText(f"{value:.2f}")
        view.form.commit()
        lab.settle()
        assert view.form.rows[line].sign.text() == "✓"
