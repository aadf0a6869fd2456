"""Bringing a project from an earlier format up to the present one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, assert_never

import numpy as np

from engine.data.editing import delete_columns
from engine.data.formula import Formula, Scaling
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
    screens = [(index["document"], index["state"])]
    screens += [(scene["document"], scene["script"].get("state", {})) for scene in index["scenes"]]
    for document, state in screens:
        settings = document["settings"]
        _move_statistics(settings.setdefault("least_squares", {}), state)
        _update_comparison(settings.setdefault("regularization", {}), document["split"] and state.get("view"))
        settings.setdefault("descent", {}).setdefault(
            "standardize", False
        )  # version 1 never chose for itself
        _keep_variants(settings.setdefault("practice", {}))
    return estimated


def _move_statistics(least_squares: Json, state: Json) -> None:
    """Version 1 showed the table of standard errors in place of Metrics. It is now the start of Weights."""
    if least_squares.pop("statistics", False) and state.get("view") == "metrics":
        state.update(tab="inference", view="weights", step=0)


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


def with_typed_sources(document: Document) -> Document:
    """Version 1 took a typed value for a computed column. Its source now gets the value that gives it."""
    table, settings = document.table, document.settings.least_squares
    values, used = dict(settings.values), table.lineage(document.model.features)
    for column in reversed(table.only(used).columns):
        value = values.get(column.name)
        if column.formula and table.parents(column.name) and isinstance(value, int | float):
            with np.errstate(all="ignore"):
                found = _sources_giving(document, column.formula, float(value), values)
            if np.isfinite(list(found.values())).all():
                values |= {name: x for name, x in found.items() if name not in values}
    return document.with_settings(replace(settings, values=tuple(values.items())))


def _sources_giving(
    document: Document, formula: Formula, value: float, typed: Mapping[str, float | str]
) -> dict[str, float]:
    table, source = document.table, formula.sources[0]
    if formula.operation == "product" and len(set(formula.sources)) == 1:
        formula = Formula("power", (source,), len(formula.sources))
    match formula.operation:
        case "log":
            return {source: float(np.exp(value))}
        case "sqrt":
            return {source: value * value}
        case "power":
            sign = np.sign(value) if formula.exponent % 2 == 1 else 1
            return {source: float(sign * np.power(sign * value, np.divide(1, formula.exponent)))}
        case "standardized":
            scaling = Scaling.of(table.column(source).values)  # version 1 learned it from every row
            return {source: scaling.mean + value * scaling.deviation}
        case "product":
            # One factor is solved for: if possible, one that was not typed and has no weight of its own.
            *held, free = sorted(
                formula.sources, key=lambda name: (name not in typed, name not in document.model.features)
            )
            factors = {
                name: x
                if isinstance(x := typed.get(name), int | float)
                else Scaling.of(table.column(name).values).mean
                for name in held
            }
            return factors | {free: float(value / np.prod(list(factors.values())))}
        case _:
            assert_never(formula.operation)


def with_estimated_weights(document: Document, name: str) -> Document:
    """Version 1 kept estimated row weights as a column. It stays, as numbers, if another is made from it."""
    table = document.table
    needed = any(column.formula and name in column.formula.sources for column in table.columns)
    model = replace(document.model, row_weights=None, estimated_weights=True)
    return replace(document, table=table if needed else delete_columns(table, [name]), model=model)
