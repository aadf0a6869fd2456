"""Straight lines that a student draws, and the ones offered for comparison."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.working.digits import without_noise

MOST_SQUARES = 300

Point = tuple[float, float]


@dataclass(frozen=True)
class StraightLine:
    intercept: float
    slope: float

    def at(self, x: float) -> float:
        return float(self.predict(np.array([x]))[0])

    def predict(self, x: Floats) -> Floats:
        rise = self.slope * x
        return without_noise(self.intercept + rise, abs(self.intercept))

    def residuals(self, x: Floats, y: Floats) -> Floats:
        size = abs(self.intercept) + abs(self.slope) * float(np.abs(x).max())
        return without_noise(y - self.predict(x), size)


def tidy(value: float, scale: float, digits: int = 2) -> float:
    """Rounded to about `digits` digits of the scale, so that the number shown is the number in use."""
    return round(value, digits - math.floor(math.log10(scale))) + 0.0 if scale else value


def tidy_scale(values: Floats) -> float:
    """How far the values spread, or failing that something of their size."""
    return float(np.ptp(values)) or float(abs(values[0])) / 5 or 1.0


def line_with_slope(slope: float, through: Point, y_scale: float) -> StraightLine:
    return StraightLine(tidy(through[1] - slope * through[0], y_scale, 3), slope)


def line_through(pivot: Point, moved: Point, y_scale: float) -> StraightLine:
    run = moved[0] - pivot[0]
    return line_with_slope(tidy((moved[1] - pivot[1]) / run, y_scale / abs(run), 3), pivot, y_scale)


def level_line(y: Floats) -> StraightLine:
    """A first guess: about the mean of y, whatever x is."""
    return StraightLine(tidy(float(y.mean()), tidy_scale(y), 1), 0.0)


def candidate_lines(x: Floats, y: Floats, best_slope: float) -> list[StraightLine]:
    """Lines that someone might draw by eye. None is the best."""
    centre, height = float(x.mean()), tidy_scale(y)
    unit = height / tidy_scale(x)
    return [
        line_with_slope(
            tidy(best_slope + tilt * unit, unit, 1), (centre, float(y.mean()) + lift * height), height
        )
        for tilt, lift in ((0.55, 0.04), (-0.5, -0.06), (-0.12, 0.12))
    ]
