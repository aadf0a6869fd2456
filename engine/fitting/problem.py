"""A table and a model, read once. Every solver and every tab starts here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.arguments import expect
from engine.arrays import Floats, Ints, frozen
from engine.data.column import Column
from engine.data.computed import ComputedColumns, has_scalings, learning_rows, standardized_for
from engine.data.splits import Split, held_out
from engine.data.table import Table
from engine.derived import derived, derived_property
from engine.errors import DataError
from engine.fitting.factor import Factor
from engine.fitting.model import Model
from engine.fitting.spread import ENOUGH_ROWS, Spread
from engine.fitting.terms import Rows, Terms
from engine.numbers import listed_names
from engine.progress import report_progress

_BLOCK_CELLS = 400_000  # a block that stays in the processor's cache


@dataclass(frozen=True, eq=False, kw_only=True)
class Scaled:
    """The raw terms as penalties and descent see them: z = (raw − means) / scales.

    For weights v on z, with the best intercept, SSE = |`matrix` v − `target`|². `matrix` has at most one row
    more than there are terms. Without an intercept the means are zero. Unstandardized, the scales are one.
    """

    n: int
    matrix: Floats
    target: Floats
    means: Floats
    target_mean: float
    scales: Floats

    def in_data_units(self, weights: Floats) -> tuple[Floats, Floats]:
        """The weights and intercepts for one set of weights on z, or for a row of them per set."""
        raw = weights / self.scales
        return raw, np.asarray(self.target_mean - raw @ self.means)


class Problem:
    """The training rows of a table under a model's terms. Get one from `problem_of`.

    Its `table` has every z(x) learned from those rows. `taught_by` narrows what is learned to some of them.
    """

    def __init__(
        self, table: Table, model: Model, split: Split | None = None, taught_by: Ints | None = None
    ) -> None:
        _check_choices(table, model)
        table = standardized_for(table, model.columns, split)
        self.table, self.model, self.split, self._taught_by = table, model, split, taught_by
        usable = table.usable(model.columns)
        self.test_rows: Ints = frozen(np.arange(0))
        if split:
            test = held_out(len(table), split)
            self.test_rows = frozen(np.flatnonzero(usable & test))
            usable &= ~test
        self._training, self.n = usable, int(np.count_nonzero(usable))
        if self.n == 0:
            raise DataError(_why_no_rows(table, model, len(self.test_rows)))
        self._all: Rows = slice(None) if self.n == len(table) else self.rows
        learning = learning_rows(table, model.columns, split) if has_scalings(table) else usable
        computed = ComputedColumns.learned(table, model.columns, learning)
        teachers = None if taught_by is None else self.rows[taught_by]
        if teachers is not None and computed.scalings:
            # The target keeps its scale, or each fold's errors would be in units of their own.
            among = np.isin(np.arange(len(table)), teachers)
            computed = ComputedColumns.learned(table, model.features, among)
            self.table = computed.added_to(table)
        self.terms = Terms(self.table, model, self._all, teachers, computed)

    @property
    def learns(self) -> bool:
        """Whether one row's terms or weight depend on the other rows."""
        return self.model.estimated_weights or bool(self.terms.computed.scalings)

    def suited_to(self, among: Ints) -> "Problem":
        """The same rows and terms, with z(x), row weights and working columns learned from some alone."""
        return Problem(self.table, self.model, self.split, among)

    @derived_property
    def rows(self) -> Ints:
        """The positions of the training rows in the table."""
        return frozen(np.flatnonzero(self._training))

    def values(self, name: str) -> Floats:
        """Any column, on the training rows."""
        return self.table.column(name).values[self._all]

    @derived_property
    def y(self) -> Floats:
        return frozen(self.values(self.model.target))

    @derived_property
    def row_numbers(self) -> Ints:
        return frozen(self.table.row_numbers[self._all])

    @derived_property
    def row_weights(self) -> Floats | None:
        """Those of the training rows, which average 1."""
        if not self.model.weighted:
            return None
        return frozen(self._raw_weights / float(self._raw_weights.mean()))

    def weights_at(self, table: Table) -> Floats:
        """The weight of each row of any table, on the scale of `row_weights`."""
        if not self.model.weighted:
            return np.ones(len(table))
        table, name = self.terms.completed(table), self.model.row_weights
        if name and name not in table.names:
            raise DataError(f"A new case's prediction interval depends on its row weight. Give “{name}” too.")
        return self._weights_of(table, slice(None)) / float(self._raw_weights.mean())

    @derived_property
    def _raw_weights(self) -> Floats:
        name, weights = self.model.row_weights, self._weights_of(self.table, self._all)
        if name and (self.table.column(name).kind != "number" or weights.min() <= 0):
            raise DataError(f"Row weights must be numbers above zero, and “{name}” is not.")
        return weights

    def _weights_of(self, table: Table, rows: Rows) -> Floats:
        if self.model.row_weights:
            return table.column(self.model.row_weights).values[rows]
        return self._spread.weights(self.terms.matrix(table, rows, raw=False))

    @derived_property
    def _spread(self) -> Spread:
        among = np.arange(self.n) if self._taught_by is None else self._taught_by
        among = among[np.random.RandomState(0).random_sample(len(among)) < ENOUGH_ROWS / len(among)]
        columns = self.terms.matrix(self.table, self._within(among), raw=False)
        straight = [term.power == 1 and not term.times for term in self.terms.all]
        return Spread.learned(columns, self.y[among], straight, self.model.intercept)

    @derived_property
    def used_columns(self) -> Table:
        """The model's columns and their sources, over every row. Estimated row weights come last."""
        table = self.table.only(self.table.lineage(self.model.columns))
        if not self.model.estimated_weights:
            return table
        return table.with_columns(Column(table.free_name("row weight"), self.weights_at(table)))

    @property
    def weight_column(self) -> str | None:
        """The name of the row weights among the `used_columns`."""
        return self.used_columns.names[-1] if self.model.estimated_weights else self.model.row_weights

    @property
    def lone_feature(self) -> str | None:
        """The feature, when there is just one and it is not text. It may be computed."""
        features = self.model.features
        return features[0] if len(features) == 1 and self.table.column(features[0]).kind != "text" else None

    @property
    def lone_source(self) -> str | None:
        """The column that every term comes from, when there is just one and it can be an axis."""
        sources = self.terms.sources
        return sources[0] if len(sources) == 1 and self.table.column(sources[0]).kind != "text" else None

    @derived_property
    def typical(self) -> dict[str, float | str]:
        """The mean, or for text the commonest level, of each source of the terms and of given row weights."""
        typical: dict[str, float | str] = {}
        for column in map(self.table.column, self.table.sources(self.model.columns[1:])):
            cells = self.values(column.name)
            if column.kind == "text":
                typical[column.name] = column.levels[np.bincount(cells.astype(np.int64)).argmax()]
            else:
                typical[column.name] = float(cells.mean())
        return typical

    def along(self, x: Floats, source: str | None = None, held: Mapping[str, float | str] = {}) -> Table:
        """Rows at which to draw a curve: one source, by default the first, takes the values `x`.

        The others stay at their value in `held`, or else at their `typical` one.
        """
        columns = {
            name: Column(name, np.zeros(len(x)), "text", (value,))
            if isinstance(value, str)
            else Column(name, np.full(len(x), float(value)))
            for name, value in {**self.typical, **held}.items()
        }
        source = source or self.terms.sources[0]
        return Table.of(list((columns | {source: Column.of(source, x)}).values()))

    def design(self, among: Rows = slice(None)) -> Floats:
        """The raw terms of the training rows, or of some `among` them, with no column of ones."""
        return self.terms.matrix(self.table, self._within(among), raw=True)

    def blocks(self, among: Ints | None = None) -> Iterator[tuple[Rows, Floats]]:
        """Training rows a block at a time: which they are, and their working columns with y last."""
        count = self.n if among is None else len(among)
        width = len(self.terms) + 1
        size = max(_BLOCK_CELLS // width, 16 * width)
        if among is not None and self.n <= size:
            yield among, self._only_block.T.take(among, axis=1).T  # a copy, column by column like the rest
            return
        for start in range(0, count, size):
            if start:
                report_progress(start / count)
            part = slice(start, start + size) if among is None else among[start : start + size]
            block = self.terms.matrix(self.table, self._within(part), raw=False, spare=1)
            block[:, -1] = self.y[part]
            yield part, block

    @derived_property
    def _only_block(self) -> Floats:
        """Filling a block costs a call for each column, which the folds of a small table can share."""
        return next(self.blocks())[1]

    def _within(self, among: Rows) -> Rows:
        return among if isinstance(self._all, slice) else self.rows[among]

    def factor_of(self, among: Ints | None, weighted: bool = True) -> Factor:
        """The factor of some of the training rows, such as a fold."""
        weights = self.row_weights if weighted else None
        with np.errstate(over="ignore", invalid="ignore"):
            parts = [
                Factor.of(block, None if weights is None else weights[part])
                for part, block in self.blocks(among)
            ]
        for part in parts:
            self._check_sizes(part)
        factor = Factor.merge(parts)
        return replace(factor, blur=self.terms.blur) if self.terms.polynomial else factor

    @derived_property
    def factor(self) -> Factor:
        return self.factor_of(None)

    def scaled(self, standardize: bool) -> Scaled:
        return self._standardized if standardize else self._unscaled

    @derived_property
    def _standardized(self) -> Scaled:
        return self.scale(self.factor, True)

    @derived_property
    def _unscaled(self) -> Scaled:
        return self.scale(self.factor, False)

    def raw_terms(self, triangle: Floats) -> Floats:
        """The terms' columns of a triangle, for raw powers instead of working ones."""
        return triangle[:, :-1] @ self.terms.conversion[1] if self.terms.polynomial else triangle[:, :-1]

    def raw_means(self, factor: Factor) -> Floats:
        if not self.terms.polynomial:
            return factor.means[:-1]
        offsets, conversion = self.terms.conversion
        return offsets + factor.means[:-1] @ conversion

    def scale(self, factor: Factor, standardize: bool) -> Scaled:
        """The scaling is learned from this factor's rows alone."""
        scales = np.ones(len(self.terms))
        if standardize:
            deviations = np.linalg.norm(self.raw_terms(factor.triangle), axis=0) / np.sqrt(factor.mass)
            scales = np.where(deviations > 0, deviations, 1.0)
        if self.model.intercept:
            triangle, means, target_mean = factor.triangle, self.raw_means(factor), float(factor.means[-1])
        else:
            triangle, means, target_mean = factor.about_origin(), np.zeros(len(scales)), 0.0
        return Scaled(
            n=factor.n,
            matrix=self.raw_terms(triangle) / scales,
            target=triangle[:, -1],
            means=means,
            target_mean=target_mean,
            scales=scales,
        )

    def _check_sizes(self, factor: Factor) -> None:
        sizes = np.maximum(-factor.low, factor.high)
        beyond = sizes > 1e100
        if not self.terms.polynomial:
            beyond |= (sizes > 0) & (sizes < 1e-100)
        if beyond.any():
            name = [*self.terms.names, self.model.target][int(beyond.argmax())]
            raise DataError(
                f"“{name}” is outside 10⁻¹⁰⁰ to 10¹⁰⁰ in size, too far to square. Change its units."
            )


def problem_of(table: Table, model: Model, split: Split | None = None) -> Problem:
    """The cached problem. Models that differ only in penalty or scaling share one."""
    expect(table, Table)
    expect(model, Model)
    if split is not None:
        expect(split, Split)
    shared = replace(model, robust_errors=False) if model.robust_errors else model
    return _kept_problem(table, shared.plain(), split)


@derived(most=4)
def _kept_problem(table: Table, model: Model, split: Split | None) -> Problem:
    return Problem(table, model, split)


def _check_choices(table: Table, model: Model) -> None:
    if not model.target:
        raise DataError("Choose a number column to predict.")
    if table.column(model.target).kind == "text":
        raise DataError(f"“{model.target}” holds text. Linear regression predicts a number.")
    if not model.features:
        raise DataError(f"Choose at least one feature to predict “{model.target}” from.")
    if model.target in model.features:
        raise DataError(f"“{model.target}” is the target, so it cannot be a feature as well.")


def _why_no_rows(table: Table, model: Model, test_count: int) -> str:
    if len(table) == 0:
        return "There are no rows yet. Type or paste some in the Data tab, or open a file."
    if test_count:
        return "Every usable row is in the test set. Make it smaller, or turn the split off."
    if table.excluded.all():
        return "Every row is excluded. Bring some back in the Data tab."
    return f"No row has a value in each of {listed_names(model.columns)}."
