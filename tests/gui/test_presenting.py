"""The projector and the clicker."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.project.lessons import open_lesson
from gui.tabs.least_squares.by_hand import ByHandView
from gui.theme import Theme, theme
from gui.window.projector import chosen_screen
from tests.gui.test_classroom import DOWN, UP, press, start

Key = Qt.Key


def project_at(lab, width, height):
    lab.window.presenter.set_presenting(True)
    lab.settle()
    lab.window.setWindowState(Qt.WindowState.WindowNoState)  # so that the test can choose the screen's size
    lab.settle()
    lab.window.resize(width, height)
    lab.window.activateWindow()
    lab.settle()


def note(lab):
    return lab.window.note_bar.words.text().replace("\xa0", " ")


def test_text_and_lines_follow_the_screen_and_the_zoom_keys(lab):
    project_at(lab, 1024, 768)
    assert (theme().text_size, theme().stroke) == (24, 1.7)
    project_at(lab, 1920, 1080)
    assert (theme().text_size, round(theme().stroke, 2)) == (34, 2.41)
    sizes = []
    for key in (Key.Key_Plus, Key.Key_Minus, Key.Key_Minus, Key.Key_0):
        press(lab, key)
        sizes.append(theme().text_size)
    assert sizes == [37, 34, 31, 34]
    press(lab, Key.Key_Escape)
    assert theme() == Theme()
    assert lab.window.size().toTuple() == (1024, 768)


def test_a_question_fits_a_projector_at_150_per_cent(lab):
    start(lab, "cost", "Errors that cancel")
    project_at(lab, 683, 512)
    words = lab.window.note_bar.words
    assert (lab.window.size().toTuple(), theme().text_size) == ((683, 512), 16)
    assert words.height() >= words.heightForWidth(words.width())
    assert lab.window.rect().contains(words.mapTo(lab.window, words.rect().bottomRight()))


def test_the_blackout_follows_a_change_of_screen(lab):
    project_at(lab, 1024, 768)
    press(lab, Key.Key_B)
    project_at(lab, 1920, 1080)
    image = lab.window.grab().toImage()
    assert {image.pixelColor(x, y).name() for x in (0, 900, 1919) for y in (0, 20, 1079)} == {"#000000"}


def test_the_chosen_screen_is_remembered(lab):
    menu = lab.window.menus.lessons
    menu.refresh()
    menu.screens.actions()[-1].trigger()
    lab.settle()
    assert lab.window.isFullScreen()
    assert lab.window.screen() is chosen_screen() is QApplication.screens()[-1]


@pytest.mark.parametrize(
    ("on", "back"), [(Key.Key_Right, Key.Key_Left), (Key.Key_Down, Key.Key_Up), (Key.Key_Space, UP)]
)
def test_any_clickers_keys_go_on_even_after_a_point_was_touched(lab, on, back):
    start(lab, "model", "An outlier")
    project_at(lab, 1024, 768)
    for key, revealed in ((on, True), (back, False)):
        lab.view.plot.setFocus()
        QTest.keyClick(lab.view.plot, key)
        lab.settle()
        assert (lab.window.lessons.revealed, lab.window.lessons.touched) == (revealed, False)


def test_presses_during_a_calculation_are_kept(lab, monkeypatch):
    go_on, compute = threading.Event(), ByHandView.compute
    monkeypatch.setattr(ByHandView, "compute", staticmethod(lambda *given: go_on.wait(9) and compute(*given)))
    lab.window.lessons.enter(open_lesson("least-squares"), 2)
    assert lab.view.busy
    for _ in range(3):
        QTest.keyClick(lab.window, DOWN)
    go_on.set()
    lab.settle()
    assert (lab.window.lessons.scene.title, lab.view.step) == ("H and T", 3)


def test_the_list_opens_over_a_presentation_and_closes_on_a_choice(lab):
    project_at(lab, 1024, 768)
    QTest.keyClick(lab.window, Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    lab.settle()
    tree = lab.window.lesson_panel.tree
    assert tree.isVisible()
    for key in (Key.Key_Down, Key.Key_Return):
        QTest.keyClick(tree, key)
        lab.settle()
    assert (lab.window.lessons.lesson.name, tree.isVisible()) == ("model", False)


def test_a_slot_follows_a_drag(lab):
    start(lab, "model", "A positive relationship")
    x, y = (lab.document.table.column(name).values.copy() for name in "xy")
    assert f"{np.polyfit(x, y, 1)[0]:.2f}" in note(lab)
    lab.drag(lab.view.plot, (x[-1], y[-1]), (x[-1], 15), (x[-1], 11))
    moved = np.polyfit(*(lab.document.table.column(name).values for name in "xy"), 1)[0]
    assert moved < np.polyfit(x, y, 1)[0] - 0.1
    assert note(lab).endswith(f"{moved:.2f}.")


def test_one_press_sweeps_the_degree_with_the_words_and_back_undoes_it(lab):
    start(lab, "polynomials", "Keep going")
    player, seen = lab.window.lessons, []
    press(lab, DOWN)
    while player.moving:
        seen.append(lab.document.model.degree)
        assert f"degree {seen[-1]}," in note(lab)
        player.motion.pass_time(0.2)
        lab.settle()
    assert (sorted(set(seen)), player.revealed) == ([4, 5, 6, 7, 8, 9], True)
    press(lab, UP)
    assert (lab.document.model.degree, player.scene.title) == (3, "Keep going")


def test_one_press_plays_the_descent_and_the_answer_comes_at_its_end(lab):
    start(lab, "descent", "H and T by descent")
    press(lab, DOWN)
    assert lab.view.playing
    assert "Yes" not in note(lab)
    lab.view.pass_time(60)
    lab.settle()
    assert "Yes: slope −15.526 and intercept 21.623" in note(lab)


def test_a_view_is_whole_again_after_a_scene_that_hid_parts_of_it(lab):
    lab.go("least_squares", "your-line", 3)
    before = lab.window.grab().toImage()
    start(lab, "cost", "Errors that cancel")
    assert not any([lab.view.sentence.isVisible(), lab.view.scores.isVisible(), lab.view.plot.heading_text])
    lab.press("Back to my data")
    assert lab.window.grab().toImage() == before


def test_the_clicker_still_works_after_an_opening_was_cancelled(lab, monkeypatch):
    start(lab, "model")
    go_on = threading.Event()
    monkeypatch.setattr("gui.lessons.player.open_lesson", lambda name: go_on.wait(9) and open_lesson(name))
    lab.window.lessons.start("cost")
    QTest.keyClick(lab.window, DOWN)
    lab.workspace.channel("Opening the lesson").cancel()
    go_on.set()
    lab.settle()
    assert lab.window.lessons.scene.title == "Two columns"


def test_a_short_table_that_is_shown_alone_fills_the_screen(lab):
    start(lab, "choosing", "The diabetes lab")
    project_at(lab, 1024, 768)
    grid = lab.view.table.grid
    assert 0.75 * lab.view.height() < grid.height() <= lab.view.height()
    assert grid.verticalScrollBar().maximum() == 0
    tall = grid.rowHeight(0)
    lab.window.lessons.leave()
    lab.go("regularization", "models")
    assert lab.view.table.grid.rowHeight(0) < tall / 2


def test_a_step_that_is_worked_line_by_line_ends_whole_and_starts_again_bare(lab):
    start(lab, "descent", "One step")
    player, bare = lab.window.lessons, lab.text(lab.view)
    lesson, index = player.lesson, player.index
    while player.index == index:
        worked = lab.text(lab.view)
        press(lab, DOWN)
    assert [figure in worked and figure not in bare for figure in ("0.933", "1.881")] == [True, True]
    player.enter(lesson, index, at_end=True)  # as the PDF does
    lab.settle()
    assert lab.text(lab.view) == worked
    press(lab, UP)
    assert (player.index, "1.881" in lab.text(lab.view)) == (index, False)
    player.reset()
    lab.settle()
    assert lab.text(lab.view) == bare
