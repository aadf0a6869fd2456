"""Least squares from a factor, with redundant terms found and named."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import EPSILON, Floats, Ints
from engine.derived import derived_property
from engine.fitting.factor import Factor
from engine.fitting.problem import Problem
from engine.numbers import count_of, listed

_MOST_NOISE = 1e-11  # of the fitted values: a term that does more than this is never taken for rounding


def _lengths(columns: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(columns.T, columns.T)))


@dataclass(frozen=True, eq=False)
class Independence:
    """The terms that are `kept`, reading left to right, and how each `dropped` one is made from them.

    Column j of `recipes` holds the multiples of the kept terms that give dropped term j. For the kept terms
    and y, `triangle` is square in the terms: [R | Qᵀy].
    """

    kept: Ints
    dropped: Ints
    recipes: Floats
    triangle: Floats

    @derived_property
    def noise(self) -> Floats:
        """How far solving can move the weight of each kept term. It grows as the terms overlap."""
        norms = _lengths(self.triangle)
        overlap = float((norms[:-1] / np.abs(self.triangle.diagonal())).max(initial=1.0))
        return np.asarray(min(16 * EPSILON * overlap**2, _MOST_NOISE) * norms[-1] / norms[:-1])


def independence(factor: Factor, intercept: bool) -> Independence:
    triangle = factor.triangle if intercept else factor.about_origin()
    columns = triangle[:, :-1]
    count = columns.shape[1]
    norms = _lengths(columns)
    # What rounding alone can leave of a column: from storing its cells, and from factoring them.
    stored = (EPSILON * np.abs(factor.means) + factor.blur)[:-1]
    noise = np.sqrt(factor.mass) * stored + 512 * EPSILON * norms
    if factor.n - intercept >= count and (np.abs(columns.diagonal()) > 1e-6 * norms + 1e3 * noise).all():
        return Independence(np.arange(count), np.arange(0), np.zeros((count, 0)), triangle[:count])

    most = min(factor.n - intercept, count)
    basis, inverse = np.zeros((len(columns), most)), np.zeros((most, most))
    kept: list[int] = []
    for index, column in enumerate(columns.T):
        rank = len(kept)
        if rank == most:
            break
        spanned = basis[:, :rank]
        shares = column @ spanned
        left = column - spanned @ shares
        left -= spanned @ (left @ spanned)  # a second pass restores orthogonality
        multiples = inverse[:rank, :rank] @ shares
        size = np.linalg.norm(left)
        if size > noise[index] + np.abs(multiples) @ noise[kept]:
            basis[:, rank] = left / size
            inverse[:rank, rank], inverse[rank, rank] = -multiples / size, 1 / size
            kept.append(index)
    rank = len(kept)
    dropped = np.setdiff1d(np.arange(count), kept)
    projected = basis[:, :rank].T @ triangle
    square = np.triu(projected[:, kept])
    recipes = np.linalg.solve(square, projected[:, dropped])
    recipes[np.abs(recipes) * norms[kept, None] < 1e-9 * norms[dropped]] = 0
    reduced = np.column_stack([square, projected[:, -1]])
    return Independence(np.array(kept, dtype=np.int64), dropped, recipes, reduced)


def least_squares(problem: Problem, factor: Factor, standardize: bool = False) -> tuple[Floats, Independence]:
    """Weights on the working columns that minimize the SSE of this factor's rows.

    Where many do, these are the smallest, which ridge tends to as α → 0. A polynomial instead gives no
    weight to the powers that add nothing.
    """
    found = independence(factor, problem.model.intercept)
    weights = np.zeros(len(problem.terms))
    square, target = found.triangle[:, :-1], found.triangle[:, -1]
    solution = np.linalg.solve(square, target)
    # A weight that is zero on paper comes out as rounding noise, which would be shown as 3×10⁻¹⁷.
    floor = 16 * EPSILON * _lengths(factor.triangle[:, -1]) / _lengths(square)
    solution[np.abs(solution) < np.maximum(found.noise, floor)] = 0
    weights[found.kept] = solution
    if len(found.dropped) and not problem.terms.polynomial and (involved := found.recipes.any(axis=1)).any():
        sharing = np.concatenate([found.kept[involved], found.dropped])
        scales = problem.scale(factor, standardize).scales[sharing]
        equations = np.hstack([np.eye(int(involved.sum())), found.recipes[involved]]) / scales
        q, r = np.linalg.qr(equations.T)
        weights[sharing] = q @ np.linalg.solve(r.T, solution[involved]) / scales
    return weights, found


def describe_redundancy(problem: Problem, found: Independence) -> str | None:
    """Why the weights are not unique, or None when they are."""
    if not len(found.dropped):
        return None
    names = [f"“{name}”" for name in problem.terms.names]
    unknowns = len(names) + problem.model.intercept
    if problem.n < unknowns:
        return (
            f"{count_of(problem.n, 'row')} cannot settle {unknowns:,} parameters, so the weights are not "
            "unique: many choices fit equally well. Add rows, use fewer terms or add a penalty."
        )
    first = int(found.dropped[0])
    partners = [names[index] for index in found.kept[found.recipes[:, 0] != 0]]
    if partners:
        cause = f"{names[first]} can be worked out from {listed(partners)}"
    elif (term := problem.terms.all[first]).power > 1:
        cause = f"With so few different values of “{term.feature}”, {names[first]} repeats the lower powers"
    else:
        cause = f"{names[first]} is the same in every row"
    others = len(found.dropped) - 1
    more = f" The same goes for {count_of(others, 'other term')}." if others else ""
    return f"{cause}, so it adds nothing and the weights are not unique.{more}"
