"""Which training rows are held back to judge a model. The test rows are never among them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arguments import checked_seed, whole
from engine.arrays import Ints, frozen
from engine.data.splits import shuffled
from engine.data.table import Table
from engine.derived import derived, derived_property
from engine.errors import DataError
from engine.fitting.factor import Factor
from engine.fitting.problem import Problem
from engine.progress import report_progress, stage

MAX_FOLDS = 1000
_STRETCH_CELLS = 1_000_000
_MOST_LOSS = 1e3  # of precision, for the sake of reading the rows only once
_MOST_KEPT = 20_000_000  # rows, over all the rounds that have a problem of their own
_FEW = 10  # parts that are quicker to merge all at once


@dataclass(frozen=True)
class Scheme:
    """A way to hold rows back.

    k-fold cross-validation, or with a `share` one validation set of that share of the rows.
    """

    folds: int = 10
    seed: int = 0
    share: float | None = None


@dataclass(frozen=True, eq=False)
class Round:
    """The factors of the rows to fit and of the rows held back, in the working columns of `problem`.

    `seen` is the fitted rows as they are scored. Estimated row weights shape a fit, and never its score.
    """

    problem: Problem
    fitted: Factor
    held: Factor
    seen: Factor


@derived(most=2)
def _cut(_: Table, n: int, seed: int, cuts: int | tuple[int]) -> tuple[list[Ints], Ints]:
    """The parts, and the part that each row is in. They are kept on the table, for its models to share."""
    parts = [frozen(np.sort(part)) for part in np.array_split(shuffled(n, seed), cuts)]
    part_of = np.empty(n, dtype=np.int64)
    for index, part in enumerate(parts):
        part_of[part] = index
    return parts, frozen(part_of)


class Folds:
    """The training rows, cut into parts for validation.

    `parts` holds positions among the training rows, and `part_of` says which part each row is in.
    Each of the first `rounds` parts is held back in turn.
    The folds are those of `KFold(k, shuffle=True)`, and a validation set is that of `train_test_split`.
    """

    def __init__(self, problem: Problem, scheme: Scheme) -> None:
        n = problem.n
        if n < 2:
            raise DataError("Validation needs at least two rows: one to fit, and one to hold back.")
        cuts: int | tuple[int]
        if scheme.share is None:
            cuts = min(whole(scheme.folds, 2, math.inf, "The number of folds"), n)
            if cuts > MAX_FOLDS:
                raise DataError(f"Use at most {MAX_FOLDS:,} folds.")
        elif 0 < scheme.share < 1:
            cuts = (min(math.ceil(n * scheme.share), n - 1),)
        else:
            raise DataError("The validation size is a share of the rows, above 0 and below 1.")
        self.problem = problem
        self._reshaped: dict[int, Round] = {}
        self.parts, self.part_of = _cut(problem.table, n, checked_seed(scheme.seed), cuts)
        self.rounds = len(self.parts) if scheme.share is None else 1

    @derived_property
    def _factors(self) -> list[Factor]:
        """Every part takes its rows from a stretch of the table while that is in the processor's cache."""
        n, count, width = self.problem.n, len(self.parts), len(self.problem.terms) + 1
        stretch = max(_STRETCH_CELLS // width, 16 * width * count)
        pieces: list[list[Factor]] = [[] for _ in self.parts]
        done = 0
        for start in range(0, n, stretch):
            for part, own in zip(self.parts, pieces, strict=True):
                first, end = part.searchsorted((start, start + stretch)).tolist()
                if first < end:
                    with stage(done / n, (done := done + end - first) / n):
                        report_progress(0)
                        own.append(self.problem.factor_of(part[first:end]))
        return [Factor.merge(own) for own in pieces]

    def __iter__(self) -> Iterator[Round]:
        if self.problem.learns:
            return map(self._own_round, range(self.rounds))
        factors = self._factors
        pairs = zip(_others(factors, []), factors[: self.rounds], strict=False)
        return (self._round(index, *pair) for index, pair in enumerate(pairs))

    def _round(self, index: int, fitted: Factor, held: Factor) -> Round:
        """Powers that are shaped by a far outlier are nearly parallel once it is held back."""
        problem = self.problem
        if problem.terms.polynomial and index not in self._reshaped:
            own = [term.plain for term in problem.terms.all] + [False]
            whole_range = (np.maximum(fitted.high, held.high) - np.minimum(fitted.low, held.low))[own]
            shrunk = _MOST_LOSS ** (-1 / (problem.model.degree - 1))
            if ((fitted.high - fitted.low)[own] < shrunk * whole_range).any():
                return self._own_round(index)
        return self._reshaped.get(index) or Round(problem, fitted, held, fitted)

    def _own_round(self, index: int) -> Round:
        """A round that learns everything afresh from the rows that it fits."""
        if index in self._reshaped:
            return self._reshaped[index]
        rows, given = np.flatnonzero(self.part_of != index), not self.problem.model.estimated_weights
        suited = self.problem.suited_to(rows)
        with stage(0, 0):
            fitted, held = suited.factor_of(rows), suited.factor_of(self.parts[index], given)
            own = Round(suited, fitted, held, fitted if given else suited.factor_of(rows, False))
        if self.problem.n * (len(self._reshaped) + 1) <= _MOST_KEPT:
            self._reshaped[index] = own
        return own


def _others(parts: Sequence[Factor], outside: list[Factor]) -> Iterator[Factor]:
    """For each part, all the others merged. Halving keeps leave-one-out from taking n² merges."""
    if len(parts) <= _FEW:
        for index in range(len(parts)):
            yield Factor.merge([*outside, *parts[:index], *parts[index + 1 :]])
    else:
        first, second = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        yield from _others(first, [Factor.merge([*outside, *second])])
        yield from _others(second, [Factor.merge([*outside, *first])])


@derived(most=2)
def folds_of(problem: Problem, scheme: Scheme) -> Folds:
    return Folds(problem, scheme)
