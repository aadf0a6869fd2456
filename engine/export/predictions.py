"""The table as CSV, with each row's prediction and residual."""

import io
from pathlib import Path

import numpy as np

from engine.arrays import Floats
from engine.data.column import Column
from engine.data.table import Table
from engine.document.document import Document
from engine.errors import DataError
from engine.export.text import write_cells
from engine.files import writing_whole
from engine.fitting.fit import Fit

_USES = ("left out", "excluded", "train", "test")


def write_table(document: Document, path: Path) -> str:
    """Returns why the model's columns are missing, or "" when they are there."""
    table, missing = document.table, ""
    try:
        added = _model_columns(document.fit())
    except DataError as error:
        added, missing = [], str(error)
    numbers = Column(table.free_name("row"), table.row_numbers.astype(float))
    write_csv(table, [numbers, *table.columns, *added], path)
    return missing


def _model_columns(fit: Fit) -> list[Column]:
    """Rows that the fit did not use are predicted too, wherever they have every feature."""
    problem, target = fit.problem, fit.model.target
    table = problem.table
    others = np.ones(len(table), dtype=bool)
    others[problem.rows] = False
    predictions = np.empty(len(table))
    predictions[problem.rows] = fit.predictions
    predictions[others] = fit.predict_rows(table, np.flatnonzero(others))
    predictions[np.isinf(predictions)] = np.nan
    residuals = table.column(target).values - predictions
    residuals[problem.rows] = fit.residuals
    uses = table.excluded.astype(float)
    uses[problem.rows], uses[problem.test_rows] = _USES.index("train"), _USES.index("test")
    return [
        *predicted_columns(fit, table, predictions),
        Column(table.free_name(f"residual ({target} − predicted)"), residuals),
        Column(table.free_name("used as"), uses, "text", _USES),
    ]


def predicted_columns(fit: Fit, table: Table, predictions: Floats) -> list[Column]:
    """For a log target, a second column is in the original units. That is a typical value, not the mean."""
    target = fit.problem.table.column(fit.model.target)
    columns = [Column(table.free_name(f"predicted {target.name}"), predictions, target.kind)]
    if original := fit.problem.table.log_of(target.name):
        typical = np.exp(np.where(predictions < 700, predictions, np.nan))
        columns.append(Column(table.free_name(f"typical {original}"), typical))
    return columns


def write_csv(table: Table, columns: list[Column], path: Path) -> None:
    """Columns of this table's rows. The byte order mark tells Excel that the file is UTF-8."""
    with writing_whole(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        write_cells(text, table, columns, named=True)
        text.detach()
