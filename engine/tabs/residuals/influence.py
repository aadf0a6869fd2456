"""Which rows move the fit: leverage against residual, Cook's distance, and the fit without one row."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.assessment.driving_rows import LARGE_COOK, NOTABLE_COOK
from engine.assessment.errors import errors_of
from engine.assessment.findings import cannot_tell
from engine.assessment.leave_out import leave_out
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.residuals import SortBy
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import format_number
from engine.tabs.fit_picture import FitPicture, fit_picture
from engine.tabs.residuals.comparison import FitComparison, parameters, side_by_side
from engine.tabs.residuals.plots import RowLabel, RowPoints, extreme_rows, residual_values, rows_in_view
from engine.working.notation import Notation, Symbols, symbols
from engine.working.steps import WorkedColumn, WorkedTable

COOK_LEVELS = (NOTABLE_COOK, LARGE_COOK)
_AMOUNTS = (
    (COOK_LEVELS[1], "a lot"),
    (COOK_LEVELS[0], "noticeably"),
    (0.1, "a little"),
    (0.0, "very little"),
)
SORTED_COLUMNS: tuple[SortBy, ...] = ("leverage", "residual", "cook")


@dataclass(frozen=True, eq=False, kw_only=True)
class Influence:
    """The influence of every row on a fit.

    `contours` holds, for two Cook's distances, the residual that gives it at each of `contour_x`.
    `strongest` is the position of the row that matters most.
    """

    fit: Fit
    cloud: RowPoints
    contour_x: Floats
    contours: dict[float, Floats]
    picture: FitPicture | None
    strongest: int


@dataclass(frozen=True, eq=False)
class ChosenRow:
    """One row's influence, in numbers and in words."""

    row_number: int
    comparison: FitComparison
    sentence: str
    influential: bool


@derived()
def influence(fit: Fit) -> Influence:
    """Of a least squares fit."""
    errors, rows = errors_of(fit), fit.problem.row_numbers
    if errors.perfect and (reason := cannot_tell(errors)):
        raise DataError(f"{reason} Influence is measured by residuals, so there is none to show.")
    if not errors.basis.size:
        raise DataError("Every feature is zero and there is no intercept, so no row can move this fit.")
    x, (_, y) = errors.leverage, residual_values(errors, "internal")
    pull = _pull(fit)
    marks = extreme_rows(x, y, rows, pull, min(COOK_LEVELS[0], 8 / fit.n))
    marks = tuple(RowLabel(m.x, m.y, f"{m.text}: leverage 1") if m.x == 1 else m for m in marks)
    cloud = RowPoints(
        x_name="leverage (unusual features)",
        y_name="residual ÷ its usual size",
        x=x,
        y=y,
        row_numbers=rows,
        trend=None,
        marks=marks,
    )
    grid = np.linspace(0, min(1.0, 1.1 * float(x.max())), 121)[1:]
    # Where no row comes near the usual levels, their curves would be out of sight.
    largest = float(pull.max())
    scale = 1.0
    if 0 < largest < 0.2:
        power = 10.0 ** math.floor(math.log10(largest))
        scale = power * next(step for step in (2, 4, 10, 20) if step * power >= largest)
    levels = [scale * level for level in COOK_LEVELS]
    contours = {level: np.sqrt(level * errors.basis.size * (1 - grid) / grid) for level in levels}
    picture = fit_picture(fit) if fit.problem.lone_source else None
    return Influence(
        fit=fit, cloud=cloud, contour_x=grid, contours=contours, picture=picture, strongest=int(pull.argmax())
    )


def _pull(fit: Fit) -> Floats:
    """Cook's distance, with a row of leverage 1 ranked above all."""
    distances = errors_of(fit).cooks_distance
    return np.where(np.isnan(distances), np.inf, distances)


@derived()
def influence_table(fit: Fit, sort_by: SortBy = "cook", descending: bool = True) -> WorkedTable:
    errors, rows = errors_of(fit), fit.problem.row_numbers
    keys = {"row": rows, "leverage": errors.leverage, "residual": np.abs(errors.internal), "cook": _pull(fit)}
    order = np.argsort(
        -keys[sort_by] if descending else keys[sort_by], kind="stable" if fit.n < 1e4 else None
    )
    columns = {
        "leverage": errors.leverage,
        "scaled\nresidual": errors.internal,
        "Cook's D": errors.cooks_distance,
    }
    arrow = " ▾" if descending else " ▴"
    return WorkedTable(
        tuple(
            WorkedColumn(heading + arrow * (key == sort_by), cells[order], decimals=3)
            for key, (heading, cells) in zip(SORTED_COLUMNS, columns.items(), strict=True)
        ),
        rows[order],
    )


def chosen_row(found: Influence, selection: Ints, symbols: Symbols) -> ChosenRow:
    """The most influential of the selected rows, or of all rows if the fit uses none of them."""
    fit, position = found.fit, found.strongest
    errors, rows = errors_of(fit), fit.problem.row_numbers
    selected = np.flatnonzero(np.isin(rows, selection)) if len(selection) else selection
    if len(selected):
        position = int(selected[errors.cooks_distance[selected].argmax()])  # NaN, for leverage 1, wins
    row, distance = int(rows[position]), float(errors.cooks_distance[position])
    without, before = leave_out(fit, position), parameters(fit, symbols)
    values = np.array(list(before.values()))
    after = values + without.changes
    after[np.abs(after) < 1e-12 * np.abs(values)] = 0
    table = side_by_side(("with", "without"), before, dict(zip(before, after.tolist(), strict=False)))
    curve: Floats = np.empty(0)
    if found.picture:
        curve = without.predict(fit.problem.along(found.picture.curve_x))
    comparison = FitComparison(table, found.picture, curve, np.array([position]), f"row {row}")
    if math.isnan(distance):
        sentence = (
            f"Row {row} has a leverage of 1: it alone settles a weight. Without it, no one fit is best."
        )
        return ChosenRow(row, comparison, sentence, True)
    amount = next(words for least, words in _AMOUNTS if distance >= least)
    rank = " has the most influence, and" if position == found.strongest else ""
    sentence = (
        f"Row {row}{rank} moves the predictions {amount}: Cook's distance {format_number(distance, 3)}."
    )
    if found.picture and len(fit.weights) == 1 and not math.isnan(after[-1]):
        sentence += f" Without it the slope is {format_number(after[-1])}, not {format_number(values[-1])}."
    return ChosenRow(row, comparison, sentence, distance >= COOK_LEVELS[0])


@dataclass(frozen=True, eq=False)
class InfluencePage:
    """What the Influence view shows."""

    influence: Influence
    table: WorkedTable
    symbols: Symbols
    scope: str


def influence_page(document: Document, notation: Notation) -> InfluencePage:
    settings, fit = document.settings.residuals, document.plain_fit()
    scope = ", ".join(
        filter(None, [rows_in_view(document), "without the penalty" * document.model.penalized])
    )
    found = influence(fit)
    return InfluencePage(
        found, influence_table(fit, settings.sort_by, settings.descending), symbols(notation), scope
    )
