"""What every kind of descent can say about its run."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from engine.arrays import Floats, Ints, Mask, frozen
from engine.derived import derived_property
from engine.errors import DataError
from engine.fitting.descent.cost import Cost, without_noise
from engine.progress import report_progress

Status = Literal["converged", "unfinished", "diverged"]

RUNAWAY = 1e9  # times the starting cost: a run is stopped once it is past this
LARGEST_COST = 1e200
MOST_CELLS = 50_000_000  # 400 MB


class Descent:
    """A run from step 0, the start, to step `steps`. A diverged run may end before the steps asked for.

    `weights` (steps + 1, terms), `intercepts` and `costs` are in the data's units, and are made when first
    read. `parameters_at` and `costs_at` give chosen steps alone.
    """

    steps: int
    diverged_at: int | None  # the step from which the cost only rises, or stays above the start's
    steps_needed: int | None  # to converge, which may be more than were taken; None if that is not in sight

    def __init__(self, cost: Cost, start: Floats, learning_rate: float, batch_size: int) -> None:
        self.cost, self.start, self.learning_rate, self.batch_size = cost, start, learning_rate, batch_size
        self.start_gap = float(cost.gaps(start))
        if not self.start_gap < LARGEST_COST:
            raise DataError("The cost at this start is too large to work with. Start nearer to zero.")
        self.minimum = cost.minimum_from(start)
        self._runaway = RUNAWAY * (cost.floor + self.start_gap)

    def points(self, steps: Ints) -> Floats:
        """A row for each of these steps, in the units in which descent runs."""
        raise NotImplementedError

    def gaps(self, steps: Ints) -> Floats:
        """How far J is above its minimum at these steps."""
        raise NotImplementedError

    def batch(self, step: int) -> Ints | None:
        """Positions among the training rows of those that lead on from this step. None means all."""
        return None

    @property
    def steps_per_epoch(self) -> int:
        return -(-self.cost.problem.n // self.batch_size)

    def point(self, step: int) -> Floats:
        return np.asarray(self.points(np.array([step]))[0])

    def parameters_at(self, steps: Ints) -> Floats:
        """The weights and then any intercept, in the data's units."""
        return self.cost.in_data_units(self.points(np.asarray(steps)))

    def costs_at(self, steps: Ints) -> Floats:
        return self.cost.floor + self.gaps(np.asarray(steps))

    def gradient(self, point: Floats, step: int) -> Floats:
        """The gradient at any point, from the rows that this step uses."""
        if (rows := self.batch(step)) is None:
            return self.cost.gradient(point)
        design, y = self.cost.design(rows), self.cost.problem.y[rows]
        errors = without_noise(design @ point - y, np.abs(y)) * self.cost.row_weights(rows) / len(rows)
        return without_noise(errors @ design, np.abs(errors) @ np.abs(design))

    def arrived(self, steps: Ints) -> Mask:
        spread = self.cost.spread or float(np.sqrt(self.start_gap))
        return self.cost.arrived(self.points(steps), self.gaps(steps), self.minimum, spread)

    @derived_property
    def status(self) -> Status:
        """Judged against the true minimum, and never by how small the steps have become."""
        if self.diverged_at is not None:
            return "diverged"
        return "converged" if self.arrived(np.array([self.steps]))[0] else "unfinished"

    @property
    def weights(self) -> Floats:
        return self._parameters[:, : self.cost.terms]

    @property
    def intercepts(self) -> Floats:
        return self._parameters[:, -1] if self.cost.has_intercept else np.zeros(self.steps + 1)

    @derived_property
    def costs(self) -> Floats:
        return self._at_every_step(self.costs_at, ())

    @derived_property
    def _parameters(self) -> Floats:
        if (self.steps + 1) * self.cost.size > MOST_CELLS:
            raise DataError(
                f"{self.steps:,} steps of {self.cost.size:,} parameters are too many to hold at once. "
                "Ask for the steps you need with parameters_at."
            )
        return self._at_every_step(self.parameters_at, (self.cost.size,))

    def _at_every_step(self, read: Callable[[Ints], Floats], shape: tuple[int, ...]) -> Floats:
        count, size = self.steps + 1, max(50_000 // self.cost.size, 256)
        values = np.empty((count, *shape))
        for first in range(0, count, size):
            report_progress(first / count)
            values[first : first + size] = read(np.arange(first, min(first + size, count)))
        return frozen(values)
