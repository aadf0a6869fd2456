"""The working of least squares, against exact arithmetic and independent libraries."""

import re
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import r2_score

import engine
from engine.data.splits import Split
from engine.document.examples import open_example
from engine.document.settings.least_squares import FORM_TITLES
from engine.fitting.exact import exact_products, on_grid
from engine.tabs.least_squares.added_features import added_features
from engine.tabs.least_squares.by_hand import by_hand
from engine.tabs.least_squares.derivation import derivation
from engine.tabs.least_squares.normal_equation import normal_equation
from engine.tabs.least_squares.prediction import PredictionRequest, predict
from engine.tabs.least_squares.scores import metrics_working
from engine.tabs.least_squares.simple import simple_regression
from engine.tabs.least_squares.substitution import substitution
from engine.tabs.least_squares.variation import variation_of
from engine.working.notation import symbols
from tests.awkward import AWKWARD, document

LETTERS = symbols("handout")


def redone(tex, **letters):
    """What a reader gets from the numbers as they are shown, with no rounding of their own."""
    tex = tex.replace("b_{1}", "b_1")
    tex = tex.replace("{-}", "-").replace("{}", "").replace(r"\times", "*").replace(r"\,", "*").lstrip("= ")
    tex = (
        re.sub(r"\\frac\{(.*)\}\{(.*)\}", r"(\1)/(\2)", tex).replace("b_0 b_1", "b_0*b_1").replace("^", "**")
    )
    return eval(
        re.sub(r"(?<![_\d])\d+\.?\d*", r"F('\g<0>')", tex.replace("\n", " ")), {"F": Fraction} | letters
    )


def ask(fit, **values):
    return predict(
        fit,
        PredictionRequest(
            values=values, weights=None, intercept=None, level=0.95, symbols=LETTERS, decimals=None
        ),
    )


@given(st.lists(st.tuples(*[st.decimals(-(10**9), 10**9, places=3)] * 2), min_size=1, max_size=20))
def test_sums_of_products_are_exact_for_typed_decimals(rows):
    columns = [[Fraction(cell) for cell in column] for column in zip(*rows, strict=True)]
    found = exact_products([on_grid(np.array(column, dtype=float)) for column in columns])
    assert found == [[sum(a * b for a, b in zip(p, q, strict=True)) for q in columns] for p in columns]


def test_sums_stay_exact_over_many_blocks():
    count = 100_000
    ((total,),) = exact_products([on_grid(-1e9 - np.arange(count))])
    assert total == sum((10**9 + each) ** 2 for each in range(count))


@pytest.mark.parametrize("form", FORM_TITLES)
@pytest.mark.parametrize(("last", "slope"), [((3, 6), 2), ((4, 9), 33 / 14)])
def test_a_large_offset_gives_the_slope_in_every_form(form, last, slope):
    hand = by_hand(1e9 + np.array([1, 2, last[0]]), [2, 4, last[1]], form)
    assert hand.step("slope").value == slope
    for key in ("slope", "intercept"):
        step = hand.step(key)
        assert float(redone(step.substituted.split("\n")[0])) == pytest.approx(step.value, abs=0.5, rel=0)
    assert float(redone(hand.step("slope").substituted.split("\n")[0])) == pytest.approx(slope, rel=0.01)
    if form != "deviations":
        squares = hand.table.columns[-1]
        assert squares.text(squares.cells[0]) == str((10**9 + 1) ** 2)


@pytest.mark.parametrize("form", FORM_TITLES)
@pytest.mark.parametrize("scale", [1e-4, 1, 1e5])
def test_the_numbers_shown_lead_to_the_answer_at_any_scale(form, scale):
    x, y = np.random.default_rng(3).normal((20, 5), 1, (40, 2)).T
    x, y = x * scale, x + y
    hand, (slope, intercept) = by_hand(x, y, form), np.polyfit(x, y, 1)
    for key, expected in (("slope", slope), ("intercept", intercept)):
        assert hand.step(key).value == pytest.approx(expected, rel=1e-9)
        assert float(redone(hand.step(key).substituted.split("\n")[0])) == pytest.approx(expected, rel=0.01)


def test_rounding_noise_is_never_shown():
    hand = by_hand([0.1, 0.2, 0.3], [0.3, 0.6, 0.9])
    assert list(hand.table.columns[2].cells) == pytest.approx([-0.1, 0, 0.1], abs=0, rel=1e-15)
    assert hand.step("intercept").value == 0
    assert metrics_working([0.3, 0.6], [0.1 + 0.2, 0.6], 1).step("sse").value == 0
    assert substitution(-0.3, [0.1, 0.2], [1, 1]).text == "0"


def test_a_small_slope_and_a_large_error_keep_their_digits():
    assert "0.001}" in by_hand([1000, 2000, 3000], [1, 2, 3], decimals=2).step("slope").substituted
    assert metrics_working([0, 1], [2136118, -2136117], 1).step("rmse").substituted.endswith("= 2136118")


@pytest.mark.parametrize(("x", "reason"), [([1], "two rows"), ([2, 2, 2], "same in every row")])
def test_no_line_is_explained(x, reason):
    with pytest.raises(engine.DataError, match=reason):
        by_hand(x, range(len(x)))


def test_r_squared_is_about_the_mean_and_says_why_it_is_negative():
    step = metrics_working([1, 2, 3], [13, 12, 11], 1).step("r2")
    assert step.value == -153
    assert "negative because" in step.sentence
    assert metrics_working([4, 4, 4], [4, 4, 4], 1).step("r2").value is None


def test_the_derivation_multiplies_out_to_the_sse_that_the_bowl_shows():
    example = open_example("exercise-2")
    simple = simple_regression(example.table, example.model, None, "")
    shown = derivation(simple, LETTERS, None, False)

    def sse(b0, b1):
        return np.sum(
            (simple.y - np.multiply.outer(b0, 1)[..., None] - np.multiply.outer(b1, simple.x)) ** 2, axis=-1
        )

    assert redone(shown.steps[0].substituted, b_0=3, b_1=7) == sse(3, 7)
    assert redone(shown.steps[1].substituted, b_0=3, b_1=7) == Fraction(sse(3, 7)) / 5
    for points in (shown.mesh, shown.close_up, *(cut.points for cut in shown.slices)):
        assert points[..., 2] == pytest.approx(sse(points[..., 0], points[..., 1]))
    for equation in shown.steps[2].substituted.split("\n\n"):
        left, right = equation.split("=")
        assert redone(left, b_0=Fraction("47.7"), b_1=Fraction("4.1")) == redone(right)


@pytest.mark.parametrize(
    "changes", [{}, {"intercept": False}, {"row_weights": "bill_depth_mm"}, {"degree": 2}]
)
def test_the_normal_equation_has_numpys_matrices(changes):
    fit = open_example("penguins").with_model(features=["bill_length_mm", "species"], **changes).fit()
    x, y, weights = fit.problem.design(), fit.problem.y, fit.problem.row_weights
    x = np.column_stack([np.ones(fit.n), x]) if fit.model.intercept else x
    weighted = x.T * (1 if weights is None else weights)
    found = normal_equation(fit, LETTERS, None)
    assert found.products == pytest.approx(weighted @ x)
    assert found.moments == pytest.approx(weighted @ y)
    assert found.inverse == pytest.approx(np.linalg.inv(weighted @ x))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("redundant", "singular"),
        ("wide", "singular"),
        ("powers of years", "ill-cond"),
        ("large offset", "ill-cond"),
    ],
)
def test_the_normal_equation_says_when_the_textbook_route_fails(name, reason):
    found = normal_equation(AWKWARD[name]().fit(), LETTERS, None)
    assert found.inverse is None
    assert reason in found.trouble


def test_a_polynomial_is_predicted_without_cancellation():
    found = ask(AWKWARD["powers of years"]().fit(), x=2017)
    assert found.working.text == "64"
    assert redone(found.steps[0].substituted) == 64
    assert "from 2017. How much depends on x." in found.in_words(slice(None))


def test_values_in_range_can_still_be_an_extrapolation():
    fit = document(
        {"a": [1, 2, 3, 4, 5, 6], "b": [1.1, 1.9, 3.2, 3.9, 5, 6.1], "y": [1, 3, 2, 5, 4, 7]}
    ).fit()
    assert ask(fit, a=3, b=3).warning == ""
    assert "combination" in ask(fit, a=1, b=6).warning
    assert "b = 7 is outside the data's 1.1 to 6.1" in ask(fit, a=3, b=7).warning


def test_a_prediction_that_the_rows_do_not_settle_says_so():
    fit = AWKWARD["redundant"]().fit()
    assert ask(fit, a=2, b=4).around is not None
    found = ask(fit, a=2, b=7)
    assert found.around is None
    assert "not unique" in found.warning


def test_the_parts_add_up_only_with_an_intercept():
    columns = {"x": [1, 2, 3], "y": [11, 10, 12]}
    summed, r2 = variation_of(document(columns).fit()).steps(0, None)[2:]
    assert (summed.value, r2.value) == (2, 0.25)
    assert r"\neq" not in summed.formula
    summed, r2 = variation_of(document(columns, intercept=False).fit()).steps(0, None)[2:]
    assert r"\neq" in summed.formula
    assert r2.value == pytest.approx(-21.18, abs=0.005)


def test_each_added_feature_scores_as_statsmodels_does():
    example = open_example("penguins").with_model(features=["flipper_length_mm", "species", "bill_depth_mm"])
    fit = engine.fit(example.table, example.model, Split())
    grown, problem = added_features(fit, 4, 0, True), fit.problem
    assert grown.counts == (1, 3, 4, 5, 6, 7, 8)
    train, test = (
        sm.add_constant(problem.terms.matrix(example.table, rows, raw=True))
        for rows in (problem.rows, problem.test_rows)
    )
    observed = example.table.column("body_mass_g").values[problem.test_rows]
    for index, count in enumerate(grown.counts[:3]):
        peer = sm.OLS(problem.y, train[:, : count + 1]).fit()
        expected = peer.rsquared, peer.rsquared_adj, r2_score(observed, peer.predict(test[:, : count + 1]))
        assert (grown.r2[index], grown.adjusted[index], grown.test_r2[index]) == pytest.approx(expected)
    assert (np.diff(grown.r2) > 0).all()
    assert added_features(fit, 2, 0, True).r2 == pytest.approx(grown.r2[:5])


def test_enough_noise_fits_perfectly_and_leaves_adjusted_r_squared_undefined():
    grown = added_features(open_example("all-the-metrics").fit(), 5, 0, False)
    assert grown.r2[3:].tolist() == [1, 1, 1]
    assert np.isnan(grown.adjusted).tolist() == [False] * 3 + [True] * 3


@pytest.mark.parametrize("example", ["auto", "h-and-t", "exercise-1"])
def test_the_inverse_as_shown_leads_to_the_weights(example):
    fit = open_example(example).plain_fit()
    steps = {step.key: step.substituted for step in normal_equation(fit, LETTERS, None).steps}
    inverse, moments = (
        np.array(re.findall(r"-?\d[\d.]*", steps[key].replace("{-}", "-")), dtype=float)
        for key in ("inverse", "moments")
    )
    assert inverse.reshape(2, 2) @ moments == pytest.approx([fit.intercept, *fit.weights], rel=1e-3)


@pytest.mark.parametrize(
    ("decimals", "weight", "product"), [(None, "−0.157845", "−15.7845"), (2, "−0.1578", "−15.78")]
)
def test_a_weight_as_shown_leads_to_its_product(decimals, weight, product):
    columns = substitution(39.93586, [-0.15784473], [100], decimals=decimals).table.columns
    assert [column.cells[1] for column in columns[1:]] == [weight, "100", product]


def test_the_row_that_explains_r_squared_stands_clear_of_the_others():
    assert variation_of(open_example("h-and-t").plain_fit()).usual_position == 5
