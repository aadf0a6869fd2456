"""The columns of the design matrix: powers of numeric features and indicators of text ones.

Sums are taken over *working* columns, which span the same fits as the raw powers and keep more digits.
`Terms.conversion` and `Terms.expansion` lead from one to the other.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.column import Column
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
    """One column of the design matrix."""

    feature: str
    power: int = 1
    level: str | None = None  # for an indicator
    baseline: str | None = None

    @property
    def name(self) -> str:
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
        return [Term(self.feature, index + 1) for index in range(len(self.powers.nodes))]

    def fill(self, column: Column, rows: Rows, out: Floats, raw: bool) -> None:
        check_kind(column, self.dates)
        self.powers.fill(column.values[rows], out, raw)

    def conversion(self) -> Floats:
        return self.powers.conversion()

    def expansion(self) -> Floats:
        return self.powers.expansion()


def check_kind(column: Column, dates: bool) -> None:
    """Whether a column can stand for one that held numbers or dates. A number can: it counts days."""
    if column.kind == "text" or (column.kind == "date" and not dates):
        holds, held = "text" if column.kind == "text" else "dates", "dates" if dates else "numbers"
        raise DataError(f"“{column.name}” holds {holds} here, but the model was fitted to {held}.")


@dataclass(frozen=True)
class _Indicators:
    feature: str
    baseline: str | None
    levels: tuple[str, ...]

    @property
    def terms(self) -> list[Term]:
        return [Term(self.feature, level=level, baseline=self.baseline) for level in self.levels]

    def fill(self, column: Column, rows: Rows, out: Floats, raw: bool) -> None:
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


class Terms:
    """A model's terms, as learned from its training rows. They then apply to any table.

    The working columns of the powers suit those rows, or the ones that `suited_to` names among them.
    """

    def __init__(self, table: Table, model: Model, rows: Rows, suited_to: Rows | None = None) -> None:
        self._groups: list[_Numbers | _Indicators] = []
        has_constant = model.intercept
        for column in map(table.column, model.features):
            if column.kind == "text":
                # With no intercept the first text feature keeps every level, or its baseline would be 0.
                self._groups.append(_indicators(column, model, rows, has_constant))
                has_constant = True
            else:
                self._groups.append(_numbers(column, model, rows if suited_to is None else suited_to))
        terms: list[Term] = []
        self._spans: list[slice] = []
        for group in self._groups:
            start = len(terms)
            terms += group.terms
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

    def matrix(self, table: Table, rows: Rows, *, raw: bool, spare: int = 0) -> Floats:
        """The raw or working columns of these rows, then `spare` unfilled columns.

        A missing cell, or a level that training never met, gives NaN.
        """
        out = np.empty((len(table.row_numbers[rows]), len(self) + spare), order="F")
        with np.errstate(over="ignore", invalid="ignore"):
            for group, span in zip(self._groups, self._spans, strict=True):
                group.fill(table.column(group.feature), rows, out[:, span], raw)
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
    powers = _ITSELF if degree == 1 else Powers.of(name, column.values[rows], degree, not model.intercept)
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
    # A lone level keeps its column, so that the fit can say that it never changes.
    if not needs_baseline or len(levels) == 1:
        return _Indicators(column.name, None, tuple(levels))
    wanted = dict(model.baselines).get(column.name)
    baseline = wanted if wanted in levels else levels[0]
    return _Indicators(column.name, baseline, tuple(level for level in levels if level != baseline))
