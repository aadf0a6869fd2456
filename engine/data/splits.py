"""Which rows train a model and which test it. The rows are those that scikit-learn would pick."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.arguments import checked_seed, expect, real
from engine.arrays import Ints, Mask, frozen
from engine.data.table import Table
from engine.errors import DataError


def shuffled(count: int, seed: int) -> Ints:
    return np.random.RandomState(checked_seed(seed)).permutation(count)


@dataclass(frozen=True)
class Split:
    """The share of the rows that is kept for testing, and the seed that picks them."""

    test_size: float = 0.25
    seed: int = 0

    def __post_init__(self) -> None:
        vars(self).update(test_size=real(self.test_size), seed=checked_seed(self.seed))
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
    expect(table, Table)
    test = held_out(len(table), Split(test_size, seed))
    return table.take(~test), table.take(test)
