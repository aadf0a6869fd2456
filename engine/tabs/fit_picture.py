"""The picture of a fit over its data."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.problem import Problem
from engine.tabs.groups import group_names, level_name


@dataclass(frozen=True, eq=False)
class GroupLine:
    """The fit for one group, over the range of that group's rows. `code` is its place among the levels."""

    code: int
    name: str
    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class FitPicture:
    """A fit over its data.

    With one numeric source column, y against it under the fitted curve.
    Otherwise y against the prediction, and the curve is the diagonal on which a perfect fit would lie.
    Where there are `group_lines`, one for each level of the column `groups`, they take the curve's place.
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
    groups: str = ""
    group_lines: tuple[GroupLine, ...] = ()


def curve_grid(x: Floats, points: int = 300, margin: float = 0.04) -> Floats:
    """Even steps across the data and a little beyond."""
    low, high = float(x.min()), float(x.max())
    reach = margin * (high - low) or 0.5
    return np.linspace(low - reach, high + reach, points)


def fit_picture(fit: Fit) -> FitPicture:
    return _picture(fit, fit.problem.lone_source)


def axis_and_groups(problem: Problem) -> tuple[str, str] | None:
    """The number and the text column, if the terms come from just these and the groups are few."""
    sources = problem.terms.sources
    numbers, groups = problem.table.numeric_among(sources), group_names(problem.table.only(sources))
    return (numbers[0], groups[0]) if len(numbers) == len(groups) == 1 and len(sources) == 2 else None


@derived()
def grouped_picture(fit: Fit) -> FitPicture:
    """As `fit_picture`, but with a line for each group where that shows the whole model."""
    if not (columns := axis_and_groups(fit.problem)):
        return fit_picture(fit)
    (across, groups), problem, lines = columns, fit.problem, []
    x, codes = problem.values(across), problem.values(groups)
    for code, level in enumerate(problem.table.column(groups).levels):
        if len(own := x[codes == code]):
            grid = curve_grid(own, 100)
            heights = fit.predict(problem.along(grid, across, {groups: level}))
            lines.append(GroupLine(code, level_name(problem.table.column(groups), code), grid, heights))
    return replace(
        fit_picture(fit),
        x_name=across,
        x_is_date=problem.table.column(across).kind == "date",
        against_feature=True,
        x=x,
        curve_x=np.empty(0),
        curve_y=np.empty(0),
        groups=groups,
        group_lines=tuple(lines),
    )


@derived(most=2)
def fit_of_sources(fit: Fit, sources: tuple[str, ...]) -> Fit | None:
    """Least squares on the same rows, with only the features that come from these columns alone."""
    problem = fit.problem
    features = [name for name in fit.model.features if set(problem.table.sources([name])) <= set(sources)]
    if not problem.table.numeric_among(features):
        return None
    # Whatever gave the rows their level has gone with the other features, so an intercept must.
    model = replace(fit.model.with_features(features).plain().unweighted(), intercept=True)
    table = problem.table.only(problem.table.lineage(model.columns))
    return fit_problem(Problem(table.take(problem.rows), model), model)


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
