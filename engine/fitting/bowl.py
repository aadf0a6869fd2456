"""A cost as a function of two parameters. It is quadratic, so its contours are exact ellipses."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.derived import derived_property

Span = tuple[float, float]

_RINGS = 8


@dataclass(frozen=True, eq=False)
class Bowl:
    """A quadratic cost over two parameters.

    height(p) = `floor` + |`root` (p − `bottom`)|². If `root` has rank 1 it is a valley of minima.
    """

    root: Floats
    bottom: Floats
    floor: float

    @derived_property
    def axes(self) -> tuple[Floats, Floats]:
        """The steepness along each axis, steepest first and zero along a valley, and the axes as rows."""
        _, steepness, directions = np.linalg.svd(
            np.vstack([self.root, np.zeros((2, 2))]), full_matrices=False
        )
        norms = np.linalg.norm(self.root, axis=0)
        if norms.min() == 0 or np.linalg.matrix_rank(self.root / norms, tol=1e-14) < 2:
            steepness[1] = 0
        return steepness, directions

    @property
    def is_valley(self) -> bool:
        return bool(self.axes[0][1] == 0)

    def height(self, first: Floats | float, second: Floats | float) -> Floats:
        offsets = np.stack(np.broadcast_arrays(first - self.bottom[0], second - self.bottom[1]), axis=-1)
        heights: Floats = self.floor + np.sum((offsets @ self.root.T) ** 2, axis=-1)
        return heights

    def contour(self, height: float, reach: float, points: int = 120) -> Floats:
        """A closed outline at this height, as rows of points. A valley's sides run `reach` each way."""
        steepness, directions = self.axes
        rise = np.sqrt(max(height - self.floor, 0.0))
        radii = np.array([rise / steep if steep > 0 else reach for steep in steepness])
        if self.is_valley:
            outline = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]])
        else:
            angles = np.linspace(0, 2 * np.pi, points + 1)
            outline = np.column_stack([np.cos(angles), np.sin(angles)])
        contour: Floats = self.bottom + (outline * radii) @ directions
        return contour

    def within(self, height: float, across: Span, up: Span) -> Floats:
        """The outline of the part of a box that lies below this height. It is empty if none does."""
        low, high = np.array([across, up]).T
        reach = 2 * float(np.abs(np.array([low, high]) - self.bottom).sum())
        outline = self.contour(height, reach)[:-1]
        for axis in (0, 1):
            outline = _cut(_cut(outline, axis, low[axis], 1), axis, high[axis], -1)
        return outline

    def highest(self, across: Span, up: Span) -> float:
        """The greatest height in a box, which is at a corner."""
        with np.errstate(over="ignore"):
            return float(self.height(np.array(across)[:, None], np.array(up)).max())

    def round_heights(self, across: Span, up: Span) -> list[float]:
        """Round heights, ascending, whose contours spread over this box and close in on the bottom."""
        rise = self.highest(across, up) - self.floor
        if not 1e-12 * self.floor < rise < np.inf:
            return []
        radii = np.append(np.array([0.02, 0.055]), np.linspace(0.115, 0.9, _RINGS - 1))
        heights: list[float] = []
        for each in (rise * radii**2).tolist():
            height = round(self.floor + each, -int(np.floor(np.log10(each / 3))))
            if height > max(heights, default=self.floor):
                heights.append(height)
        return heights


def _cut(outline: Floats, axis: int, edge: float, side: int) -> Floats:
    """The part of a convex outline on one side of an edge."""
    depths = side * (outline[:, axis] - edge)
    inside = depths >= 0
    if inside.all():
        return outline
    crosses = inside != np.roll(inside, -1)
    shares = depths / np.where(crosses, depths - np.roll(depths, -1), np.inf)
    crossings = outline + shares[:, None] * (np.roll(outline, -1, axis=0) - outline)
    crossings[:, axis] = edge
    kept: Floats = np.stack([outline, crossings], axis=1)[np.column_stack([inside, crosses])]
    return kept
