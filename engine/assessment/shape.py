"""The search for a term that the model lacks: a bend in one feature, an interaction, or the intercept."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import errors_of
from engine.assessment.funnel import FUNNEL_HINT, basis_columns, find_funnel, squares_explained
from engine.assessment.inference import f_test
from engine.assessment.statistics import Outcome, added_terms
from engine.assessment.verdicts import P_LIMITS, SEVERITY, Verdict, judge
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.fitting.model import Model
from engine.numbers import superscript

ShapeKind = Literal["curve", "interaction", "intercept"]

_MOST_BENT, _MOST_PAIRED = 50, 12  # features: those most correlated with the target
_MOST_LEVELS = 8  # of a text feature in an interaction
_MOST_CHECKED = 4  # of the strongest candidates, with robust standard errors
_ROUNDING = 1e-7  # what is left of a column that the model has already
_MOST_INFLATION = 20  # of a variance, by runs
_ENOUGH_DECIDING = 80  # rows, counted by their share of a new term, for robust errors to be trusted
_WIDE = 3  # the ratio of largest to least from which a log differs from a square


@dataclass(frozen=True, eq=False)
class MissingTerm:
    """The test for `added` terms. Its p allows for all the others that were tried.

    `size` is the SD of what they explain, as a share of the target's. `columns` span what they add, one in
    each row.
    """

    kind: ShapeKind
    features: tuple[str, ...]
    added: str
    outcome: Outcome
    freedom: tuple[int, int]
    size: float
    columns: Floats

    @property
    def verdict(self) -> Verdict:
        return judge("linearity", self.outcome)


@dataclass(frozen=True)
class ShapeSearch:
    """The `strongest` candidate, and how many features were searched for `bends`, and how many `pairs`."""

    strongest: MissingTerm | None = None
    bends: int = 0
    pairs: int = 0

    @property
    def verdict(self) -> Verdict:
        return self.strongest.verdict if self.strongest else "not tested"


@dataclass(frozen=True, eq=False)
class _Candidate:
    kind: ShapeKind
    features: tuple[str, ...]
    added: str
    columns: list[Floats]
    rarity: float = 1.0  # it gets 1 / rarity of its feature's chance of a false alarm


def powers_of(table: Table, model: Model, feature: str) -> dict[str, int]:
    """The features that are computed as whole powers of this one."""
    formulas = {name: table.column(name).formula for name in model.features}
    return {
        name: int(formula.exponent)
        for name, formula in formulas.items()
        if formula and formula.operation == "power" and formula.sources == (feature,)
        if formula.exponent > 1 and float(formula.exponent).is_integer()
    }


def highest_power(table: Table, model: Model, feature: str) -> int:
    return max([model.degree, *powers_of(table, model, feature).values()])


@derived(most=2)
def search_shape(fit: Fit, only: tuple[str, ...] = ()) -> ShapeSearch:
    """Of a least squares fit that is small enough to hold as a matrix. `only` narrows it to some features."""
    errors = errors_of(fit)
    if errors.perfect or errors.degrees_of_freedom < 2:
        return ShapeSearch()
    basis = basis_columns(fit)
    if not fit.model.intercept:
        constant = _Candidate("intercept", (), "an intercept", [np.ones(fit.n)])
        # Without it, a missing constant would pass for a bend.
        if (found := _strongest(fit, basis, [constant])).verdict == "violated":
            return found
    return _strongest(fit, basis, list(_candidates(fit, only)))


def _candidates(fit: Fit, only: tuple[str, ...]) -> Iterator[_Candidate]:
    problem, model = fit.problem, fit.model
    columns = _own_columns(fit, only)
    for name in problem.table.numeric_among(list(columns))[:_MOST_BENT]:
        (z,), x, power = columns[name], problem.values(name), highest_power(problem.table, model, name) + 1
        next_power = z * z if power == 2 else z**power
        names = [name + superscript(power), name + superscript(power + 1)]
        yield _Candidate("curve", (name,), names[0], [next_power], 2)
        yield _Candidate("curve", (name,), " and ".join(names), [next_power, next_power * z], 4)
        if 0 < _WIDE * x.min() < x.max():
            yield _Candidate("curve", (name,), f"log({name})", [np.log(x)], 4)
    paired = [name for name in model.features if name in list(columns)[:_MOST_PAIRED]]
    sources = {name: set(problem.table.sources([name])) for name in paired}
    for first, second in combinations(paired, 2):
        if sources[first].isdisjoint(sources[second]):
            products: list[Floats] = [one * other for one in columns[first] for other in columns[second]]
            if len(products) <= 2 * _MOST_LEVELS:
                yield _Candidate("interaction", (first, second), f"{first} × {second}", products)


def _own_columns(fit: Fit, only: tuple[str, ...]) -> dict[str, list[Floats]]:
    """Each feature in SDs, or its indicators, the most telling first. Powers and products are left out."""
    problem, features = fit.problem, fit.model.features
    y, columns, telling = problem.y - problem.y.mean(), {}, {}
    for column in map(problem.table.column, only or features):
        x, formula = problem.values(column.name), column.formula
        derived_here = formula and formula.operation in ("power", "product")
        if (formula and derived_here and set(formula.sources) <= set(features)) or x.min() == x.max():
            continue
        parts = [x == level for level in np.unique(x)[1:]] if column.kind == "text" else [x]
        if len(parts) < _MOST_LEVELS:
            columns[column.name] = [(part - part.mean()) / part.std() for part in parts]
            telling[column.name] = max(abs(float(z @ y)) for z in columns[column.name])
    return {name: columns[name] for name in sorted(columns, key=lambda name: -telling[name])}


def _strongest(fit: Fit, basis: Floats, candidates: list[_Candidate]) -> ShapeSearch:
    if not candidates:
        return ShapeSearch()
    errors, weights = errors_of(fit), fit.problem.row_weights
    residuals = errors.weighted / math.sqrt(errors.sse)
    left = np.array([column for candidate in candidates for column in candidate.columns])
    left = left if weights is None else left * np.sqrt(weights)
    left /= np.sqrt(np.vecdot(left, left)).clip(1e-300)[:, None]
    left -= (left @ basis) @ basis.T
    ends = np.cumsum([len(candidate.columns) for candidate in candidates])
    tested = []
    for candidate, end in zip(candidates, ends.tolist(), strict=True):
        new = _at_right_angles(left[end - len(candidate.columns) : end])
        if 0 < len(new) < errors.degrees_of_freedom:
            share = float(np.sum((new @ residuals) ** 2))
            tested.append((candidate, new, share))
    counts = {
        kind: len({candidate.features for candidate, *_ in tested if candidate.kind == kind})
        for kind in ("curve", "interaction", "intercept")
    }
    kinds = sum(map(bool, counts.values()))
    unexplained = errors.sse / (float(np.sum(fit.problem.factor.triangle[:, -1] ** 2)) or errors.sse)
    found = []
    tested.sort(key=lambda each: _merit(each[2], len(each[1]), fit.n))
    for candidate, new, share in tested[:_MOST_CHECKED]:
        freedom = errors.degrees_of_freedom - len(new)
        outcome = added_terms(share, len(new), freedom)
        p = max(outcome.p, _robust_p(new, residuals, freedom)) if math.isfinite(outcome.effect) else 0.0
        tries = candidate.rarity * counts[candidate.kind] * kinds
        if math.isfinite(outcome.effect) and p * tries < P_LIMITS[0]:
            p = max(p, _weighted_p(fit, basis, new, freedom))
        p = min(p * tries, 1.0)
        size = math.sqrt(share * unexplained)
        found.append(
            MissingTerm(
                candidate.kind,
                candidate.features,
                candidate.added,
                replace(outcome, p=p),
                (len(new), freedom),
                size,
                new,
            )
        )
        if found[-1].verdict == "violated":
            break
    strongest = max(found, key=lambda each: SEVERITY[each.verdict], default=None)
    return ShapeSearch(strongest, counts["curve"], counts["interaction"])


def _merit(share: float, terms: int, n: int) -> float:
    """The change in BIC, so that more terms must explain more. Less is better."""
    return terms * math.log(n) + n * math.log(max(1 - share, 1e-12))


def _at_right_angles(rows: Floats) -> Floats:
    """Unit vectors that span these, but for what is only rounding."""
    kept: list[Floats] = []
    for row in rows:
        for earlier in kept:
            row = row - (row @ earlier) * earlier
        if (length := math.sqrt(row @ row)) > _ROUNDING:
            kept.append(row / length)
    return np.array(kept)


def _weighted_p(fit: Fit, basis: Floats, new: Floats, freedom: int) -> float:
    """The F test with each row divided by its spread. Robust errors fail where a few wide rows decide."""
    if np.vecdot(new[0] * new[0], new[0] * new[0]) < 1 / _ENOUGH_DECIDING:
        return 0.0
    columns = np.hstack([basis, new.T])
    funnel = find_funnel(fit, columns)
    if funnel is None or funnel.outcome.p > FUNNEL_HINT:
        return 0.0
    weighted = np.column_stack([columns, errors_of(fit).weighted]) / funnel.spreads[:, None]
    squares = squares_explained(weighted)[basis.shape[1] :]
    return added_terms(float(squares[:-1].sum() / squares.sum()), len(new), freedom).p


def _robust_p(new: Floats, residuals: Floats, freedom: int) -> float:
    """The wide end of a funnel, or a long run of errors, would pass for a bend under the usual F test.

    So this one has HC1 standard errors, widened for the lag-1 correlation of the errors.
    """
    shares = new @ residuals
    left = residuals - shares @ new
    scores, n = new * left, len(left)
    covariance = scores @ scores.T * n / freedom + 1e-14 * np.eye(len(new)) / n
    runs = float(left[1:] @ left[:-1] / (left @ left) * np.vecdot(new[:, 1:], new[:, :-1]).mean())
    inflation = min(max((1 + runs) / (1 - runs), 1), _MOST_INFLATION)
    return f_test(
        float(shares @ np.linalg.solve(covariance, shares)) / len(new) / inflation, len(new), freedom
    )
