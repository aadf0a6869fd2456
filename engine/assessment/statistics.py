"""The named tests behind the checklist. Each gives None where it is undefined."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import Errors
from engine.assessment.inference import f_test
from engine.derived import derived
from engine.fitting.factor import Factor
from engine.fitting.least_squares import independence
from engine.fitting.problem import Problem

SHAPIRO_WILK_ROWS = 5000  # its p-value is calibrated up to here
_MOMENT_ROWS = 2000  # beyond this, the terms hardly move Durbin–Watson's mean from 2


@dataclass(frozen=True)
class Outcome:
    """The result of one test.

    `effect` is the size of the fault, on a scale that does not grow with the number of rows.
    """

    statistic: float
    p: float
    effect: float


def added_terms(share: float, terms: int, degrees_of_freedom: int) -> Outcome:
    """The F test for terms that explain a share of the residuals. The effect is their SD over the noise's."""
    if share > 1 - 1e-12:
        return Outcome(math.inf, 0.0, math.inf)
    ratio = share / (1 - share) if share > 1e-24 else 0.0
    f_value = ratio * degrees_of_freedom / terms
    return Outcome(f_value, f_test(f_value, terms, degrees_of_freedom), math.sqrt(ratio))


def reset(errors: Errors) -> Outcome | None:
    """Ramsey's RESET: the F test for adding ŷ² to the model."""
    fit, freedom = errors.fit, errors.degrees_of_freedom - 1
    problem, model = fit.problem, fit.model
    if freedom < 1 or errors.perfect or model.penalized:
        return None
    # One straight line's ŷ² adds the same as x², which is still there when the slope is zero.
    straight = problem.lone_feature and model.degree == 1
    along = problem.values(model.features[0]) if straight else fit.predictions
    grain = np.abs(along).max()
    along = along - along.mean() if model.intercept else along
    reach = np.abs(along).max()
    if reach == 0:
        return None
    factor = _factor_with(problem, [(along / reach) ** 2, fit.residuals], problem.row_weights)
    found = independence(factor, model.intercept)
    # Where ŷ² adds nothing, what is left of it is the rounding of ŷ, magnified by the centring.
    noise = 1e-13 * grain / reach * math.sqrt(fit.n)
    if len(problem.terms) not in found.kept or abs(found.triangle[-1, -2]) < noise:
        return None
    return added_terms(float(found.triangle[-1, -1] ** 2 / errors.sse), 1, freedom)


@derived()
def breusch_pagan(errors: Errors) -> Outcome | None:
    """Koenker's form: n R² from regressing the squared residuals on the terms and a constant."""
    if errors.perfect:
        return None
    return changing_spread(_factor_with(errors.fit.problem, [errors.weighted**2 / errors.mean_square], None))


def changing_spread(factor: Factor) -> Outcome | None:
    """Breusch–Pagan, from a factor with the squared residuals last.

    The effect is the SD of the variance that the terms predict, as a share of the mean variance.
    """
    from scipy.special import chdtrc

    explained = independence(factor, True).triangle[:, -1]
    n, terms = factor.n, len(explained)
    if not 0 < terms < n - 1:
        return None
    total, mean = float(np.sum(factor.triangle[:, -1] ** 2)), float(factor.means[-1])
    if total <= 1e-20 * n * mean**2:
        return Outcome(0.0, 1.0, 0.0)
    share = float(explained @ explained) / total
    effect = math.sqrt(max(share - terms / n, 0) * total / n) / mean
    return Outcome(n * share, float(chdtrc(terms, n * share)), effect)


def durbin_watson(errors: Errors) -> float | None:
    if errors.perfect or errors.fit.n < 2:
        return None
    steps = np.diff(errors.weighted)
    return float(steps @ steps) / errors.sse


def lag_correlation(errors: Errors) -> float | None:
    """The autocorrelation of each residual with the next."""
    centred = errors.weighted - errors.weighted.mean()
    total = float(centred @ centred)
    if errors.perfect or total <= 1e-20 * errors.sse:
        return None
    return float(centred[1:] @ centred[:-1]) / total


def serial_correlation(errors: Errors) -> Outcome | None:
    """Durbin–Watson, with a two-sided p from the normal curve. The effect is the lag-1 correlation's size."""
    statistic, correlation = durbin_watson(errors), lag_correlation(errors)
    if statistic is None or correlation is None or errors.degrees_of_freedom < 3:
        return None
    mean, variance = _durbin_watson_moments(errors)
    return Outcome(statistic, math.erfc(abs(statistic - mean) / math.sqrt(2 * variance)), abs(correlation))


def _durbin_watson_moments(errors: Errors) -> tuple[float, float]:
    """Its mean and variance when the errors are independent, which depend on the terms."""
    n, freedom = errors.fit.n, errors.degrees_of_freedom
    if n > _MOMENT_ROWS:
        return 2.0, 4 / n
    columns = np.vstack([rows for _, rows in errors.basis.row_blocks()])
    steps = np.diff(columns, axis=0)
    bends = np.diff(steps, axis=0, prepend=0, append=0)
    trace = 2 * (n - 1) - np.sum(steps**2)
    trace_of_square = 2 * (3 * n - 4) - 2 * np.sum(bends**2) + np.sum((steps.T @ steps) ** 2)
    mean = float(trace / freedom)
    return mean, max(float(2 * (trace_of_square - trace * mean) / (freedom * (freedom + 2))), 1e-12)


@derived()
def shapiro_wilk(errors: Errors) -> Outcome | None:
    """The effect is 1 − W. Past 5,000 rows, the test is of 5,000 picked at random, always the same ones."""
    from scipy.stats import shapiro

    residuals = errors.weighted
    if len(residuals) > SHAPIRO_WILK_ROWS:
        residuals = np.random.default_rng(0).choice(residuals, SHAPIRO_WILK_ROWS, replace=False)
    if errors.perfect or len(residuals) < 3 or np.ptp(residuals) <= 1e-10 * np.abs(residuals).max():
        return None
    statistic, p = shapiro(residuals / np.abs(residuals).max())
    return Outcome(float(statistic), float(p), 1 - float(statistic))


def _factor_with(problem: Problem, extras: list[Floats], weights: Floats | None) -> Factor:
    """The factor of the working columns and then `extras`, the last of which is the target."""
    parts = []
    for part, block in problem.blocks():
        wider = np.empty((len(block), len(problem.terms) + len(extras)), order="F")
        wider[:, : -len(extras)] = block[:, :-1]
        wider[:, -len(extras) :] = np.transpose([extra[part] for extra in extras])
        parts.append(Factor.of(wider, None if weights is None else weights[part]))
    return Factor.merge(parts)
