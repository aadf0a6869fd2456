from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.document.settings.practice import PracticeSettings
from engine.tabs.practice.handouts import exercise_titles
from gui.theme import theme
from tests.awkward import NOT_A_NUMBER


def practise(lab, exercise, **more):
    lab.open(lab.document.with_settings(PracticeSettings(exercise, **more)))
    view = lab.go("practice", "exercises")
    view.form.focus_first()
    return view


def type_in(lab, text, key=Qt.Key.Key_Return):
    QTest.keyClicks(QApplication.focusWidget(), text)
    if key:
        QTest.keyClick(QApplication.focusWidget(), key)
    lab.settle()


def verdicts(view):
    return [row.mark.verdict for row in view.form.rows.values()]


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab, Qt.Key.Key_Down])
def test_an_exercise_is_typed_straight_through(lab, key):
    view = practise(lab, "exercise-2")
    for text, row in zip(
        ["3", "60", "41", "10", "4.1", "47.7", "72.3"], view.form.rows.values(), strict=True
    ):
        assert row.field.hasFocus()
        type_in(lab, text, key)
    assert verdicts(view) == ["right"] * 7
    assert "Every line is right" in lab.text()
    assert view.plot.yours.y == pytest.approx(47.7 + 4.1 * view.plot.yours.x)


def test_a_slip_is_named_carried_and_undone(lab):
    view = practise(lab, "exercise-2")
    for text in ["3", "75", "", "", "4.1", "62.7"]:
        type_in(lab, text)
    assert verdicts(view)[:6] == ["right", "wrong", "blank", "blank", "right", "carried"]
    assert "n − 1 was used for n" in lab.text()
    lab.undo()
    assert view.form.rows["intercept"].field.text() == ""


def test_marks_that_arrive_late_leave_half_typed_text_alone(lab):
    view = practise(lab, "exercise-2")
    type_in(lab, "3")
    type_in(lab, "6", key=None)
    view.draw(view.result)
    type_in(lab, "0")
    assert verdicts(view)[:2] == ["right", "right"]


def test_hints_by_key_and_by_button(lab):
    view = practise(lab, "exercise-2")
    type_in(lab, "3?", key=None)
    assert "Add the values of x" in lab.text()
    assert view.form.rows["x-mean"].field.text() == "3"
    lab.press("Hint for b₀")
    assert "goes through (x̄, ȳ)" in lab.text()
    assert view.form.rows["x-mean"].field.hasFocus()


def test_choices_by_keyboard(lab):
    view = practise(lab, "exercise-6")
    type_in(lab, "", Qt.Key.Key_Tab)
    for _ in range(4):
        type_in(lab, "")
    assert verdicts(view) == ["right", "right", "right", "wrong"]


def test_answers_stay_with_their_variant(lab):
    view = practise(lab, "penalty")
    type_in(lab, "12", key=None)
    lab.press("New variant")
    assert lab.control("Variant").value == 2
    assert view.form.rows["ridge-sum"].field.hasFocus()
    assert view.form.rows["ridge-sum"].field.text() == ""
    lab.choose("Variant", 1)
    assert view.form.rows["ridge-sum"].field.text() == "12"
    view.controls.more_button.setChecked(True)
    lab.press("Clear my answers")
    assert not view.settings.answers


def test_another_exercise_hides_the_solution(lab):
    view = practise(lab, "penalties")
    assert "66.5" not in lab.text()
    lab.press("Solution")
    assert "66.5" in lab.text()
    lab.choose("Exercise", "exercise-4")
    assert view.step == 0
    assert "0.785" not in lab.text()


def test_the_clicker_reveals_the_solution_a_line_at_a_time(lab):
    practise(lab, "exercise-4")
    lab.window.presenter.set_presenting(True)
    lab.settle()
    lab.view.form.focus_first()
    for answer in ("0.785", "0.725", "Prefer the highest"):
        assert answer not in lab.text()
        QTest.keyClick(QApplication.focusWidget() or lab.window, Qt.Key.Key_PageDown)
        lab.settle()
        assert answer in lab.text()


def test_own_numbers(lab):
    view = practise(lab, "exercise-2")
    lab.choose("My own numbers", True)
    x, y, _ = (each.field for each in view.own_numbers.fields)
    x.setFocus(Qt.FocusReason.TabFocusReason)
    type_in(lab, "1 2 3")
    assert "x has 3 numbers and y has 5" in lab.text()
    assert y.hasFocus()
    type_in(lab, "2 4 x")
    assert "“x” in y is not a number" in lab.text()
    assert y.hasFocus()
    y.selectAll()
    type_in(lab, "2 4 6")
    type_in(lab, "10")
    for text in ["2", "4", "4", "2", "2", "0", "20"]:
        type_in(lab, text)
    assert verdicts(view) == ["right"] * 7


def test_the_users_rows_become_the_exercise(lab):
    view = practise(lab, "exercise-2")
    view.controls.more_button.setChecked(True)
    lab.press("Take x and y from my data")
    lab.press("Solution")
    assert "−15.526" in lab.text(view)


@pytest.mark.parametrize(
    ("exercise", "button", "view", "shown"),
    [
        ("exercise-2", "Open this in its tab", "by-hand", "47.7"),
        ("all-the-metrics", "Open this in its tab", "metrics", "6.08"),
        ("exercise-3", "Open this in its tab", "watch", "3.25"),
        ("exercise-4", "Open B in its tab", "metrics", "0.725"),
        ("house-price", "Open this in its tab", "predict", "270"),
        ("penalties", "Open this in its tab", "shrinkage", "66.5"),
        ("exercise-5", "Open this in its tab", "assumptions", "variance"),
        ("exercise-6", "Open (b) in its tab", "shrinkage", "Σw²"),
    ],
)
def test_opening_in_its_tab_loses_nothing(lab, exercise, button, view, shown):
    first = next(iter(practise(lab, exercise).form.rows.values()))
    table = lab.document.table
    type_in(lab, "" if first.line.options else "3", key=Qt.Key.Key_Return if first.line.options else None)
    typed = first.typed()
    lab.press(button)
    assert lab.view.id == view
    assert shown in lab.text(lab.view)
    lab.press("Back to my data")
    assert (lab.view.id, lab.document.table) == ("exercises", table)
    assert "made up" not in lab.text()
    assert [answer.text for answer in lab.view.settings.answers] == [typed]


def test_answers_typed_while_away_come_back(lab):
    practise(lab, "exercise-2")
    lab.press("Open this in its tab")
    lab.go("practice", "exercises").form.focus_first()
    type_in(lab, "3")
    lab.press("Back to my data")
    assert verdicts(lab.view)[0] == "right"


@pytest.mark.parametrize("presenter", [False, True])
def test_every_exercise_fits_a_small_screen(lab, presenter):
    lab.window.set_theme(replace(theme(), presenter=presenter))
    view = lab.go("practice", "exercises")
    for name in exercise_titles():
        lab.choose("Exercise", name)
        assert view.form.widget().width() <= view.form.viewport().width(), name
        assert view.minimumSizeHint().width() <= (1000 if presenter else 716), name
        assert not NOT_A_NUMBER.search(lab.text()), name


def test_worksheets_are_previewed_and_saved(lab, monkeypatch, tmp_path):
    view = lab.go("practice", "worksheets")
    lab.control("Sheets").type_in("2")
    for title in ("Least squares by hand", "Metrics", "A descent step"):
        lab.choose(title, False)
    assert not view.save_button.isEnabled()
    lab.choose("Reading a residual plot", True)
    assert len(view.paper.pages.figures) == 1
    assert "variants 1 to 2" in lab.text()
    monkeypatch.setattr("gui.tabs.practice.worksheets.ask_where_to_save", lambda *_: tmp_path / "sheets.pdf")
    lab.press("Save as PDF…")
    assert b"/Count 2" in (tmp_path / "sheets.pdf").read_bytes()
    assert b"/Count 1" in (tmp_path / "sheets-key.pdf").read_bytes()
    assert len((tmp_path / "sheets-key.csv").read_text("utf-8-sig").splitlines()) == 1 + 2 * 3


def test_the_keyboard_is_ready_for_answers_on_arrival(lab):
    assert lab.view.grid.hasFocus()
    field = lab.go("practice", "exercises").form.rows["x-mean"].field
    assert field.hasFocus()
    QTest.keyClick(field, Qt.Key.Key_PageDown)
    assert lab.view.step == 1
    lab.go("residuals", "inspect")
    assert not any(button.hasFocus() for button in lab.window.tab.switcher.buttons.values())
