"""Runs from one start, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.document.document import Document
from engine.document.settings.descent import DescentSettings, Pair
from engine.errors import DataError
from engine.fitting.descent.cost import cost_of
from engine.fitting.descent.plan import METHOD_TITLES, Plan, working_rate
from engine.fitting.descent.stochastic import most_steps
from engine.numbers import count_of, listed, round_down, significant, superscript
from engine.tabs.descent.drawn_run import DrawnRun, ScalingNote, SharedStart, scaling_note, shared_start
from engine.tabs.descent.moving_line import MovingLine, moving_line
from engine.tabs.descent.path import DescentPath
from engine.tabs.descent.verdict import limit_text, rate_text, steps_text, values_text
from engine.working.digits import figure
from engine.working.notation import Notation

MOST_RUNS = 5
_LONG = 1e7
_ROUND = 1.05  # times as long as wide
_MOST_ROWS_READ = 50_000  # by stochastic descent, one step for each


@dataclass(frozen=True, eq=False)
class ComparedRun:
    """One run of a comparison, with its label."""

    label: str
    drawn_run: DrawnRun
    descent_path: DescentPath

    def label_at(self, ended: bool) -> str:
        """How a run went follows the colon, and is kept back until the end."""
        return self.label if ended else self.label.partition(": ")[0]


@dataclass(frozen=True, eq=False)
class RunComparison:
    """Several runs on one clock.

    The clock runs from 0 to `last`.
    With an `epoch`, a tick is one row read, and that many make an epoch. Otherwise a tick is a step.
    """

    compared: tuple[ComparedRun, ...]
    last: int
    sentence: str
    present: DrawnRun  # the run whose η the slider shows
    epoch: int | None = None

    def readout(self, tick: int) -> str:
        text = "J = " + ",  ".join(_cost_text(entry.descent_path, tick) for entry in self.compared)
        return f"{text}    {tick / self.epoch:.1f} epochs" if self.epoch else text


def _cost_text(descent_path: DescentPath, tick: int) -> str:
    if descent_path.run.status == "diverged" and tick * descent_path.pace > descent_path.run.steps + 1e-9:
        return "running away"
    return _brief(descent_path.run.costs_at(np.array([descent_path.step_at(tick)]))[0])


def _brief(cost: float) -> str:
    """Several costs share one line, where ten digits each can be neither compared nor fitted in."""
    if not _LONG <= cost < np.inf:
        return figure(cost)
    digits, power = f"{cost:.3e}".split("e")
    return f"{digits}×10{superscript(int(power))}"


def _side_by_side(
    labels: Sequence[str], drawn_runs: Sequence[DrawnRun], sentence: str, present: int = 0
) -> RunComparison:
    units = drawn_runs[0].run.cost
    compared = tuple(
        ComparedRun(label, each, DescentPath(each.run, units))
        for label, each in zip(labels, drawn_runs, strict=True)
    )
    return RunComparison(compared, max(each.run.steps for each in drawn_runs), sentence, drawn_runs[present])


def compare_rates(
    shared: SharedStart, standardize: bool, rates: Sequence[float], steps: int, decorrelate: bool = False
) -> RunComparison:
    limit = cost_of(shared.problem, standardize, decorrelate).limit
    ready = (round_down(limit / 50), significant(limit * 0.4, 1), significant(limit * 0.975, 3))
    drawn_runs = [
        shared.drawn_run(Plan(rate, steps, standardize, decorrelate=decorrelate))
        for rate in rates[:MOST_RUNS] or ready
    ]
    labels = [f"η = {rate_text(each.run.learning_rate)}: {_manner(each)}" for each in drawn_runs]
    ends = [_cost_text(each.descent_path, steps) for each in drawn_runs]
    first = drawn_runs[0].run
    sentence = (
        f"After {count_of(steps, 'step')} J is {listed(ends, MOST_RUNS)}; its minimum is "
        f"{_brief(first.cost.floor)}. Any η above {limit_text(first)} diverges."
    )
    return _side_by_side(labels, drawn_runs, sentence)


def _manner(each: DrawnRun) -> str:
    share = each.run.learning_rate / each.run.cost.limit
    if share > 1 + 1e-12:
        return "diverging"
    return "overshooting" if share > 0.8 else "about right" if share > 0.1 else "crawling"


def compare_scaling(shared: SharedStart) -> RunComparison:
    raw, scaled = (shared.drawn_run(Plan(standardize=standardize)) for standardize in (False, True))
    compared = tuple(
        ComparedRun(
            f"{name}, η = {rate_text(each.run.learning_rate)}: {steps_text(each.run.steps_needed)}",
            each,
            DescentPath(each.run, each.run.cost if raw.cost_surface else raw.run.cost),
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
    return RunComparison(compared, max(raw.run.steps, scaled.run.steps), sentence, raw)


def _shape(narrowness: float) -> str:
    if narrowness < _ROUND:
        return "round"
    rounded = significant(narrowness, 2)
    times = "over a trillion" if rounded > 1e12 else f"{rounded:,.{int(rounded < 10)}f}"
    return f"{times} times as long as it is wide"


def compare_batches(shared: SharedStart, plan: Plan, epochs: int) -> RunComparison:
    """One η for all, and the same rows read where that is affordable. Without a typed η, a safe one."""
    n, cost = shared.problem.n, cost_of(shared.problem, plan.standardize, plan.decorrelate)
    if n < 3:
        raise DataError("Batch, mini-batch and stochastic descent need at least three rows to differ.")
    plans = [replace(plan, method=method) for method in ("batch", "mini-batch", "stochastic")]
    for each in plans:
        each.check()
    sizes = [each.rows_per_step(n) for each in plans]
    rate = plan.learning_rate or working_rate(cost, 1)
    asked, epochs = epochs, min(max(epochs, 1), min(_MOST_ROWS_READ, most_steps(cost, 1)) // n)
    counts = [epochs * -(-n // size) or 1000 for size in sizes]
    drawn_runs = [
        shared.drawn_run(replace(each, learning_rate=rate, steps=count))
        for each, count in zip(plans, counts, strict=True)
    ]
    compared = tuple(
        ComparedRun(
            f"{METHOD_TITLES[each.method]} ({count_of(size, 'row')})"
            + (": diverged" if seen.run.status == "diverged" else ""),
            seen,
            DescentPath(seen.run, cost, count / counts[-1]),
        )
        for each, size, count, seen in zip(plans, sizes, counts, drawn_runs, strict=True)
    )
    if epochs:
        span = count_of(epochs, "epoch") + " (the most for this table)" * (epochs < asked)
        amounts, batch = counts, f"takes {count_of(counts[0], 'step')}"
    else:
        span, amounts = f"{counts[0]:,} steps", [counts[0] * size for size in sizes]
        batch = f"reads {amounts[0]:,} rows"
    sentence = (
        f"In {span} with η = {rate_text(rate)}, batch {batch}, mini-batch {amounts[1]:,} and stochastic "
        f"{amounts[2]:,}. Smaller batches give cheaper steps and a noisier path."
    )
    return RunComparison(compared, counts[-1], sentence, drawn_runs[-1], n if epochs else None)


def compare_own(shared: SharedStart, kept: Sequence[Plan], present: Plan) -> RunComparison:
    """The runs that were kept, and the one that the controls describe."""
    plans = list(dict.fromkeys([*kept[: MOST_RUNS - 1], present]))
    drawn_runs = [shared.drawn_run(plan) for plan in plans]
    labels = []
    for plan, each in zip(plans, drawn_runs, strict=True):
        words = [f"η = {rate_text(each.run.learning_rate)}"]
        words += [each.parameters.scaling] * plan.standardize + [plan.method] * (plan.method != "batch")
        labels.append(f"{', '.join(words)}: {each.verdict.brief}")
    done = [each.run for each in drawn_runs if each.run.status == "converged"]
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
    return _side_by_side(labels, drawn_runs, sentence, plans.index(present))


@dataclass(frozen=True, eq=False)
class ComparePage:
    """What the Compare runs view shows."""

    run_comparison: RunComparison
    line: MovingLine | None
    settings: DescentSettings
    notes: str
    scaling: ScalingNote
    plan: Plan  # the run that the controls describe
    pair: Pair


def compare_page(document: Document, notation: Notation) -> ComparePage:
    settings, shared, line = document.settings.descent, shared_start(document, notation), None
    plan, scaling = settings.plan(shared.problem), scaling_note(settings, shared.problem)
    match settings.comparison:
        case "rates":
            run_comparison = compare_rates(
                shared, plan.standardize, settings.rates, settings.rate_steps, plan.decorrelate
            )
        case "scaling":
            run_comparison, scaling = compare_scaling(shared), ScalingNote()
        case "batches":
            run_comparison = compare_batches(shared, plan, settings.epochs)
            line = moving_line(run_comparison.compared[0].drawn_run.run.cost)
        case "own":
            run_comparison = compare_own(shared, settings.runs, plan)
    first = run_comparison.compared[0].drawn_run
    worded = first.parameters.letters.worded
    compared = tuple(replace(each, label=worded(each.label)) for each in run_comparison.compared)
    run_comparison = replace(run_comparison, compared=compared, sentence=worded(run_comparison.sentence))
    usual: Pair = "contours and close-up" if settings.comparison == "batches" else "detail and cost"
    pair = settings.pair or usual
    return ComparePage(run_comparison, line, settings, first.notes(document.model), scaling, plan, pair)
