"""Two weights, the ellipses of their SSE, and the circle and the diamond that those touch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from engine.arrays import Floats
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.bowl import Bowl
from engine.fitting.lasso import LassoPath, lasso_paths
from engine.fitting.model import Model, Penalty
from engine.fitting.penalized import Path
from engine.fitting.problem import Problem, Scaled, problem_of
from engine.fitting.ridge import RidgePath
from engine.numbers import format_number, significant
from engine.tabs.regularization.alpha_range import INVITATION, AlphaRange, alpha_range_of, alpha_text
from engine.tabs.regularization.arithmetic import PENALTY_TITLES, equivalent_text, objective_text
from engine.tabs.regularization.weights import weight_name
from engine.working.notation import Notation


@dataclass(frozen=True, eq=False, kw_only=True)
class TwoTermFit:
    """The model's rows and scaling with two of its terms. A `weight_path` is the solution at every α."""

    names: tuple[str, str]
    bowl: Bowl
    heights: Floats
    paths: dict[Penalty, Path]
    weight_paths: dict[Penalty, Floats]
    reach: Floats  # two opposite corners of what is worth seeing


@dataclass(frozen=True, eq=False, kw_only=True)
class PenalizedSolution:
    """One penalty's solution, where its shape meets an ellipse of SSE.

    `region` outlines the weights that are no larger than the solution; `ellipse` those with its SSE.
    """

    penalty: Penalty
    title: str
    objective: str
    weights: Floats
    label: str
    region: Floats
    ellipse: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class GeometryPage:
    """What the Geometry view shows.

    The model's own penalty has the model's α. The other has the α that gives the same SSE.
    """

    alpha_range: AlphaRange
    terms: list[str]
    refit: TwoTermFit
    axis_names: tuple[str, str]
    solutions: tuple[PenalizedSolution, ...]
    sentence: str
    equivalent: str
    plain_example: bool


def geometry(
    table: Table, model: Model, split: Split | None, pair: Sequence[str], notation: Notation
) -> GeometryPage:
    problem = problem_of(table, model, split)
    borrowed = len(problem.terms) == 1
    if borrowed:  # the bend in a lone feature's square is the second term
        problem = problem_of(table, replace(model, degree=2), split)
    alpha_range = alpha_range_of(problem, model)
    refit = _refit(problem, alpha_range.model.standardized, () if borrowed else tuple(pair), borrowed)
    alpha_range = _at_a_corner(alpha_range, refit, problem.n)
    model = alpha_range.model
    assert model.penalty
    own = _solution(refit, model.penalty, min(model.course_alpha(problem.n), 1e300))
    solutions = []
    for penalty in PENALTY_TITLES:
        unit = replace(model, penalty=penalty, alpha=1.0)
        alpha, weights = model.alpha, own
        if penalty != model.penalty:
            multiple = unit.course_alpha(problem.n)
            alpha = significant(_alpha_as_good(refit, penalty, own) / multiple, 4) if alpha else 0.0
            weights = _solution(refit, penalty, alpha * multiple)
        title = f"{PENALTY_TITLES[penalty]}, {alpha_text(alpha) if alpha < math.inf else 'α → ∞'}"
        solutions.append(_penalized_solution(refit, penalty, weights, title, objective_text(unit, notation)))
    kind = weight_name(model)
    return GeometryPage(
        alpha_range=alpha_range,
        terms=list(refit.names) if borrowed else problem.terms.names,
        refit=refit,
        axis_names=(f"{kind} of {refit.names[0]}", f"{kind} of {refit.names[1]}"),
        solutions=tuple(solutions),
        sentence=_sentence(refit, solutions, model.alpha) + f" {INVITATION}" * alpha_range.preview,
        equivalent="" if alpha_range.preview else equivalent_text(model, problem.n),
        plain_example=borrowed,
    )


def _at_a_corner(alpha_range: AlphaRange, refit: TwoTermFit, n: int) -> AlphaRange:
    """With suggested α at which the lasso has dropped one weight, and ridge plainly has not."""
    path, lasso = refit.paths["lasso"], replace(alpha_range.model, penalty="lasso", alpha=1.0)
    assert isinstance(path, LassoPath)
    none_left = float(path.kinks.max())
    one_left = float(path.kinks.max(where=path.kinks < 0.999 * none_left, initial=0))
    alphas = one_left + np.linspace(0.15, 0.6, 4) * (none_left - one_left)
    ridges = [_alpha_as_good(refit, "ridge", _solution(refit, "lasso", alpha)) for alpha in alphas]
    best = int(np.argmax([np.abs(_solution(refit, "ridge", alpha)).min() for alpha in ridges]))
    suggested: dict[Penalty, float] = {
        "ridge": significant(ridges[best], 2),
        "lasso": significant(float(alphas[best]) / lasso.course_alpha(n), 2),
    }
    model = replace(lasso, alpha=suggested["lasso"]) if alpha_range.preview else alpha_range.model
    return replace(alpha_range, model=model, suggested=suggested)


def _with_bend(whole: Scaled, standardize: bool) -> Scaled:
    """The square without the part that a straight line gives.

    A feature and its plain square are so alike that ridge passes through zero, which hides the lesson.
    """
    line, square = whole.matrix.T
    bend = square - line * (line @ square) / (line @ line or 1.0)
    if np.linalg.norm(bend) <= 1e-9 * np.linalg.norm(square):
        bend = np.zeros_like(bend)
    elif standardize:
        bend *= np.linalg.norm(line) / np.linalg.norm(bend)
    return replace(whole, matrix=np.column_stack([line, bend]))


@derived()
def _refit(problem: Problem, standardize: bool, pair: tuple[str, ...], bend: bool) -> TwoTermFit:
    whole, names = problem.scaled(standardize), problem.terms.names
    if bend and len(names) == 2:
        whole, names = _with_bend(whole, standardize), [names[0], f"the bend in {names[0]}"]
    varying = np.count_nonzero(whole.matrix.any(axis=0))
    if varying < 2 or not whole.target.any():
        raise DataError("This picture needs a target that varies, and two terms that vary.")
    chosen = [names.index(name) for name in dict.fromkeys(pair) if name in names][:2]
    chosen = _telling_pair(whole, chosen) if len(chosen) < 2 else chosen
    scaled = replace(
        whole, matrix=whole.matrix[:, chosen], means=whole.means[chosen], scales=whole.scales[chosen]
    )
    norms = np.linalg.norm(scaled.matrix, axis=0)
    norms[norms == 0] = 1
    bottom = np.linalg.lstsq(scaled.matrix / norms, scaled.target, rcond=1e-11)[0]
    bottom[np.abs(bottom) < 1e-13 * np.linalg.norm(scaled.target)] = 0
    if not bottom.any():
        raise DataError("Least squares gives both of these terms no weight, so there is nothing to shrink.")
    bottom /= norms
    bowl = Bowl(scaled.matrix, bottom, float(np.sum((scaled.matrix @ bottom - scaled.target) ** 2)))
    ridge, (lasso,) = RidgePath(scaled), lasso_paths([scaled], np.zeros(1))
    squares = ridge.svd[0] ** 2
    weight_path = ridge.weights(np.geomspace(squares[-1] / 1e3, squares[0] * 1e3, 80))
    rise = float(bowl.height(0.0, 0.0)) - bowl.floor
    reach = 0.4 * bottom + np.abs(bottom).sum() * np.array([[-0.9], [0.9]])
    return TwoTermFit(
        names=(names[chosen[0]], names[chosen[1]]),
        bowl=bowl,
        heights=bowl.floor + rise * np.linspace(0.25, 1.5, 6) ** 2,
        paths={"ridge": ridge, "lasso": lasso},
        weight_paths={"ridge": weight_path, "lasso": lasso.weights(lasso.kinks)},
        reach=reach,
    )


def _telling_pair(scaled: Scaled, chosen: list[int]) -> list[int]:
    """The strongest term, and a weaker one unlike it, so that the corner is reached in plain view."""
    norms = np.linalg.norm(scaled.matrix, axis=0)
    columns = scaled.matrix / np.where(norms > 0, norms, 1.0)
    pulls = scaled.target @ columns
    first = chosen[0] if chosen else int(np.argmax(np.abs(pulls) - (norms == 0)))
    likeness = columns[:, first] @ columns
    beside = pulls - likeness * pulls[first]
    share = np.abs(beside) / (abs(pulls[first]) or 1.0)
    flaws = np.minimum(np.abs(share - 0.35), 1) + likeness**2 / 2 + 2 * (norms == 0)
    flaws += np.sign(beside) != np.sign(pulls)  # on its way, ridge would take such a weight through zero
    flaws[first] = np.inf
    return [first, int(flaws.argmin())]


def _solution(refit: TwoTermFit, penalty: Penalty, alpha: float) -> Floats:
    if alpha == math.inf:
        return np.zeros(2)
    return refit.paths[penalty].weights(np.array([alpha]))[0] if alpha else refit.bowl.bottom


def _alpha_as_good(refit: TwoTermFit, penalty: Penalty, weights: Floats) -> float:
    """The α at which this penalty has the SSE of these weights. The SSE only rises with α."""
    path, bowl = refit.paths[penalty], refit.bowl
    if not weights.any():
        return float(path.kinks[0]) * 1.001 if isinstance(path, LassoPath) else math.inf
    above = replace(bowl, floor=0.0)
    wanted = float(above.height(*weights))
    top = float(path.kinks[0]) if isinstance(path, LassoPath) else 1e12 * float(path.svd[0][0]) ** 2
    low, high = math.log(top) - 90, math.log(top)
    for _ in range(4):
        places = np.linspace(low, high, 40)
        heights = above.height(*path.weights(np.exp(places)).T)
        index = int(np.clip(np.count_nonzero(heights < wanted), 1, len(places) - 1))
        low, high = places[index - 1], places[index]
    return math.exp(high)


def _penalized_solution(
    refit: TwoTermFit, penalty: Penalty, weights: Floats, title: str, objective: str
) -> PenalizedSolution:
    match penalty:
        case "ridge":
            corners, radius = 72, math.hypot(*weights)
        case "lasso":
            corners, radius = 4, float(np.abs(weights).sum())
        case _:
            assert_never(penalty)
    angles = np.linspace(0, 2 * np.pi, corners + 1)
    region = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    ellipse = refit.bowl.contour(
        float(refit.bowl.height(*weights)), 9 * float(np.abs(refit.reach).max()), 120
    )
    label = f"solution ({format_number(float(weights[0]))}, {format_number(float(weights[1]))})"
    return PenalizedSolution(
        penalty=penalty,
        title=title,
        objective=objective,
        weights=weights,
        label=label,
        region=region,
        ellipse=ellipse,
    )


def _sentence(refit: TwoTermFit, solutions: Sequence[PenalizedSolution], alpha: float) -> str:
    ridge, lasso = solutions
    if alpha == 0:
        return "At α = 0 both shapes reach the bottom of the bowl, which is least squares."
    zeros = [name for name, weight in zip(refit.names, lasso.weights, strict=True) if weight == 0]
    if len(zeros) == 2:
        return "The diamond has shrunk to a point: both weights are exactly zero."
    opening = "Both are refits on two terms, with equal SSE. The ellipse meets the diamond"
    if zeros:
        kept = float(ridge.weights[refit.names.index(zeros[0])])
        circle = f" The circle has no corner: ridge keeps {format_number(kept)}." if kept else ""
        return f"{opening} at a corner, so “{zeros[0]}” gets exactly 0.{circle}"
    return f"{opening} on an edge. Try a larger α."


def geometry_page(document: Document, notation: Notation) -> GeometryPage:
    pair = document.settings.regularization.pair
    return geometry(document.table, document.model, document.split, pair, notation)
