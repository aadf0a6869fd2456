"""Each remedy that could suit a fault is fitted, and only those that lessen the fault are kept."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.assessment.errors import errors_of
from engine.assessment.funnel import spread_test
from engine.assessment.refitting import sampled
from engine.assessment.remedies import Remedy, can_log, next_powers
from engine.assessment.shape import MissingTerm, search_shape
from engine.assessment.statistics import Outcome, shapiro_wilk
from engine.assessment.verdicts import Assumption, is_trouble, judge
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.fit import Fit, fit_problem
from engine.fitting.folds import Folds, Scheme
from engine.fitting.problem import Problem
from engine.fitting.validation import validate

MOST_REMEDIES = 3
_LESSENED = 0.7  # the share of a fault that a remedy may leave
_HIGHEST_POWER = 6  # beyond it a polynomial is no way to follow a bend
_SKEWED = 5  # a feature's largest value over its median, from which its log is tried beside the target's
# Differences in `_misfit`.
_CHANGE_OF_UNITS = 0.25  # a log target is harder to read, so it must do this much better to come first
_FAR_WORSE = 0.6
_RIDGE_ALPHAS = (0.0, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4)


@dataclass(frozen=True, eq=False)
class Trial:
    """A remedy that helped, and the `fit` with it. It `cures` if it leaves no fault of that kind."""

    remedy: Remedy
    fit: Fit
    cures: bool


def with_trial(fit: Fit, remedy: Remedy) -> Fit:
    table, model = remedy.applied(fit.problem.table, fit.model)
    return fit_problem(Problem(table, model, fit.problem.split), model)


@derived(most=4)
def trials(fit: Fit, assumption: Assumption) -> tuple[Trial, ...]:
    """For a least squares fit with this fault, the best first. A large table is tried on a sample."""
    match assumption:
        case "linearity":
            found = _for_shape(fit)
        case "equal variance":
            found = _for_spread(fit)
        case "normality":
            found = _for_bell(fit)
        case "multicollinearity":
            found = _for_overlap(sampled(fit))
        case "independence":
            found = []
    return tuple(found)


def _fits(fit: Fit, remedies: Iterable[Remedy]) -> Iterator[tuple[Remedy, Fit]]:
    for remedy in remedies:
        try:
            after = with_trial(sampled(fit), remedy)
        except DataError:
            continue
        # Raw powers of a number far from zero, such as a year, can be too alike to tell apart.
        lost = remedy.kind == "power" and after.rank < sampled(fit).rank + len(remedy.powers)
        if errors_of(after).degrees_of_freedom > 0 and not lost:
            yield remedy, after


def _target_logs(fit: Fit, bent: tuple[str, ...] = ()) -> Iterator[Remedy]:
    table, model, sample = fit.problem.table, fit.model, sampled(fit).problem
    if not can_log(table, model, model.target):
        return
    yield Remedy("log")
    features = tuple(
        name
        for name in table.numeric_among(model.features)
        if name in bent or sample.values(name).max() > _SKEWED * np.median(sample.values(name))
        if can_log(table, model, name)
    )
    if features:
        yield Remedy("logs", features)


def _misfit(fit: Fit, logged: bool = False) -> float:
    """BIC for each row, in the units of the first target, so that y and log y can be compared."""
    errors, weights = errors_of(fit), fit.problem.row_weights
    if errors.perfect:
        return -1e4
    misfit = math.log(errors.mean_square) + errors.basis.size * math.log(fit.n) / fit.n
    misfit -= 0.0 if weights is None else float(np.log(weights).mean())
    return misfit + 2 * float(fit.problem.y.mean()) * logged


def _for_shape(fit: Fit) -> list[Trial]:
    table, model, sample = fit.problem.table, fit.model, sampled(fit)
    if (fault := search_shape(sample).strongest) is None:
        return []
    if fault.kind != "curve":
        aimed = _lessening(fit, fault, [Remedy(fault.kind, fault.features)], exact=True)
        return aimed + (_lessening(fit, fault, _target_logs(fit)) if fault.features else [])
    (feature,), found = fault.features, list[Trial]()
    for count in (1, 2):
        powers = next_powers(table, model, feature, count)
        helped = found and search_shape(found[0].fit, fault.features).verdict != "violated"
        if powers.powers[-1] <= _HIGHEST_POWER and not helped:
            found = _lessening(fit, fault, [powers]) or found
    logs = [Remedy("log_feature", (feature,))] * can_log(table, model, feature)
    found += _lessening(fit, fault, [*logs, *_target_logs(fit, fault.features)])
    costs = {
        trial: _misfit(trial.fit, logged := trial.remedy.logs_target) + _CHANGE_OF_UNITS * logged
        for trial in found
    }
    found.sort(key=costs.__getitem__)
    return [trial for trial in found if costs[trial] <= costs[found[0]] + _FAR_WORSE][:MOST_REMEDIES]


def _lessening(fit: Fit, fault: MissingTerm, remedies: Iterable[Remedy], exact: bool = False) -> list[Trial]:
    """An `exact` remedy adds the very term that was missing, so all that it has to do is fit better."""
    found = []
    for remedy, after in _fits(fit, remedies):
        if _misfit(after, remedy.logs_target) >= _misfit(sampled(fit)):
            continue
        # A log of the target can move the fault to another feature, so then all are searched again.
        same = dict(zip(fit.model.features, after.model.features, strict=False))
        only = () if remedy.logs_target else tuple(same[name] for name in fault.features)
        left = None if exact else search_shape(after, only).strongest
        cures = left is None or not is_trouble(left.verdict)
        if cures or (left and left.size < _LESSENED * fault.size):
            found.append(Trial(remedy, after, cures and search_shape(after).verdict != "violated"))
    return found


def _helps(assumption: Assumption, before: Outcome | None, after: Outcome | None) -> tuple[bool, bool]:
    """Whether the fault is less, and whether it is gone."""
    less = before is not None and after is not None and after.effect < _LESSENED * before.effect
    return less, less and not is_trouble(judge(assumption, after))


def _bends(fit: Fit, after: Fit) -> bool:
    """Whether a remedy has traded its fault for another."""
    return search_shape(after).verdict == "violated" != search_shape(sampled(fit)).verdict


def _for_spread(fit: Fit) -> list[Trial]:
    before, found = spread_test(errors_of(sampled(fit))), []
    for remedy, after in _fits(fit, [*_target_logs(fit), *[Remedy("weights")] * (not fit.model.weighted)]):
        less, gone = _helps("equal variance", before, spread_test(errors_of(after)))
        if less and not (remedy.logs_target and _bends(fit, after)):
            found.append(Trial(remedy, after, gone))
    if len(logs := [trial for trial in found if trial.remedy.logs_target]) > 1:
        found.remove(max(logs, key=lambda trial: _misfit(trial.fit, True)))
    found.sort(key=lambda trial: not trial.cures)
    # Robust errors leave the spread as it is, and allow for it.
    if not fit.model.robust_errors and errors_of(fit).leverage.max() < 1:
        found.append(Trial(Remedy("robust"), sampled(fit), False))
    return found


def _for_bell(fit: Fit) -> list[Trial]:
    before, found = shapiro_wilk(errors_of(sampled(fit))), []
    for remedy, after in _fits(fit, _target_logs(fit)):
        less, gone = _helps("normality", before, shapiro_wilk(errors_of(after)))
        spreads = [judge("equal variance", spread_test(errors_of(each))) for each in (after, sampled(fit))]
        if less and not _bends(fit, after) and not spreads[0] == "violated" != spreads[1]:
            found.append(Trial(remedy, after, gone))
    return sorted(found, key=lambda trial: _misfit(trial.fit, True))[:1]


def _for_overlap(fit: Fit) -> list[Trial]:
    """Ridge always steadies the weights. It is offered if it also predicts held-back rows better."""
    if fit.n < 3:
        return []
    ridge = replace(fit.model, penalty="ridge", standardize=None)
    alpha = validate(Folds(fit.problem, Scheme()), ridge, _RIDGE_ALPHAS).best_alpha
    if alpha == 0:
        return []
    return [Trial(Remedy("ridge", alpha=alpha), fit_problem(fit.problem, replace(ridge, alpha=alpha)), False)]
