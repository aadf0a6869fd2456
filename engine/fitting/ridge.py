"""Ridge: minimize SSE + α Σw²."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import EPSILON, Floats, Mask
from engine.derived import derived_property
from engine.fitting.factor import upper_triangle
from engine.fitting.problem import Scaled
from engine.progress import report_progress

_WIDEST_RANGE = 1e5  # of the columns' sizes. An SVD's errors go with the largest, and would drown the rest
_ROUNDING = 4 * EPSILON  # of a column's size
_RESOLVED = 1e-11  # the least share of the columns that must be left by any combination of them


@dataclass(frozen=True, eq=False)
class RidgePath:
    """The ridge weights at every α. Solved without cross-products, which lose a high degree's digits."""

    scaled: Scaled

    @derived_property
    def svd(self) -> tuple[Floats, Floats, Floats]:
        """The singular values above rounding, the target along each, and their directions as rows."""
        u, singular, vt = np.linalg.svd(self.scaled.matrix, full_matrices=False)
        real = singular > _ROUNDING * singular[0]
        return singular[real], (self.scaled.target @ u)[real], vt[real]

    def weights(self, alphas: Floats) -> Floats:
        """A row of weights for each α above zero."""
        norms, target = self._norms, self.scaled.target
        if self._graded:
            weights = self._by_qr(alphas)
        else:
            singular, along, directions = self.svd
            weights = (singular * along / (singular**2 + alphas[:, None])) @ directions
        # A weight that is zero on paper comes out as noise. A huge α makes true weights just as small.
        idle = np.abs(target @ self.scaled.matrix) <= 16 * EPSILON * np.sqrt(target @ target) * norms
        if idle.any():
            effects = np.abs(weights) * norms
            weights[idle & ((effects <= 1e-12 * effects.max(axis=1, keepdims=True)) | idle.all())] = 0
        return weights

    def optimal(self, alphas: Floats, weights: Floats, polynomial: bool) -> Mask:
        """False where terms are so alike, and α so small beside them, that rounding decides their weights."""
        met = np.ones(len(alphas), dtype=bool)
        if polynomial or self._graded:
            varies = self._norms > 0
            norms = self._norms[varies]
            for index in np.flatnonzero(np.sqrt(alphas) < _RESOLVED * norms.max(initial=0.0)):
                report_progress(index / len(alphas))
                stacked = np.vstack(
                    [np.sqrt(alphas[index]) * np.eye(len(norms)), self.scaled.matrix[:, varies]]
                )
                met[index] = (
                    np.linalg.svd(stacked / np.hypot(norms, np.sqrt(alphas[index])), compute_uv=False)[-1]
                    > _RESOLVED
                )
        return met

    @derived_property
    def _norms(self) -> Floats:
        norms: Floats = np.sqrt(np.vecdot(self.scaled.matrix.T, self.scaled.matrix.T))
        return norms

    @derived_property
    def _graded(self) -> bool:
        largest = self._norms.max()
        return bool(largest > _WIDEST_RANGE * self._norms.min(where=self._norms > 0, initial=largest))

    def _by_qr(self, alphas: Floats) -> Floats:
        """Least squares with a row of √α added for each weight."""
        count = len(self.scaled.scales)
        system = np.column_stack([self.scaled.matrix, self.scaled.target])
        weights = np.empty((len(alphas), count))
        for index, alpha in enumerate(alphas):
            report_progress(index / len(alphas))
            # A penalty smaller than a column's rounding would let the fit use that rounding as a feature.
            damping = np.maximum(np.sqrt(alpha), 64 * _ROUNDING * self._norms)
            triangle = upper_triangle(np.vstack([damping[:, None] * np.eye(count, count + 1), system]))
            weights[index] = np.linalg.solve(triangle[:count, :count], triangle[:count, count])
        return weights
