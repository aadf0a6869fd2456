"""The assigned reading through the window, and what must change no number on any screen."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import Qt

import engine
from engine.data.formula import Formula
from engine.data.splits import Split
from engine.document.editing import renamed
from engine.document.examples import open_example
from engine.document.settings.regularization import KeptModel
from gui.export import new_cases
from gui.widgets.plot.lines import Line
from tests.one_model import RandomCase
from tests.shown import screen
from tests.shown.truth import AUTO, bundled, with_settings


def predict(lab, **values):
    view = lab.go("least_squares", "predict", -1)
    assert [each.name for each in view.result.found.inputs] == list(values)
    for name, value in (values | {"Intervals": True}).items():
        lab.choose(name, value)
    return lab.text()


def tick_first_pair(lab):
    control = lab.window.model_bar.interactions
    control.open()
    control.list.item(0).setCheckState(Qt.CheckState.Checked)
    control.popup.hide()
    lab.settle()


@pytest.mark.parametrize("computed", [True, False])
def test_horsepower_and_its_square(lab, computed):
    document = open_example("auto")
    table, square = document.table.with_computed(Formula("power", ("horsepower",)))
    lab.open(
        replace(document, table=table), **{"features": ["horsepower", square]} if computed else {"degree": 2}
    )
    fit = lab.document.fit()
    around = fit.intervals(engine.Table.from_columns({"horsepower": [130]}))
    assert fit.parameters == pytest.approx([56.9001, -0.46619, 0.00123], abs=5e-6, rel=1e-6)
    assert [*around.predictions, *around.prediction_low, *around.prediction_high] == pytest.approx(
        [17.092, 8.464, 25.719], abs=5e-4
    )
    curve = np.polynomial.Polynomial.fit(AUTO.x, AUTO.y, 2)
    line = lab.go("data", "table").plot.line
    assert len(line.x) > 100
    assert screen.same(line.y, curve(line.x))
    text = predict(lab, horsepower=130)
    screen.assert_says(
        text, "the predicted mpg is {}. One new case probably lies from {} to {}", curve(130), 8.464, 25.719
    )
    screen.assert_says(text, "falls by {} when horsepower goes up by 1 from 130", curve(130) - curve(131))
    screen.assert_curve(lab.view, curve)


@pytest.mark.parametrize("computed", [True, False])
def test_tv_times_radio(lab, reference_data, computed):
    path = reference_data / "textbook" / "advertising.csv"
    lab.open(path, target="sales", features=["TV", "radio"])
    if computed:
        table, product = lab.document.table.with_computed(Formula("product", ("TV", "radio")))
        lab.open(replace(lab.document, table=table), features=["TV", "radio", product])
    else:
        tick_first_pair(lab)
    assert lab.document.fit().parameters == pytest.approx([6.75022, 0.01910, 0.02886, 0.00109], abs=5e-6)
    assert "R² 0.968" in lab.text()
    text = predict(lab, TV=200, radio=30)
    frame = pd.read_csv(path)
    peer = smf.ols("sales ~ TV * radio", frame).fit()
    (sales,) = peer.predict(pd.DataFrame({"TV": [200], "radio": 30}))
    assert round(sales, 3) == 17.955
    screen.assert_says(text, "sales is {}. One new case probably lies from {} to {}", sales, 16.087, 19.823)
    slope = peer.params["TV"] + 30 * peer.params["TV:radio"]
    screen.assert_says(text, "It rises by {} when TV goes up by 1. How much depends on radio.", slope)
    screen.assert_points(lab.go("data", "table"), peer.fittedvalues, frame.sales)


def test_income_times_student(lab, reference_data):
    lab.open(reference_data / "textbook" / "credit.csv", target="Balance", features=["Income", "Student"])
    assert lab.document.fit().parameters == pytest.approx([211.143, 5.98434, 382.671], rel=2e-6)
    screen.assert_says(
        predict(lab, Income=50, Student="Yes"), "by {} when Student is Yes instead of No.", 382.6705
    )
    tick_first_pair(lab)
    assert lab.document.fit().parameters == pytest.approx([200.623, 6.21817, 476.676, -1.99915], rel=2e-6)
    text = predict(lab, Income=50, Student="Yes")
    screen.assert_says(text, "Balance is {}.", 200.62315 + 476.67584 + 50 * (6.2181687 - 1.9991509))
    screen.assert_says(text, "It rises by {} when Income goes up by 1.", 6.21817 - 1.99915)
    screen.assert_curve(lab.go("data", "table"), lambda x: 200.623 + 6.21817 * x, 1e-5)
    screen.assert_curve(lab.view, lambda x: 200.623 + 476.676 + (6.21817 - 1.99915) * x, 1e-5)
    lab.window.model_bar.features.choose(("Income",))
    assert lab.document.model.interactions == ()


@pytest.mark.parametrize("across", ["", "log(horsepower)"])
def test_a_log_is_drawn_against_either_axis(lab, across):
    document = open_example("auto")
    table, log = document.table.with_computed(Formula("log", ("horsepower",)))
    lab.open(with_settings(replace(document, table=table), "data", x=across), features=[log])
    line = np.polynomial.Polynomial.fit(np.log(AUTO.x), AUTO.y, 1)
    screen.assert_curve(lab.go("data", "table"), line if across else lambda x: line(np.log(x)))
    screen.assert_axes(lab.go("least_squares", "by-hand"), log, "mpg")
    text = predict(lab, horsepower=100)
    screen.assert_says(text, "falls by {} when horsepower goes up by 1%", line(0) - line(np.log(1.01)))


def test_one_switch_shows_the_test_scores_on_every_screen(lab):
    case = AUTO.using(split=True)
    lab.open(with_settings(case.document(), "least_squares", r_squared_picture="features"))
    places = [("least_squares", "metrics"), ("least_squares", "r-squared"), ("regularization", "models")]

    def shown():
        return [
            bool(re.search(r"\(test\)|scored on \d+ test", lab.text(lab.go(*place, -1)))) for place in places
        ]

    assert (shown(), "(test)" in lab.text(lab.window.model_bar)) == ([False] * 3, False)
    lab.go("least_squares", "metrics")
    lab.choose("Show the test scores", True)
    assert shown() == [True] * 3
    y = case.test_rows.mpg
    r2 = 1 - np.mean((y - case.line(case.test_rows.horsepower)) ** 2) / y.var(ddof=0)
    screen.assert_says(lab.text(lab.window.model_bar), "(train), {} (test)", r2)


def test_all_numbers_leaves_out_what_the_target_comes_from(lab):
    document = open_example("auto")
    table, log = document.table.with_computed(Formula("log", ("mpg",)))
    lab.open(replace(document, table=table), target=log)
    lab.window.model_bar.features.open()
    lab.press("All numbers")
    assert set(lab.document.model.features) == set(bundled("auto").select_dtypes("number")) - {"mpg"}


def test_deleting_a_column_in_use_says_what_the_model_is_now(lab):
    lab.open("auto", features=["horsepower", "weight"], interactions=[("horsepower", "weight")])
    view = lab.go("data", "table")
    view.grid.go_to(0, lab.document.table.names.index("weight"))
    view.commands.actions["Delete columns"].trigger()
    lab.settle()
    assert "The model used “weight”. It now predicts “mpg” from “horsepower”." in lab.text()


def test_predict_exports_another_files_rows(lab, tmp_path, monkeypatch):
    (tmp_path / "cars.csv").write_text("name,horsepower\nfirst,98\nsecond,130\n")
    monkeypatch.setattr(new_cases, "ask_what_to_open", lambda *_: tmp_path / "cars.csv")
    monkeypatch.setattr(new_cases, "ask_where_to_save", lambda _, __, name: tmp_path / name)
    lab.open("auto")
    lab.go("least_squares", "predict").other_file.click()
    lab.settle()
    assert "with predictions for 2 of 2 rows" in lab.text()
    peer = AUTO.ols.get_prediction([[1, 98], [1, 130]])
    written = pd.read_csv(tmp_path / "cars predictions.csv").iloc[:, 2:]
    assert screen.same(written, np.column_stack([peer.predicted_mean, peer.conf_int(obs=True)]))


def numbers_on_every_screen(lab, document, skipping=()):
    lab.open(document)
    found = {"bar": re.findall(screen.NUMBER, lab.window.model_bar.equation.text())[:3]}
    for tab in lab.window.tabs.values():
        for name in tab.view_types if tab.id != "practice" else ():
            view = lab.go(tab.id, name, -1)
            if (tab.id, name) not in skipping:
                lines = [np.round(each.y, 6).tolist() for each in screen.layers(view, Line)]
                found[tab.id, name] = re.findall(screen.NUMBER, lab.text(view)), str(lines)
    return found


def busy_document(case):
    """With a kept model, typed values and weights, and chosen terms."""
    document = case.document()
    names = document.fit().term_names
    typed = {"values": (("a", 2.5), ("kind", "r")), "weights": tuple((name, 2.0) for name in names)}
    document = with_settings(document, "least_squares", own_weights=True, **typed)
    document = with_settings(document, "descent", across=names[-1], up=names[1], steps=50)
    kept = (KeptModel.of(document.model.with_features(["a", "kind"])), KeptModel.of(document.model))
    return with_settings(document, "regularization", kept=kept, pair=(names[-1], names[1]), folds=3)


@pytest.mark.parametrize("seed", [1, 2])
def test_renaming_every_column_changes_no_number(lab, seed):
    before = after = busy_document(RandomCase.of(seed))
    for name in ("a", "b", "c", "w", "kind", "side", "y"):
        after = renamed(after, name, name.upper())
    assert numbers_on_every_screen(lab, after) == numbers_on_every_screen(lab, before)


@pytest.mark.parametrize("seed", [2, 5])
def test_changing_the_test_rows_changes_no_training_number(lab, seed):
    case = RandomCase.of(seed)
    case = replace(case, model=case.model.with_features(["a", "z(c)²", "kind", "side"]), split=Split())
    shows_the_rows = [("data", "table")]
    before, after = (
        numbers_on_every_screen(lab, busy_document(each), shows_the_rows)
        for each in (case, case.with_wild(case.test))
    )
    assert after == before
