"""Drawing generated data again, under the same model."""

from dataclasses import replace

import numpy as np

from engine.data.editing import blank_table
from engine.data.generators import generate
from engine.data.recipe import Pattern, Recipe
from engine.data.table import Table
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.model import Model


def generated(pattern: Pattern) -> Document:
    """A first sample of a pattern, with a model that suits it."""
    recipe = Recipe(pattern, size=12) if pattern == "sine" else Recipe(pattern)
    if pattern == "advertising":
        recipe = Recipe(pattern, size=200, y_name="sales")
    return Document(generate(recipe), Model(recipe.y_name, recipe.features, 3 if pattern == "sine" else 1))


def regenerated(document: Document, recipe: Recipe) -> tuple[Document, bool]:
    """The new document, and whether it lacks something that was done to the old data by hand.

    The model and the computed columns stay where their columns do, and exclusions where their rows do.
    """
    old = document.table
    if old.recipe is None:
        raise DataError("These data were not generated, so they cannot be generated again.")
    loses_edits, table = _loses_edits(old, old.recipe, recipe), generate(recipe)
    if old.recipe.pattern == recipe.pattern:
        table = replace(table, title=old.title, credit=old.credit)
    if _same_rows(old.recipe, recipe) and old.excluded.any():
        table = table.with_excluded(old.row_numbers[old.excluded])
    for column in old.columns:
        if (
            column.formula
            and column.name not in table.names
            and set(column.formula.sources) <= set(table.names)
        ):
            sources = [table.column(name).values for name in column.formula.sources]
            table = table.with_columns(replace(column, values=column.formula.evaluate(sources)))
    names, model = set(table.names), document.model
    target = model.target if model.target in names else recipe.y_name
    features = [name for name in model.features if name in names and name != target]
    before = set(old.recipe.features)
    if not features:
        features = [name for name in recipe.features if name != target]
    elif before <= set(model.features):  # a model of every feature takes the new ones too
        features += [name for name in recipe.features if name not in before]
    row_weights = model.row_weights if model.row_weights in names else None
    model = replace(model.with_features(features), target=target, row_weights=row_weights)
    return replace(document, table=table, model=model), loses_edits


def _loses_edits(table: Table, made_by: Recipe, recipe: Recipe) -> bool:
    made = generate(made_by)
    plain = [column for column in table.columns if not column.formula]
    if [column.name for column in plain] != made.names:
        return True
    if table.excluded.any() and not _same_rows(made_by, recipe):
        return True
    return any(
        ours is not theirs and not np.array_equal(ours.values, theirs.values)
        for ours, theirs in zip(plain, made.columns, strict=True)
    )


def _same_rows(first: Recipe, second: Recipe) -> bool:
    return replace(first, noise=second.noise, strength=second.strength) == second


def blank() -> Document:
    """An empty table to type in."""
    return Document.of(replace(blank_table(), title="Untitled"))
