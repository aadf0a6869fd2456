"""The Least squares tab, used as a student would use it."""

import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPoint, Qt

from engine.data.splits import Split
from engine.document.examples import open_example
from engine.document.settings.least_squares import LeastSquaresSettings
from engine.numbers import parse_number
from gui.widgets.working import StepCard
from tests.awkward import AWKWARD, NOT_A_NUMBER

TAB = "least_squares"


def scores(lab, column=1):
    return {row[0]: parse_number(row[column]) for row in lab.cells(lab.view.scores.grid)}


def data(lab):
    return (lab.document.table.column(name).values for name in ("H", "T"))


def test_dragging_a_handle_turns_the_line_about_the_other_in_one_undo_step(lab):
    plot = lab.go(TAB, "your-line").plot
    lab.choose("RMSE and MAE", True)
    (left, right), before = [(handle.x, handle.y) for handle in plot.handles], lab.document
    lab.drag(plot, left, (left[0], 12), (left[0], 15))
    intercept, slope = (lab.control(name).value for name in ("Intercept b₀", "Slope b₁"))
    assert [intercept + slope * x for x in (left[0], right[0])] == pytest.approx([15, right[1]], abs=0.03)
    x, y = data(lab)
    gaps = y - intercept - slope * x
    expected = {
        "SSE": gaps @ gaps,
        "MSE": np.mean(gaps**2),
        "J": np.mean(gaps**2) / 2,
        "MAE": np.abs(gaps).mean(),
    }
    assert {name: scores(lab)[name] for name in expected} == pytest.approx(expected, abs=6e-4)
    lab.undo()
    assert lab.document == before


def test_dragging_the_line_itself_keeps_its_slope(lab):
    plot = lab.go(TAB, "your-line").plot
    lab.choose("Intercept b₀", 15)
    lab.choose("Slope b₁", -8)
    lab.drag(plot, (0.625, 10), (0.625, 12))
    assert lab.control("Slope b₁").value == -8
    assert lab.control("Intercept b₀").value == pytest.approx(17, abs=0.03)


def test_an_outlier_pulls_the_best_line_and_rmse_more_than_mae(lab):
    plot = lab.go(TAB, "your-line").plot
    lab.choose("RMSE and MAE", True)
    lab.choose("Show the best line", True)
    old = np.polyfit(*data(lab), 1)
    before, mine = scores(lab, 2), plot.mine.line
    lab.drag(plot, (0.89, 8.44), (0.89, 15.5))
    x, y = data(lab)
    assert y[2] == pytest.approx(15.5, abs=0.03)
    assert (plot.best.line.slope, plot.best.line.intercept) == pytest.approx(np.polyfit(x, y, 1))
    after = scores(lab, 2)
    assert after["RMSE"] - before["RMSE"] > after["MAE"] - before["MAE"] > 0
    assert plot.mine.line == mine
    assert plot.ghost.line.y == pytest.approx(np.polyval(old, plot.ghost.line.x))
    assert f"slope −15.526 → −{-np.polyfit(x, y, 1)[0]:.3f}" in lab.text()
    lab.undo()
    assert ("→" in lab.text(), len(plot.ghost.line.x)) == (False, 0)


def test_your_line_keeps_the_answer_back_until_it_is_asked_for(lab):
    lab.go(TAB, "your-line")
    assert not re.search("15.526|21.623|0.849", lab.text())
    lab.choose("Show the best line", True)
    assert lab.window.model_bar.equation.text() == "T = 21.623 − 15.526·H"
    lab.choose("Show the best line", False)
    lab.go(TAB, "predict")
    assert lab.window.model_bar.equation.text() == "T = 21.623 − 15.526·H"


def test_the_line_can_be_moved_to_the_best_and_is_set_aside_for_other_columns(lab):
    view = lab.go(TAB, "your-line", -1)
    view.controls.more_button.click()
    lab.press("Move my line to the best")
    assert view.sentence.text().startswith("Your line is the best line.")
    lab.workspace.edit("Swap", lab.document.with_target("H"))
    lab.settle()
    assert (view.plot.mine.line.intercept, view.plot.mine.line.slope) == (0.74, 0)


def test_squares_are_square_on_the_screen(lab):
    plot = lab.go(TAB, "your-line", 2).plot
    drawn = []
    plot.squares.draw_in_pixels = lambda _, *corners: drawn.append(corners)
    plot.grab()
    x0, y0, x1, y1 = drawn[-1]
    assert abs(x1 - x0) == pytest.approx(abs(y1 - y0))
    assert abs(x1 - x0) > 50


def test_on_many_rows_the_squares_are_a_labelled_sample(lab):
    lab.open("penguins")
    plot = lab.go(TAB, "your-line").plot
    assert plot.squares.corners.shape[1] == 12
    assert "a sample of 12 of 342" in plot.heading_text


@pytest.mark.parametrize("view", ["by-hand", "metrics"])
def test_a_table_row_and_its_point_light_each_other(lab, qtbot, view):
    sheet = lab.go(TAB, view).sheet
    grid = sheet.table.grid
    qtbot.mouseClick(
        grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(grid.model().index(3, 1)).center()
    )
    assert sheet.plot.rows.selected.tolist() == [3]
    lab.click(sheet.plot, 0.69, 13.3)
    assert grid.model().marked.tolist() == [5]


def test_the_table_is_filled_in_a_column_at_a_time(lab):
    table = lab.go(TAB, "by-hand", 0).sheet.table
    filled = []
    for _ in range(7):
        filled.append(sum(map(bool, lab.cells(table.grid)[0])))
        lab.press("Next step")
    assert filled == [2, 2, 3, 4, 5, 6, 6]


def test_a_long_table_keeps_its_sums_in_sight(lab):
    x = np.arange(200_000)
    lab.open({"x": x, "y": 3 * x + x % 2}, target="y")
    sheet = lab.go(TAB, "by-hand").sheet
    assert sheet.table.grid.model().rowCount() == len(x)
    assert lab.cells(sheet.table.footer)[0][0] == str(x.sum())
    assert sheet.table.footer.geometry().bottom() < sheet.table.height()


@pytest.mark.parametrize("view", ["your-line", "by-hand", "derivation"])
def test_one_feature_views_say_which_simple_regression_they_show(lab, view):
    lab.open("diabetes", degree=2)
    shown = lab.go(TAB, view, -1)
    lab.choose("Feature", "bmi")
    assert shown.caveat.text().startswith(
        "Simple regression of target on bmi, without the model's other features and powers."
    )
    table = lab.document.table
    assert f"{np.polyfit(table.column('bmi').values, table.column('target').values, 1)[0]:.3f}" in lab.text(
        shown
    )


def test_the_notation_preference_reaches_every_view(lab):
    lab.workspace.notation = "wb"
    lab.window.tabs[TAB].forget_views()
    for view in ("your-line", "by-hand", "derivation", "normal-equation", "predict"):
        text = lab.text(lab.go(TAB, view, -1))
        assert re.search(r"\bw\b", text), view
        assert not re.search("b[₀₁]|b_", text), view


def test_the_plane_turns_and_its_points_can_be_picked(lab, qtbot):
    lab.open("exercise-1", features=["year", "GDP"])
    plot_3d = lab.go(TAB, "normal-equation").plot_3d
    before = plot_3d.grab().toImage()
    qtbot.keyClick(plot_3d, Qt.Key.Key_Right)
    assert plot_3d.grab().toImage() != before
    across, down, _ = plot_3d._project(plot_3d._in_box(plot_3d.content.marks[0].points))[4]
    qtbot.mouseClick(plot_3d, Qt.MouseButton.LeftButton, pos=QPoint(round(across), round(down)))
    assert lab.workspace.selection.tolist() == [5]


@pytest.mark.parametrize(
    "changes", [{}, {"robust_errors": True}, {"row_weights": "bp"}, {"intercept": False}]
)
def test_inference_and_intervals_match_statsmodels(lab, changes):
    features = ["age", "bmi", "s5"]
    lab.open("diabetes", features=features, **changes)
    table, ones = lab.document.table, [1] * changes.get("intercept", True)
    x = np.column_stack([np.ones((len(table), len(ones))), *(table.column(name).values for name in features)])
    weights = table.column("bp").values if "row_weights" in changes else np.ones(len(table))
    peer = sm.WLS(table.column("target").values, x, weights / weights.mean())
    peer = peer.fit(cov_type="HC3" if "robust_errors" in changes else "nonrobust", use_t=True)

    view = lab.go("inference", "weights")
    for name, value in (("Confidence %", 90), ("Decimals", 6)):
        lab.choose(name, value)
    rows = lab.cells(view.sheet.table.grid)
    shown = np.array([[parse_number(row[column]) for column in (1, 2, 3, 5, 6)] for row in rows])
    assert shown == pytest.approx(
        np.column_stack([peer.params, peer.bse, peer.tvalues, peer.conf_int(0.1)]), abs=1e-6
    )
    assert [row[4] for row in rows] == [f"{p:.3f}" if p >= 0.001 else "< 0.001" for p in peer.pvalues]
    facts = re.search(r"error (\S+), on (\d+) .*?=\s([\d.]+)", view.sheet.facts.text())
    overall = [parse_number(figure) for figure in facts.groups()]
    assert overall == pytest.approx([peer.scale**0.5, peer.df_resid, peer.fvalue], abs=1e-6)

    view = lab.go(TAB, "predict")
    lab.choose("Intervals", True)
    for name, value in zip(features, (60, 31.5, 5), strict=True):
        lab.choose(name, value)
    own = 1.0
    if "row_weights" in changes:
        lab.choose("bp", 70)
        own = 70 / weights.mean()
    expected = peer.get_prediction([[*ones, 60, 31.5, 5]], weights=own).summary_frame(0.1).iloc[0]
    cards = {card.step.key: card.formula.tex for card in view.findChildren(StepCard)}
    for key, kind in (("confidence", "mean"), ("new_case", "obs")):
        ends = [float(end) for end in re.findall(r"[\d.]+", cards[key])[-2:]]
        assert ends == pytest.approx([expected[f"{kind}_ci_lower"], expected[f"{kind}_ci_upper"]], abs=1e-6)


def test_the_bands_match_statsmodels_and_a_click_moves_the_prediction(lab):
    plot = lab.go(TAB, "predict").plot
    assert "interval" not in lab.text()
    lab.choose("Intervals", True)
    x, y = data(lab)
    expected = (
        sm.OLS(y, sm.add_constant(x)).fit().get_prediction(sm.add_constant(plot.line.x)).summary_frame()
    )
    count = len(plot.line.x)
    assert plot.narrow.y[:count] == pytest.approx(expected["mean_ci_lower"].to_numpy())
    assert plot.wide.y[count:][::-1] == pytest.approx(expected["obs_ci_upper"].to_numpy())
    lab.click(plot, 0.5, 9)
    assert lab.control("H").value == pytest.approx(0.5, abs=0.002)


def test_text_features_and_selected_rows_can_be_predicted(lab):
    lab.open("penguins", features=["species"])
    view = lab.go(TAB, "predict")
    lab.choose("species", "Gentoo")
    table = lab.document.table
    species, mass = table.column("species"), table.column("body_mass_g").values
    mean = np.nanmean(mass[species.values == species.levels.index("Gentoo")])
    assert f"At species = Gentoo, the predicted body_mass_g is {mean:.2f}." in view.sentence.text()
    lab.workspace.select([1])
    view.controls.more_button.click()
    lab.press("Use the selected row")
    assert lab.control("species").value == "Adelie"


def test_a_date_is_typed_as_a_date(lab):
    lab.open({"day": np.arange("2024-01-01", "2024-01-06", dtype="M8[D]"), "y": [1, 3, 5, 7, 9]}, target="y")
    view = lab.go(TAB, "predict")
    lab.control("day").type_in("2024-01-11")
    lab.settle()
    assert "At day = 2024-01-11, the predicted y is 21." in view.sentence.text()
    assert "outside the data's 2024-01-01 to 2024-01-05" in view.caveat.text()
    lab.control("day").type_in("soon")
    assert "needs a date" in lab.text(view)


def test_any_of_many_features_can_be_typed(lab):
    lab.open(AWKWARD["wide"]())
    view = lab.go(TAB, "predict")
    lab.choose("Fields for", 2)
    lab.choose("x27", 0.25)
    assert lab.cells(view.table.grid)[28][::2] == ["x₂₈: x27", "0.25"]


def test_a_split_and_a_penalty_are_named(lab):
    lab.open(replace(open_example("diabetes-lab"), split=Split(0.25, 0)), penalty="ridge", alpha=0.1)
    assert "without the ridge penalty. Worked on the 331 training" in lab.text(lab.go(TAB, "normal-equation"))
    view = lab.go(TAB, "metrics")
    lab.choose("Show the test scores", True)
    text = lab.text(view)
    assert "This is the ridge fit, with α = 0.1. Worked on the 331 training rows." in text
    scores = re.search(r"\(test\)\n.*MAE\} = ([\d.]+).*RMSE\} = ([\d.]+).*R\^2 = ([\d.]+)", text).groups()
    assert list(map(round, map(float, scores), (1, 1, 3))) == [44.6, 56.0, 0.369]  # the handout's lab
    assert "there are no p-values" in lab.text(lab.go("inference", "weights"))


def test_a_result_never_outlives_its_rows(lab):
    view = lab.go(TAB, "by-hand")
    lab.open(AWKWARD["constant x"]())
    assert "15.526" not in lab.text(view)
    assert "“x” is the same in every row" in lab.text(view)


@pytest.mark.parametrize("name", AWKWARD)
def test_the_other_pictures_survive_awkward_data_and_stale_settings(lab, name):
    settings = LeastSquaresSettings(
        feature="gone",
        labels=True,
        error_table=True,
        form="means",
        r_squared_picture="features",
        values=(("x", "text"), ("kind", 3.0), ("gone", 1.0)),
        own_weights=True,
        feature_page=7,
    )
    lab.open(AWKWARD[name]().with_settings(settings))
    for view in ("your-line", "by-hand", "metrics", "r-squared", "predict"):
        shown = lab.go(TAB, view, -1)
        shown.grab()
        assert not NOT_A_NUMBER.search(lab.text(shown)), view
        assert shown.result is not None or len(shown.notice.label.text()) > 20


def test_the_bars_are_the_squares_from_left_to_right_about_their_mean(lab):
    areas = lab.go(TAB, "your-line").areas
    x, y = data(lab)
    squares = (y - 10.2)[x.argsort(kind="stable")] ** 2
    assert areas.bars.corners[3] == pytest.approx(squares)
    assert areas.mean.y == pytest.approx(squares.mean())


@pytest.mark.parametrize(("tab", "view"), [(TAB, "predict"), ("descent", "versus")])
def test_tables_are_not_cut_off_beside_the_lesson_list(lab, tab, view):
    lab.open("penguins", features=["flipper_length_mm", "bill_depth_mm", "species"])
    lab.window.show_lessons(True)
    assert lab.go(tab, view).table.grid.horizontalScrollBar().maximum() == 0
    assert lab.window.width() == 1024
