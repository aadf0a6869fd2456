"""A fit's residuals as estimates of the errors ε: their size, and each one on a common scale."""

import math

import numpy as np

from engine.arrays import Floats, Ints, frozen
from engine.assessment.basis import Basis, basis_of
from engine.derived import derived, derived_property
from engine.fitting.fit import Fit


class Errors:
    """A fit's residuals, as estimates of the errors ε.

    Get one from `errors_of`. Undefined values are NaN, and under a penalty so is all that needs leverage.
    `weighted` is √weight × residual, which is what weighted least squares expects to have one spread.
    """

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        weights = fit.problem.row_weights
        self.weighted: Floats = fit.residuals if weights is None else frozen(fit.residuals * np.sqrt(weights))
        self.sse = float(self.weighted @ self.weighted)
        self.mean_square = self.sse / fit.n
        self.basis: Basis = basis_of(fit.problem, fit.model.intercept)
        self.degrees_of_freedom = fit.n - self.basis.size

    @property
    def perfect(self) -> bool:
        """Whether the fit passes through every row, so that the residuals are zero or rounding noise."""
        if self.degrees_of_freedom == 0 and not self.fit.model.penalized:
            return True
        return self.sse <= 1e-26 * float(np.sum(self.fit.problem.factor.triangle[:, -1] ** 2))

    @property
    def standard_error(self) -> float:
        """The residual standard error, √(SSE / (n − k − 1))."""
        if self.degrees_of_freedom == 0 or self.fit.model.penalized:
            return math.nan
        return 0.0 if self.perfect else math.sqrt(self.sse / self.degrees_of_freedom)

    @derived_property
    def leverage(self) -> Floats:
        return frozen(np.full(self.fit.n, np.nan)) if self.fit.model.penalized else self.basis.leverage

    @derived_property
    def slack(self) -> Floats:
        """1 − leverage, as a divisor: NaN where the fit must pass through the row."""
        slack = self.leverage if self.fit.model.penalized else self.basis.leverage_and_slack[1]
        return slack if slack.all() else frozen(np.where(slack == 0, np.nan, slack))

    @derived_property
    def internal(self) -> Floats:
        """Internally studentized residuals: each divided by its own standard error."""
        return frozen(self.weighted / ((self.standard_error or math.nan) * np.sqrt(self.slack)))

    @derived_property
    def external(self) -> Floats:
        """The same, with the standard error taken from the other rows: infinite if those fit perfectly."""
        freedom = self.degrees_of_freedom
        if freedom < 2:
            return frozen(np.full(self.fit.n, np.nan))
        left = freedom - self.internal**2
        if len(far := np.flatnonzero(left < 1e-6 * freedom)):
            left[far] = self._sse_without(far) / self.standard_error**2
        with np.errstate(divide="ignore"):
            return frozen(self.internal * np.sqrt((freedom - 1) / left))

    def _sse_without(self, positions: Ints) -> Floats:
        """Of the fit without each of these rows, summed afresh: one huge residual would drown the rest."""
        misses, sse = self.weighted[positions] / self.slack[positions], np.zeros(len(positions))
        rows = self.fit.problem.rows
        for part, pulls in self.basis.pulls(positions):
            residuals = self.weighted[part, None] + pulls * misses
            sse += np.sum(residuals**2, axis=0, where=rows[part, None] != rows[positions])
        noise = self.fit.rounding / self.slack[positions]
        return np.where(sse > self.fit.n * noise**2, sse, 0.0)

    @derived_property
    def outliers(self) -> Ints:
        """Positions, worst first, of the rows too far out for any of n normal errors (Bonferroni, at 5%)."""
        from scipy.special import stdtrit

        freedom = self.degrees_of_freedom
        if freedom < 2 or self.perfect:
            return np.arange(0)
        critical = -float(stdtrit(freedom - 1, 0.025 / self.fit.n))
        if self.fit.model.penalized:
            sizes = np.abs(self.weighted) / math.sqrt(self.mean_square)
        else:
            sizes, critical = (
                np.abs(self.internal),
                critical * math.sqrt(freedom / (freedom - 1 + critical**2)),
            )
        beyond = np.flatnonzero(sizes > critical)
        return beyond[np.argsort(-sizes[beyond], kind="stable")]

    @derived_property
    def cooks_distance(self) -> Floats:
        return frozen(self.internal**2 * self.leverage / (self.slack * (self.basis.size or math.nan)))


@derived()
def errors_of(fit: Fit) -> Errors:
    return Errors(fit)
