"""The lasso: minimize SSE + α Σ|w|."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import EPSILON, Floats, Ints, Mask
from engine.derived import derived_property
from engine.fitting.lasso_walk import follow_kinks
from engine.fitting.problem import Scaled


@dataclass(frozen=True, eq=False)
class LassoPath:
    """The lasso's weights at every α.

    The `kinks` fall from the α that first makes every weight zero. Only the `terms` ever get a weight.
    """

    scaled: Scaled
    kinks: Floats
    terms: Ints
    kink_weights: Floats

    @derived_property
    def _norms(self) -> tuple[Floats, float]:
        matrix = self.scaled.matrix
        return np.sqrt(np.einsum("ij,ij->j", matrix, matrix)), float(np.linalg.norm(self.scaled.target))

    def weights(self, alphas: Floats) -> Floats:
        """A row of weights for each α."""
        kinks, rows = self.kinks, self.kink_weights
        below = np.searchsorted(-kinks, -alphas).clip(1, len(kinks) - 1)
        gaps = kinks[below - 1] - kinks[below]
        shares = (alphas.clip(kinks[-1], kinks[0]) - kinks[below]) / np.where(gaps > 0, gaps, 1.0)
        weights = rows[below]
        weights += shares[:, None] * (rows[below - 1] - weights)
        # At a kink, or in a tie, a weight that is zero on paper comes out as rounding noise.
        norms, target_norm = self._norms
        weights[np.abs(weights) * norms[self.terms] < 64 * EPSILON * target_norm] = 0
        every = np.zeros((len(norms), len(alphas)))
        every[self.terms] = weights.T
        return every.T

    def optimal(self, alphas: Floats, weights: Floats, polynomial: bool) -> Mask:
        """Whether each row of weights meets the conditions for the optimum, as far as rounding can tell."""
        scaled, terms, levels = self.scaled, self.terms, alphas / 2
        norms, target_norm = self._norms
        used = weights.T[terms]
        pulls = scaled.matrix.T @ (scaled.target[:, None] - scaled.matrix[:, terms] @ used)
        # A term with a weight must pull at the level exactly, so a miss either way counts as an excess.
        own = pulls[terms]
        pulls[terms] = np.where(used, levels + np.abs(own - np.copysign(levels, used)), own)
        rounding = np.dot(norms[:, None], 1024 * EPSILON * (target_norm + norms[None, terms] @ np.abs(used)))
        np.abs(pulls, out=pulls)
        pulls -= rounding
        met: Mask = pulls.max(axis=0) <= (1 + 1e-4) * levels
        if polynomial:
            # High powers are so alike that a pull lost in rounding may still be worth a large weight.
            met &= ~((weights.T == 0) & (rounding > 1024 * levels)).any(axis=0)
        return met


def lasso_paths(systems: Sequence[Scaled], smallest: Floats) -> list[LassoPath]:
    """The path of each system, down to its `smallest` α. All must have the same terms."""
    walks = follow_kinks(systems, smallest)
    return [LassoPath(system, *walk) for system, walk in zip(systems, walks, strict=True)]
