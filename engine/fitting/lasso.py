"""The lasso: minimize SSE + α Σ|w|."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import EPSILON, Floats, Mask
from engine.fitting.lasso_walk import follow_kinks
from engine.fitting.problem import Scaled


@dataclass(frozen=True, eq=False)
class LassoPath:
    """The weights at each of the `kinks`, which fall from the α that first makes every weight zero."""

    scaled: Scaled
    kinks: Floats
    kink_weights: Floats

    @cached_property
    def _norms(self) -> tuple[Floats, float]:
        return np.linalg.norm(self.scaled.matrix, axis=0), float(np.linalg.norm(self.scaled.target))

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
        weights[np.abs(weights) * norms < 64 * EPSILON * target_norm] = 0
        return weights

    def optimal(self, alphas: Floats, weights: Floats, polynomial: bool) -> Mask:
        """Whether each row of weights meets the conditions for the optimum, as far as rounding can tell."""
        scaled, levels = self.scaled, alphas[:, None] / 2
        pulls = (scaled.target - weights @ scaled.matrix.T) @ scaled.matrix
        norms, target_norm = self._norms
        sizes = target_norm + np.abs(weights) @ norms
        rounding = np.outer(1024 * EPSILON * sizes, norms)
        zero = weights == 0
        np.subtract(pulls, np.copysign(levels, weights), out=pulls, where=~zero)
        np.abs(pulls, out=pulls)
        np.subtract(pulls, levels, out=pulls, where=zero)
        pulls -= rounding
        met: Mask = pulls.max(axis=1) <= 1e-4 * levels[:, 0]
        if polynomial:
            # High powers are so alike that a pull lost in rounding may still be worth a large weight.
            met &= ~(zero & (rounding > 1024 * levels)).any(axis=1)
        return met


def lasso_paths(systems: Sequence[Scaled], smallest: Floats) -> list[LassoPath]:
    """The path of each system, down to its `smallest` α. All must have the same terms."""
    return list(map(LassoPath, systems, *follow_kinks(systems, smallest)))
