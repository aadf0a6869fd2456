"""How the size of the errors changes with the features, as learned from a fit's own rows."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats

ENOUGH_ROWS = 20_000  # to fit the spread well, and quickly
MOST_RATIO = 1000  # of the largest weight to the smallest, so that a few rows can never take over the fit
_FLOOR = 0.002  # of the typical e²: a row that lies on the line by chance would have a log of −∞
_CLEAR = 0.75  # a second pass over a fainter tilt would only follow the noise
_ROUNDING = 1e-11  # of the target's size


@dataclass(frozen=True, eq=False)
class Spread:
    """A straight line through log e² against the working columns of the terms, held within limits."""

    means: Floats
    slopes: Floats
    lowest: float = 0.0
    believed: float = 0.0  # the share of the fitted tilt that is kept

    @staticmethod
    def learned(columns: Floats, y: Floats, straight: list[bool], intercept: bool) -> "Spread":
        """Only the `straight` columns shape it. With no residuals, all rows weigh the same."""
        spread = Spread(columns.mean(axis=0), np.zeros(columns.shape[1]))
        spread = spread._refined(columns, y, straight, intercept)
        # In a plain fit the wide rows' errors leak into the narrow rows' residuals, and flatten the line.
        return spread._refined(columns, y, straight, intercept) if spread.believed > _CLEAR else spread

    def _refined(self, columns: Floats, y: Floats, straight: list[bool], intercept: bool) -> "Spread":
        """From the residuals of the fit with these weights."""
        means, weights = self.means, self.weights(columns)
        centred, shares = columns - means, weights / weights.sum()
        design, target = (centred - shares @ centred, y - shares @ y) if intercept else (columns, y)
        design, target = design * np.sqrt(weights)[:, None], target * np.sqrt(weights)
        sizes = np.abs(target - design @ _solve(design, target)[0])
        if sizes.max() <= _ROUNDING * np.abs(y).max():
            return self
        logs = np.log((sizes / sizes.mean()) ** 2 + _FLOOR) - np.log(weights)
        logs -= logs.mean()
        slopes, rank = _solve(centred * straight, logs)
        line, freedom = centred @ slopes, len(y) - rank - 1
        # Noise alone tilts the line a little for each term. Only the tilt beyond that is believed.
        by_chance = rank * float(np.sum((logs - line) ** 2)) / freedom if freedom > 0 else math.inf
        believed = 1 - by_chance / float(line @ line) if line @ line > by_chance else 0.0
        # Where the line spans more than the ratio allows, the noisy end is kept: its intervals must be wide.
        reach = math.log(MOST_RATIO)
        highest = np.clip(float(line.max()) * believed, 0.5 * reach, 0.7 * reach)
        return Spread(means, slopes * believed, float(highest) - reach, believed)

    def weights(self, columns: Floats) -> Floats:
        """1 / variance at these working columns."""
        logs = np.nan_to_num((columns - self.means) @ self.slopes)
        return np.asarray(np.exp(-np.clip(logs, self.lowest, self.lowest + math.log(MOST_RATIO))))


def _solve(design: Floats, y: Floats) -> tuple[Floats, int]:
    lengths = np.linalg.norm(design, axis=0)
    lengths[lengths == 0] = 1
    solution, _, rank, _ = np.linalg.lstsq(design / lengths, y, rcond=1e-12)
    return np.asarray(solution / lengths), int(rank)
