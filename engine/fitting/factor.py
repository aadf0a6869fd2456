"""All that the solvers need from a set of rows, in a size that does not depend on how many there are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import EPSILON, Floats, Mask

_QR_IS_CHEAP = 20_000  # cells
_WORST_CONDITION = 1e5  # of the correlations; cross-products then keep 11 digits


@dataclass(frozen=True, eq=False)
class Factor:
    """All that the solvers need from a set of rows.

    For columns C, with the target last, `triangle`ᵀ `triangle` = (C − means)ᵀ W (C − means).
    `triangle` is upper triangular, except on wide data, where QR would make nothing smaller and it is the
    centred rows as they are. A column is constant when its `low` equals its `high`, and is then exactly zero
    in the triangle. `mass` is the sum of the row weights.
    """

    n: int
    mass: float
    means: Floats
    triangle: Floats
    low: Floats
    high: Floats
    blur: Floats | float = 0.0  # the error that each column inherits, if it was computed from rounded cells

    @staticmethod
    def of(block: Floats, row_weights: Floats | None = None) -> "Factor":
        """Summarize a block of rows, which is overwritten."""
        n = len(block)
        low, high = block.min(axis=0), block.max(axis=0)
        mass = float(n if row_weights is None else row_weights.sum())
        # Averaging distances from the first row keeps the digits of a column with a large offset.
        first = block[0].copy()
        block -= first
        distances = (block.sum(axis=0) if row_weights is None else row_weights @ block) / mass
        block -= distances
        if row_weights is not None:
            block *= np.sqrt(row_weights)[:, None]
        return Factor(n, mass, first + distances, _triangle(block, low < high), low, high)

    @staticmethod
    def merge(parts: Sequence["Factor"]) -> "Factor":
        """The factor of all these rows. There is no way back: subtracting a part loses every digit."""
        if len(parts) == 1:
            return parts[0]
        masses = np.array([part.mass for part in parts])
        distances = np.array([part.means for part in parts]) - parts[0].means
        mass = float(masses.sum())
        distance = masses @ distances / mass
        between = (distances - distance) * np.sqrt(masses)[:, None]
        low = np.array([part.low for part in parts]).min(axis=0)
        high = np.array([part.high for part in parts]).max(axis=0)
        triangle = _triangle(np.concatenate([*(part.triangle for part in parts), between]), low < high)
        n = sum(part.n for part in parts)
        return Factor(n, mass, parts[0].means + distance, triangle, low, high, parts[0].blur)

    def rounding(self, weights: Floats) -> Floats:
        """How far rounding can move a prediction, by storing and by solving, for each row of weights."""
        reach = EPSILON * (np.maximum(-self.low, self.high) + 8 * (self.high - self.low)) + self.blur
        return np.asarray(np.abs(weights) @ reach[:-1] + reach[-1])

    def about_origin(self) -> Floats:
        """The triangle of the uncentred columns, for a model with no intercept."""
        return upper_triangle(np.vstack([np.sqrt(self.mass) * self.means, self.triangle]))


def upper_triangle(matrix: Floats) -> Floats:
    """The R of a QR factorization."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _well_conditioned(correlations: Floats) -> bool:
    """The norm bounds the largest eigenvalue, and Cholesky fails unless the smallest is above the shift."""
    shift = np.linalg.norm(correlations) / _WORST_CONDITION
    try:
        np.linalg.cholesky(correlations - shift * np.eye(len(correlations)))
    except np.linalg.LinAlgError:
        return False
    return True


def _triangle(centred: Floats, varies: Mask) -> Floats:
    rows, columns = centred.shape
    if rows < columns:
        return centred
    if centred.size > _QR_IS_CHEAP and rows > columns and varies.any():
        among = (slice(None),) if varies.all() else np.ix_(varies, varies)
        with np.errstate(over="ignore", invalid="ignore"):
            products = (centred.T @ centred)[among]
        norms = np.sqrt(products.diagonal())
        if np.isfinite(norms).all() and norms.min() > 1e-140:
            correlations = products / np.outer(norms, norms)
            if _well_conditioned(correlations):
                triangle = np.zeros((columns, columns))
                triangle[among] = np.linalg.cholesky(correlations).T * norms
                return triangle
    return upper_triangle(centred)
