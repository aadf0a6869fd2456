"""The lines over the Data tab's plot. Each is a fit to the points as they are drawn."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.data.column import Column
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number
from engine.tabs.fit_picture import GroupLine, axis_and_groups, curve_grid, fit_of_sources, grouped_picture

Curve = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class DrawnFit:
    """One curve with its name for the key. Beside lines for `groups`, it is the pooled one."""

    curve: Curve | None = None
    name: str = ""
    groups: tuple[GroupLine, ...] = ()
    remark: str = ""
    slope: float | None = None  # of a straight `curve`


def needs_predictions(fit: Fit) -> bool:
    """Whether no one column can be the axis of a picture of the whole model."""
    return not (fit.problem.lone_source or axis_and_groups(fit.problem))


def diagonal(fit: Fit) -> DrawnFit:
    ends = curve_grid(fit.predictions, 2, margin=500)
    count = len(fit.problem.terms.sources)
    why = f"One axis cannot hold {count_of(count, 'feature')}" if count > 1 else "Text cannot be an axis"
    remark = f"{why}, so each row's {fit.model.target} is drawn against its prediction."
    return DrawnFit((ends, ends), "a perfect prediction", remark=remark)


def fit_against(fit: Fit, name: str, groups: str) -> DrawnFit:
    """The model, if this column and the groups are all that it uses. Otherwise a fit to those alone."""
    problem, model = fit.problem, fit.model
    if name not in problem.table.lineage(model.features):
        return DrawnFit(remark=f"“{name}” is not a feature of the model, so no fit is drawn against it.")
    if fit.n < 2:
        return DrawnFit()
    own = problem.table.sources([name])
    if set(problem.terms.sources) == set(own):
        return _one_curve(fit, name, f"{model.penalty} fit" if model.penalized else "best fit")
    alone = fit_of_sources(fit, own)
    whole = axis_and_groups(problem)
    grouped = fit if whole else fit_of_sources(fit, (*own, groups)) if groups in model.features else None
    if grouped and own == (name,) and (picture := grouped_picture(grouped)).group_lines:
        pooled = _one_curve(alone, name, "pooled line") if alone else DrawnFit()
        remark = _about_groups(grouped, alone, picture.groups)
        remark += "" if whole else " These lines leave out the model's other features."
        return replace(pooled, groups=picture.group_lines, remark=remark)
    if alone is None:
        return _unsettled(name)
    drawn = _one_curve(alone, name, f"fit on {name} alone")
    return replace(drawn, remark=drawn.remark or _about_alone(fit, alone, name))


def _one_curve(fit: Fit, name: str, key: str) -> DrawnFit:
    """Predictions as a source or a computed feature runs across the plot."""
    problem, features = fit.problem, fit.model.features
    table, terms, sources = problem.table, problem.terms, problem.table.sources([name])
    if name not in table.names:
        return _unsettled(name)
    grid = curve_grid(table.column(name).values[~np.isnan(table.column(name).values)])
    if tuple(features) == (name,):
        # A straight line runs right across the plot, however much room is left round the points.
        grid = grid if fit.model.degree > 1 else curve_grid(grid, 2, margin=500)
        rows = terms.completed(problem.along(np.full(len(grid), problem.values(sources[0])[0]), sources[0]))
        rows = rows.only(features).with_columns(Column(name, grid))
    elif len(sources) == 1:
        along = grid if sources == (name,) else curve_grid(problem.values(sources[0]))
        rows = terms.completed(problem.along(along, sources[0]))
    else:
        return _unsettled(name)
    slope = float(fit.weights[0]) if list(fit.term_names) == [name] else None
    x, y = rows.column(name).values, fit.predict(rows)
    return DrawnFit((x[~np.isnan(y)], y[~np.isnan(y)]), key, slope=slope)


def _unsettled(name: str) -> DrawnFit:
    return DrawnFit(remark=f"“{name}” does not settle the prediction, so no fit is drawn against it.")


def _slope(fit: Fit | None, name: str) -> float | None:
    """The weight of a column, if it is the same slope in every row."""
    if fit is None or fit.redundancy or name not in fit.term_names:
        return None
    places = fit.problem.terms.of_source(name)
    return float(fit.weights[places[0]]) if len(places) == 1 else None


def _about_alone(fit: Fit, alone: Fit, name: str) -> str:
    by_itself, among = _slope(alone, name), _slope(fit, name)
    if by_itself is None or among is None:
        return f"This is the fit on “{name}” alone, without the model's other features."
    return (
        f"Alone, “{name}” has slope {format_number(by_itself)}. With the other features held fixed, its "
        f"weight is {format_number(among)}. The Inference tab shows why."
    )


def _about_groups(grouped: Fit, alone: Fit | None, groups: str) -> str:
    name = grouped.problem.table.numeric_among(grouped.problem.terms.sources)[0]
    if any(groups in pair for pair in grouped.model.interactions):
        return f"Each value of “{groups}” has its own slope, because it interacts with “{name}”."
    shared, pooled = _slope(grouped, name), _slope(alone, name)
    if shared is None or pooled is None:
        return f"Each value of “{groups}” shifts the same curve up or down."
    return (
        f"One line for each value of “{groups}”, all with slope {format_number(shared)}. "
        f"One pooled line through every row has slope {format_number(pooled)}."
    )
