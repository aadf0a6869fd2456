"""Stochastic and mini-batch descent: each step follows the gradient of a few rows."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from engine.arrays import Floats, Ints
from engine.derived import derived_property
from engine.errors import DataError
from engine.fitting.descent.cost import Cost
from engine.fitting.descent.run import LARGEST_COST, MOST_CELLS, Descent
from engine.progress import report_progress

MOST_STEPS = 200_000


def _batches(n: int, size: int, seed: int) -> Iterator[Ints]:
    """Every epoch shuffles the rows afresh. Its last batch takes those that are left."""
    random = np.random.RandomState(seed)
    while True:
        order = random.permutation(n)
        for first in range(0, n, size):
            yield order[first : first + size]


def most_steps(cost: Cost, batch_size: int) -> int:
    """Every step's point and rows are kept, so there is a limit."""
    return min(MOST_STEPS, MOST_CELLS // 5 // (cost.size + batch_size))


class StochasticDescent(Descent):
    """A run in which each step reads a few rows."""

    def __init__(
        self, cost: Cost, start: Floats, learning_rate: float, steps: int, batch_size: int, seed: int
    ) -> None:
        super().__init__(cost, start, learning_rate, batch_size)
        if steps > (most := most_steps(cost, batch_size)):
            raise DataError(f"Descent on a few rows at a time can take {most:,} steps here. Ask for fewer.")
        self._batches = list(islice(_batches(cost.problem.n, batch_size, seed), steps + 1))
        self._points, self._gaps = np.empty((steps + 1, cost.size)), np.empty(steps + 1)
        self._points[0], self._gaps[0] = start, self.start_gap
        self.steps, self.diverged_at = steps, None
        stride = min(max(200_000 // (cost.size * batch_size), 1), 2000)
        for first in range(0, steps, stride):
            report_progress(first / steps)
            last = min(first + stride, steps)
            self._walk(first, last)
            if not (within := self._gaps[first : last + 1] <= min(self._runaway, LARGEST_COST)).all():
                stop = first + int(within.argmin())
                self.steps = stop if self._gaps[stop] < LARGEST_COST else stop - 1
                self.diverged_at = int(np.flatnonzero(self._gaps[:stop] <= self.start_gap)[-1]) + 1
                break

    def _walk(self, first: int, last: int) -> None:
        batches = self._batches[first:last]
        rows, sizes = np.concatenate(batches), np.array([len(batch) for batch in batches])
        design, y, point = self.cost.design(rows), self.cost.problem.y[rows], self._points[first]
        design = np.ascontiguousarray(design)
        with np.errstate(over="ignore", invalid="ignore"):
            rates = self.learning_rate * self.cost.row_weights(rows) / np.repeat(sizes, sizes)
            pulls = design * rates[:, None]
            for step, (low, high) in enumerate(pairwise([0, *np.cumsum(sizes).tolist()]), first + 1):
                point = point - (design[low:high].dot(point) - y[low:high]).dot(pulls[low:high])
                self._points[step] = point
        self._gaps[first + 1 : last + 1] = self.cost.gaps(self._points[first + 1 : last + 1])

    def points(self, steps: Ints) -> Floats:
        return self._points[steps]

    def gaps(self, steps: Ints) -> Floats:
        return self._gaps[steps]

    def batch(self, step: int) -> Ints:
        return self._batches[step]

    @derived_property
    def steps_needed(self) -> int | None:
        if self.status != "converged":
            return None
        return int(np.flatnonzero(~self.arrived(np.arange(self.steps + 1))).max(initial=-1)) + 1
