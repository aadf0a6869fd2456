"""Descent beside least squares: one objective, two ways to its minimum."""

from dataclasses import replace

import numpy as np

from engine.document.document import Document
from engine.fitting.descent.cost import without_noise
from engine.numbers import count_of, format_number, significant, superscript
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.watch import WatchPage, watch_page
from engine.working.digits import figure
from engine.working.notation import Notation
from engine.working.steps import WorkedColumn, WorkedTable

_MOST_NAMED = 5
_LEADING = 6  # parameters; more than this would push the cost and the work out of sight


def _roughly(count: float) -> str:
    rounded = significant(count, 2)
    power = len(str(int(rounded))) - 1
    return f"{int(rounded):,}" if rounded < 1e7 else f"{rounded / 10**power:g}×10{superscript(power)}"


def _gap(value: float) -> str:
    return figure(value if abs(value) >= 1e-3 else significant(value, 1))


def versus_table(drawn_run: DrawnRun, step: int) -> WorkedTable:
    """Descent multiplies twice a cell in each pass. Least squares forms XᵀX and solves it."""
    run, cost, steps = drawn_run.run, drawn_run.run.cost, np.array([step])
    found, best = run.parameters_at(steps)[0], np.append(cost.fit.weights, cost.fit.intercept)[: cost.size]
    gaps = without_noise(found - best, 5 * np.abs(best))
    answers = [
        (drawn_run.parameters.title(index), figure(ours), figure(theirs), _gap(gap))
        for index, (ours, theirs, gap) in enumerate(np.column_stack([found, best, gaps]).tolist())
    ]
    n, size, passes = cost.problem.n, cost.size, step / run.steps_per_epoch
    totals = [
        ("cost J", figure(run.costs_at(steps)[0]), figure(cost.floor), _gap(run.gaps(steps)[0])),
        ("passes", f"{int(passes):,}" if passes.is_integer() else format_number(passes), "1", ""),
        (
            "multiplies",
            _roughly(2 * n * size * passes),
            _roughly(n * size * (size + 3) / 2 + size**3 / 3),
            "",
        ),
    ]
    lines = answers + totals if size <= _LEADING else totals + answers
    headings = ("", "descent", "least squares", "gap")
    return WorkedTable(tuple(map(WorkedColumn, headings, zip(*lines, strict=True))))


def versus_sentence(drawn_run: DrawnRun) -> str:
    run = drawn_run.run
    if run.status != "converged" or not run.steps_needed:
        return drawn_run.verdict.sentence
    goal = "the same answer" if run.cost.rank == run.cost.size else "the same cost"
    return (
        f"Both minimize the same J. Descent reaches {goal} in {count_of(run.steps_needed, 'step')}; "
        "least squares solves for it in one pass over the rows."
    )


def weight_bars(drawn_run: DrawnRun, most: int) -> dict[int, tuple[str, str]]:
    """The weights that have furthest to go, by index, with their names and the rule's symbols."""
    run, names = drawn_run.run, drawn_run.parameters
    distances = np.abs(run.minimum - run.start)[: run.cost.terms]
    furthest = sorted(np.argsort(-distances, kind="stable")[:most].tolist())
    return {index: (names.meaning(index), names.descended(index).text) for index in furthest}


def named_weights(drawn_run: DrawnRun) -> dict[int, str]:
    """The parameters that get a label, by index: the largest weights, or both of a straight line's."""
    cost, names = drawn_run.run.cost, drawn_run.parameters
    if cost.terms == 1:
        return {index: names.reported(index).text for index in range(cost.size)}
    largest = sorted(np.argsort(-np.abs(cost.fit.weights), kind="stable")[:_MOST_NAMED].tolist())
    return {index: names.meaning(index) for index in largest}


def versus_page(document: Document, notation: Notation) -> WatchPage:
    page = watch_page(document, notation)
    return replace(page, notes=page.drawn_run.notes(document.model, contours=False))
