"""Ways in which work could be lost, each through the window."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

import engine
from engine.data import limits
from engine.document.examples import open_example
from engine.project.file import ProjectContents, open_project, save_project
from engine.project.lessons import OWN_LESSON
from gui.export import menu
from gui.state import history
from gui.tabs.data import commands
from tests.gui.test_classroom import add_scene, start
from tests.gui.test_data_tab import at, command, cursor
from tests.gui.test_files import (  # noqa: F401 (a fixture)
    CANCEL,
    DISCARD,
    SAVE,
    answering,
    autosave,
    banner,
    choose,
    copies,
    edit,
    first_t,
    path,
)
from tests.lab import Lab

# ruff: noqa: F811
ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(lab, tmp_path):
    """Where the autosave goes. From here on the window asks its questions."""
    lab.window.files.start(folder := tmp_path / "recovery")
    return folder


@pytest.fixture
def marks(tmp_path):
    (marks := tmp_path / "marks.csv").write_text("hours,score\n1,52\n2,55\n3,61\n")
    return marks


def open_file(lab, file):
    lab.window.files.open_path(file)
    lab.settle()


def titles(lab):
    return [scene.title for scene in lab.window.own_lesson.scenes]


def answer(lab, text, line=0):
    field = [each for each in lab.view.form.findChildren(QLineEdit) if each.isVisible()][line]
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    lab.settle()


def answers(document):
    return [(each.sheet, each.text) for each in document.settings.practice.answers]


def redo(lab):
    lab.window.menus.redo.trigger()
    lab.settle()


def leave_a_copy(folder, lock=None):
    (copy := folder / ("a" * 32) / "work.reglab").parent.mkdir(parents=True)
    save_project(copy, ProjectContents(open_example("auto")))
    if lock is not None:
        copy.parent.with_suffix(".lock").write_text(lock)
    return copy


def export_table(lab, monkeypatch, to):
    monkeypatch.setattr(menu, "ask_where_to_save", lambda *_: to)
    next(each for each in lab.window.menus.export.actions() if "CSV" in each.text()).trigger()


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait until the returned event is set."""
    gate = threading.Event()

    def hold(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: gate.wait(20) and real(*given))
        return gate

    yield hold
    gate.set()


def test_undo_takes_back_the_last_scene_only(lab, folder, marks):
    open_file(lab, marks)
    for title in "ABC":
        add_scene(lab, title)
    lab.undo()
    assert (titles(lab), lab.document.table.title) == (["A", "B"], "marks.csv")
    assert "Undone: Add the scene “C”." in banner(lab)
    autosave(lab)
    assert [len(open_project(copy).scenes) for copy in copies(folder)] == [2]
    asked = answering(CANCEL)
    assert not lab.window.close()
    assert asked == ["If you do not save, you will lose your lesson of 2 scenes."]
    redo(lab)
    assert titles(lab) == ["A", "B", "C"]


def test_undone_scenes_and_answers_can_be_redone_after_an_edit_of_something_else(lab):
    for title in "AB":
        add_scene(lab, title)
    lab.go("practice", "exercises")
    answer(lab, "3")
    for _ in range(3):
        lab.undo()
    answer(lab, "60", 1)
    edit(lab)
    for _ in range(3):
        redo(lab)
    assert (titles(lab), first_t(lab.document)) == (["A", "B"], 99)
    assert answers(lab.document) == [("exercise-2", "60"), ("exercise-2", "3")]
    lab.undo()
    answer(lab, "4")
    assert not lab.window.menus.redo.isEnabled(), "it would overwrite the newer answer"


def test_undo_does_not_drop_recovered_work(lab, tmp_path):
    leave_a_copy(tmp_path)
    lab.window.files.start(tmp_path)
    lab.settle()
    lab.press("Recover it")
    lab.undo()
    autosave(lab)
    assert lab.document.model.target == "mpg"
    assert [open_project(copy).model.target for copy in copies(tmp_path)] == ["mpg"]


def test_answers_outlive_a_change_of_data_and_a_question_names_them(lab, folder):
    lab.go("practice", "exercises")
    answer(lab, "3")
    answer(lab, "60", 1)
    lab.window.menus.open_example("auto")  # a question would wait here for ever
    lab.settle()
    assert (lab.document.model.target, "60" in lab.text(lab.view.form)) == ("mpg", True)
    asked = answering(CANCEL)
    choose(lab, "New")
    assert asked == ["If you do not save, you will lose 2 practice answers."]


def test_a_change_of_data_asks_only_about_what_it_would_lose(lab, folder):
    add_scene(lab, "A")
    edit(lab)
    asked = answering(DISCARD)
    lab.press("Blank table")
    assert asked == ["If you do not save, you will lose your version of the table “H and T”."]
    assert titles(lab) == ["A"]


def test_answers_given_in_a_lesson_are_saved_and_shown_again(lab, path):
    start(lab, "exercises", "Exercise 3")
    answer(lab, "7")
    choose(lab, "Save")
    assert answers(open_project(path).document) == [("exercise-3", "7")]
    start(lab, "exercises", 0)
    start(lab, "exercises", "Exercise 3")
    assert "7" in lab.text(lab.view.form).split("\n")
    answer(lab, "8", 1)
    lab.undo()
    assert answers(lab.document) == answers(lab.workspace.own_work.document) == [("exercise-3", "7")]
    assert lab.workspace.stepped_aside


def test_a_half_typed_answer_is_kept_when_the_lesson_goes_on(lab):
    start(lab, "exercises", "Exercise 3")
    lab.view.form.focus_first()
    QTest.keyClicks(QApplication.focusWidget(), "7")
    start(lab, "model")
    assert answers(lab.workspace.own_work.document) == [("exercise-3", "7")]


def test_undo_says_what_it_undid_and_shows_where(lab):
    at(lab, 0, 0)
    command(lab, "Delete rows")
    lab.go("practice", "exercises")
    answer(lab, "3")
    lab.choose("Exercise", "exercise-4")
    lab.press("New variant")
    lab.undo()
    assert (banner(lab).split("\n")[0], lab.control("Exercise").value) == (
        "Undone: Answer a line.",
        "exercise-2",
    )
    lab.choose("Exercise", "exercise-3")
    assert lab.window.menus.redo.isEnabled(), "moving about leaves Redo alone"
    lab.undo()
    assert (lab.view.id, len(lab.document.table)) == ("table", 7)
    assert "Undone: Delete rows." in banner(lab)


def test_editing_a_scene_keeps_its_changed_screen(lab):
    add_scene(lab, "A")
    start(lab, OWN_LESSON)
    own = lab.window.own_lesson
    for degree, keep, expected in ((2, True, 2), (3, False, 2)):
        lab.window.model_bar.degree.choose(degree)
        lab.press("Edit the scene")
        assert (own.dialog.keep_screen.isVisible(), own.dialog.keep_screen.isChecked()) == (True, True)
        own.dialog.keep_screen.setChecked(keep)
        own.dialog.accept()
        assert own.scenes[0].document.model.degree == expected


def test_scenes_are_moved_removed_and_put_back_while_the_lesson_runs(lab):
    for title in "AB":
        add_scene(lab, title)
    start(lab, OWN_LESSON)
    lab.window.model_bar.degree.choose(2)
    lab.press("Move the scene down")
    assert (titles(lab), lab.window.lessons.index, lab.document.model.degree) == (["B", "A"], 1, 2)
    lab.press("Remove the scene")
    lab.undo()
    assert titles(lab) == ["B", "A"]


def test_a_table_that_was_changed_in_a_lesson_can_be_kept(lab):
    start(lab, "least-squares")
    edit(lab)
    lab.press("Back to my data")
    lab.press("Make it my data")
    assert (first_t(lab.document), lab.workspace.own_work.unsaved) == (99, True)


@pytest.mark.parametrize("choice", ["Keep both", "Replace the other version"])
def test_two_windows_that_save_one_project_are_told(lab, path, choice):
    choose(lab, "Save")
    other = Lab()
    try:
        open_file(other, path)
        edit(other, 2.0)
        choose(other, "Save")
    finally:
        other.close()
    edit(lab, 1.0)
    choose(lab, "Save")
    assert ("has changed on the disk" in banner(lab), first_t(open_project(path).document)) == (True, 2)
    lab.press(choice)
    saved = sorted(first_t(open_project(each).document) for each in path.parent.glob("*.reglab"))
    assert (saved, lab.workspace.own_work.unsaved) == ([1, 2] if choice == "Keep both" else [1], False)


@pytest.mark.parametrize("newer", [False, True])
def test_an_old_recovery_is_not_saved_over_a_newer_file(lab, folder, path, tmp_path, newer):
    choose(lab, "Save")
    edit(lab, 1.0)
    autosave(lab)
    (left := tmp_path / "left" / ("b" * 32)).mkdir(parents=True)
    (left / "work.reglab").write_bytes(copies(folder)[0].read_bytes())
    if newer:
        edit(lab, 2.0)
        choose(lab, "Save")
    later = Lab()
    try:
        later.window.files.start(left.parent)
        later.settle()
        later.press("Recover it")
        choose(later, "Save")
        assert ("Keep both" in banner(later), first_t(open_project(path).document)) == (newer, 1 + newer)
    finally:
        later.close()


def test_a_deleted_file_counts_as_unsaved_but_a_touched_one_does_not(lab, folder, path):
    edit(lab)
    choose(lab, "Save")
    os.utime(path, (0, 0))
    assert not lab.workspace.own_work.unsaved
    path.unlink()
    lab.window.files.recovery.beat()
    assert "•" in lab.window.windowTitle()
    answering(SAVE)
    assert lab.window.close()
    assert first_t(open_project(path).document) == 99


def test_the_offer_to_recover_stays_until_it_is_answered(lab, tmp_path, marks):
    leave_a_copy(tmp_path / "recovery")
    lab.window.files.start(tmp_path / "recovery")
    open_file(lab, marks)
    assert ("Recover it" in banner(lab), "Review…" in banner(lab)) == (True, True)
    start(lab, "model")
    lab.go("residuals")
    lab.press("Recover it")
    assert (lab.document.model.target, "Recover it" in banner(lab)) == ("mpg", False)


@pytest.mark.parametrize("lock", ["", "4321\nregression-lab\nlab-17\nanother-machine\nanother-boot\n"])
def test_another_machines_copy_is_offered_once_its_owner_has_gone_quiet(lab, tmp_path, lock):
    copy = leave_a_copy(tmp_path, lock)
    lab.window.files.start(tmp_path)
    assert banner(lab) == ""
    for each in tmp_path.glob("*.lock"):
        os.utime(each, (time.time() - 90,) * 2)
    lab.window.files.recovery.beat()
    lab.settle()
    assert all(time.time() - each.stat().st_mtime < 60 for each in tmp_path.glob("*.lock"))
    lab.press("Recover it")
    assert (lab.document.model.target, copy.exists()) == ("mpg", False)


def test_a_copy_that_was_taken_away_is_written_again(lab, folder):
    edit(lab)
    autosave(lab)
    copies(folder)[0].unlink()
    lab.window.files.recovery.beat()
    autosave(lab)
    assert [first_t(open_project(copy).document) for copy in copies(folder)] == [99]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_names_that_are_not_utf_8_are_saved_and_autosaved(lab, folder, marks, tmp_path):
    open_file(lab, marks.rename(tmp_path / os.fsdecode(b"caf\xe9.csv")))
    lab.window.files.saver.save_to(project := tmp_path / os.fsdecode(b"caf\xe9 100%41.reglab"))
    lab.settle()
    assert open_project(str(project)).table.title == "caf\ufffd.csv"
    lab.window.model_bar.degree.choose(2)
    autosave(lab)
    assert [open_project(copy).origin for copy in copies(folder)] == [str(project)]


def test_an_export_never_replaces_the_open_data_or_project(lab, marks, path, monkeypatch):
    open_file(lab, marks)
    choose(lab, "Save")
    os.link(marks, other_name := marks.with_name("the same.csv"))
    for target in (marks, other_name, path):
        before = target.read_bytes()
        export_table(lab, monkeypatch, target)
        lab.settle()
        assert (target.read_bytes(), "Nothing was exported" in banner(lab)) == (before, True)


@pytest.mark.parametrize("real", ["file", "auto"])
def test_a_click_on_real_data_selects_until_the_user_chooses_to_edit(lab, marks, real):
    open_file(lab, marks) if real == "file" else lab.open(real)
    table, plot = lab.document.table, lab.view.plot
    empty, point = ((1.5, 60), (2, 55)) if real == "file" else ((200, 40), (230, 16))
    lab.click(plot, *empty)
    lab.drag(plot, point, empty)
    assert lab.document.table is table
    lab.choose("A click", "add")
    lab.click(plot, *empty)
    assert len(lab.document.table) == len(table) + 1


@pytest.mark.parametrize(("choice", "closed"), [(SAVE, True), (CANCEL, False)])
def test_quit_asks_about_exports_which_all_finish(lab, tmp_path, monkeypatch, hold, choice, closed):
    from engine.export import predictions

    gate, files = hold(predictions, "write_table"), [tmp_path / f"{name}.csv" for name in "abc"]
    for file in files:
        export_table(lab, monkeypatch, file)
    asked = answering(choice)
    QTimer.singleShot(0, gate.set)
    assert lab.window.close() == closed
    assert asked == ["Regression Lab has not finished writing “a.csv”, writing “b.csv” and writing “c.csv”."]
    lab.settle()
    assert [file.exists() for file in files] == [True] * 3


def paste(lab, row, text):
    QApplication.clipboard().setText(text)
    lab.view.grid.go_to(row, 0)
    lab.view.commands.paste()


def column(lab):
    return lab.document.table.columns[0].values.tolist()


def test_pastes_typing_and_undo_keep_their_order(lab, hold):
    lab.open({"x": [1, 2, 3], "y": [2, 4, 6]})
    gate, grid = hold(commands, "pasted"), lab.view.grid
    paste(lab, 0, "10\n20")
    paste(lab, 1, "30\n40")
    grid.cells.setData(grid.cells.index(2, 0), "50")
    paste(lab, 0, "60\n70")
    lab.window.menus.undo.trigger()
    gate.set()
    lab.settle()
    assert column(lab) == [10, 30, 50]
    redo(lab)
    assert column(lab) == [60, 70, 50]


@pytest.mark.parametrize("kind", ["table", "project", "example"])
def test_opening_waits_for_a_slow_paste_while_the_window_takes_input(lab, hold, marks, path, kind):
    save_project(path, ProjectContents(open_example("auto")))
    lab.open({"x": [1, 2, 3], "y": [2, 4, 6]})
    gate, grid, edits = hold(commands, "pasted"), lab.view.grid, lab.window.workspace.edits
    paste(lab, 0, "10\n20")
    waits, loop, real = [], QEventLoop(), edits.at_the_end
    edits.at_the_end = lambda action: (real(action), waits.append(edits.busy), loop.quit())
    if kind == "example":
        lab.window.menus.open_example("auto")
    else:
        lab.window.files.open_path(marks if kind == "table" else path)
    QTimer.singleShot(10_000, loop.quit)
    loop.exec()
    assert (waits, column(lab)) == ([True], [1, 2, 3])
    grid.cells.setData(grid.cells.index(2, 0), "30")
    gate.set()
    lab.settle()
    assert lab.document.table.names != ["x", "y"]
    lab.undo()
    assert column(lab) == [10, 20, 30]


def test_a_paste_waits_for_the_copy_before_it(lab, hold):
    lab.open({"x": [1, 2, 3], "y": [2, 4, 6]})
    QApplication.clipboard().setText("99")
    gate, grid = hold(commands, "clip_as_text"), at(lab, 0, 0)
    lab.view.commands.copy()
    grid.go_to(2, 0)
    lab.view.commands.paste()
    gate.set()
    lab.settle()
    assert column(lab) == [1, 2, 1]


def test_what_is_typed_during_a_slow_deletion_finds_its_row_and_is_saved(lab, hold, path, monkeypatch):
    lab.open({"x": [1, 2, 3], "y": [2, 4, 6]})
    monkeypatch.setattr(commands, "_MANY_CELLS", 0)
    gate, grid = hold(commands, "delete_rows"), at(lab, 0, 0)
    lab.view.commands.actions["Delete rows"].trigger()
    grid.cells.setData(grid.cells.index(1, 0), "20")
    lab.window.files.saver.save()
    gate.set()
    lab.settle()
    assert column(lab) == open_project(path).table.column("x").values.tolist() == [20, 3]


def test_the_history_is_bounded_in_bytes(lab, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 90_000)
    lab.open({"x": np.arange(1000.0), "y": np.arange(1000.0) ** 2})  # 25 bytes a row
    for _ in range(8):
        at(lab, 0, 0)
        command(lab, "Delete rows")
    for _ in range(8):
        lab.undo()
    assert len(lab.document.table) == 1000 - 8 + 3


def test_a_column_past_the_limit_is_refused_when_it_is_computed(lab, path):
    lab.open({f"x{index}": [1, 2, 4] for index in range(limits.MAX_COLUMNS)}, target="x1", features=["x0"])
    lab.go("data", "columns").add_button.click()
    lab.settle()
    assert "limit of 5,000" in banner(lab)
    choose(lab, "Save")
    assert len(open_project(path).table.columns) == 5000


def test_a_scene_that_could_not_be_saved_is_refused(lab, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    add_scene(lab, "A")
    assert (titles(lab), "too large to save" in banner(lab)) == ([], True)


def test_a_second_blank_table_starts_afresh(lab):
    for first in (True, False):
        lab.go("data", "table")
        lab.press("Blank table")
        assert cursor(lab.view.grid) == (0, 0)
        paste(lab, 0, "1\t2\n2\t3\n3\t5")
        lab.settle()
        lab.view.grid.go_to(2, 1)
        lab.window.tabs["descent"].show_view("watch")
        lab.window.tab_widget.setCurrentIndex(2)
        lab.settle()
        if first:
            usual = lab.view.step
            lab.view.go_to_step(5)
    assert lab.view.step == usual != 5


def test_a_message_about_a_table_goes_with_it(lab):
    lab.open({"x": [9, 30, 150], "y": [2, 4, 6]})
    grid = at(lab, 0, 0)
    grid.cells.setData(grid.currentIndex(), "1,250")
    assert "1,250" in banner(lab)
    lab.open("auto")
    assert banner(lab) == ""


CLOSING = """
import time
from PySide6.QtCore import QTimer
from gui.startup import launch
from tests.lab import Lab

lab = Lab()
launch.open_window = lambda: lab.window
lab.window.files.start = lambda: None
lab.workspace.run("Fitting", lambda: time.sleep(600), print)
QTimer.singleShot(0, lab.window.close)
raise SystemExit(launch.window(None, None, (), None, False))
"""


def test_closing_does_not_wait_for_a_calculation_that_cannot_be_interrupted():
    subprocess.run([sys.executable, "-c", CLOSING], cwd=ROOT, check=True, timeout=120)


KILLED = """
import os, sys
from pathlib import Path
from engine.files import writing_whole

with writing_whole(Path(sys.argv[1])):
    os._exit(0)
"""


def test_a_killed_saves_draft_is_cleared_later(lab, path):
    for name in (path, path.with_name("other.reglab")):
        subprocess.run([sys.executable, "-c", KILLED, name], cwd=ROOT, check=True)
    choose(lab, "Save")
    (other,) = path.parent.glob(".*.part")  # its writer could still be at work
    os.utime(other, (0, 0))
    choose(lab, "Save")
    assert list(path.parent.iterdir()) == [path]


def test_a_script_opens_a_saved_project(lab, path):
    lab.open("exercise-2")
    add_scene(lab, "A")
    choose(lab, "Save")
    project = engine.open_project(path)
    assert (len(project.table), project.model.degree, len(project.scenes)) == (5, 1, 1)
    assert (project.fit().intercept, *project.fit().weights) == pytest.approx((47.7, 4.1))
