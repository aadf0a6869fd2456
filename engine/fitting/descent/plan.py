"""The choices that make a run, and what they are when nobody has chosen."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

import numpy as np

from engine.arguments import checked_seed, real, whole
from engine.arrays import Floats
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.descent import stochastic
from engine.fitting.descent.batch import BatchDescent
from engine.fitting.descent.cost import Cost, cost_of
from engine.fitting.descent.run import Descent
from engine.fitting.model import Model
from engine.fitting.problem import Problem, problem_of
from engine.numbers import count_of, round_down

Method = Literal["batch", "stochastic", "mini-batch"]
METHOD_TITLES: dict[Method, str] = {"batch": "Batch", "stochastic": "Stochastic", "mini-batch": "Mini-batch"}

MOST_STEPS = 1_000_000
USUAL_STEPS = 20_000  # taken unasked by a run that will not arrive
PATIENT_STEPS = 100_000  # the most that a run may need, and be given unasked


@dataclass(frozen=True)
class Plan:
    """The choices that make a run. None stands for a value that suits the data."""

    learning_rate: float | None = None
    steps: int | None = None
    standardize: bool = False
    method: Method = "batch"
    batch_size: int | None = None
    seed: int = 0
    decorrelate: bool = False  # after standardizing

    def rows_per_step(self, n: int) -> int:
        match self.method:
            case "batch":
                return n
            case "stochastic":
                return 1
            case "mini-batch":
                return min(int(self.batch_size or 0) or min(max(n // 2, 1), round(math.sqrt(n)), 32), n)
            case _:
                assert_never(self.method)

    def check(self) -> None:
        if self.learning_rate is not None and not 0 < real(self.learning_rate) < math.inf:
            raise DataError("The learning rate η must be a number above zero.")
        if self.steps is not None:
            whole(self.steps, 0, MOST_STEPS, "The number of steps")
        if self.method not in METHOD_TITLES:
            raise DataError(f"The method must be “batch”, “stochastic” or “mini-batch”, not “{self.method}”.")
        if self.batch_size is not None:
            whole(self.batch_size, 1, math.inf, "The batch size")
        checked_seed(self.seed)


def working_rate(cost: Cost, rows_per_step: int) -> float:
    """A round learning rate that is safe on this cost."""
    if rows_per_step < cost.problem.n:
        share = 1 / rows_per_step
        return round_down(0.6 / (share * cost.steepest_row + (1 - share) * float(cost.curvatures[0])))
    # A valley needs all the speed it can get. A round bowl would be over in a step, with nothing to see.
    is_valley = cost.narrowness > (10 if cost.standardized else 2)
    return round_down(cost.limit * (0.8 if is_valley else 0.3))


def _enough_steps(cost: Cost, start: Floats, learning_rate: float) -> int:
    """A round number, with some to spare so that the last digits settle."""
    needed = BatchDescent(cost, start, learning_rate, 0).steps_needed
    if needed is None or needed > PATIENT_STEPS:
        return USUAL_STEPS
    return round(1 / round_down(1 / max(1.3 * needed, 10)))


def _run(problem: Problem, plan: Plan, start: tuple[float, ...] = ()) -> Descent:
    """`start` is the weights and then any intercept, in the data's units, or empty for zeros."""
    plan.check()
    cost, size = cost_of(problem, plan.standardize, plan.decorrelate), plan.rows_per_step(problem.n)
    with np.errstate(over="ignore", invalid="ignore"):
        point = cost.point_of(np.array(start)) if start else np.zeros(cost.size)
    rate = float(plan.learning_rate or working_rate(cost, size))
    if size == problem.n:
        steps = _enough_steps(cost, point, rate) if plan.steps is None else int(plan.steps)
        return BatchDescent(cost, point, rate, steps)
    usual = min(max(_enough_steps(cost, point, rate), 100), 2000, stochastic.most_steps(cost, size))
    steps = usual if plan.steps is None else int(plan.steps)
    return stochastic.StochasticDescent(cost, point, rate, steps, size, plan.seed)


run_plan = derived(most=8)(_run)


def descend(
    table: Table,
    model: Model,
    learning_rate: float = 0.1,
    steps: int = 100,
    start: Sequence[float] | None = None,
    *,
    method: Method = "batch",
    batch_size: int | None = None,
    seed: int = 0,
    split: Split | None = None,
) -> Descent:
    """Minimize J = Σ(ŷ − y)² / 2N by gradient descent, leaving out any penalty that the model has.

    `start` is the weights and then the intercept, in the data's units; the default is zeros. The terms are
    standardized only if `model.standardize` is True, and the results are in the data's units either way.
    Stochastic and mini-batch descent draw each epoch's order from `numpy.random.RandomState(seed)`.
    """
    problem = problem_of(table, model, split)
    plan = Plan(learning_rate, steps, model.standardize is True, method, batch_size, seed)
    return _run(problem, plan, () if start is None else _checked_start(problem, start))


def _checked_start(problem: Problem, start: Sequence[float]) -> tuple[float, ...]:
    terms, intercept = len(problem.terms), problem.model.intercept
    values = tuple(map(real, start)) if isinstance(start, Iterable) else ()
    if len(values) != terms + intercept or not all(map(math.isfinite, values)):
        ending = " and then the intercept" if intercept else ""
        raise DataError(f"The start must be {count_of(terms, 'weight')}{ending}, as numbers.")
    return values
