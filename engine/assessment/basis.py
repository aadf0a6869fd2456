"""The terms rewritten as columns at right angles, in which leverages and variances are sums of squares."""

from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Floats, Mask, frozen
from engine.fitting.least_squares import independence
from engine.fitting.problem import Problem

_NOISE = 1e-9


class Basis:
    """Orthonormal columns Q that span the problem's terms, and the constant if there is an `intercept`.

    `size` counts them: the parameters that the rows can settle. Get one from `basis_of`.
    """

    def __init__(self, problem: Problem, intercept: bool) -> None:
        self.problem, self.intercept = problem, intercept
        self.independence = found = independence(problem.factor, intercept)
        count = len(problem.terms)
        self.size = len(found.kept) + intercept
        self._centre = problem.factor.means[:-1] if intercept else np.zeros(count)
        self._rotation = np.zeros((count, self.size))
        self._rotation[found.kept, intercept:] = np.linalg.inv(found.triangle[:, :-1])
        # Each column is a change of the working weights that changes no prediction.
        self._idle = np.zeros((count, len(found.dropped)))
        self._idle[found.kept] = -found.recipes
        self._idle[found.dropped, np.arange(len(found.dropped))] = 1

    def coordinates(self, working: Floats) -> Floats:
        """Rows of working columns as rows of Q, before any row weight."""
        coordinates: Floats = (working - self._centre) @ self._rotation
        if self.intercept:
            coordinates[:, 0] = self.problem.factor.mass**-0.5
        return coordinates

    def settles(self, working: Floats) -> Mask:
        """The rows whose prediction is the same under every set of weights that fits best."""
        factor = self.problem.factor
        reach = np.maximum(-factor.low, factor.high)[:-1] @ np.abs(self._idle)
        return np.asarray((np.abs((working - self._centre) @ self._idle) <= _NOISE * reach).all(axis=1))

    @cached_property
    def loadings(self) -> Floats:
        """L, with (intercept, raw weights) = L Qᵀy. A parameter that is not unique has a row of NaN."""
        problem = self.problem
        weights: Floats = self._rotation
        idle: Floats = self._idle
        if problem.terms.polynomial:
            weights, idle = (np.linalg.solve(problem.terms.conversion[1], part) for part in (weights, idle))
        loadings = np.array(weights)
        loadings[idle.any(axis=1)] = np.nan
        if not self.intercept:
            return loadings
        means = problem.raw_means(problem.factor)
        first = -means @ weights
        first[0] = problem.factor.mass**-0.5
        if (np.abs(means @ idle) > _NOISE * (np.abs(means) @ np.abs(idle))).any():
            first[:] = np.nan
        return np.vstack([first, loadings])

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of the hat matrix. What is 1 but for rounding is exactly 1."""
        problem = self.problem
        leverage = np.empty(problem.n)
        for part, block in problem.blocks():
            coordinates = self.coordinates(block[:, :-1])
            leverage[part] = np.einsum("ij,ij->i", coordinates, coordinates)
        if problem.row_weights is not None:
            leverage *= problem.row_weights
        leverage[leverage > 1 - _NOISE] = 1
        return frozen(leverage)


@lru_cache(maxsize=4)
def basis_of(problem: Problem, intercept: bool) -> Basis:
    return Basis(problem, intercept)
