"""Edits of the table that the model and the settings must follow."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from engine.data.column import Kind
from engine.data.editing import insert_rows, rename_columns
from engine.data.entry import Clip, paste_clip
from engine.data.formula import Formula
from engine.data.kinds import changed_kind
from engine.data.table import Table
from engine.document.document import Document
from engine.document.first_model import first_model, is_id
from engine.document.renaming import following_names
from engine.fitting.model import Model
from engine.numbers import listed_names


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
    return following_names(document, rename_columns(document.table, {old: new}))


def pasted(document: Document, position: int, index: int, clip: Clip) -> tuple[Document, str]:
    """A table that had no rows gets its model as a newly opened one does."""
    table, note = paste_clip(document.table, position, index, clip)
    if len(document.table) == 0 and table.names != document.table.names:
        model = first_model(table)
        document = document.with_model(target=model.target, features=model.features)
        return edited(replace(document, table=table), table), note
    return edited(following_names(document, table), table), note


def what_became_of_model(before: Document, after: Document) -> str:
    """A sentence on what deleting columns did to the model, or nothing if it used none of them."""
    old, new, left = before.model, after.model, set(after.table.names)
    used = before.table.lineage(set(old.columns) & set(before.table.names))
    if not (gone := [name for name in before.table.names if name in used and name not in left]):
        return ""
    if not (new.target and new.features):
        now = "There is no model now."
    elif new.columns == old.columns:
        fixed = [name for name in used if name in left and set(before.table.parents(name)) - left]
        now = f"It keeps {listed_names(fixed)}, now as ordinary numbers."
    else:
        unweighted = ", with no row weights" * (old.weighted and not new.weighted)
        now = f"It now predicts “{new.target}” from {listed_names(new.features)}{unweighted}."
    return f"The model used {listed_names(gone)}. {now}"


def all_numbers(table: Table, model: Model) -> list[str]:
    """The columns that could fairly predict the target: not its relatives, an index or the row weights."""
    unfair = {model.row_weights, *(table.relatives(model.target) if model.target in table.names else ())}
    fair = [name for name in table.numeric_names if name not in unfair and not is_id(table.column(name))]
    return fair or list(model.features)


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
