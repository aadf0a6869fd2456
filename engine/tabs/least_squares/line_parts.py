"""The parts of a line, named on its picture: intercept, slope, observed value, prediction and residual."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.numbers import round_down
from engine.tabs.least_squares.lines import Point, StraightLine, tidy_scale
from engine.working.digits import as_text
from engine.working.notation import Symbols

_FARTHEST_ORIGIN = 1.5  # spreads of x; farther, and showing x = 0 would squash the points together


@dataclass(frozen=True)
class LineLabel:
    at: Point
    text: str


@dataclass(frozen=True, kw_only=True)
class LineParts:
    """The named parts of a line's picture.

    `triangle` runs along the line's run and then up its rise. `origin` is whether x = 0 is pictured.
    """

    origin: bool
    intercept: LineLabel
    triangle: tuple[Point, Point, Point]
    run: LineLabel
    rise: LineLabel
    observed: LineLabel
    prediction: LineLabel
    residual: LineLabel


def line_parts(line: StraightLine, x: Floats, y: Floats, position: int, symbols: Symbols) -> LineParts:
    low, high, spread = float(x.min()), float(x.max()), tidy_scale(x)
    origin = max(low, -high) <= _FARTHEST_ORIGIN * spread
    intercept = f"intercept {symbols.intercept.text} = {as_text(line.intercept, None)}"
    if origin:
        crossing = LineLabel((0.0, line.intercept), intercept)
        low, high = min(low, 0), max(high, 0)
    else:
        edge = low if low > 0 else high
        crossing = LineLabel((edge, line.at(edge)), f"{intercept}, {'left' if low > 0 else 'right'} at x = 0")

    at, observed = float(x[position]), float(y[position])
    run = round_down((high - low or spread) / 4)
    # The triangle goes on the side that is away from the chosen point.
    start = low + (high - low) * (0.22 if at > (low + high) / 2 else 0.6)
    base, top = line.at(start), line.at(start + run)
    slope = f"slope {symbols.slope.text} = {as_text(line.slope, None)}"
    if run != 1:
        slope = f"rise {as_text(line.slope * run, None)}\n{slope}"
    predicted, residual = line.at(at), float(line.residuals(np.array([at]), np.array([observed]))[0])
    return LineParts(
        origin=origin,
        intercept=crossing,
        triangle=((start, base), (start + run, base), (start + run, top)),
        run=LineLabel((start + run / 2, base), f"run {as_text(run, None)}"),
        rise=LineLabel((start + run, (base + top) / 2), slope),
        observed=LineLabel((at, observed), f"observed y = {as_text(observed, None)}"),
        prediction=LineLabel((at, predicted), f"prediction ŷ = {as_text(predicted, None)}"),
        residual=LineLabel((at, (observed + predicted) / 2), f"residual y − ŷ = {as_text(residual, None)}"),
    )
