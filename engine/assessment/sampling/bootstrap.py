"""The bootstrap: samples of the rows, drawn with replacement.

A sample is a count for each row, so the sums of products of many samples are one matrix product. Taken over
the orthonormal columns Q and the residuals, those sums keep their digits whatever the terms' sizes.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.assessment.errors import errors_of
from engine.assessment.sampling.refits import (
    Refits,
    batch_size,
    check_redrawn,
    check_unique,
    on_paths,
    refit_tables,
    training_table,
)
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.fitting.least_squares import least_squares
from engine.fitting.model import Penalty
from engine.fitting.penalized import Path, paths_of
from engine.fitting.problem import Problem
from engine.progress import report_progress, stage

_MOST_PRODUCTS = 4_000_000  # cells
_BLOCK_CELLS = 50_000  # a block that stays in the processor's cache
_SOLVED_TOGETHER = 100_000  # cells
_MOST_KEPT = 1_000_000  # cells of the paths that are kept for the next α
_DOUBTFUL = 1e-6  # a pivot, which is 1 for the rows as they are


def drawn_rows(n: int, seed: int) -> Iterator[Ints]:
    """Endless batches of samples. Each sample is n positions among the training rows."""
    random, size = np.random.default_rng(seed), batch_size(n)
    # Drawing is most of the work, and small integers take fewer random bits.
    kind = np.uint16 if size * n < 2**16 else np.int64
    while True:
        yield cast(Ints, random.integers(n, size=(size, n), dtype=kind))


def bootstrap_refits(fit: Fit, count: int, seed: int, watched: int | None = None) -> Refits:
    """`watched` is the place of a term whose standard error is wanted for each sample."""
    check_unique(fit)
    problem, model = fit.problem, fit.model
    if model.estimated_weights or (model.weighted and model.penalized):
        table = training_table(problem)
        tables = (table.take(rows) for batch in drawn_rows(fit.n, seed) for rows in batch)
        return refit_tables(fit, tables, count, watched)
    if model.penalty and model.penalized:
        find = _kept_paths if count * len(fit.weights) ** 2 <= _MOST_KEPT else _paths
        paths = find(problem, model.penalty, model.standardized, count, seed)
        return on_paths(problem, paths, np.array([model.course_alpha(fit.n)]))[0]
    return _Sums(fit, watched).refits(count, seed)


def _paths(problem: Problem, penalty: Penalty, standardize: bool, count: int, seed: int) -> Iterator[Path]:
    size = max(_SOLVED_TOGETHER // len(problem.terms) ** 2 // 10, 1)
    samples = (rows for batch in drawn_rows(problem.n, seed) for rows in batch)
    for start in range(0, count, size):
        systems = []
        for done in range(start, min(start + size, count)):
            report_progress(done / count)
            with stage(done / count, done / count):
                systems.append(problem.scale(problem.factor_of(next(samples)), standardize))
        with stage(done / count, done / count):
            paths = paths_of(systems, penalty, np.zeros(len(systems)))
        yield from paths


@derived()
def _kept_paths(problem: Problem, penalty: Penalty, standardize: bool, count: int, seed: int) -> list[Path]:
    return list(_paths(problem, penalty, standardize, count, seed))


class _Sums:
    """The bootstrap of least squares, from sums of products."""

    def __init__(self, fit: Fit, watched: int | None) -> None:
        self._fit, self._errors = fit, errors_of(fit)
        self._basis = basis = self._errors.basis
        self._columns = columns = np.empty((fit.n, basis.size + 1), order="F")
        for part, rows in basis.row_blocks():
            columns[part, :-1] = rows
        columns[:, -1] = self._errors.weighted
        step = max(_BLOCK_CELLS // columns.shape[1], 16 * columns.shape[1])
        self._blocks = [slice(start, start + step) for start in range(0, fit.n, step)]
        self._pairs = first, second = np.triu_indices(basis.size + 1)
        small = fit.n * len(first) <= _MOST_PRODUCTS
        self._products = columns[:, first] * columns[:, second] if small else None
        self._loadings = None if watched is None else basis.loadings[watched + basis.intercept]

    def refits(self, count: int, seed: int) -> Refits:
        n, size = self._fit.n, self._basis.size
        draws, kept = drawn_rows(n, seed), 0
        passed_over: list[int] = []
        found, errors = [], []
        most = min(_SOLVED_TOGETHER // (size + 1) ** 2, 1_000_000 // n)
        while kept < count:
            report_progress(kept / count)
            batches = [next(draws) for _ in range(max(min(most, count - kept) // batch_size(n), 1))]
            sums = np.zeros((size + 1, size + 1, len(batches) * batch_size(n)))
            sums[self._pairs] = np.vstack([self._sums(_counts(batch)) for batch in batches]).T
            changes, doubtful = _solved(sums.copy())
            settled = np.ones(len(changes), dtype=bool)
            for index in np.flatnonzero(doubtful).tolist():
                with stage(kept / count, kept / count):
                    change = self._with_care(batches[index // batch_size(n)][index % batch_size(n)])
                if change is not None:
                    changes[index] = change
                elif (before := kept + int(settled[:index].sum())) < count:
                    settled[index] = False
                    passed_over.append(before + len(passed_over))
                    check_redrawn(len(passed_over), before)
            found.append(changes[settled])
            if self._loadings is not None:
                rows = np.vstack(batches, dtype=np.int64)[settled]
                errors.append(self._standard_errors(self._loadings, rows, sums[..., settled], found[-1]))
            kept += len(found[-1])
        refits = Refits.of_coordinates(self._fit.problem, self._basis.target + np.vstack(found)[:count])
        return replace(
            refits,
            standard_errors=np.concatenate(errors)[:count] if errors else None,
            passed_over=tuple(passed_over),
        )

    def _sums(self, counts: Floats) -> Floats:
        if self._products is not None:
            return np.asarray(counts @ self._products)
        sums = np.zeros((len(counts), len(self._pairs[0])))
        for part in self._blocks:
            block = self._columns[part]
            sums += [((block.T * each[part]) @ block)[self._pairs] for each in counts]
        return sums

    def _with_care(self, rows: Ints) -> Floats | None:
        """The change for a sample that lacks a far-off row, or None if it cannot settle every weight."""
        problem, basis = self._fit.problem, self._basis
        factor = problem.factor_of(rows)
        working, found = least_squares(problem, factor)
        if len(found.dropped):
            return None
        shift = factor.means - problem.factor.means
        level = [(shift[-1] - shift[:-1] @ working) * problem.factor.mass**0.5] * basis.intercept
        return np.append(level, basis.independence.triangle[:, :-1] @ working) - basis.target

    def _standard_errors(self, loadings: Floats, rows: Ints, sums: Floats, changes: Floats) -> Floats:
        inverses = np.linalg.pinv(sums[:-1, :-1].T, rtol=1e-15, hermitian=True)  # reads the lower triangle
        columns, counts = self._columns[:, :-1], _counts(rows)
        residuals = self._errors.weighted - changes @ columns.T
        if not self._fit.model.robust_errors:
            freedom = self._errors.degrees_of_freedom or np.nan
            noise = np.sum(counts * residuals**2, axis=1) / freedom
            return np.asarray(np.sqrt(noise * np.abs(inverses @ loadings @ loadings)))
        slack = 1 - np.array([np.sum(columns @ inverse * columns, axis=1) for inverse in inverses])
        pulls = inverses @ loadings @ columns.T * residuals / np.where(slack > 1e-9, slack, np.nan)
        return np.asarray(np.sqrt(np.sum(counts * pulls**2, axis=1, where=counts > 0)))


def _counts(rows: Ints) -> Floats:
    """How often each row stands in each sample."""
    places = rows + np.arange(0, rows.size, rows.shape[1], dtype=rows.dtype)[:, None]
    counts = np.zeros(rows.size)
    np.add.at(counts, places.ravel().astype(np.intp), 1.0)
    return counts.reshape(rows.shape)


def _solved(sums: Floats) -> tuple[Floats, Mask]:
    """Gaussian elimination on upper triangles, which are overwritten. The samples are along the last axis."""
    size = len(sums) - 1
    doubtful = np.zeros(sums.shape[-1], dtype=bool)
    for at in range(size):
        doubtful |= sums[at, at] < _DOUBTFUL
        sums[at, at, doubtful] = np.inf
        sums[at + 1 :, at + 1 :] -= sums[at, at + 1 :, None] * (sums[at, at + 1 :] / sums[at, at])
    changes = sums[:-1, -1]
    for at in reversed(range(size)):
        changes[at] /= sums[at, at]
        changes[:at] -= sums[:at, at] * changes[at]
    return changes.T, doubtful
