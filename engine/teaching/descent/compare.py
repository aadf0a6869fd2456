"""Runs from one start, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.errors import DataError
from engine.fitting.descent.cost import cost_of
from engine.fitting.descent.plan import METHOD_TITLES, Plan, working_rate
from engine.fitting.descent.stochastic import most_steps
from engine.fitting.problem import Problem
from engine.numbers import count_of, listed, round_down, significant
from engine.teaching.descent.figures import figure
from engine.teaching.descent.track import Track
from engine.teaching.descent.verdict import limit_text, rate_text, steps_text, values_text
from engine.teaching.descent.watch import Watch, watch
from engine.teaching.notation import Notation

MOST_RUNS = 5
_ROUND = 1.05  # times as long as wide
_MOST_ROWS_READ = 50_000  # by stochastic descent, one step for each


@dataclass(frozen=True, eq=False)
class Lane:
    label: str
    watch: Watch
    track: Track


@dataclass(frozen=True, eq=False)
class Race:
    """The clock runs from 0 to `last`.

    With an `epoch`, a tick is one row read, and that many make an epoch. Otherwise a tick is a step.
    """

    lanes: tuple[Lane, ...]
    last: int
    sentence: str
    present: Watch  # the run whose η the slider shows
    epoch: int | None = None

    def readout(self, tick: int) -> str:
        text = "J = " + ",  ".join(_cost_text(lane.track, tick) for lane in self.lanes)
        return f"{tick / self.epoch:.1f} epochs    {text}" if self.epoch else text


def _cost_text(track: Track, tick: int) -> str:
    if track.run.status == "diverged" and tick * track.pace > track.run.steps + 1e-9:
        return "running away"
    return figure(track.run.costs_at(np.array([track.step_at(tick)]))[0])


@dataclass(frozen=True)
class Course:
    """What the runs of a comparison have in common."""

    problem: Problem
    start: tuple[float, ...]
    chosen: tuple[str, str]
    notation: Notation

    def watch(self, plan: Plan) -> Watch:
        return watch(self.problem, plan, self.start, self.chosen, self.notation)


def _race(labels: Sequence[str], watches: Sequence[Watch], sentence: str, present: int = 0) -> Race:
    ground = watches[0].run.cost
    lanes = tuple(
        Lane(label, each, Track(each.run, ground)) for label, each in zip(labels, watches, strict=True)
    )
    return Race(lanes, max(each.run.steps for each in watches), sentence, watches[present])


def compare_rates(course: Course, standardize: bool, rates: Sequence[float], steps: int) -> Race:
    limit = cost_of(course.problem, standardize).limit
    ready = (round_down(limit / 50), significant(limit * 0.4, 1), significant(limit * 0.975, 3))
    watches = [course.watch(Plan(rate, steps, standardize)) for rate in rates[:MOST_RUNS] or ready]
    labels = [f"η = {rate_text(each.run.learning_rate)}: {_manner(each)}" for each in watches]
    ends = [_cost_text(each.track, steps) for each in watches]
    first = watches[0].run
    sentence = (
        f"After {count_of(steps, 'step')} J is {listed(ends, MOST_RUNS)}; its minimum is "
        f"{figure(first.cost.floor)}. Any η above {limit_text(first)} diverges."
    )
    return _race(labels, watches, sentence)


def _manner(each: Watch) -> str:
    share = each.run.learning_rate / each.run.cost.limit
    if share > 1 + 1e-12:
        return "diverging"
    return "overshooting" if share > 0.8 else "about right" if share > 0.1 else "crawling"


def compare_scaling(course: Course) -> Race:
    raw, scaled = (course.watch(Plan(standardize=standardize)) for standardize in (False, True))
    lanes = tuple(
        Lane(
            f"{name}, η = {rate_text(each.run.learning_rate)}: {steps_text(each.run.steps_needed)}",
            each,
            Track(each.run, each.run.cost if raw.terrain else raw.run.cost),
        )
        for name, each in (("Raw", raw), ("Standardized", scaled))
    )
    cost, before, after = scaled.run.cost, raw.run.cost.narrowness, scaled.run.cost.narrowness
    if cost.rank == 1:
        sentence = "This cost curves in one direction only, so standardizing just changes which η works."
    elif after < _ROUND < before:
        sentence = "Standardizing turns the valley into a round bowl."
    else:
        sentence = f"The raw bowl is {_shape(before)}. Standardized, it is {_shape(after)}."
    if scaled.run.status == "converged" and cost.rank == cost.size <= 2:
        sentence += (
            f" In the data's units, both have their minimum at {values_text(scaled.parameters, scaled.run)}."
        )
    return Race(lanes, max(raw.run.steps, scaled.run.steps), sentence, raw)


def _shape(narrowness: float) -> str:
    if narrowness < _ROUND:
        return "round"
    rounded = significant(narrowness, 2)
    times = "over a trillion" if rounded > 1e12 else f"{rounded:,.{int(rounded < 10)}f}"
    return f"{times} times as long as it is wide"


def compare_batches(course: Course, plan: Plan, epochs: int) -> Race:
    """One η for all, and the same rows read where that is affordable. Without a typed η, a safe one."""
    n, cost = course.problem.n, cost_of(course.problem, plan.standardize)
    if n < 3:
        raise DataError("Batch, mini-batch and stochastic descent need at least three rows to differ.")
    plans = [replace(plan, method=method) for method in ("batch", "mini-batch", "stochastic")]
    for each in plans:
        each.check()
    sizes = [each.rows_per_step(n) for each in plans]
    rate = plan.learning_rate or working_rate(cost, 1)
    epochs = min(max(epochs, 1), min(_MOST_ROWS_READ, most_steps(cost, 1)) // n)
    counts = [epochs * -(-n // size) or 1000 for size in sizes]
    watches = [
        course.watch(replace(each, learning_rate=rate, steps=count))
        for each, count in zip(plans, counts, strict=True)
    ]
    lanes = tuple(
        Lane(
            f"{METHOD_TITLES[each.method]} ({count_of(size, 'row')})"
            + (": diverged" if seen.run.status == "diverged" else ""),
            seen,
            Track(seen.run, cost, count / counts[-1]),
        )
        for each, size, count, seen in zip(plans, sizes, counts, watches, strict=True)
    )
    if epochs:
        steps = listed([f"{count:,}" for count in counts])
        work = f"In {count_of(epochs, 'epoch')} they take {steps} steps"
    else:
        work = f"In {counts[0]:,} steps they read {listed([f'{counts[0] * size:,}' for size in sizes])} rows"
    sentence = (
        f"{work}, all with η = {rate_text(rate)}. Smaller batches give cheaper steps and a noisier path."
    )
    return Race(lanes, counts[-1], sentence, watches[-1], n if epochs else None)


def compare_own(course: Course, kept: Sequence[Plan], present: Plan) -> Race:
    """The runs that were kept, and the one that the controls describe."""
    plans = list(dict.fromkeys([*kept[: MOST_RUNS - 1], present]))
    watches = [course.watch(plan) for plan in plans]
    labels = []
    for plan, each in zip(plans, watches, strict=True):
        words = [f"η = {rate_text(each.run.learning_rate)}"]
        words += ["standardized"] * plan.standardize + [plan.method] * (plan.method != "batch")
        labels.append(f"{', '.join(words)}: {each.verdict.brief}")
    done = [each.run for each in watches if each.run.status == "converged"]
    if len(plans) == 1:
        sentence = "Press “Keep this run”, then change η, the method or the scaling to compare."
    elif not done:
        sentence = "None of these runs converges in the steps it was given."
    else:
        best = min(done, key=lambda run: run.steps_needed or 0)
        quickest = f"η = {rate_text(best.learning_rate)}" + (
            ", standardized," if best.cost.standardized else ""
        )
        sentence = f"The run with {quickest} converges first, in {steps_text(best.steps_needed)}."
    return _race(labels, watches, sentence, plans.index(present))
