"""Two weights, the ellipses of their SSE, and the circle and the diamond that those touch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engine.arrays import Floats
from engine.data.splits import Split
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.bowl import Bowl
from engine.fitting.lasso import LassoPath, lasso_paths
from engine.fitting.model import Model, Penalty
from engine.fitting.penalized import Path
from engine.fitting.problem import Problem, Scaled, problem_of
from engine.fitting.ridge import RidgePath
from engine.numbers import format_number, significant
from engine.teaching.notation import Notation
from engine.teaching.regularization.arithmetic import PENALTY_TITLES, equivalent_text, objective_text
from engine.teaching.regularization.dial import Dial, alpha_text, dial_of
from engine.teaching.regularization.weights import weight_name


@dataclass(frozen=True, eq=False)
class Refit:
    """The model's rows and scaling with two of its terms. A `trail` is the solution at every α."""

    names: tuple[str, str]
    bowl: Bowl
    heights: Floats
    paths: dict[Penalty, Path]
    trails: dict[Penalty, Floats]
    reach: Floats  # two opposite corners of what is worth seeing


@dataclass(frozen=True, eq=False)
class Touch:
    """`region` outlines the weights that are no larger than the solution; `ellipse` those with its SSE."""

    penalty: Penalty
    title: str
    objective: str
    weights: Floats
    label: str
    region: Floats
    ellipse: Floats


@dataclass(frozen=True, eq=False)
class Geometry:
    """The model's own penalty has the model's α. The other has the α that gives the same SSE."""

    dial: Dial
    terms: list[str]
    refit: Refit
    axis_names: tuple[str, str]
    touches: tuple[Touch, ...]
    sentence: str
    equivalent: str
    plain_example: bool


def geometry(
    table: Table, model: Model, split: Split | None, pair: Sequence[str], notation: Notation
) -> Geometry:
    problem = problem_of(table, model, split)
    borrowed = len(problem.terms) == 1
    if borrowed:  # a lone feature's square is the second term
        problem = problem_of(table, replace(model, degree=2), split)
    dial = dial_of(problem, model)
    model = dial.model
    assert model.penalty
    refit = _refit(problem, model.standardized, tuple(pair))
    own = _solution(refit, model.penalty, min(model.course_alpha(problem.n), 1e300))
    touches = []
    for penalty in PENALTY_TITLES:
        unit = replace(model, penalty=penalty, alpha=1.0)
        alpha, weights = model.alpha, own
        if penalty != model.penalty:
            multiple = unit.course_alpha(problem.n)
            alpha = significant(_alpha_as_good(refit, penalty, own) / multiple, 4) if alpha else 0.0
            weights = _solution(refit, penalty, alpha * multiple)
        title = f"{PENALTY_TITLES[penalty]}, {alpha_text(alpha) if alpha < math.inf else 'α → ∞'}"
        touches.append(_touch(refit, penalty, weights, title, objective_text(unit, notation)))
    kind = weight_name(model)
    return Geometry(
        dial,
        problem.terms.names,
        refit,
        (f"{kind} of {refit.names[0]}", f"{kind} of {refit.names[1]}"),
        tuple(touches),
        dial.invitation if dial.preview else _sentence(refit, touches[1], model.alpha),
        "" if dial.preview else equivalent_text(model, problem.n),
        borrowed,
    )


@lru_cache(maxsize=2)
def _refit(problem: Problem, standardize: bool, pair: tuple[str, ...]) -> Refit:
    whole, names = problem.scaled(standardize), problem.terms.names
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
    trail = ridge.weights(np.geomspace(squares[-1] / 1e3, squares[0] * 1e3, 80))
    rise = float(bowl.height(0.0, 0.0)) - bowl.floor
    reach = 0.4 * bottom + np.abs(bottom).sum() * np.array([[-0.9], [0.9]])
    return Refit(
        (names[chosen[0]], names[chosen[1]]),
        bowl,
        bowl.floor + rise * np.linspace(0.25, 1.5, 6) ** 2,
        {"ridge": ridge, "lasso": lasso},
        {"ridge": trail, "lasso": lasso.weights(lasso.kinks)},
        reach,
    )


def _telling_pair(scaled: Scaled, chosen: list[int]) -> list[int]:
    """The strongest term, and a weaker one unlike it, so that the corner is reached in plain view."""
    norms = np.linalg.norm(scaled.matrix, axis=0)
    columns = scaled.matrix / np.where(norms > 0, norms, 1.0)
    pulls = scaled.target @ columns
    first = chosen[0] if chosen else int(np.argmax(np.abs(pulls) - (norms == 0)))
    likeness = columns[:, first] @ columns
    share = np.abs(pulls - likeness * pulls[first]) / (abs(pulls[first]) or 1.0)
    flaws = np.minimum(np.abs(share - 0.35), 1) + likeness**2 / 2 + 2 * (norms == 0)
    flaws[first] = np.inf
    return [first, int(flaws.argmin())]


def _solution(refit: Refit, penalty: Penalty, alpha: float) -> Floats:
    if alpha == math.inf:
        return np.zeros(2)
    return refit.paths[penalty].weights(np.array([alpha]))[0] if alpha else refit.bowl.bottom


def _alpha_as_good(refit: Refit, penalty: Penalty, weights: Floats) -> float:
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


def _touch(refit: Refit, penalty: Penalty, weights: Floats, title: str, objective: str) -> Touch:
    angles = np.linspace(0, 2 * np.pi, 73 if penalty == "ridge" else 5)
    radius = math.hypot(*weights) if penalty == "ridge" else float(np.abs(weights).sum())
    region = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    ellipse = refit.bowl.contour(
        float(refit.bowl.height(*weights)), 9 * float(np.abs(refit.reach).max()), 120
    )
    label = f"solution ({format_number(float(weights[0]))}, {format_number(float(weights[1]))})"
    return Touch(penalty, title, objective, weights, label, region, ellipse)


def _sentence(refit: Refit, lasso: Touch, alpha: float) -> str:
    if alpha == 0:
        return "At α = 0 both shapes reach the bottom of the bowl, which is least squares."
    zeros = [name for name, weight in zip(refit.names, lasso.weights, strict=True) if weight == 0]
    if len(zeros) == 2:
        return "The diamond has shrunk to a point: both weights are exactly zero."
    opening = "Both are refits on two terms, with equal SSE. The ellipse meets the diamond"
    if zeros:
        return f"{opening} at a corner, so “{zeros[0]}” gets exactly 0."
    return f"{opening} on an edge. Try a larger α."
