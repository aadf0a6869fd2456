"""The Regularization tab, against scikit-learn."""

import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine.document.settings.regularization import KeptModel
from gui.widgets.plot.areas import Area
from tests.shown import screen
from tests.shown.calculator import check_signs
from tests.shown.truth import DIABETES, FLIPPERS, with_settings

X, Y = DIABETES.design(), DIABETES.y
Z = StandardScaler().fit_transform(X)
FOLDS = KFold(10, shuffle=True, random_state=0)


def show(lab, document, view, **settings):
    lab.open(with_settings(document, "regularization", **settings))
    return lab.go("regularization", view)


def peer(penalty, alpha, n=442):
    return Ridge(alpha) if penalty == "ridge" else Lasso(alpha / (2 * n), tol=1e-12, max_iter=100_000)


def fold_errors(degree):
    """The training and the validation MSE of each fold."""
    x, y, errors = FLIPPERS.x, FLIPPERS.y, []
    for parts in FOLDS.split(x):
        curve = np.polynomial.Polynomial.fit(x[parts[0]], y[parts[0]], degree)
        errors.append([np.mean((curve(x[rows]) - y[rows]) ** 2) for rows in parts])
    return np.array(errors)


def polynomial_errors(degree):
    return np.polynomial.Polynomial.fit(FLIPPERS.x, FLIPPERS.y, degree), *fold_errors(degree).mean(axis=0)


def test_overfitting_draws_the_curve_and_both_errors(lab):
    view = show(lab, FLIPPERS.document(degree=3), "overfitting")
    curve, training, validation = polynomial_errors(3)
    screen.assert_curve(view, curve)
    screen.assert_says(lab.text(), "Training MSE {}, validation MSE {}.", training, validation)
    expected = np.array([polynomial_errors(degree)[1:] for degree in range(1, 11)])
    heights = np.log10(expected) if view.errors.y_axis.tick_scale == "log" else expected
    assert screen.same([view.errors.training.y, view.errors.validation.y], heights.T, 1e-5)
    least = fold_errors(expected[:, 1].argmin() + 1)[:, 1]
    limit = least.mean() + least.std(ddof=1) / np.sqrt(10)
    screen.assert_rule(view, y=limit)
    best = np.argmax(expected[:, 1] <= limit) + 1
    screen.assert_says(lab.text(), "best: {}", best)
    assert view.errors.best.x.tolist() == [best]


def test_too_low_a_degree_underfits_and_too_high_a_one_overfits(lab):
    for degree, word in ((1, "Underfitting"), (10, "Overfitting")):
        lab.open("sine", degree=degree)
        lab.go("regularization", "overfitting")
        assert f"{word}: the model" in lab.text()


def test_degrees_overlaid(lab):
    view = show(lab, FLIPPERS.document(), "overfitting", picture="overlaid", degrees=(1, 4))
    (first, *low), (second, *high) = polynomial_errors(1), polynomial_errors(4)
    for curve in (first, second):
        screen.assert_curve(view, curve)
    screen.assert_says(
        lab.text(),
        "training MSE is {} and {}. The validation MSE is {} and {}",
        low[0],
        high[0],
        low[1],
        high[1],
    )


@pytest.mark.parametrize(("penalty", "alpha"), [("ridge", 300.0), ("lasso", 6000.0)])
def test_shrinkage(lab, penalty, alpha):
    document = DIABETES.document(penalty=penalty, alpha=alpha)
    view, fit, free = (
        show(lab, document, "shrinkage"),
        peer(penalty, alpha).fit(Z, Y),
        LinearRegression().fit(Z, Y),
    )
    text, sse = lab.text(), np.sum((fit.predict(Z) - Y) ** 2)
    size = np.sum(fit.coef_**2) if penalty == "ridge" else np.abs(fit.coef_).sum()
    screen.assert_says(text.replace("≈", "="), "= {} + {} × {} = {}.", sse, alpha, size, sse + alpha * size)
    assert check_signs(view.arithmetic.text().split(". ")[0].rstrip(".")) == 1
    screen.assert_says(text, "Training R² {}, from {}.", fit.score(Z, Y), free.score(Z, Y))
    bars, picture = view.panels[1].bars.bars.bars, view.panels[0].path.present.picture
    assert screen.same(
        [bars.heights, bars.plain_heights, picture.heights], [fit.coef_, free.coef_, fit.coef_]
    )
    assert picture.place == pytest.approx(np.log10(alpha))
    for place, heights in list(zip(picture.paths.places, picture.paths.heights, strict=True))[20::30]:
        assert screen.same(heights, peer(penalty, 10**place).fit(Z, Y).coef_, 1e-5)
    zeros = [name for name, weight in zip(DIABETES.features, fit.coef_, strict=True) if not weight]
    screen.assert_says(text, "{} of 6 at zero", len(zeros))
    if penalty == "lasso":
        assert f"zero: {' and '.join(zeros)}." in text
        lab.press("More controls")
        screen.assert_says(lab.text(), "scikit-learn's α would be {}", alpha / 884)
    else:
        screen.assert_says(text, "keep {}% of", 100 * np.abs(fit.coef_).sum() / np.abs(free.coef_).sum())
    table = screen.table_with(show(lab, document, "shrinkage", panel="numbers"), penalty)
    screen.assert_cells(table[penalty], [*fit.coef_ / X.std(axis=0), len(zeros)])
    screen.assert_cells(table["least\nsquares"], [*DIABETES.ols.params[1:], 0])


def test_the_geometry_has_each_solution_where_its_shape_meets_the_ellipse(lab):
    view, z = (
        show(lab, DIABETES.document(penalty="lasso", alpha=9000.0), "geometry", pair=("bmi", "bp")),
        Z[:, :2],
    )
    sse = []
    for plot, penalty, norm in zip(view.plots, ("ridge", "lasso"), (2, 1), strict=True):
        alpha = float(re.match(rf"{penalty.title()}, α = ([\d.]+)", plot.heading_text)[1])
        weights = peer(penalty, alpha).fit(z, Y).coef_
        screen.assert_axes(plot, "standardized weight of bmi", "standardized weight of bp")
        screen.assert_points(plot, weights[:1], weights[1:])
        screen.assert_points(plot, *LinearRegression().fit(z, Y).coef_[:, None])
        screen.assert_says(lab.text(), "solution ({}, {})", *weights)
        (region,) = screen.layers(plot, Area)
        assert np.linalg.norm([region.x, region.y], norm, axis=0) == pytest.approx(
            np.linalg.norm(weights, norm)
        )
        sse.append(np.sum((z @ weights + Y.mean() - Y) ** 2))
        around = z @ np.array([plot.ellipse.x, plot.ellipse.y]) + (Y.mean() - Y)[:, None]
        assert np.sum(around**2, axis=0) == pytest.approx(sse[-1])
    assert sse[0] == pytest.approx(sse[1], rel=1e-3)
    assert "on an edge" in lab.text()


@pytest.mark.parametrize("example", ["h-and-t", "auto", "exercise-1"])
def test_on_one_feature_the_lasso_drops_the_bend_and_ridge_keeps_it(lab, example):
    lab.open(example)
    view, problem = lab.go("regularization", "geometry"), lab.document.problem()
    x = problem.design()[:, 0]
    z = StandardScaler().fit_transform(np.column_stack([x, x**2 - np.polyval(np.polyfit(x, x**2, 1), x)]))
    found = {}
    for plot, penalty in zip(view.plots, ("ridge", "lasso"), strict=True):
        alpha = float(re.match(rf"{penalty.title()}, α = ([\d.]+)", plot.heading_text)[1])
        fit = Ridge(alpha) if penalty == "ridge" else Lasso(alpha / (2 * len(x)), tol=1e-12)
        found[penalty] = fit.fit(z, problem.y).coef_
        screen.assert_points(plot, found[penalty][:1], found[penalty][1:])
    assert found["lasso"][1] == 0 != found["lasso"][0]
    assert found["ridge"][1] / LinearRegression().fit(z, problem.y).coef_[1] > 0.4
    screen.assert_says(lab.text(), "ridge keeps {}.", found["ridge"][1])


def test_choosing_alpha_shows_the_folds_errors_and_their_standard_error(lab):
    alphas = (1.0, 10.0, 100.0, 1000.0)
    view = show(lab, DIABETES.document(penalty="ridge", alpha=1.0), "choosing", alphas=alphas)
    runs = [
        cross_validate(
            make_pipeline(StandardScaler(), Ridge(alpha)),
            X,
            Y,
            cv=FOLDS,
            scoring="neg_mean_squared_error",
            return_train_score=True,
        )
        for alpha in alphas
    ]
    held, fitted = (-np.array([run[key] for run in runs]) for key in ("test_score", "train_score"))
    mean, error = held.mean(axis=1), held.std(axis=1, ddof=1) / np.sqrt(10)
    assert screen.same([view.errors.validation.y, view.errors.training.y], [mean, fitted.mean(axis=1)])
    screen.assert_points(view, np.log10(alphas), mean)
    screen.assert_band(view, lambda _: [mean - error, mean + error])
    screen.assert_says(lab.text(), "is least, {}, at α = {}", mean.min(), alphas[mean.argmin()])
    screen.assert_points(view, [np.log10(alphas[mean.argmin()])], [mean.min()])
    simpler = np.flatnonzero(mean <= mean.min() + error[mean.argmin()])[-1]
    screen.assert_says(lab.text(), "1 SE: α = {}", alphas[simpler])
    screen.assert_points(view, [np.log10(alphas[simpler])], [mean[simpler]])
    lab.press("More controls")
    lab.press("Use the 1 SE α")
    assert lab.document.model.alpha == alphas[simpler]
    screen.assert_says(lab.text(), "{}–{} training", 397, 398)
    screen.assert_says(lab.text(), "{}–{} validation", 44, 45)
    assert (
        np.diff(view.split.blocks["validation"].corners[[0, 2]], axis=0).ravel().tolist()
        == [45] * 2 + [44] * 8
    )


@pytest.mark.parametrize("unsealed", [False, True])
def test_comparing_models_names_the_best(lab, unsealed):
    case, alphas = DIABETES.using(split=True), (3000.0, 10.0, 500.0)
    kept = tuple(KeptModel("ridge", alpha) for alpha in alphas)
    view = show(lab, case.document(penalty="ridge", alpha=500.0), "models", kept=kept, unsealed=unsealed)
    peers = [make_pipeline(StandardScaler(), Ridge(alpha)) for alpha in alphas]
    pairs = [(case.y, cross_val_predict(each, case.design(), case.y, cv=FOLDS)) for each in peers]
    best = np.argmin([metrics.mean_squared_error(*pair) for pair in pairs]) + 1
    assert (f"Validation chose model {best}." if unsealed else f"Model {best} has the least") in lab.text()
    if unsealed:
        rows = case.test_rows
        pairs = [
            (rows[case.target], each.fit(case.design(), case.y).predict(case.design(rows))) for each in peers
        ]
    scores = {
        "MAE": metrics.mean_absolute_error,
        "RMSE": metrics.root_mean_squared_error,
        "R²": metrics.r2_score,
    }
    table = screen.table_with(view, "α")
    screen.assert_cells(table["α"], alphas)
    for name, score in scores.items():
        screen.assert_cells(
            table[f"{'test' if unsealed else 'validation'}\n{name}"], [score(*pair) for pair in pairs]
        )
