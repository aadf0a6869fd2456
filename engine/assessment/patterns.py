"""The patterns in one residual plot, judged by the checklist's own limits."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.assessment.statistics import added_terms, changing_spread
from engine.assessment.trend import random_positions
from engine.assessment.verdicts import Verdict, judge
from engine.fitting.factor import Factor
from engine.fitting.least_squares import independence

_SECOND_TRY = 5  # multiplies the p of a second search for a bend, so that false alarms stay rare


def patterns_along(x: Floats, y: Floats) -> dict[str, Verdict]:
    """Whether y shows a "curve", an S-shaped "wave", a "slope" or a "funnel" along x.

    The curve's test adds x², the wave's x³ as well, and the funnel's is Breusch–Pagan.
    """
    sample = random_positions(len(x))
    x, y = x[sample], y[sample]
    if len(x) < 5 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return {}
    x, y = (x - x.mean()) / np.ptp(x), y / np.abs(y).max()
    factor = Factor.of(np.array([x, x * x, x * x * x, y]).T)
    shares = independence(factor, True).triangle[:, -1] ** 2 / np.sum(factor.triangle[:, -1] ** 2)
    found = {}
    left = 1 - np.cumsum(shares)
    if len(shares) > 1 and left[0] > 1e-12:
        found["curve"] = judge("linearity", added_terms(shares[1] / left[0], 1, len(x) - 3))
    if len(shares) > 2 and left[1] > 1e-12:
        cube = added_terms(shares[2] / left[1], 1, len(x) - 4)
        found["wave"] = judge("linearity", replace(cube, p=_SECOND_TRY * cube.p))
    found["slope"] = judge("linearity", added_terms(shares[0], 1, len(x) - 2))
    found["funnel"] = judge("equal variance", changing_spread(Factor.of(np.array([x, y**2]).T)))
    return found


def patterns_between(groups: Ints, y: Floats) -> dict[str, Verdict]:
    """Whether the groups differ in their "level" or their "spread", by analysis of variance."""
    counts = np.bincount(groups)
    terms = int(np.count_nonzero(counts)) - 1
    if not 0 < terms < len(y) // 2 or np.ptp(y) == 0:
        return {}

    def compare(values: Floats) -> tuple[Verdict, Floats]:
        within = values - (np.bincount(groups, values) / np.maximum(counts, 1))[groups]
        share = 1 - float(within.var() / values.var()) if np.ptp(values) > 1e-9 else 0.0
        return judge("linearity", added_terms(share, terms, len(y) - terms - 1)), within

    level, within = compare(y / np.abs(y).max())
    return {"level": level, "spread": compare(np.abs(within))[0]}


def spread_ratio(x: Floats, y: Floats) -> float:
    """The root mean square of y in the right-hand third of the points, over that in the left-hand third."""
    sample = random_positions(len(x))
    ordered = y[sample[np.argsort(x[sample], kind="stable")]]
    third = max(len(ordered) // 3, 1)
    left, right = np.linalg.norm(ordered[:third]), np.linalg.norm(ordered[-third:])
    return float(right / left) if left else np.inf
