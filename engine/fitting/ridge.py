"""Ridge: minimize SSE + α Σw²."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import EPSILON, Floats
from engine.fitting.factor import upper_triangle
from engine.fitting.problem import Scaled
from engine.progress import report_progress

_WIDEST_RANGE = 1e5  # of the columns' sizes. An SVD's errors go with the largest, and would drown the rest


@dataclass(frozen=True, eq=False)
class RidgePath:
    """Solved without cross-products, which lose a high degree's digits."""

    scaled: Scaled

    @cached_property
    def svd(self) -> tuple[Floats, Floats, Floats]:
        """The singular values above rounding, the target along each, and their directions as rows."""
        u, singular, vt = np.linalg.svd(self.scaled.matrix, full_matrices=False)
        real = singular > 4 * EPSILON * singular[0]
        return singular[real], (self.scaled.target @ u)[real], vt[real]

    def weights(self, alphas: Floats) -> Floats:
        """A row of weights for each α above zero."""
        norms = np.sqrt(np.vecdot(self.scaled.matrix, self.scaled.matrix, axis=0))
        if norms.max() > _WIDEST_RANGE * norms.min(where=norms > 0, initial=norms.max()):
            weights = self._by_qr(alphas)
        else:
            singular, target, directions = self.svd
            weights = (singular * target / (singular**2 + alphas[:, None])) @ directions
        # A weight that is zero on paper comes out as noise. A huge α makes true weights just as small.
        target = self.scaled.target
        idle = np.abs(target @ self.scaled.matrix) <= 16 * EPSILON * np.sqrt(target @ target) * norms
        if idle.any():
            effects = np.abs(weights) * norms
            weights[idle & ((effects <= 1e-12 * effects.max(axis=1, keepdims=True)) | idle.all())] = 0
        return weights

    def _by_qr(self, alphas: Floats) -> Floats:
        """Least squares with a row of √α added for each weight."""
        count = len(self.scaled.scales)
        system = np.column_stack([self.scaled.matrix, self.scaled.target])
        weights = np.empty((len(alphas), count))
        for index, alpha in enumerate(alphas):
            report_progress(index / len(alphas))
            triangle = upper_triangle(np.vstack([np.sqrt(alpha) * np.eye(count, count + 1), system]))
            weights[index] = np.linalg.solve(triangle[:count, :count], triangle[:count, count])
        return weights
