"""Which rows train a model and which test it. The rows are those that scikit-learn would pick."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.arrays import Ints, Mask, frozen
from engine.data.table import Table
from engine.errors import DataError


def shuffled(count: int, seed: int) -> Ints:
    if not 0 <= seed < 2**32:
        raise DataError("The seed must be a whole number from 0 to 4,294,967,295.")
    return np.random.RandomState(seed).permutation(count)


@dataclass(frozen=True)
class Split:
    test_size: float = 0.25
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.test_size < 1:
            raise DataError("The test size is a share of the rows, above 0 and below 1.")


@lru_cache(maxsize=4)
def held_out(row_count: int, split: Split) -> Mask:
    """The test rows. All rows are shuffled, usable or not, so that excluding one never reshuffles."""
    mask = np.zeros(row_count, dtype=bool)
    mask[shuffled(row_count, split.seed)[: math.ceil(row_count * split.test_size)]] = True
    return frozen(mask)


def split(table: Table, test_size: float = 0.25, seed: int = 0) -> tuple[Table, Table]:
    """The training rows and the test rows, each in the table's order and with their row numbers."""
    test = held_out(len(table), Split(test_size, seed))
    return table.take(~test), table.take(test)
