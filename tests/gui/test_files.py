import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QTableView

from engine.document.document import Scene, ViewState
from engine.document.examples import open_example
from engine.document.settings.descent import DescentSettings
from engine.project.file import ProjectContents, open_project, save_project
from gui.files import saver
from gui.files.recent import recent_files
from gui.startup.faults import report_faults
from tests.lab import Lab

SAVE, DISCARD, CANCEL = (getattr(QMessageBox.StandardButton, name) for name in ("Save", "Discard", "Cancel"))


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The file that the user picks, whenever they are asked."""
    path = tmp_path / "week 3 & 4.reglab"
    monkeypatch.setattr(saver, "ask_where_to_save", lambda *_: path)
    return path


def file_menu(lab):
    menu = lab.window.menuBar().actions()[0].menu()
    menu.aboutToShow.emit()
    return {action.text().replace("&", ""): action for action in menu.actions() if action.isVisible()}


def choose(lab, text):
    file_menu(lab)[text].trigger()
    lab.settle()


def edit(lab, value=99.0):
    lab.workspace.edit("Edit", lab.document.with_table(lab.document.table.with_values(1, {"T": value})))
    lab.settle()


def first_t(document):
    return document.table.column("T").values[0]


def answering(choice):
    """Press this button when the question comes up. The list then holds the question."""
    asked = []

    def answer():
        box = QApplication.activeModalWidget()
        asked.append(box.text())
        box.button(choice).click()

    QTimer.singleShot(0, answer)
    return asked


def banner(lab):
    return lab.text(lab.window.banner)


def test_a_saved_project_comes_back_with_its_view_settings_and_scenes(lab, path):
    edit(lab)
    lab.workspace.edit("Rate", lab.document.with_settings(DescentSettings(learning_rate=0.25)))
    lab.workspace.select([2, 5])
    lab.go("least_squares", list(lab.window.tabs["least_squares"].view_types)[-1])
    state = lab.window.state()
    lab.workspace.edit_scenes("Add", (Scene("Cars", open_example("auto"), ViewState("residuals")),))
    assert "•" in lab.window.windowTitle()
    choose(lab, "Save")
    assert lab.window.windowTitle() == "week 3 & 4.reglab – Regression Lab"
    choose(lab, "New")
    assert (lab.window.tab.id, lab.workspace.own_work.scenes) == ("data", ())
    recent = file_menu(lab)["Open recent"].menu().actions()[0]
    assert "week 3 && 4.reglab" in recent.text()
    recent.trigger()
    lab.settle()
    assert lab.window.lessons.scene.title == "Cars"
    lab.press("Back to my data")
    assert (first_t(lab.document), lab.document.settings.descent.learning_rate) == (99, 0.25)
    assert lab.window.state() == state
    assert [scene.title for scene in lab.workspace.own_work.scenes] == ["Cars"]
    assert not lab.workspace.own_work.unsaved
    lab.undo()
    assert lab.workspace.own_work.project.path is None


def test_a_cell_that_is_still_being_typed_is_saved(lab, path):
    grid = next(grid for grid in lab.go("data", "table").findChildren(QTableView) if grid.isVisible())
    grid.setFocus()
    grid.setCurrentIndex(grid.model().index(0, 1))
    QTest.keyClicks(grid, "4")
    QTest.keyClicks(QApplication.focusWidget(), "2")
    choose(lab, "Save")
    assert first_t(open_project(path).document) == 42


def test_the_version_1_project_shows_each_of_its_scenes(lab):
    lab.window.files.open_path(Path(__file__).parents[1] / "fixtures" / "version-1.reglab")
    lab.settle()
    assert lab.window.lessons.own_place == 0
    lab.press("Back to my data")
    assert (lab.window.tab.id, lab.view.id, lab.view.result is not None) == ("least_squares", "metrics", True)
    for scene in lab.workspace.own_work.scenes:
        lab.workspace.step_aside(scene.document)
        assert lab.go(scene.state.tab, scene.state.view).result is not None


def test_saving_during_a_lesson_saves_the_users_own_work(lab, path):
    edit(lab)
    state = lab.window.state()
    lab.workspace.step_aside(open_example("auto"))
    lab.go("residuals")
    choose(lab, "Save")
    assert (first_t(open_project(path).document), open_project(path).state) == (99, state)
    assert "your own work" in banner(lab)


def test_the_window_works_during_a_save_and_later_edits_stay_unsaved(lab, path, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(saver, "save_project", lambda *given: disk.wait(20) and save_project(*given))
    edit(lab, 1.0)
    lab.window.files.saver.save()
    lab.workspace.edit("Edit", lab.document.with_model(degree=2))
    assert not path.exists()
    disk.set()
    lab.settle()
    assert (open_project(path).document.model.degree, lab.workspace.own_work.unsaved) == (1, True)


@pytest.mark.parametrize(("choice", "replaced"), [(SAVE, True), (DISCARD, True), (CANCEL, False)])
def test_unsaved_work_is_asked_about_before_it_is_replaced(lab, path, tmp_path, choice, replaced):
    lab.window.files.start(tmp_path / "recovery")
    edit(lab)
    asked = answering(choice)
    choose(lab, "New")
    assert asked == ["If you do not save, you will lose your version of the table “H and T”."]
    assert ("T" not in lab.document.table.names, path.exists()) == (replaced, choice == SAVE)


def test_a_save_that_fails_keeps_the_window_open_and_names_the_cause(lab, tmp_path, monkeypatch):
    assert lab.window.files.may_close()
    monkeypatch.setattr(saver, "ask_where_to_save", lambda *_: tmp_path / "unplugged" / "work.reglab")
    edit(lab)
    answering(SAVE)
    assert not lab.window.close()
    assert "no such file or directory" in banner(lab)
    assert (first_t(lab.document), lab.workspace.own_work.unsaved) == (99, True)


def test_a_project_is_never_saved_over_a_data_file(lab, tmp_path, monkeypatch):
    (data := tmp_path / "marks.csv").write_text("x,y\n")
    monkeypatch.setattr(saver, "ask_where_to_save", lambda *_: data)
    choose(lab, "Save as…")
    assert (data.read_text(), "must end in .reglab" in banner(lab)) == ("x,y\n", True)


def test_a_damaged_project_leaves_the_open_work_alone(lab, path):
    save_project(path, ProjectContents(open_example("auto")))
    path.write_bytes(path.read_bytes()[:-30])
    before = lab.document
    lab.window.files.open_path(path)
    lab.settle()
    assert (lab.document is before, "cut short" in banner(lab), recent_files()) == (True, True, [])


def test_a_project_opens_with_the_columns_that_the_command_line_names(lab, path):
    save_project(path, ProjectContents(open_example("auto"), ViewState("a later tab", "a later view", 99)))
    lab.window.files.open_path(path, "weight", ["year"])
    lab.settle()
    assert lab.document.model.columns == ("weight", "year")


def drop(lab, *urls):
    data = QMimeData()
    data.setUrls(urls)
    given = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(500, 400), *given, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(lab.window.windowHandle(), event)
    lab.settle()
    return event.isAccepted() and event.dropAction()


def test_a_dropped_file_opens_and_is_not_moved(lab, tmp_path):
    (table := tmp_path / "marks.csv").write_text("hours,score\n1,52\n2,55\n3,61\n")
    assert not drop(lab, QUrl("mailto:"))
    assert drop(lab, QUrl.fromLocalFile(table)) == Qt.DropAction.CopyAction
    assert (lab.document.table.names, recent_files()) == (["hours", "score"], [table])
    drop(lab, QUrl.fromLocalFile(table), QUrl.fromLocalFile(tmp_path / "other.csv"))
    assert "one at a time" in banner(lab)


def copies(folder):
    return list(folder.glob("*/*.reglab"))


def autosave(lab):
    lab.window.files.recovery.autosave()
    lab.settle()


KILLED = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from tests.lab import Lab

lab = Lab()
lab.window.files.start(Path(sys.argv[1]))
lab.window.files.saver.save_to(Path(sys.argv[2]))
lab.settle()
lab.workspace.edit("Edit", lab.document.with_table(lab.document.table.with_values(1, {"T": 99.0})))
lab.workspace.step_aside(lab.document.with_model(degree=5))
QApplication.exec()
"""


def test_work_is_recovered_after_the_program_is_killed(lab, qtbot, tmp_path, path):
    folder, root = tmp_path / "recovery", Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", KILLED, folder, path], cwd=root) as program:
        try:
            qtbot.waitUntil(lambda: bool(copies(folder)) or program.poll() is not None, timeout=120_000)
            lab.window.files.start(folder)
            assert banner(lab) == "", "a running program's copy is its own"
        finally:
            program.kill()
    (left,) = copies(folder)
    later = Lab()
    try:
        later.window.files.start(folder)
        assert "Recover unsaved work" in file_menu(later)
        later.press("Recover it")
        assert (first_t(later.document), later.document.model.degree) == (99, 1)
        assert later.window.windowTitle() == f"{path.name} • – Regression Lab"
        (own,) = copies(folder)
        assert own != left
        assert first_t(open_project(path).document) == 7.33
    finally:
        later.close()
    assert not copies(folder)


def test_two_programs_keep_their_own_copies_and_only_while_unsaved(lab, tmp_path, path):
    folder, other = tmp_path / "recovery", Lab()
    try:
        for each, value in ((lab, 1.0), (other, 2.0)):
            each.window.files.start(folder)
            edit(each, value)
            autosave(each)
        assert sorted(first_t(open_project(copy).document) for copy in copies(folder)) == [1, 2]
    finally:
        other.close()
    assert [first_t(open_project(copy).document) for copy in copies(folder)] == [1]
    choose(lab, "Save")
    autosave(lab)
    assert not copies(folder)


def test_left_work_waits_until_it_is_recovered_or_discarded(lab, tmp_path):
    (copy := tmp_path / ("a" * 32) / "work.reglab").parent.mkdir()
    copy.write_bytes(b"PK damaged")
    earlier = Lab()
    earlier.window.files.start(tmp_path)
    earlier.close()
    lab.window.files.start(tmp_path)
    lab.press("Recover it")
    assert "could not be recovered" in banner(lab)
    lab.press("Discard it")
    assert not copy.parent.exists()
    assert "Recover unsaved work" not in file_menu(lab)


def test_autosave_says_once_that_it_cannot_work(lab, tmp_path):
    (blocked := tmp_path / "a file").touch()
    lab.window.files.start(blocked / "recovery")
    edit(lab)
    autosave(lab)
    assert "Autosave is not working" in banner(lab)
    lab.press("Dismiss the message")
    autosave(lab)
    assert banner(lab) == ""


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["window", "worker", "thread"])
def test_a_fault_is_logged_and_reported_and_the_work_survives(lab, tmp_path, path, monkeypatch, where):
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    report_faults(lab.workspace, log := tmp_path / "logs" / "faults.log")
    edit(lab)

    def fault():
        return 1 / 0

    for _ in range(2):
        if where == "thread":
            (thread := threading.Thread(target=fault)).start()
            thread.join()
        else:
            QTimer.singleShot(0, fault if where == "window" else lambda: lab.workspace.run("x", fault, print))
        lab.settle()
        assert "Your work is safe" in banner(lab)
    assert log.read_text().count("ZeroDivisionError") == 1
    choose(lab, "Save")
    assert first_t(open_project(path).document) == 99
