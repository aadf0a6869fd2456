"""Batch descent, in closed form.

Along each axis of the bowl, a step multiplies the distance from the minimum by 1 − ηλ. So any step can be
had directly, without the steps before it and without reading the rows.
"""

from collections.abc import Callable

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.derived import derived_property
from engine.fitting.descent.cost import Cost, without_noise
from engine.fitting.descent.run import LARGEST_COST, Descent

HORIZON = 10**12  # steps: how far ahead convergence is looked for


def _first_step(holds: Callable[[Ints], Mask], last: int) -> int | None:
    """The first step up to `last` from which something holds for good."""
    steps = np.append(0, np.minimum(2 ** np.arange(last.bit_length() + 1), last))
    while True:
        met = holds(steps)
        if not met[-1]:
            return None
        if met.all():
            return int(steps[0])
        after = len(met) - int(met[::-1].argmin())
        low, high = int(steps[after - 1]), int(steps[after])
        if high - low <= 1:
            return high
        steps = low + (high - low) * np.arange(65) // 64


class BatchDescent(Descent):
    """A run in which every step reads every row."""

    def __init__(self, cost: Cost, start: Floats, learning_rate: float, steps: int) -> None:
        super().__init__(cost, start, learning_rate, cost.problem.n)
        misses = cost.misses(start)
        shares = without_noise(misses @ cost.modes, np.abs(misses) @ np.abs(cost.modes))
        live = np.abs(shares) > 1e-150  # the square of anything smaller is zero
        self._shares, self._curvatures = shares[live, None], cost.curvatures[live, None]
        # Taking the axes from `root` keeps the digits of a parameter whose term is small beside another.
        self._axes = cost.root.T @ cost.modes[:, live]
        with np.errstate(over="ignore", divide="ignore"):
            cuts = np.minimum(learning_rate * self._curvatures, 1e300)
            self._flips = cuts[:, 0] > 1
            self._logs = np.maximum(np.log1p(np.where(cuts > 1, cuts - 2, -cuts)), -700.0)
        self.steps, self.diverged_at = steps, None
        if (self._logs > 1e-12).any():
            self._find_divergence()

    def _find_divergence(self) -> None:
        stop = _first_step(lambda steps: self.gaps(steps) > min(self._runaway, LARGEST_COST), self.steps)
        if stop is not None:
            self.steps = stop if self.gaps(np.array([stop]))[0] < LARGEST_COST else stop - 1
        # J is a sum of exponentials of the step, so once it rises it never falls again.
        last = max((self.steps if stop is None else stop) - 1, 0)
        turn = _first_step(lambda steps: self.gaps(steps + 1) > self.gaps(steps), last)
        if turn is not None and (self.steps or stop):
            self.diverged_at = turn + 1

    def points(self, steps: Ints) -> Floats:
        changes = np.expm1(self._logs * steps)
        if self._flips.any():
            flipping = changes[self._flips]
            changes[self._flips] = np.where(steps & 1, -2 - flipping, flipping)
        changes *= self._shares / self._curvatures
        start = self.start[:, None]
        sizes = np.abs(start) + np.abs(self._axes) @ np.abs(changes)
        return without_noise(start + self._axes @ changes, sizes).T

    def gaps(self, steps: Ints) -> Floats:
        with np.errstate(over="ignore"):
            left = np.exp(np.maximum(2 * self._logs * steps, -200.0))
            gaps = self._shares[:, 0] ** 2 @ left / 2
        return np.where(gaps < 1e-30 * self.start_gap, 0.0, gaps)

    @property
    def bounces(self) -> bool:
        """Whether crossing the valley to and fro, rather than creeping along it, is what lasts longest."""
        return bool(len(self._flips) and self._flips[self._logs.argmax()])

    @derived_property
    def steps_needed(self) -> int | None:
        return None if (self._logs > 1e-15).any() else _first_step(self.arrived, HORIZON)
