"""The F test of nested models and the added-variable plot, against statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

import engine
from engine.assessment.added_variable import added_variable, weights_alone
from engine.tabs.inference.statistics import text_tests
from tests.shown.truth import bundled

FRAME = bundled("penguins").dropna().rename(columns=lambda name: name.rsplit("_", 1)[0])
TABLE = engine.Table.from_columns(FRAME)


def fit(*features, table=TABLE, target="body_mass", **model):
    return engine.fit(table, engine.Model(target, features, **model))


def peer(terms, weights=1.0, **options):
    return smf.wls(f"body_mass ~ {terms}", FRAME, weights=weights).fit(**options)


@pytest.mark.parametrize(
    ("smaller", "larger", "terms"),
    [
        (["bill_depth"], {"features": ["year", "bill_depth"]}, "bill_depth + year"),
        (
            ["bill_depth"],
            {"features": ["bill_depth"], "degree": 3},
            "bill_depth + I(bill_depth**2) + I(bill_depth**3)",
        ),
        (
            ["bill_depth", "species"],
            {"features": ["bill_depth", "species"], "interactions": [("species", "bill_depth")]},
            "bill_depth * species",
        ),
    ],
)
@pytest.mark.parametrize("weights", [None, "flipper_length"])
def test_f_and_p_are_statsmodels(smaller, larger, terms, weights):
    found = engine.compare(
        fit(*smaller, row_weights=weights),
        engine.fit(TABLE, engine.Model("body_mass", **larger, row_weights=weights)),
    )
    weights = FRAME[weights] if weights else 1.0
    expected = peer(terms, weights).compare_f_test(peer("+".join(smaller), weights))
    assert (found.f, found.p, found.terms) == pytest.approx(expected, rel=1e-6)


def test_an_intercept_can_be_what_is_added():
    found = engine.compare(fit("bill_length", intercept=False), fit("bill_length"))
    assert found.p == pytest.approx(peer("bill_length").pvalues["Intercept"])


def test_robust_errors_give_the_wald_test():
    larger = fit("bill_depth", "island", robust_errors=True)
    expected = peer("bill_depth + island", cov_type="HC3").f_test(
        "island[T.Dream] = 0, island[T.Torgersen] = 0"
    )
    for found in (engine.compare(fit("bill_depth"), larger), text_tests(larger)["island"]):
        assert (found.f, found.p) == pytest.approx((expected.fvalue, expected.pvalue))


@pytest.mark.parametrize(
    ("smaller", "reason"),
    [
        (lambda: fit("bill_length"), "not nested"),
        (lambda: fit("bill_depth", "year", "sex"), "smaller fit first"),
        (lambda: fit("year", "bill_depth"), "adds nothing"),
        (lambda: fit("year", penalty="ridge", alpha=1), "penalty"),
        (lambda: fit("year", table=TABLE.with_excluded([3])), "332 and 333 rows"),
        (lambda: fit("year", target="flipper_length"), "same target"),
        (lambda: fit("year", row_weights="flipper_length"), "same row weights"),
        (lambda: TABLE, "needs a Fit"),
    ],
)
def test_what_cannot_be_compared_gets_a_reason(smaller, reason):
    with pytest.raises(engine.DataError, match=reason):
        engine.compare(smaller(), fit("bill_depth", "year"))


def test_what_is_left_is_the_residuals_on_the_other_terms():
    weights = FRAME["flipper_length"]
    left = added_variable(fit("species", "bill_depth", "year", row_weights="flipper_length"), 2)
    x_left = smf.wls("bill_depth ~ species + year", FRAME, weights=weights).fit().resid
    assert left.x_left == pytest.approx(x_left.to_numpy(), abs=1e-8)
    assert left.y_left == pytest.approx(peer("species + year", weights).resid.to_numpy(), abs=1e-5)


def test_a_weight_alone_is_that_of_its_feature_by_itself():
    found = weights_alone(fit("species", "bill_depth", degree=2, interactions=[("species", "bill_depth")]))
    expected = [
        *peer("species").params[1:],
        *peer("bill_depth + I(bill_depth**2)").params[1:],
        np.nan,
        np.nan,
    ]
    assert found == pytest.approx(expected, nan_ok=True)
