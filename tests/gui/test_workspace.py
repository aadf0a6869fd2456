import gc
import threading
import weakref

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from shiboken6 import isValid

from engine.document.examples import open_example
from engine.document.settings.practice import Answer
from engine.errors import DataError
from engine.progress import report_progress
from gui.state.worker import Channel


def test_a_drag_is_one_undo_step(lab):
    before = lab.document
    for degree in (2, 3):
        lab.workspace.edit("Degree", lab.document.with_model(degree=degree), dragging=True)
    lab.workspace.end_drag()
    lab.workspace.edit("Degree", lab.document.with_model(degree=4), dragging=True)
    lab.undo()
    assert lab.document.model.degree == 3
    lab.undo()
    assert lab.document is before


def test_stepping_aside_leaves_the_work_and_its_history_alone(lab):
    lab.window.model_bar.degree.choose(2)
    own = lab.document
    lab.go("residuals")
    lab.workspace.step_aside(open_example("auto"))
    lab.go("descent")
    lab.undo()
    assert lab.document.model.target == "mpg"
    lab.press("Back to my data")
    assert (lab.document, lab.window.tab.id) == (own, "residuals")
    lab.undo()
    assert lab.document.model.degree == 1


def test_the_latest_request_wins_only_within_its_channel(lab):
    gate, arrived = threading.Event(), []

    def slow(name):
        gate.wait()
        report_progress(0.5)
        return name

    slider, saving = (Channel(lab.workspace.worker, lab.window) for _ in range(2))
    saving.run(lambda: slow("saved"), arrived.append, arrived.append)
    for name in ("first", "second", "third"):
        slider.run(lambda name=name: slow(name), arrived.append, arrived.append)
    gate.set()
    lab.settle()
    assert sorted(arrived) == ["saved", "third"]


def test_a_long_job_shows_progress_and_can_be_cancelled(lab, qtbot):
    gate, arrived = threading.Event(), []
    lab.workspace.run("Counting", gate.wait, arrived.append)
    qtbot.waitUntil(lambda: "Counting…" in lab.text())
    threading.Timer(0.05, gate.set).start()
    lab.press("Cancel")
    assert not arrived
    assert "Counting…" not in lab.text()


def test_a_failed_job_names_its_cause(lab):
    def fail():
        raise DataError("The <b>cause</b>.")

    lab.workspace.run("Trying", fail, print)
    lab.settle()
    assert lab.window.banner.label.text() == "The <b>cause</b>."


def test_the_model_bar_shows_the_fit_and_why_rows_are_unused(lab):
    bar = lab.window.model_bar
    assert (bar.equation.text(), bar.score.text(), bar.rows.text()) == (
        "T = 21.623 − 15.526·H",
        "R² 0.849",
        "7 of 7 rows",
    )
    lab.open({"x": [1, 2, 3, 4, 5], "y": [2, np.nan, 6, 8, 99]})
    lab.workspace.select([5])
    QTest.keyClick(lab.window, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    lab.settle()
    assert (bar.equation.text(), bar.rows.text()) == (
        "y = 0 + 2·x",
        "3 of 5 rows: 1 excluded, 1 with a missing value",
    )


def test_a_chip_removes_what_it_names(lab):
    lab.open("diabetes-lab", penalty="ridge", alpha=0.1)
    lab.press("Remove ridge, α = 0.1")
    lab.press("Remove 25% test")
    assert (lab.document.model.penalty, lab.document.split) == (None, None)


def test_features_can_be_chosen_with_the_keyboard(lab):
    lab.open("auto")
    features = lab.window.model_bar.features
    features.open()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space):
        QTest.keyClick(features.list, key)
    assert lab.document.model.features == ("horsepower", "weight")
    features.popup.hide()
    features.open()
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Return):
        QTest.keyClick(features.list, key)
    assert lab.document.model.features == ("displacement",)


def test_a_bad_number_in_a_field_is_explained_and_changes_nothing(lab):
    lab.window.model_bar.degree.type_in("21")
    assert "at most 20" in lab.text(lab.window.model_bar)
    assert lab.document.model.degree == 1


def test_the_notation_applies_to_the_equation(lab):
    lab.window.set_notation("wb")
    lab.settle()
    assert lab.window.model_bar.equation.text() == "T = −15.526·H + 21.623"


def test_undo_reaches_the_document_from_inside_a_field(lab):
    degree = lab.window.model_bar.degree
    degree.field.setFocus()
    degree.type_in("3")
    QTest.keyClick(degree.field, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert lab.document.model.degree == 1


def test_practice_answers_count_as_unsaved_work_but_trying_a_model_does_not(lab):
    lab.window.model_bar.degree.choose(2)
    assert not lab.workspace.work.unsaved
    practice = lab.document.settings.practice.with_answers([Answer("exercise-2", "slope", "4.1")])
    lab.workspace.edit("Answer", lab.document.with_settings(practice))
    assert lab.workspace.work.unsaved


def test_the_arrow_keys_move_between_views(lab):
    lab.go("residuals", "inspect")
    buttons = lab.window.tab.switcher.buttons
    buttons["inspect"].setFocus()
    QTest.keyClick(buttons["inspect"], Qt.Key.Key_Right)
    lab.settle()
    assert lab.view.id == "assumptions"
    assert [view for view, button in buttons.items() if button.hasFocus()] == ["assumptions"]


def test_hidden_views_let_go_of_a_large_table_that_is_replaced(lab):
    x = np.arange(250_000.0)
    lab.open({"x": x, "y": np.sin(x)})
    hidden = lab.go("residuals", "inspect")
    lab.go("data", "columns")
    lab.open("h-and-t")
    assert not isValid(hidden)
    assert "row 6" in lab.go("residuals").sentence.text()


def test_a_large_tables_results_go_when_its_features_change(lab):
    x = np.arange(250_000.0)
    lab.open({"x": x, "z": np.cos(x), "y": 2 * x + 3 * np.cos(x)}, target="y", features=["x"])
    lab.go("least_squares", "metrics")
    residuals = weakref.ref(lab.document.fit().residuals)
    lab.go("data", "table")
    lab.window.model_bar.features.choose(("x", "z"))
    lab.settle()
    gc.collect()
    assert residuals() is None
    np.testing.assert_allclose(lab.document.fit().weights, [2, 3])
    assert lab.go("least_squares", "metrics").result is not None


def test_the_generator_bar_goes_with_its_data_after_a_change_of_theme(lab):
    lab.open("sine")
    lab.window.set_dark(True)
    lab.settle()
    assert lab.window.generator_bar.isVisible()
    lab.open("auto")
    assert not lab.window.generator_bar.isVisible()
