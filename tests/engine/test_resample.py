"""The bootstrap, the shuffle and samples from the truth, against statsmodels, scikit-learn and scipy."""

from itertools import chain, islice

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler

import engine
from engine.assessment.sampling import bootstrap as bootstrap_module
from engine.assessment.sampling.bias_variance import by_degree
from engine.assessment.sampling.bootstrap import bootstrap_refits, drawn_rows
from engine.assessment.sampling.new_targets import refit_targets
from engine.data.generators import generate
from engine.data.recipe import Recipe
from engine.document.document import Document
from engine.progress import watching
from engine.tabs.inference.sample_pictures import catches_of
from engine.tabs.inference.samples import samples_of
from tests.shown.truth import AUTO, H_AND_T, PENGUINS

CASE = PENGUINS.using(split=False)
WEIGHED = CASE.frame["bill_length_mm"][CASE.rows.index].to_numpy()
MODELS = {
    "plain": {},
    "no intercept": {"intercept": False},
    "row weights": {"row_weights": "bill_length_mm"},
    "robust": {"robust_errors": True},
    "degree 2": {"degree": 2},
}


def drawn(n, count, passed_over=()):
    rows = list(islice(chain.from_iterable(drawn_rows(n, 0)), count + len(passed_over)))
    return [each for place, each in enumerate(rows) if place not in passed_over]


def by_statsmodels(fit, y, rows=slice(None)):
    x = fit.problem.design()
    x = sm.add_constant(x) if fit.model.intercept else x
    weights = WEIGHED[rows] if fit.model.row_weights else 1.0
    return sm.WLS(y[rows], x[rows], weights).fit(cov_type="HC3" if fit.model.robust_errors else "nonrobust")


def assert_same(fit, found, peers):
    first = fit.model.intercept
    assert found.weights == pytest.approx(np.array([peer.params[first:] for peer in peers]), rel=1e-6)
    assert found.intercepts == pytest.approx([peer.params[0] * first for peer in peers], rel=1e-6)
    assert found.standard_errors == pytest.approx([peer.bse[1 + first] for peer in peers], rel=1e-6)


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_each_bootstrap_fit_is_that_of_its_rows(model):
    fit = CASE.document(**model).fit()
    peers = [by_statsmodels(fit, CASE.y, rows) for rows in drawn(fit.n, 5)]
    assert_same(fit, bootstrap_refits(fit, 5, 0, watched=1), peers)


def test_a_table_too_large_for_all_its_products_gives_the_same_fits(monkeypatch):
    monkeypatch.setattr(bootstrap_module, "_MOST_PRODUCTS", 0)
    fit = CASE.document().fit()
    assert_same(
        fit, bootstrap_refits(fit, 3, 0, 1), [by_statsmodels(fit, CASE.y, rows) for rows in drawn(fit.n, 3)]
    )


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_each_fit_to_other_targets_is_that_of_its_y(model):
    fit, targets = CASE.document(**model).fit(), CASE.y + np.random.default_rng(1).normal(0, 300, (4, 342))
    found = refit_targets(fit, lambda _: targets, 4, watched=1)
    peers = [by_statsmodels(fit, y) for y in targets]
    assert_same(fit, found, peers)
    rows = fit.problem.table.take(fit.problem.rows)
    assert found.predict(rows) == pytest.approx(np.array([peer.fittedvalues for peer in peers]))


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_a_penalty_is_applied_to_each_sample_with_that_samples_scaling(penalty):
    fit, x = CASE.document(penalty=penalty, alpha=20.0, convention="sklearn").fit(), CASE.design()

    def peer(x, y):
        scaler = StandardScaler().fit(x)
        model = Ridge(20.0) if penalty == "ridge" else Lasso(20.0, tol=1e-12, max_iter=100_000)
        weights = model.fit(scaler.transform(x), y).coef_ / scaler.scale_
        return [y.mean() - weights @ scaler.mean_, *weights]

    targets = CASE.y + np.random.default_rng(1).normal(0, 300, (3, 342))
    for found, expected in (
        (engine.resample(fit, count=3), [peer(x[rows], CASE.y[rows]) for rows in drawn(342, 3)]),
        (refit_targets(fit, lambda _: targets, 3), [peer(x, y) for y in targets]),
    ):
        assert np.c_[found.intercepts, found.weights] == pytest.approx(np.array(expected), rel=1e-6)


def test_estimated_row_weights_are_learned_again_in_each_sample():
    document = AUTO.document(estimated_weights=True)
    tables = [engine.Table.from_columns(AUTO.rows.iloc[rows]) for rows in drawn(392, 2)]
    expected = [engine.fit(table, document.model).weights for table in tables]
    assert engine.resample(document.fit(), count=2).weights == pytest.approx(np.array(expected))


def test_the_bootstrap_agrees_with_scipys():
    slopes = engine.resample(AUTO.document().fit(), "bootstrap", count=4000, seed=3).weights[:, 0]

    def slope(x, y, axis):
        centred = x - x.mean(axis, keepdims=True)
        return (centred * y).sum(axis) / (centred**2).sum(axis)

    peer = stats.bootstrap((AUTO.x, AUTO.y), slope, paired=True, n_resamples=4000, method="percentile", rng=1)
    assert stats.ks_2samp(slopes, peer.bootstrap_distribution).pvalue > 0.01


@pytest.mark.parametrize(
    "x", [[1, 1, 2, 3], [1.0, 2.0, 3.0, 4.0, 5.0, 1e9], 1e9 + np.arange(5)], ids=["ties", "far row", "offset"]
)
def test_only_samples_that_settle_nothing_are_drawn_again(x):
    x, y = np.array(x, dtype=float), np.array([2.0, 5.0, 4.0, 9.0, 7.0, 8.0][: len(x)])
    found = engine.resample(engine.fit(engine.Table.from_columns({"x": x, "y": y}), engine.Model("y", ["x"])))
    every = drawn(len(x), 1000 + found.redrawn)
    assert list(found.passed_over) == [place for place, rows in enumerate(every) if np.ptp(x[rows]) == 0]
    expected = [np.polyfit(x[rows] - x[0], y[rows], 1)[0] for rows in drawn(len(x), 1000, found.passed_over)]
    assert found.weights[:, 0] == pytest.approx(expected, rel=1e-6, abs=1e-12)


def test_95_in_100_intervals_catch_the_truth():
    fit = Document.of(generate(Recipe("rising", size=12, strength=1.0))).fit()
    catches = catches_of("slope", fit, samples_of(fit, "truth", 0, 10_000, 0), 0, 0.95)
    assert catches.truth == pytest.approx(2.5)
    assert (
        9400 <= np.count_nonzero((catches.low <= 2.5) & (catches.high >= 2.5)) == catches.caught.sum() <= 9600
    )


def test_the_shuffles_p_agrees_with_the_t_tests():
    frame = AUTO.rows.iloc[::12]
    case = AUTO.using("year", frame=frame, target="acceleration")
    slopes = engine.resample(case.document().fit(), "shuffle", count=20_000).weights[:, 0]
    assert 0.02 < case.ols.pvalues[1] < 0.9
    assert np.mean(np.abs(slopes) >= abs(case.ols.params[1])) == pytest.approx(case.ols.pvalues[1], abs=0.012)


def test_with_other_features_the_shuffle_tests_one_weight():
    case = AUTO.using("horsepower", "acceleration", "weight", "year", "displacement")
    weights = samples_of(case.document().fit(), "shuffle", 1, 20_000, 0).refits.weights[:, 1]
    assert 0.02 < case.ols.pvalues[2] < 0.9
    assert np.mean(np.abs(weights) >= abs(case.ols.params[2])) == pytest.approx(
        case.ols.pvalues[2], abs=0.012
    )


def test_bias_and_variance_are_those_of_theory():
    problem = Document.of(generate(Recipe("sine", size=15))).problem()
    found, x, grid = by_degree(problem, 4000, 0), problem.values("x"), np.linspace(0, 1, 101)
    for degree in (1, 3, 7):
        smoother = np.vander(grid, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1))
        bias = np.mean((smoother @ np.sin(2 * np.pi * x) - np.sin(2 * np.pi * grid)) ** 2)
        assert found.bias_squared[degree - 1] == pytest.approx(bias, rel=0.03, abs=3e-5)
        assert found.variance[degree - 1] == pytest.approx(0.25**2 * np.sum(smoother**2) / 101, rel=0.05)


@pytest.mark.parametrize("method", ["bootstrap", "shuffle"])
def test_a_seed_repeats_and_progress_is_reported(method):
    fit, shares = AUTO.document().fit(), []
    with watching(shares.append):
        found = engine.resample(fit, method, count=6000, seed=5)
    assert (found.weights.shape, found.intercepts.shape) == ((6000, 1), (6000,))
    assert np.array_equal(found.weights, engine.resample(fit, method, count=6000, seed=5).weights)
    assert not np.array_equal(found.weights[:9], engine.resample(fit, method, count=9, seed=6).weights)
    assert len(shares) > 2
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("model", "arguments", "reason"),
    [
        ({}, {"method": "jackknife"}, "“bootstrap” or “shuffle”"),
        ({}, {"count": 0}, "number of samples"),
        ({}, {"count": 10**9}, "number of samples"),
        ({}, {"seed": -1}, "seed"),
        ({"degree": 9}, {}, "not unique"),
        ({"degree": 5}, {}, "too few rows"),
    ],
)
def test_what_cannot_be_done_gets_a_reason(model, arguments, reason):
    with pytest.raises(engine.DataError, match=reason):
        engine.resample(H_AND_T.document(**model).fit(), **arguments)
