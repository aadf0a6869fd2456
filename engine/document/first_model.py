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
from engine.numbers import listed_names

_TARGET_NAMES = ("y", "target", "response", "outcome", "label")
_ID_WORDS = {"id", "index", "idx", "rownames", "unnamed", "serial", "case"}
_ID_WORDS |= {"zip", "zipcode", "postcode", "code"}
_COUNTER_WORDS = {"", "no", "nº", "nr", "num", "number", "s", "sl", "row", "obs", "observation", "record"}
_COUNTER_WORDS |= {"trial", "run", "student", "subject", "participant", "sample", "item", "point"}
_TIME_WORDS = {"year", "yr", "month", "day", "date", "timestamp"}
_UNCERTAINTY = re.compile(
    r"±|\+/-|^(?:[δσ]|u\(|d[xy]$|[xy]err)|(?<![^\W_])(?:unc|uncert\w*|err|error|sd|se|sem|std|stdev|stddev"
    r"|stderr|sigma|deviation|ci|moe|fehler|unsicherheit|incertitude)(?![^\W_])",
    re.IGNORECASE,
)
_EXPORTED = re.compile(r"predicted (.+?)(?: \([0-9]+\))?|residual \(.+ − predicted\).*|residuals?")
_UNNAMED = re.compile("Column ?[0-9]+")
_SAMPLE = 2000
_FEW_ROWS = 10  # up to here, any pattern in the values may be chance


def first_model(table: Table, target: str | None = None, features: Sequence[str] = ()) -> Model:
    """Unless told, follow the names, or predict the last measured column from the one it follows best."""
    for name in ([target] if target else []) + list(features):
        table.column(name)
    if not target:
        numbers = [c for c in table.columns if c.kind == "number" and c.name not in features]
        # A column that is still being typed is no measurement yet, so it gives way only to a whole model.
        measured = [column for column in numbers if _is_measured(column, table)]
        others = [c for c in table.columns if c.kind == "date" or c.name in features]
        numbers = measured if measured and len(measured + others) > 1 else numbers
        named = _named_targets(table, numbers)
        target = min(named or reversed(numbers), key=_unfit_as_target).name if numbers else ""
    if not features and target:
        others = [table.column(name) for name in table.numeric_names if name != target]
        measured = [column for column in others if _is_measured(column, table)]
        measured = measured or [column for column in others if not _is_derived(column)] or others
        named = [column for column in measured if _is_marked(column, "x")]
        y = table.column(target)
        if measured:
            features = [max(named or measured, key=lambda column: _closeness(column, y)).name]
        else:
            features = [name for name in table.names if name != target][:1]
    return Model(target, features)


def describe_guess(model: Model, target: str | None, features: Sequence[str]) -> str:
    """What to say of a first model, given what was asked for."""
    if not model.features or (target and features):
        return ""
    return f"Predicting “{model.target}” from {listed_names(model.features)} is only a guess."


def _named_targets(table: Table, numbers: Sequence[Column]) -> list[Column]:
    predicted = {found[1] for name in table.names if (found := _EXPORTED.fullmatch(name))}
    named = [c for c in reversed(numbers) if c.name.lower() in _TARGET_NAMES or c.name in predicted]
    has_x = any(_is_marked(column, "x") for column in table.columns)
    # "Age (y)" is in years, unless there is an x too.
    return named or [c for c in numbers if _is_marked(c, "y") and (has_x or not c.name.endswith("(y)"))]


def _is_marked(column: Column, letter: str) -> bool:
    """Such as "Time, y (minutes)", "y = mass" or "Sales (Y)", and not "x y" or "y^2"."""
    word = "independent" if letter == "x" else "dependent"
    marked = rf"(?:^|, ?|\(|: ){letter}(?:$|\)$| ?[(\[,:=]| - [^xy]{{2}})"
    marked += rf"|[a-z]{{3}}[ _]{letter}(?:$| \()|\b{word}\b"
    return bool(re.search(marked, column.name, re.IGNORECASE))


def _is_derived(column: Column) -> bool:
    return bool(_UNCERTAINTY.search(column.name) or _EXPORTED.fullmatch(column.name))


def _is_measured(column: Column, table: Table) -> bool:
    sample = _sample(column)
    if not len(sample) or not np.fmin.reduce(sample) < np.fmax.reduce(sample):
        return False
    # With no name among named columns, it numbers the rows or holds a note beside them.
    if _UNNAMED.fullmatch(column.name) and not all(map(_UNNAMED.fullmatch, table.names)):
        return not _counts_up(column) and 2 * int(np.isnan(sample).sum()) < len(sample)
    margin = column.name[:1] in "dΔ∆" and column.name[1:] in table.names  # dV beside V
    return not (margin or is_id(column) or _is_derived(column))


def _unfit_as_target(column: Column) -> tuple[bool, ...]:
    """The worst fault first. A column that is still being typed has none."""
    sample = _sample(column)
    known = sample[~np.isnan(sample)]
    distinct, many = len(np.unique(known)), len(sample) > _FEW_ROWS
    return (
        many and distinct < 2,
        is_id(column) or _is_derived(column),
        _words(column) <= _TIME_WORDS or (many and _counts_up(column)),
        many and distinct <= min(5, len(known) // 5),  # codes for categories
        many and len(known) < len(sample) / 2,
    )


def _words(column: Column) -> set[str]:
    """Those of "studentID" and "Student id" are the same."""
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name).lower())) or {""}


def is_id(column: Column) -> bool:
    counts_rows = len(column.values) > _FEW_ROWS and column.values[0] in (0, 1) and _counts_up(column)
    words = _words(column)
    numbered = (
        words <= _COUNTER_WORDS and (np.diff(column.values[:_SAMPLE]) > 0).all() and column.values[:1] <= 1
    )
    return (
        "id" in words
        or words <= _ID_WORDS
        or bool(np.any(numbered))
        or bool(counts_rows and not words <= _TIME_WORDS)
    )


def _counts_up(column: Column) -> bool:
    return bool((column.values[:_SAMPLE][1:] == column.values[:_SAMPLE][:-1] + 1).all())


def _closeness(first: Column, second: Column) -> float:
    """|r|, marked down for missing rows: any two points lie on a line."""
    x, y = _sample(first), _sample(second)
    r = correlation(x, y)
    return -1.0 if math.isnan(r) else abs(r) * float(np.mean(~(np.isnan(x) | np.isnan(y))))


def _sample(column: Column) -> Floats:
    return column.values[:: len(column.values) // _SAMPLE + 1]
