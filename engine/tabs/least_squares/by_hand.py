"""The least-squares line as it is worked on paper, by each of the three forms of the slope."""

from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from engine.arrays import Floats, Ints
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.least_squares import Form
from engine.tabs.least_squares.hand_steps import StepWriter
from engine.tabs.least_squares.hand_tables import data_columns, deviation_columns, product_columns
from engine.tabs.least_squares.simple import SimpleRegression, simple_of
from engine.tabs.least_squares.sums import Sums, require_spread, sums_of
from engine.working.notation import Notation, Symbols, symbols
from engine.working.steps import WorkedTable, with_names
from engine.working.worked_steps import WorkedSteps

_HANDOUT = symbols("handout")


@dataclass(frozen=True, eq=False)
class ByHand(WorkedSteps):
    """The working of a line, as on paper."""

    sums: Sums


def by_hand(
    x: Floats,
    y: Floats,
    form: Form = "deviations",
    *,
    symbols: Symbols = _HANDOUT,
    decimals: int | None = None,
    row_numbers: Ints | None = None,
) -> ByHand:
    """Every form ends with the steps "slope", "intercept" and "line". Before them come:

    - deviations: "mean_x", "mean_y", "x_deviations", "y_deviations", "sum_products", "sum_squares"
    - means: "mean_x", "mean_y", "mean_xy", "mean_xx"
    - sums: "sum_x", "sum_y", "sum_xy", "sum_xx"
    """
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    sums = sums_of(x, y)
    writer = StepWriter(sums, symbols, decimals, float(np.ptp(x)), float(np.ptp(y)))
    match form:
        case "deviations":
            steps, worked = writer.from_deviations(x[0], y[0]), deviation_columns(x, y, sums, decimals)
        case "means":
            steps, worked = writer.from_means(), product_columns(x, y, sums, decimals)
        case "sums":
            steps, worked = writer.from_sums(), product_columns(x, y, sums, decimals)
        case _:
            assert_never(form)
    steps += [writer.intercept(from_sums=form == "sums"), writer.line()]
    columns = (*data_columns(x, y, sums, decimals), *worked)
    filled = tuple(min(max(index + 1, 2), len(columns)) for index in range(len(steps)))
    return ByHand(tuple(steps), WorkedTable(columns, row_numbers, ("Σ",)), filled, sums)


@derived(most=2)
def worked_by_hand(simple: SimpleRegression, form: Form, symbols: Symbols, decimals: int | None) -> ByHand:
    require_spread(simple.x, simple.feature)
    return by_hand(
        simple.x, simple.y, form, symbols=symbols, decimals=decimals, row_numbers=simple.row_numbers
    )


@dataclass(frozen=True, eq=False)
class ByHandPage:
    """What the By hand view shows."""

    simple: SimpleRegression
    hand: ByHand


def by_hand_page(document: Document, notation: Notation) -> ByHandPage:
    settings, simple = document.settings.least_squares, simple_of(document)
    hand = worked_by_hand(simple, settings.form, symbols(notation), settings.decimals)
    return ByHandPage(simple, replace(hand, table=with_names(hand.table, x=simple.feature, y=simple.target)))
