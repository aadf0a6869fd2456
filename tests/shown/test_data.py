"""The Data tab and the model bar."""

import numpy as np
import pytest

from engine.data.generators import generate
from engine.data.recipe import Recipe
from engine.document.document import Document
from gui.widgets.plot.areas import Boxes
from tests.shown import screen
from tests.shown.truth import AUTO, FLIPPERS, LINES, PENGUINS, with_settings


@pytest.mark.parametrize("case", LINES.values(), ids=LINES)
def test_the_plot_and_the_model_bar_have_the_rows_and_their_line(lab, case):
    lab.open(case.document())
    view, (intercept, slope) = lab.go("data", "table"), case.ols.params
    screen.assert_axes(view, case.features[0], case.target)
    screen.assert_points(view, case.x, case.y)
    screen.assert_curve(view, case.line)
    bar = lab.text(lab.window.model_bar)
    screen.assert_says(bar, f"{case.target} = {{}} {'+−'[int(slope < 0)]} {{}}·", intercept, abs(slope))
    screen.assert_says(bar, "R² {}", case.ols.rsquared)
    screen.assert_says(bar, "{} of {} rows", len(case.y), len(case.frame))


def test_test_rows_are_drawn_and_counted_apart(lab):
    case = AUTO.using(split=True)
    lab.open(case.document())
    view = lab.go("data", "table")
    screen.assert_points(view.plot, case.x, case.y)
    assert screen.same(view.plot.test.y, case.test_rows["mpg"])
    bar = lab.text(lab.window.model_bar)
    screen.assert_says(bar, "{} with a missing value, {} kept for testing", 5, len(case.test_rows))
    screen.assert_says(bar, "{} of {} rows", len(case.y), 397)
    screen.assert_says(bar, "{}% test", 25)


def test_several_features_open_on_the_predictions_and_one_of_them_has_its_own_line(lab):
    case = AUTO.using("horsepower", "weight", "year")
    lab.open(case.document())
    view = lab.go("data", "table")
    screen.assert_axes(view, "predicted mpg", "mpg")
    screen.assert_points(view, case.ols.fittedvalues, case.y)
    screen.assert_curve(view, lambda x: x)
    lab.choose("Plot against", "horsepower")
    screen.assert_curve(view, AUTO.line)
    wording = "has slope {}. With the other features held fixed, its weight is {}."
    screen.assert_says(lab.text(), wording, AUTO.ols.params[1], case.ols.params[1])


def test_generated_data_show_their_true_curve(lab):
    lab.open(Document.of(generate(Recipe("rising", strength=1.0))))
    screen.assert_curve(lab.go("data", "table"), lambda x: 10 + 2.5 * x)


def test_the_summary_of_each_column_and_its_histogram(lab):
    lab.open(FLIPPERS.document())
    view, frame = lab.go("data", "columns"), FLIPPERS.frame
    table, numbers = screen.table_with(view, "Mean"), frame.select_dtypes("number")
    assert table["Column"] == list(frame)
    screen.assert_cells(table["Missing"], frame.isna().sum())
    expected = {
        "Mean": numbers.mean(),
        "SD (÷ n)": numbers.std(ddof=0),
        "Lowest": numbers.min(),
        "Highest": numbers.max(),
        "r with target": numbers.corr()["body_mass_g"],
    }
    for heading, values in expected.items():
        screen.assert_cells([table[heading][list(frame).index(name)] for name in numbers], values)
    ((left, _, right, counts),) = [bars.corners for bars in screen.layers(view, Boxes)]
    assert counts.tolist() == np.histogram(FLIPPERS.x, [*left, right[-1]])[0].tolist()
    assert counts.sum() == len(FLIPPERS.x)
    screen.assert_rule(view, x=FLIPPERS.x.mean())
    screen.assert_says(lab.text(), "a value in {} rows, and its median is {}.", 342, np.median(FLIPPERS.x))


def test_a_text_column_has_a_bar_for_each_value(lab):
    lab.open(with_settings(FLIPPERS.document(), "data", column="species"))
    view = lab.go("data", "columns")
    counts = FLIPPERS.frame["species"].value_counts()
    assert screen.layers(view, Boxes)[0].corners[2].tolist() == counts.tolist()
    screen.assert_says(lab.text(), "Adelie (baseline): {}\nGentoo: {}\nChinstrap: {}", *counts)
    screen.assert_says(lab.text(), "becomes {} indicators", 2)


@pytest.mark.parametrize(
    ("other", "way", "strength"),
    [("flipper_length_mm", "rise", "strong"), ("bill_depth_mm", "fall", "moderate")],
)
def test_correlations_and_the_pair_behind_one(lab, other, way, strength):
    lab.open(with_settings(PENGUINS.document(), "data", pair=(PENGUINS.target, other)))
    view, rows = lab.go("data", "correlations"), PENGUINS.rows
    found = view.heat_map.correlations
    assert screen.same(found.matrix[:-1, :-1], rows[list(found.names[:-1])].corr())
    screen.assert_axes(view, other, PENGUINS.target)
    screen.assert_points(view, rows[other], PENGUINS.y)
    r = rows[other].corr(rows[PENGUINS.target])
    screen.assert_says(lab.text(), "r = {} on {} training rows", r, len(rows))
    screen.assert_says(
        lab.text(), f"to {way} with “{other}”: a {strength} link. A line on it alone has R² = r² = {{}}", r**2
    )
