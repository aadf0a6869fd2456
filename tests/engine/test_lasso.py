import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import engine
from engine.document.examples import open_example
from engine.fitting import lasso_walk
from engine.progress import Cancelled, watching
from tests.benchmarks.harness import random_data, table_of
from tests.engine.test_ridge import SHAPES, exact_system, model_of, shaped


@pytest.mark.parametrize(("convention", "weight"), [("course", 1.75), ("sklearn", 0.5)])
def test_the_two_meanings_of_alpha(convention, weight):
    table = engine.Table.from_columns({"x": [-1, 0, 1], "y": [-2, 0, 2]})
    model = engine.Model("y", ["x"], penalty="lasso", alpha=1, convention=convention, standardize=False)
    assert engine.fit(table, model).weights == pytest.approx([weight])


def test_a_weight_is_exactly_zero_from_its_kink_on():
    table = engine.Table.from_columns({"x": [-1, 0, 1], "y": [-1, 1, 3]})
    for alpha in (8, 9, 1e308):
        fit = engine.fit(table, engine.Model("y", ["x"], penalty="lasso", alpha=alpha, standardize=False))
        assert (fit.weights.tolist(), fit.intercept, fit.finished) == ([0], 1, True)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("standardize", [False, True])
def test_agrees_with_scikit_learn(shape, standardize):
    x, y = shaped(shape)
    for alpha in (0.05, 0.4, 2):
        model = model_of(x, penalty="lasso", alpha=alpha, convention="sklearn", standardize=standardize)
        fit = engine.fit(table_of(x, y), model)
        peer = make_pipeline(StandardScaler(with_std=standardize), Lasso(alpha, tol=1e-13, max_iter=10**6))
        peer.fit(x, y)
        weights = fit.standardized_weights if standardize else fit.weights
        assert fit.finished
        assert weights == pytest.approx(peer[1].coef_, abs=1e-6)
        assert ((weights == 0) == (peer[1].coef_ == 0)).all()
        assert fit.predictions == pytest.approx(peer.predict(x), abs=1e-6)


def test_row_weights_and_no_intercept_agree_with_scikit_learn():
    x, y = random_data(60, 5)
    row_weights = np.random.default_rng(1).uniform(0.2, 5, 60)
    table = table_of(np.column_stack([x, row_weights]), y)
    options = {"convention": "sklearn", "standardize": False, "intercept": False, "row_weights": "x5"}
    fit = engine.fit(table, model_of(x, penalty="lasso", alpha=0.7, **options))
    peer = Lasso(0.7, fit_intercept=False, tol=1e-13).fit(x, y, sample_weight=row_weights)
    assert fit.weights == pytest.approx(peer.coef_, abs=1e-8)


@pytest.mark.parametrize("alpha", [1, 1e-2, 1e-4, 1e-6, 1e-8, 1e-10])
@pytest.mark.parametrize("standardize", [False, True])
def test_degree_nine_is_the_optimum_in_sixty_digits(alpha, standardize):
    """The optimum with our signs is solved exactly, and then shown to be the optimum of all."""
    sine = open_example("sine").with_model(penalty="lasso", alpha=alpha, standardize=standardize)
    fit = sine.fit()
    with mpmath.workdps(60):
        columns, target, scales = exact_system(fit.problem.values("x"), fit.problem.y, 9, standardize)
        active = np.flatnonzero(fit.weights).tolist()
        signs = mpmath.matrix(np.sign(fit.weights[active]).tolist())
        kept = mpmath.matrix([[columns[i, j] for j in active] for i in range(12)])
        exact = mpmath.lu_solve(kept.T * kept, kept.T * target - signs * alpha / 2)
        pulls = columns.T * (target - kept * exact)
        assert max(map(abs, pulls)) <= alpha / 2 * (1 + 1e-12)
        expected = [float(weight / scales[j]) for weight, j in zip(exact, active, strict=True)]
    assert fit.finished
    assert fit.weights[active] == pytest.approx(expected, rel=1e-6)


def hard_design(kind, random):
    rows, count = random.integers(2, 14), random.integers(1, 16)
    if kind == "smooth":
        return random.normal(size=(rows, count)) * 10.0 ** random.integers(-2, 3, count), random.normal(
            size=rows
        )
    if kind == "binary":
        return random.integers(0, 2, (rows, count)) * 1.0, random.integers(0, 3, rows) * 1.0
    if kind == "signs":
        x = random.choice([-1.0, 1.0], (rows, count))
        return x, x[:, :3].sum(axis=1)
    x = random.integers(-30, 30, (rows, count)) / 10
    if kind == "copies":
        extra = [x[:, 0], -x[:, -1], x[:, 0] + 1000, (x[:, 0] + x[:, -1]) / 2, np.full(rows, 0.1)]
    else:
        extra = [x[:, 0] + 10.0 ** -random.integers(4, 14) * random.normal(size=rows) for _ in range(3)]
    return random.permutation(np.column_stack([x, *extra]), axis=1), random.integers(-3, 4, rows) * 1.0


@pytest.mark.parametrize("kind", ["smooth", "binary", "signs", "copies", "near copies"])
def test_the_optimality_conditions_hold_on_hard_designs(kind):
    for seed in range(120):
        x, y = hard_design(kind, np.random.default_rng(seed))
        table, standardize = table_of(x, y), bool(seed % 2)
        spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1) if standardize else 1
        z = (x - x.mean(axis=0)) / spread
        largest = 2 * np.abs(z.T @ (y - y.mean())).max()
        for share in (1, 0.75, 0.5, 0.1, 1e-2, 1e-4) if largest > 1e-9 else ():
            alpha = share * largest
            fit = engine.fit(table, model_of(x, penalty="lasso", alpha=alpha, standardize=standardize))
            pulls, on = 2 * z.T @ (y - fit.intercept - x @ fit.weights) / alpha, fit.weights != 0
            assert fit.finished, seed
            assert np.abs(pulls).max() <= 1 + 1e-5, seed
            assert pulls[on] == pytest.approx(np.sign(fit.weights[on]), abs=1e-5), seed


def test_a_tiny_alpha_is_least_squares_and_the_conventions_differ_by_2n():
    for seed in range(20):
        x, y = random_data(30 + seed, 6, seed)
        table = table_of(x, y)

        def weights(x=x, table=table, **options):
            return engine.fit(table, model_of(x, **options)).weights

        assert weights(penalty="lasso", alpha=1e-12) == pytest.approx(weights())
        assert weights(penalty="lasso", alpha=len(y)) == pytest.approx(
            weights(penalty="lasso", alpha=0.5, convention="sklearn")
        )


def test_a_solver_that_is_cut_short_says_so(monkeypatch):
    x, y = random_data(40, 8)
    step = lasso_walk._Walk.step
    monkeypatch.setattr(lasso_walk._Walk, "step", lambda walk: step(walk) & (walk.counts < 2))
    assert not engine.fit(table_of(x, y), model_of(x, penalty="lasso", alpha=0.1)).finished


def test_powers_beyond_the_digits_of_a_float_are_not_called_finished():
    model = {"penalty": "lasso", "alpha": 1e-6, "degree": 12, "standardize": False}
    assert not open_example("exercise-1").with_model(features=["year"], **model).fit().finished


def test_a_long_path_can_be_cancelled():
    def cancel(fraction):
        raise Cancelled

    x, y = random_data(50, 80)
    with watching(cancel), pytest.raises(Cancelled):
        engine.fit(table_of(x, y), model_of(x, penalty="lasso", alpha=1))
