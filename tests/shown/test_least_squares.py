"""The Least squares tab: every step, table and plotted series."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics

from gui.widgets.plot.lines import Arrows
from tests.shown import screen
from tests.shown.calculator import check_signs, check_step, plain, worked_out
from tests.shown.truth import AUTO, H_AND_T, LINES, PENGUINS, with_settings

each_line = pytest.mark.parametrize("case", LINES.values(), ids=LINES)


def show(lab, case, view, step=-1, **settings):
    lab.open(with_settings(case.document(), "least_squares", **settings))
    return lab.go("least_squares", view, step)


def test_your_line_its_squares_and_its_scores(lab):
    view, x, y = show(lab, H_AND_T, "your-line", my_intercept=20.0, my_slope=-12.0), H_AND_T.x, H_AND_T.y
    assert screen.table_with(view, "your line")[""] == ["SSE", "J", "MSE"]
    lab.choose("RMSE and MAE", True)
    errors, best = 20 - 12 * x - y, H_AND_T.ols
    screen.assert_points(view, x, y)
    screen.assert_segments(view, x, y, x, y + errors)
    screen.assert_boxes(view, x, y, x, y + errors)
    assert (view.plot.best.line.intercept, view.plot.best.line.slope) == pytest.approx(tuple(best.params))
    assert (view.plot.mine.line.intercept, view.plot.mine.line.slope) == (20, -12)
    table = screen.table_with(view, "your line")
    assert table[""] == ["SSE", "J", "MSE", "RMSE", "MAE"]
    for heading, e in (("your line", errors), ("best line", best.resid)):
        mse = np.mean(e**2)
        screen.assert_cells(table[heading], [7 * mse, mse / 2, mse, np.sqrt(mse), np.abs(e).mean()])
    assert screen.same(view.areas.bars.corners[3], errors[x.argsort(kind="stable")] ** 2)
    assert (view.areas.mean.y, view.areas.best.y) == pytest.approx((np.mean(errors**2), best.ssr / 7))
    screen.assert_says(lab.text(), "Your SSE is {} times the least", errors @ errors / best.ssr)
    for step, row in ((3, slice(None)), (2, np.abs(best.resid).argmax())):
        lab.go("least_squares", "your-line", step)
        letters = {r"\hat{y}": (y + errors)[row], "y": y[row], "n": 7, "J": np.mean(errors**2) / 2}
        check_step(view.formula.tex + view.numbers.text(), letters | {"{loss}": errors[row] ** 2 / 2})


def test_the_table_of_errors_and_the_names_of_the_parts(lab):
    view = show(
        lab, H_AND_T, "your-line", 3, my_intercept=20.0, my_slope=-12.0, error_table=True, labels=True
    )
    y, row = H_AND_T.y, np.abs(H_AND_T.ols.resid).argmax()
    errors, table = 20 - 12 * H_AND_T.x - y, screen.table_with(view, "ŷ − y")
    screen.assert_cells(table["ŷ"], y + errors)
    for heading, cells in {"ŷ − y": errors, "|ŷ − y|": abs(errors), "(ŷ − y)²": errors**2}.items():
        screen.assert_cells(table[heading], [*cells, cells.mean()])
    text = lab.text()
    screen.assert_says(
        text, "their mean is {}, though the average miss is {}", errors.mean(), abs(errors).mean()
    )
    screen.assert_says(
        text,
        "observed y = {}\nprediction ŷ = {}\nresidual y − ŷ = {}",
        y[row],
        (y + errors)[row],
        -errors[row],
    )
    screen.assert_says(text, "intercept b₀ = {}", 20)
    run = float(re.search(r"run ([\d.]+)", text)[1])
    screen.assert_says(text, "rise {}\nslope b₁ = {}", -12 * run, -12)


@each_line
@pytest.mark.parametrize("form", ["deviations", "means", "sums"])
def test_by_hand(lab, case, form):
    view, x, y = show(lab, case, "by-hand", form=form), case.x, case.y
    *steps, line = screen.steps_of(view)
    for step in steps:
        check_step(step.tex, case.letters)
    assert worked_out(line.substituted.lstrip("= "), {"x": x}) == pytest.approx(case.line(x), rel=1e-3)
    dx, dy, table = (
        x - x.mean(),
        y - y.mean(),
        screen.table_with(view, "xy" if form != "deviations" else "x − x̄"),
    )
    across, up = ("x: H", "y: T") if case is H_AND_T else ("x:\nflipper_length_…", "y:\nbody_mass_g")
    cells = {across: x, up: y, "xy": x * y, "x²": x * x, "x − x̄": dx, "y − ȳ": dy}
    cells |= {"(x − x̄)(y − ȳ)": dx * dy, "(x − x̄)²": dx**2}
    for heading, shown in table.items():
        screen.assert_cells(shown, [*cells[heading], round(cells[heading].sum(), 7)])
    screen.assert_axes(view, case.features[0], case.target)
    screen.assert_curve(view, case.line)
    screen.assert_points(view, [x.mean()], [y.mean()])
    screen.assert_rule(view, x=x.mean(), y=y.mean())
    screen.assert_says(lab.text(), "(x̄, ȳ) = ({}, {})", x.mean(), y.mean())
    if form == "deviations":
        slope, words = case.ols.params[1], " ".join(step.sentence for step in steps)
        screen.assert_says(
            words, f"by 1, the prediction goes {'up' if slope > 0 else 'down'} by {{}}", abs(slope)
        )
        assert f"The line {'rises' if slope > 0 else 'falls'}" in words


def test_by_hand_draws_the_deviations_that_it_is_working_on(lab):
    view, x, y = show(lab, H_AND_T, "by-hand", 2), H_AND_T.x, H_AND_T.y
    screen.assert_segments(view, x, y, x.mean(), y)
    screen.assert_segments(lab.go("least_squares", "by-hand", 3), x, y, x, y.mean())
    screen.assert_boxes(lab.go("least_squares", "by-hand", 4), x, y, x.mean(), y.mean())
    screen.assert_segments(lab.go("least_squares", "by-hand", -1), x, y, x, H_AND_T.line(x))


def test_the_derivation_holds_for_any_line_and_its_slices_are_the_sse(lab):
    view, x, y = show(lab, H_AND_T, "derivation"), H_AND_T.x, H_AND_T.y
    multiplied, averaged, derivatives, solved = screen.steps_of(view)
    errors = 3 + 7 * x - y
    for step in (multiplied, averaged):
        letters = H_AND_T.letters | {"b_0": 3, "b_1": 7, "b_{1}": 7, "{SSE}": errors @ errors}
        check_step(step.tex.replace("\n", " "), letters, 1e-3)
    found = [worked_out(side, letters) for side in re.findall(r"= (2n.*?) = 0", derivatives.formula)]
    assert found == pytest.approx([2 * errors.sum(), 2 * errors @ x])
    check_step(derivatives.substituted, H_AND_T.letters, 1e-3)
    check_step(solved.tex, H_AND_T.letters)
    b0, b1 = H_AND_T.ols.params
    screen.assert_curve(view.slices[0], lambda at: ((at[:, None] + b1 * x - y) ** 2).sum(axis=1))
    screen.assert_curve(view.slices[1], lambda at: ((b0 + at[:, None] * x - y) ** 2).sum(axis=1))
    screen.assert_points(view.slices[1], [b1], [H_AND_T.ols.ssr])
    screen.assert_axes(view.slices[1], "b₁", "SSE")


def test_the_normal_equations_matrices_and_its_plane(lab):
    case = AUTO.using("horsepower", "acceleration")
    view, design = show(lab, case, "normal-equation"), sm.add_constant(case.design())
    steps = {step.key: step for step in screen.steps_of(view)}
    products = design.T @ design
    expected = {"products": products, "moments": design.T @ case.y, "inverse": np.linalg.inv(products)}
    for key, matrix in (expected | {"weights": case.ols.params}).items():
        screen.assert_cells(
            re.findall(r"-?\d[\d.]*(?:e-?\d+)?", plain(steps[key].substituted)), matrix.ravel()
        )
    screen.assert_says(lab.text(), "with SSE {}", case.ols.ssr)
    content = view.plot_3d.content
    mesh = content.surfaces[0].mesh.reshape(-1, 3)
    assert screen.same(mesh[:, 2], case.ols.predict(sm.add_constant(mesh[:, :2])))
    assert screen.same(content.marks[0].points, np.column_stack([case.design(), case.y]))


@pytest.mark.parametrize("case", [H_AND_T, PENGUINS], ids=["h-and-t", "penguins"])
def test_metrics(lab, case):
    view, ols, letters = show(lab, case, "metrics"), case.ols, case.letters
    steps, y = screen.steps_of(view), case.y
    names = {
        "Mean absolute": "{MAE}",
        "Sum of squared": "{SSE}",
        "Mean squared": "{MSE}",
        "Root mean": "{RMSE}",
    }
    names |= {"Total": "{SS}_{{total}}", "R²": "R^2", "Adjusted": "R^2_{{adj}}"}
    check_step(steps[0].tex, letters)
    for step, (title, letter) in zip(steps[1:], names.items(), strict=False):
        check_step(step.tex, letters)
        assert (step.title.startswith(title), step.value) == (True, pytest.approx(letters[letter]))
    words = " ".join(step.sentence for step in steps)
    screen.assert_says(words, "explains {}% of", 100 * ols.rsquared)
    screen.assert_says(words, "the mean, ȳ = {}", y.mean())
    screen.assert_says(words, "n = {} rows and k = {} feature", len(y), ols.df_model)
    table = screen.table_with(view, "y − ŷ")
    screen.assert_cells(table["ŷ"], ols.fittedvalues)
    summed = {
        "y − ŷ": ols.resid,
        "|y − ŷ|": abs(ols.resid),
        "(y − ŷ)²": ols.resid**2,
        "(y − ȳ)²": (y - y.mean()) ** 2,
    }
    for heading, cells in summed.items():
        screen.assert_cells(table[heading], [*cells, round(cells.sum(), 6)])
    screen.assert_points(view, case.x if case is H_AND_T else ols.fittedvalues, y)
    screen.assert_rule(lab.go("least_squares", "metrics", 5), y=y.mean())


def test_the_scores_on_the_test_rows(lab):
    lab.open(with_settings(PENGUINS.document(), "regularization", unsealed=True))
    step, rows = screen.steps_of(lab.go("least_squares", "metrics", -1))[-1], PENGUINS.test_rows
    pair = rows[PENGUINS.target], PENGUINS.ols.predict(sm.add_constant(PENGUINS.design(rows)))
    mse = metrics.mean_squared_error(*pair)
    scores = {"{MAE}": metrics.mean_absolute_error(*pair), "{MSE}": mse, "{RMSE}": np.sqrt(mse)}
    check_step(step.tex, scores | {"R^2": metrics.r2_score(*pair)})
    screen.assert_says(step.sentence, "On {} rows", len(rows))


@each_line
def test_r_squared_as_two_parts(lab, case):
    view = show(lab, case, "r-squared")
    distance, parts, summed, share = screen.steps_of(view)
    row = list(case.rows.index).index(int(distance.title.split()[-1]) - 1)
    y, predicted, mean = case.y[row], case.ols.fittedvalues[row], case.y.mean()
    for step in (distance, parts):
        check_step(step.tex.replace("\n\n", "\n="), {"y": y, r"\hat{y}": predicted, r"\bar{y}": mean})
    check_step(summed.tex.replace("\n\n", "\n="), case.letters)
    check_step(share.tex, case.letters)
    screen.assert_says(plain(summed.substituted).replace("≈", "="), "= {} + {}", case.ols.ess, case.ols.ssr)
    arrows = [each.ends[[1, 3], 0] for each in screen.layers(view, Arrows)]
    assert screen.same(arrows, [(mean, y), (mean, predicted), (predicted, y)])
    screen.assert_says(
        lab.text(), "total {}\nresidual {}\nexplained {}", y - mean, y - predicted, predicted - mean
    )


def test_r_squared_as_features_are_added(lab):
    case = AUTO.using("weight", "horsepower", "acceleration")
    view = show(lab, case, "r-squared", 2, r_squared_picture="features")
    fits = [sm.OLS(case.y, sm.add_constant(case.design()[:, :k])).fit() for k in (1, 2, 3)]
    table = screen.table_with(view, "adjusted")
    for heading, scores, (_, points) in zip(
        ("R²", "adjusted"), ("rsquared", "rsquared_adj"), view.curves.curves, strict=False
    ):
        screen.assert_cells(table[heading], [getattr(fit, scores) for fit in fits])
        assert screen.same(points.y, [getattr(fit, scores) for fit in fits])
    check_step(screen.steps_of(view)[0].tex, case.letters)
    screen.assert_says(
        lab.text(), "raises R² by {}, but adjusted R² falls", fits[2].rsquared - fits[1].rsquared
    )
    lab.go("least_squares", "r-squared", 1)
    screen.assert_says(
        lab.text(), "raises R² by {}, and adjusted R² rises", fits[1].rsquared - fits[0].rsquared
    )


def test_a_prediction_with_its_intervals_and_bands(lab):
    view, ols = show(lab, AUTO, "predict", values=(("horsepower", 98.0),), intervals=True), AUTO.ols

    def around(x):
        return ols.get_prediction(sm.add_constant(np.atleast_1d(x), has_constant="add"))

    at, steps = around(98.0), screen.steps_of(view)
    letters = AUTO.letters | {
        "x": 98,
        r"\hat{y}": at.predicted_mean[0],
        "{SE}": at.se_mean[0],
        "s": np.sqrt(ols.scale),
    }
    for step in steps[:3]:
        check_step(step.tex, letters)
    for step, observed in zip(steps[3:], (False, True), strict=True):
        low, high = at.conf_int(observed)[0]
        screen.assert_says(plain(step.substituted), r"[{},\ {}]", low, high)
        for side in (step.formula, step.substituted.split("\n")[0].lstrip("= ")):
            found = worked_out(side.replace(r"\pm", "+"), letters | {"t": stats.t.ppf(0.975, ols.df_resid)})
            assert found == pytest.approx(high, abs=0.005)
        screen.assert_band(view, lambda x, observed=observed: around(x).conf_int(observed).T)
    screen.assert_segments(view, 98, low, 98, high)
    screen.assert_points(view, [98], at.predicted_mean)
    screen.assert_curve(view, AUTO.line)
    text = lab.text()
    screen.assert_says(
        text,
        "the predicted mpg is {}. One new case probably lies from {} to {}",
        at.predicted_mean[0],
        low,
        high,
    )
    screen.assert_says(text, "mpg falls by {} when horsepower goes up by 1", -ols.params[1])
    screen.assert_says(text, "The intercept, {}, is", ols.params[0])


def test_a_prediction_from_several_features_reads_each_weight(lab):
    values = (("flipper_length_mm", 240.0), ("bill_depth_mm", 15.0), ("species", "Gentoo"))
    view, weights = show(lab, PENGUINS, "predict", values=values), PENGUINS.ols.params
    products, table = weights * [1, 240, 15, 0, 1], screen.table_with(view, "product")
    screen.assert_cells(table["weight"], weights)
    screen.assert_cells(table["product"], [*products, products.sum()])
    for step in screen.steps_of(view):
        check_signs(step.tex)
    text = lab.text()
    screen.assert_says(text, "rises by {} when species is Gentoo instead of Adelie", weights[4])
    screen.assert_says(text, "falls by {} when species is Chinstrap", -weights[3])
    screen.assert_says(text, "= 240 is outside the data's {} to {}", PENGUINS.x.min(), PENGUINS.x.max())


def test_given_predictions_are_scored_as_they_stand(lab):
    lab.open({"guess": [11, 17, 5], "actual": [10, 20, np.nan]}, target="actual", features=["guess"])
    view = lab.go("least_squares", "metrics")
    lab.choose("Score", "guess")
    table = screen.table_with(view, "ŷ: guess")
    screen.assert_cells(table["ŷ: guess"][:2], [11, 17])
    screen.assert_cells(table["y − ŷ"], [-1, 3, 2])
    found = {step.key: step.value for step in screen.steps_of(view)}
    assert (found["mse"], found["mae"], found["rmse"]) == pytest.approx((5, 2, 5**0.5))
    assert "adjusted_r2" not in found
    screen.assert_points(view, [11, 17], [10, 20])
