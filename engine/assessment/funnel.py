"""A spread that grows along the ranks of the prediction or of one feature.

Ranks keep a skewed feature's few largest rows from deciding everything. The wide end of a funnel looks like
a far row or a bend, so both are tested again with each row divided by its own spread.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Mask
from engine.assessment.errors import Errors, errors_of
from engine.assessment.statistics import Outcome, added_terms, breusch_pagan
from engine.assessment.verdicts import SEVERITY, judge
from engine.derived import derived
from engine.fitting.fit import Fit

FUNNEL_HINT = 0.3  # the p below which a bend must show with the rows weighted too
_MOST_FEATURES = 12  # those most correlated with the target
_MOST_ROWS = 250  # with more, Breusch–Pagan alone finds a funnel
_STEEPEST = 1.5  # change in log SD for one SD of the ranks' normal scores
_NO_SLACK = 1e-8


@dataclass(frozen=True, eq=False)
class Funnel:
    """The strongest change of spread, along a `feature` or, if that is None, along the prediction.

    The test is Glejser's, and its p allows for all the axes tried. `spreads` are each row's relative SD.
    """

    feature: str | None
    outcome: Outcome
    freedom: int
    spreads: Floats


@derived()
def basis_columns(fit: Fit) -> Floats:
    """Q, for a fit that is small enough to hold as a matrix."""
    return np.vstack([rows for _, rows in errors_of(fit).basis.row_blocks()])


@derived()
def _axes(fit: Fit) -> dict[str | None, Floats]:
    """Normal scores of the ranks. A lone feature's are the prediction's."""
    from scipy.special import ndtri

    problem, y = fit.problem, fit.problem.y - fit.problem.y.mean()
    names = problem.table.numeric_among(fit.model.features) if len(problem.terms) > 1 else ()
    varying = {name: x for name in names if np.ptp(x := problem.values(name)) > 0}
    telling = sorted(varying, key=lambda name: -abs(float(varying[name] @ y)) / varying[name].std())
    # Equal predictions must tie, whatever their rounding.
    predictions = np.round((fit.predictions - fit.predictions.mean()) / (y.std() or 1), 9)
    axes: dict[str | None, Floats] = {}
    for name in (None, *telling[:_MOST_FEATURES]):
        values = predictions if name is None else varying[name]
        _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
        axes[name] = ndtri((np.cumsum(counts) - counts / 2) / fit.n)[places]
    return axes


@derived()
def funnel_of(fit: Fit) -> Funnel | None:
    """Of a least squares fit that is small enough to hold as a matrix."""
    return None if errors_of(fit).perfect else find_funnel(fit, basis_columns(fit))


def find_funnel(fit: Fit, columns: Floats, among: Mask | None = None) -> Funnel | None:
    """In what orthonormal `columns` leave of the residuals, learned from all rows or some `among` them."""
    rows = np.arange(fit.n) if among is None else np.flatnonzero(among)
    columns, residuals = columns[rows], errors_of(fit).weighted[rows]
    sizes = np.abs(_studentized(columns if among is None else np.linalg.qr(columns)[0], residuals))
    known = ~np.isnan(sizes)
    sizes, freedom = sizes[known], int(known.sum()) - 2
    if freedom < 3 or not np.ptp(sizes) > 1e-9 * np.abs(residuals).max():
        return None
    axes = {name: z for name, scores in _axes(fit).items() if np.ptp(z := scores[rows][known]) > 0}
    if not axes:
        return None
    centred = (sizes - sizes.mean()) / sizes.std()
    shares = {name: float(centred @ z / len(z) / z.std()) ** 2 for name, z in axes.items()}
    feature = max(shares, key=lambda name: round(shares[name], 9))
    scores, test = _axes(fit)[feature], added_terms(shares[feature], 1, freedom)
    slope = _log_slope(axes[feature], sizes)
    effect = math.sqrt(math.expm1((2 * slope * axes[feature].std()) ** 2))
    outcome = Outcome(test.statistic, min(test.p * len(axes), 1.0), effect)
    if outcome.p <= FUNNEL_HINT:
        # The wide rows' errors leak into the narrow rows' residuals, and less so once the rows are weighted.
        spreads = np.exp(slope * scores[rows])
        again = np.abs(_studentized(np.linalg.qr(columns / spreads[:, None])[0], residuals / spreads))
        slope = _log_slope(axes[feature], np.nan_to_num(again * spreads)[known])
    return Funnel(feature, outcome, freedom, np.exp(slope * scores))


def _studentized(basis: Floats, y: Floats) -> Floats:
    """Each residual over √(1 − leverage). It is NaN where the fit must pass through the row."""
    slack = 1 - np.vecdot(basis, basis)
    return np.asarray((y - basis @ (y @ basis)) / np.sqrt(np.where(slack > _NO_SLACK, slack, np.nan)))


def squares_explained(columns: Floats) -> Floats:
    """Of the last column, by each of the others in turn, and then what is left."""
    return np.asarray(np.asarray(np.linalg.qr(columns, mode="r"))[:, -1] ** 2)


def _log_slope(scores: Floats, sizes: Floats) -> float:
    """The b for which sizes / exp(b × scores) no longer change with the scores, by bisection."""
    scores, low, high = scores - scores.mean(), -_STEEPEST, _STEEPEST
    for _ in range(14):
        slope = (low + high) / 2
        low, high = (slope, high) if (sizes * np.exp(-slope * scores)) @ scores > 0 else (low, slope)
    return (low + high) / 2


def distance_within(fit: Fit, funnel: Funnel, columns: Floats, at: Mask) -> float:
    """How far the furthest row `at` lies from the weighted fit to the others, in its own standard errors."""
    columns, y = columns / funnel.spreads[:, None], errors_of(fit).weighted / funnel.spreads
    inverse = np.linalg.pinv(columns[~at])
    misses = y - columns @ (inverse @ y[~at])
    variance = misses[~at] @ misses[~at] / max(np.count_nonzero(~at) - columns.shape[1], 1)
    variances = variance * (1 + np.sum((columns[at] @ inverse) ** 2, axis=1))
    return float((np.abs(misses[at]) / np.sqrt(variances)).max()) if variance > 0 else math.inf


def spread_test(errors: Errors) -> Outcome | None:
    """Breusch–Pagan, or the test along ranks if it finds more. Many rows need no second test."""
    usual = breusch_pagan(errors)
    funnel = funnel_of(errors.fit) if usual and errors.fit.n <= _MOST_ROWS else None
    if funnel is None:
        return usual
    return max(usual, funnel.outcome, key=lambda each: SEVERITY[judge("equal variance", each)])
