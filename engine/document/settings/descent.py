from dataclasses import dataclass, replace
from typing import Literal

from engine.fitting.descent.plan import Method, Plan
from engine.fitting.descent.scaling import arriving_plan
from engine.fitting.problem import Problem

Companion = Literal["line", "cost", "arithmetic", "steps", "weights"]
Comparison = Literal["rates", "scaling", "batches", "own"]
# The detail is the parabola when comparing rates, and the rows when comparing batches.
Pair = Literal["detail and cost", "detail and contours", "contours and cost", "contours and close-up"]


@dataclass(frozen=True)
class DescentSettings:
    """The Gradient descent tab's choices."""

    # The run. The start is in the data's units.
    learning_rate: float | None = None  # None: one that works on this data
    start_weights: tuple[float, ...] = ()
    start_intercept: float = 0.0
    steps: int | None = None  # None: enough to converge, if that is within reach
    standardize: bool | None = None  # None: only where the raw run would crawl
    method: Method = "batch"
    batch_size: int | None = None
    seed: int = 0

    # The pictures
    companion: Companion = "line"
    line_by_line: bool = False  # of the arithmetic
    contours: bool | None = None  # with several weights; None: only where they show something
    surface: bool = False
    stretch: bool | None = None  # None: only where one scale would flatten the path
    log_cost: bool = False
    across: str = ""  # a term's name, or "(intercept)"
    up: str = ""
    ahead: bool = False  # show the path still to come, faintly
    one_at_a_time: bool = False  # also work out the intercept from the new weights
    speed: float = 1.0

    # Comparing runs
    comparison: Comparison = "rates"
    rates: tuple[float, ...] = ()  # none: too small, about right and too large for this data
    rate_steps: int = 20
    pair: Pair | None = None  # None: the panels that suit the comparison
    epochs: int = 10
    runs: tuple[Plan, ...] = ()

    def plan(self, problem: Problem) -> Plan:
        terms = arriving_plan(problem) if self.standardize is None else Plan(standardize=self.standardize)
        return replace(
            terms,
            learning_rate=self.learning_rate,
            steps=self.steps,
            method=self.method,
            batch_size=self.batch_size,
            seed=self.seed,
        )

    def start(self, problem: Problem) -> tuple[float, ...]:
        """The weights and then any intercept. Weights that were meant for other terms give way to zeros."""
        terms = len(problem.terms)
        weights = self.start_weights if len(self.start_weights) == terms else (0.0,) * terms
        return (*weights, self.start_intercept)[: terms + problem.model.intercept]

    def starting_at(self, start: tuple[float, ...], terms: int) -> "DescentSettings":
        intercept = start[terms] if len(start) > terms else self.start_intercept
        return replace(self, start_weights=start[:terms], start_intercept=intercept)
