"""How a run ended, and what to do about it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engine.fitting.descent.batch import BatchDescent
from engine.fitting.descent.cost import cost_of
from engine.fitting.descent.plan import USUAL_STEPS, working_rate
from engine.fitting.descent.run import Descent
from engine.numbers import count_of, format_number, listed, significant
from engine.tabs.descent.parameters import Parameters
from engine.working.digits import figure

Kind = Literal["converged", "crawling", "overshooting", "diverged", "out of steps", "hovering"]

_TIMID = 12  # how many times smaller than a working rate η must be to take the blame
_NARROW = 20


@dataclass(frozen=True)
class RunVerdict:
    """A verdict on how a run ended."""

    kind: Kind
    brief: str
    sentence: str

    @property
    def tone(self) -> Literal["good", "warning", "bad"]:
        return "good" if self.kind == "converged" else "bad" if self.kind == "diverged" else "warning"


def rate_text(value: float) -> str:
    """A typed rate keeps its digits, so that one just under the limit does not read as the limit."""
    digits = np.format_float_positional(value, trim="-")
    return digits if len(digits) <= 8 else format_number(value)


def limit_text(run: Descent) -> str:
    """With as many digits as it takes to tell the limit from η."""
    limit, rate = run.cost.limit, run.learning_rate
    close = 1e-9 < abs(rate / limit - 1) < 5e-3
    return rate_text(significant(limit, 6)) if close else format_number(significant(limit, 12))


def steps_text(needed: int | None) -> str:
    if needed is None:
        return "over a trillion steps"
    if needed < 100_000:
        return count_of(needed, "step")
    return f"about {int(significant(needed, 2)):,} steps"


def values_text(parameters: Parameters, run: Descent) -> str:
    """A run's minimum, in the data's units if that is short to say."""
    values = run.cost.in_data_units(run.minimum).tolist()
    if len(values) > 2:
        return f"J = {figure(run.cost.floor)}"
    return listed([f"{parameters.reported(i).text} = {figure(value)}" for i, value in enumerate(values)])


def judge(run: Descent, parameters: Parameters) -> RunVerdict:
    verdict = _judged(run, parameters)
    return replace(verdict, sentence=parameters.letters.worded(verdict.sentence))


def _judged(run: Descent, parameters: Parameters) -> RunVerdict:
    rate, better = f"η = {rate_text(run.learning_rate)}", working_rate(run.cost, run.batch_size)
    advice = f"Try η = {rate_text(better)}." if better != run.learning_rate else "Try a smaller η."
    timid = run.learning_rate * _TIMID < better
    batch = isinstance(run, BatchDescent)
    bounces = isinstance(run, BatchDescent) and run.bounces
    if run.status == "diverged":
        cause = f"above the limit of {limit_text(run)}" if batch else "too large for these rows"
        brief = f"diverged at step {run.diverged_at:,}"
        why = f"{rate} is {cause}, so every step overshoots further. Stopped at step {run.steps:,}."
        return RunVerdict("diverged", brief, f"{brief.capitalize()}: {why} {advice}")
    if run.status == "converged":
        manner = " It crawled, since η is small." if timid else ""
        if bounces and run.learning_rate > 0.8 * run.cost.limit:
            manner = " It overshot all the way: η is near the limit."
        return _converged(run, parameters, rate, manner)

    def unfinished(kind: Kind, why: str) -> RunVerdict:
        return RunVerdict(kind, kind, f"Unfinished, {kind}: {why}")

    if batch and run.learning_rate > run.cost.limit * (1 - 1e-12):
        place = "above" if run.learning_rate > run.cost.limit * (1 + 1e-12) else "right at"
        return unfinished(
            "overshooting",
            f"{rate} is {place} the limit of {limit_text(run)}, so it will never settle. {advice}",
        )
    if bounces:
        return unfinished(
            "overshooting",
            f"{rate} jumps past the minimum each time, and needs {steps_text(run.steps_needed)}. {advice}",
        )
    steady = run if batch else BatchDescent(run.cost, run.start, run.learning_rate, run.steps)
    if not batch:
        late = float(run.gaps(np.arange(run.steps * 4 // 5, run.steps + 1)).mean())
        if late > max(run.start_gap, run.cost.floor):
            return unfinished(
                "overshooting", f"{rate} lets a few rows throw it far from the minimum. {advice}"
            )
        if late > 4 * steady.gaps(np.array([steady.steps * 4 // 5]))[0]:
            return unfinished(
                "hovering",
                f"with {rate} each batch pulls its own way, so it wanders near the minimum. "
                "A smaller η or larger batches calm it.",
            )
    needed = steady.steps_needed
    need = f"needs {steps_text(needed)}" if batch else "needs many more steps"
    if timid:
        return unfinished("crawling", f"{rate} is too small, and {need}. {advice}")
    if run.cost.narrowness > _NARROW and (needed is None or needed > max(USUAL_STEPS, 5 * run.steps)):
        helps = cost_of(run.cost.problem, True, False).narrowness < run.cost.narrowness / 3
        cure = "Standardize to widen it." if helps else "The terms are too alike for descent."
        return unfinished("crawling", f"the valley is so narrow that {rate} {need}. {cure}")
    cost, floor = figure(run.costs_at(np.array([run.steps]))[0]), figure(run.cost.floor)
    state = f"J is {cost} and its minimum is {floor}" if cost != floor else "the weights are still moving"
    return unfinished("out of steps", f"after {count_of(run.steps, 'step')} {state}. With {rate} it {need}.")


def _converged(run: Descent, parameters: Parameters, rate: str, manner: str) -> RunVerdict:
    if not run.steps_needed:
        return RunVerdict("converged", "started at the minimum", "Converged: the start is already a minimum.")
    brief = f"converged in {count_of(run.steps_needed, 'step')}"
    same = "the least squares answer" if run.cost.size <= 2 else "the least squares minimum"
    if run.cost.rank < run.cost.size:
        same = "at the minimum nearest the start"
    return RunVerdict(
        "converged",
        brief,
        f"{brief.capitalize()} with {rate} to {values_text(parameters, run)}, {same}.{manner}",
    )
