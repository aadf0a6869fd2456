"""The report's plots, from the same pictures as the screen's."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats, Ints
from engine.assessment.errors import errors_of
from engine.fitting.fit import Fit
from engine.tabs.fit_picture import curve_grid, grouped_picture
from engine.tabs.groups import RowStyle, group_column
from engine.tabs.residuals import plots
from engine.tabs.residuals.plots import RowPoints
from engine.working.blocks import Figure, Marks

_MOST_STEMS = 60


def fit_figure(fit: Fit) -> Figure:
    picture, problem = grouped_picture(fit), fit.problem
    marks = _points(fit, picture.x, picture.y, picture.row_numbers, "train" if problem.split else "data")
    if fit.n <= _MOST_STEMS:
        marks.insert(0, Marks("stems", picture.x, picture.y, "residual", "residual", picture.predictions))
    curve_x, curve_y = picture.curve_x, picture.curve_y
    if len(rows := problem.test_rows):
        feature = picture.x_name if picture.against_feature else None
        x = problem.table.column(feature).values[rows] if feature else fit.predict_rows(problem.table, rows)
        marks.append(Marks("points", x, problem.table.column(fit.model.target).values[rows], "test", "test"))
        curve_x = curve_grid(np.concatenate([picture.x, x[np.isfinite(x)]]))
        curve_y = fit.predict_at(curve_x) if problem.lone_source else curve_x
    name = "fit" if picture.against_feature else "a perfect prediction"
    lines = [Marks("line", line.x, line.y, group=line.code) for line in picture.group_lines]
    marks += lines or [Marks("line", curve_x, curve_y, "fit", name)]
    return Figure("", picture.x_name, picture.y_name, tuple(marks), picture.x_is_date)


def _points(fit: Fit, x: Floats, y: Floats, row_numbers: Ints, meaning: str = "") -> list[Marks]:
    """One layer for each group of the model's first text feature, or else one for all the rows."""
    table = fit.problem.table
    if not (groups := group_column(table, fit.model)):
        return [Marks("points", x, y, "data", meaning)]
    style = RowStyle(table, table.column(groups), None)
    return [
        Marks("points", x[at], y[at], meaning=style.group_name(code), group=code)
        for code, at in style.members(row_numbers).items()
    ]


def residual_figures(fit: Fit) -> Iterator[Figure]:
    """None of a perfect fit, whose residuals are all zero."""
    errors = errors_of(fit)
    if errors.perfect:
        return
    yield _cloud_figure(fit, "Against the prediction", plots.residual_points(fit))
    yield _cloud_figure(fit, "In row order", plots.residual_points(fit, "order"))
    histogram = plots.histogram_of(*plots.residual_values(errors))
    bars = Marks("bars", histogram.edges, histogram.counts.astype(float), "residual")
    bell = Marks("dashes", histogram.curve_at, histogram.curve, "truth", "normal")
    yield Figure("Histogram", histogram.name, "rows", (bars, bell), half=True)
    yield _cloud_figure(fit, "Q–Q plot", plots.quantile_points(fit))


def _cloud_figure(fit: Fit, title: str, cloud: RowPoints) -> Figure:
    marks = [Marks("dashes", curve_grid(cloud.x, 2, 1.0), np.zeros(2), "truth")] if cloud.zero_line else []
    marks += _points(fit, cloud.x, cloud.y, cloud.row_numbers)
    if cloud.trend:
        marks.append(Marks("line", cloud.trend.x, cloud.trend.y, "fit", cloud.line_name))
    return Figure(title, cloud.x_name, cloud.y_name, tuple(marks), half=True)
