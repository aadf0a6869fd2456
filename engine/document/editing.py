"""Edits of the table that the model and the settings must follow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.data.column import Kind
from engine.data.editing import insert_rows, rename_columns
from engine.data.entry import Clip, paste_clip
from engine.data.formula import Formula
from engine.data.kinds import changed_kind
from engine.data.table import Table
from engine.document.document import Document
from engine.document.first_model import first_model

# The fields of each tab's settings that name columns.
_COLUMN_SETTINGS = {
    "data": ("x", "column", "times", "pair"),
    "least_squares": ("feature", "my_line_columns", "values", "weights"),
    "descent": ("across", "up"),
    "residuals": ("column",),
    "regularization": ("pair",),
}


def edited(document: Document, table: Table) -> Document:
    """The model lets go of what it can no longer use: a column that is gone, or a target that is now text."""
    if document.model.target not in table.names and document.model.weighted:
        # The row weights described the spread of the old target.
        document = replace(document, model=document.model.unweighted())
    document = document.with_table(table)
    model, numeric = document.model, set(table.numeric_names)
    if model.target in numeric and model.row_weights in (None, *numeric):
        return document
    chosen = model if model.target in numeric else first_model(table)
    row_weights = model.row_weights if model.row_weights in numeric else None
    return document.with_model(target=chosen.target, features=chosen.features, row_weights=row_weights)


def renamed(document: Document, old: str, new: str) -> Document:
    return _following_names(document, rename_columns(document.table, {old: new}))


def pasted(document: Document, position: int, index: int, clip: Clip) -> tuple[Document, str]:
    """A table that had no rows gets its model as a newly opened one does."""
    table, note = paste_clip(document.table, position, index, clip)
    if len(document.table) == 0 and table.names != document.table.names:
        model = first_model(table)
        document = document.with_model(target=model.target, features=model.features)
        return edited(replace(document, table=table), table), note
    return edited(_following_names(document, table), table), note


def _following_names(document: Document, table: Table) -> Document:
    """For a table whose columns are where they were, some under new names."""
    only_moved = set(document.table.names) <= set(table.names)
    names = {} if only_moved else dict(zip(document.table.names, table.names, strict=False))

    model = _renaming(document.model, ("target", "features", "row_weights", "baselines"), names)
    document = replace(document, table=table, model=model)
    for tab, fields in _COLUMN_SETTINGS.items():
        document = document.with_settings(_renaming(getattr(document.settings, tab), fields, names))
    return document


def _renaming(choices: Any, fields: Sequence[str], names: Mapping[str, str]) -> Any:
    """Each field holds a name, several names, or (name, value) pairs."""

    def follow(item: Any) -> Any:
        return (follow(item[0]), item[1]) if isinstance(item, tuple) else names.get(item, item)

    values = {field: getattr(choices, field) for field in fields}
    changes = {f: tuple(map(follow, v)) if isinstance(v, tuple) else follow(v) for f, v in values.items()}
    return replace(choices, **changes)


def with_point_moved(document: Document, row_number: int, place: Mapping[str, float]) -> Document:
    """It moves only along the axes that are not computed. A date lands on a whole day."""
    table = document.table
    free = {name: value for name, value in place.items() if not table.column(name).formula} or place
    return document.with_table(table.with_values(row_number, _snapped(table, free)))


def with_point_added(document: Document, place: Mapping[str, float]) -> Document:
    table = insert_rows(document.table, len(document.table))
    return document.with_table(table.with_values(int(table.row_numbers[-1]), _snapped(table, place)))


def _snapped(table: Table, place: Mapping[str, float]) -> dict[str, float]:
    def in_days(name: str) -> bool:
        column = table.column(name)
        return column.kind == "date" and not (np.modf(column.values)[0] ** 2 > 0).any()

    return {name: round(value) if in_days(name) else value for name, value in place.items()}


def with_kind(document: Document, name: str, kind: Kind) -> Document:
    return edited(document, document.table.with_columns(changed_kind(document.table, name, kind)))


def with_computed(document: Document, formula: Formula) -> Document:
    """The new column becomes the one on show. The model is left as it is."""
    table, name = document.table.with_computed(formula)
    return replace(document, table=table).with_settings(replace(document.settings.data, column=name))


def with_feature(document: Document, name: str, used: bool) -> Document:
    others = [feature for feature in document.model.features if feature != name]
    return document.with_model(features=[*others, name] if used else others)


def with_baseline(document: Document, name: str, level: str) -> Document:
    return document.with_model(baselines=(*document.model.baselines, (name, level)))
