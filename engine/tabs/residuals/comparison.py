"""One model fitted with and without some rows."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.fitting.fit import Fit
from engine.tabs.fit_picture import FitPicture, fit_picture
from engine.working.notation import Symbols
from engine.working.steps import WorkedColumn, WorkedTable


@dataclass(frozen=True, eq=False)
class FitComparison:
    """One model, fitted with and without some rows.

    `picture` is the fit with every row, if it has one source column. `curve_without` shares its `curve_x`.
    """

    table: WorkedTable
    picture: FitPicture | None
    curve_without: Floats
    positions: Ints  # of the rows left out, among those of the picture
    left_out: str


def parameters(fit: Fit, symbols: Symbols) -> dict[str, float]:
    """By name, the intercept first."""
    named = {f"intercept {symbols.intercept.text}": fit.intercept} if fit.model.intercept else {}
    straight = len(fit.weights) == 1 and fit.problem.lone_feature
    names = [f"slope {symbols.slope.text}"] if straight else fit.term_names
    return named | dict(zip(names, fit.weights.tolist(), strict=True))


def side_by_side(headings: tuple[str, str], first: dict[str, float], second: dict[str, float]) -> WorkedTable:
    return WorkedTable(
        (
            WorkedColumn("", list(first)),
            WorkedColumn(headings[0], list(first.values())),
            WorkedColumn(headings[1], [second.get(name, np.nan) for name in first]),
        )
    )


def compare_fits(before: Fit, after: Fit, symbols: Symbols) -> FitComparison:
    """`after` is the same model with some rows excluded."""

    def figures(fit: Fit) -> dict[str, float]:
        r2 = np.nan if fit.metrics.r2 is None else fit.metrics.r2
        rows = " (train)" if fit.problem.split else ""
        return {"rows used": fit.n, f"R²{rows}": r2, f"RMSE{rows}": fit.metrics.rmse} | parameters(
            fit, symbols
        )

    picture = fit_picture(before) if before.problem.lone_source else None
    curve = after.predict_at(picture.curve_x) if picture else np.empty(0)
    positions = np.flatnonzero(after.problem.table.excluded[before.problem.rows])
    return FitComparison(
        side_by_side(("before", "after"), figures(before), figures(after)),
        picture,
        curve,
        positions,
        "it" if len(positions) == 1 else "them",
    )
