"""The model over its data, as descent changes it."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, evenly_spaced
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.descent.cost import Cost
from engine.numbers import significant
from engine.tabs.fit_picture import FitPicture, line_picture

_MOVING_ROWS = 500
_GHOST_POINTS = 70


@dataclass(frozen=True, eq=False, kw_only=True)
class MovingLine:
    """The model over its data, as descent changes it.

    With one numeric feature a curve moves over all the rows. Otherwise the predictions of `some` rise
    and fall over their targets.
    """

    cost: Cost
    picture: FitPicture
    some: Ints  # positions among the training rows
    design: Floats  # of those rows
    grid: Floats  # raw terms along the curve
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    @property
    def straight(self) -> bool:
        return self.picture.against_feature and self.cost.terms == 1

    def predictions(self, point: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self.design @ point

    def curve(self, point: Floats) -> Floats:
        parameters, terms = self.cost.in_data_units(point), self.cost.terms
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(self.grid @ parameters[:terms] + parameters[terms:].sum())

    def places(self, rows: Ints, point: Floats) -> tuple[Floats, Floats]:
        """Where these training rows are drawn."""
        if self.picture.against_feature:
            return self.picture.x[rows], self.picture.y[rows]
        return self.picture.y[rows], self.cost.design(rows) @ point

    def ghosts(self, points: Floats) -> tuple[Floats, Floats]:
        """The curves of earlier steps as one series, with a gap after each."""
        x = self.picture.curve_x
        kept = evenly_spaced(len(x), _GHOST_POINTS)
        curves = [np.append(self.curve(point)[kept], np.nan) for point in points]
        return np.tile(np.append(x[kept], np.nan), len(curves)), np.ravel(curves)

    def handles(self, start: tuple[float, ...]) -> list[tuple[float, float]]:
        """Two points by which to drag a straight line, or one if it must pass through the origin."""
        if not self.straight:
            return []
        low, high = self.picture.curve_x[[0, -1]].tolist()
        places = [low + share * (high - low) for share in (0.15, 0.85)]
        places = places if self.cost.has_intercept else [max(places, key=abs)]
        return [(x, start[0] * x + sum(start[1:])) for x in places]

    def dragged(self, start: tuple[float, ...], handle: int, y: float) -> tuple[float, ...]:
        """The start whose line has this handle at this height, and the other where it was."""
        handles = self.handles(start)
        x, (pivot_x, pivot_y) = handles[handle][0], handles[1 - handle] if len(handles) > 1 else (0.0, 0.0)
        slope = significant((y - pivot_y) / (x - pivot_x), 5) if x != pivot_x else start[0]
        return (slope, pivot_y - slope * pivot_x)[: len(start)]


@derived()
def moving_line(cost: Cost) -> MovingLine:
    problem, picture = cost.problem, line_picture(cost.fit)
    some = evenly_spaced(problem.n, _MOVING_ROWS)
    grid: Floats = np.empty((0, cost.terms))
    if picture.against_feature:
        grid = problem.terms.matrix(
            Table.from_columns({picture.x_name: picture.curve_x}), slice(None), raw=True
        )
    x_range, y_range = ((float(each.min()), float(each.max())) for each in (picture.x, picture.y))
    return MovingLine(
        cost=cost,
        picture=picture,
        some=some,
        design=cost.design(some),
        grid=grid,
        x_range=x_range,
        y_range=y_range,
    )
