from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.linear_model import Lasso, LassoCV, Ridge
from sklearn.model_selection import KFold
from sklearn.preprocessing import scale

from engine.document.examples import open_example
from engine.document.settings.regularization import KeptModel
from tests.awkward import AWKWARD, NOT_A_NUMBER
from tests.lab import Lab

VIEWS = ("overfitting", "shrinkage", "geometry", "choosing", "models")


def show(lab, source, view, model=None, **settings):
    document = open_example(source) if isinstance(source, str) else source
    lab.open(document.with_settings(replace(document.settings.regularization, **settings)), **(model or {}))
    return lab.go("regularization", view)


def lasso(alpha, **more):
    return {"penalty": "lasso", "alpha": alpha, **more}


def test_with_no_penalty_every_view_shows_something_and_edits_nothing(lab):
    before = lab.document
    for view in VIEWS:
        assert lab.go("regularization", view).result is not None
    assert lab.document is before
    shown = lab.text(lab.go("regularization", "shrinkage"))
    assert ("Ridge path" in shown, "Lasso path" in shown, shown.count("α = 0\n")) == (True, True, 2)
    assert lab.control("Penalty").buttons[None].isChecked()
    lab.press("Try “Diabetes in its own units (not the lab's)”")
    assert len(lab.document.table) == 442
    assert not lab.view.richer.isVisible()


def test_with_no_penalty_choosing_says_whether_either_helps(lab):
    assert "Neither penalty helps" in show(lab, "auto", "choosing").sentence.text()
    assert "Pick one" in show(lab, "hitters", "choosing").sentence.text()


def test_each_cure_lowers_the_validation_error(lab):
    view = show(lab, "sine", "overfitting", {"degree": 11})

    def error():
        return float(view.sentence.text().split("validation MSE ")[1].split(". ")[0])

    overfitted = error()
    assert "Training MSE 0," in view.sentence.text()
    assert "Overfitting" in view.sentence.text()
    for cure in ("Best degree", "10× the data", "Add a penalty"):
        lab.press(cure)
        assert error() < overfitted / 4, cure
        lab.undo()
        assert error() == overfitted
    lab.drag(view.errors, (5, 0), (1, 0))
    assert lab.document.model.degree == 1
    assert "Underfitting" in view.sentence.text()


def test_three_degrees_come_one_at_a_time_or_side_by_side(lab):
    view = show(lab, "sine", "overfitting", picture="overlaid")
    x, y = view.plots[0].rows.x, view.plots[0].rows.y
    for line, degree in zip(view.plots[0].lines, (1, 3, 9), strict=True):
        assert line.y == pytest.approx(np.polynomial.Polynomial.fit(x, y, degree)(line.x))
    view.go_to_step(1)
    assert [line.visible for line in view.plots[0].lines] == [True, True, False]
    lab.choose("Show", "side by side")
    assert [plot.heading_text[:8] for plot in view.plots] == ["Degree 1", "Degree 3", "Degree 9"]
    lab.choose("Show", "weights")
    assert "Huge weights" in view.sentence.text()
    lab.choose("Show", "samples")
    assert sum(line.visible for line in view.plots[0].faint) == 12


def test_the_fit_alone_says_nothing_of_validation(lab):
    view = show(lab, "sine", "overfitting", picture="curve")
    assert "12 training" in lab.text(view)
    assert "validation" not in lab.text(view)
    assert not view.plots[0].fresh.visible


def test_a_presenter_sees_two_degrees_at_a_time():
    lab = Lab(presenter=True)
    try:
        view = show(lab, "sine", "overfitting", picture="side by side")
        for step, degrees in enumerate(("13", "39")):
            view.go_to_step(step)
            assert "".join(plot.heading_text[7] for plot in view.plots if plot.isVisible()) == degrees
    finally:
        lab.close()


def test_wide_data_are_called_overfitted_and_their_slider_wastes_no_decades(lab):
    assert "overfits" in show(lab, "genes", "overfitting").sentence.text()
    for penalty in ("ridge", "lasso"):
        low, high = show(lab, "genes", "shrinkage", {"penalty": penalty, "alpha": 30}).result.alpha_range.span
        assert 1e3 < high / low < 1e7


@pytest.mark.parametrize(
    ("convention", "weight", "line"),
    [
        ("course", "1.75", "SSE + α Σ|w| = 0.125 + 1 × 1.75 = 1.875. scikit-learn's α would be 0.167."),
        ("sklearn", "0.5", "SSE/2n + α Σ|w| = 0.75 + 1 × 0.5 = 1.25. The course's α would be 6."),
    ],
)
def test_the_arithmetic_in_each_convention(lab, convention, weight, line):
    lab.open({"x": [-1, 0, 1], "y": [-2, 0, 2]}, target="y", **lasso(1))
    view = lab.go("regularization", "shrinkage")
    lab.press("Standardize")
    lab.choose("The lasso's α", convention)
    lab.choose("Show", "numbers")
    assert "would be" not in lab.text()
    lab.press("More controls")
    assert f"{view.arithmetic.text()} {view.equivalent.text()}" == f"Lasso: {line}"
    assert view.equivalent.isVisible()
    assert lab.cells(view.panels[1].table.grid) == [["x", "2", weight]]


def test_the_slider_runs_from_least_squares_to_a_constant(lab):
    view = show(lab, "diabetes", "shrinkage", lasso(100))
    assert "0 of 10 at zero" in lab.text(view)
    view.alpha.track.setValue(view.alpha.track.maximum())
    lab.settle()
    assert 40_000 <= lab.document.model.alpha <= 100_000
    assert "predicts the constant 152.133" in view.sentence.text()
    view.alpha.type_in("0")
    lab.settle()
    assert "the fit is least squares" in view.sentence.text()


def test_dragging_on_the_path_sets_alpha_in_one_undo_step(lab):
    view = show(lab, "diabetes", "shrinkage")
    lab.drag(view.panels[1].path, (2, 0), (3, 0), (4, 0))
    assert (lab.document.model.penalty, lab.document.model.alpha) == ("lasso", pytest.approx(1e4, rel=0.05))
    lab.undo()
    assert lab.document.model.penalty is None


@pytest.mark.parametrize("example", ["diabetes", "hitters", "genes"])
def test_both_paths_are_those_of_scikit_learn(lab, example):
    view = show(lab, example, "shrinkage", lasso(1, convention="sklearn"), side_by_side=True)
    problem = lab.document.problem()
    for panel, peer in zip(view.panels, (Ridge(), Lasso(tol=1e-12, max_iter=10**6)), strict=True):
        paths = panel.path.lines.paths
        for index in np.searchsorted(paths.places, [-0.7, 0.2, 1.4]):
            peer.set_params(alpha=10 ** paths.places[index]).fit(scale(problem.design()), problem.y)
            assert paths.heights[index] == pytest.approx(peer.coef_, abs=1e-5)


def test_one_ellipse_touches_both_shapes_and_the_lasso_reaches_a_corner(lab):
    view = show(lab, "diabetes", "geometry", pair=("bmi", "bp"))
    problem = lab.document.problem()
    z, y = scale(problem.design()[:, 2:4]), problem.y - problem.y.mean()
    for alpha, words in ((10_000, "on an edge"), (25_000, "at a corner, so “bp” gets exactly 0")):
        lab.choose("α", alpha)
        assert words in view.sentence.text()
        ridge_alpha = float(view.plots[0].heading_text.split()[3])
        peers, sses = (Ridge(ridge_alpha), Lasso(alpha / 884, tol=1e-12)), []
        for plot, peer, order in zip(view.plots, peers, (2, 1), strict=True):
            solution = peer.fit(z, y).coef_
            sses.append(np.sum((y - z @ solution) ** 2))
            assert [*plot.solution.x, *plot.solution.y] == pytest.approx(solution)
            outline, ellipse = (np.array([line.x, line.y]) for line in (plot.outline, plot.ellipse))
            assert np.linalg.norm(outline, order, axis=0) == pytest.approx(np.linalg.norm(solution, order))
            assert np.sum((y[:, None] - z @ ellipse) ** 2, axis=0) == pytest.approx(sses[-1])
        assert sses[0] == pytest.approx(sses[1], rel=1e-3)
    lab.choose("Across", "bp")
    assert lab.document.settings.regularization.pair == ("bp", "bmi")


def test_the_best_alpha_of_a_list_is_scikit_learns(lab, qtbot):
    view = show(lab, "diabetes-lab", "choosing")
    lab.press("The handout's list")
    problem = lab.document.problem()
    peer = LassoCV(
        alphas=[0.001, 0.01, 0.1, 1, 10, 100],
        cv=KFold(10, shuffle=True, random_state=0),
        tol=1e-12,
        max_iter=10**5,
    )
    peer.fit(problem.design(), problem.y)
    assert view.beside.validation.y == pytest.approx(peer.mse_path_.mean(axis=1)[::-1])
    assert "111 test, unused" in lab.text(view)
    lab.press("Lasso")
    assert (lab.document.model.penalty, lab.document.model.alpha) == ("lasso", peer.alpha_)
    lab.choose("α", 5)
    lab.press("Use the best α")
    assert (lab.document.model.penalty, lab.document.model.alpha) == ("lasso", peer.alpha_)
    lab.press("More controls")
    field = lab.control("Values to try").field
    for text, alphas in (("5, 0", (5, 0)), ("some", (5, 0))):
        field.setText(text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        lab.settle()
        assert lab.document.settings.regularization.alphas == alphas
    assert "needs numbers" in lab.text(view)


def test_no_view_changes_with_the_test_rows_while_they_are_sealed(lab):
    document = open_example("diabetes-lab")
    target = document.table.column("target")
    values = target.values.copy()
    values[document.problem().test_rows] *= -50
    spoiled = document.with_table(document.table.with_columns(replace(target, values=values)))
    for view in VIEWS:
        texts = [
            lab.text(show(lab, each, view, kept=(KeptModel("ridge", 1),))) for each in (document, spoiled)
        ]
        assert texts[0] == texts[1], view


def test_a_kept_model_can_be_used_or_removed(lab):
    kept = (KeptModel("ridge", 3, 2, ("bmi",)), KeptModel(features=("gone",)))
    view = show(lab, "diabetes", "models", kept=kept)
    assert "Model 2 has no scores" in view.sentence.text()
    view.table.line_picked.emit(0)
    lab.press("Use model 1")
    model = lab.document.model
    assert (model.penalty, model.alpha, model.degree, model.features) == ("ridge", 3, 2, ("bmi",))
    view.table.line_picked.emit(1)
    lab.press("Remove model 2")
    assert lab.document.settings.regularization.kept == kept[:1]
    lab.press("Keep some rows for testing")
    assert "test scores are hidden" in view.sentence.text()


def test_a_solver_that_could_not_finish_says_so(lab):
    view = show(lab, "exercise-1", "shrinkage", lasso(1e-6, features=["year"], degree=12, standardize=False))
    assert "could not reach the optimum" in view.sentence.text()


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_under_each_penalty_and_unusual_settings(lab, name):
    for model, settings in (
        (
            {"penalty": "ridge", "alpha": 1e-30},
            {"picture": "samples", "panel": "fit", "alphas": (0,), "folds": 99},
        ),
        (
            lasso(1e100, standardize=False),
            {"picture": "weights", "side_by_side": True, "pair": ("gone",), "method": "set"},
        ),
    ):
        for view_id in VIEWS:
            view = (
                show(lab, AWKWARD[name](), view_id, model, **settings)
                if view_id == VIEWS[0]
                else lab.go("regularization", view_id)
            )
            view.grab()
            assert not NOT_A_NUMBER.search(lab.text()), view_id
            assert view.result is not None or len(view.notice.label.text()) > 20
