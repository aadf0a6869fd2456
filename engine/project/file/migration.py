"""Bringing a project from an earlier format up to the present one."""

from dataclasses import replace
from typing import Any

from engine.data.editing import delete_columns
from engine.document.document import Document

Json = dict[str, Any]


def index_from_version_1(index: Json) -> set[int]:
    """Rewrite the index in place. Returns the places of the columns that held estimated row weights."""
    estimated = set()
    for place, column in enumerate(index["columns"]):
        if (column["formula"] or {}).get("operation") == "row weight":
            column["formula"] = None
            estimated.add(place)
    return estimated


def with_estimated_weights(document: Document, name: str) -> Document:
    """Version 1 kept estimated row weights as a column. It stays, as numbers, if another is made from it."""
    table = document.table
    needed = any(column.formula and name in column.formula.sources for column in table.columns)
    model = replace(document.model, row_weights=None, estimated_weights=True)
    return replace(document, table=table if needed else delete_columns(table, [name]), model=model)
