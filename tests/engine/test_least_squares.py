import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

import engine
from engine.metrics import measure
from tests.engine.fitting_help import fit_xy


def random_problem(seed, n, k, **options):
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, k)) * random.uniform(0.1, 50, k) + random.normal(0, 100, k)
    y = x @ random.normal(size=k) + random.normal(0, 5, n)
    names = [f"x{i}" for i in range(k)]
    table = engine.Table.from_columns(
        dict(zip(names, x.T, strict=True)) | {"y": y, "w": random.uniform(1, 9, n)}
    )
    return x, y, table, engine.Model("y", names, **options)


def test_powers_of_years():
    fit = fit_xy(range(2011, 2017), [-8, -1, 0, 1, 8, 27], degree=3)
    assert fit.metrics.r2 == 1
    assert fit.predict(engine.Table.from_columns({"x": [2017]})) == pytest.approx([64], rel=1e-12)
    assert fit.weights.tolist() == [3 * 2013**2, -3 * 2013, 1]


def test_large_offset():
    fit = fit_xy([1e9 + 1, 1e9 + 2, 1e9 + 3], [2, 4, 6])
    assert (fit.weights[0], fit.intercept, fit.redundancy) == (2, -2e9, None)


@pytest.mark.parametrize("x1", [[1, 2, 3, 4], [1000.1, 1000.2, 1000.3, 1000.4]])
def test_redundant_features_are_named(x1):
    table = engine.Table.from_columns({"x1": x1, "x2": np.add(x1, 30_002), "y": [2, 4, 6, 8]})
    fit = engine.fit(table, engine.Model("y", ["x1", "x2"]))
    assert fit.predict(table) == pytest.approx([2, 4, 6, 8])
    assert all(part in fit.redundancy for part in ("x1", "x2", "not unique"))


def test_r_squared_is_about_the_mean_without_an_intercept():
    fit = fit_xy([1, 2, 3], [11, 10, 12], intercept=False)
    assert (round(fit.weights[0], 3), round(fit.metrics.r2, 2), round(fit.r2, 2)) == (4.786, -21.18, -21.18)


def test_rmse_divides_by_n():
    assert round(fit_xy([1, 2, 3], [11, 10, 12]).metrics.rmse, 4) == 0.7071


def test_held_out_r_squared_is_not_a_squared_correlation():
    observed = np.array([1.0, 2, 3])
    assert measure(observed, observed - [13, 12, 11], 1).r2 == -153


def test_scaling_is_learned_from_the_training_rows():
    fit = fit_xy([1, 2, 3], [2, 4, 6], penalty="ridge", alpha=3)
    assert fit.predict(engine.Table.from_columns({"x": [10]})) == pytest.approx([12])


@pytest.mark.parametrize("n", [3, 5000])
def test_a_perfect_fit_has_no_rounding_noise(n):
    x = np.arange(1, n + 1) / 10
    fit = fit_xy(x, np.arange(1, n + 1) * 3 / 10)
    assert (fit.intercept, fit.metrics.mse, fit.metrics.r2) == (0, 0, 1)


def test_constant_columns_and_one_row():
    flat = fit_xy([0.1] * 3, [1, 2, 6])
    assert (flat.weights[0], flat.intercept) == (0, pytest.approx(3))
    assert "same in every row" in flat.redundancy
    assert fit_xy([1, 2, 3], [0.1] * 3).metrics.r2 is None
    assert "1 row cannot settle 2" in fit_xy([1], [5]).redundancy


@pytest.mark.parametrize(
    ("x", "y", "options", "cause"),
    [
        ([], [], {}, "no rows"),
        ([1, np.nan], [np.nan, 2], {}, "No row has a value"),
        ([1, 2], ["a", "b"], {}, "holds text"),
        ([f"id{i}" for i in range(30)], range(30), {}, "name or an ID"),
        ([1e200, 2e200, 4e200], [1, 2, 3], {}, "Change its units"),
        ([1e9, 2e9, 4e9], [1, 2, 3], {"degree": 20}, "Lower the degree"),
        ([1, 2], [1, 2], {"degree": 0}, "whole number"),
        ([1, 2], [1, 2], {"penalty": "elastic"}, "ridge"),
    ],
)
def test_unusable_input_names_its_cause(x, y, options, cause):
    with pytest.raises(engine.DataError, match=cause):
        fit_xy(x, y, **options)


def test_text_features_are_indicators_against_a_baseline():
    x, y = ["b", "a", "c", "a", "b", None], [5, 1, 9, 3, 7, 100]
    fit = fit_xy(x, y)
    assert (fit.term_names, fit.intercept, fit.weights.tolist(), fit.n) == (["x[b]", "x[c]"], 2, [4, 7], 5)
    assert fit_xy(x, y, baselines={"x": "c"}).weights.tolist() == [-7, -3]
    assert fit_xy(x, y, intercept=False).weights.tolist() == [2, 6, 9]
    predictions = fit.predict(engine.Table.from_columns({"x": ["c", "new"]}))
    np.testing.assert_allclose(predictions, [9, np.nan])


@pytest.mark.parametrize(("n", "k"), [(12, 2), (300, 8), (150_000, 6), (20, 60)])
@pytest.mark.parametrize("intercept", [True, False])
def test_agrees_with_scikit_learn(n, k, intercept):
    x, y, table, model = random_problem(n, n, k, intercept=intercept)
    fit, peer = engine.fit(table, model), LinearRegression(fit_intercept=intercept).fit(x, y)
    np.testing.assert_allclose(fit.weights, peer.coef_, rtol=1e-8)
    np.testing.assert_allclose(fit.predict(table), peer.predict(x), rtol=1e-8, atol=1e-8)
    assert [fit.r2, fit.metrics.r2] == pytest.approx([peer.score(x, y)] * 2)


def test_row_weights_agree_with_statsmodels():
    x, y, table, model = random_problem(1, 200, 3, row_weights="w")
    fit = engine.fit(table, model)
    peer = sm.WLS(y, sm.add_constant(x), weights=table.column("w").values).fit()
    np.testing.assert_allclose([fit.intercept, *fit.weights], peer.params, rtol=1e-9)


@given(st.integers(0, 999), st.integers(15, 400), st.integers(1, 3), st.integers(1, 3))
def test_identities(seed, n, k, degree):
    _, y, table, model = random_problem(seed, n, k, degree=degree)
    fit = engine.fit(table, model)
    design = fit.problem.design()
    centred = (design - design.mean(axis=0)) / design.std(axis=0)
    assert np.abs(np.append(fit.residuals @ centred, fit.residuals.sum())).max() < 1e-8 * n * y.std()
    explained = np.sum((fit.predictions - y.mean()) ** 2)
    assert explained + fit.metrics.sse == pytest.approx(fit.metrics.ss_total)
    assert fit.metrics.mae <= fit.metrics.rmse


@pytest.mark.parametrize(("n", "size", "seed"), [(442, 0.25, 0), (7, 0.3, 5), (100, 0.1, 42)])
def test_split_picks_the_rows_that_scikit_learn_picks(n, size, seed):
    train, test = engine.split(engine.Table.from_columns({"x": range(n)}), test_size=size, seed=seed)
    peer_train, peer_test = train_test_split(range(1, n + 1), test_size=size, random_state=seed)
    assert (train.row_numbers.tolist(), test.row_numbers.tolist()) == (sorted(peer_train), sorted(peer_test))
