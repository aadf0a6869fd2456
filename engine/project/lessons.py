"""The bundled lessons, from `resources/lessons/`. The format is in `resources/docs/teaching.md`."""

import tomllib
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, TypeVar

import msgspec

import resources
from engine.data.generators import generate
from engine.data.recipe import Recipe
from engine.data.table import Table
from engine.document.document import Document, Scene, ViewState
from engine.document.examples import open_example
from engine.document.settings.tabs import TabSettings
from engine.errors import DataError
from engine.fitting.model import Model
from engine.project.facts import fill_in

Value = TypeVar("Value", Model, TabSettings)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    scenes: tuple[Scene, ...]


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


class _WrittenLesson(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    scenes: list[_WrittenScene]


@cache
def _written() -> dict[str, _WrittenLesson]:
    """Files are named like `03-by-hand.toml`: the place in the course, then the lesson's name."""
    return {
        path.stem.partition("-")[2]: msgspec.convert(tomllib.loads(path.read_text("utf-8")), _WrittenLesson)
        for path in sorted((resources.FOLDER / "lessons").glob("*.toml"))
    }


def lesson_titles() -> dict[str, str]:
    return {name: lesson.title for name, lesson in _written().items()}


def scene_titles(name: str) -> list[str]:
    return [scene.title for scene in _written()[name].scenes]


def check_lesson_name(name: str) -> None:
    if name not in _written():
        raise DataError(f"There is no lesson called “{name}”. The lessons are: {', '.join(_written())}.")


@cache
def open_lesson(name: str) -> Lesson:
    """A scene with no data or view of its own goes on from the one before."""
    check_lesson_name(name)
    scenes: list[Scene] = []
    for written in _written()[name].scenes:
        document = _document(written, scenes[-1].document if scenes else None)
        tab, view = written.view.split("/") if written.view else (scenes[-1].state.tab, scenes[-1].state.view)
        state = ViewState(tab, view, written.step, written.select)
        texts = [fill_in(text, document) for text in (written.note, written.question, written.answer)]
        scenes.append(Scene(written.title, document, state, texts[0], texts[1], texts[2], written.last_step))
    return Lesson(name, _written()[name].title, tuple(scenes))


def _document(written: _WrittenScene, document: Document | None) -> Document:
    if written.example:
        document = open_example(written.example)
    elif written.recipe:
        document = Document.of(generate(written.recipe))
    elif written.columns:
        document = Document.of(Table.from_columns(written.columns, written.title))
    if document is None:
        raise DataError(f"The first scene, “{written.title}”, has no data.")
    return replace(
        document,
        model=_amended(document.model, written.model),
        settings=_amended(document.settings, written.settings),
    )


def _amended(value: Value, changes: dict[str, Any]) -> Value:
    return msgspec.convert(_merged(asdict(value), changes), type(value))


def _merged(fields: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, so the text "null" stands for it."""
    for name, change in changes.items():
        if name not in fields:
            raise DataError(f"A lesson sets “{name}”, which is not one of {', '.join(fields)}.")
        nested = isinstance(change, dict) and isinstance(fields[name], dict)
        fields[name] = _merged(fields[name], change) if nested else None if change == "null" else change
    return fields
