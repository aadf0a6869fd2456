"""The target against one column, with every row that has a place there, used by the model or not."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.data.column import Column
from engine.data.generators import true_curve, true_weights
from engine.data.kinds import KIND_TITLES
from engine.data.splits import Split, held_out
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.fit import Fit, fit
from engine.fitting.model import Model
from engine.numbers import count_of
from engine.tabs.data.scatter import Scatter
from engine.tabs.fit_picture import curve_grid
from engine.working.notation import Notation, equation_text

Curve = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False, kw_only=True)
class TablePage:
    """What the Table and plot view shows.

    `editable` is False when an axis is no column of the table. `trouble` is a sentence, or empty.
    """

    table: Table
    x: Column
    y: Column
    editable: bool
    training: Scatter
    test: Scatter
    unused: Scatter
    fitted: Curve | None
    fitted_name: str
    truth: Curve | None
    remark: str
    trouble: str

    @property
    def description(self) -> str:
        return f"Each point is one row: its “{self.x.name}” across, and its “{self.y.name}” up."


@derived()
def table_picture(table: Table, model: Model, split: Split | None, across: str = "") -> TablePage:
    """It never fails: a table that cannot be fitted is just when its picture is needed."""
    numeric = dict.fromkeys(table.numeric_names)
    has_y = model.target in numeric
    y = table.column(model.target) if has_y else Column("", np.full(len(table), np.nan))
    x_name = next((n for n in (across, *model.features, *numeric) if n in numeric and n != y.name), None)
    x = table.column(x_name) if x_name else Column("row", table.row_numbers.astype(float))
    placed = ~(np.isnan(x.values) | np.isnan(y.values))
    used = placed & table.usable(set(model.columns) & set(table.names))
    test = held_out(len(table), split) if split else np.zeros(len(table), dtype=bool)
    clouds = [Scatter.of(table, x, y, rows) for rows in (used & ~test, used & test, placed & ~used)]
    grid = curve_grid(x.values[placed]) if placed.any() else None
    fitted, remark, trouble = None, "", _bad_cell(table, model)
    try:
        found = fit(table, model, split)
    except DataError as error:
        trouble = trouble or (str(error) if len(table) else "")
    else:
        if x_name is None:
            remark = "No other column holds numbers, so the target is drawn against the row number."
        elif x_name not in model.features:
            remark = f"“{x.name}” is not a feature of the model, so no fit is drawn against it."
        elif grid is not None and found.n > 1:
            # A straight line runs right across the plot, however much room is left round the points.
            along = grid if model.degree > 1 else curve_grid(grid, 2, margin=500)
            fitted = (along, _along(found, x, along))
            others = len(model.features) - 1
            remark = f"The fit is drawn with {count_of(others, 'other feature')} held at the mean." * bool(
                others
            )
    truth, recipe = None, table.recipe
    if recipe and y.name == recipe.y_name:
        if recipe.many_features:
            remark = _true_model(table)
        elif grid is not None and x.name == recipe.x_name and (curve := true_curve(recipe, grid)) is not None:
            truth = (grid, curve)
    name = f"{model.penalty} fit" if model.penalized else "best fit"
    name += ", others at their means" if len(model.features) > 1 else ""
    training, testing, unused = clouds
    editable = has_y and x_name is not None
    return TablePage(
        table=table,
        x=x,
        y=y,
        editable=editable,
        training=training,
        test=testing,
        unused=unused,
        fitted=fitted,
        fitted_name=name,
        truth=truth,
        remark=remark,
        trouble=trouble,
    )


def _along(found: Fit, x: Column, grid: Floats) -> Floats:
    """Predictions as x runs over the grid, with the terms of every other feature at their means."""
    problem = found.problem
    if problem.lone_feature:
        return found.predict_at(grid)
    first = problem.rows[0]
    columns = [
        replace(column, values=grid if column is x else np.full(len(grid), column.values[first]))
        for column in map(problem.table.column, found.model.features)
    ]
    others = np.array([term.feature != x.name for term in problem.terms.all])
    to_means = problem.raw_means(problem.factor) - problem.design(slice(0, 1))[0]
    return found.predict(Table.of(columns)) + float(found.weights[others] @ to_means[others])


def _true_model(table: Table) -> str:
    assert table.recipe
    weights = true_weights(table.recipe)
    count = max(int(np.count_nonzero(weights)), 1)
    equation = equation_text(table.recipe.y_name, 10, weights[:count].tolist(), table.recipe.features, most=2)
    matter = f"{np.count_nonzero(weights):,} of {len(weights):,}"
    return f"The truth is {equation}. Features that matter: {matter}."


def _bad_cell(table: Table, model: Model) -> str:
    """About the first bad cell, in the model's columns if they have one."""
    in_model = set(model.columns)
    columns = [column for column in table.columns if column.bad_cells]
    for column in sorted(columns, key=lambda column: column.name not in in_model):
        if len(positions := table.positions(list(column.bad_cells))):
            row = int(table.row_numbers[positions[0]])
            text = column.bad_cells[row]
            text = text if len(text) <= 24 else f"{text[:23]}…"
            more = f", nor are {len(positions) - 1:,} more of its cells" if len(positions) > 2 else ""
            effect = (
                "The row is left out until you correct it."
                if column.name in in_model
                else "It is kept as typed."
            )
            noun = KIND_TITLES[column.kind].removesuffix("s")
            return f"“{text}” in row {row} of “{column.name}” is not a {noun}{more}. {effect}"
    return ""


def table_page(document: Document, notation: Notation) -> TablePage:
    return table_picture(document.table, document.model, document.split, document.settings.data.x)
