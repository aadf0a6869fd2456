"""A least squares fit without one of its rows, found without fitting again."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import errors_of
from engine.data.table import Table
from engine.fitting.fit import Fit


@dataclass(frozen=True, eq=False)
class FitWithoutRow:
    """A least squares fit without one of its rows.

    `shift` is the change in Qᵀy. It is NaN for a row of leverage 1, without which no fit is unique.
    """

    fit: Fit
    shift: Floats

    @property
    def changes(self) -> Floats:
        """Of each parameter, the intercept first if there is one."""
        return errors_of(self.fit).basis.loadings @ self.shift

    def predict(self, table: Table) -> Floats:
        working = self.fit.problem.terms.matrix(table, slice(None), raw=False)
        return self.fit.predict(table) + errors_of(self.fit).basis.coordinates(working) @ self.shift


def leave_out(fit: Fit, position: int) -> FitWithoutRow:
    """`position` counts the training rows."""
    errors, problem = errors_of(fit), fit.problem
    working = problem.terms.matrix(problem.table, problem.rows[[position]], raw=False)
    weight = 1.0 if problem.row_weights is None else problem.row_weights[position]
    pull = weight * fit.residuals[position] / errors.slack[position]
    return FitWithoutRow(fit, np.asarray(-pull * errors.basis.coordinates(working)[0]))
