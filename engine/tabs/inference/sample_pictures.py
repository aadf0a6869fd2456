"""The Sampling view's pictures. Each holds every sample, and gives the part for those drawn so far."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.assessment.errors import errors_of
from engine.assessment.inference import critical_t
from engine.data.generators import true_curve
from engine.fitting.fit import Fit
from engine.numbers import format_number
from engine.tabs.fit_picture import FitPicture, curve_grid, fit_picture
from engine.tabs.inference.chosen import slope_picture
from engine.tabs.inference.samples import Samples

MOST_INTERVALS = 100
_MOST_LINES, _MOST_CURVES, _CURVE_POINTS = 100, 25, 70
_BINS = 36


@dataclass(frozen=True, eq=False, kw_only=True)
class Fan:
    """Each sample's line over the data. `heights` has a row for each sample, along `grid`.

    `own` is the fit to the table. `points` has each sample's heights, or `rows` its rows, in a small table.
    """

    picture: FitPicture
    grid: Floats
    heights: Floats
    own: Floats
    truth: tuple[Floats, Floats] | None
    points: Floats | None
    rows: Ints | None

    def lines(self, drawn: int) -> tuple[Floats, Floats, Floats, Floats]:
        """The ends of the pieces of the latest lines: more would be one block of colour."""
        most = _MOST_LINES if len(self.grid) == 2 else _MOST_CURVES
        heights = self.heights[max(drawn - most, 0) : drawn]
        x0, x1 = (np.tile(each, len(heights)) for each in (self.grid[:-1], self.grid[1:]))
        return x0, heights[:, :-1].ravel(), x1, heights[:, 1:].ravel()

    def sample(self, drawn: int) -> tuple[Floats, Floats]:
        """The points of the latest sample."""
        if drawn and self.points is not None:
            return self.picture.x, self.points[drawn - 1]
        rows = np.unique(self.rows[drawn - 1]) if drawn and self.rows is not None else np.arange(0)
        return self.picture.x[rows], self.picture.y[rows]


def fan_of(fit: Fit, plain: Fit, samples: Samples, place: int) -> Fan:
    """Curves over the one source column, or else each sample's weight on the added-variable plot."""
    problem, refits, points = fit.problem, samples.refits, samples.targets
    if problem.lone_source and (samples.source != "shuffle" or len(fit.weights) == 1):
        picture = fit_picture(fit)
        straight = problem.terms.names == [problem.lone_source]
        grid = curve_grid(picture.x, 2) if straight else curve_grid(picture.x, _CURVE_POINTS, margin=0)
        heights, own = refits.predict(problem.along(grid)), fit.predict_at(grid)
        recipe = problem.table.recipe if samples.source == "truth" else None
        truth = true_curve(recipe, curve_grid(picture.x)) if recipe else None
    else:
        picture = slope_picture(plain, place)
        grid = picture.curve_x
        heights, own = refits.weights[:, [place]] * grid, fit.weights[place] * grid
        known = samples.source == "truth" and not math.isnan(samples.truth[place])
        truth = samples.truth[place] * curve_grid(picture.x) if known else None
        if points is not None:
            slopes = refits.weights[:, [place]]
            points = points - refits.predict(problem.table.take(problem.rows)) + slopes * picture.x
    return Fan(
        picture=picture,
        grid=grid,
        heights=heights,
        own=own,
        truth=None if truth is None else (curve_grid(picture.x), truth),
        points=points,
        rows=samples.rows,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Pile:
    """The histogram of one weight. `bell` is the count in a bar for each sample drawn.

    `bins` has each sample's bar, or the number of bars if it is beyond the edges.
    `mark` names the `truth` or, for a shuffle, the table's `own` weight. The `extreme` bars lie beyond that.
    """

    name: str
    edges: Floats
    bins: Ints
    bell_at: Floats
    bell: Floats
    bell_name: str
    values: Floats
    truth: float | None
    own: float | None
    mark: str
    extreme: Mask

    def counts(self, drawn: int) -> tuple[Ints, int]:
        """And how many are beyond the edges."""
        counts = np.bincount(self.bins[:drawn], minlength=len(self.edges))
        return counts[:-1], int(counts[-1])

    def as_far(self, drawn: int) -> int:
        """How many of the first shuffles are as far from 0 as the table's own weight. A tie counts."""
        assert self.own is not None
        return int(np.count_nonzero(np.abs(self.values[:drawn]) >= abs(self.own) * (1 - 1e-9)))

    def bell_for(self, drawn: int) -> Floats:
        """It has the size of 30 samples until there are more, so that the first bars have room to grow."""
        return self.bell * max(drawn, 30)


def pile_of(
    name: str, values: Floats, centre: float, spread: float, bell_name: str, own: float | None, mark: str
) -> Pile:
    """With `own`, the bars are laid so that it and its mirror image fall between two."""
    low, high = np.quantile(values, [0.002, 0.998]).tolist()
    has_bell = spread > 1e-12 * max(-low, high)
    if has_bell:
        low, high = min(low, centre - 3 * spread), max(high, centre + 3 * spread)
    width = (high - low) / _BINS if high - low > 1e-11 * max(-low, high) else abs(low) / _BINS or 0.1
    if own is not None and abs(own) > width / 2:
        width = abs(own) / round(abs(own) / width) * (1 - 1e-9)
    edges = width * np.arange(math.floor(low / width) - 1, math.floor(high / width) + 3)
    bins = np.searchsorted(edges, values, side="right") - 1
    at = centre + spread * np.linspace(-3.6, 3.6, 91) if has_bell else np.empty(0)
    bell = width * np.exp(-0.5 * ((at - centre) / spread) ** 2) / (spread * math.sqrt(2 * math.pi) or 1)
    return Pile(
        name=name,
        edges=edges,
        bins=np.where(bins < 0, len(edges) - 1, bins),
        bell_at=at,
        bell=bell,
        bell_name=bell_name * has_bell,
        values=values,
        truth=centre if own is None else None,
        own=own,
        mark=f"{mark}, {format_number(centre if own is None else own)}",
        extreme=np.abs(edges[:-1] + width / 2) > (math.inf if own is None else abs(own)),
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Catches:
    """Each sample's own interval for one weight, and whether it holds the `truth`."""

    name: str
    level: str
    truth: float
    low: Floats
    high: Floats
    caught: Mask
    extent: Floats

    def count(self, drawn: int) -> int:
        return int(self.caught[:drawn].sum())


def catches_of(name: str, fit: Fit, samples: Samples, place: int, level: float) -> Catches:
    values, truth = samples.refits.weights[:, place], float(samples.truth[place])
    assert samples.refits.standard_errors is not None
    margins = critical_t(errors_of(fit).degrees_of_freedom, level) * samples.refits.standard_errors
    low, high = values - margins, values + margins
    known = ~np.isnan(margins)
    return Catches(
        name=name,
        level=f"{100 * level:g}%",
        truth=truth,
        low=low,
        high=high,
        caught=np.abs(values - truth) <= margins + 1e-12 * abs(truth),
        extent=np.quantile(np.concatenate([low[known], high[known], [truth]]), [0.004, 0.996]),
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightPair:
    """Two weights in each sample, as rows of (x, y): by least squares and, with a penalty, `shrunk`.

    `correlation` is that of the two terms themselves.
    """

    names: tuple[str, str]
    plain: Floats
    shrunk: Floats | None
    correlation: float
    penalty: str
    truth: Floats
    extent: Floats


def pair_of(fit: Fit, plain: Samples, shrunk: Samples | None, place: int) -> WeightPair:
    """The partner is the weight that swings most closely with this one."""
    weights = plain.refits.weights - plain.refits.weights.mean(axis=0)
    lengths = np.linalg.norm(weights, axis=0)
    closeness = np.abs(weights[:, place] @ weights) / np.where(lengths > 0, lengths, np.inf)
    closeness[place] = -1
    both = [place, int(closeness.argmax())]
    clouds = [each.refits.weights[:, both] for each in (plain, shrunk) if each]
    first, second = fit.problem.raw_terms(fit.problem.factor.triangle)[:, both].T
    return WeightPair(
        correlation=float(first @ second) / (math.hypot(*first) * math.hypot(*second) or math.nan),
        names=(fit.term_names[both[0]], fit.term_names[both[1]]),
        plain=clouds[0],
        shrunk=clouds[1] if shrunk else None,
        penalty=fit.model.penalty or "",
        truth=plain.truth[both],
        extent=np.vstack([np.quantile(each, [0.002, 0.998], axis=0) for each in clouds]),
    )
