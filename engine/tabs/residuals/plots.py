"""The plots of a fit's residuals, as plain data."""

import math
from dataclasses import dataclass, replace
from typing import Literal, assert_never

import numpy as np

from engine.arrays import Floats, Ints
from engine.assessment.errors import Errors, errors_of
from engine.assessment.trend import FEWEST_POINTS, Trend, by_group, smooth
from engine.assessment.verdicts import FEW_ROWS
from engine.document.document import Document
from engine.document.settings.residuals import Against, ResidualKind
from engine.fitting.fit import Fit

MOST_NAMED_GROUPS = 12
_MOST_JOINED = 300
_GROUP_WIDTH = 0.3


@dataclass(frozen=True)
class RowLabel:
    x: float
    y: float
    text: str


@dataclass(frozen=True, eq=False, kw_only=True)
class RowPoints:
    """One point for each row, with a line and a band where these have a name.

    `marks` name the extreme rows. Against a text column, x is the group's place, a little scattered, and
    `group_names` label the places from 0. `joined` points are linked in order.
    """

    x_name: str
    y_name: str
    x: Floats
    y: Floats
    row_numbers: Ints
    trend: Trend | None
    marks: tuple[RowLabel, ...] = ()
    x_scale: Literal["number", "whole", "date", "hidden"] = "number"
    line_name: str = "trend"
    band_name: str = "spread (± 2 SD)"
    zero_line: bool = True
    joined: bool = False
    groups: Ints | None = None
    group_names: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Histogram:
    """A histogram of residuals.

    `curve` is the count that a normal curve of the same mean and SD would give at each of `curve_at`.
    """

    name: str
    edges: Floats
    counts: Ints
    curve_at: Floats
    curve: Floats


def possible_kind(fit: Fit, kind: ResidualKind) -> tuple[ResidualKind, str]:
    """The kind of residual that can be shown, and a note if it is not quite what was asked for."""
    errors = errors_of(fit)
    if kind == "raw" or errors.perfect:
        return "raw", ""
    if fit.model.penalized:
        return "raw", "Studentizing needs least squares, so under a penalty these are raw."
    if kind == "external" and (errors.degrees_of_freedom < 2 or np.isinf(errors.external).any()):
        return "internal", "Without one row the fit is perfect, so these are studentized internally."
    return kind, "A row of leverage 1 cannot be studentized, and is drawn at 0." * bool(
        errors.leverage.max() == 1
    )


def residual_values(errors: Errors, kind: ResidualKind = "raw") -> tuple[str, Floats]:
    """The axis's name and the values. A row of leverage 1 has nothing to studentize, and stays at zero."""
    match kind:
        case "raw":
            name = "weighted residual" if errors.fit.model.weighted else "residual, y − ŷ"
            return name, np.zeros(errors.fit.n) if errors.perfect else errors.weighted
        case "internal":
            values = errors.internal
        case "external":
            values = errors.external
        case _:
            assert_never(kind)
    unknown = np.isnan(values)
    return f"{kind}ly studentized residual", np.where(unknown, 0.0, values) if unknown.any() else values


def extreme_rows(
    x: Floats, y: Floats, row_numbers: Ints, sizes: Floats, least: float
) -> tuple[RowLabel, ...]:
    """Labels for the largest of `sizes`, and for up to four more that pass `least`."""
    if not len(sizes) or not sizes.any():
        return ()
    beyond = np.flatnonzero(sizes >= min(least, sizes.max()))
    if len(beyond) > 5:
        beyond = beyond[np.argpartition(sizes[beyond], -5)[-5:]]
    worst = beyond[np.argsort(-sizes[beyond], kind="stable")]
    # The first label says what the numbers are. Bare ones hide fewer points.
    return tuple(
        RowLabel(float(x[i]), float(y[i]), "row " * int(i == worst[0]) + str(row_numbers[i])) for i in worst
    )


def _far_from_zero(x: Floats, y: Floats, row_numbers: Ints) -> tuple[RowLabel, ...]:
    return extreme_rows(x, y, row_numbers, np.abs(y), 2.3 * math.sqrt(float(y @ y) / max(len(y), 1)))


def residual_points(
    fit: Fit, against: Against = "prediction", column: str = "", kind: ResidualKind = "raw"
) -> RowPoints:
    """Rows with no value in `column` are left out. `kind` must be possible: see `possible_kind`."""
    errors, problem = errors_of(fit), fit.problem
    y_name, y = residual_values(errors, kind)
    rows = problem.row_numbers
    cloud = RowPoints(
        x_name=f"predicted {fit.model.target}",
        y_name=y_name,
        x=fit.predictions,
        y=y,
        row_numbers=rows,
        trend=None,
    )
    match against:
        case "order":
            # Rows keep their numbers when others are inserted, so their place is what gives the order.
            numbered = len(rows) < 2 or bool((rows[1:] > rows[:-1]).all())
            x, name = (rows, "row number") if numbered else (problem.rows + 1, "place in the table")
            cloud = replace(
                cloud, x_name=name, x=x.astype(float), x_scale="whole", joined=len(x) <= _MOST_JOINED
            )
        case "column":
            cloud = _against_column(cloud, fit, column)
        case "prediction":
            pass
        case _:
            assert_never(against)
    return cloud if errors.perfect or not len(cloud.x) else with_trend(cloud)


def with_trend(cloud: RowPoints) -> RowPoints:
    """And with labels on the rows furthest from zero."""
    trend = smooth(cloud.x, cloud.y) if cloud.groups is None else cloud.trend
    if len(cloud.x) < FEW_ROWS:
        cloud = replace(cloud, band_name="")
    return replace(cloud, trend=trend, marks=_far_from_zero(cloud.x, cloud.y, cloud.row_numbers))


def _against_column(cloud: RowPoints, fit: Fit, name: str) -> RowPoints:
    column, x = fit.problem.table.column(name), fit.problem.values(name)
    cloud = replace(cloud, x_name=name, x=x, x_scale="date" if column.kind == "date" else "number")
    if not column.complete:
        known = ~np.isnan(x)
        cloud = replace(cloud, x=x[known], y=cloud.y[known], row_numbers=cloud.row_numbers[known])
    if column.kind != "text" or not len(cloud.x):
        return cloud
    codes = cloud.x.astype(np.int64)
    present = np.bincount(codes) > 0
    groups = (np.cumsum(present) - 1)[codes]
    scatter = np.random.default_rng(0).uniform(-0.8 * _GROUP_WIDTH, 0.8 * _GROUP_WIDTH, len(groups))
    cloud = replace(cloud, x=groups + scatter, x_scale="hidden", groups=groups, line_name="mean")
    if present.sum() > MOST_NAMED_GROUPS:
        return replace(cloud, x_name=f"{name} ({present.sum():,} values)")
    names = tuple(column.levels[code] for code in np.flatnonzero(present))
    return replace(cloud, group_names=names, trend=by_group(groups, cloud.y, _GROUP_WIDTH))


def scale_location(fit: Fit) -> RowPoints:
    """The size of each residual against the prediction. The square root evens out their skew."""
    errors = errors_of(fit)
    kind = possible_kind(fit, "internal")[0]
    x, y = fit.predictions, np.sqrt(np.abs(residual_values(errors, kind)[1]))
    name = "√|residual|" if kind == "raw" else "√|studentized (internal)|"
    rows = fit.problem.row_numbers
    trend = None if errors.perfect else smooth(x, y)
    marks = extreme_rows(x, y, rows, y, 2 * float(y.mean()))
    return RowPoints(
        x_name=f"predicted {fit.model.target}",
        y_name=name,
        x=x,
        y=y,
        row_numbers=rows,
        trend=trend,
        marks=marks[:3],
        band_name="",
        zero_line=False,
    )


def quantile_points(fit: Fit) -> RowPoints:
    """The Q–Q plot. The band holds each ordered value of a normal sample 95 times in 100."""
    from scipy.special import betaincinv, ndtri

    name, values = residual_values(errors_of(fit))
    n, order = len(values), np.argsort(values)
    y, rows = values[order], fit.problem.row_numbers[order]
    x = ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    cloud = RowPoints(
        x_name="expected if normal, in SDs",
        y_name=name,
        x=x,
        y=y,
        row_numbers=rows,
        trend=None,
        zero_line=False,
    )
    if n < 3 or y[0] == y[-1]:
        return cloud
    mean, spread = float(y.mean()), float(y.std(ddof=1))
    at = np.unique(np.searchsorted(x, np.linspace(x[0], x[-1], 120)).clip(0, n - 1))
    low, high = (mean + spread * ndtri(betaincinv(at + 1, n - at, share)) for share in (0.025, 0.975))
    trend = Trend(x[at], mean + spread * x[at], low, high)
    marks = _far_from_zero(x, y, rows)[:3]
    return replace(cloud, trend=trend, marks=marks, line_name="normal", band_name="95% band")


def histogram_of(name: str, values: Floats) -> Histogram:
    n = len(values)
    low, high = (float(values.min()), float(values.max())) if n else (0.0, 0.0)
    if high - low <= 1e-12 * max(-low, high):
        margin = 0.1 * abs(low) or 0.1
        return Histogram(
            name, np.array([low - margin, high + margin]), np.array([n]), np.empty(0), np.empty(0)
        )
    bins = int(np.clip(round(2 * n ** (1 / 3)), 3, 60))
    counts, edges = np.histogram(values, bins, (low, high))
    mean, spread = float(values.mean()), float(values.std())
    at = np.linspace(low, high, 160 if n >= FEWEST_POINTS else 0)
    peak = n * (high - low) / bins / (spread * math.sqrt(2 * math.pi))
    return Histogram(name, edges, counts, at, peak * np.exp(-0.5 * ((at - mean) / spread) ** 2))


def rows_in_view(document: Document) -> str:
    return "training rows" if document.split else ""
