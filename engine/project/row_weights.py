"""Row weights that are estimated from the residuals, and follow the data, the model and the split."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import errors_of
from engine.data.column import Column
from engine.data.editing import delete_columns
from engine.data.formula import Formula
from engine.data.splits import Split
from engine.data.summaries import rows_to_explore
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.model import Model
from engine.fitting.problem import Problem

_NARROWEST = 0.2  # of the mean spread, so that no row can take all the weight
_ENOUGH_ROWS = 20_000  # to fit the spread well, and quickly enough for every edit


def with_current_weights(table: Table, model: Model, split: Split | None) -> Table:
    """The table with its estimated weights up to date, or without them once the model has let them go."""
    for column in table.columns:
        if column.formula and column.formula.operation == "row weight":
            table = _followed(table, column.name, replace(model.plain(), robust_errors=False), split)
    return table


@lru_cache(maxsize=6)
def _followed(table: Table, name: str, model: Model, split: Split | None) -> Table:
    column, formula = table.column(name), Formula("row weight", (model.target,))
    if name not in model.columns:
        return delete_columns(table, [name])
    sources = [each for each in table.columns if each.name in (model.target, *model.features)]
    if name != model.row_weights or model.target not in table.names or _rests_on(table, sources, name):
        return table.with_columns(replace(column, formula=None))  # it cannot follow a model that follows it
    weights = _estimate(replace(table, columns=tuple(sources)), replace(model, row_weights=None), split)
    if column.formula != formula:
        table = delete_columns(table, [name])  # it must stand after its new source
    elif np.allclose(column.values, weights, rtol=1e-9, atol=0):
        return table
    return table.with_columns(Column(name, weights, formula=formula))


def _rests_on(table: Table, columns: list[Column], name: str) -> bool:
    return any(
        each.name == name
        or (each.formula and _rests_on(table, [*map(table.column, each.formula.sources)], name))
        for each in columns
    )


def _estimate(table: Table, model: Model, split: Split | None) -> Floats:
    """1 / spread² at every row, from the training rows alone. With no residuals, all rows weigh the same."""
    rows = np.flatnonzero(rows_to_explore(table, split) & table.usable(table.names))
    if len(rows) > _ENOUGH_ROWS:
        rows = rows[np.random.RandomState(0).random_sample(len(rows)) < _ENOUGH_ROWS / len(rows)]
    try:
        fit = fit_problem(Problem(table.take(rows), model), model)
        return np.ones(len(table)) if errors_of(fit).perfect else _weights_at(table, _fit_spread(fit))
    except DataError:
        return np.ones(len(table))


def _fit_spread(fit: Fit) -> Fit:
    """A straight-line fit of |residual|, over its mean, on the features.

    Large residuals are also the least certain guide to the spread, so the fit is repeated with its weights.
    """
    table, sizes = fit.problem.table, np.abs(fit.residuals)
    model = Model(table.free_name("size"), fit.model.features, row_weights=table.free_name("weight"))
    table = table.with_columns(Column(model.target, sizes / sizes.mean()))
    weights: Floats = np.ones(len(table))
    for _ in range(3):
        spread = fit_problem(Problem(table.with_columns(Column(model.columns[-1], weights)), model), model)
        weights = _weights_at(table, spread)
    return spread


def _weights_at(table: Table, spread: Fit) -> Floats:
    return np.clip(np.nan_to_num(spread.predict(table), nan=1.0), _NARROWEST, 1e40) ** -2
