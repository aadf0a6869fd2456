"""How the size of the errors changes with the features, as learned from a fit's own rows."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats

ENOUGH_ROWS = 20_000  # to fit the spread well, and quickly
_NARROWEST = 0.2  # of the mean spread, so that no row can take all the weight
_ROUNDING = 1e-11  # of the target's size


@dataclass(frozen=True, eq=False)
class Spread:
    """A straight line through |residual|, over its mean, against the working columns of the terms."""

    means: Floats
    slopes: Floats
    level: float

    @staticmethod
    def learned(columns: Floats, y: Floats, straight: list[bool], intercept: bool) -> "Spread":
        """Only the `straight` columns shape it. With no residuals, all rows weigh the same."""
        means = columns.mean(axis=0)
        design = np.column_stack([columns - means, np.ones(len(y))])
        fitted = design if intercept else columns
        sizes = np.abs(y - fitted @ _solve(fitted, y))
        spread = Spread(means, np.zeros(len(means)), 1.0)
        if sizes.max() <= _ROUNDING * np.abs(y).max():
            return spread
        design *= [*straight, True]
        # Large residuals are also the least certain guide, so the fit is repeated with its own weights.
        for _ in range(3):
            roots = np.sqrt(spread.weights(columns))
            line = _solve(design * roots[:, None], sizes / sizes.mean() * roots)
            spread = Spread(means, line[:-1], float(line[-1]))
        return spread

    def weights(self, columns: Floats) -> Floats:
        """1 / spread² at these working columns."""
        sizes = np.nan_to_num(self.level + (columns - self.means) @ self.slopes, nan=1.0)
        return np.asarray(np.clip(sizes, _NARROWEST, 1e40) ** -2)


def _solve(design: Floats, y: Floats) -> Floats:
    lengths = np.linalg.norm(design, axis=0)
    lengths[lengths == 0] = 1
    return np.asarray(np.linalg.lstsq(design / lengths, y, rcond=1e-12)[0] / lengths)
