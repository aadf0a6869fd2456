"""The Inference tab and the nested tests, against statsmodels and scipy."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.model_selection import train_test_split

from engine.data.splits import Split
from engine.document.settings.regularization import KeptModel
from gui.widgets.plot.areas import Area
from tests.shown import screen
from tests.shown.calculator import check_signs, check_step
from tests.shown.truth import AUTO, DIABETES, H_AND_T, PENGUINS, with_settings

CARS = AUTO.using("horsepower", "acceleration", "year")


def show(lab, document, view, step=None, **settings):
    lab.open(with_settings(document, "inference", **settings))
    return lab.go("inference", view, step)


def without(case, place):
    """The residuals of one term and of y on the other terms."""
    design = sm.add_constant(case.design())
    others = np.delete(design, place + 1, axis=1)
    return (sm.OLS(each, others).fit().resid for each in (design[:, place + 1], case.y))


@pytest.mark.parametrize("case", [CARS, PENGUINS], ids=["cars", "penguins"])
def test_the_table_and_the_intervals(lab, case):
    view = show(lab, with_settings(case.document(), "least_squares", confidence=90), "weights")
    table, ols, (low, high) = screen.table_with(view, "estimate"), case.ols, case.ols.conf_int(0.1).T
    expected = {"estimate": ols.params, "std. error": ols.bse, "t": ols.tvalues, "90% from": low, "to": high}
    for heading, values in expected.items():
        screen.assert_cells(table[heading], values)
    assert table["p"] == [f"{p:.3f}" if p >= 0.001 else "< 0.001" for p in ols.pvalues]
    screen.assert_says(lab.text(), "error {}, on {} degrees", np.sqrt(ols.scale), ols.df_resid)
    screen.assert_says(lab.text(), "weights: F({}, {}) = {},", ols.df_model, ols.df_resid, ols.fvalue)
    sizes, places = case.design().std(axis=0), -np.arange(len(low) - 1)
    screen.assert_points(view, ols.params[1:] * sizes, places)
    sure = (low * high > 0)[1:]
    screen.assert_segments(
        view, (low[1:] * sizes)[sure], places[sure], (high[1:] * sizes)[sure], places[sure]
    )

    lab.go("inference", "weights", 1)
    alone = np.concatenate([sm.OLS(case.y, sm.add_constant(x)).fit().params[1:] for x in by_feature(case)])
    screen.assert_cells(screen.table_with(view, "alone")["alone"], alone)
    screen.assert_points(view, alone * sizes, places)


def by_feature(case):
    return (case.using(name).design(case.rows) for name in case.features)


def test_every_weight_of_a_wide_model_is_listed_and_drawn(lab):
    lab.open("hitters")
    view = lab.go("inference", "weights")
    assert len(screen.table_with(view, "estimate")["term"]) == 20
    assert view.sheet.table.grid.verticalScrollBar().maximum() == 0
    assert len(view.sheet.intervals.y_axis.texts) == 19


def test_a_text_feature_has_one_f_and_a_click_reads_a_weight(lab):
    view, ols = show(lab, PENGUINS.document(), "weights"), PENGUINS.ols
    f = ols.f_test(np.eye(5)[3:]).fvalue
    screen.assert_says(lab.text(), "All of species: F({}, {}) = {},", 2, ols.df_resid, f)
    view.sheet.table.line_picked.emit(4)
    lab.settle()
    screen.assert_says(
        view.sentence.text(), "rises by {} when species is Gentoo instead of Adelie", ols.params[4]
    )
    lab.go("inference", "weights", -1)
    smaller = PENGUINS.using("flipper_length_mm", "bill_depth_mm").ols
    check_step(
        screen.steps_of(view)[-1].tex,
        {"F": f, "{SSE}_0": smaller.ssr, "{SSE}": ols.ssr, "q": 2, "s": ols.scale**0.5},
    )


def test_weights_in_an_interaction_say_where_they_hold(lab):
    case = PENGUINS.using("flipper_length_mm", "species", split=False)
    show(lab, case.document(interactions=[case.features]), "weights")
    adelie, _, gentoo = (
        np.polyfit(rows[case.features[0]], rows[case.target], 1) for _, rows in case.rows.groupby("species")
    )
    said = "\n".join(lab.view.result.meanings)
    screen.assert_says(
        said, "rises by {} when flipper_length_mm goes up by 1, where species is Adelie", adelie[0]
    )
    screen.assert_says(
        said, "slope of flipper_length_mm rises by {} when species is Gentoo", gentoo[0] - adelie[0]
    )
    screen.assert_says(
        said,
        "falls by {} when species is Gentoo instead of Adelie, where flipper_length_mm is 0",
        adelie[1] - gentoo[1],
    )


@pytest.mark.parametrize(("case", "place"), [(H_AND_T, 0), (DIABETES, 5)], ids=["h-and-t", "diabetes"])
def test_the_working_of_one_weight(lab, case, place):
    view, ols, at = show(lab, case.document(), "weights", -1, term=case.features[place]), case.ols, place + 1
    noise, error, t, p, interval, f = screen.steps_of(view)
    x_left, y_left = without(case, place)
    letters = case.letters | {"s": ols.scale**0.5, "{SE}": ols.bse[at], "t": ols.tvalues[at], "F": ols.fvalue}
    letters |= {
        r"\tilde{x}": x_left,
        f"b_{{{at}}}": ols.params[at],
        "{SSE}_0": ols.centered_tss,
        "q": ols.df_model,
    }
    for step in (noise, error, t, f):
        check_step(step.tex, letters)
    screen.assert_says(p.tex, r"\geq {})" + "\n= {}", abs(ols.tvalues[at]), ols.pvalues[at])
    screen.assert_says(p.sentence, "{}% of samples", 100 * ols.pvalues[at])
    screen.assert_says(interval.tex.replace("{-}", "−"), r"[{},\ {}]", *ols.conf_int()[at])
    screen.assert_says(interval.sentence, "t* = {} of", stats.t.ppf(0.975, ols.df_resid))
    lab.go("inference", "weights", view.step_count - 2)
    screen.assert_segments(view, ols.conf_int()[at, 0], 0, ols.conf_int()[at, 1], 0)
    lab.go("inference", "weights", view.step_count - 3)
    screen.assert_curve(view, lambda x: stats.t.pdf(x, ols.df_resid))
    screen.assert_rule(view, x=ols.tvalues[at])
    assert [np.abs(tail.x).min() for tail in screen.layers(view, Area)] == pytest.approx(
        [abs(ols.tvalues[at])] * 2
    )
    lab.go("inference", "weights", view.step_count - 5)
    screen.assert_points(view, *((x_left, y_left) if place else (case.x, case.y)))


def test_the_robust_standard_error_is_worked_with_its_own_formula(lab):
    view = show(lab, CARS.document(robust_errors=True), "weights", 3)
    x_left, _ = without(CARS, 0)
    letters = {"{SE}": CARS.ols.HC3_se[1], r"\tilde{x}": x_left, "e": CARS.ols.resid}
    check_step(screen.steps_of(view)[-1].tex, letters | {"h": CARS.ols.get_influence().hat_matrix_diag})


def test_the_others_are_taken_out_in_steps_that_move(lab):
    case = PENGUINS
    view, (x_left, y_left) = (
        show(lab, case.document(), "others-held-fixed", term="bill_depth_mm"),
        without(case, 1),
    )
    x, alone = case.design()[:, 1], np.polyfit(case.design()[:, 1], case.y, 1)
    screen.assert_points(view, x, case.y)
    screen.assert_curve(view, lambda at: np.polyval(alone, at))
    view.advance(1)
    view.pass_time(0.584)  # with the first frame, half of the move
    screen.assert_points(view, x, (case.y + y_left) / 2)
    for step, points in ((1, (x, y_left)), (2, (x_left, y_left)), (3, (x_left, y_left))):
        screen.assert_points(lab.go("inference", "others-held-fixed", step), *points)
    screen.assert_curve(view, lambda at: case.ols.params[2] * at)
    first, _, third, last = screen.steps_of(view)
    check_step(first.tex, {"x": x, "y": case.y})
    check_step(last.tex, {r"\tilde{x}": x_left, r"\tilde{y}": y_left, "b_{2}": case.ols.params[2]})
    screen.assert_says(third.sentence, "{}% of the variation", 100 * x_left.var() / x.var())
    assert check_signs(last.tex)


def drawn_slopes(lab, count):
    """The slope of each sample's own points, as they are drawn."""
    slopes = []
    for _ in range(count):
        lab.press("Draw 1")
        points = lab.view.fan.sample
        line = np.polyfit(points.x, points.y, 1)
        assert screen.same(lab.view.fan.latest.y, np.polyval(line, lab.view.fan.latest.x))
        slopes.append(stats.linregress(points.x, points.y))
    return slopes


def test_samples_of_the_truth_pile_up_and_their_intervals_are_counted(lab):
    lab.open("exercise-5")
    view = lab.go("inference", "sampling")
    found = drawn_slopes(lab, 12)
    slopes, x = np.array([each.slope for each in found]), lab.document.table.column("experience").values
    truth = np.polyfit(x, (5 + 0.5 * x) ** 2, 1)[0]
    screen.assert_curve(view, lambda at: (5 + 0.5 * at) ** 2)
    screen.assert_rule(view, x=truth)
    left, _, right, heights = view.pile.bars.corners
    assert heights.tolist() == [
        np.sum((slopes >= a) & (slopes < b)) for a, b in zip(left, right, strict=True)
    ]
    screen.assert_says(
        lab.text(), "Over 12 samples, the slope has standard deviation {}.", slopes.std(ddof=1)
    )
    lab.choose("Show", "intervals")
    margins = stats.t.ppf(0.975, len(x) - 2) * np.array([each.stderr for each in found])
    caught, places = np.abs(slopes - truth) <= margins, np.arange(1, 13)
    screen.assert_segments(
        view, (slopes - margins)[caught], places[caught], (slopes + margins)[caught], places[caught]
    )
    assert f"{caught.sum()} of 12 intervals caught the true slope" in lab.text()


def test_the_bootstraps_bell_is_the_formulas(lab):
    view = show(lab, AUTO.document(), "sampling", -1)
    left, _, right, _ = view.pile.bars.corners
    screen.assert_curve(
        view, lambda at: 1000 * (right - left)[0] * stats.norm.pdf(at, AUTO.ols.params[1], AUTO.ols.bse[1])
    )
    assert set(zip(view.fan.sample.x, view.fan.sample.y, strict=True)) < set(zip(AUTO.x, AUTO.y, strict=True))


def test_shuffles_keep_the_values_of_y_and_give_p(lab):
    view = show(lab, H_AND_T.document(), "sampling", shuffle=True)
    drawn_slopes(lab, 2)
    assert screen.same(np.sort(view.fan.sample.y), np.sort(H_AND_T.y))
    lab.press("Draw 1,000")
    view.pass_time(9)
    far = view.pile.extreme.corners[3].sum()
    exact = stats.permutation_test(
        (H_AND_T.y,),
        lambda y: abs(np.cov(H_AND_T.x, y)[0, 1]),
        permutation_type="pairings",
        alternative="greater",
    )
    assert stats.binomtest(int(far), 1000, exact.pvalue).pvalue > 0.01
    assert f"{far:.0f} of 1,000 shuffles" in lab.text()
    screen.assert_says(lab.text(), "The t test gives p = {}.", H_AND_T.ols.pvalues[1])


def test_correlated_weights_swing_together_and_ridge_calms_them(lab):
    view = show(lab, lab.document_of("twin-features"), "sampling", -1, picture="pair")
    x = np.column_stack([lab.document.table.column(name).values for name in ("x1", "x2")])
    x -= x.mean(axis=0)
    cloud = np.array([view.pair.plain.x, view.pair.plain.y])
    assert np.cov(cloud) == pytest.approx(4 * np.linalg.inv(x.T @ x), rel=0.15)
    screen.assert_points(view, [3], [3])
    screen.assert_says(
        lab.text(),
        "The terms have correlation {}, and their weights {}",
        np.corrcoef(x.T)[0, 1],
        np.corrcoef(cloud)[0, 1],
    )
    lab.choose("Ridge α", 5.0)
    shrunk = np.linalg.solve(x.T @ x + 5 * np.diag(x.var(axis=0)), x.T @ x @ cloud)
    screen.assert_points(view, *shrunk)
    screen.assert_says(
        lab.text(), "SD {} by least squares, and {} with ridge", cloud[0].std(ddof=1), shrunk[0].std(ddof=1)
    )


def test_bias_and_variance_against_alpha(lab):
    view = show(
        lab, lab.document_of("sine", degree=5, penalty="ridge", alpha=0.01), "sampling", picture="bias"
    )
    x, grid = lab.document.table.column("x").values, np.linspace(0, 1, 101)
    powers, wanted = (np.vander(each, 6, increasing=True)[:, 1:] for each in (x, grid))
    z, at = ((each - powers.mean(axis=0)) / powers.std(axis=0) for each in (powers, wanted))
    plot = view.tradeoff
    for alpha, bias, variance in zip(10**plot.bias.x, plot.bias.y, plot.variance.y, strict=True):
        smoother = 1 / 12 + at @ np.linalg.solve(z.T @ z + alpha * np.eye(5), z.T)
        assert variance == pytest.approx(0.25**2 * np.sum(smoother**2) / 101, rel=0.15)
        misses = smoother @ np.sin(2 * np.pi * x) - np.sin(2 * np.pi * grid)
        assert bias == pytest.approx(np.mean(misses**2), rel=0.05, abs=3e-4)
    screen.assert_rule(view, x=-2)


@pytest.mark.parametrize("view_id", ["others-held-fixed", "sampling"])
def test_a_view_plays_to_its_end_and_gives_frames(lab, view_id):
    view, ended = show(lab, CARS.document(), view_id), []
    view.finished.connect(lambda: ended.append(view.step))
    assert view.picture_at(0.5) != view.picture_at(1)
    assert view.step == 0
    view.play()
    view.pass_time(view.seconds / 2)
    assert 0 < view.step < view.step_count - 1
    view.pass_time(view.seconds)
    assert ended == [view.step_count - 1]


def test_comparing_models_has_both_r_squareds_and_the_nested_f(lab):
    small = DIABETES.using("bmi", "bp")
    lab.open(with_settings(DIABETES.document(), "regularization", kept=(KeptModel(features=small.features),)))
    table = screen.table_with(lab.go("regularization", "models"), "features")
    assert table["features"] == ["bmi, bp", "bmi, bp, s1, s3, s5, age"]
    screen.assert_cells(table["training\nR²"], [small.ols.rsquared, DIABETES.ols.rsquared])
    screen.assert_cells(table["adjusted\nR²"], [small.ols.rsquared_adj, DIABETES.ols.rsquared_adj])
    f = DIABETES.ols.compare_f_test(small.ols)[0]
    screen.assert_says(lab.text(), "adds s1, s3, s5 and age to no. 1: F(4, 435) = {}, p < 0.001", f)


@pytest.mark.parametrize("split", [None, Split(0.25, 3)])
def test_the_nested_f_is_on_the_rows_that_a_missing_value_leaves(lab, split):
    x, z, noise = np.random.default_rng(4).normal(size=(3, 40))
    y = x + 0.4 * z + noise
    z[[2, 9, 17, 30]] = np.nan
    document = replace(
        lab.document_of({"x": x, "z": z, "y": y}, target="y", features=["x", "z"]), split=split
    )
    lab.open(with_settings(document, "regularization", kept=(KeptModel(features=("x",)),)))
    lab.go("regularization", "models")
    rows = train_test_split(np.arange(40), test_size=0.25, random_state=3)[0] if split else np.arange(40)
    rows = rows[~np.isnan(z[rows])]
    small, large = (sm.OLS(y[rows], sm.add_constant(each[rows])).fit() for each in (x, np.c_[x, z]))
    f, p, _ = large.compare_f_test(small)
    screen.assert_says(lab.text(), "F(1, {}) = {}, p = {}, on the {} rows", large.df_resid, f, p, len(rows))


def test_a_weight_in_an_interaction_is_not_passed_off_as_the_slope_everywhere(lab):
    document = CARS.document().with_model(interactions=[("horsepower", "year")])
    for view, step in (("weights", 1), ("others-held-fixed", -1)):
        assert "only where year is 0" in show(lab, document, view, step).sentence.text()


def test_a_lone_text_feature_has_its_f_once(lab):
    show(lab, PENGUINS.document().with_model(features=["species"]), "weights")
    assert lab.text().count("F(2,") == 1
