"""Every number that the handouts print for least squares, read from the widgets."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from engine.document.settings.least_squares import LeastSquaresSettings
from engine.tabs.least_squares.scores import adjusted_r_squared_step
from gui.widgets.working import StepCard

H = ["0.89", "0.85", "0.89", "0.56", "0.84", "0.69", "0.43"]
T = ["7.33", "7.223", "8.44", "12.23", "8.34", "13.3", "14.54"]
GDP = ["6.2", "6.5", "5.48", "6.54", "7.18", "7.93"]
SALES = ["26.3", "26.65", "25.03", "26.01", "27.9", "30.47"]


def number(text):
    return Decimal(text.replace("−", "-").replace("{-}", "-"))


def as_printed(shown, printed):
    """What is on the screen, rounded to the digits that the handout prints."""
    return number(shown).quantize(number(printed), ROUND_HALF_UP) == number(printed)


def answer(lab, key):
    """The last number of a step's formula, as it is typeset."""
    (card,) = [each for each in lab.view.findChildren(StepCard) if each.isVisible() and each.step.key == key]
    return re.findall(r"(?:\{-\})?\d+\.?\d*", card.formula.tex)[-1]


def assert_answers(lab, **printed):
    shown = {key: answer(lab, key) for key in printed}
    assert all(as_printed(shown[key], printed[key]) for key in printed), shown


def columns(lab, table):
    """Each column's cells and then its sum, by heading."""
    rows = lab.cells(table.grid) + lab.cells(table.footer)
    return {column.heading: [row[i] for row in rows] for i, column in enumerate(table.table.columns)}


def assert_cells(shown, exact):
    """Each cell is the exact value, rounded to however many decimals it shows."""
    assert len(shown) == len(exact)
    for text, value in zip(shown, exact, strict=True):
        assert as_printed(str(Decimal(value.numerator) / value.denominator), text), (text, float(value))
        assert number(text) == value or -number(text).as_tuple().exponent >= 4, text


def with_sum(values):
    return [*values, sum(values)]


def use(lab, **settings):
    lab.workspace.edit("Set", lab.document.with_settings(LeastSquaresSettings(**settings)))
    lab.settle()


@pytest.mark.parametrize(
    ("example", "x", "y"),
    [("h-and-t", H, T), ("exercise-1", GDP, SALES), ("exercise-2", range(1, 6), [52, 55, 61, 64, 68])],
)
def test_every_cell_of_the_deviation_table(lab, example, x, y):
    lab.open(example)
    shown = columns(lab, lab.go("least_squares", "by-hand").sheet.table)
    x, y = [Fraction(each) for each in x], [Fraction(each) for each in y]
    dx, dy = ([each - sum(column) / len(column) for each in column] for column in (x, y))
    exact = {
        f"x: {lab.document.model.features[0]}": x,
        f"y: {lab.document.model.target}": y,
        "x − x̄": dx,
        "y − ȳ": dy,
        "(x − x̄)(y − ȳ)": [a * b for a, b in zip(dx, dy, strict=True)],
        "(x − x̄)²": [a * a for a in dx],
    }
    assert list(shown) == list(exact)
    for heading, values in exact.items():
        assert_cells(shown[heading], with_sum(values))


def test_h_and_t_in_all_three_forms(lab):
    table = lab.go("least_squares", "by-hand").sheet.table
    assert lab.cells(table.grid)[0][2:] == ["0.1543", "−2.8704", "−0.4429", "0.0238"]
    assert lab.cells(table.footer)[0][-2:] == ["−3.0738", "0.1980"]
    line = {"slope": "−15.526", "intercept": "21.623"}
    assert_answers(
        lab, mean_x="0.7357", mean_y="10.2004", sum_products="−3.0738", sum_squares="0.1980", **line
    )
    lab.choose("Form of the slope", "means")
    assert_answers(lab, mean_x="0.7357", mean_y="10.2004", mean_xy="7.0655", mean_xx="0.5696", **line)
    lab.choose("Form of the slope", "sums")
    assert_answers(lab, sum_x="5.15", sum_y="71.403", sum_xy="49.458", sum_xx="3.9869", **line)
    assert all(map(as_printed, lab.cells(table.footer)[0], ["5.15", "71.403", "49.458", "3.9869"]))
    lab.go("least_squares", "derivation")
    assert_answers(lab, solve="21.623")
    assert "−15.526" in lab.text(lab.view)
    lab.go("least_squares", "normal-equation")
    assert r"21.623 \\ −15.526" in lab.text(lab.view)


def test_all_the_metrics(lab):
    lab.open("all-the-metrics")
    lab.go("least_squares", "by-hand")
    assert_answers(lab, intercept="9.2", slope="0.8")
    shown = columns(lab, lab.go("least_squares", "metrics").sheet.table)
    assert shown["x"][:5] == ["43", "44", "45", "46", "47"]
    assert shown["y"][:5] == ["41", "45", "49", "47", "44"]
    assert shown["ŷ"][:5] == ["43.6", "44.4", "45.2", "46.0", "46.8"]
    assert shown["y − ŷ"] == ["−2.6", "0.6", "3.8", "1.0", "−2.8", "0.0"]
    assert shown["(y − ŷ)²"] == ["6.76", "0.36", "14.44", "1.00", "7.84", "30.40"]
    assert shown["(y − ȳ)²"] == ["17.64", "0.04", "14.44", "3.24", "1.44", "36.80"]
    assert_answers(lab, mse="6.08", rmse="2.47", mae="2.16", r2="0.174", adjusted_r2="−0.10")
    lab.choose("Decimals", 2)
    assert [answer(lab, key) for key in ("rmse", "adjusted_r2")] == ["2.47", "{-}0.10"]


def test_exercise_1(lab):
    lab.open("exercise-1")
    lab.go("least_squares", "by-hand")
    lab.choose("Decimals", 3)  # as the handout has for this exercise
    assert lab.cells(lab.view.sheet.table.footer)[0][-2:] == ["7.704", "3.524"]
    assert_answers(lab, mean_x="6.638", mean_y="27.06", sum_products="7.704", sum_squares="3.524")
    assert_answers(lab, intercept="12.549", slope="2.186")
    lab.go("least_squares", "metrics")
    assert_answers(lab, mse="0.244", rmse="0.494", mae="0.429", r2="0.920")


def test_exercise_2(lab):
    lab.open("exercise-2")
    lab.go("least_squares", "by-hand")
    assert [answer(lab, key) for key in ("sum_products", "sum_squares")] == ["41", "10"]
    assert [answer(lab, key) for key in ("intercept", "slope")] == ["47.7", "4.1"]


def test_exercise_4():
    steps = adjusted_r_squared_step(0.80, 30, 2), adjusted_r_squared_step(0.82, 30, 10)
    assert [step.substituted.split()[-1] for step in steps] == ["0.785", "0.725"]


@pytest.mark.parametrize(
    ("example", "feature", "typed", "printed"),
    [
        ("h-and-t", "H", "0.70", "10.75"),
        ("exercise-1", "GDP", "7.23", "28.35"),
        ("exercise-2", "hours", "6", "72.3"),
    ],
)
def test_predictions_at_a_typed_value(lab, example, feature, typed, printed):
    lab.open(example)
    lab.go("least_squares", "predict")
    lab.control(feature).type_in(typed)
    lab.settle()
    assert_answers(lab, prediction=printed)
    assert ("Extrapolating" in lab.text(lab.view)) == (example == "exercise-2")


def test_errors_that_cancel(lab):
    lab.open({"x": [1, 2], "y": [10, 20]}, target="y")
    use(lab, my_intercept=5, my_slope=6, error_table=True)
    view = lab.go("least_squares", "your-line")
    shown, scores = columns(lab, view.errors), dict(lab.cells(view.scores.grid))
    assert shown["ŷ"][:2] == ["11", "17"]
    assert shown["ŷ − y"] == ["1", "−3", "−1"]
    assert (scores["MSE"], scores["MAE"]) == ("5", "2")
    assert as_printed(scores["RMSE"], "2.24")


def test_house_price_is_typed_over_a_table_with_no_rows(lab):
    features = ["size", "rooms", "age"]
    lab.open({name: [] for name in [*features, "price"]}, target="price", features=features)
    view = lab.go("least_squares", "predict")
    lab.choose("Type the weights", True)
    lab.choose("Intercept", 50)
    for name, weight, value in zip(features, (120, 15, -2), (1.5, 4, 10), strict=True):
        lab.choose(f"Weight of {name}", weight)
        lab.choose(name, value)
    assert columns(lab, view.table)["product"] == ["50", "180", "60", "−20", "270"]
    assert answer(lab, "prediction") == "270"
    assert "It falls by 2 when age goes up by 1." in lab.text(view)


def test_dot_product(lab):
    lab.open({"a": [], "b": [], "y": []}, target="y", features=["a", "b"])
    lab.window.workspace.notation = "wb"
    use(lab, own_weights=True, intercept=5, weights=(("a", 4), ("b", -1)), values=(("a", 2), ("b", 3)))
    view = lab.go("least_squares", "predict")
    assert columns(lab, view.table)["product"] == ["8", "−3", "5", "10"]
    assert "w_{1} x_{1}" in lab.text(view)


def test_the_model_is_named_on_its_picture(lab):
    use(lab, labels=True)
    lab.workspace.select([4])
    text = lab.text(lab.go("least_squares", "your-line", 0))
    # 21.6233 − 15.5263 × 0.56 = 12.9286
    for label in (
        "intercept b₀ = 21.623",
        "slope b₁ = −15.526",
        "observed y = 12.23",
        "prediction ŷ = 12.929",
    ):
        assert label in text
    assert "residual y − ŷ = −0.699" in text


def test_from_model_to_loss_to_cost(lab):
    lab.open("exercise-2")
    use(lab, my_intercept=50, my_slope=3)  # predictions 53, 56, 59, 62, 65
    lab.workspace.select([5])
    view = lab.go("least_squares", "your-line", 0)
    plot = view.plot

    def visible():
        return [layer.visible for layer in (plot.candidates[0], plot.mine, plot.best)]

    assert visible() == [False, False, False]
    lab.press("Next step")
    assert visible() == [True, False, False]
    lab.press("Next step")
    assert plot.squares.corners.T.tolist() == [[5, 68, 5, 65]]
    assert view.numbers.text() == "=\xa0½ × (65 − 68)² =\xa04.5"
    lab.press("Next step")
    assert plot.squares.corners.shape[1] == 5
    lab.choose("RMSE and MAE", True)
    assert dict(lab.cells(view.scores.grid)) == {
        "SSE": "19",
        "J": "1.9",
        "MSE": "3.8",
        "RMSE": "1.949",
        "MAE": "1.8",
    }
    lab.press("Next step")
    assert visible() == [False, True, True]
    assert lab.cells(view.scores.grid)[0] == ["SSE", "19", "1.9"]
