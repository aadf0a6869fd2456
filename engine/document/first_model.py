"""The model that a newly opened table starts with."""

import math
import re
from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.data.column import Column
from engine.data.correlations import correlation
from engine.data.table import Table
from engine.fitting.model import Model

_TARGET_NAMES = ("y", "target", "response", "outcome", "label")
_ID_WORDS = {
    "id",
    "index",
    "idx",
    "rownames",
    "unnamed",
    "zip",
    "zipcode",
    "postcode",
    "code",
    "serial",
    "case",
}
_TIME_WORDS = {"year", "yr", "month", "day", "date", "timestamp"}
_SAMPLE = 2000
_FEW_ROWS = 10  # up to here, any pattern in the values may be chance


def first_model(table: Table, target: str | None = None, features: Sequence[str] = ()) -> Model:
    """Unless told, predict the last measured column from the column that it follows most closely."""
    for name in ([target] if target else []) + list(features):
        table.column(name)
    if not target:
        numbers = [c for c in table.columns if c.kind == "number" and c.name not in features]
        named = [c for c in numbers if c.name.lower() in _TARGET_NAMES]
        target = min(reversed(named or numbers), key=_unfit_as_target).name if numbers else ""
    if not features and target:
        others = [table.column(name) for name in table.numeric_names if name != target]
        measured = [column for column in others if not _is_id(column)] or others
        y = table.column(target)
        if measured:
            features = [max(measured, key=lambda column: _closeness(column, y)).name]
        else:
            features = [name for name in table.names if name != target][:1]
    return Model(target, features)


def _unfit_as_target(column: Column) -> tuple[bool, ...]:
    """The worst fault first. A column that is still being typed has none."""
    sample = _sample(column)
    known = sample[~np.isnan(sample)]
    distinct, many = len(np.unique(known)), len(sample) > _FEW_ROWS
    return (
        many and distinct < 2,
        _is_id(column),
        _words(column) <= _TIME_WORDS or (many and _counts_up(column)),
        many and distinct <= min(5, len(known) // 5),  # codes for categories
        many and len(known) < len(sample) / 2,
    )


def _words(column: Column) -> set[str]:
    """Those of "studentID" and "Student id" are the same."""
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower())) or {""}


def _is_id(column: Column) -> bool:
    counts_rows = len(column.values) > _FEW_ROWS and column.values[0] in (0, 1) and _counts_up(column)
    words = _words(column)
    return "id" in words or words <= _ID_WORDS or bool(counts_rows and not words <= _TIME_WORDS)


def _counts_up(column: Column) -> bool:
    return bool((np.diff(column.values[:_SAMPLE]) == 1).all())


def _closeness(first: Column, second: Column) -> float:
    """|r|, marked down for missing rows: any two points lie on a line."""
    x, y = _sample(first), _sample(second)
    r = correlation(x, y)
    return -1.0 if math.isnan(r) else abs(r) * float(np.mean(~(np.isnan(x) | np.isnan(y))))


def _sample(column: Column) -> Floats:
    return column.values[:: len(column.values) // _SAMPLE + 1]
