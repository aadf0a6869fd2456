"""Diagnostics against statsmodels and scipy, and the inputs that other tools get wrong."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson
from statsmodels.tsa.stattools import acf

from engine import Model, Table, diagnose, fit
from engine.assessment import statistics
from engine.assessment.collinearity import source_vif
from engine.assessment.errors import errors_of
from engine.assessment.leave_out import leave_out
from engine.assessment.trend import smooth
from engine.data.column import Column
from engine.document.examples import open_example
from tests.engine.fitting_help import fit_of

FEATURES = {
    "auto": ["horsepower", "weight", "year"],
    "penguins": ["flipper_length_mm", "bill_depth_mm", "species", "sex"],
    "hitters": None,
    "diabetes": None,
}


def feature_vif(problem):
    return np.array(list(source_vif(problem).values()))


def real_fit(name, **options):
    document = open_example(name)
    weights = Column("w", np.random.RandomState(0).uniform(0.5, 9, len(document.table)))
    model = replace(document.model, features=FEATURES[name] or document.model.features, **options)
    return fit(document.table.with_columns(weights), model)


def close(ours, expected):
    assert_allclose(ours, expected, rtol=1e-8)


@pytest.mark.parametrize("name", FEATURES)
def test_every_statistic_matches_statsmodels_or_scipy(name):
    fitted = real_fit(name)
    design = sm.add_constant(fitted.problem.design())
    peer = sm.OLS(fitted.problem.y, design).fit(method="qr")
    influence = sm.OLS(fitted.problem.y, design).fit().get_influence()
    ours, errors = diagnose(fitted), errors_of(fitted)
    close(ours.standard_errors, peer.bse)
    close(ours.p_values, peer.pvalues)
    close(ours.residuals, peer.resid)
    close(ours.leverage, influence.hat_matrix_diag)
    close(ours.internally_studentized, influence.resid_studentized_internal)
    close(ours.externally_studentized, influence.resid_studentized_external)
    close(ours.cooks_distance, influence.cooks_distance[0])
    close(ours.vif, [variance_inflation_factor(design, j) for j in range(1, design.shape[1])])
    close(ours.durbin_watson, durbin_watson(peer.resid))
    close(statistics.lag_correlation(errors), acf(peer.resid, nlags=1)[1])
    unequal = statistics.breusch_pagan(errors)
    close([unequal.statistic, ours.breusch_pagan_p], het_breuschpagan(peer.resid, design)[:2])
    bent, expected = statistics.reset(errors), linear_reset(peer, power=2, use_f=True)
    close([bent.statistic, bent.p], [expected.fvalue, expected.pvalue])
    normal = statistics.shapiro_wilk(errors)
    close([normal.statistic, normal.p], stats.shapiro(peer.resid))
    adjusted = 2 * fitted.n * stats.t.sf(np.abs(influence.resid_studentized_external), peer.df_resid - 1)
    assert set(errors.outliers) == set(np.flatnonzero(adjusted < 0.05))


@pytest.mark.parametrize("options", [{"row_weights": "w"}, {"intercept": False}, {"degree": 2}], ids=str)
def test_other_models_match_least_squares_on_their_own_columns(options):
    fitted = real_fit("auto", **options)
    problem, ours = fitted.problem, diagnose(fitted)
    root = np.ones(fitted.n) if problem.row_weights is None else np.sqrt(problem.row_weights)
    design = sm.add_constant(problem.design() / problem.design().std(axis=0))
    columns = design[:, 0 if fitted.model.intercept else 1 :] * root[:, None]
    peer = sm.OLS(problem.y * root, columns).fit()
    close(ours.leverage, peer.get_influence().hat_matrix_diag)
    close(ours.cooks_distance, peer.get_influence().cooks_distance[0])
    close(ours.durbin_watson, durbin_watson(peer.resid))
    close(ours.breusch_pagan_p, het_breuschpagan(peer.resid, design)[1])
    wider = sm.OLS(problem.y * root, np.column_stack([columns, peer.fittedvalues**2 / root])).fit()
    close(statistics.reset(errors_of(fitted)).statistic, wider.tvalues[-1] ** 2)
    if problem.row_weights is None:
        close(ours.vif, [variance_inflation_factor(design, j) for j in range(1, design.shape[1])])


def test_a_features_own_terms_do_not_count_as_overlap():
    problem = real_fit("penguins").problem
    matrix, own = np.corrcoef(problem.design().T), np.array([False, False, True, True, False])
    det = np.linalg.det
    close(
        feature_vif(problem)[2], (det(matrix[own][:, own]) * det(matrix[~own][:, ~own]) / det(matrix)) ** 0.5
    )
    close(feature_vif(problem)[[0, 1, 3]], np.linalg.inv(matrix).diagonal()[~own])
    close(feature_vif(open_example("sine").problem()), [1])


def test_durbin_watsons_p_has_the_exact_mean_and_variance():
    x, y = np.arange(20.0), np.random.RandomState(3).standard_normal(20)
    fitted = fit_of(x=x, y=y)
    residual_space = np.linalg.svd(sm.add_constant(x))[0][:, 2:]
    roots = np.linalg.svd(np.diff(residual_space, axis=0), compute_uv=False) ** 2
    deviation = np.sqrt(2 * roots.var() / (len(roots) + 2))
    expected = 2 * stats.norm.sf(abs(durbin_watson(fitted.residuals) - roots.mean()) / deviation)
    close(statistics.serial_correlation(errors_of(fitted)).p, expected)


@pytest.mark.parametrize("options", [{}, {"row_weights": "w", "degree": 3}, {"intercept": False}], ids=str)
def test_leaving_a_row_out_is_the_same_as_fitting_again(options):
    fitted = real_fit("auto", **options)
    table = fitted.problem.table
    again = fit(table.with_excluded(fitted.problem.row_numbers[115]), fitted.model)
    without = leave_out(fitted, 115)
    close(fitted.weights + without.changes[fitted.model.intercept :], again.weights)
    close(without.predict(table), again.predict(table))


def test_residuals_stay_with_their_rows_past_a_missing_one():
    found = diagnose(fit_of(x=range(1, 7), y=[1, np.nan, 3, 10, 5, 6]))
    assert found.row_numbers.tolist() == [1, 3, 4, 5, 6]
    assert found.residuals.round(3).tolist() == [-0.973, -1.135, 4.784, -1.297, -1.378]


@pytest.mark.parametrize("intercept", [True, False])
def test_vif_always_has_a_constant(intercept):
    table = Table.from_columns({"x1": [10, 10, 12, 12], "x2": [10, 12, 10, 12], "y": [1, 2, 4, 3]})
    close(diagnose(fit(table, Model("y", ["x1", "x2"], intercept=intercept))).vif, [1, 1])


def test_both_studentized_residuals():
    found = diagnose(open_example("all-the-metrics").fit())
    assert found.internally_studentized[0].round(3) == -1.291
    assert found.externally_studentized[0].round(3) == -1.582


def test_vif_of_repeated_and_constant_features():
    a, c, y = np.random.RandomState(0).standard_normal((3, 12))
    fitted = fit_of(a=a, b=a + 2, c=c, d=np.ones(12), y=y)
    expected = [np.inf, np.inf, 1 / (1 - np.corrcoef(a, c)[0, 1] ** 2), np.nan]
    close(diagnose(fitted).vif, expected)
    close(feature_vif(fitted.problem), expected)


def test_a_penalty_leaves_what_rests_on_least_squares_undefined():
    fitted = real_fit("diabetes", penalty="ridge", alpha=50.0)
    found = diagnose(fitted)
    assert np.isnan([*found.standard_errors, *found.p_values, *found.leverage, *found.cooks_distance]).all()
    close(found.durbin_watson, durbin_watson(fitted.residuals))


def test_the_trend_and_its_band_recover_a_known_mean_and_spread():
    random = np.random.RandomState(0)
    x = random.uniform(0, 1, 100_000)
    trend = smooth(1e9 + x, np.sin(3 * x) + (0.1 + 0.3 * x) * random.standard_normal(len(x)))
    at = trend.x - 1e9
    assert_allclose(trend.y, np.sin(3 * at), atol=0.04)
    assert_allclose((trend.high - trend.low) / 4, 0.1 + 0.3 * at, rtol=0.08)
