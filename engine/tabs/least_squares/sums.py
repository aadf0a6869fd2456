"""The sums behind a simple regression, with no rounding, so that every form of the formula agrees."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.arrays import EPSILON, Floats
from engine.errors import DataError
from engine.fitting.exact import exact_products, on_grid


@dataclass(frozen=True, kw_only=True)
class Sums:
    """The exact sums behind a line. n, Σx, Σy, Σxy, Σx² and Σy². Get them from `sums_of`."""

    n: int
    x: Fraction
    y: Fraction
    xy: Fraction
    xx: Fraction
    yy: Fraction

    @property
    def mean_x(self) -> Fraction:
        return self.x / self.n

    @property
    def mean_y(self) -> Fraction:
        return self.y / self.n

    @property
    def products(self) -> Fraction:
        """Σ(x − x̄)(y − ȳ)."""
        return self.xy - self.x * self.mean_y

    @property
    def squares(self) -> Fraction:
        """Σ(x − x̄)²."""
        return self.xx - self.x * self.mean_x

    @property
    def slope(self) -> Fraction:
        return self.products / self.squares

    @property
    def intercept(self) -> Fraction:
        intercept = self.mean_y - self.slope * self.mean_x
        # Cells such as ⅓ are stored inexactly, and that is all that is left of an intercept of zero.
        return intercept if abs(intercept) > 4 * EPSILON * abs(self.mean_y) else Fraction(0)


def require_spread(x: Floats, name: str = "x") -> None:
    """Explain why these rows have no best line, if they have none."""
    if len(x) < 2:
        raise DataError(
            "A line needs at least two rows: through a single point, every slope fits equally well."
        )
    if x.min() == x.max():
        raise DataError(
            f"“{name}” is the same in every row, so Σ(x − x̄)² is 0 and the slope would be 0 ÷ 0. "
            "A line needs at least two different values of x."
        )


def sums_of(x: Floats, y: Floats) -> Sums:
    require_spread(x)
    ones = (np.ones(len(x), dtype=np.int64), Fraction(1))
    by_one, by_x, by_y = exact_products([ones, on_grid(x), on_grid(y)])
    return Sums(n=len(x), x=by_one[1], y=by_one[2], xy=by_x[2], xx=by_x[1], yy=by_y[2])


def deviations(values: Floats, mean: Fraction) -> Floats:
    """Each value less the mean, keeping its digits beside a large offset."""
    whole, unit = on_grid(values)
    near = math.floor(mean / unit)
    return ((whole - near) - float(mean / unit - near)) * float(unit)
