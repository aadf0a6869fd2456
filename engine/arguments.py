"""Checks on what a script passes in, so that a slip gets a sentence instead of a traceback."""

import math
from numbers import Integral, Real

from engine.errors import DataError

LAST_SEED = 2**32 - 1  # that numpy's RandomState takes


def real(value: object) -> float:
    """Any kind of number as a float. Anything else is NaN, which fails every test of its range."""
    return float(value) if isinstance(value, (float, Real)) else math.nan


def whole(value: object, low: int, high: float, what: str) -> int:
    if not isinstance(value, (int, Integral)) or not low <= int(value) <= high:
        span = f", {low} or more" if high == math.inf else f" from {low} to {high:,}"
        raise DataError(f"{what} must be a whole number{span}.")
    return int(value)


def checked_seed(seed: object) -> int:
    return whole(seed, 0, LAST_SEED, "The seed")


def expect(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        advice = " Make one with Table.from_columns or read_table." if kind.__name__ == "Table" else ""
        raise DataError(f"This needs a {kind.__name__}, but was given {type(value).__name__}.{advice}")
