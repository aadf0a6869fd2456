"""What a plot draws, in words, for a screen reader."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.data.cells import date_text
from engine.data.correlations import Correlations
from engine.numbers import count_of, format_number, listed

_FEW = 12  # points on named lines, that are read out one by one
_STRAIGHT = 1e-6  # of a line's height, that it may stray and still be called straight


@dataclass(frozen=True)
class AxisWords:
    """An axis, as it is spoken. On a "log" `scale` the places are log₁₀ of the values.

    `names` are those of its lines, at 0, −1, −2… A "hidden" scale has no values to say.
    A log scale that `counts`, steps for example, draws 0 a little to the left of 1.
    """

    title: str
    scale: str = "number"
    names: Sequence[str] = ()
    counts: bool = False

    @property
    def silent(self) -> bool:
        return self.scale == "hidden" and not self.names

    def value(self, place: float) -> str:
        if self.names:
            return self.names[min(max(round(-place), 0), len(self.names) - 1)]
        if self.scale == "date":
            return date_text(round(place))
        if self.scale != "log":
            return format_number(place)
        value = 10 ** min(place, 308)
        return format_number(round(value) if self.counts else value)

    def at(self, place: float) -> str:
        return "" if self.silent else f"{self.title} {self.value(place)}".strip()

    def extent(self, places: Floats) -> str:
        low, high = float(places.min()), float(places.max())
        if self.silent or self.names:
            return ""
        return self.at(low) if low == high else f"{self.title} from {self.value(low)} to {self.value(high)}"


@dataclass(frozen=True)
class PlotWords:
    """The phrases for what is drawn between two axes. A phrase is empty if there is nothing to say."""

    x: AxisWords
    y: AxisWords
    across: tuple[float, float]  # the places of x that are in view

    @property
    def axes(self) -> str:
        return " against ".join(axis.title for axis in (self.y, self.x) if axis.title)

    def place(self, x: float, y: float) -> str:
        if self.x.silent or self.y.silent:
            return self.x.at(x) or self.y.at(y)
        return f"({self.x.value(x)}, {self.y.value(y)})"

    def points(self, x: Floats, y: Floats, shape: str = "dot", *, with_trend: bool = False) -> str:
        x, y = _drawn(x, y)
        if len(x) == 1:
            return f"{'an' if shape[0] in 'aeiou' else 'a'} {shape} at {self.place(x[0], y[0])}"
        if not len(x):
            return ""
        if self.y.names and len(x) <= _FEW:
            return ", ".join(f"{self.y.value(up)} at {self.x.value(at)}" for at, up in zip(x, y, strict=True))
        parts = [count_of(len(x), "point"), _both(self.x.extent(x), self.y.extent(y))]
        return ", ".join(filter(None, [*parts, self._trend(x, y) if with_trend else ""]))

    def _trend(self, x: Floats, y: Floats) -> str:
        if {self.x.scale, self.y.scale} & {"log", "hidden"}:
            return ""
        with np.errstate(all="ignore"):
            r = round(float(np.corrcoef(*((v - v[0]) / np.ptp(v) for v in (x, y)))[0, 1]), 2)
        return "" if np.isnan(r) else f"with correlation {format_number(r, 2) if r else 'about 0'}"

    def line(self, x: Floats, y: Floats) -> str:
        """Its ends in view, and any peak or dip. An outline, which turns back on itself, gets no words."""
        x, y = _drawn(x, y)
        if len(x) < 2 or self.x.silent or self.y.silent or not (np.diff(x) > 0).all():
            return ""
        left, right = max(float(x[0]), self.across[0]), min(float(x[-1]), self.across[1])
        if left >= right:
            return ""
        in_view = np.r_[left, x[(x > left) & (x < right)], right]
        x, y = in_view, np.asarray(np.interp(in_view, x, y))
        if not np.ptp(y):
            return self.rule(None, y[0])
        straight = np.abs(y - np.interp(x, x[[0, -1]], y[[0, -1]])).max() <= _STRAIGHT * np.ptp(y)
        ends = f"from {self.place(x[0], y[0])} to {self.place(x[-1], y[-1])}"
        turns = [
            f"{word} at {self.place(x[at], y[at])}"
            for word, at in (("lowest", y.argmin()), ("highest", y.argmax()))
            if y[at] not in (y[0], y[-1])
        ]
        return ", ".join([f"a {'straight line' if straight else 'curve'} {ends}", *turns])

    def rule(self, x: float | None, y: float | None) -> str:
        rules = (("an upright", self.x, x), ("a level", self.y, y))
        return _both(
            *(f"{way} line at {axis.at(at)}" for way, axis, at in rules if at is not None and not axis.silent)
        )

    def bars(self, corners: Floats) -> str:
        """`corners` has rows x₀, y₀, x₁, y₁. Boxes that do not all start from 0 are not bars."""
        x0, y0, x1, y1 = corners[:, np.isfinite(corners).all(axis=0)]
        if not len(x0):
            return ""
        for base, ends, along, across, sides in (
            (y0, y1, self.y, self.x, (x0, x1)),
            (x0, x1, self.x, self.y, (y0, y1)),
        ):
            if not base.any() and not along.silent:
                at = np.abs(ends).argmax()
                edges = np.array([side[at] for side in sides])
                where = across.at(edges.mean()) if across.names else across.extent(edges)
                longest = f"the longest reaching {along.value(ends[at])}"
                return f"{count_of(len(x0), 'bar')}, {longest}{f', for {where}' if where else ''}"
        return ""


def _both(*phrases: str) -> str:
    return " and ".join(filter(None, phrases))


def _drawn(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    finite = np.isfinite(x) & np.isfinite(y)
    return x[finite], y[finite]


def named_values(names: Sequence[str], values: Floats) -> str:
    """Such as weights, the largest first."""
    order = np.argsort(-np.abs(values), kind="stable").tolist()
    return listed([f"{names[at]} {format_number(float(values[at]))}" for at in order], _FEW)


def strongest_pair(correlations: Correlations) -> str:
    names, r = correlations.names, correlations.matrix
    sizes = np.triu(np.nan_to_num(np.abs(r)), 1)
    if not sizes.any():
        return ""
    first, second = np.unravel_index(sizes.argmax(), sizes.shape)
    return f"the strongest is {format_number(r[first, second], 2)}, of {names[first]} with {names[second]}"


def as_sentences(*phrases: str) -> str:
    """Capitals are left alone, since a phrase may start with a column's name."""
    return " ".join(
        f"{phrase.rstrip('.')}{'.' * (phrase[-1] != '?')}" for phrase in dict.fromkeys(phrases) if phrase
    )
