"""The Residuals tab, driven as a user would."""

from dataclasses import replace

import numpy as np
import pytest

from engine.data.generators import generate
from engine.document.settings.residuals import ResidualsSettings
from tests.lab import Lab


def open_outlier(lab, view):
    lab.open("anscombe", target="y3", features=["x3"])
    return lab.go("residuals", view)


def click_row(lab, plot, row):
    index = plot.rows.row_numbers.tolist().index(row)
    lab.click(plot, plot.rows.x[index], plot.rows.y[index])


def test_the_outlier_keeps_its_row_number_past_a_missing_row(lab):
    lab.open({"x": range(1, 7), "y": [1, np.nan, 3, 10, 5, 6]}, target="y", features=["x"])
    view = lab.go("residuals", "inspect")
    assert [tag.text for tag in view.plot.marks.tags] == ["row 4"]
    click_row(lab, view.plot, 4)
    assert lab.workspace.selection.tolist() == [4]
    assert lab.cells(view.rows_table.grid) == [["4.784", "10", "5.216", "4"]]


@pytest.mark.parametrize(("kind", "value"), [("internal", -1.291), ("external", -1.582)])
def test_the_axis_names_the_kind_of_residual(lab, kind, value):
    lab.open("all-the-metrics")
    view = lab.go("residuals", "inspect")
    lab.choose("Residuals", kind)
    assert view.plot.y_axis.title == f"{kind}ly studentized residual"
    assert round(view.plot.rows.y[0], 3) == value


def test_plotting_against_a_column_or_the_order(lab):
    lab.open("penguins")
    view = lab.go("residuals", "inspect")
    lab.choose("Against", ("column", "species"))
    assert "Chinstrap" in lab.text(view)
    lab.choose("Against", ("order", ""))
    assert view.plot.rows.x[:4].tolist() == [1, 2, 3, 5]
    lab.undo()
    assert view.plot.x_axis.title == "species"


def test_excluding_brushed_rows_shows_before_and_after_and_undoes(lab):
    view = open_outlier(lab, "inspect")
    lab.drag(view.plot, (8.0, 3.4), (10.0, 2.0))
    lab.press("Exclude this row")
    assert lab.cells(view.comparison_table.grid)[-1] == ["slope b₁", "0.500", "0.345"]
    assert "Excluded: row 3" in lab.text(view)
    lab.press("Bring back every row")
    assert len(view.plot.rows.x) == 11
    lab.undo()
    lab.undo()
    assert not lab.document.table.excluded.any()
    assert view.histogram.isVisible()


def test_an_outlier_among_many_rows_is_named_and_can_be_picked(lab):
    x, y = np.random.default_rng(0).normal(size=(2, 50_000))
    y[1233] = 12
    lab.open({"x": x, "y": x + y}, target="y", features=["x"])
    view = lab.go("residuals", "inspect")
    assert "Row 1234" in view.sentence.text()
    click_row(lab, view.plot, 1234)
    assert lab.workspace.selection.tolist() == [1234]


def test_a_curve_leads_to_its_remedy_and_back(lab):
    lab.open("auto")
    lab.go("residuals", "inspect")
    lab.press("Remedies ›")
    lab.press("Add horsepower²")
    assert lab.document.model.degree == 2
    assert "Before: violated" in lab.text()
    assert "After: none found" in lab.text()
    lab.press("Keep it")
    assert "Before" not in lab.text()
    lab.undo()
    lab.press("Take it back")
    assert lab.document.model.degree == 1


@pytest.mark.parametrize(
    ("example", "step", "button", "field"),
    [
        ("exercise-5", 3, "Log the target", "target"),
        ("exercise-5", 3, "Weight the rows", "estimated_weights"),
        ("exercise-5", 3, "Use robust errors", "robust_errors"),
        ("indicators", 4, "Use ridge", "penalty"),
    ],
)
def test_each_remedy_is_one_click_and_one_undo(lab, example, step, button, field):
    lab.open(example)
    before = lab.document
    view = lab.go("residuals", "assumptions", step)
    lab.press(button)
    assert getattr(lab.document.model, field) != getattr(before.model, field)
    assert view.earlier.isVisible()
    lab.undo()
    assert lab.document is before
    assert not view.earlier.isVisible()


def test_the_clicker_goes_down_the_checklist_and_the_tests_fold_away(lab):
    lab.open("diabetes")
    view = lab.go("residuals", "assumptions")
    assert "Adding" not in lab.text()
    lab.choose("Show the test", True)
    for name in ("Adding", "Durbin–Watson", "Shapiro–Wilk", "Breusch–Pagan", "VIF ="):
        assert name in view.test.text()
        assert view.advance(1) == (name != "VIF =")
    lab.press("Normality")
    assert view.step == 2
    assert view.main.histogram.isVisible()
    lab.choose("Show the other plot", True)
    assert view.main.cloud.isVisible()


def test_a_bad_row_leads_to_its_influence_and_to_no_remedy(lab):
    open_outlier(lab, "inspect")
    view = lab.go("residuals", "assumptions", 2)
    assert not any(button.isVisible() for button in view.remedies.buttons)
    lab.press("See the influence ›")
    assert (lab.view.id, lab.workspace.selection.tolist()) == ("influence", [3])


def test_the_line_up_hides_the_real_plot_until_a_click_or_the_clicker(lab):
    view = lab.go("residuals", "inspect")
    lab.choose("Line-up", True)
    real = view.result.line_up.real
    assert (view.plot.isVisible(), ": real" in lab.text(view)) == (False, False)
    lab.click(view.line_up, (real - 1) % 4 + 0.5, 2.5 - (real - 1) // 4)
    assert f"Yes, plot {real} is the real one" in lab.text(view)
    lab.choose("Pick", real % 12 + 1)
    assert f"Plot {real % 12 + 1} is only noise" in lab.text(view)
    places = set()
    for _ in range(5):
        lab.press("New line-up")
        assert ": real" not in lab.text(view)
        assert view.advance(1)
        assert f"{view.result.line_up.real}: real" in lab.text(view)
        places.add(view.result.line_up.real)
    assert len(places) > 1
    lab.choose("Line-up", False)
    assert (view.plot.isVisible(), view.line_up.isVisible(), view.step_count) == (True, False, 0)


def test_the_checklist_follows_the_strength_of_generated_data(lab):
    view = lab.go("residuals", "assumptions", 3)
    lab.press("Open data that break it")
    verdict = view.checklist.entries[3].verdict
    assert verdict.text() == "✗ violated"
    calm = generate(replace(lab.document.table.recipe, strength=0.0))
    lab.workspace.edit("Weaken", lab.document.with_table(calm))
    lab.settle()
    assert verdict.text() == "✓ none found"


def test_influence_sorts_and_shows_the_line_without_the_chosen_row(lab):
    view = open_outlier(lab, "influence")
    line = view.comparison_plot.without
    assert view.table.table.row_numbers[0] == 3
    assert round(np.diff(line.y)[0] / np.diff(line.x)[0], 3) == 0.345
    for expected in ("0.318", "0.091"):
        view.table.heading_clicked.emit(0)
        lab.settle()
        assert lab.cells(view.table.grid)[0][0] == expected
    click_row(lab, view.plot, 6)
    lab.press("Exclude row 6")
    assert lab.document.fit().n == 10


def test_a_leverage_of_one_and_a_perfect_fit_get_sentences(lab):
    lab.open("anscombe", target="y4", features=["x4"])
    view = lab.go("residuals", "influence")
    assert "Row 8 has a leverage of 1" in view.sentence.text()
    lab.open("one-step")
    assert "The fit is perfect" in lab.text(view)


def test_presenter_mode_fits_and_shows_two_panels(qapp):
    lab = Lab(size=(1024, 640), presenter=True)
    try:
        lab.open("hitters")
        lab.workspace.edit("Fold out", lab.document.with_settings(ResidualsSettings(tests=True)))
        for step in range(5):
            view = lab.go("residuals", "assumptions", step)
            assert [panel.isVisible() for panel in (view.checklist, view.main, view.second)] == [1, 1, 0]
        assert not lab.go("residuals", "influence").table.isVisible()
        assert lab.window.size().toTuple() == (1024, 640)
    finally:
        lab.close()
