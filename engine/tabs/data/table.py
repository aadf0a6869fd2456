"""The target against one column, with every row that has a place there, used by the model or not."""

from dataclasses import dataclass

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
from engine.fitting.problem import Problem
from engine.numbers import count_of, listed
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
    sources = table.sources(name for name in model.features if name in numeric)
    x_name = next(
        (n for n in (across, *sources, *model.features, *numeric) if n in numeric and n != y.name), None
    )
    x = table.column(x_name) if x_name else Column("row", table.row_numbers.astype(float))
    placed = ~(np.isnan(x.values) | np.isnan(y.values))
    used = placed & table.usable(set(model.columns) & set(table.names))
    test = held_out(len(table), split) if split else np.zeros(len(table), dtype=bool)
    clouds = [Scatter.of(table, x, y, rows) for rows in (used & ~test, used & test, placed & ~used)]
    grid = curve_grid(x.values[placed]) if placed.any() else None
    name = f"{model.penalty} fit" if model.penalized else "best fit"
    fitted, remark, trouble = None, "", _bad_cell(table, model)
    try:
        found = fit(table, model, split)
    except DataError as error:
        trouble = trouble or (str(error) if len(table) else "")
    else:
        if x_name is None:
            remark = "No other column holds numbers, so the target is drawn against the row number."
        elif x_name not in table.lineage(model.features):
            remark = f"“{x.name}” is not a feature of the model, so no fit is drawn against it."
        elif grid is not None and found.n > 1:
            fitted = _curve(found, x_name, grid)
            held, remark = _held(found.problem, x_name)
            name += held
            if fitted is None:
                remark = f"“{x.name}” does not settle the prediction, so no fit is drawn against it."
    truth, recipe = None, table.recipe
    if recipe and y.name == recipe.y_name:
        if recipe.many_features:
            remark = _true_model(table)
        elif grid is not None and x.name == recipe.x_name and (curve := true_curve(recipe, grid)) is not None:
            truth = (grid, curve)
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


def _curve(found: Fit, name: str, grid: Floats) -> Curve | None:
    """Predictions as a source or a computed feature runs over the grid, with the other sources held."""
    problem, features = found.problem, found.model.features
    table, terms, sources = problem.table, problem.terms, problem.table.sources([name])
    moved = [feature for feature in features if set(sources) & set(table.sources([feature]))]
    if moved == [name]:
        # A straight line runs right across the plot, however much room is left round the points.
        grid = grid if found.model.degree > 1 else curve_grid(grid, 2, margin=500)
        rows = terms.completed(problem.along(np.full(len(grid), problem.values(sources[0])[0]), sources[0]))
        rows = rows.only(features).with_columns(Column(name, grid))
    elif len(sources) == 1:
        along = grid if sources == (name,) else curve_grid(problem.values(sources[0]))
        rows = terms.completed(problem.along(along, sources[0]))
    else:
        return None
    x, y = rows.column(name).values, found.predict(rows)
    return x[~np.isnan(y)], y[~np.isnan(y)]


def _held(problem: Problem, name: str) -> tuple[str, str]:
    """Where the other sources are held: a few words for the key, and a sentence."""
    own = problem.table.sources([name])
    others = {source: problem.typical[source] for source in problem.terms.sources if source not in own}
    levels = [f"{source} is {level}" for source, level in others.items() if isinstance(level, str)]
    numbers = len(others) - len(levels)
    ways = [f"for rows whose {listed(levels)}"] if levels else []
    ways += [f"with {count_of(numbers, 'other feature')} held at the mean"] * bool(numbers)
    key = ", others held fixed" if levels else ", others at their means"
    return (key, f"The fit is drawn {', '.join(ways)}.") if others else ("", "")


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
