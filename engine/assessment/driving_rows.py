"""Rows that stand apart from the rest, such as a slipped decimal point, and the fit without them."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engine.arrays import Ints, Mask
from engine.assessment.errors import errors_of
from engine.assessment.funnel import basis_columns, distance_within, find_funnel, funnel_of, squares_explained
from engine.assessment.refitting import sampled, without_rows
from engine.assessment.remedies import Remedy
from engine.assessment.shape import search_shape
from engine.assessment.statistics import added_terms, breusch_pagan, shapiro_wilk
from engine.assessment.trials import trials, with_trial
from engine.assessment.verdicts import FEWEST_SPARE_ROWS, P_LIMITS, Assumption, is_clear, is_trouble, judge
from engine.errors import DataError
from engine.fitting.fit import Fit

NOTABLE_COOK, LARGE_COOK = 0.5, 1.0
_MOST_ROWS = 3  # more are a pattern, not a slip
_FALSE_ALARMS = 0.01
_PULLING = 3.0  # standard errors
_GROSS = 6.0  # standard errors: no normal error is this large, in any table
_HIGH_LEVERAGE, _BEYOND_THE_REST = 0.1, 0.3
_TAIL = 4.5  # SDs of a feature, or of its log
_WIDER = 1.3  # times the middle row's spread
_LEANING = 0.1  # the p of a bend in the other rows, which is tested with no search
_APART, _BEYOND_ANY_REMEDY = 2.0, 10.0  # times as far out as any other row


@dataclass(frozen=True, eq=False)
class DrivingRows:
    """Rows that no pattern in the others explains, and the fit to the `rest`.

    `distance` is how far they lie from that fit, in standard errors. `cook` is their largest Cook's distance.
    `may_be` is a pattern that would put them there too, and that the rest can neither show nor rule out.
    """

    row_numbers: Ints
    rest: Fit
    distance: float
    cook: float
    may_be: Literal["bend", "funnel"] | None = None

    @property
    def significant(self) -> bool:
        """Few rows can pull the fit hard, so for those there is little search to allow for."""
        return self.distance >= min(_limit(self.rest), _PULLING if self.cook >= LARGE_COOK else math.inf)

    @property
    def gross(self) -> bool:
        return self.distance >= _GROSS or (self.cook >= LARGE_COOK and self.distance >= _limit(self.rest))


def driving_rows(fit: Fit) -> DrivingRows | None:
    """Of a least squares fit."""
    try:
        found = _suspects(fit)
        if (
            found
            and found.distance >= _BEYOND_ANY_REMEDY * _furthest(found.rest)
            and _among_the_rest(fit, found)
        ):
            return found
        return _unexplained(fit, found) if found and _stand_apart(fit, found) else None
    except DataError:
        return None  # the model cannot be fitted without them


def _unexplained(fit: Fit, found: DrivingRows) -> DrivingRows | None:
    if errors_of(found.rest).perfect:
        return found
    if _on_a_curve(fit, found):
        return None
    if _in_a_tail(fit, found) and _in_a_funnel(fit, found):
        funnel = funnel_of(sampled(fit))
        shows = funnel and is_trouble(judge("equal variance", funnel.outcome))
        return None if shows else replace(found, may_be="funnel")
    leverage = errors_of(fit).leverage[np.isin(fit.problem.row_numbers, found.row_numbers)]
    beyond = leverage.min() > _BEYOND_THE_REST and not _among_the_rest(fit, found)
    return replace(found, may_be="bend") if beyond and _in_a_tail(fit, found) else found


def _limit(fit: Fit) -> float:
    """The distance that the furthest of n normal errors seldom passes (Bonferroni)."""
    from scipy.special import stdtrit

    return -float(stdtrit(max(errors_of(fit).degrees_of_freedom, 1), _FALSE_ALARMS / 2 / fit.n))


def _left_out(fit: Fit, row_numbers: Ints) -> DrivingRows:
    """For one row, the distance is its externally studentized residual."""
    rest = without_rows(fit, row_numbers)
    whole, others = errors_of(fit), errors_of(rest)
    at = np.isin(fit.problem.row_numbers, row_numbers)
    if len(row_numbers) == 1 or fit.model.weighted:
        distance = float(np.abs(np.nan_to_num(whole.external[at], posinf=math.inf)).max(initial=0))
    else:
        gain = max(whole.sse - others.sse, 0) / len(row_numbers)
        distance = math.sqrt(gain) / others.standard_error if others.standard_error > 0 else math.inf
    return DrivingRows(
        row_numbers, rest, distance, float(np.nan_to_num(whole.cooks_distance[at]).max(initial=0))
    )


def _worst(fit: Fit) -> tuple[Ints, float, float]:
    """The most suspect row, its distance (0 if it only ends a long tail) and its Cook's distance."""
    errors = errors_of(fit)
    cook, distances = (np.fmax(np.abs(each), 0) for each in (errors.cooks_distance, errors.external))
    at = int(cook.argmax() if cook.max() >= LARGE_COOK else distances.argmax())
    others = np.count_nonzero(distances >= max(_limit(fit), distances[at] / _APART))
    in_a_tail = others > _MOST_ROWS and cook[at] < LARGE_COOK
    return fit.problem.row_numbers[[at]], 0.0 if in_a_tail else float(distances[at]), float(cook[at])


def _suspects(fit: Fit) -> DrivingRows | None:
    errors, found = errors_of(fit), None
    rows, distance, cook = _worst(fit)
    if cook >= LARGE_COOK or distance >= _limit(fit):
        found = _left_out(fit, rows)
    # Two slips in one column hide each other, so rows with far-off features are also tried together.
    far = np.flatnonzero(
        (errors.leverage > max(_HIGH_LEVERAGE, 5 * errors.basis.size / fit.n)) & (errors.leverage < 1)
    )
    if 1 < len(far) <= _MOST_ROWS and not (found and found.gross):
        together = _left_out(fit, fit.problem.row_numbers[far])
        found = together if together.distance >= _GROSS else found
    while found and len(found.row_numbers) < _MOST_ROWS and _may_hide_more(fit, found):
        rows, distance, cook = _worst(found.rest)
        slipped = distance >= _APART * _limit(fit) or (cook >= LARGE_COOK and distance >= _limit(fit))
        if not slipped or errors_of(found.rest).degrees_of_freedom <= FEWEST_SPARE_ROWS:
            break
        found = _left_out(fit, np.append(found.row_numbers, rows))
    return found and _without_bystanders(fit, found)


def _without_bystanders(fit: Fit, found: DrivingRows) -> DrivingRows:
    """A bad row pulls the fit away from good ones. Each must still be far out once the others are gone."""
    rows = found.row_numbers
    if len(rows) == 1:
        return found
    table, at = fit.problem.table, fit.problem.table.positions(rows)
    misses = table.column(fit.model.target).values[at] - found.rest.predict_rows(table, at)
    basis = errors_of(found.rest).basis
    unusual = np.sum(basis.coordinates(found.rest.problem.terms.matrix(table, at, raw=False)) ** 2, axis=1)
    far = ~(np.abs(misses) < _limit(fit) * errors_of(found.rest).standard_error * np.sqrt(1 + unusual))
    return _left_out(fit, rows[far]) if 0 < far.sum() < len(rows) else found


def _may_hide_more(fit: Fit, found: DrivingRows) -> bool:
    """A large table is spared its new leverages, unless a second row stands out without them."""
    rest = errors_of(found.rest)
    if rest.perfect or sampled(found.rest) is found.rest:
        return not rest.perfect
    sizes = np.abs(rest.weighted) / rest.standard_error
    far = np.count_nonzero(sizes >= sizes.max() / _APART) <= _MOST_ROWS
    return bool(far or np.count_nonzero(errors_of(fit).leverage > _HIGH_LEVERAGE) > 1)


def _patterns(fit: Fit) -> list[Assumption]:
    """The faults that put rows far out by themselves."""
    errors, missing = errors_of(sampled(fit)), search_shape(sampled(fit)).strongest
    found: list[Assumption] = ["linearity"] * is_clear("linearity", missing.outcome if missing else None)
    if is_trouble(judge("equal variance", breusch_pagan(errors))):
        found.append("equal variance")
    if judge("normality", shapiro_wilk(errors)) == "violated":
        found.append("normality")
    return found


def _stand_apart(fit: Fit, found: DrivingRows) -> bool:
    patterns = _patterns(found.rest)
    if not found.significant:
        errors, shape = errors_of(sampled(fit)), search_shape(sampled(fit))
        return not patterns and "violated" in (shape.verdict, judge("equal variance", breusch_pagan(errors)))
    if not patterns:
        # If the next row is far out too, this one is only the end of a long tail.
        return _furthest(found.rest) < _limit(found.rest) or _far_out(found)
    # The largest animal is an outlier on a straight line, and ordinary once both columns are logged.
    if not _far_out(found):
        return False
    tried = [trial for pattern in patterns for trial in trials(found.rest, pattern)]
    reshaping = {trial.remedy for trial in tried if trial.remedy.kind not in ("weights", "robust")}
    funnel_stays = "equal variance" in patterns and not any(remedy.logs_target for remedy in reshaping)
    if funnel_stays and _in_a_tail(fit, found) and _in_a_funnel(fit, found):
        return False
    return all(_far_out_with(fit, found.row_numbers, remedy) for remedy in reshaping)


def _among_the_rest(fit: Fit, found: DrivingRows) -> bool:
    """Whether their features are ordinary, so that no other shape could reach them alone."""
    errors, at = errors_of(fit), np.isin(fit.problem.row_numbers, found.row_numbers)
    return bool(errors.leverage[at].max() < 2 * errors.basis.size / fit.n)


def _in_a_funnel(fit: Fit, found: DrivingRows) -> bool:
    """Whether the rows are ordinary beside the spread that the other rows lead one to expect there."""
    sample, at = _sample_with(fit, found)
    funnel = find_funnel(sample, basis_columns(sample), ~at)
    if funnel is None or funnel.spreads[at].min() < _WIDER * np.median(funnel.spreads):
        return False
    limit = _GROSS if funnel.outcome.p < P_LIMITS[1] else _limit(fit)
    return distance_within(sample, funnel, basis_columns(sample), at) < limit


def _on_a_curve(fit: Fit, found: DrivingRows) -> bool:
    """Whether the term that the rows call for brings them back, and the other rows lean the same way."""
    sample, at = _sample_with(fit, found)
    missing = search_shape(sample).strongest
    if not missing or not is_clear("linearity", missing.outcome) or not _in_a_tail(fit, found):
        return False
    columns, y = np.hstack([basis_columns(sample), missing.columns.T]), errors_of(sample).weighted
    size, terms = columns.shape[1], len(missing.columns)
    freedom = int(np.count_nonzero(~at)) - size
    if freedom < 3:
        return False
    rest = squares_explained(np.column_stack([columns, y])[~at])[size - terms :]
    whole = float(y @ y - np.sum((missing.columns @ y) ** 2))
    leaning = added_terms(float(rest[:-1].sum() / (rest.sum() or 1)), terms, freedom)
    return leaning.p < _LEANING and whole - rest[-1] < _PULLING**2 * at.sum() * rest[-1] / freedom


def _in_a_tail(fit: Fit, found: DrivingRows) -> bool:
    """Whether their features could come from the same long tail as the others', as a slip's seldom do."""
    sample, at = _sample_with(fit, found)
    for name in sample.problem.table.numeric_among(fit.model.features):
        x = sample.problem.values(name)
        scales = [x, np.log(x)] if x.min() > 0 else [x, np.sqrt(x - x.min())]
        if all(np.abs(each[at] - each[~at].mean()).max() > _TAIL * each[~at].std() for each in scales):
            return False
    return True


def _sample_with(fit: Fit, found: DrivingRows) -> tuple[Fit, Mask]:
    sample = sampled(fit, tuple(found.row_numbers.tolist()))
    return sample, np.isin(sample.problem.row_numbers, found.row_numbers)


def _furthest(fit: Fit) -> float:
    errors = errors_of(fit)
    if sampled(fit) is not fit and not errors.perfect:  # leverages are then too small to matter
        return float(np.abs(errors.weighted).max()) / errors.standard_error
    return float(np.fmax(np.abs(errors.external), 0).max())


def _far_out(found: DrivingRows) -> bool:
    if not found.significant:
        return False
    return found.cook >= LARGE_COOK or found.distance >= _APART * _furthest(found.rest)


def _far_out_with(fit: Fit, row_numbers: Ints, remedy: Remedy) -> bool:
    remedied = with_trial(sampled(fit, tuple(row_numbers.tolist())), remedy)
    kept = np.isin(row_numbers, remedied.problem.row_numbers)  # a log drops a row that is not above zero
    return not kept.all() or _far_out(_left_out(remedied, row_numbers))
