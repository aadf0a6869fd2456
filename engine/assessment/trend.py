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
def sample_of(count: int) -> Ints:
    """Positions of enough rows to show any pattern, always the same ones."""
    if count <= _SAMPLE:
        return frozen(np.arange(count))
    return frozen(np.sort(np.random.default_rng(0).choice(count, _SAMPLE, replace=False)))


def smooth(x: Floats, y: Floats) -> Trend | None:
    """Local straight lines with tricube weights, as in LOWESS, and a band of two local SDs either side."""
    sample = sample_of(len(x))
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
    share = float(np.clip(4 * len(x) ** -0.33, 0.25, 0.9))
    line = _smoothers(centres, counts, grid, share)[1]
    trend = line @ (np.add.reduceat(y, firsts) / counts)
    distances = np.add.reduceat(np.abs(y - np.interp(x, grid, trend)), firsts) / counts
    level, line = _smoothers(centres, counts, grid, min(1.5 * share, 1.0))
    # A straight line through distances can dip below zero at the thin end of a funnel.
    spread = _SD_PER_MEAN_DISTANCE * np.maximum(line @ distances, 0.4 * level @ distances)
    return Trend(start + grid * width, trend, trend - 2 * spread, trend + 2 * spread)


def _smoothers(x: Floats, counts: Ints, grid: Floats, share: float) -> tuple[Floats, Floats]:
    """Matrices that turn values at x into their local mean, and their local line, on the grid."""
    offsets = x - grid[:, None]
    distances = np.abs(offsets)
    neighbours = min(math.ceil(share * len(x)), len(x) - 1)
    reach = np.partition(distances, neighbours, axis=1)[:, [neighbours]]
    # Where x takes few values, the window must still reach across the gaps between them.
    reach = np.maximum(1.001 * reach, max(1.2 * np.diff(x).max(), 0.05))
    level = counts * np.clip(1 - (distances / reach) ** 3, 0, None) ** 3
    level /= level.sum(axis=1, keepdims=True)
    centre = np.sum(level * offsets, axis=1, keepdims=True)
    variance = np.sum(level * (offsets - centre) ** 2, axis=1, keepdims=True)
    return level, level * (1 - centre * (offsets - centre) / (variance + (0.01 * reach) ** 2))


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
