"""The bundled data sets and worked examples, listed in `resources/datasets/examples.toml`."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import msgspec

import resources
from engine.data.generators import generate
from engine.data.reading import read_table
from engine.data.recipe import Recipe
from engine.data.splits import Split
from engine.data.table import Table
from engine.document.document import Document
from engine.document.settings.tabs import TabSettings
from engine.fitting.model import Model

_FOLDER = resources.FOLDER / "datasets"
OPENING_EXAMPLE = "h-and-t"


@dataclass(frozen=True)
class Example:
    """A bundled data set with its model.

    Its data are typed `columns`, a bundled `file` or a `recipe`. A `group` puts it in the menu.
    """

    title: str
    model: Model
    group: str = ""
    credit: str = ""
    columns: dict[str, list[float]] = field(default_factory=dict)
    file: str = ""
    recipe: Recipe | None = None
    split: Split | None = None
    settings: dict[str, Any] = field(default_factory=dict)


@cache
def examples() -> dict[str, Example]:
    listing = tomllib.loads((_FOLDER / "examples.toml").read_text(encoding="utf-8"))
    return msgspec.convert(listing, dict[str, Example])


@cache
def open_example(name: str) -> Document:
    example = examples()[name]
    if example.recipe:
        table = generate(example.recipe)
    elif example.file:
        table = read_table(_FOLDER / example.file)
    else:
        table = Table.from_columns(example.columns)
    table = replace(table, title=example.title, credit=example.credit)
    others = [name for name in table.names if name != example.model.target]
    model = replace(example.model, features=example.model.features or others)
    document = Document(table, model, example.split, msgspec.convert(example.settings, TabSettings))
    return as_measured(document) if example.file else document


def as_measured(document: Document) -> Document:
    """For real data, in which a stray click must not make up a row or move one."""
    return document.with_settings(replace(document.settings.data, click="select"))
