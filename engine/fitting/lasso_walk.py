"""Follows the lasso's solution from kink to kink as α falls. Between kinks it is a straight line.

For |Av − b|² + α Σ|v|, the *pull* on term j is aⱼ·(b − Av). At the optimum it equals ±α/2, the *level*, for
each term with a weight, and is no larger for the rest. A kink is where a term joins the first kind or drops
out of it. Several systems, such as the folds of a cross-validation, walk side by side in the same arrays.
"""

from collections.abc import Sequence

import numpy as np

from engine.arrays import EPSILON, Floats, Ints, Mask
from engine.fitting.problem import Scaled
from engine.progress import report_progress

_DEPENDENT = 1e-11  # the share of a column that the active ones must leave, or it counts as made from them
_DELICATE = 1e3  # past this condition, updating the basis after a drop would keep too few digits
_TIED = 1 - 1e-12


class _Walk:
    """The active terms of each system fill the first `counts` slots. An empty slot names a spare zero column.

    The rows of `basis` are orthonormal, and equal `recipes` times the active columns.
    """

    def __init__(self, systems: Sequence[Scaled]) -> None:
        count, height = len(systems), max(len(system.target) for system in systems)
        self.spare = systems[0].matrix.shape[1]
        self.matrices = np.zeros((count, height, self.spare + 1))
        self.targets = np.zeros((count, 1, height))
        for index, system in enumerate(systems):
            self.matrices[index, : len(system.target), :-1] = system.matrix
            self.targets[index, 0, : len(system.target)] = system.target
        self.norms = np.sqrt(np.einsum("ijk,ijk->ik", self.matrices, self.matrices))
        self.noise = 16 * EPSILON * self.norms * np.linalg.norm(self.targets, axis=2)
        self.slots = min(height, self.spare) + 1
        self.basis = np.zeros((count, self.slots, height))
        self.recipes = np.zeros((count, self.slots, self.slots))
        self.active = np.full((count, self.slots), self.spare)
        self.counts = np.zeros(count, dtype=np.int64)
        self.signs = np.zeros_like(self.norms)
        self.weights = np.zeros_like(self.norms)
        self.may_join = np.ones(self.norms.shape, dtype=bool)
        self.levels = np.abs(self.targets @ self.matrices).max(axis=(1, 2))
        self.each = np.arange(count)

    def step(self, ends: Floats) -> bool:
        """Move every system to its next kink, or to its end. False when all have ended."""
        each, used = self.each, int(self.counts.max())
        basis, recipes, active = self.basis[:, :used], self.recipes[:, :used, :used], self.active[:, :used]
        places = each[:, None], active
        signs = self.signs[places]
        lean = signs[:, None] @ recipes.mT
        speeds = (lean @ recipes)[:, 0]
        # A pull is `rest` + level × `rate`. Both are found afresh, so that errors do not pile up.
        moves = np.concatenate([self.targets @ basis.mT, lean], axis=1) @ basis
        moves[:, :1] = self.targets - moves[:, :1]
        # Two products with a vector are much faster than one with a matrix of two rows.
        rest, rate = (moves[:, :, None] @ self.matrices[:, None])[:, :, 0].swapaxes(0, 1)

        levels, sizes, sides = self.levels[:, None], np.abs(rest), np.sign(rest)
        closing = 1 - sides * rate
        joining = self.may_join & (sizes > self.noise) & (closing > 1e-14)
        kinks = np.where(joining, sizes / closing, 0.0)
        # Among ties the first term goes first, a rule that cannot go round in circles.
        np.copyto(kinks, levels, where=kinks >= _TIED * levels)
        weights = self.weights[places]
        distances = np.maximum(-weights / speeds, 0.0)
        kinks[places] = np.where(signs * speeds < 0, levels - distances, 0.0)

        terms = kinks.argmax(axis=1)
        reached = np.maximum(kinks[each, terms], np.minimum(ends, self.levels))
        going = reached > ends
        drops = going & (self.signs[each, terms] != 0)
        # A drop may be too near for the level to change, and must be reached all the same.
        to_drop = distances.max(axis=1, where=active == terms[:, None], initial=0.0)
        self.weights[places] = weights + np.where(drops, to_drop, self.levels - reached)[:, None] * speeds
        self.levels = reached
        if (joins := going & ~drops).any():
            self._join(joins, np.where(joins, terms, self.spare), sides[each, terms], used)
        for system in drops.nonzero()[0].tolist():
            self._drop(system, int(terms[system]))
        return bool(going.any())

    def _join(self, joins: Mask, terms: Ints, sides: Floats, used: int) -> None:
        each, slots, basis = self.each, self.counts, self.basis[:, :used]
        column = self.matrices[each, :, terms][:, None]
        shares = column @ basis.mT
        left = column - shares @ basis
        left = (left - left @ basis.mT @ basis)[:, 0]  # a second pass restores orthogonality
        sizes = np.sqrt(np.vecdot(left, left))
        self.may_join[each, terms] = False
        joins = joins & (sizes > _DEPENDENT * self.norms[each, terms]) & (slots < self.slots - 1)
        inverse = np.where(joins, 1 / sizes, 0.0)
        self.basis[each, slots] = left * inverse[:, None]
        self.recipes[each, slots, :used] = (shares @ self.recipes[:, :used, :used])[:, 0] * -inverse[:, None]
        self.recipes[each, slots, slots] = inverse
        self.active[each, slots] = np.where(joins, terms, self.spare)
        self.signs[each, terms] = sides * joins
        self.counts = slots + joins

    def _drop(self, system: int, term: int) -> None:
        count = int(self.counts[system])
        last, active = count - 1, self.active[system]
        basis, recipes = self.basis[system, :count], self.recipes[system, :count, :count]
        slot = int((active == term).argmax())
        mirror = recipes[:, slot].copy()
        size = float(np.sqrt(mirror @ mirror))
        recipes[:, slot] = recipes[:, last]
        active[slot], active[last] = active[last], self.spare
        if size * self.norms[system, term] > _DELICATE:
            q, r = np.linalg.qr(self.matrices[system][:, active[:last]])
            basis[:last], recipes[:last, :last] = q.T, np.linalg.inv(r).T
        else:
            # A reflection gathers all that the basis owes to this term into its last row.
            mirror[last] += np.copysign(size, mirror[last])
            mirror *= np.sqrt(2 / (mirror @ mirror))
            for rows in (basis, recipes):
                rows -= np.dot(mirror[:, None], (mirror @ rows)[None])
        basis[last] = recipes[last] = recipes[:, last] = 0
        self.counts[system] = last
        self.signs[system, term] = self.weights[system, term] = 0
        self.may_join[system] = self.signs[system] == 0


def follow_kinks(systems: Sequence[Scaled], smallest: Floats) -> tuple[Floats, Floats]:
    """α at each kink, falling to each system's `smallest`, and the weights there: [system, kink(, term)].

    A walk that rounding sends in circles is cut short, and its last α is then above the one asked for.
    """
    walk = _Walk(systems)
    ends = smallest / 2
    levels, weights = [walk.levels], [walk.weights.copy()]
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        for _ in range(1000 + 20 * walk.slots):
            going = walk.step(ends)
            levels.append(walk.levels)
            weights.append(walk.weights.copy())
            if not going:
                break
            report_progress(int(walk.counts[0]) / walk.slots)
    return 2 * np.array(levels).T, np.array(weights).swapaxes(0, 1)[:, :, :-1]
