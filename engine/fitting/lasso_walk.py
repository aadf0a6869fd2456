"""Follows the lasso's solution from kink to kink as α falls. Between kinks it is a straight line.

For |Av − b|² + α Σ|v|, the *pull* on term j is aⱼ·(b − Av). At the optimum it equals ±α/2, the *level*, for
each term with a weight, and is no larger for the rest. A kink is where a term joins the first kind or drops
out of it. Several systems, such as the folds of a cross-validation, walk side by side in the same arrays.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import EPSILON, Floats, Ints, Mask
from engine.fitting.problem import Scaled
from engine.progress import report_progress

_DEPENDENT = 1e-11  # the share of a column that the active ones must leave, or it counts as made from them
_DELICATE = 1e3  # past this condition, an update after a drop would keep too few digits
_TIED = 1 - 1e-12


class _Walk:
    """The active terms of each system fill the first `counts` slots. An empty slot names a spare zero column.

    Each of `rows` is a unit vector of length `height`, square to the others, and then its recipe from the
    active columns. A pull is `rests` + level × `rates`, and the weights grow at `speeds` as the level falls.
    Terms are numbered on from one system to the next, from `firsts`.
    """

    def __init__(self, systems: Sequence[Scaled], ends: Floats) -> None:
        count, width = len(systems), systems[0].matrix.shape[1] + 1
        self.height = max(len(system.target) for system in systems)
        self.columns, self.targets = np.zeros((count, width, self.height)), np.zeros((count, self.height))
        for index, system in enumerate(systems):
            self.columns[index, :-1, : len(system.target)] = system.matrix.T
            self.targets[index, : len(system.target)] = system.target
        self.norms = np.sqrt(np.vecdot(self.columns, self.columns))
        self.ends, self.largest = ends, self.norms.max(axis=1)
        self.noise = 16 * EPSILON * self.norms * np.linalg.norm(self.targets, axis=1, keepdims=True)
        self.bars = self.noise.copy()  # what a rest must exceed for its term to join
        self.each, self.slots = np.arange(count), min(self.height + 1, width)
        self.firsts = self.each * width
        self.spares = self.firsts + width - 1
        self.active = np.repeat(self.spares[:, None], self.slots, axis=1)
        self.counts = np.zeros(count, dtype=np.int64)
        self.rows = np.zeros((count, self.slots, self.height + self.slots))
        self.state = np.zeros((3, count, self.slots))
        self.signs, self.weights, self.speeds = self.state
        self.rests = (self.columns @ self.targets[:, :, None])[:, :, 0]
        self.rates = np.zeros_like(self.rests)
        self.levels = np.abs(self.rests).max(axis=1)

    def keep(self, going: Mask) -> None:
        """Leave behind the systems that have ended."""
        count = np.count_nonzero(going)
        self.active = (self.active - self.firsts[:, None])[going] + self.firsts[:count, None]
        self.each, self.firsts, self.spares = self.each[:count], self.firsts[:count], self.spares[:count]
        self.columns, self.targets, self.rows = self.columns[going], self.targets[going], self.rows[going]
        self.norms, self.largest, self.noise = self.norms[going], self.largest[going], self.noise[going]
        self.rests, self.rates, self.bars = self.rests[going], self.rates[going], self.bars[going]
        self.levels, self.ends, self.counts = self.levels[going], self.ends[going], self.counts[going]
        self.signs, self.weights, self.speeds = self.state = self.state[:, going]

    def step(self) -> Mask:
        """Move every system to its next kink, or to its end. Gives those that have further to go."""
        ends, levels, sides = self.ends, self.levels[:, None], np.copysign(1.0, self.rests)
        kinks = self.rests / (sides - self.rates)
        np.putmask(kinks, np.abs(self.rests) <= self.bars, 0.0)
        # Among ties the first term goes first, a rule that cannot go round in circles.
        np.copyto(kinks, levels, where=kinks >= _TIED * levels)
        distances = np.where(self.signs * self.speeds < 0, np.maximum(-self.weights / self.speeds, 0), np.inf)
        kinks.put(self.active, levels - distances)

        terms = self.firsts + kinks.argmax(axis=1)
        reached = np.maximum(kinks.take(terms), np.minimum(ends, self.levels))
        going: Mask = reached > ends
        falls = self.levels - reached
        dropping, slots = np.nonzero((self.active == terms[:, None]) & going[:, None])
        # A drop may be too near for the level to change, and must be reached all the same.
        falls[dropping] = distances[dropping, slots]
        self.weights += falls[:, None] * self.speeds
        self.levels = reached
        joins = going.copy()
        joins[dropping] = False
        self._turn(joins, np.where(joins, terms, self.spares), sides.take(terms), dropping, slots)
        return going

    def _turn(self, joins: Mask, terms: Ints, sides: Floats, dropping: Ints, slots: Ints) -> None:
        """Each system gains or loses one direction, so one pass over its columns updates all its pulls."""
        each, counts, height, used = self.each, self.counts, self.height, int(self.counts.max()) + 1
        rows = self.rows[:, :used, : height + used]
        basis, column = rows[:, :, :height], self.columns.reshape(-1, height)[terms]
        shares = column[:, None] @ basis.mT
        shares[dropping, 0] = rows[dropping, :, height + slots]
        row = -(shares @ rows)[:, 0]
        direction, recipe = row[:, :height], row[:, height:]
        direction += column
        recipe[each, counts] = joins
        # A second pass restores orthogonality.
        direction -= ((direction * joins[:, None])[:, None] @ basis.mT @ basis)[:, 0]
        sizes = np.sqrt(np.vecdot(direction, direction))
        self.bars.put(terms, np.inf)
        joins &= (sizes > _DEPENDENT * self.norms.take(terms)) & (counts < self.slots - 1)
        turns = joins.astype(float)
        turns[dropping] = -1
        row *= np.where(turns, 1 / sizes, 0.0)[:, None]
        rows[each, counts] = row
        self.active[each, counts] = np.where(joins, terms, self.spares)
        self.signs[each, counts] = sides * joins
        self.counts = counts + joins

        along = (self.columns @ direction[:, :, None])[:, :, 0]
        leans = (turns * np.vecdot(recipe, self.signs[:, :used]))[:, None]
        self.rests -= (turns * np.vecdot(direction, self.targets))[:, None] * along
        self.rates += leans * along
        self.speeds[:, :used] += leans * recipe
        for system, slot in zip(dropping.tolist(), slots.tolist(), strict=True):
            self._drop(system, slot, shares[system, 0], float(sizes[system]))

    def _drop(self, system: int, slot: int, owed: Floats, size: float) -> None:
        """`owed` is this slot's part in each recipe, of length `size`. The row lost follows the others."""
        last, height = int(self.counts[system]) - 1, self.height
        rows, active, state = self.rows[system], self.active[system], self.state[:, system]
        delicate = size * self.norms.item(active[slot]) > _DELICATE
        # A reflection gathers all that the rows owe to this term into the last of them.
        side = math.copysign(1.0, owed[last])
        mirror = owed[:last, None] / (size + abs(owed[last]))
        rows[:last] -= np.dot(mirror, side * rows[last : last + 1] - rows[last + 1 : last + 2])
        rows[:, height + slot] = rows[:, height + last]
        rows[last : last + 2] = rows[:, height + last] = 0
        state[:, slot], active[slot] = state[:, last], active[last]
        state[:, last], active[last] = 0, self.spares[system]
        self.counts[system] = last
        self.bars[system] = self.noise[system]
        basis, recipes = rows[:last, :height], rows[:last, height : height + last]
        if delicate:
            q, r = np.linalg.qr(self.columns.reshape(-1, height)[active[:last]].T)
            basis[:], recipes[:] = q.T, np.linalg.inv(r).T
        if size * self.largest[system] > _DELICATE:
            columns, target, leans = self.columns[system], self.targets[system], recipes @ state[0, :last]
            self.rests[system] = columns @ (target - basis @ target @ basis)
            self.rates[system], self.speeds[system, :last] = columns @ (leans @ basis), leans @ recipes


def follow_kinks(systems: Sequence[Scaled], smallest: Floats) -> Iterator[tuple[Floats, Ints, Floats]]:
    """For each system: α at each kink down to its `smallest`, the terms ever used, and their weights there.

    A walk that rounding sends in circles is cut short, and its last α is then above the one asked for.
    """
    walk, walking = _Walk(systems, smallest / 2), np.arange(len(systems))
    kinks_of: list[list[tuple[float, Ints, Floats]]] = [[] for _ in systems]
    going, most = np.ones(len(systems), dtype=bool), 0
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        for _ in range(1000 + 20 * walk.slots):
            kinks = zip(
                walk.levels.tolist(), walk.active - walk.firsts[:, None], walk.weights.copy(), strict=True
            )
            for system, kink in zip(walking.tolist(), kinks, strict=True):
                kinks_of[system].append(kink)
            if not (left := np.count_nonzero(going)):
                break
            if 2 * left <= len(going):
                walk.keep(going)
                walking = walking[going]
            going, most = walk.step(), max(most, int(walk.counts[0]))
            report_progress(most / walk.slots)
    del walk  # its memory serves for the tables
    for own in kinks_of:
        levels, terms, weights = map(np.array, zip(*own, strict=True))
        used = np.bincount(terms.ravel()) > 0
        table = np.zeros((len(own), np.count_nonzero(used)))
        np.put_along_axis(table, (np.cumsum(used) - 1)[terms], weights, axis=1)
        yield 2 * levels, np.flatnonzero(used[:-1]), table[:, :-1]
