"""Lessons: the bundled ones, from `resources/lessons/`, and a project's own.

The format is in `resources/docs/teaching.md`.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import msgspec

import resources
from engine.data.generators import generate
from engine.data.recipe import Recipe
from engine.data.table import Table
from engine.document.amending import amended
from engine.document.document import CardKind, Document, Scene, Sweep, ViewState
from engine.document.examples import OPENING_EXAMPLE, open_example
from engine.errors import DataError
from engine.project.changes import at_ending

OWN_LESSON = ""  # the name of any lesson that is kept in the user's project

_AS_WRITTEN = ("title", "note", "question", "answer", "last_step", "card", "panel", "play", "sweep", "keep")

SECTIONS = {
    "1": "1  What regression is",
    "2": "2  The simple model",
    "3": "3  Model, loss, cost",
    "4": "4  Least squares",
    "5": "5  Gradient descent",
    "6": "6  Multiple regression",
    "7": "7  How good is the fit",
    "8": "8  Assumptions",
    "9": "9  Polynomials and overfitting",
    "10": "10  Ridge and lasso",
    "lab": "Python lab",
    "exercises": "Exercises 1 to 6",
    "reading": "The assigned reading",
}


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    scenes: tuple[Scene, ...]


class _WrittenChange(msgspec.Struct, forbid_unknown_fields=True):
    model: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    exclude: tuple[int, ...] = ()
    only: dict[str, tuple[float, float]] = {}


class _WrittenScene(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    view: str = ""
    example: str = ""
    columns: dict[str, list[float]] = {}
    recipe: Recipe | None = None
    model: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    step: int | None = None
    last_step: int | None = None
    select: tuple[int, ...] = ()
    note: str = ""
    question: str = ""
    answer: str = ""
    card: CardKind = ""
    panel: str = ""
    play: bool = False
    sweep: Sweep | None = None
    then: _WrittenChange | None = None
    keep: tuple[Literal["labels", "legend"], ...] = ()


class _WrittenLesson(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    section: str
    scenes: list[_WrittenScene]


@cache
def _written() -> dict[str, _WrittenLesson]:
    """In the order of their sections, then of their files, which are named like `03-least-squares.toml`."""
    lessons = {
        path.stem.partition("-")[2]: msgspec.convert(tomllib.loads(path.read_text("utf-8")), _WrittenLesson)
        for path in sorted((resources.FOLDER / "lessons").glob("*.toml"))
    }
    return dict(sorted(lessons.items(), key=lambda named: list(SECTIONS).index(named[1].section)))


def lesson_titles() -> dict[str, str]:
    return {name: lesson.title for name, lesson in _written().items()}


def lessons_by_section() -> dict[str, list[str]]:
    """The names of the lessons under each of the handout's headings."""
    sections: dict[str, list[str]] = {}
    for name, lesson in _written().items():
        sections.setdefault(SECTIONS[lesson.section], []).append(name)
    return sections


def section_of(lesson: Lesson) -> str:
    """The heading that a bundled lesson stands under. Empty for a project's own."""
    return SECTIONS[_written()[lesson.name].section] if lesson.name in _written() else ""


def own_lessons(scenes: Sequence[Scene]) -> list[Lesson]:
    """A project's scenes, by the lesson that each is in."""
    titles = dict.fromkeys(scene.lesson for scene in scenes)
    return [Lesson(OWN_LESSON, title, tuple(s for s in scenes if s.lesson == title)) for title in titles]


def find_lesson(name: str | None, scenes: Sequence[Scene]) -> Lesson:
    """A project's by its title, or else a bundled one by its name. With no name, the project's first."""
    own = own_lessons(scenes)
    if found := next((lesson for lesson in own if name in (None, lesson.title)), None):
        return found
    if name is None:
        raise DataError("Give a project that holds a lesson, or name one of the course with --lesson.")
    check_lesson_name(name, [lesson.title for lesson in own])
    return open_lesson(name)


def scene_titles(name: str) -> list[str]:
    return [scene.title for scene in _written()[name].scenes]


def check_lesson_name(name: str, others: Sequence[str] = ()) -> None:
    if name not in _written():
        names = ", ".join([*others, *_written()])
        raise DataError(f"There is no lesson called “{name}”. The lessons are: {names}.")


@cache
def open_lesson(name: str) -> Lesson:
    """A scene with no data or view of its own goes on from where the one before ended."""
    check_lesson_name(name)
    lesson, scenes = _written()[name], []
    document, view = open_example(OPENING_EXAMPLE), "data/table"
    for written in lesson.scenes:
        document = _changed(_data(written) or document, _WrittenChange(written.model, written.settings))
        view = written.view or view
        tab, view_id = view.split("/")
        state = ViewState(tab, view_id, written.step, written.select)
        then = _changed(document, written.then) if written.then else None
        copied = {field: getattr(written, field) for field in _AS_WRITTEN}
        scenes.append(Scene(document=document, state=state, lesson=lesson.title, then=then, **copied))
        document = at_ending(document, scenes[-1])
    return Lesson(name, lesson.title, tuple(scenes))


def _data(written: _WrittenScene) -> Document | None:
    if written.example:
        return open_example(written.example)
    if written.recipe:
        return Document.of(generate(written.recipe))
    return Document.of(Table.from_columns(written.columns, written.title)) if written.columns else None


def _changed(document: Document, change: _WrittenChange) -> Document:
    table, left_out = document.table, list(change.exclude)
    for name, (low, high) in change.only.items():
        values = table.column(name).values
        left_out += table.row_numbers[~((low <= values) & (values <= high))].tolist()
    document = amended(document, change.model, change.settings)
    return document.with_table(table.with_excluded(left_out)) if left_out else document
