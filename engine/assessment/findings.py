"""One diagnosis, in order: a row that drives the pattern, the shape, the spread, and the rest.

Each fault spoils the later tests, so a test that fails is run again with the earlier faults fixed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.driving_rows import DrivingRows, driving_rows
from engine.assessment.errors import Errors, errors_of
from engine.assessment.funnel import spread_test
from engine.assessment.refitting import sampled, unpenalized
from engine.assessment.shape import ShapeSearch, search_shape
from engine.assessment.statistics import Outcome, breusch_pagan, serial_correlation, shapiro_wilk
from engine.assessment.trials import trials, with_trial
from engine.assessment.verdicts import (
    FEWEST_IN_ORDER,
    FEWEST_SPARE_ROWS,
    SEVERITY,
    Assumption,
    Verdict,
    is_clear,
    is_trouble,
    judge,
)
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.numbers import count_of

_SORTED = 0.85  # the share of steps that go one way, which allows for sorting within groups
_CLOCK = 0.8  # the same, for a column that follows time


@dataclass(frozen=True)
class Finding:
    """The test of one assumption. `cause` is an earlier fault that explains what it found, or could."""

    outcome: Outcome | None
    verdict: Verdict
    cause: Assumption | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Findings:
    """What the tests found in a fit. They read `tested`: least squares, without any driving `rows`.

    `obstacle` says why no pattern in the residuals could mean anything.
    """

    tested: Fit
    obstacle: str
    two_values: bool
    sorted_by_target: bool
    rows: DrivingRows | None
    shape: ShapeSearch
    independence: Finding
    normality: Finding
    spread: Finding


def cannot_tell(errors: Errors) -> str:
    """Why no pattern in these residuals could mean anything, or else nothing."""
    fit, rows = errors.fit, count_of(errors.fit.n, "row")
    if errors.perfect and errors.degrees_of_freedom == 0:
        return f"With {rows}, least squares on these terms cannot miss, so there are no residuals to test."
    if errors.perfect:
        return "The fit is perfect: every residual is zero, so there is no pattern to read."
    if errors.degrees_of_freedom < FEWEST_SPARE_ROWS:
        needed = max(errors.basis.size, len(fit.weights)) + FEWEST_SPARE_ROWS
        return (
            f"With only {rows}, chance alone makes patterns. This model needs at least {needed:,} for a test."
        )
    return ""


@derived()
def findings(fit: Fit) -> Findings:
    fit = unpenalized(fit)
    y = fit.problem.y
    two_values = fit.n >= FEWEST_SPARE_ROWS and y.min() < y.max() and np.isin(y, (y.min(), y.max())).all()
    rows = None if two_values or cannot_tell(errors_of(fit)) else driving_rows(fit)
    tested = rows.rest if rows else fit
    errors = errors_of(tested)
    obstacle, is_sorted = cannot_tell(errors), _sorted_by_target(tested)
    shape = search_shape(sampled(tested))
    if obstacle or two_values:
        independence, normality, spread = (
            Finding(test(errors), "not tested") for test in (serial_correlation, shapiro_wilk, breusch_pagan)
        )
    else:
        independence, normality, spread = _after_shape(tested, shape, is_sorted)
    return Findings(
        tested=tested,
        obstacle=obstacle,
        two_values=bool(two_values),
        sorted_by_target=is_sorted,
        rows=rows,
        shape=shape,
        independence=independence,
        normality=normality,
        spread=spread,
    )


def _after_shape(fit: Fit, shape: ShapeSearch, is_sorted: bool) -> tuple[Finding, Finding, Finding]:
    bent = shape.strongest is not None and is_clear("linearity", shape.strongest.outcome)
    best = trials(fit, "linearity")[:1] if bent else ()
    cause: Assumption | None = "linearity" if bent else None
    fixed = [trial.fit for trial in best]
    spread = _retested("equal variance", spread_test, fit, cause, lambda: fixed)
    if is_trouble(spread.verdict):

        def evened() -> list[Fit]:
            found = trials(fixed[0] if fixed else fit, "equal variance")
            return [trial.fit for trial in found if trial.remedy.kind != "robust"]

        normality = _retested("normality", shapiro_wilk, fit, cause or "equal variance", evened)
    else:
        normality = _retested("normality", shapiro_wilk, fit, cause, lambda: fixed)
    if is_sorted or fit.n < FEWEST_IN_ORDER:
        return Finding(serial_correlation(errors_of(fit)), "not tested"), normality, spread

    def in_order() -> list[Fit]:
        """A sample has lost its neighbours."""
        return fixed if sampled(fit) is fit else [with_trial(fit, trial.remedy) for trial in best]

    return _retested("independence", serial_correlation, fit, cause, in_order), normality, spread


def _retested(
    assumption: Assumption,
    test: Callable[[Errors], Outcome | None],
    fit: Fit,
    cause: Assumption | None,
    fixed: Callable[[], Sequence[Fit]],
) -> Finding:
    """`fixed` gives fits without the earlier fault. With none, a verdict cannot be more than a hint."""
    outcome = test(errors_of(fit))
    verdict = judge(assumption, outcome)
    if cause is None or not is_trouble(verdict):
        return Finding(outcome, verdict)
    again = [judge(assumption, test(errors_of(each))) for each in fixed()]
    if not again:
        return Finding(outcome, "worth a look", cause)
    mildest = min([verdict, *again], key=SEVERITY.__getitem__)
    return Finding(outcome, mildest) if is_trouble(mildest) else Finding(outcome, "not tested", cause)


def _one_way(values: Floats) -> tuple[Floats, Floats]:
    """The sizes of the steps that go the commoner way, and of those that go against it."""
    steps = np.diff(values)
    up, down = steps.compress(steps > 0), -steps.compress(steps < 0)
    return (up, down) if len(up) >= len(down) else (down, up)


def _sorted_by_target(fit: Fit) -> bool:
    """A series that grows is in the order of its target too, but a feature or a date then says so."""
    problem = fit.problem
    along, back = _one_way(problem.y)
    # Where a new group starts, the target jumps back. A series only dips.
    if len(along) < max(2, _SORTED * (len(along) + len(back))) or (back < problem.y.std() / 2).any():
        return False
    dates = [column.name for column in problem.table.columns if column.kind == "date"]
    clocks = {*problem.table.numeric_among(fit.model.features), *dates} - {fit.model.target}
    return not any(len(_one_way(problem.values(name))[0]) >= _CLOCK * fit.n for name in clocks)
