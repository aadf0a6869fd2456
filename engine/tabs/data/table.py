"""The target against one column or its prediction, with every row that has a place there, used or not."""

from dataclasses import dataclass

import numpy as np

from engine.data.column import Column
from engine.data.generators import true_curve, true_weights
from engine.data.kinds import KIND_TITLES
from engine.data.splits import Split, held_out
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.fit import fit
from engine.fitting.model import Model
from engine.tabs.data.drawn_fit import Curve, DrawnFit, diagonal, fit_against, needs_predictions
from engine.tabs.data.scatter import Scatter
from engine.tabs.fit_picture import curve_grid
from engine.tabs.groups import group_column
from engine.working.notation import Notation, equation_text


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
    lines: DrawnFit
    truth: Curve | None
    remark: str
    trouble: str

    @property
    def description(self) -> str:
        return f"Each point is one row: its “{self.x.name}” across, and its “{self.y.name}” up."


@derived()
def table_picture(
    table: Table, model: Model, split: Split | None, across: str = "", groups: str | None = None
) -> TablePage:
    """It never fails: a table that cannot be fitted is just when its picture is needed."""
    numeric = dict.fromkeys(table.numeric_names)
    has_y = model.target in numeric
    y = table.column(model.target) if has_y else Column("", np.full(len(table), np.nan))
    sources = table.sources(name for name in model.features if name in numeric)
    x_name = next(
        (n for n in (across, *sources, *model.features, *numeric) if n in numeric and n != y.name), None
    )
    x = table.column(x_name) if x_name else Column("row", table.row_numbers.astype(float))
    lines, trouble = DrawnFit(), _bad_cell(table, model)
    try:
        found = fit(table, model, split)
    except DataError as error:
        trouble = trouble or (str(error) if len(table) else "")
    else:
        if x_name != across and needs_predictions(found):
            x, x_name = Column(f"predicted {y.name}", found.predict(found.problem.table)), None
            lines = diagonal(found)
        elif x_name:
            lines = fit_against(found, x_name, group_column(table, model, groups))
    placed = ~(np.isnan(x.values) | np.isnan(y.values))
    used = placed & table.usable(set(model.columns) & set(table.names))
    test = held_out(len(table), split) if split else np.zeros(len(table), dtype=bool)
    clouds = [Scatter.of(table, x, y, rows) for rows in (used & ~test, used & test, placed & ~used)]
    truth, recipe, remark = None, table.recipe, lines.remark
    if recipe and y.name == recipe.y_name:
        if recipe.many_features:
            remark = f"{remark} {_true_model(table)}".strip()
        elif placed.any() and x.name == recipe.x_name:
            curve = true_curve(recipe, grid := curve_grid(x.values[placed]))
            truth = None if curve is None else (grid, curve)
    training, testing, unused = clouds
    return TablePage(
        table=table,
        x=x,
        y=y,
        editable=has_y and x_name is not None,
        training=training,
        test=testing,
        unused=unused,
        lines=lines,
        truth=truth,
        remark=remark,
        trouble=trouble,
    )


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
    settings = document.settings.data
    return table_picture(document.table, document.model, document.split, settings.x, settings.groups)
