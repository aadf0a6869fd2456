"""One prediction wherever it is shown, and nothing learned from rows that were held back."""

import csv
import re
import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from python_calamine import CalamineWorkbook
from sklearn.model_selection import KFold

import engine
from engine.assessment.collinearity import source_vif
from engine.data.editing import delete_columns
from engine.data.formula import Formula
from engine.data.splits import Split
from engine.document.document import Document
from engine.document.editing import all_numbers, edited, renamed, what_became_of_model
from engine.document.examples import open_example
from engine.document.summary import summarize
from engine.export.new_cases import write_new_cases
from engine.export.predictions import write_table
from engine.export.report import report_pages
from engine.export.script import write_script
from engine.export.workbook import write_workbook
from engine.fitting.folds import Folds, Scheme
from engine.fitting.problem import problem_of
from engine.fitting.validation import validation_metrics
from engine.numbers import parse_number
from engine.tabs.data.table import table_page
from engine.tabs.least_squares.metrics import metrics_page
from engine.tabs.least_squares.predict import predict_page, with_values, with_weight
from engine.tabs.regularization.models import models_page
from engine.working.blocks import Paragraph
from tests.one_model import RandomCase, document_of, frame_of
from tests.shown.calculator import is_shown
from tests.shown.truth import bundled, with_settings

Model, columns_table = engine.Model, engine.Table.from_columns


def close(expected):
    return pytest.approx(np.asarray(expected), rel=1e-6)


def predicted(document, **values):
    return predict_page(with_values(document, values), "handout").found


def numbers_in(equation):
    parts = re.split(r" (?=[+−] )", equation.partition(" = ")[2].partition(" + …")[0])
    return [part.partition("·")[0].replace("+ ", "").replace("− ", "−") for part in parts]


@pytest.mark.parametrize("seed", range(12))
def test_a_row_has_one_prediction_everywhere(seed, tmp_path, capsys):
    case = RandomCase.of(seed)
    document, frame, training = case.document(), case.frame, case.training
    expected, fit = case.predict(frame), document.fit()
    assert fit.predict(columns_table(frame.drop(columns="y"))) == close(expected)
    assert fit.intercept + case.design(frame) @ fit.weights == close(expected)

    report = report_pages(document)
    headline = next(block.lead for block in report.blocks if isinstance(block, Paragraph) and block.lead)
    assert len(numbers_in(headline)) == len(fit.parameters)
    for equation in (summarize(document, "handout").equations[0], headline):
        assert all(map(is_shown, fit.parameters, numbers_in(equation)))
    points = [
        marks.x for marks in report.figures[0].marks if (marks.kind, marks.colour) == ("points", "data")
    ]
    assert np.sort(np.concatenate(points)) == close(np.sort(expected[training.index]))

    assert table_page(document, "handout").training.x == close(expected[training.index])
    assert predicted(document, **frame.iloc[seed]).working.prediction == close(expected[seed])
    assert metrics_page(document, "handout").picture.predictions == close(expected[training.index])

    write_table(document, tmp_path / "table.csv")
    assert pd.read_csv(tmp_path / "table.csv")["predicted y"].to_numpy() == close(expected)
    frame.drop(columns="y").to_csv(tmp_path / "new.csv", index=False)
    write_new_cases(document, tmp_path / "new.csv", tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["predicted y"].to_numpy() == close(expected)

    write_workbook(document, tmp_path / "book.xlsx")
    with CalamineWorkbook.from_path(tmp_path / "book.xlsx") as book:
        rows = book.get_sheet_by_name("Metrics", load_merged_cells=False).to_python(skip_empty_area=False)
    column = rows[4].index("ŷ")
    assert [row[column] for row in rows[5 : 5 + len(training)]] == close(expected[training.index])

    write_script(document, tmp_path / "fit.py")
    runpy.run_path(str(tmp_path / "fit.py"))
    printed = re.findall(r"  (?:intercept|weight of .*) = (\S+)", capsys.readouterr().out)
    intercept, *weights = map(float, printed[: len(fit.parameters)])
    assert intercept + case.design(frame) @ weights == close(expected)


@pytest.mark.parametrize(
    "choices",
    [{"estimated_weights": True}, {"penalty": "ridge", "alpha": 20.0, "standardize": False}, {"degree": 2}],
)
def test_a_fold_is_the_fit_to_its_own_rows_alone(choices):
    frame, model = frame_of(3), Model("y", ["a", "z(c)²", "kind"], interactions=[("a", "kind")], **choices)
    frame.loc[0, ["c", "y"]] *= 9
    table, errors, misses = document_of(frame, model).table, [], []
    for fitted, held in KFold(5, shuffle=True, random_state=0).split(frame):
        alone = document_of(frame.iloc[fitted], model).fit()
        misses += list(miss := frame.y.iloc[held] - alone.predict(columns_table(frame.iloc[held])))
        errors.append(np.mean(miss**2))
    found = engine.choose_alpha(table, replace(model, penalty="ridge", standardize=False), [model.alpha], 5)
    assert found.fold_errors[:, 0] == close(errors)
    pooled = validation_metrics(Folds(problem_of(table, model), Scheme(5)), model)
    assert pooled.mse == close(np.mean(np.square(misses)))


def test_z_is_learned_from_the_training_rows_in_use():
    frame = frame_of(1)
    frame.loc[5, "a"] = np.nan
    document = document_of(frame, Model("y", ["a", "z(c)"]), Split())
    document = document.with_table(document.table.with_excluded([1, 2, 4]))
    used = RandomCase(frame, document.model, Split()).training.drop([0, 1, 3, 5], errors="ignore").c
    assert document.table.column("z(c)").values == close((frame.c - used.mean()) / used.std(ddof=0))


@pytest.mark.parametrize(
    "spread",
    [
        lambda x: x,
        lambda x: 1 + 0.3 * x,
        lambda x: x**1.5,
        lambda x: np.exp(0.2 * x),
        lambda x: np.exp(0.4 * x),
        lambda x: 1 + (x / 4) ** 3,
    ],
)
def test_weighted_intervals_cover_new_cases_all_along_a_funnel(spread):
    random, covered = np.random.default_rng(0), []
    new_x = np.linspace(1, 10, 500)
    for _ in range(60):
        x = random.uniform(1, 10, 100)
        table = columns_table({"x": x, "y": 2 * x + spread(x) * random.normal(size=100)})
        around = engine.fit(table, Model("y", ["x"], estimated_weights=True)).intervals(
            columns_table({"x": new_x})
        )
        new_y = 2 * new_x + spread(new_x) * random.normal(size=500)
        covered.append((around.prediction_low < new_y) & (new_y < around.prediction_high))
    assert 0.93 <= np.mean(covered) <= 0.97
    assert np.mean(np.array(covered)[:, -50:]) >= 0.9


def test_estimated_weights_follow_the_true_variance():
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 20_000)
    table = columns_table({"x": x, "y": x + np.exp(0.1 * x) * random.normal(size=len(x))})
    true = np.exp(-0.2 * x)
    weights = problem_of(table, Model("y", ["x"], estimated_weights=True)).row_weights
    assert weights == pytest.approx(true / true.mean(), rel=0.1)


def test_a_few_rows_never_take_over_a_weighted_fit():
    fit = engine.fit(
        open_example("hitters").table, Model("Salary", ["Walks", "CHits"], estimated_weights=True)
    )
    assert (fit.weights > 0).all()
    assert fit.r2 > 0.3
    assert fit.problem.row_weights.max() <= 100 * fit.problem.row_weights.min()


def test_a_case_must_give_its_own_row_weight():
    frame = frame_of(2)
    document = document_of(frame, Model("y", ["a"], row_weights="w"))
    document = document.with_settings(replace(document.settings.least_squares, intervals=True))
    peer = sm.WLS(frame.y, sm.add_constant(frame.a), frame.w).fit()
    expected = peer.get_prediction([[1, 3]], weights=0.2).conf_int(obs=True)[0]
    found = predicted(document, a=3, w=0.2)
    assert [each.name for each in found.weight_inputs] == ["w"]
    assert [found.around.prediction_low[0], found.around.prediction_high[0]] == close(expected)
    assert "must be above zero" in predicted(document, a=3, w=0).answer
    with pytest.raises(engine.DataError, match="Give “w”"):
        document.fit().intervals(columns_table({"a": [3]}))


def test_terms_of_one_source_do_not_inflate_each_other():
    frame = frame_of(0)
    together = document_of(frame, Model("y", ["a", "c", "a × c", "kind"], interactions=[("a", "kind")]))
    alone = document_of(frame, Model("y", ["a", "c", "kind"]))
    assert source_vif(together.problem()) == pytest.approx(source_vif(alone.problem()))
    assert source_vif(document_of(frame, Model("y", ["a", "a²"])).problem()) == pytest.approx({"a": 1})


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [([("a", "c")], "one of the features"), ([("a", "a")], "itself"), (("a", "b"), "pairs"), (3, "pairs")],
)
def test_a_bad_interaction_is_refused(pairs, cause):
    with pytest.raises(engine.DataError, match=cause):
        Model("y", ["a", "b"], interactions=pairs)


@pytest.mark.parametrize("intercept", [True, False])
def test_adjusted_r_squared_is_the_same_in_either_spelling(intercept):
    frame = frame_of(4)
    model = Model("y", ["a", "kind"], intercept=intercept, interactions=[("a", "kind")])
    peer = sm.formula.ols("y ~ a * kind", frame).fit()
    assert document_of(frame, model).fit().metrics.adjusted_r2 == close(peer.rsquared_adj)


def test_descent_reaches_the_same_interaction():
    frame = frame_of(4)
    model = Model("y", ["a", "side"], interactions=[("a", "side")], standardize=True)
    run = engine.descend(columns_table(frame), model, learning_rate=0.5, steps=20_000)
    peer = sm.formula.ols("y ~ a * side", frame).fit().params
    assert run.weights[-1] == pytest.approx(peer[["a", "side[T.up]", "a:side[T.up]"]].to_numpy(), rel=1e-3)


def with_log_mpg():
    document = open_example("auto")
    return replace(document, table=document.table.with_computed(Formula("log", ("mpg",)))[0])


def test_nothing_that_gives_the_target_away_is_chosen():
    document = with_log_mpg()
    table = document.table.with_columns(engine.Table.from_columns({"n": range(1, 398)}).columns[0])
    for target in ("mpg", "log(mpg)"):
        chosen = set(all_numbers(table, Model(target, ["weight"])))
        assert "horsepower" in chosen
        assert not chosen & {"mpg", "log(mpg)", "n"}
    assert document.with_model(target="weight", features=["mpg"]).with_target("log(mpg)").model.features == (
        "weight",
    )
    after = edited(document, delete_columns(document.table, ["horsepower"]))
    assert what_became_of_model(document, after) == (
        "The model used “horsepower”. It now predicts “mpg” from “weight”."
    )
    assert "gives the answer away" in summarize(document.with_model(features=["log(mpg)"]), "handout").warning


def test_a_log_target_is_read_in_its_own_units(tmp_path):
    frame = bundled("auto").dropna()
    slope, intercept = np.polyfit(frame.horsepower, np.log(frame.mpg), 1)
    document = with_log_mpg().with_target("log(mpg)")
    found = predicted(document, horsepower=130)
    typical = re.search(r"So mpg is about (\S+): a typical value, not the mean", found.answer)[1]
    assert is_shown(np.exp(intercept + 130 * slope), typical)
    share = re.fullmatch(
        r"The predicted mpg falls by (\S+)% when horsepower goes up by 1\.", found.readings[0]
    )
    assert is_shown(-100 * np.expm1(slope), share[1])
    write_table(document, tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["typical mpg"][0] == close(np.exp(intercept + 130 * slope))


@pytest.mark.parametrize(
    ("gap", "unit", "days"), [(2, "day", 1), (20, "month", 30.4375), (200, "year", 365.25)]
)
def test_a_date_is_read_in_a_unit_that_suits(gap, unit, days):
    steps = gap * np.arange(10)
    document = Document(
        columns_table({"when": np.datetime64("2020-01-01") + steps.astype("m8[D]"), "y": 2 * steps}),
        Model("y", ["when"]),
    )
    size = re.fullmatch(
        rf"The predicted y rises by (\S+) when when is a {unit} later\.", predicted(document).readings[0]
    )
    assert parse_number(size[1]) == pytest.approx(2 * days, rel=1e-3)


def test_a_value_outside_a_formula_is_named():
    with pytest.raises(engine.DataError, match="“log\\(b\\)” has no value at b = −1"):
        predicted(document_of(frame_of(0), Model("y", ["log(b)"])), b=-1)
    with pytest.raises(engine.DataError, match="no column called “b”"):
        document_of(frame_of(0), Model("y", ["log(b)"])).fit().predict(columns_table({"a": [1]}))


def test_a_typed_weight_survives_a_rename_while_its_term_is_out_of_the_model():
    document = document_of(frame_of(0), Model("y", ["b"], degree=3))
    document = with_settings(with_weight("b³", document, 5), "least_squares", own_weights=True)
    back = renamed(document.with_model(degree=1), "b", "size").with_model(degree=3)
    assert predicted(back).weights[2] == 5


def test_a_test_row_that_cannot_be_predicted_is_not_counted():
    frame = frame_of(0).head(20)
    frame.loc[18, "kind"] = "only here"  # a test row
    document = document_of(frame, Model("y", ["a", "kind"]), Split()).with_test_scores(True)
    assert "scored on 4 test rows" in models_page(document, "handout").rows
    assert "On 4 rows" in metrics_page(document, "handout").working.steps[-1].sentence


def test_another_file_is_predicted_where_it_can_be(tmp_path):
    table = columns_table({"x": [1, 2, 3, 4, 5, 6], "zone": list("121212"), "y": [1, 12, 3, 14, 5, 16]})
    document, new = Document(table, Model("y", ["x", "zone"])), tmp_path / "new.csv"
    new.write_text("who,zone,x\n=Ann,2,3\nBo,3,3\nCy,1,\nDi,1,9\n")
    said, warns = write_new_cases(document, new, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))[1:]
    assert [row[3] and round(float(row[3]), 9) for row in rows] == [13, "", "", 9]
    assert (rows[0][0], warns) == ("'=Ann", True)
    assert "for 2 of 4 rows" in said
    assert "In 1 row a value is outside" in said
    new.write_text("x,w\n1,2\n3,4\n")
    with pytest.raises(engine.DataError, match="needs “zone”"):
        write_new_cases(document, new, tmp_path / "out.csv")


def test_a_change_that_keeps_the_training_rows_learns_no_z_again(monkeypatch):
    document = document_of(frame_of(1), Model("y", ["z(c)"]), Split())
    monkeypatch.setattr("engine.data.computed.ComputedColumns.learned", None)
    assert document.with_test_scores(True).with_model(features=["z(c)", "a"]).table is document.table
