"""The picture of a fit over its data."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.fit import Fit


@dataclass(frozen=True, eq=False, kw_only=True)
class FitPicture:
    """A fit over its data.

    With one numeric source column, y against it under the fitted curve.
    Otherwise y against the prediction, and the curve is the diagonal on which a perfect fit would lie.
    """

    x_name: str
    y_name: str
    x_is_date: bool
    against_feature: bool
    x: Floats
    y: Floats
    predictions: Floats
    row_numbers: Ints
    curve_x: Floats
    curve_y: Floats


def curve_grid(x: Floats, points: int = 300, margin: float = 0.04) -> Floats:
    """Even steps across the data and a little beyond."""
    low, high = float(x.min()), float(x.max())
    reach = margin * (high - low) or 0.5
    return np.linspace(low - reach, high + reach, points)


def fit_picture(fit: Fit) -> FitPicture:
    return _picture(fit, fit.problem.lone_source)


def line_picture(fit: Fit) -> FitPicture:
    """For the views that teach the straight line: a lone term such as log(x) is the axis itself."""
    problem = fit.problem
    return _picture(fit, problem.lone_feature if len(problem.terms) == 1 else problem.lone_source)


@derived(most=2)
def _picture(fit: Fit, feature: str | None) -> FitPicture:
    problem, target = fit.problem, fit.model.target
    x = fit.predictions if feature is None else problem.values(feature)
    straight = feature is None or problem.terms.names == [feature]
    curve_x = curve_grid(x, 2 if straight else 300)
    curve_y = curve_x if feature is None else fit.predict(Table.from_columns({feature: curve_x}))
    drawn = ~np.isnan(curve_y)  # a log or a root may end just beyond the data
    return FitPicture(
        x_name=feature or f"predicted {target}",
        y_name=target,
        x_is_date=feature is not None and problem.table.column(feature).kind == "date",
        against_feature=feature is not None,
        x=x,
        y=problem.y,
        predictions=fit.predictions,
        row_numbers=problem.row_numbers,
        curve_x=curve_x[drawn],
        curve_y=curve_y[drawn],
    )
