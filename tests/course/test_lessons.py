"""The whole course, played with the clicker alone."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.project.changes import at_ending
from engine.project.lessons import lesson_titles, lessons_by_section, open_lesson
from engine.project.words import SceneWords, plain_text
from gui.lessons.solo import panels_of
from gui.theme import Theme
from gui.widgets.typeset import typeset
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


# What a view says once it has judged. None of it may stand over an open question.
VERDICTS = re.compile(
    r"converged|unfinished|diverged|crawling|overshooting|about right|violated|none found|worth a look"
    r"|extrapolating|overfitting|underfitting|: real|at zero|best:|solution",
    re.IGNORECASE,
)
NUMBER = re.compile(r"−?\d+(?:\.\d+)?")


def click(lab, key=Qt.Key.Key_PageDown):
    QTest.keyClick(lab.window, key)
    lab.settle()


def numbers_in(text):
    return {float(found.replace("−", "-")) for found in NUMBER.findall(text)}


def is_shown(printed, numbers):
    """Whether the screen had this figure, to at least the digits that the handout prints."""
    places = len(printed.partition(".")[2])
    return any(
        abs(number - float(printed.replace("−", "-"))) <= 0.5000001 * 10**-places for number in numbers
    )


def picture(lab):
    return lab.window.grab().toImage()


def check_open_question(lab, scene):
    """The answer is worked out here for the scene's end, so a figure that is known only then counts too."""
    words = SceneWords.of(scene, at_ending(scene.document, scene))
    answer, asked, screen = plain_text(words.answer), plain_text(words.question), lab.text()
    screen = screen.replace("\xa0", " ")
    assert asked in screen
    assert answer.splitlines()[0] not in screen
    secrets = [each for each in NUMBER.findall(answer) if len(each.strip("−")) > 2 and each not in asked]
    assert [each for each in secrets if is_shown(each, numbers_in(screen))] == [], scene.title
    if not scene.card:
        assert VERDICTS.findall(lab.text(lab.view)) == [], scene.title
        assert not lab.view.sentence.isVisible()


def check_scene(lab, scene):
    assert lab.window.size().toTuple() == (1024, 768), scene.title
    said = lab.text(lab.window.card if scene.card else lab.window.note_bar)
    assert not re.search(r"\*\*|\$|…|\{\w+(\(.*\))?:\d\}|[ (]\?", said), said
    if scene.card:
        assert not lab.window.tab_widget.isVisible()
        return
    assert (lab.window.tab.id, lab.view.id) == (scene.state.tab, scene.state.view)
    assert lab.view.result is not None, lab.view.notice.label.text()
    if scene.panel:
        (panel,) = panels_of(lab.view).values()
        assert panel.width() > 900, scene.title


@pytest.mark.parametrize("name", lesson_titles())
def test_every_press_changes_the_screen_and_no_answer_comes_early(lab, name):
    lab.window.set_theme(Theme(presenter=True))
    player, scenes, seen, text = lab.window.lessons, open_lesson(name).scenes, set(), ""
    player.start(name)
    lab.settle()
    before = None
    while True:
        scene = player.scene
        now = picture(lab)
        assert now != before, f"A press changed nothing in “{scene.title}”"
        check_scene(lab, scene)
        if scene.answer and not player.revealed:
            check_open_question(lab, scene)
        seen.add(player.index)
        before, text = now, f"{text}\n{lab.text()}"
        if scene is scenes[-1]:
            break
        moves = (scene.play or scene.sweep) and not player.revealed
        step, document, view = lab.view.step, lab.document, lab.view
        click(lab)
        if moves:
            assert player.moving or player.revealed, scene.title
            if player.moving:
                click(lab)  # to the end of the movement
            assert (view.step, lab.document) != (step, document), scene.title
    assert seen == set(range(len(scenes)))
    assert not NOT_A_NUMBER.search(text)
    numbers = numbers_in(text)
    for example, (lesson, figures) in WORKED.items():
        if lesson == name:
            assert [figure for figure in figures.split() if not is_shown(figure, numbers)] == [], example
    assert [word for word in WORDS.get(name, []) if word not in text.lower()] == []


def test_every_worked_example_has_a_lesson():
    assert {lesson for lesson, _ in WORKED.values()} <= set(lesson_titles())


@pytest.mark.parametrize("name", lesson_titles())
def test_a_lesson_has_a_title_card_a_recap_and_an_answer_to_each_question(name):
    scenes = open_lesson(name).scenes
    assert (scenes[0].card, scenes[-1].card, scenes[-1].title) == ("title", "text", "Recap")
    for scene in scenes:
        assert bool(scene.question) == bool(scene.answer)
        for line in (*(words := SceneWords.of(scene, scene.document)).note, *words.question, *words.answer):
            for span in line.spans:
                assert typeset(span.text, Theme()).width > 0 if span.maths else "{" not in span.text


def test_the_released_names_and_every_section_of_the_handout_have_a_lesson():
    released = (
        "model cost least-squares derivation descent learning-rate multiple metrics assumptions polynomials "
        "regularization choosing exercises"
    )
    assert [name for name in lesson_titles() if name in released.split()] == released.split()
    assert [heading.split()[0] for heading in lessons_by_section()][:12] == [
        *map(str, range(1, 11)),
        "Python",
        "Exercises",
    ]
