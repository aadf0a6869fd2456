"""Carrying the model and the settings over to columns' new names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.data.table import Table
from engine.document.document import Document
from engine.fitting.model import MAX_DEGREE
from engine.fitting.terms import Term

# The fields of each tab's settings that name columns, and those that name terms.
_COLUMN_SETTINGS = {
    "data": ("x", "groups", "labels", "column", "times", "pair"),
    "least_squares": ("feature", "my_line_columns", "values", "given_predictions"),
    "residuals": ("column",),
}
_TERM_SETTINGS = {
    "least_squares": ("weights",),
    "descent": ("across", "up"),
    "regularization": ("pair",),
    "inference": ("term",),
}


def following_names(document: Document, table: Table) -> Document:
    """For a table whose columns are where they were, some under new names."""
    only_moved = set(document.table.names) <= set(table.names)
    pairs = [] if only_moved else zip(document.table.names, table.names, strict=False)
    names = {old: new for old, new in pairs if old != new}
    settings, terms = document.settings, _term_names(document, names)
    for listing, renamed in ((_COLUMN_SETTINGS, names), (_TERM_SETTINGS, terms)):
        for tab, fields in listing.items():
            settings = settings.including(_renamed(getattr(settings, tab), fields, renamed))
    kept = tuple(_renamed(each, ("features", "row_weights"), names) for each in settings.regularization.kept)
    settings = settings.including(replace(settings.regularization, kept=kept))
    model = _renamed(document.model, ("target", "features", "row_weights", "baselines"), names)
    return replace(document, table=table, model=model, settings=settings)


def _renamed(choices: Any, fields: Sequence[str], names: Mapping[str, str]) -> Any:
    """Each field holds a name, several names, or (name, value) pairs. Any interactions follow too."""
    # What was typed for a column that has since gone must not pass to the one that takes its name.
    stale = set(names.values()) - names.keys()

    def follow(value: Any) -> Any:
        if not isinstance(value, tuple):
            return names.get(value, value)
        return tuple(
            (follow(item[0]), item[1]) if isinstance(item, tuple) else follow(item)
            for item in value
            if not (isinstance(item, tuple) and item[0] in stale)
        )

    changes = {field: follow(getattr(choices, field)) for field in fields}
    if interactions := getattr(choices, "interactions", None):
        changes["interactions"] = tuple(map(follow, interactions))
    return replace(choices, **changes)


def _term_names(document: Document, names: Mapping[str, str]) -> dict[str, str]:
    """From the old name to the new, for each term that a setting names, in the model now or not."""
    table, features = document.table, set(document.model.features)
    wanted = {
        item[0] if isinstance(item, tuple) else item
        for tab, fields in _TERM_SETTINGS.items()
        for value in (getattr(getattr(document.settings, tab), field) for field in fields)
        for item in (value if isinstance(value, tuple) else [value])
    }
    # A column called “x²” and the square of x look alike. The model's own features come last, and so win.
    parts: dict[str, str] = {}
    for column in sorted(table.columns, key=lambda column: column.name in features):
        if any(column.name in name for name in wanted):
            highest = document.model.degree if f"{column.name}²" in features else MAX_DEGREE
            powers = [Term(column.name, power) for power in range(1, highest + 1)]
            for term in [Term(column.name, level=level) for level in column.levels] or powers:
                parts[term.name] = replace(term, feature=names.get(column.name, column.name)).name
    products = {
        name: f"{parts[first]} × {parts[second]}"
        for name in wanted
        for first in parts
        if (second := name.removeprefix(f"{first} × ")) != name and second in parts
    }
    return {old: new for old, new in (products | parts).items() if old != new}
