"""A fit with two features, as a surface among its points."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, evenly_spaced
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.tabs.fit_picture import curve_grid
from engine.tabs.least_squares.lines import MOST_SQUARES

_MOST_POINTS = 2500


@dataclass(frozen=True, eq=False, kw_only=True)
class Plane:
    """A fit with two features, among its points.

    Rows of (x₁, x₂, y). `stems` pairs each point with its prediction, while there are few.
    """

    names: tuple[str, str, str]
    points: Floats
    row_numbers: Ints
    mesh: Floats
    stems: Floats
    note: str


@derived()
def plane_of(fit: Fit) -> Plane | None:
    """None unless the model has exactly two source columns, both numbers."""
    problem, features = fit.problem, fit.problem.terms.sources
    if len(features) != 2 or len(problem.table.numeric_among(features)) != 2:
        return None
    names = (features[0], features[1], fit.model.target)
    drawn = evenly_spaced(fit.n, _MOST_POINTS)
    points = np.column_stack([problem.values(name)[drawn] for name in names])
    size = 9 if problem.terms.names == list(features) else 17
    first, second = np.meshgrid(*(curve_grid(points[:, axis], size, 0.0) for axis in (0, 1)))
    heights = fit.predict(Table.from_columns({names[0]: first.ravel(), names[1]: second.ravel()}))
    feet = np.column_stack([points[:, :2], fit.predictions[drawn]])
    stems = np.hstack([points, feet]).reshape(-1, 3) if fit.n <= MOST_SQUARES else np.empty((0, 3))
    note = f"The picture has a sample of {len(drawn):,} of the {fit.n:,} rows." if len(drawn) < fit.n else ""
    mesh = np.stack([first, second, heights.reshape(first.shape)], axis=-1)
    return Plane(
        names=names, points=points, row_numbers=problem.row_numbers[drawn], mesh=mesh, stems=stems, note=note
    )
