import csv

import pytest
from PySide6.QtWidgets import QApplication

from engine.document.settings.homework import Homework, HomeworkQuestion
from engine.project.file import open_project
from engine.project.homework import save_homework
from engine.tabs.practice.homework import open_question
from gui.command import main
from gui.export.report_dialog import ReportDialog
from tests.gui.test_practice_tab import practise, type_in, verdicts
from tests.homework_class import answers_of, set_homework


def choosing(monkeypatch, **paths):
    for name, path in paths.items():
        module = "homework_bar" if name == "hand_in" else "worksheets"
        asks = {"open": "ask_what_to_open", "folder": "ask_for_folder"}.get(name, "ask_where_to_save")
        monkeypatch.setattr(f"gui.tabs.practice.{module}.{asks}", lambda *_, path=path: path)


def begin(lab, file):
    lab.window.files.open_path(file)
    lab.settle()
    assert "Type your name" in lab.text()
    type_in(lab, "Student One")
    type_in(lab, "s1")
    return lab.view.result.hand.homework


def test_from_setting_to_gradebook(lab, monkeypatch, tmp_path):
    file, folder = tmp_path / "week.homework", tmp_path / "in"
    folder.mkdir()
    choosing(monkeypatch, save=file, open=file, folder=folder, hand_in=folder / "s1.handin")
    lab.go("practice", "worksheets")
    lab.choose("Task", "homework")
    lab.control("Title").type_in("Week <3>")
    lab.control("Marks for Least squares by hand").type_in("14")
    lab.choose("A descent step", False)
    lab.choose("Show hints", False)
    assert "2 questions, for 24 marks" in lab.text()
    lab.press("Save the homework…")

    homework = begin(lab, file)
    assert "Question 1 of 2 (14 marks)" in lab.text()
    for text in answers_of(homework, "s1", "least-squares", 2).values():
        type_in(lab, text)
    assert verdicts(lab.view) == ["recorded"] * 7
    assert not any(word in lab.text(lab.view) for word in ("Hint", "Solution", "✓", "✗", "its tab"))
    assert lab.view.exercise.box.currentText() == "Week <3>: question 1 (answered)"
    lab.press("Next question")
    type_in(lab, answers_of(homework, "s1", "metrics", 0)["residual-1"], key=None)
    lab.press("Save to hand in…")
    assert "only 8 of 19" in lab.text()
    assert "The file to hand in is saved" in lab.text()
    lab.view.form.focus_first()
    type_in(lab, "1")
    assert "save to hand in again" in lab.text()

    lab.go("practice", "worksheets")
    lab.choose("Task", "marking")
    lab.press("Mark a folder…")
    assert "Marked 1 student. The mean is 12.8" in lab.text()
    choosing(monkeypatch, save=tmp_path / "marks.csv")
    lab.press("Save marks and feedback…")
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert list(row.values())[:6] == ["s1", "Student One", "12.83", "24", "12", "0.83"]


def test_marks_outlast_a_change_of_theme_and_feedback_has_the_plot(lab, monkeypatch, tmp_path):
    file, folder = tmp_path / "week.homework", tmp_path / "in"
    folder.mkdir()
    save_homework(file, Homework("Plots", (HomeworkQuestion("residual-plot", 3),)))
    choosing(monkeypatch, save=tmp_path / "a.csv", open=file, folder=folder, hand_in=folder / "s1.handin")
    begin(lab, file)
    lab.press("Ridge")  # never the remedy
    lab.press("Save to hand in…")
    lab.go("practice", "worksheets")
    lab.choose("Task", "marking")
    lab.press("Mark a folder…")
    lab.window.menus.dark.trigger()
    lab.settle()
    assert "Marked 1 student" in lab.text()
    lab.press("Save marks and feedback…")
    monkeypatch.setattr("gc.disable", lambda: None)
    assert main(["--mark", str(folder), "--homework", str(file), "--out", str(tmp_path / "b.csv")]) == 0
    for name in "ab":
        page = (tmp_path / f"{name}-feedback" / "s1 Student One feedback.html").read_text("utf-8")
        assert "data:image/svg+xml" in page
        assert "”, not “Ridge”." in page


def test_homework_in_progress_is_never_lost(lab, tmp_path):
    set_homework(file := tmp_path / "week.homework", marking=True)
    begin(lab, file)
    type_in(lab, "999")
    assert verdicts(lab.view)[0] == "wrong"
    assert "your answers to “Week 3”" in lab.workspace.losses
    lab.control("Student ID").type_in("s2")
    lab.settle()
    assert verdicts(lab.view)[0] == "blank"
    lab.control("Student ID").type_in("S1")
    lab.open("auto")
    lab.window.files.open_path(file)
    lab.settle()
    assert lab.view.form.rows["x-mean"].field.text() == "999"
    lab.window.files.saver.save_to(tmp_path / "mine.reglab")
    lab.settle()
    hand, _ = open_question(open_project(tmp_path / "mine.reglab").document.settings.practice)
    assert (hand.name, hand.answers["least-squares"]) == ("Student One", {"x-mean": "999"})


def test_the_list_shows_what_is_done_and_next_skips_it(lab):
    view = practise(lab, "exercise-2")
    type_in(lab, "3")
    assert view.exercise.box.currentText().endswith("(begun)")
    for text in ["60", "41", "10", "4.1", "47.7", "72.3"]:
        type_in(lab, text)
    assert view.exercise.box.currentText().startswith("✓ Exercise 2")
    assert "Solution hidden" in lab.text()
    lab.choose("Exercise", "exercise-1")
    lab.press("Next exercise")
    assert view.settings.exercise == "exercise-3"
    assert QApplication.focusWidget() is view.form.rows["error-1"].field


@pytest.mark.parametrize("task", ["paper", "homework", "marking"])
def test_worksheets_fit_half_a_screen(lab, task):
    view = lab.go("practice", "worksheets")
    lab.choose("Task", task)
    assert view.minimumSizeHint().width() <= 660


def export(lab, monkeypatch, path, title):
    monkeypatch.setattr("gui.export.menu.ask_where_to_save", lambda *_: path)
    menu = lab.window.menus.export
    menu.aboutToShow.emit()
    offered = {action.text().replace("&", ""): action for action in menu.actions() if action.isVisible()}
    offered[title].trigger()
    lab.settle()
    return offered


def test_practice_exports_its_answers_and_not_the_hidden_table(lab, monkeypatch, tmp_path):
    practise(lab, "exercise-2")
    type_in(lab, "3")
    type_in(lab, "75", key=None)
    offered = export(lab, monkeypatch, path := tmp_path / "a.html", "Answers and marks as HTML…")
    assert "Python script…" not in offered
    page = path.read_text("utf-8")
    assert all(text in page for text in ("✓ right", "✗ wrong", "n − 1 was used for n"))
    assert not any(text in page for text in ("15.526", "47.7"))


def test_a_report_takes_a_name_and_comments_which_are_kept(lab, monkeypatch, tmp_path):
    export(lab, monkeypatch, path := tmp_path / "r.html", "Report with your name and comments…")
    dialog = lab.window.findChild(ReportDialog)
    dialog.name.type_in("Student One")
    dialog.comments.setPlainText("T falls <b>as</b> H rises.")
    dialog.sections["working"].choose(False)
    lab.press("Save as HTML…")
    page = path.read_text("utf-8")
    assert all(text in page for text in ("Student One", "T falls &lt;b&gt;as", "The residuals"))
    assert "The working" not in page
    assert lab.workspace.losses == ["your comments for the report"]
