"""Standard errors, tests and intervals against statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from engine import DataError, Table, fit
from engine.assessment.inference import format_p, infer, intervals
from engine.data.column import Column
from engine.document.examples import open_example
from tests.engine.fitting_help import fit_columns

VARIANTS = [
    {},
    {"robust_errors": True},
    {"intercept": False},
    {"row_weights": "w"},
    {"row_weights": "w", "robust_errors": True, "intercept": False},
]


@pytest.mark.parametrize("options", VARIANTS, ids=str)
@pytest.mark.parametrize("name", ["auto", "penguins", "hitters", "diabetes"])
def test_matches_statsmodels(name, options):
    document = open_example(name)
    weights = np.random.RandomState(0).uniform(0.5, 9, len(document.table))
    table = document.table.with_columns(Column("w", weights))
    fitted = fit(table, replace(document.model, degree=2 if name == "auto" else 1, **options))
    problem, intercept = fitted.problem, fitted.model.intercept
    design = sm.add_constant(problem.design()) if intercept else problem.design()
    shares = np.ones(fitted.n) if problem.row_weights is None else problem.row_weights
    covariance = "HC3" if fitted.model.robust_errors else "nonrobust"
    model = sm.WLS(problem.y, design, shares, hasconst=intercept)
    peer = model.fit(method="qr", cov_type=covariance, use_t=True)
    ours = infer(fitted, 0.9)
    assert_allclose(ours.standard_errors, peer.bse, rtol=1e-8)
    assert_allclose(ours.t_values, peer.tvalues, rtol=1e-8)
    assert_allclose(ours.p_values, peer.pvalues, rtol=1e-8)
    assert_allclose(np.column_stack([ours.low, ours.high]), peer.conf_int(0.1), rtol=1e-8)
    assert_allclose([ours.f_value, ours.f_p_value], [peer.fvalue, peer.f_pvalue], rtol=1e-8)
    assert_allclose(ours.residual_standard_error, np.sqrt(peer.scale), rtol=1e-8)
    assert ours.note == ""

    bands = intervals(fitted, table.take(problem.rows[:25]), 0.9)
    expected = peer.get_prediction(design[:25], weights=shares[:25])
    assert_allclose(
        np.column_stack([bands.confidence_low, bands.confidence_high]),
        expected.conf_int(False, 0.1),
        rtol=1e-8,
    )
    assert_allclose(
        np.column_stack([bands.prediction_low, bands.prediction_high]),
        expected.conf_int(True, 0.1),
        rtol=1e-8,
    )


def test_residual_standard_error_is_not_the_rmse():
    assert infer(fit_columns({"x": [1, 2, 3], "y": [11, 10, 12]})).residual_standard_error == pytest.approx(
        1.5**0.5
    )


def intervals_at(fitted, x):
    return intervals(fitted, fitted.problem.along(x))


def test_an_offset_changes_no_band_of_a_polynomial():
    x, y = np.arange(8.0), [1, 3, 2, 7, 9, 8, 20, 31]
    near = intervals_at(fit_columns({"x": x, "y": y}, degree=3), x + 0.5)
    far = intervals_at(fit_columns({"x": x + 1e6, "y": y}, degree=3), x + 1e6 + 0.5)
    assert_allclose(far.confidence_high, near.confidence_high, rtol=1e-9)


def test_only_the_weights_that_are_not_unique_lose_their_errors():
    a, c, y = np.random.RandomState(1).standard_normal((3, 30))
    peer = sm.OLS(y, sm.add_constant(np.column_stack([a, c]))).fit()
    doubled = fit_columns({"a": a, "b": 2 * a, "c": c, "y": y})
    assert_allclose(infer(doubled).standard_errors, [peer.bse[0], np.nan, np.nan, peer.bse[2]])
    assert infer(doubled).f_value == pytest.approx(peer.fvalue)
    assert np.isnan(infer(fit_columns({"a": a, "b": a + 2, "c": c, "y": y})).standard_errors[0])
    bands = intervals(doubled, Table.from_columns({"a": [1, 1], "b": [2, 3], "c": [0, 0]}))
    assert_allclose(bands.confidence_low, [peer.get_prediction([1, 1, 0]).conf_int()[0, 0], np.nan])


@pytest.mark.parametrize(
    ("columns", "options", "reason"),
    [
        ({"x": [1], "y": [2]}, {}, "no more rows"),
        ({"x": [1, 2], "y": [2, 5]}, {}, "no more rows"),
        ({"x": [1, 2, 3], "y": [0.1, 0.2, 0.3]}, {}, "perfect"),
        ({"x": [1, 2, 3], "y": [4, 4, 4]}, {"robust_errors": True}, "perfect"),
        ({"x": [2, 2, 2], "y": [1, 2, 4]}, {}, "not unique"),
        ({"x": [0, 0, 0], "y": [1, 2, 4]}, {"intercept": False}, "not unique"),
        ({"x": [2, 2, 2, 9], "y": [1, 2, 4, 5]}, {"robust_errors": True}, "row 4 has a leverage of 1"),
    ],
)
def test_what_is_undefined_is_explained(columns, options, reason):
    inference = infer(fit_columns(columns, **options))
    assert reason in inference.note
    assert np.isnan(inference.p_values).all()
    assert inference.f_value is None


def test_a_penalty_has_no_inference():
    with pytest.raises(DataError, match="do not apply"):
        infer(fit_columns({"x": [1, 2, 3], "y": [1, 3, 2]}, penalty="ridge", alpha=1.0))


def test_p_values_for_display():
    assert [format_p(p) for p in (0.0, 0.0004, 0.0512, None)] == ["< 0.001", "< 0.001", "0.051", "–"]
