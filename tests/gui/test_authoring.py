"""A lecturer's own lessons: writing, saving, presenting and printing them."""

import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from engine.document.document import Scene, ViewState
from engine.errors import DataError
from engine.project.file import ProjectContents, open_project, save_project
from engine.project.lessons import OWN_LESSON, open_lesson
from engine.project.words import read_words
from gui.lessons.pictures import picture_of, read_picture
from gui.theme import Theme
from tests.gui.test_classroom import DOWN, add_scene, press, start
from tests.gui.test_export import pdf_pages

RENT = {"area": [22, 30, 35, 41, 48, 55, 63, 70, 84], "rent": [410, 520, 505, 640, 690, 720, 860, 880, 1050]}
SLOPE, INTERCEPT = np.polyfit(RENT["area"], RENT["rent"], 1)


def picture_file(folder, width=640, height=400, name="flat.png"):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.magenta)
    image.setText("Place", "Home")
    image.save(str(folder / name))
    return folder / name


def write(lab, command, picture=None, end=None, **entries):
    """Fill in the form that the command opens: its fields by title, and its choices by their keys."""
    command()
    dialog = lab.window.own_lesson.dialog
    for name, value in entries.items():
        if name in dialog.fields:
            dialog.fields[name].setText(value)
        elif name == "lesson":
            dialog.lesson.setEditText(value)
        else:
            box = getattr(dialog, name)
            assert box.findData(value) >= 0
            box.setCurrentIndex(box.findData(value))
    if picture:
        dialog.add_picture(picture)
    if end:
        dialog.end.setValue(end)
    lab.settle()
    dialog.accept()
    lab.settle()


def write_six_scenes(lab, picture):
    own = lab.window.own_lesson
    lab.open(RENT)
    write(
        lab, own.add_lesson, lesson="Rents", Title="What does a flat cost?", Note="- Week 3\n- **Nine** flats"
    )
    write(lab, own.add_card, picture, Title="The street", Note="Rents run from $410 to $1050.")
    write(lab, own.add_card, Title="The line", Note="$\\hat{y} = {intercept:0} + {slope:1} x$\nfor {target}")
    lab.go("data", "table")
    write(lab, own.add, Title="The flats", Note="Each m² adds **{slope:2}**.", panel="plot")
    lab.go("least_squares", "by-hand", -1)
    write(
        lab,
        own.add,
        Title="By hand",
        Note="On paper.",
        Question="What is the intercept?",
        Answer="It is {intercept:1}.",
    )
    lab.go("regularization", "overfitting")
    write(lab, own.add, end=5, Title="Bend it", Note="Degree {degree}.", clicker="degree", panel="plot")


def test_six_scenes_are_written_saved_reopened_presented_and_printed(lab, tmp_path, monkeypatch):
    write_six_scenes(lab, picture_file(tmp_path))
    path, pdf = tmp_path / "rents.reglab", tmp_path / "rents.pdf"
    monkeypatch.setattr("gui.files.saver.ask_where_to_save", lambda *_: path)
    lab.window.files.saver.save()
    lab.settle()
    lab.window.files._new()
    lab.window.files.open_path(path)
    lab.window.set_theme(Theme(presenter=True))
    lab.settle()
    assert lab.window.lessons.lesson.title == "Rents"
    screens = []
    for _ in range(9):
        screens.append((lab.text(), lab.window.grab().toImage()))
        press(lab, DOWN)
    texts = [text.replace("\xa0", " ") for text, _ in screens]
    assert "Nine flats" in texts[0]
    assert screens[1][1].pixelColor(512, 560).name() == "#ff00ff"
    assert f"= {INTERCEPT:.0f} + {SLOPE:.1f} x\nfor rent" in texts[2]
    assert f"adds {SLOPE:.2f}." in texts[3]
    assert f"{INTERCEPT:.2f}"[:-1] not in texts[4]
    assert f"It is {INTERCEPT:.1f}." in texts[5]
    assert ("Degree 1." in texts[6], "Degree 5." in texts[8]) == (True, True)

    monkeypatch.setattr("gui.window.lessons_menu.ask_where_to_save", lambda *_: pdf)
    lab.window.menus.lessons.pdf.trigger()
    lab.settle()
    printed = ["".join(page.split()) for page in pdf_pages(pdf)]
    wanted = [
        "Week3",
        "$410to$1050",
        "Theline",
        f"{SLOPE:.2f}",
        f"Onpaper.Whatistheintercept?Itis{INTERCEPT:.1f}",
        "Degree5.",
    ]
    assert [words in text for words, text in zip(wanted, printed, strict=True)] == [True] * 6
    assert b" 640 " in subprocess.check_output(["pdfimages", "-list", "-f", "2", "-l", "2", pdf])


def test_a_project_holds_several_named_lessons(lab, tmp_path):
    own, player = lab.window.own_lesson, lab.window.lessons
    for title, lesson in (("A", "Week 1"), ("B", "Week 2"), ("C", "Week 1")):
        write(lab, own.add, Title=title, lesson=lesson)
    own.move_in_lesson(2, -1)
    own.rename_lesson("Week 2", "Week 1")
    save_project(
        path := tmp_path / "term.reglab", ProjectContents.of(lab.workspace.own_work.made, ViewState())
    )
    scenes = [(scene.lesson, scene.title) for scene in open_project(path).scenes]
    assert scenes == [("Week 1", "C"), ("Week 1 2", "B"), ("Week 1", "A")]
    lab.window.files.open_path(path)
    lab.settle()
    press(lab, DOWN)
    assert player.scene.title == "A"
    player.start_when_idle("Week 1 2")
    lab.settle()
    assert player.scene.title == "B"
    own.remove_lesson("Week 1 2")
    assert (own.titles, player.lesson.title) == (["Week 1"], "Week 1")


def test_a_bundled_lesson_is_copied_with_its_words_changed_and_saved(lab, tmp_path):
    start(lab, "model", "An outlier")
    lab.window.show_lessons(True)
    lab.press("Copy the lesson")
    own, player = lab.window.own_lesson, lab.window.lessons
    write(lab, lambda: own.edit(player.own_place), Note="Mine: {slope:1}.")
    assert "Mine: 1.0." in lab.window.note_bar.words.text()
    save_project(
        path := tmp_path / "copy.reglab", ProjectContents.of(lab.workspace.own_work.made, ViewState())
    )
    for copy, scene in zip(open_project(path).scenes, open_lesson("model").scenes, strict=True):
        for field in ("title", "question", "answer", "card", "panel", "sweep", "state", "last_step"):
            assert getattr(copy, field) == getattr(scene, field)
        assert (copy.then and copy.then.table.excluded.sum()) == (
            scene.then and scene.then.table.excluded.sum()
        )


def test_a_bundled_scene_is_copied_with_its_words(lab):
    start(lab, "least-squares", "A prediction")
    write(lab, lab.window.own_lesson.copy_scene)
    (copy,) = lab.window.own_lesson.scenes
    assert (copy.lesson, copy.answer, copy.last_step) == ("My lesson", "{prediction(0.7):2}.", 2)


def test_a_scenes_screen_is_replaced_and_its_words_stay(lab):
    add_scene(lab, "A")
    lab.open("auto")
    lab.go("residuals", "inspect")
    lab.window.own_lesson.replace_screen(0)
    start(lab, OWN_LESSON)
    assert (lab.view.id, lab.document.model.target) == ("inspect", "mpg")
    assert lab.window.note_bar.words.text() == "A. <i>mine</i>"


def test_the_screen_that_is_kept_for_the_answer_comes_with_the_last_press(lab):
    add_scene(lab, "A")
    start(lab, OWN_LESSON)
    lab.window.model_bar.degree.choose(3)
    lab.window.own_lesson.end_on_screen(0)
    lab.settle()
    assert lab.document.model.degree == 1
    press(lab, DOWN)
    assert lab.document.model.degree == 3


def test_bad_maths_and_a_bad_picture_show_as_words(lab):
    note = "$\\frac{$ and $\\color{nothing}x$ and $\\left($ 😀 $x^2$"
    lab.workspace.edit_scenes(
        "Add", (Scene("T", lab.document, ViewState(), note, card="text", picture=b"GIF"),)
    )
    start(lab, OWN_LESSON)
    lab.window.grab()
    assert "It is not a PNG or JPEG picture." in lab.text()


def test_a_picture_is_kept_small_and_without_its_notes(lab, tmp_path):
    kept = read_picture(picture_file(tmp_path, 4000, 1000, "wide.jpg"))
    assert picture_of(kept).size().toTuple() == (1920, 480)
    assert b"Home" not in kept + read_picture(picture_file(tmp_path))
    (tmp_path / "notes.png").write_text("words")
    with pytest.raises(DataError, match=r"“notes\.png” cannot be used\. It is not a PNG or JPEG"):
        read_picture(tmp_path / "notes.png")
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(30_000_001)
    with pytest.raises(DataError, match="larger than 30 MB"):
        read_picture(tmp_path / "huge.png")


def test_a_project_with_a_picture_past_the_limit_is_refused(lab, tmp_path):
    scene = Scene("T", lab.document, ViewState(), card="text", picture=bytes(5_000_001))
    save_project(path := tmp_path / "big.reglab", ProjectContents(lab.document, scenes=(scene, scene)))
    assert sum(name.startswith("pictures/") for name in zipfile.ZipFile(path).namelist()) == 1
    with pytest.raises(DataError, match="a picture is over 5 MB"):
        open_project(path)


def test_a_table_keeps_back_a_weight_that_is_asked_for_by_name(lab):
    area, rent = (np.array(RENT[name], float) for name in ("area", "rent"))
    floor = np.array([1, 4, 2, 2, 5, 1, 3, 6, 2.0])
    oracle = sm.OLS(rent, sm.add_constant(np.c_[floor, area])).fit()
    weight, error = f"{oracle.params[2]:.3f}", f"{oracle.bse[2]:.3f}"
    lab.open(RENT | {"floor": floor, "size (m²)": area}, target="rent", features=["floor", "size (m²)"])
    lab.go("inference", "weights")
    answer = "{weight(size (m²)):3} ± {standard_error(2):3}, {weight(0)} {weight(rooms)}"
    write(lab, lab.window.own_lesson.add, Question="And a square metre?", Answer=answer, clicker="")
    start(lab, OWN_LESSON)
    assert "size (m²)\t?\t?\t" in lab.text()
    assert weight not in lab.text()
    press(lab, DOWN)
    assert f"size (m²)\t{weight}\t{error}\t" in lab.text()
    assert f"{weight} ± {error}, ? ?" in lab.text().replace("\xa0", " ")


def test_the_lessons_of_a_format_2_project_play_to_their_end(lab):
    lab.window.files.open_path(Path(__file__).parents[1] / "fixtures" / "version-2.reglab")
    lab.settle()
    player, seen = lab.window.lessons, {}
    for _ in range(12):
        assert player.on_card or lab.view.result is not None
        seen[player.scene.title] = player.lesson.title
        press(lab, DOWN)
    assert list(seen.values()) == ["Groups"] * 3 + ["Curves and costs"] * 2
    assert lab.document.model.degree == 9


def test_a_negative_slot_in_maths_keeps_its_sign_close(lab):
    (line,) = read_words("$b_1 = {slope}$ or {slope}", lab.document)
    assert line.text == "b_1 = {-}15.526 or −15.526"
