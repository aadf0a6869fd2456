"""The local mean and spread of a cloud of points."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.arrays import Floats, Ints, frozen

FEWEST_POINTS = 10
_SAMPLE = 30_000  # rows; more would not move the curve by a pixel
_GROUPS = 300
_STEPS = 60
_SD_PER_MEAN_DISTANCE = math.sqrt(math.pi / 2)


@dataclass(frozen=True, eq=False)
class Trend:
    """A line with a band from `low` to `high`. A NaN in `y` is a gap in the line."""

    x: Floats
    y: Floats
    low: Floats
    high: Floats


@lru_cache(maxsize=2)
def random_positions(count: int) -> Ints:
    """Positions of enough rows to show any pattern, always the same ones."""
    if count <= _SAMPLE:
        return frozen(np.arange(count))
    return frozen(np.sort(np.random.default_rng(0).choice(count, _SAMPLE, replace=False)))


def smooth(x: Floats, y: Floats) -> Trend | None:
    """Local parabolas with tricube weights, as in LOESS, and a band of two local SDs either side."""
    sample = random_positions(len(x))
    order = sample[np.argsort(x[sample])]
    x, y = x[order], y[order]
    if len(x) < FEWEST_POINTS or np.count_nonzero(np.diff(x) > 1e-9 * (x[-1] - x[0])) < 2:
        return None
    start, width = x[0], x[-1] - x[0]
    x = (x - start) / width
    # Neighbouring rows are pooled, so that the cost does not grow with their number.
    firsts = np.unique(np.linspace(0, len(x), _GROUPS, endpoint=False).astype(np.int64))
    counts = np.diff(firsts, append=len(x))
    centres = np.add.reduceat(x, firsts) / counts
    grid = np.linspace(centres[0], centres[-1], _STEPS)
    share = float(np.clip(6.5 * len(x) ** -0.33, 0.35, 1.0))
    trend = _local_fit(centres, counts, grid, np.add.reduceat(y, firsts) / counts, share, 2)
    distances = np.add.reduceat(np.abs(y - np.interp(x, grid, trend)), firsts) / counts
    level, line = (
        _local_fit(centres, counts, grid, distances, min(1.5 * share, 1.0), degree) for degree in (0, 1)
    )
    # A straight line through distances can dip below zero at the thin end of a funnel.
    spread = _SD_PER_MEAN_DISTANCE * np.maximum(line, 0.4 * level)
    return Trend(start + grid * width, trend, trend - 2 * spread, trend + 2 * spread)


def _local_fit(x: Floats, counts: Ints, grid: Floats, y: Floats, share: float, degree: int) -> Floats:
    """At each point of the grid, a polynomial through the nearest `share` of the points."""
    offsets = x - grid[:, None]
    neighbours = min(math.ceil(share * len(x)), len(x) - 1)
    reach = np.partition(np.abs(offsets), neighbours, axis=1)[:, neighbours]
    # A window that changes width abruptly would leave a kink in the curve.
    reach = np.maximum(reach, np.convolve(np.pad(reach, 10, "edge"), np.ones(21) / 21, "valid"))
    # Where x takes few values, the window must still reach across the gaps between them.
    offsets /= np.maximum(1.001 * reach, max(1.2 * np.diff(x).max(), 0.05))[:, None]
    weights = counts * np.clip(1 - np.abs(offsets) ** 3, 0, None) ** 3
    powers = np.stack([offsets**power for power in range(degree + 1)], axis=1)
    weighted = powers * (weights / weights.sum(axis=1, keepdims=True))[:, None]
    # A slight penalty settles the slope and the bend where the points in a window cannot.
    products = weighted @ powers.transpose(0, 2, 1) + np.diag([0, 1e-4, 2e-4][: degree + 1])
    return np.asarray(np.linalg.solve(products, (weighted @ y)[:, :, None])[:, 0, 0])


def by_group(groups: Ints, y: Floats, half_width: float) -> Trend:
    """Each group's mean as a short level line, in a box of two SDs either side."""
    counts = np.bincount(groups)
    means = np.bincount(groups, y) / np.maximum(counts, 1)
    spreads = np.sqrt(np.bincount(groups, (y - means[groups]) ** 2) / np.maximum(counts - 1, 1))
    present = np.flatnonzero(counts)
    means, spreads = means[present, None], spreads[present, None]
    box = np.array([0, 1, 1, 0])
    return Trend(
        (present[:, None] + half_width * np.array([-1, -1, 1, 1])).ravel(),
        np.where(box, means, np.nan).ravel(),
        (box * (means - 2 * spreads)).ravel(),
        (box * (means + 2 * spreads)).ravel(),
    )
