"""The cost as descent meets it, in a size that does not depend on the number of rows."""

import numpy as np

from engine.arrays import EPSILON, Floats, Mask
from engine.derived import derived, derived_property
from engine.errors import DataError
from engine.fitting.fit import fit
from engine.fitting.problem import Problem
from engine.fitting.terms import Rows
from engine.progress import report_progress

NOISE = 2e-13  # of the sizes that went into a sum: anything smaller is zero on paper
_CLOSE = 1e-5  # about the last digit that is shown


def without_noise(values: Floats, sizes: Floats | float) -> Floats:
    return np.where(np.abs(values) < NOISE * sizes, 0.0, values)


class Cost:
    """The cost J of a problem, as descent meets it.

    J(point) = `floor` + |`root` point − `aim`|² / 2. Get one from `cost_of`.
    A point is the weights and then the intercept, if there is one, in the units in which descent runs:
    those of the standardized terms when `standardized`, and otherwise the data's own.
    `decorrelated` terms are standardized ones, mixed as little as it takes to leave them uncorrelated.
    """

    def __init__(self, problem: Problem, standardized: bool, decorrelated: bool = False) -> None:
        self.problem, self.standardized, self.decorrelated = problem, standardized, decorrelated
        self.fit = fit(problem.table, problem.model, problem.split)
        self.terms, self.has_intercept = len(problem.terms), problem.model.intercept
        self.size = self.terms + self.has_intercept
        scaled, factor, root_n = problem.scaled(standardized), problem.factor, np.sqrt(problem.n)
        self.scales = scaled.scales
        self.centres = scaled.means if standardized else np.zeros(self.terms)
        # The raw weights of a polynomial cancel, so the best predictions come from the working ones.
        working = (factor.triangle if self.has_intercept else factor.about_origin())[:, :-1]
        self.root, self.aim = scaled.matrix / root_n, working @ self.fit.working_weights / root_n
        missed = float(np.linalg.norm(scaled.target / root_n - self.aim))
        self.floor = missed**2 / 2 if missed > self.fit.rounding else 0.0
        self.spread = float(np.linalg.norm(scaled.target) / root_n) or abs(scaled.target_mean)
        self._mixed, self._sizes = np.empty((0, self.terms)), np.empty(0)
        self.best = self.point_of(np.append(self.fit.weights, self.fit.intercept)[: self.size])
        if decorrelated:
            self._decorrelate()
        if self.has_intercept:
            last_row = np.append(scaled.means - self.centres, 1.0)
            self.root = np.vstack([np.pad(self.root, ((0, 0), (0, 1))), last_row])
            self.aim = np.append(self.aim, scaled.target_mean)
            if standardized:
                self.best[-1] = scaled.target_mean
        self.modes, steepness, self.directions = np.linalg.svd(self.root, full_matrices=False)
        if steepness[0] == 0:
            raise DataError("Every feature is zero in every row, so no weight can change the cost.")
        self.curvatures: Floats = np.maximum(steepness, 1e-12 * EPSILON * steepness[0]) ** 2
        self.rank = self.fit.rank + self.has_intercept

    def _decorrelate(self) -> None:
        """Give every direction in which the terms vary the same steepness."""
        modes, sizes, directions = np.linalg.svd(self.root, full_matrices=False)
        modes, rank = modes[:, : self.fit.rank], self.fit.rank
        self._mixed, self._sizes = directions[:rank], sizes[:rank]
        self.root = modes @ self._mixed
        level = self.best[: self.terms] @ directions[rank:].T @ directions[rank:]
        self.best[: self.terms] = self.aim @ self.root + level

    def _stretched(self, values: Floats, power: int) -> Floats:
        """Weights go into decorrelated units with power 1. They come back, and terms go in, with −1."""
        if not len(self._sizes):
            return values
        along = values @ self._mixed.T
        level = values - along @ self._mixed if len(self._sizes) < self.terms else 0.0
        return np.asarray((along * self._sizes**power) @ self._mixed + level)

    @property
    def limit(self) -> float:
        """2/λmax, the learning rate above which batch descent diverges."""
        return 2 / float(self.curvatures[0])

    @property
    def narrowness(self) -> float:
        """How many times longer than wide the contours are. A level valley floor is not counted."""
        return float(np.sqrt(self.curvatures[0] / self.curvatures[self.rank - 1]))

    def point_of(self, parameters: Floats) -> Floats:
        """From the data's units. This and `in_data_units` take one point, or a row for each."""
        weights = parameters[..., : self.terms]
        intercepts = parameters[..., self.terms :] + (weights @ self.centres)[..., None]
        return np.concatenate([self._stretched(weights * self.scales, 1), intercepts], axis=-1)

    def in_data_units(self, points: Floats) -> Floats:
        if not self.standardized:
            return points
        weights = self._stretched(points[..., : self.terms], -1) / self.scales
        levels = points[..., self.terms :]
        intercepts = without_noise(levels - (weights @ self.centres)[..., None], np.abs(levels))
        return np.concatenate([weights, intercepts], axis=-1)

    def misses(self, points: Floats) -> Floats:
        """`root` point − `aim`: the errors that a better point would remove."""
        misses = points @ self.root.T - self.aim
        sizes = np.abs(points) @ np.abs(self.root.T) + np.abs(self.aim)
        return np.where(np.abs(misses) < 16 * EPSILON * sizes, 0.0, misses)

    def gaps(self, points: Floats) -> Floats:
        """How far J is above its minimum."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(np.sum(self.misses(points) ** 2, axis=-1) / 2)

    def gradient(self, point: Floats) -> Floats:
        misses = self.misses(point)
        return without_noise(misses @ self.root, np.abs(misses) @ np.abs(self.root))

    def minimum_from(self, start: Floats) -> Floats:
        """Where descent is heading. In a valley of minima, that is the one nearest to the start."""
        if self.rank == self.size:
            return self.best
        downhill = self.directions[: self.rank]
        move = (downhill @ (self.best - start)) @ downhill
        return without_noise(start + move, float(np.abs(move).max()))

    def arrived(self, points: Floats, gaps: Floats, minimum: Floats, spread: float) -> Mask:
        """Both the predictions and every parameter must match, since a long valley hides either."""
        reach = self._reach
        slack = _CLOSE * np.maximum(np.abs(minimum) * reach, spread) + 10 * NOISE * np.abs(self.aim).max()
        near = np.abs(points - minimum) * reach <= slack
        return np.asarray(near.all(axis=-1) & (np.sqrt(2 * gaps) <= _CLOSE * spread))

    @derived_property
    def _reach(self) -> Floats:
        return np.asarray(np.linalg.norm(self.root, axis=0))

    def design(self, among: Rows) -> Floats:
        """What each parameter multiplies in these training rows: the terms, then a one."""
        terms = self._stretched((self.problem.design(among) - self.centres) / self.scales, -1)
        return np.hstack([terms, np.ones((len(terms), int(self.has_intercept)))])

    def row_weights(self, among: Rows) -> Floats:
        weights = self.problem.row_weights
        return np.ones(len(self.problem.y[among])) if weights is None else weights[among]

    @derived_property
    def steepest_row(self) -> float:
        """The greatest curvature of one row's loss, which bounds the learning rate of stochastic descent."""
        size, steepest = max(400_000 // self.size, 1), 0.0
        for first in range(0, self.problem.n, size):
            report_progress(first / self.problem.n)
            part = slice(first, first + size)
            curvatures = np.sum(self.design(part) ** 2, axis=1) * self.row_weights(part)
            steepest = max(steepest, float(curvatures.max()))
        return steepest


@derived(most=3)
def cost_of(problem: Problem, standardize: bool, decorrelate: bool) -> Cost:
    return Cost(problem, standardize, standardize and decorrelate)
