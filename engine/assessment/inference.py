"""How far the weights and predictions of a least squares fit can be trusted."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import errors_of
from engine.data.table import Table
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import format_number


@dataclass(frozen=True, eq=False, kw_only=True)
class Inference:
    """The standard errors, tests and intervals of a fit's weights.

    One entry per parameter, the intercept first if there is one. `low` to `high` is its interval.
    An undefined value is NaN in an array and None alone, and `note` then says why. The F test asks whether
    every weight is zero. With row weights, the residual standard error is that of a row of average weight.
    """

    names: tuple[str, ...]
    estimates: Floats
    standard_errors: Floats
    t_values: Floats
    p_values: Floats
    low: Floats
    high: Floats
    level: float
    degrees_of_freedom: int
    residual_standard_error: float | None
    f_value: float | None
    f_p_value: float | None
    f_terms: int
    robust: bool
    note: str


@dataclass(frozen=True, eq=False)
class Intervals:
    """The confidence and prediction intervals at some rows.

    Around each prediction, where the mean of y lies (confidence) and where one new y lies (prediction).
    """

    predictions: Floats
    confidence_low: Floats
    confidence_high: Floats
    prediction_low: Floats
    prediction_high: Floats


@derived(most=4)
def infer(fit: Fit, level: float = 0.95) -> Inference:
    """Standard errors, classical or HC3 as the model asks, and the t and F tests that follow from them."""
    from scipy.special import stdtr

    errors, spread = errors_of(fit), _spread(fit)
    intercept, freedom = fit.model.intercept, errors.degrees_of_freedom
    estimates = fit.parameters
    standard_errors = _deviations(errors.basis.loadings, spread)
    t_values = estimates / np.where(standard_errors > 0, standard_errors, np.nan)
    margins = critical_t(freedom, level) * standard_errors
    f_value = f_along(fit, np.eye(errors.basis.size)[intercept:], errors.basis.target[intercept:])
    return Inference(
        names=("intercept",) * intercept + tuple(fit.term_names),
        estimates=estimates,
        standard_errors=standard_errors,
        t_values=t_values,
        p_values=2 * stdtr(max(freedom, 1), -np.abs(t_values)),
        low=estimates - margins,
        high=estimates + margins,
        level=level,
        degrees_of_freedom=freedom,
        residual_standard_error=errors.standard_error if freedom else None,
        f_value=f_value,
        f_p_value=None if f_value is None else f_test(f_value, fit.rank, freedom),
        f_terms=fit.rank,
        robust=fit.model.robust_errors,
        note=why_undefined(fit),
    )


def intervals(fit: Fit, table: Table, level: float = 0.95) -> Intervals:
    """Intervals at every row of a table: NaN where a feature is missing or the fit cannot settle the value.

    With row weights, a new row has the one estimated at its own features, or that in the table's column.
    """
    errors, spread, problem = errors_of(fit), _spread(fit), fit.problem
    working = problem.terms.matrix(table, slice(None), raw=False)
    predictions = fit.predict(table)
    weights = problem.weights_at(table)
    noise = errors.standard_error / np.sqrt(np.where(weights > 0, weights, np.nan))
    with np.errstate(over="ignore", invalid="ignore"):
        deviations = _deviations(errors.basis.coordinates(working), spread)
        deviations[~errors.basis.settles(working)] = np.nan
        critical = critical_t(errors.degrees_of_freedom, level)
        narrow, wide = critical * deviations, critical * np.hypot(deviations, noise)
        return Intervals(
            predictions, predictions - narrow, predictions + narrow, predictions - wide, predictions + wide
        )


def f_test(f_value: float, terms: int, degrees_of_freedom: int) -> float:
    from scipy.special import fdtrc

    return float(fdtrc(terms, degrees_of_freedom, f_value))


def format_p(p: float | None) -> str:
    """A p-value for display. Tiny ones differ only in what the assumptions cannot vouch for."""
    return "< 0.001" if p is not None and p < 0.001 else format_number(p, 3)


@derived()
def _spread(fit: Fit) -> Floats:
    """S, with SSᵀ the covariance of Qᵀy. It is NaN where the residuals cannot tell."""
    if fit.model.penalized:
        raise DataError("A penalty shrinks the weights on purpose, so standard errors and p do not apply.")
    errors, problem = errors_of(fit), fit.problem
    size = errors.basis.size
    if not fit.model.robust_errors or errors.perfect:
        return np.eye(size) * errors.standard_error
    if errors.leverage.max() == 1:
        return np.full((size, size), np.nan)
    pulls = fit.residuals / errors.slack * (1 if problem.row_weights is None else problem.row_weights)
    covariance = np.zeros((size, size))
    for part, block in problem.blocks():
        pulled = errors.basis.coordinates(block[:, :-1]) * pulls[part, None]
        covariance += pulled.T @ pulled
    variances, directions = np.linalg.eigh(covariance)
    variances[variances < 1e-14 * variances.max(initial=0)] = 0
    return np.asarray(directions * np.sqrt(variances))


def _deviations(loadings: Floats, spread: Floats) -> Floats:
    """The standard deviation of each row of `loadings` times Qᵀy. hypot cannot overflow as squares can."""
    if not spread.size:
        return np.full(len(loadings), np.nan)
    return np.asarray(np.hypot.reduce(loadings @ spread, axis=1, initial=0.0))


def critical_t(degrees_of_freedom: int, level: float) -> float:
    from scipy.special import stdtrit

    if not 0 < level < 1:
        raise DataError("The confidence level is a share above 0 and below 1, such as 0.95.")
    return float(stdtrit(degrees_of_freedom, (1 + level) / 2)) if degrees_of_freedom else math.nan


def f_along(fit: Fit, directions: Floats, values: Floats) -> float | None:
    """The F of the claim that these `values` of Qᵀy, along orthonormal `directions`, are only noise."""
    spread = _spread(fit)
    if not len(values) or errors_of(fit).perfect or np.isnan(spread).any():
        return None
    whitened, _, rank, _ = np.linalg.lstsq(directions @ spread, values)
    return float(whitened @ whitened) / len(values) if rank == len(values) else None


def why_undefined(fit: Fit) -> str:
    errors = errors_of(fit)
    if errors.degrees_of_freedom == 0:
        return "There are no more rows than parameters, so none are left over to measure the noise."
    if errors.perfect:
        return "The fit is perfect, so there is no noise to measure, and t and p are undefined."
    if fit.model.robust_errors and errors.leverage.max() == 1:
        row = fit.problem.row_numbers[errors.leverage.argmax()]
        return f"Robust errors are undefined here: row {row} has a leverage of 1, so the fit cannot miss it."
    if fit.redundancy:
        return "A weight that is not unique has no standard error."
    return ""
