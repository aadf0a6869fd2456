"""Changes to a document as the bundled TOML files write them: only the fields that differ."""

from dataclasses import asdict, replace
from typing import Any, TypeVar

import msgspec

from engine.document.document import Document
from engine.document.settings.tabs import TabSettings
from engine.errors import DataError
from engine.fitting.model import Model

Value = TypeVar("Value", Model, TabSettings)


def amended(document: Document, model: dict[str, Any], settings: dict[str, Any]) -> Document:
    return replace(
        document, model=_changed(document.model, model), settings=_changed(document.settings, settings)
    )


def _changed(value: Value, changes: dict[str, Any]) -> Value:
    return msgspec.convert(_merged(asdict(value), changes), type(value))


def _merged(fields: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, so the text "null" stands for it."""
    for name, change in changes.items():
        if name not in fields:
            raise DataError(f"A lesson sets “{name}”, which is not one of {', '.join(fields)}.")
        nested = isinstance(change, dict) and isinstance(fields[name], dict)
        fields[name] = _merged(fields[name], change) if nested else None if change == "null" else change
    return fields
