"""Bringing a project from an earlier format up to the present one."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.data.editing import delete_columns
from engine.document.document import Document
from engine.document.settings.givens import FIRST_EDITION, KIND_TITLES

Json = dict[str, Any]


def index_from_version_1(index: Json) -> set[int]:
    """Rewrite the index in place. Returns the places of the columns that held estimated row weights."""
    estimated = set()
    for place, column in enumerate(index["columns"]):
        if (column["formula"] or {}).get("operation") == "row weight":
            column["formula"] = None
            estimated.add(place)
    tables, every_column = dict(enumerate(index["tables"])), dict(enumerate(index["columns"]))
    screens = [(index["document"], index["state"])]
    screens += [(scene["document"], scene["script"].get("state", {})) for scene in index["scenes"]]
    for document, state in screens:
        settings = document["settings"]
        _update_comparison(settings.setdefault("regularization", {}), document["split"] and state.get("view"))
        _keep_variants(settings.setdefault("practice", {}))
        columns = [every_column[place] for place in tables[document["table"]]["columns"]]
        _type_sources(settings.setdefault("least_squares", {}), columns)
    return estimated


def _update_comparison(regularization: Json, view_with_split: str | None) -> None:
    """Version 1 had no interactions, and two of its views showed test scores that were sealed elsewhere."""
    for kept in regularization.get("kept", ()):
        kept["interactions"] = []
    if view_with_split in ("metrics", "r-squared"):
        regularization["unsealed"] = True


def _keep_variants(practice: Json) -> None:
    """Version 1's variants have other numbers now. Its answers and worksheets move with their questions."""
    moved = practice.get("exercise") in KIND_TITLES
    for answer in practice.get("answers", ()):
        kind, _, seed = answer["sheet"].partition(" ")
        if kind in KIND_TITLES and seed.isdecimal() and len(seed) < 10:
            answer["sheet"], moved = f"{kind} {int(seed) + FIRST_EDITION}", True
    for numbered in filter(None, [practice if moved else None, practice.get("worksheets")]):
        numbered["seed"] = numbered.get("seed", 1) + FIRST_EDITION


def _type_sources(least_squares: Json, columns: list[Json]) -> None:
    """Version 1 took a typed value for log(x) or x². Predict now asks for x, so x gets the matching one."""
    values = {pair[0]: pair[1] for pair in least_squares.get("values", ()) if len(pair) == 2}
    for column in reversed(columns):
        formula, value = column["formula"], values.get(column["name"])
        if formula and isinstance(value, int | float) and len(formula["sources"]) == 1:
            exponent = {"sqrt": 0.5, "power": formula.get("exponent", 2.0)}.get(formula["operation"])
            with np.errstate(all="ignore"):
                x = np.exp(float(value)) if formula["operation"] == "log" else np.nan
                x = np.power(float(value), 1 / exponent) if exponent else x
            if np.isfinite(x) and formula["sources"][0] not in values:
                values[formula["sources"][0]] = float(x)
                least_squares["values"].append([formula["sources"][0], float(x)])


def with_estimated_weights(document: Document, name: str) -> Document:
    """Version 1 kept estimated row weights as a column. It stays, as numbers, if another is made from it."""
    table = document.table
    needed = any(column.formula and name in column.formula.sources for column in table.columns)
    model = replace(document.model, row_weights=None, estimated_weights=True)
    return replace(document, table=table if needed else delete_columns(table, [name]), model=model)
