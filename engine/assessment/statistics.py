"""The named tests behind the checklist. Each gives None where it is undefined."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import Errors
from engine.assessment.inference import f_test
from engine.fitting.factor import Factor
from engine.fitting.least_squares import independence
from engine.fitting.problem import Problem

SHAPIRO_WILK_ROWS = 5000  # its p-value is calibrated up to here


@dataclass(frozen=True)
class Outcome:
    """`share` is how much of the variation in question the test's extra terms explain."""

    statistic: float
    p: float
    share: float = 0.0


def reset(errors: Errors) -> Outcome | None:
    """Ramsey's RESET: the F test for adding ŷ² to the model."""
    fit, freedom = errors.fit, errors.degrees_of_freedom - 1
    problem, model = fit.problem, fit.model
    if freedom < 1 or errors.perfect or model.penalized:
        return None
    # One straight line's ŷ² adds the same as x², which is still there when the slope is zero.
    along = (
        problem.values(model.features[0]) if problem.lone_feature and model.degree == 1 else fit.predictions
    )
    along = along - along.mean() if model.intercept else along
    squared = (along / (np.abs(along).max() or 1.0)) ** 2
    factor = _factor_with(problem, [squared, fit.residuals], problem.row_weights)
    found = independence(factor, model.intercept)
    if len(problem.terms) not in found.kept:
        return None
    share = float(found.triangle[-1, -1] ** 2 / errors.sse)
    if share > 1 - 1e-12:
        return Outcome(np.inf, 0.0, 1.0)
    f_value = freedom * share / (1 - share)
    return Outcome(f_value, f_test(f_value, 1, freedom), share)


def breusch_pagan(errors: Errors) -> Outcome | None:
    """Koenker's form: n R² from regressing the squared residuals on the terms and a constant."""
    from scipy.special import chdtrc

    if errors.perfect:
        return None
    problem = errors.fit.problem
    squares = errors.weighted**2 / (errors.sse / problem.n)
    factor = _factor_with(problem, [squares], None)
    explained = independence(factor, True).triangle[:, -1]
    if not 0 < len(explained) < problem.n - 1:
        return None
    total = float(np.sum(factor.triangle[:, -1] ** 2))
    share = float(explained @ explained) / total if total > 1e-20 * problem.n else 0.0
    return Outcome(problem.n * share, float(chdtrc(len(explained), problem.n * share)), share)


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


def shapiro_wilk(errors: Errors) -> Outcome | None:
    """Past 5,000 rows, the test is of 5,000 picked at random, always the same ones."""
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
