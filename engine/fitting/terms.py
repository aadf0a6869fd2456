"""The columns of the design matrix: powers of numeric features and indicators of text ones.

Raw powers of a large x are nearly parallel, so sums are taken over *working* columns, in which x is first
mapped to [−1, 1]. They span the same fits, and `Terms.conversion` leads back to the raw powers.
"""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.column import Column
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.model import Model
from engine.numbers import superscript

MAX_LEVELS = 100
MAX_TERMS = 5000

Rows = Ints | slice


@dataclass(frozen=True)
class Term:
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
class _Powers:
    """Working column p is uᵖ, or x·uᵖ⁻¹ when no intercept can absorb the shift. Degree 1 is x itself."""

    feature: str
    degree: int
    through_origin: bool
    centre: float = 0.0
    radius: float = 1.0

    @property
    def terms(self) -> list[Term]:
        return [Term(self.feature, power) for power in range(1, self.degree + 1)]

    def fill(self, column: Column, rows: Rows, out: Floats, raw: bool) -> None:
        if column.kind == "text":
            raise DataError(f"“{self.feature}” holds text here, but the model was fitted to numbers.")
        x = column.values[rows]
        u = x if raw or self.degree == 1 else (x - self.centre) / self.radius
        out[:, 0] = x if self.through_origin else u
        for index in range(1, self.degree):
            np.multiply(out[:, index - 1], u, out=out[:, index])

    def conversion(self) -> Floats:
        """Column p − 1 holds xᵖ in terms of 1 and the working columns."""
        matrix = np.zeros((self.degree + 1, self.degree))
        shift = int(self.through_origin)
        for index in range(self.degree):
            power = index + 1 - shift
            for j in range(power + 1):
                matrix[j + shift, index] = comb(power, j) * self.centre ** (power - j) * self.radius**j
        return matrix


@dataclass(frozen=True)
class _Indicators:
    feature: str
    baseline: str | None
    levels: tuple[str, ...]

    @property
    def terms(self) -> list[Term]:
        return [Term(self.feature, level=level, baseline=self.baseline) for level in self.levels]

    def fill(self, column: Column, rows: Rows, out: Floats, raw: bool) -> None:
        if column.kind != "text":
            raise DataError(f"“{self.feature}” holds numbers here, but the model was fitted to text.")
        codes = column.values[rows]
        code_of = {level: code for code, level in enumerate(column.levels)}
        for index, level in enumerate(self.levels):
            out[:, index] = codes == code_of.get(level, -1)
        seen = [code_of[level] for level in (self.baseline, *self.levels) if level in code_of]
        out[~np.isin(codes, seen)] = np.nan

    def conversion(self) -> Floats:
        return np.eye(len(self.levels) + 1, len(self.levels), -1)


class Terms:
    """A model's terms, as learned from its training rows. They then apply to any table."""

    def __init__(self, table: Table, model: Model, rows: Rows) -> None:
        self._groups: list[_Powers | _Indicators] = []
        has_constant = model.intercept
        for column in map(table.column, model.features):
            if column.kind == "text":
                # With no intercept the first text feature keeps every level, or its baseline would be 0.
                self._groups.append(_indicators(column, model, rows, has_constant))
                has_constant = True
            else:
                self._groups.append(_powers(column, model, rows))
        self.all = tuple(term for group in self._groups for term in group.terms)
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
            for group, span in self._spans:
                group.fill(table.column(group.feature), rows, out[:, span], raw)
        return out

    @cached_property
    def _spans(self) -> list[tuple[_Powers | _Indicators, slice]]:
        ends = np.cumsum([len(group.terms) for group in self._groups]).tolist()
        return list(zip(self._groups, map(slice, [0, *ends], ends), strict=False))

    @cached_property
    def conversion(self) -> tuple[Floats, Floats]:
        """(offsets, T), with raw columns = offsets + working columns @ T. T is upper triangular."""
        offsets, matrix = np.zeros(len(self)), np.zeros((len(self), len(self)))
        for group, span in self._spans:
            block = group.conversion()
            offsets[span], matrix[span, span] = block[0], block[1:]
        return offsets, matrix


def _powers(column: Column, model: Model, rows: Rows) -> _Powers:
    if model.degree == 1:
        return _Powers(column.name, 1, not model.intercept)
    x = column.values[rows]
    low, high = float(x.min()), float(x.max())
    radius = high / 2 - low / 2 or 1.0
    if max(np.log10(max(-low, high, radius)), -np.log10(radius)) * model.degree > 140:
        raise DataError(
            f"“{column.name}” to the power {model.degree} is beyond what a computer's numbers can hold. "
            "Lower the degree, or use a standardized copy of the column."
        )
    return _Powers(column.name, model.degree, not model.intercept, low / 2 + high / 2, radius)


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
