"""The cost over two of the parameters, and along one cut through its minimum."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.derived import derived, derived_property
from engine.fitting.bowl import Bowl
from engine.fitting.descent.cost import Cost
from engine.fitting.descent.run import Descent
from engine.numbers import count_of
from engine.tabs.descent.framing import ContourRange
from engine.tabs.descent.parameters import Parameters
from engine.working.digits import figure
from engine.working.notation import Notation


@dataclass(frozen=True, eq=False)
class CostSurface:
    """The cost over two parameters.

    J over the parameters in `axes`. `held` says what becomes of the others.
    """

    axes: tuple[int, int]
    bowl: Bowl
    held: str

    def lifted(self, points: Floats) -> Floats:
        """Whole points as rows of (across, up, height)."""
        across, up = points[:, self.axes].T
        return np.column_stack([across, up, self.bowl.height(across, up)])

    def mesh(self, run: Descent, box: ContourRange) -> Floats:
        """Rings about the minimum, out to the box or to a level rim somewhat above the start."""
        start, centre = run.start[list(self.axes)], run.minimum[list(self.axes)]
        rise = float(self.bowl.height(*start)) - self.bowl.floor
        highest = self.bowl.highest(box.across, box.up)
        rim = self.bowl.within(
            max(self.bowl.floor + 1.6 * rise, 0.9 * self.bowl.floor + 0.1 * highest), box.across, box.up
        )
        if len(rim) < 3:
            rim = np.column_stack([np.repeat(box.across, 2), [*box.up, *box.up[::-1]]])
        rim = np.vstack([rim, rim[:1]])
        sides = np.diff(rim, axis=0) / np.ptp([box.across, box.up], axis=1)
        lengths = np.append(0, np.cumsum(np.hypot(*sides.T)))
        even = np.column_stack([np.interp(np.linspace(0, lengths[-1], 41), lengths, each) for each in rim.T])
        across, up = (centre + np.linspace(0, 1, 9)[:, None, None] * (even - centre)).transpose(2, 0, 1)
        return np.stack([across, up, self.bowl.height(across, up)], axis=-1)

    def floor(self, box: ContourRange) -> Floats:
        """Two far ends of the line of minima, or no points if the minimum is just one."""
        reach = 10 * float(np.abs(np.array([box.across, box.up]).T - self.bowl.bottom).sum())
        return self.bowl.bottom + np.outer(
            [-reach, reach] if self.bowl.is_valley else [], self.bowl.axes[1][1]
        )


def drawn_axes(parameters: Parameters, across: str, up: str) -> tuple[int, ...]:
    """The chosen pair, or one that shows something: redundant terms, or the two weights that move most."""
    cost, keys = parameters.cost, parameters.keys
    usual = list(range(min(cost.size, 2)))
    if cost.terms > 2:
        # From zeros, so that the axes do not change while the start is dragged.
        usual = sorted(np.argsort(-np.abs(cost.best[: cost.terms]), kind="stable")[:2].tolist())
    found = cost.fit.independence
    if cost.size > 2 and found and len(found.dropped) and cost.terms < cost.problem.n:
        partners = found.kept[found.recipes[:, 0] != 0].tolist() or [cost.size - 1]
        usual = [partners[0], int(found.dropped[0]), *usual]
    first = keys.index(across) if across in keys else None
    second = keys.index(up) if up in keys and up != across else None
    spare = (index for index in dict.fromkeys(usual) if index not in (first, second))
    if cost.size == 1:
        return (0,)
    return (next(spare) if first is None else first, next(spare) if second is None else second)


@derived(most=4)
def surface_of(cost: Cost, notation: Notation, axes: tuple[int, int]) -> CostSurface:
    parameters = Parameters(cost, notation)
    others = [index for index in range(cost.size) if index not in axes]
    root, held = cost.root[:, axes], ""
    if others:
        lone = parameters.descended(others[0]).text if len(others) == 1 else ""
        rest = lone or f"the other {count_of(len(others), 'parameter')}"
        if cost.rank < cost.size and (valley := _valley(cost, axes, others)) is not None:
            root, held = valley, f"The contours take {rest} at the best value for each point."
        else:
            value = f"its best value, {figure(cost.best[others[0]])}" if lone else "their best values"
            held = f"The contours hold {rest} at {value}, so the run's own J is higher until it ends."
    return CostSurface(axes, Bowl(root / np.sqrt(2), cost.best[list(axes)], cost.floor), held)


def _valley(cost: Cost, axes: tuple[int, int], others: list[int]) -> Floats | None:
    """A valley usually runs through other parameters too, so holding those still would hide it."""
    norms = np.linalg.norm(cost.root, axis=0)
    norms[norms == 0] = 1
    pair, rest = (cost.root[:, chosen] / norms[chosen] for chosen in (list(axes), others))
    _, steepness, directions = np.linalg.svd(pair - rest @ np.linalg.lstsq(rest, pair, rcond=1e-12)[0])
    if np.count_nonzero(steepness > 1e-9) != 1:
        return None
    return np.asarray(steepness[0] * directions[:1] * norms[list(axes)])


@dataclass(frozen=True, eq=False, kw_only=True)
class Cut:
    """The parabola straight across the valley, through the minimum, read off against one parameter.

    It is the bowl's steepest, so it sets the limit on η, and batch descent moves on it as if on one weight.
    """

    index: int
    minimum: Floats
    direction: Floats
    curvature: float
    floor: float
    reach: float  # from the minimum to the start, along `direction`

    def places(self, points: Floats) -> tuple[Floats, Floats]:
        """Where points fall on the parabola."""
        return self._along((points - self.minimum) @ self.direction)

    @derived_property
    def curve(self) -> tuple[Floats, Floats]:
        return self._along(1.25 * (self.reach or 1.0) * np.linspace(-1, 1, 61))

    @property
    def ends(self) -> Floats:
        return self.minimum + np.outer([-1.25, 1.25], self.reach * self.direction)

    def _along(self, distances: Floats) -> tuple[Floats, Floats]:
        heights = self.floor + (np.sqrt(self.curvature / 2) * distances) ** 2
        return self.minimum[self.index] + distances * self.direction[self.index], heights


def cut_of(run: Descent) -> Cut:
    cost, offset = run.cost, run.start - run.minimum
    steepest = cost.directions[cost.curvatures > (1 - 1e-9) * cost.curvatures[0]]
    direction = (steepest @ offset) @ steepest
    reach = float(np.linalg.norm(direction))
    direction = direction / reach if reach else steepest[0]
    sizes = np.abs(direction)
    index = int(sizes[: cost.terms].argmax() if sizes[: cost.terms].max() > 0.01 else sizes.argmax())
    return Cut(
        index=index,
        minimum=run.minimum,
        direction=direction,
        curvature=float(cost.curvatures[0]),
        floor=cost.floor,
        reach=reach,
    )
