from dataclasses import replace

import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from sklearn.model_selection import KFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import engine
from engine.data.splits import Split
from engine.document.examples import open_example
from engine.fitting.folds import Folds, Scheme
from engine.fitting.validation import choose_alpha, validate, validation_metrics
from engine.progress import Cancelled, watching
from engine.tabs.regularization.typed import parse_alphas
from tests.benchmarks.harness import random_data, table_of
from tests.engine.test_ridge import model_of, shaped


def pipeline(penalty, alpha, standardize=True):
    lasso = Lasso(alpha, tol=1e-12, max_iter=10**6)
    return make_pipeline(StandardScaler(with_std=standardize), lasso if penalty == "lasso" else Ridge(alpha))


def peer_errors(x, y, estimator, rounds):
    return [
        mean_squared_error(y[held], estimator.fit(x[rest], y[rest]).predict(x[held])) for rest, held in rounds
    ]


def kfold(x, folds, seed=0):
    return KFold(folds, shuffle=True, random_state=seed).split(x)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize(
    ("name", "alphas"), [("diabetes", [1, 0.03, 20]), ("hitters", [3, 50, 0.5]), ("wide", [0.3, 2])]
)
def test_errors_and_weights_match_a_pipeline(name, alphas, penalty):
    if name == "wide":
        x, y = shaped("wide")
        table, model = table_of(x, y), model_of(x)
    else:
        document = open_example(name)
        table, model, x, y = document.table, document.model, document.problem().design(), document.problem().y
    model = replace(model, penalty=penalty, convention="sklearn")
    found = choose_alpha(table, model, alphas, folds=5, seed=3)
    expected = np.array([peer_errors(x, y, pipeline(penalty, alpha), kfold(x, 5, 3)) for alpha in alphas])
    assert found.errors == pytest.approx(expected.mean(axis=1), rel=1e-7)
    assert found.standard_errors == pytest.approx(expected.std(axis=1, ddof=1) / np.sqrt(5), rel=1e-6)
    assert found.best_alpha == alphas[expected.mean(axis=1).argmin()]
    assert found.finished.all()
    for alpha in alphas:
        weights = engine.fit(table, replace(model, alpha=alpha)).standardized_weights
        assert weights == pytest.approx(pipeline(penalty, alpha).fit(x, y)[1].coef_, rel=1e-6, abs=1e-7)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"degree": 3}, {"row_weights": "x3"}])
def test_each_fold_is_the_model_fitted_to_the_other_rows(penalty, options):
    """So the course's α is held fixed, and nothing is learned from the rows held back."""
    x, y = random_data(23, 3)
    x[5, 0] = 300
    row_weights = np.linspace(1, 9, 23)
    table, model = table_of(np.column_stack([x, row_weights]), y), model_of(x, penalty=penalty, **options)
    found = choose_alpha(table, model, [0, 7], folds=12)
    for errors, (rest, held) in zip(found.fold_errors, kfold(x, 12), strict=True):
        for error, alpha in zip(errors, (0, 7), strict=True):
            misses = engine.fit(table.take(rest), replace(model, alpha=alpha)).predict(table)[held] - y[held]
            weights = row_weights[held] if model.row_weights else None
            assert error == pytest.approx(np.average(misses**2, weights=weights), rel=1e-6)


def test_a_column_that_is_constant_in_a_fold_gets_no_weight_there():
    x, y = random_data(20, 3)
    x[:, 2] = 0.1
    x[4, 2] = 1e9
    found = choose_alpha(table_of(x, y), model_of(x, penalty="ridge"), [1], folds=99)
    assert found.errors == pytest.approx([np.mean(peer_errors(x, y, pipeline("ridge", 1), kfold(x, 20)))])


def test_a_validation_set_is_that_of_train_test_split():
    problem = open_example("diabetes").problem()
    found = validate(Folds(problem, Scheme(seed=4, share=0.3)), problem.model, [0])
    rounds = [train_test_split(np.arange(442), test_size=0.3, random_state=4)]
    assert found.errors == pytest.approx(peer_errors(problem.design(), problem.y, LinearRegression(), rounds))
    assert found.standard_errors is None


def test_test_rows_have_no_say():
    x, y = random_data(60, 4)
    test = train_test_split(np.arange(60), test_size=0.25, random_state=0)[1]
    model, alphas = model_of(x, penalty="lasso"), [0.1, 10]
    before = choose_alpha(table_of(x, y), model, alphas, split=Split()).errors
    x[test], y[test] = 1e6, -1e6
    assert choose_alpha(table_of(x, y), model, alphas, split=Split()).errors.tolist() == before.tolist()


def test_of_equal_errors_the_largest_alpha_wins():
    x, _ = random_data(20, 2)
    found = choose_alpha(table_of(x, np.full(20, 0.3)), model_of(x, penalty="lasso"), [1, 5, 0])
    assert (found.errors.tolist(), found.best_alpha) == ([0, 0, 0], 5)


@pytest.mark.parametrize(
    ("rows", "penalty", "options", "message"),
    [
        (9, None, {"alphas": [1]}, "needs a model with a penalty"),
        (9, "ridge", {"alphas": []}, "one or more values"),
        (9, "ridge", {"alphas": [1, -1]}, "zero or more"),
        (9, "ridge", {"alphas": ["much"]}, "each a number"),
        (9, "lasso", {"alphas": [np.nan]}, "each a number"),
        (9, "lasso", {"alphas": [1], "folds": 1}, "2 or more"),
        (1, "lasso", {"alphas": [1]}, "at least two rows"),
    ],
)
def test_unusable_requests_are_explained(rows, penalty, options, message):
    x, y = random_data(rows, 2)
    with pytest.raises(engine.DataError, match=message):
        choose_alpha(table_of(x, y), model_of(x, penalty=penalty), **options)


def test_it_can_be_cancelled():
    def cancel(fraction):
        raise Cancelled

    x, y = random_data(50, 3)
    with watching(cancel), pytest.raises(Cancelled):
        choose_alpha(table_of(x, y), model_of(x, penalty="ridge"), [1])


def test_a_kept_model_is_scored_on_the_predictions_of_every_fold():
    document = open_example("hitters").with_model(penalty="ridge", alpha=5)
    problem = document.problem()
    x, y = problem.design(), problem.y
    predictions = cross_val_predict(pipeline("ridge", 5), x, y, cv=kfold(x, 10))
    metrics = validation_metrics(Folds(problem, Scheme()), document.model)
    expected = [score(y, predictions) for score in (mean_absolute_error, mean_squared_error, r2_score)]
    assert [metrics.mae, metrics.mse, metrics.r2] == pytest.approx(expected)


@pytest.mark.parametrize("scheme", [Scheme(3), Scheme(share=0.003)])
def test_a_table_read_in_stretches_gives_the_same_errors(scheme, monkeypatch):
    x, y = random_data(1000, 2)
    model = model_of(x, penalty="ridge")
    problem = engine.fit(table_of(x, y), model).problem
    whole = validate(Folds(problem, scheme), model, [0, 50]).fold_errors
    monkeypatch.setattr("engine.fitting.folds._STRETCH_CELLS", 1)
    assert validate(Folds(problem, scheme), model, [0, 50]).fold_errors == pytest.approx(whole, rel=1e-10)


def test_a_kept_model_is_scored_on_the_validation_set_alone():
    document = open_example("diabetes-lab").with_model(penalty="ridge", alpha=5, standardize=True)
    problem = document.problem()
    x, held_x, y, held_y = train_test_split(problem.design(), problem.y, test_size=0.3, random_state=2)
    metrics = validation_metrics(Folds(problem, Scheme(seed=2, share=0.3)), document.model)
    predictions = pipeline("ridge", 5).fit(x, y).predict(held_x)
    assert metrics.n == len(held_y)
    assert metrics.mae == pytest.approx(mean_absolute_error(held_y, predictions))


@pytest.mark.parametrize(
    ("text", "alphas"),
    [
        ("0.1, 1,  10", (0.1, 1, 10)),
        ("[0.1,1,1e2]", (0.1, 1, 100)),
        ("1,10", (1, 10)),
        ("0,5", (0.5,)),
        ("0,5; 2,5 0", (0.5, 2.5, 0)),
        ("", ()),
        ("1, lots", None),
        ("1, -1", None),
    ],
)
def test_a_typed_list(text, alphas):
    assert parse_alphas(text) == alphas


@pytest.mark.parametrize("penalty", ["lasso", "ridge"])
def test_progress_only_rises_and_is_reported_often(penalty, monkeypatch):
    monkeypatch.setattr("engine.fitting.validation._BATCH_CELLS", 2000)
    x, y = random_data(200, 30)
    fractions = []
    with watching(fractions.append):
        choose_alpha(table_of(x, y), model_of(x, penalty=penalty), [0.1, 1])
    assert np.diff(fractions).min() > -1e-12
    assert np.diff([0, *fractions, 1]).max() < 0.25


@pytest.mark.parametrize("degree", [5, 12])
def test_the_fold_that_holds_back_a_far_outlier_keeps_its_digits(degree):
    random = np.random.default_rng(0)
    x, y = np.append(random.random(38), 1000), random.normal(size=39)
    squares = []
    with mpmath.workdps(200):
        for fitted, held in KFold(3, shuffle=True, random_state=0).split(x):
            a, b = (
                mpmath.matrix([[mpmath.mpf(v) ** p for p in range(degree + 1)] for v in x[rows]])
                for rows in (fitted, held)
            )
            weights = mpmath.lu_solve(a.T * a, a.T * mpmath.matrix(y[fitted].tolist()))
            squares += [float(miss**2) for miss in b * weights - mpmath.matrix(y[held].tolist())]
    table, model = (
        engine.Table.from_columns({"x": x, "y": y}),
        engine.Model("y", ["x"], degree, penalty="ridge"),
    )
    assert choose_alpha(table, model, [0], 3).errors == pytest.approx([np.mean(squares)], rel=1e-9)
    scores = validation_metrics(Folds(engine.fit(table, model).problem, Scheme(3)), model)
    assert scores.mse == pytest.approx(np.mean(squares), rel=1e-9)
