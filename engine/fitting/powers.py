"""The powers of one feature, in a form that keeps their digits.

Raw powers are nearly parallel, and so are those of a rescaled x when the values are skewed. Newton's form
(x − a₁), (x − a₁)(x − a₂), … spans the same curves. Each node a is the value of x at which the product so far
is largest (Leja's order), so every column is 1 at a row where all the later ones are 0.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.arrays import EPSILON, Floats
from engine.errors import DataError

_CANDIDATES = 500  # for nodes, beside the values at each end
_MOST_DIGITS = 140  # in a power, so that its square can be held


@dataclass(frozen=True)
class Powers:
    """The powers of one feature, in a form that keeps their digits.

    Working column p is the product of the first p factors (x − node) / scale. Degree 1 is x itself.
    A value within `grain` of a node differs from it only by rounding, and counts as equal to it.
    `blur` is the rounding of a stored x, as a share of the range of x.
    """

    nodes: tuple[float, ...] = (0.0,)
    scales: tuple[float, ...] = (1.0,)
    grain: float = 0.0
    blur: float = 0.0

    @staticmethod
    def of(name: str, x: Floats, degree: int, through_origin: bool) -> "Powers":
        """With no intercept the first node is 0, so that no column holds a constant."""
        values = np.unique(x)
        if len(values) > _CANDIDATES:
            values = np.concatenate(
                [values[:degree], values[:: len(values) // _CANDIDATES], values[-degree:]]
            )
        size = float(max(-values[0], values[-1])) or 1.0
        beyond = DataError(
            f"“{name}” to the power {degree} is beyond what a computer's numbers can hold. "
            "Lower the degree, or use a standardized copy of the column."
        )
        if abs(math.log10(size)) * degree > _MOST_DIGITS:
            raise beyond
        grain, product = 2 * EPSILON * size, np.ones(len(values))
        nodes, scales = [0.0 if through_origin else float(values[0])], []
        for _ in range(degree):
            gaps = np.abs(values - nodes[-1])
            product *= gaps * (gaps > grain)
            peak = product.argmax()
            nodes.append(float(values[peak]))
            scales.append(float(product[peak]) or size)
            product /= scales[-1]
        if sum(map(math.log10, scales)) < -_MOST_DIGITS:
            raise beyond
        width = float(values[-1] - values[0])
        blur = EPSILON * size / width if width > grain else 0.0
        # Once every value is a node the columns are zero, and rounding must not pass for one more value.
        return Powers(tuple(nodes[:-1]), tuple(scales), 0.0 if product.any() else grain, blur)

    def fill(self, x: Floats, out: Floats, raw: bool) -> None:
        if raw or len(self.nodes) == 1:
            out[:] = x[:, None]
        else:
            np.subtract(x[:, None], self.nodes, out=out)
            if self.grain:
                out[np.abs(out) <= self.grain] = 0
            out *= np.reciprocal(self.scales)
        for index in range(1, len(self.nodes)):
            out[:, index] *= out[:, index - 1]

    def conversion(self) -> Floats:
        """Column p − 1 holds xᵖ in terms of 1 and the working columns."""
        matrix = np.zeros((len(self.nodes) + 1,) * 2)
        matrix[0, 0] = 1
        for power in range(len(self.nodes)):
            matrix[:-1, power + 1] = matrix[:-1, power] * self.nodes
            matrix[1:, power + 1] += matrix[:-1, power] * self.scales
        return matrix[:, 1:]

    def expansion(self) -> Floats:
        """Column p − 1 holds working column p in terms of 1 and the raw powers."""
        rows = [[1.0] + [0.0] * len(self.nodes)]
        for node, scale in zip(self.nodes, self.scales, strict=True):
            rows.append([(lower - node * same) / scale for lower, same in pairwise([0.0, *rows[-1]])])
        return np.array(rows[1:]).T
