import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import resources
from engine.project.file import open_project
from engine.project.lessons import OWN_LESSON, scene_titles
from gui.theme import theme
from gui.window.help import PAGES, page_text

DOWN, UP = Qt.Key.Key_PageDown, Qt.Key.Key_PageUp


def press(lab, *keys):
    for key in keys:
        QTest.keyClick(lab.window, key)
        lab.settle()


def start(lab, name, index=0):
    """At a scene, by its place or its title."""
    index = scene_titles(name).index(index) if isinstance(index, str) else index
    lab.window.lessons.start(name, index)
    lab.settle()


def test_a_lesson_leaves_my_data_alone(lab):
    lab.open("auto", degree=2)
    lab.go("residuals", "influence")
    own = lab.document
    start(lab, "model")
    lab.window.model_bar.degree.choose(3)
    lab.press("Back to my data")
    assert (lab.document, lab.view.id, lab.window.lessons.lesson) == (own, "influence", None)
    assert not lab.window.note_bar.isVisible()


def test_the_answer_and_the_equation_wait_for_the_click(lab):
    start(lab, "least-squares", "A prediction")
    assert "10.75" not in lab.window.note_bar.words.text()
    assert lab.window.model_bar.equation.text() == ""
    press(lab, DOWN, DOWN)
    assert "10.75" in lab.window.note_bar.words.text()
    assert lab.window.model_bar.equation.text() == "T = 21.623 − 15.526·H"


def test_page_up_retraces_page_down_across_lessons(lab):
    start(lab, "derivation")
    player, trail = lab.window.lessons, []
    for _ in range(9):
        trail.append((player.lesson.name, player.index, player.revealed, player.step))
        press(lab, DOWN)
    assert player.lesson.name == "descent"
    for expected in reversed(trail):
        press(lab, UP)
        assert (player.lesson.name, player.index, player.revealed, player.step) == expected


def test_the_list_follows_the_handouts_sections_and_one_click_opens_a_scene(lab):
    lab.window.show_lessons(True)
    tree = lab.window.lesson_panel.tree
    lab.settle()
    section = tree.topLevelItem(3)
    assert section.text(0).split() == ["4", "Least", "squares"]
    assert [section.child(at).text(0) for at in range(2)] == ["Least squares by hand", "The derivation"]
    for item in (section, section.child(0).child(2)):
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())
        lab.settle()
    assert (lab.view.id, tree.currentItem().text(0)) == ("by-hand", "H and T")


def test_presenting_tucks_the_controls_away_and_one_key_resets(lab):
    lab.go("least_squares", "your-line")
    before = lab.document
    press(lab, Qt.Key.Key_F5)
    assert lab.window.isFullScreen()
    assert not lab.view.controls.isVisible()
    press(lab, Qt.Key.Key_C)
    assert lab.view.controls.isVisible()
    lab.window.model_bar.degree.choose(3)
    lab.view.setFocus()
    press(lab, Qt.Key.Key_R)
    assert lab.document == before
    press(lab, Qt.Key.Key_Escape)
    assert not theme().presenter
    assert lab.window.menuBar().isVisible()


def test_frozen_axes_stay_put_until_they_thaw(lab):
    plot = lab.view.plot
    top = plot.view_frame.top
    lab.window.menus.freeze.trigger()
    lab.workspace.edit("Move", lab.document.with_table(lab.document.table.with_values(1, {"T": 500})))
    lab.settle()
    assert plot.view_frame.top == top
    lab.window.menus.freeze.trigger()
    assert plot.view_frame.top > 500


def add_scene(lab, title):
    lab.window.own_lesson.add()
    dialog = lab.window.own_lesson.dialog
    dialog.fields["Title"].setText(title)
    dialog.fields["Note"].setText("<i>mine</i>")
    dialog.accept()
    lab.settle()


def test_a_lecturer_makes_a_lesson_from_two_data_sets_and_hands_it_out(lab, tmp_path, monkeypatch):
    lab.go("least_squares", "by-hand", 2)
    add_scene(lab, "First")
    lab.open("auto")
    lab.go("residuals", "inspect")
    add_scene(lab, "Second")
    path = tmp_path / "week 3.reglab"
    monkeypatch.setattr("gui.files.saver.ask_where_to_save", lambda *_: path)
    lab.window.files.saver.save()
    lab.settle()
    assert [scene.title for scene in open_project(path).scenes] == ["First", "Second"]

    lab.window.own_lesson.remove(0)
    lab.window.files.open_path(path)
    lab.settle()
    start(lab, OWN_LESSON)
    assert (lab.view.id, lab.view.step, lab.document.model.target) == ("by-hand", 2, "T")
    assert "<i>mine</i>" in lab.window.note_bar.words.text()


def test_f1_opens_the_manual_at_the_present_tab(lab):
    for tab in lab.window.tabs:
        lab.go(tab)
        lab.window.activateWindow()
        lab.settle()
        press(lab, Qt.Key.Key_F1)
        manual = lab.window.menus.manual
        assert manual.browser.toPlainText().startswith(
            lab.window.tab_widget.tabText(lab.window.tab_widget.currentIndex())
        )
        manual.close()


def test_the_manual_lists_every_page():
    assert set(PAGES) == {path.stem for path in (resources.FOLDER / "docs").glob("*.md")}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_between_pages_lead_somewhere(page):
    assert set(re.findall(r"\]\(([\w-]+)\.md", page_text(page))) <= set(PAGES)


def test_the_scripting_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", page_text("scripting"), re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("47.7 [4.1]\n[72.3]\n")
