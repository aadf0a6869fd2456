"""The handouts' numbers for polynomials, ridge and the lasso."""

from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.document.examples import open_example
from engine.tabs.regularization.arithmetic import penalty_steps

# Penalty, α, zero weights, and the test MAE, RMSE and R² where the handout prints them.
DIABETES_LAB = [
    (None, 0, "0", "45.1", "56.4", "0.359"),
    ("ridge", 0.1, "0", "44.6", "56.0", "0.369"),
    ("lasso", 1, "8", "48.3", "59.9", "0.278"),
    ("lasso", 0.01, "1", None, None, "0.354"),
    ("lasso", 0.1, "3", None, None, "0.355"),
    ("lasso", 0.5, "6", None, None, "0.329"),
]


def assert_as_printed(shown, printed):
    assert list(shown) == [wanted or got for got, wanted in zip(shown, printed, strict=True)]


@pytest.mark.parametrize(("penalty", "size", "total"), [("ridge", 13.25, 66.5), ("lasso", 5.5, 51)])
def test_the_penalties(penalty, size, total):
    steps = penalty_steps([3, -2, 0.5], 40, 2, penalty)
    assert [step.value for step in steps] == [size, 2 * size, total]
    assert steps[-1].substituted.endswith(f"= {total}")


@pytest.mark.parametrize("line", DIABETES_LAB)
def test_the_diabetes_lab_in_the_engine(line):
    document = open_example("diabetes-lab")
    train, test = engine.split(document.table, test_size=0.25, seed=0)
    fit = engine.fit(train, replace(document.model, penalty=line[0], alpha=line[1]))
    score = fit.score(test)
    shown = (str((fit.weights == 0).sum()), f"{score.mae:.1f}", f"{score.rmse:.1f}", f"{score.r2:.3f}")
    assert_as_printed(shown, line[2:])


def test_the_diabetes_lab_in_the_window(lab):
    lab.open("diabetes-lab")
    view = lab.go("regularization", "models")
    for penalty, alpha, *_ in DIABETES_LAB:
        lab.choose("Penalty", penalty)
        if penalty:
            view.alpha.type_in(str(alpha))
            lab.settle()
        lab.press("Keep this model")
    assert [column.heading for column in view.table.table.columns][-1] == "validation\nR²"
    assert not {"0.359", "0.369", "0.278", "56.4", "56.0", "59.9"} & set(lab.text(view).split())
    lab.press("Show the test scores")
    assert [column.heading for column in view.table.table.columns][-1] == "test\nR²"
    for cells, line in zip(lab.cells(view.table.grid), DIABETES_LAB, strict=True):
        assert cells[1:3] == [line[0] or "none", str(line[1] or "–")]
        assert_as_printed([cells[3], *cells[-3:]], line[2:])


def test_alpha_one_zeroes_no_weight_by_the_formula():
    document = open_example("diabetes-lab").with_model(penalty="lasso", alpha=1, convention="course")
    assert document.fit().weights.all()


def test_the_limits_of_alpha():
    document = open_example("diabetes")
    for penalty in ("ridge", "lasso"):
        assert document.with_model(penalty=penalty, alpha=1e-9).fit().weights == pytest.approx(
            document.fit().weights
        )
        constant = document.with_model(penalty=penalty, alpha=1e15).fit().predictions
        assert constant == pytest.approx(document.problem().y.mean())


@pytest.mark.parametrize(("example", "winner"), [("genes", "lasso"), ("indicators", "ridge")])
def test_exercise_six(example, winner):
    document, least = open_example(example), {}
    for penalty in ("ridge", "lasso"):
        model = replace(document.model, penalty=penalty)
        least[penalty] = engine.choose_alpha(document.table, model, np.logspace(0, 4, 30)).errors.min()
    assert min(least, key=least.get) == winner
