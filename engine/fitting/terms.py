"""The columns of the design matrix: powers of numbers, indicators of text, and their interactions.

Sums are taken over *working* columns, which span the same fits as the raw powers and keep more digits.
`Terms.conversion` and `Terms.expansion` lead from one to the other.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.column import Column, check_kind
from engine.data.computed import ComputedColumns
from engine.data.table import Table
from engine.derived import derived_property
from engine.errors import DataError
from engine.fitting.model import Model
from engine.fitting.powers import Powers
from engine.numbers import superscript

MAX_LEVELS = 100
MAX_TERMS = 5000

Rows = Ints | slice

_ITSELF = Powers()


@dataclass(frozen=True)
class Term:
    """One column of the design matrix: a power or an indicator of a feature, perhaps `times` another.

    `sources` are the columns, not computed themselves, from which its value is worked out.
    """

    feature: str
    power: int = 1
    level: str | None = None  # for an indicator
    baseline: str | None = None
    times: "Term | None" = None  # for an interaction
    sources: tuple[str, ...] = field(default=(), compare=False)

    @property
    def parts(self) -> tuple["Term", ...]:
        """The one or two terms whose product this is."""
        return (replace(self, times=None, sources=()), self.times) if self.times else (self,)

    @property
    def plain(self) -> bool:
        """Whether it is a numeric feature as it stands."""
        return self.power == 1 and self.level is None and self.times is None

    @property
    def name(self) -> str:
        if self.times:
            return " × ".join(part.name for part in self.parts)
        if self.level is not None:
            return f"{self.feature}[{self.level}]"
        return self.feature + (superscript(self.power) if self.power > 1 else "")


@dataclass(frozen=True)
class _Numbers:
    feature: str
    dates: bool
    powers: Powers

    @property
    def terms(self) -> list[Term]:
        return [
            Term(self.feature, index + 1, sources=(self.feature,)) for index in range(len(self.powers.nodes))
        ]

    @property
    def for_products(self) -> "_Numbers":
        return replace(self, powers=_ITSELF)

    def fill(self, table: Table, rows: Rows, out: Floats, raw: bool) -> None:
        column = table.column(self.feature)
        check_kind(column, self.dates)
        self.powers.fill(column.values[rows], out, raw)

    def conversion(self) -> Floats:
        return self.powers.conversion()

    def expansion(self) -> Floats:
        return self.powers.expansion()


@dataclass(frozen=True)
class _Indicators:
    feature: str
    baseline: str | None
    levels: tuple[str, ...]
    first: str  # the baseline, or the level that would be it beside an intercept

    @property
    def terms(self) -> list[Term]:
        return [Term(self.feature, level=level, baseline=self.baseline) for level in self.levels]

    @property
    def for_products(self) -> "_Indicators":
        """Products with every level would add up to the other feature, so one is always left out."""
        others = tuple(level for level in self.levels if level != self.first)
        return replace(self, baseline=self.first, levels=others)

    def fill(self, table: Table, rows: Rows, out: Floats, raw: bool) -> None:
        column = table.column(self.feature)
        if column.kind != "text" and not column.blank:
            raise DataError(f"“{self.feature}” holds numbers here, but the model was fitted to text.")
        codes = column.values[rows]
        code_of = {level: code for code, level in enumerate(column.levels)}
        for index, level in enumerate(self.levels):
            out[:, index] = codes == code_of.get(level, -1)
        seen = [code_of[level] for level in (self.baseline, *self.levels) if level in code_of]
        out[~np.isin(codes, seen)] = np.nan

    def conversion(self) -> Floats:
        return np.eye(len(self.levels) + 1, len(self.levels), -1)

    expansion = conversion


@dataclass(frozen=True)
class _Products:
    first: _Numbers | _Indicators
    second: _Numbers | _Indicators

    @property
    def terms(self) -> list[Term]:
        return [replace(one, times=other) for one in self.first.terms for other in self.second.terms]

    def fill(self, table: Table, rows: Rows, out: Floats, raw: bool) -> None:
        first, second = (np.empty((len(out), len(part.terms))) for part in (self.first, self.second))
        self.first.fill(table, rows, first, True)
        self.second.fill(table, rows, second, True)
        out[:] = (first[:, :, None] * second[:, None]).reshape(out.shape)

    def conversion(self) -> Floats:
        count = len(self.terms)
        return np.eye(count + 1, count, -1)

    expansion = conversion


class Terms:
    """A model's terms, as learned from its training rows. They then apply to any table with their `sources`.

    The working columns of the powers suit those rows, or the ones that `suited_to` names among them.
    """

    def __init__(
        self,
        table: Table,
        model: Model,
        rows: Rows,
        suited_to: Rows | None = None,
        computed: ComputedColumns | None = None,
    ) -> None:
        self._table = table
        self.computed = computed or ComputedColumns.learned(table, model.features, ~table.excluded)
        self.sources = table.sources(model.features) if self.computed.formulas else tuple(model.features)
        of_feature: dict[str, _Numbers | _Indicators] = {}
        has_constant = model.intercept
        for column in map(table.column, model.features):
            if column.kind == "text":
                # With no intercept the first text feature keeps every level, or its baseline would be 0.
                of_feature[column.name] = _indicators(column, model, rows, has_constant)
                has_constant = True
            else:
                of_feature[column.name] = _numbers(column, model, rows if suited_to is None else suited_to)
        self._groups: list[_Numbers | _Indicators | _Products] = [*of_feature.values()]
        self._groups += [
            _Products(of_feature[a].for_products, of_feature[b].for_products) for a, b in model.interactions
        ]
        terms: list[Term] = []
        self._spans: list[slice] = []
        for group, names in zip(self._groups, [*zip(model.features), *model.interactions], strict=True):
            start, sources = len(terms), table.sources(names) if self.computed.formulas else names
            terms += [
                term if term.sources == sources else replace(term, sources=sources) for term in group.terms
            ]
            self._spans.append(slice(start, len(terms)))
        self.all = tuple(terms)
        self.names = [term.name for term in self.all]
        self.polynomial = any(term.power > 1 for term in self.all)
        if len(self.all) > MAX_TERMS:
            raise DataError(
                f"This model has {len(self.all):,} terms and the limit is {MAX_TERMS:,}. "
                "Lower the degree or choose fewer features."
            )

    def __len__(self) -> int:
        return len(self.all)

    def of_source(self, source: str) -> list[int]:
        """The places of the terms that change when this source column does."""
        return [index for index, term in enumerate(self.all) if source in term.sources]

    def completed(self, table: Table) -> Table:
        """Any table, with the model's computed columns worked out from their sources."""
        return table if table is self._table else self.computed.added_to(table)

    def matrix(self, table: Table, rows: Rows, *, raw: bool, spare: int = 0) -> Floats:
        """The raw or working columns of these rows, then `spare` unfilled columns.

        A missing cell, or a level that training never met, gives NaN.
        """
        table = self.completed(table)
        for group in self._groups if self.computed.formulas else ():
            if isinstance(group, _Numbers) and group.feature not in table.names:
                for source in self._table.sources([group.feature]):
                    table.column(source)  # the error names the source, which is what must be given
        out = np.empty((len(table.row_numbers[rows]), len(self) + spare), order="F")
        with np.errstate(over="ignore", invalid="ignore"):
            for group, span in zip(self._groups, self._spans, strict=True):
                group.fill(table, rows, out[:, span], raw)
        return out

    @property
    def blur(self) -> Floats:
        """How far the rounding of a stored x can move each working column, and then y, which is not moved.

        By Markov's inequality, a polynomial's slope is bounded by the square of its degree.
        """
        blurs = {group.feature: group.powers.blur for group in self._groups if isinstance(group, _Numbers)}
        return np.array([blurs.get(term.feature, 0.0) * term.power**2 for term in self.all] + [0.0])

    @derived_property
    def conversion(self) -> tuple[Floats, Floats]:
        """(offsets, T), with raw columns = offsets + working columns @ T. T is upper triangular."""
        return self._joined(group.conversion() for group in self._groups)

    @derived_property
    def expansion(self) -> tuple[Floats, Floats]:
        """The way back: (constants, E), with working columns = constants + raw columns @ E."""
        return self._joined(group.expansion() for group in self._groups)

    def _joined(self, blocks: Iterable[Floats]) -> tuple[Floats, Floats]:
        offsets, matrix = np.zeros(len(self)), np.zeros((len(self), len(self)))
        for block, span in zip(blocks, self._spans, strict=True):
            offsets[span], matrix[span, span] = block[0], block[1:]
        return offsets, matrix


def _numbers(column: Column, model: Model, rows: Rows) -> _Numbers:
    name, degree = column.name, model.degree
    if degree == 1:
        powers = _ITSELF
    elif len(x := column.values[rows]):
        powers = Powers.of(name, x, degree, not model.intercept)
    else:
        powers = Powers((0.0,) * degree, (1.0,) * degree)  # the raw powers
    return _Numbers(name, column.kind == "date", powers)


def _indicators(column: Column, model: Model, rows: Rows, needs_baseline: bool) -> _Indicators:
    codes = column.values[rows].astype(np.int64)
    present = np.flatnonzero(np.bincount(codes))
    if len(present) > MAX_LEVELS or len(present) > max(10, len(codes) // 2):
        raise DataError(
            f"“{column.name}” has {len(present):,} different values in {len(codes):,} rows, so it looks like "
            "a name or an ID. It would need a weight for each value. Take it out of the features."
        )
    levels = sorted(column.levels[code] for code in present)
    wanted = dict(model.baselines).get(column.name)
    baseline = wanted if wanted in levels else levels[0]
    # A lone level keeps its column, so that the fit can say that it never changes.
    if not needs_baseline or len(levels) == 1:
        return _Indicators(column.name, None, tuple(levels), baseline)
    return _Indicators(column.name, baseline, tuple(level for level in levels if level != baseline), baseline)
