"""The model that a newly opened table starts with."""

from collections.abc import Sequence

import numpy as np

from engine.data.column import Column
from engine.data.table import Table
from engine.fitting.model import Model

_TARGET_NAMES = ("y", "target", "response", "outcome", "label")
_SAMPLE = 2000


def first_model(table: Table, target: str | None = None, features: Sequence[str] = ()) -> Model:
    """Unless told, predict the last number column from the column that it follows most closely."""
    for name in ([target] if target else []) + list(features):
        table.column(name)
    if not target:
        numbers = [c for c in table.columns if c.kind == "number" and c.name not in features]
        named = [c for c in numbers if c.name.lower() in _TARGET_NAMES]
        target = (named or [c for c in numbers if not _counts_rows(c)] or numbers)[-1].name if numbers else ""
    if not features and target:
        others = [table.column(name) for name in table.numeric_names if name != target]
        measured = [column for column in others if not _counts_rows(column)] or others
        y = table.column(target)
        if measured:
            features = [max(measured, key=lambda column: _closeness(column, y)).name]
        else:
            features = [name for name in table.names if name != target][:1]
    return Model(target, features)


def _counts_rows(column: Column) -> bool:
    head = column.values[:_SAMPLE]
    return len(head) > 10 and head[0] in (0, 1) and bool((np.diff(head) == 1).all())


def _closeness(first: Column, second: Column) -> float:
    stride = len(first.values) // _SAMPLE + 1
    pairs = np.array([first.values[::stride], second.values[::stride]])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < 2:
        return -1.0
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(abs(np.corrcoef(pairs)[0, 1]), nan=-1.0))
