"""A cost as a function of two parameters. It is quadratic, so its contours are exact ellipses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats


@dataclass(frozen=True, eq=False)
class Bowl:
    """height(p) = `floor` + |`root` (p − `bottom`)|². If `root` has rank 1 it is a valley of minima."""

    root: Floats
    bottom: Floats
    floor: float

    @cached_property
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
