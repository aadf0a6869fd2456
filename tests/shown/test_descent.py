"""The Gradient descent tab, against a plain loop."""

import re

import numpy as np
import pytest
import statsmodels.api as sm

from engine.tabs.descent.worked_step import worked_step
from gui.widgets.plot.contours import Contours
from gui.widgets.plot.lines import Arrows
from tests.shown import screen
from tests.shown.calculator import check_step, plain
from tests.shown.truth import H_AND_T, with_settings

X, Y = H_AND_T.x, H_AND_T.y
BEST = H_AND_T.ols.params[::-1]
CURVATURES = np.linalg.eigvalsh(sm.add_constant(X).T @ sm.add_constant(X) / 7)


def cost(w, b):
    return np.mean((w * X + b - Y) ** 2) / 2


def gradient(w, b):
    errors = w * X + b - Y
    return np.array([np.mean(errors * X), errors.mean()])


def loop(rate, steps):
    points = [np.array([2.0, 1.0])]
    for _ in range(steps):
        points.append(points[-1] - rate * gradient(*points[-1]))
    return np.array(points)


def show(lab, view, step, **settings):
    run = {
        "learning_rate": 0.3,
        "steps": 30,
        "start_weights": (2.0,),
        "start_intercept": 1.0,
        "standardize": False,
    }
    lab.open(with_settings(H_AND_T.document(), "descent", **run | settings))
    return lab.go("descent", view, step)


def test_the_contours_the_path_the_gradient_and_the_line(lab):
    view, path = show(lab, "watch", 3), loop(0.3, 3)
    w, b = path[-1]
    (contours,) = screen.layers(view, Contours)
    assert contours.bowl.height(5.0, -4.0) == pytest.approx(cost(5, -4))
    screen.assert_axes(view, "w (weight of H)", "b (intercept)")
    screen.assert_points(view, BEST[:1], BEST[1:])
    screen.assert_points(view, *path.T)
    screen.assert_points(view, [w], [b])
    view.grab()
    ((x0, y0, x1, y1),) = [arrows.ends[:, 0] for arrows in screen.layers(view, Arrows)]
    assert (x0, y0) == pytest.approx((w, b))
    assert np.arctan2(y1 - y0, x1 - x0) == pytest.approx(np.arctan2(*-gradient(w, b)[::-1]))
    for line in (H_AND_T.line, lambda x: w * x + b, lambda x: 2 * x + 1):
        screen.assert_curve(view, line)
    screen.assert_segments(view, X, Y, X, w * X + b)
    screen.assert_says(lab.text(), "w = {}    b = {}    J = {}", w, b, cost(w, b))
    screen.assert_says(lab.text(), "limit {}", 2 / CURVATURES[1])


def test_the_cost_history_and_the_table_of_steps(lab):
    view, path = show(lab, "watch", 8, companion="cost"), loop(0.3, 30)
    costs = [cost(*point) for point in path]
    screen.assert_points(view, range(9), costs[:9])
    screen.assert_rule(view, y=cost(*BEST))
    logged = show(lab, "watch", 8, companion="cost", log_cost=True)
    screen.assert_points(logged, range(9), np.log10(costs[:9]))
    screen.assert_rule(logged, y=np.log10(cost(*BEST)))
    table = screen.table_with(show(lab, "watch", 30, companion="steps"), "J")
    gradients = np.array([gradient(*point) for point in path])
    expected = {
        "w": path[:, 0],
        "b": path[:, 1],
        "J": costs,
        "∂J/∂w": gradients[:, 0],
        "∂J/∂b": gradients[:, 1],
    }
    for heading, values in expected.items():
        screen.assert_cells(table[heading], values)


def check_worked_step(steps, rate):
    (w, b), new = loop(rate, 1)
    slopes = dict(
        zip((rf"\frac{{\partial J}}{{\partial {name}}}" for name in "wb"), gradient(w, b), strict=True)
    )
    letters = {"x": X, "y": Y, "N": 7, r"\eta": rate, "w": w, "b": b, "J": cost(w, b), r"\hat{y}": w * X + b}
    steps = {step.key: step for step in steps}
    for key in ("cost", "gradient_w", "gradient_b"):
        check_step(steps[key].tex, letters | slopes)
    for key, value in zip(("update_w", "update_b"), new, strict=True):
        check_step("v = " + steps[key].tex.partition(r"\leftarrow")[2], letters | slopes | {"v": value})
    after = {"J_{{new}}": cost(*new), r"\hat{y}": new[0] * X + new[1]}
    check_step(steps["new_cost"].tex, letters | after)
    rows = {"predictions": w * X + b, "errors": w * X + b - Y, "new_predictions": after[r"\hat{y}"]}
    for key, values in rows.items():
        cells = re.findall(r"-?\d[\d.]*", plain(steps[key].substituted))
        screen.assert_cells(cells, values[: max(len(cells), 4)])
    assert steps["new_cost"].sentence == f"The cost {'fell' if cost(*new) < cost(w, b) else 'rose'}."


@pytest.mark.parametrize("rate", [0.3, 2.0])
def test_the_worked_step_of_the_solutions(rate):
    check_worked_step(worked_step(X, Y, 2, 1, rate), rate)


def test_the_arithmetic_on_the_screen(lab, monkeypatch):
    from gui.tabs.descent.arithmetic import ArithmeticPanel

    shown, original = [], ArithmeticPanel.show_arithmetic
    monkeypatch.setattr(
        ArithmeticPanel, "show_arithmetic", lambda *given: shown.append(given[1]) or original(*given)
    )
    view = show(lab, "watch", 0, companion="arithmetic", one_at_a_time=True)
    check_worked_step(shown[-1].working.steps, 0.3)
    text, errors = lab.text().replace("\xa0", " "), 2 * X + 1 - Y
    assert all(step.substituted in text for step in shown[-1].working.steps)
    table = screen.table_with(view, "ŷ − y")
    for heading, cells in {"ŷ − y": errors, "(ŷ − y)²": errors**2, "(ŷ − y)·x": errors * X}.items():
        screen.assert_cells(table[heading], [*cells, cells.sum()])
    mistaken = gradient(loop(0.3, 1)[1, 0], 1)[1]
    screen.assert_says(text.replace("≈", "="), "b = 1 − 0.3 × ({}) = {}.", mistaken, 1 - 0.3 * mistaken)


def test_each_verdict(lab):
    show(lab, "watch", -1, learning_rate=1.0, steps=5000)
    screen.assert_says(lab.text(), "with η = 1 to w = {} and b = {}, the least squares answer", *BEST)
    show(lab, "watch", -1, learning_rate=2.0, steps=500)
    screen.assert_says(lab.text(), "η = 2 is above the limit of {}, so", 2 / CURVATURES[1])
    show(lab, "watch", -1)
    screen.assert_says(
        lab.text(), "after 30 steps J is {} and its minimum is {}", cost(*loop(0.3, 30)[-1]), cost(*BEST)
    )
    show(lab, "watch", -1, learning_rate=0.001)
    assert "crawling: η = 0.001 is too small" in lab.text()


def test_three_rates_side_by_side(lab):
    rates = (0.01, 0.5, 1.25)
    view = show(lab, "compare", -1, rates=rates, rate_steps=10)
    paths, text = [loop(rate, 10) for rate in rates], lab.text()
    ends = [cost(*path[-1]) for path in paths]
    screen.assert_says(
        text, "J is {}, {} and {}; its minimum is {}. Any η above {}", *ends, cost(*BEST), 2 / CURVATURES[1]
    )
    screen.assert_says(text, "J = {},  {},  {}", *ends)
    for rate, manner, path in zip(rates, ("crawling", "about right", "overshooting"), paths, strict=True):
        assert f"η = {rate}: {manner}" in text
        screen.assert_points(view, *path.T)
        screen.assert_points(view, range(11), [cost(*point) for point in path])


def test_raw_beside_standardized_and_the_batches(lab):
    show(lab, "compare", -1, comparison="scaling")
    screen.assert_says(lab.text(), "both have their minimum at w = {} and b = {}", *BEST)
    raw, scaled = (
        int(each.replace(",", ""))
        for each in re.findall(r"(?:Raw|Standardized), .*: ([\d,]+) steps", lab.text())
    )
    assert raw > 5 * scaled
    show(lab, "compare", -1, comparison="batches", batch_size=3, epochs=4)
    screen.assert_says(lab.text(), "batch takes {} steps, mini-batch {} and stochastic {}.", 4, 12, 28)


def test_the_quickest_of_your_own_runs_is_named(lab):
    from engine.fitting.descent.plan import Plan

    show(lab, "compare", -1, comparison="own", steps=None, learning_rate=0.5, runs=(Plan(1.0), Plan(0.3)))
    assert "The run with η = 1 converges first" in lab.text()


def test_beside_least_squares(lab):
    view, point = show(lab, "versus", 20), loop(0.3, 20)[-1]
    table = screen.table_with(view, "gap")
    screen.assert_cells(table["descent"], [*point, cost(*point), 20, 20 * 2 * (7 * 2)])
    screen.assert_cells(table["least squares"][:4], [*BEST, cost(*BEST), 1])
    screen.assert_cells(table["gap"][:3], [*(point - BEST), cost(*point) - cost(*BEST)])
    for value, best in zip(point, BEST, strict=True):
        screen.assert_points(view, [20], [value])
        screen.assert_rule(view, y=best)


def test_the_rule_has_this_step_s_numbers(lab):
    show(lab, "watch", 3)
    (old, new), text = loop(0.3, 4)[-2:], lab.text().replace("≈", "=")
    for name, before, slope, after in zip("wb", old, gradient(*old), new, strict=True):
        screen.assert_says(text, f"η·∂J/∂{name}\n= {{}} − 0.3 × ({{}}) = {{}}", before, slope, after)


def test_many_weights_close_on_least_squares(lab):
    x, y = np.random.RandomState(0).normal(size=(20, 3)), np.arange(20.0)
    lab.open(dict(zip("abc", x.T, strict=True)) | {"y": y}, target="y", features=list("abc"))
    view = lab.go("descent", "watch", 1)
    first = lab.control("Learning rate η").value * np.append(y @ x / 20, y.mean())
    assert view.bars.bars.ends[2] == pytest.approx(first[:3])
    assert view.bars.goals.ends[0] == pytest.approx(sm.OLS(y, sm.add_constant(x)).fit().params[1:])
    screen.assert_points(view, y, x @ first[:3] + first[3])


def test_the_rule_s_symbols_are_tied_to_their_columns(lab):
    x = np.random.RandomState(0).normal(size=(20, 3))
    lab.open(dict(zip("abc", x.T, strict=True)) | {"y": x @ [5, 0.1, 3]}, target="y", features=list("abc"))
    lab.go("descent", "watch", 0)
    assert all(text in lab.text() for text in ("a  w₁", "c  w₃", "w₃ ← w₃"))
    lab.press("Worked step")
    assert "x₁ is a and x₃ is c." in lab.text()
