"""Predictions for every row of another file."""

from pathlib import Path

import numpy as np

from engine.arrays import Mask
from engine.data.column import Column
from engine.data.kinds import changed_kind
from engine.data.reading import Options, read_file
from engine.data.table import Table
from engine.document.document import Document
from engine.errors import DataError
from engine.export.predictions import predicted_columns, write_csv
from engine.fitting.fit import Fit
from engine.numbers import count_of, listed_names
from engine.tabs.least_squares.metrics import confidence_level


def write_new_cases(document: Document, source: Path, path: Path) -> tuple[str, bool]:
    """The other file's columns, then the predictions. Returns a sentence, and whether it is a warning."""
    if path.exists() and source.exists() and path.samefile(source):
        raise DataError(f"“{path.name}” is the file to predict, so it was not replaced. Choose another name.")
    fit, reading = document.fit(), read_file(source, Options())
    table = _as_fitted(fit, reading.table, source.name)
    predictions = fit.predict(table)
    added = predicted_columns(fit, table, predictions)
    added += _interval_columns(fit, table, document.settings.least_squares.confidence)
    write_csv(reading.table, [*reading.table.columns, *added], path)
    missed, outside = int(np.isnan(predictions).sum()), _outside(fit, table, ~np.isnan(predictions))
    notes = [
        f"The other {missed:,} lack a value, or have one that the model cannot use." * bool(missed),
        f"In {count_of(outside, 'row')} a value is outside the fitted data's range." * bool(outside),
        reading.summary if reading.cautions else "",
    ]
    done = (
        f"Saved {path.name}, with predictions for {len(table) - missed:,} of {count_of(len(table), 'row')}."
    )
    return " ".join(filter(None, [done, *notes])), any(notes)


def _as_fitted(fit: Fit, table: Table, file_name: str) -> Table:
    """Codes such as 1, 2, 3 are read as numbers, though the model may take them as text."""
    sources = fit.problem.terms.sources
    if missing := [name for name in sources if name not in table.names]:
        raise DataError(
            f"The model needs {listed_names(missing)}, which {file_name} does not have. "
            f"Its columns are {listed_names(table.names, most=12)}."
        )
    for name in sources:
        if fit.problem.table.column(name).kind == "text" != table.column(name).kind:
            table = table.with_columns(changed_kind(table, name, "text"))
    return table


def _interval_columns(fit: Fit, table: Table, per_cent: float) -> list[Column]:
    """None under a penalty, or where the model has a column of row weights and the file does not."""
    target, level = fit.problem.table.column(fit.model.target), confidence_level(per_cent)
    try:
        around = fit.intervals(table, level)
    except DataError:
        return []
    ends = {"from": around.prediction_low, "to": around.prediction_high}
    title = f"{100 * level:g}% prediction interval of {target.name}"
    return [Column(table.free_name(f"{title}: {end}"), values, target.kind) for end, values in ends.items()]


def _outside(fit: Fit, table: Table, predicted: Mask) -> int:
    outside = np.zeros(len(table), dtype=bool)
    for name in fit.problem.table.numeric_among(fit.problem.terms.sources):
        fitted, values = fit.problem.values(name), table.column(name).values
        outside |= (values < fitted.min()) | (values > fitted.max())
    return int(np.count_nonzero(outside & predicted))
