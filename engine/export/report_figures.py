"""The report's plots, from the same pictures as the screen's."""

from collections.abc import Iterator

import numpy as np

from engine.assessment.errors import errors_of
from engine.fitting.fit import Fit
from engine.tabs.fit_picture import curve_grid, fit_picture
from engine.tabs.residuals import plots
from engine.tabs.residuals.plots import RowPoints
from engine.working.blocks import Figure, Marks

_MOST_STEMS = 60


def fit_figure(fit: Fit) -> Figure:
    picture, problem = fit_picture(fit), fit.problem
    marks = [Marks("points", picture.x, picture.y, "data", "train" if problem.split else "data")]
    if fit.n <= _MOST_STEMS:
        marks.insert(0, Marks("stems", picture.x, picture.y, "residual", "residual", picture.predictions))
    curve_x, curve_y = picture.curve_x, picture.curve_y
    if len(rows := problem.test_rows):
        feature = problem.lone_source
        x = problem.table.column(feature).values[rows] if feature else fit.predict_rows(problem.table, rows)
        marks.append(Marks("points", x, problem.table.column(fit.model.target).values[rows], "test", "test"))
        curve_x = curve_grid(np.concatenate([picture.x, x[np.isfinite(x)]]))
        curve_y = fit.predict_at(curve_x) if feature else curve_x
    marks.append(
        Marks("line", curve_x, curve_y, "fit", "fit" if picture.against_feature else "a perfect prediction")
    )
    return Figure("", picture.x_name, picture.y_name, tuple(marks), picture.x_is_date)


def residual_figures(fit: Fit) -> Iterator[Figure]:
    """None of a perfect fit, whose residuals are all zero."""
    errors = errors_of(fit)
    if errors.perfect:
        return
    yield _cloud_figure("Against the prediction", plots.residual_points(fit))
    yield _cloud_figure("In row order", plots.residual_points(fit, "order"))
    histogram = plots.histogram_of(*plots.residual_values(errors))
    bars = Marks("bars", histogram.edges, histogram.counts.astype(float), "residual")
    bell = Marks("dashes", histogram.curve_at, histogram.curve, "truth", "normal")
    yield Figure("Histogram", histogram.name, "rows", (bars, bell), half=True)
    yield _cloud_figure("Q–Q plot", plots.quantile_points(fit))


def _cloud_figure(title: str, cloud: RowPoints) -> Figure:
    marks = [Marks("dashes", curve_grid(cloud.x, 2, 1.0), np.zeros(2), "truth")] if cloud.zero_line else []
    marks.append(Marks("points", cloud.x, cloud.y))
    if cloud.trend:
        marks.append(Marks("line", cloud.trend.x, cloud.trend.y, "fit", cloud.line_name))
    return Figure(title, cloud.x_name, cloud.y_name, tuple(marks), half=True)
