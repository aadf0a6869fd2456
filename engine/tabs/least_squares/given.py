"""The scores of predictions that stand in a column of the table, with no fit."""

from dataclasses import replace

import numpy as np

from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.tabs.fit_picture import FitPicture, curve_grid
from engine.tabs.least_squares.scores import MetricsWorking, metrics_working
from engine.working.digits import as_text
from engine.working.steps import with_names


def scorable_columns(document: Document) -> list[str]:
    names, target = document.table.numeric_names, document.model.target
    return [name for name in names if name != target] if target in names else []


@derived(most=2)
def score_given(
    table: Table, target: str, column: str, decimals: int | None
) -> tuple[MetricsWorking, FitPicture]:
    """On every row that has both values. There is no adjusted R², since no features are known."""
    usable = table.usable([target, column])
    if not usable.any():
        raise DataError(f"No row has both a “{target}” and a “{column}” to compare.")
    observed, given = table.column(target).values[usable], table.column(column).values[usable]
    rows = table.row_numbers[usable]
    working = metrics_working(observed, given, 0, decimals=decimals, row_numbers=rows)
    first, *others = (step for step in working.steps if step.key != "adjusted_r2")
    if working.residuals.min() < 0 < working.residuals.max():
        mean = as_text(float(np.mean(working.residuals)), None)
        first = replace(first, sentence=f"Misses of opposite sign cancel: the mean of y − ŷ is only {mean}.")
    diagonal = curve_grid(given, 2)
    picture = FitPicture(
        x_name=column,
        y_name=target,
        x_is_date=False,
        against_feature=False,
        x=given,
        y=observed,
        predictions=given,
        row_numbers=rows,
        curve_x=diagonal,
        curve_y=diagonal,
    )
    named = with_names(working.table, y=target, ŷ=column)
    return replace(working, steps=(first, *others), table=named), picture
