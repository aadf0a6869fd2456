"""What a picture of the contours holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.arrays import Floats
from engine.fitting.bowl import Bowl, Span
from engine.fitting.descent.run import Descent
from engine.tabs.descent.path import DescentPath

_FLATTENED = 12  # how much longer than wide a path may be before one scale hides it
_ROOM = 1.2  # times the size of what is held
_NOTCH = 1.2  # a frame grows by this at a time, so that it holds still while η is dragged


@dataclass(frozen=True)
class ContourRange:
    """The ranges of a picture of the contours. `route` is the path of very small steps."""

    across: Span
    up: Span
    route: Floats = field(compare=False)

    @property
    def flattened(self) -> bool:
        shorter, longer = sorted(high - low for low, high in (self.across, self.up))
        return longer > _FLATTENED * shorter

    def reaches(self, points: Floats) -> Floats:
        """How many times larger it must be to hold each point."""
        spans = np.array([self.across, self.up])
        return np.asarray((np.abs(points - spans.mean(axis=1)) / np.ptp(spans, axis=1) * 2).max(axis=1))

    def grown(self, times: float) -> "ContourRange":
        if times <= 1:
            return self
        spans = np.array([self.across, self.up])
        return _around(spans.mean(axis=1), times * np.ptp(spans, axis=1) / 2, self.route)


def _around(middles: Floats, halves: Floats, route: Floats) -> ContourRange:
    (left, bottom), (right, top) = (middles - halves).tolist(), (middles + halves).tolist()
    return ContourRange((left, right), (bottom, top), route)


def _route(run: Descent, axes: list[int]) -> Floats:
    """Along each of the bowl's own directions, the distance left decays at the rate of its curvature."""
    curvatures, directions = run.cost.curvatures[: run.cost.rank], run.cost.directions[: run.cost.rank]
    times = np.append(0, np.geomspace(0.2, 8 * run.cost.narrowness**2, 40))
    left = np.exp(-np.outer(times, curvatures / curvatures[0])) * (directions @ (run.start - run.minimum))
    return np.asarray(run.minimum[axes] + left @ directions[:, axes])


def contour_range(run: Descent, bowl: Bowl, axes: list[int], across_valley: Floats) -> ContourRange:
    """The start, the way down, the far side of the valley and the rings about the minimum, whatever η is."""
    route, start, minimum = _route(run, axes), run.start[axes], run.minimum[axes]
    if bowl.is_valley:
        about = np.outer([-0.9, 0.9], np.linalg.norm(start - minimum) * bowl.axes[1][1])
    else:
        about = np.outer([-0.2, 0.2], np.ptp(route, axis=0))
    corners = np.vstack([start, (run.start - across_valley)[axes], minimum + about, route])
    middles, halves = (corners.max(axis=0) + corners.min(axis=0)) / 2, np.ptp(corners, axis=0) / 2
    # Each side is long enough for the cost to change along it, or the contours would be stripes.
    steepness = np.linalg.norm(bowl.root, axis=0)
    rise = float((halves * steepness).max()) or run.cost.spread or 1.0
    least = 0.15 * rise / np.where(steepness > 0, steepness, steepness.max() or 1.0)
    halves = _ROOM * np.maximum(np.maximum(halves, least), 1e-9 * np.abs(middles))
    return _around(middles, halves, route)


@dataclass(frozen=True, eq=False)
class Framing:
    """A frame that holds some paths. It pulls back, by `zooms` at those `times`, as a runaway grows."""

    box: ContourRange
    times: Floats
    zooms: Floats

    def at(self, time: float) -> ContourRange:
        return self.box.grown(float(np.exp(np.interp(time, self.times, np.log(self.zooms)))))


def framing(box: ContourRange, paths: Sequence[DescentPath], axes: list[int]) -> Framing:
    """A runaway is followed only if every path is one, since it would shrink the others to a dot."""
    steady = [path.whole for path in paths if path.run.status != "diverged"]
    if steady:
        reach = 1.04 * max(float(box.reaches(whole.points[:, axes]).max()) for whole in steady)
        zoom = _NOTCH ** max(np.ceil(np.log(reach or 1.0) / np.log(_NOTCH)), 0)
        return Framing(box, np.zeros(1), np.array([zoom]))
    whole = max((path.whole for path in paths), key=lambda whole: whole.times[-1])
    zooms = np.maximum.accumulate(np.clip(_ROOM * box.reaches(whole.points[:, axes]), 1, 1e100))
    # It is one step early, to hold that step's arrow.
    return Framing(box, whole.times, np.append(zooms[1:], zooms[-1]))


def close_up(box: ContourRange, paths: Sequence[DescentPath], axes: list[int]) -> ContourRange:
    """Round the minimum, at the size of the last path's wandering in the second half of its run."""
    whole, minimum = paths[-1].whole, paths[-1].run.minimum[axes]
    halves = np.ptp([box.across, box.up], axis=1) / 2
    late = np.abs(whole.points[whole.times >= whole.times[-1] / 2][:, axes] - minimum).max(axis=0)
    return _around(minimum, np.clip(1.5 * late.max(), 1e-3 * halves, halves), box.route)
