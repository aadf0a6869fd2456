"""The handouts' worked examples and figures by their own words, from `resources/datasets/handout.toml`."""

import tomllib
from functools import cache
from typing import Any

import msgspec

import resources
from engine.data.generators import generate
from engine.data.recipe import Recipe
from engine.data.table import Table
from engine.document.amending import amended
from engine.document.document import Document, ViewState
from engine.document.examples import OPENING_EXAMPLE, open_example


class HandoutItem(msgspec.Struct, forbid_unknown_fields=True):
    """A worked example or a figure, and the screen that shows it. The fields are those of a scene."""

    title: str
    words: str
    view: str
    example: str = OPENING_EXAMPLE
    columns: dict[str, list[float]] = {}
    recipe: Recipe | None = None
    model: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    step: int | None = None

    @property
    def state(self) -> ViewState:
        tab, view = self.view.split("/")
        return ViewState(tab, view, self.step)

    def document(self) -> Document:
        if self.recipe:
            document = Document.of(generate(self.recipe))
        elif self.columns:
            document = Document.of(Table.from_columns(self.columns, self.title))
        else:
            document = open_example(self.example)
        return amended(document, self.model, self.settings)


class HandoutIndex(msgspec.Struct, forbid_unknown_fields=True):
    """The items by name, and the words that lead to each view."""

    views: dict[str, str]
    items: dict[str, HandoutItem]


@cache
def handout_index() -> HandoutIndex:
    text = (resources.FOLDER / "datasets" / "handout.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), HandoutIndex)
