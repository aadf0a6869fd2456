"""The terms rewritten as columns at right angles, in which leverages and variances are sums of squares."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import EPSILON, Floats, Ints, Mask, frozen
from engine.derived import derived, derived_property
from engine.fitting.least_squares import independence
from engine.fitting.problem import Problem
from engine.fitting.terms import Rows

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
        self.centre = problem.factor.means[:-1] if intercept else np.zeros(count)
        self.rotation = np.zeros((count, self.size))
        self.rotation[found.kept, intercept:] = np.linalg.inv(found.triangle[:, :-1])
        # Each column is a change of the working weights that changes no prediction.
        self._idle = np.zeros((count, len(found.dropped)))
        self._idle[found.kept] = -found.recipes
        self._idle[found.dropped, np.arange(len(found.dropped))] = 1

    def coordinates(self, working: Floats) -> Floats:
        """Rows of working columns as rows of Q, before any row weight."""
        coordinates: Floats = (working - self.centre) @ self.rotation
        if self.intercept:
            coordinates[:, 0] = self.problem.factor.mass**-0.5
        return coordinates

    def settles(self, working: Floats) -> Mask:
        """The rows whose prediction is the same under every set of weights that fits best."""
        factor = self.problem.factor
        reach = np.maximum(-factor.low, factor.high)[:-1] @ np.abs(self._idle)
        return np.asarray((np.abs((working - self.centre) @ self._idle) <= _NOISE * reach).all(axis=1))

    @derived_property
    def loadings(self) -> Floats:
        """L, with (intercept, raw weights) = L Qᵀy. A parameter that is not unique has a row of NaN."""
        problem = self.problem
        weights: Floats = self.rotation
        idle: Floats = self._idle
        if problem.terms.polynomial:
            weights, idle = (problem.terms.expansion[1] @ part for part in (weights, idle))
        loadings = np.array(weights)
        loadings[idle.any(axis=1)] = np.nan
        if not self.intercept:
            return loadings
        constants = problem.terms.expansion[0] if problem.terms.polynomial else 0.0
        first = (constants - self.centre) @ self.rotation
        first[0] = problem.factor.mass**-0.5
        sizes = (np.abs(constants) + np.abs(self.centre)) @ np.abs(self._idle)
        if (np.abs((constants - self.centre) @ self._idle) > _NOISE * sizes).any():
            first[:] = np.nan
        return np.vstack([first, loadings])

    def row_blocks(self) -> Iterator[tuple[Rows, Floats]]:
        """Q itself, a block of training rows at a time."""
        weights = self.problem.row_weights
        for part, block in self.problem.blocks():
            coordinates = self.coordinates(block[:, :-1])
            yield part, coordinates if weights is None else coordinates * np.sqrt(weights[part, None])

    def columns(self) -> Floats:
        """Q, all at once."""
        return np.vstack([rows for _, rows in self.row_blocks()])

    @property
    def target(self) -> Floats:
        """Qᵀy, for a y whose mean is taken off if there is an intercept."""
        return np.append(np.zeros(int(self.intercept)), self.independence.triangle[:, -1])

    def pulls(self, positions: Ints) -> Iterator[tuple[Rows, Floats]]:
        """The hat matrix's columns for these training rows, a block at a time, with zeros on its diagonal."""
        problem = self.problem
        own = self.coordinates(problem.terms.matrix(problem.table, problem.rows[positions], raw=False))
        if problem.row_weights is not None:
            own *= np.sqrt(problem.row_weights[positions, None])
        for part, rows in self.row_blocks():
            yield part, np.where(problem.rows[part, None] == problem.rows[positions], 0.0, rows @ own.T)

    @derived_property
    def leverage_and_slack(self) -> tuple[Floats, Floats]:
        """The diagonal h of the hat matrix, and 1 − h. What is 1 but for rounding is exactly 1."""
        leverage = np.empty(self.problem.n)
        for part, rows in self.row_blocks():
            leverage[part] = np.einsum("ij,ij->i", rows, rows)
        slack = 1 - leverage
        if len(near := np.flatnonzero(slack < 1e-6)):
            # Subtracting loses a far-off row's digits. The squares in the rest of its column sum to h(1 − h).
            left = sum(np.einsum("ij,ij->j", pulls, pulls) for _, pulls in self.pulls(near)) / leverage[near]
            slack[near] = np.where(left > EPSILON, left, 0.0)
            leverage[near] = 1 - slack[near]
        return frozen(leverage), frozen(slack)

    @property
    def leverage(self) -> Floats:
        return self.leverage_and_slack[0]


@derived(most=4)
def basis_of(problem: Problem, intercept: bool) -> Basis:
    return Basis(problem, intercept)
