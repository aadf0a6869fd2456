"""The whole course, played with the clicker alone."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.project.lessons import lesson_titles, open_lesson
from gui.theme import Theme
from tests.awkward import NOT_A_NUMBER

# Each worked example of the handouts: the lesson that reaches it, and figures as the handouts print them.
WORKED = {
    "H and T": (
        "least-squares",
        "5.15 71.403 49.458 3.9869 0.7357 10.2004 7.0655 0.5696 −3.0738 0.1980 −15.526 10.75",
    ),
    "H and T by descent": ("descent", "−15.526 21.623"),
    "H and T diverging": ("learning-rate", "1.289 0.361"),
    "One step": ("descent", "9.33 −9.33 0.933 0.4 1.88 1.351 0.573 0.40"),
    "Two points": ("descent", "0.5 0.3 0.8 1.3 2.1825 0.225"),
    "All the metrics": ("metrics", "−2.6 3.8 −2.8 30.40 36.80 6.08 2.47 2.16 0.174 −0.10"),
    "Errors that cancel": ("cost", "11 17 −3 −1 2.24"),
    "House price": ("multiple", "180 60 −20 270"),
    "Dot product": ("multiple", "8 −3 10"),
    "Penalties": ("regularization", "66.5 51"),
    "Diabetes lab": ("choosing", "45.1 56.4 0.359 44.6 56.0 0.369 48.3 59.9 0.278 0.354 0.355 0.329"),
    "Exercise 1": ("exercises", "6.638 27.06 7.704 3.524 12.549 2.186 0.244 0.494 0.429 0.920 28.35"),
    "Exercise 2": ("exercises", "47.7 4.1 72.3"),
    "Exercise 3": ("exercises", "3.25 −2.5 1.4 0.25 1.41"),
    "Exercise 4": ("exercises", "0.785 0.725"),
}
WORDS = {"exercises": ["equal variance", "robust standard errors", "lasso", "ridge", "constant"]}


def click(lab, key=Qt.Key.Key_PageDown):
    QTest.keyClick(lab.window, key)
    lab.settle()


def place(lab):
    player = lab.window.lessons
    return player.lesson.name, player.index, player.revealed, lab.view.step


def is_shown(printed, numbers):
    """Whether the screen had this figure, to at least the digits that the handout prints."""
    places = len(printed.partition(".")[2])
    return any(
        abs(number - float(printed.replace("−", "-"))) <= 0.5000001 * 10**-places for number in numbers
    )


@pytest.mark.parametrize("name", lesson_titles())
def test_page_down_plays_every_scene_and_reaches_the_worked_numbers(lab, name):
    lab.window.set_theme(Theme(presenter=True))
    lab.window.lessons.start(name)
    lab.settle()
    scenes, seen, text, before = open_lesson(name).scenes, set(), "", None
    while place(lab) != before and place(lab)[0] == name:
        before = place(lab)
        scene = scenes[before[1]]
        seen.add(before[1])
        assert (lab.window.tab.id, lab.view.id) == (scene.state.tab, scene.state.view)
        assert lab.view.result is not None, lab.view.notice.label.text()
        assert lab.window.grab().size().toTuple() == (1024, 768), scene.title
        text += "\n" + lab.text()
        click(lab)
    assert seen == set(range(len(scenes)))
    assert not NOT_A_NUMBER.search(text)
    numbers = {float(found.replace("−", "-")) for found in re.findall(r"−?\d+(?:\.\d+)?", text)}
    for example, (lesson, figures) in WORKED.items():
        if lesson == name:
            assert [figure for figure in figures.split() if not is_shown(figure, numbers)] == [], example
    assert [word for word in WORDS.get(name, []) if word not in text.lower()] == []


def test_every_worked_example_has_a_lesson():
    assert {lesson for lesson, _ in WORKED.values()} <= set(lesson_titles())


@pytest.mark.parametrize("name", lesson_titles())
def test_no_slot_is_left_unfilled(name):
    for scene in open_lesson(name).scenes:
        assert "{" not in scene.note + scene.question + scene.answer
        assert bool(scene.question) == bool(scene.answer)
