import hashlib
from itertools import combinations

import msgspec
import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, Ridge

from engine.data.generators import generate
from engine.document.examples import open_example
from engine.document.settings.givens import FIRST_EDITION, KIND_TITLES, Entry, Givens
from engine.document.settings.practice import Answer, PracticeSettings
from engine.errors import DataError
from engine.project.file.opening import open_project
from engine.project.file.records import ProjectContents
from engine.project.file.saving import save_project
from engine.tabs.practice.exercise import lines_of, question_of
from engine.tabs.practice.exercises import (
    attempt_of,
    exercise_of,
    sheet_of,
    with_next_variant,
    with_own_numbers,
    with_rows_of,
)
from engine.tabs.practice.handouts import exercise_titles
from engine.tabs.practice.lines import Earlier, follow, right_answers
from engine.tabs.practice.links import link_titles, open_link
from engine.tabs.practice.variants import is_clear, variant
from engine.tabs.residuals.gallery import line_fit
from tests.awkward import NOT_A_NUMBER

CALCULATIONS = list(KIND_TITLES)[:6]


@pytest.mark.parametrize(("first", "digest"), [(FIRST_EDITION, "f0813b3a6d7d578f"), (0, "b3d2cd7ef948e47b")])
def test_a_seed_keeps_its_meaning(first, digest):
    """Printed sheets name their variant, so a change here breaks every sheet that is already handed out."""
    exercises = [variant(kind, first + seed) for kind in KIND_TITLES for seed in (0, 1, 2, 77, 999_999)]
    plots = [generate(each.recipe).column("y").values.tolist() for each in exercises if each.recipe]
    texts = [(each.givens, each.story, [case.story for case in each.cases]) for each in exercises]
    content = msgspec.json.encode([texts, plots])
    assert hashlib.sha256(content).hexdigest()[:16] == digest


@pytest.mark.parametrize("kind", KIND_TITLES)
def test_variants_differ(kind):
    exercises = [variant(kind, seed) for seed in range(20)]
    assert len({(each.givens, each.recipe, each.cases) for each in exercises}) == 20


@pytest.mark.parametrize(
    ("kind", "line"),
    list(zip(CALCULATIONS, ["slope", "mse", "cost", "adjusted-A", "prediction", "ridge"], strict=True)),
)
def test_variants_in_a_row_differ_in_their_answers(kind, line):
    answers = [right_answers(lines_of(variant(kind, seed)))[line] for seed in range(1, 24)]
    assert len(set(answers)) == 23


@pytest.mark.parametrize("kind", CALCULATIONS)
def test_no_two_routes_of_a_variant_meet_at_two_decimals(kind):
    for seed in range(40):
        lines = lines_of(variant(kind, seed))
        answers = right_answers(lines)
        for line in lines:
            ends = [(None, answers[line.key])]
            ends += [(mistake, follow(route, Earlier(answers))) for mistake, route in line.wrong_routes]
            for (one, first), (other, second) in combinations(ends, 2):
                assert one is other or second is None or abs(first - second) > 0.01, (seed, line.key)


def test_numbers_on_which_routes_meet_are_not_clear():
    assert not is_clear(attempt_of(PracticeSettings("two-points")).lines)
    assert is_clear(attempt_of(PracticeSettings("penalty")).lines)


def test_lines_are_tidy_and_agree_with_scikit_learn():
    for seed in range(30):
        for kind in ("least-squares", "metrics"):
            given = variant(kind, seed).givens
            answers = right_answers(lines_of(variant(kind, seed)))
            x = np.array(given.x)[:, None]
            peer = LinearRegression().fit(x, given.y)
            line = (
                (*given.weights, given.intercept)
                if given.weights
                else (answers["slope"], answers["intercept"])
            )
            assert list(map(float, line)) == pytest.approx(
                [round(peer.coef_[0], 1), round(peer.intercept_, 1)]
            )
            assert list(map(float, line)) == pytest.approx([peer.coef_[0], peer.intercept_])
        assert float(answers["r2"]) == pytest.approx(peer.score(x, given.y))


def test_a_residual_plot_shows_its_pattern_and_no_other():
    patterns = set()
    for seed in range(24):
        recipe = variant("residual-plot", seed).recipe
        fit = line_fit(recipe)
        x, residuals = fit.problem.values("x"), fit.residuals
        bends = sm.OLS(residuals, np.vander(x, 3)).fit().pvalues[0] < 0.05
        widens = sm.stats.het_breuschpagan(residuals, np.vander(x, 2))[1] < 0.05
        runs = sm.stats.durbin_watson(residuals) < 1.6 and not bends
        assert [bends, widens, runs] == [
            recipe.pattern == each for each in ("curve", "funnel", "autocorrelated")
        ]
        patterns.add(recipe.pattern)
    assert len(patterns) == 4


ROWS = {"x": (1, 2), "y": (3, 5)}
LINE = {"weights": (1,), "intercept": 0}


@pytest.mark.parametrize(
    ("kind", "givens", "words"),
    [
        ("least-squares", {}, "numbers for x"),
        ("least-squares", {"x": (1, 2, 3), "y": (1, 2)}, "x has 3 numbers and y has 2"),
        ("least-squares", {"x": (2, 2), "y": (1, 2)}, "two different values"),
        ("least-squares", {"x": tuple(range(13)), "y": tuple(range(13))}, "from 1 to 12"),
        ("least-squares", {"x": (1, 1e200), "y": (1, 2)}, "in size"),
        ("least-squares", {"x": (1, float("nan")), "y": (1, 2)}, "in size"),
        ("metrics", ROWS, "one number for b₁"),
        ("descent", ROWS | LINE | {"learning_rate": 0}, "above zero"),
        ("adjusted-r2", {"n": 3, "feature_counts": (2,), "r2": (0.5,)}, "more than k + 1"),
        ("adjusted-r2", {"n": 9.5, "feature_counts": (2,), "r2": (0.5,)}, "whole numbers"),
        ("adjusted-r2", {"n": 9, "feature_counts": (2,), "r2": (80,)}, "at most 1"),
        ("adjusted-r2", {"n": 9, "feature_counts": (2, 3), "r2": (0.5,)}, "Each model"),
        ("prediction", LINE | {"at": (1, 2)}, "Each weight"),
        ("penalty", LINE | {"sse": 1, "alpha": -1}, "negative"),
    ],
)
def test_own_numbers_that_cannot_be_worked_are_explained(kind, givens, words):
    settings = PracticeSettings(kind, own_numbers=Givens(**givens))
    attempt = attempt_of(settings)
    assert words in attempt.complaint
    assert attempt.entries
    assert not attempt.lines
    with pytest.raises(DataError):
        open_link(settings)


@pytest.mark.parametrize(
    ("kind", "givens"),
    [
        ("least-squares", {"x": (1, 2), "y": (4, 4)}),
        ("exercise-1", {"x": (1, 2, 3), "y": (0, 0, 0)}),
        ("exercise-1", {"x": (1e-12, 2e-12, 4e-12), "y": (1e12, -1e12, 7)}),
        ("metrics", {"x": (1,), "y": (1,)} | LINE),
        ("descent", {"x": (0,), "y": (0,), "learning_rate": 1} | LINE),
        ("descent", {"x": (1e12, 1), "y": (1, 2), "weights": (1e12,), "intercept": 0, "learning_rate": 1e12}),
        ("adjusted-r2", {"n": 4, "feature_counts": (1, 1), "r2": (1, 1)}),
        ("prediction", {"weights": (0,), "at": (0,), "intercept": 0}),
        ("penalty", {"weights": (0,), "sse": 0, "alpha": 0}),
    ],
)
def test_extreme_own_numbers_are_marked_solved_and_opened(kind, givens):
    settings = PracticeSettings(kind, own_numbers=Givens(**givens))
    lines = attempt_of(settings).lines
    assert lines
    for text in ("0", "-1e300", "7"):
        attempt = attempt_of(
            settings.with_answers(Answer(sheet_of(settings), line.key, text) for line in lines)
        )
        words = [mark.message for mark in attempt.marking.marks.values()]
        words += [f"{step.substituted} {step.sentence}" for step in attempt.solution.steps]
        assert not NOT_A_NUMBER.search(" ".join(words))
    assert open_link(settings).document.fit().n


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1,2,3", (1, 2, 3)),
        ("1, −2, 0.5", (1, -2, 0.5)),
        ("0,89 0,85", (0.89, 0.85)),
        ("0,89;0,85;", (0.89, 0.85)),
        ("1\t2\n3\n", (1, 2, 3)),
        ("", ()),
    ],
)
def test_typed_lists(text, numbers):
    assert Entry("x", "x", 1, 12).typed(Givens(), text).x == numbers


def test_typed_single_numbers():
    entry = Entry("alpha", "α")
    assert entry.typed(Givens(), "0,5").alpha == 0.5
    for text in ("1 2", "3O"):
        with pytest.raises(DataError, match="α"):
            entry.typed(Givens(), text)


def test_each_exercise_keeps_its_own_answers():
    first = PracticeSettings("metrics").with_answers([Answer("metrics 1", "mse", "2")])
    for other in (with_next_variant(first), with_own_numbers(first, True)):
        assert not attempt_of(other).answers
        assert other.answers == first.answers
    assert attempt_of(first).answers["mse"].text == "2"
    assert not first.cleared("metrics 1").answers


def test_the_users_rows_can_be_practised_on():
    settings = with_rows_of(open_example("all-the-metrics"))
    assert right_answers(attempt_of(settings).lines)["slope"] * 10 == 8
    for name, words in (("auto", "392 rows"), ("diabetes", "one number column")):
        with pytest.raises(DataError, match=words):
            with_rows_of(open_example(name))


def test_the_notation_is_followed():
    exercise = exercise_of(PracticeSettings("exercise-3"))
    assert "b₀ = 0" in question_of(exercise, "b0b1").replace("\xa0", " ")
    assert "∂J/∂b₁" in [line.label for line in lines_of(exercise, notation="b0b1")]


@pytest.mark.parametrize("name", exercise_titles())
def test_every_exercise_opens_as_a_document_that_fits(name):
    settings = PracticeSettings(name)
    for index in range(len(link_titles(exercise_of(settings)))):
        document = open_link(settings, index).document
        assert document.settings.practice == settings
        assert document.fit().weights.any()


def test_made_up_rows_have_the_exercises_numbers():
    for index, (k, r2, adjusted) in enumerate([(2, 0.80, 0.785), (10, 0.82, 0.725)]):
        problem = open_link(PracticeSettings("exercise-4"), index).document.problem()
        peer = sm.OLS(problem.y, sm.add_constant(problem.design())).fit()
        assert (peer.nobs, peer.df_model, round(peer.rsquared_adj, 3)) == (30, k, adjusted)
        assert peer.rsquared == pytest.approx(r2)
    for settings in (
        PracticeSettings("penalties"),
        *(PracticeSettings("penalty", seed) for seed in range(5)),
    ):
        given, problem = exercise_of(settings).givens, open_link(settings).document.problem()
        peer = Ridge(given.alpha).fit(problem.design(), problem.y)
        assert peer.coef_ == pytest.approx(given.weights)
        assert np.sum((problem.y - peer.predict(problem.design())) ** 2) == pytest.approx(given.sse)


def test_a_project_keeps_the_exercise_and_its_answers(tmp_path):
    settings = with_own_numbers(PracticeSettings("adjusted-r2", seed=5), True)
    settings = settings.with_answers([Answer(sheet_of(settings), "adjusted-A", "0,5", hinted=True)])
    save_project(tmp_path / "saved", ProjectContents(open_example("h-and-t").with_settings(settings)))
    assert open_project(tmp_path / "saved").document.settings.practice == settings


def test_descent_follows_the_second_handout_s_notation():
    attempt = attempt_of(PracticeSettings(exercise="descent"), "second")
    advice = [mistake.title + mistake.advice for line in attempt.lines for mistake, _ in line.wrong_routes]
    text = " ".join([attempt.question, *(line.hint for line in attempt.lines), *advice])
    assert all(part in text for part in ("with α\xa0=", "2m = 6", "w − α·∂J/∂w"))
    assert not any(part in text for part in ("η", "2N"))
