"""The five assumptions, each with a verdict, a plain reading and the test behind it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Ints
from engine.assessment import statistics
from engine.assessment.collinearity import source_vif
from engine.assessment.driving_rows import NOTABLE_COOK, DrivingRows
from engine.assessment.errors import errors_of
from engine.assessment.findings import Finding, Findings, findings
from engine.assessment.funnel import funnel_of
from engine.assessment.inference import format_p
from engine.assessment.patterns import spread_ratio
from engine.assessment.refitting import sampled, unpenalized
from engine.assessment.shape import search_shape
from engine.assessment.statistics import Outcome
from engine.assessment.verdicts import (
    EFFECT_LIMITS,
    FEW_ROWS,
    FEWEST_IN_ORDER,
    FEWEST_SPARE_ROWS,
    P_LIMITS,
    Assumption,
    Verdict,
    is_trouble,
    judge,
)
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number, listed, listed_names

_COLLECTED = "Independence comes from how the data were collected."
_SHARED_VIF = 1.5  # from which a slope can change much beside the other features


@dataclass(frozen=True)
class Check:
    """The verdict on one assumption, and the `features` concerned. `test` gives the statistics behind it."""

    assumption: Assumption
    verdict: Verdict
    reading: str
    test: str
    outcome: Outcome | None = None
    features: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return (
            "No " + self.assumption
            if self.assumption == "multicollinearity"
            else self.assumption.capitalize()
        )


def name_rows(row_numbers: Ints) -> str:
    """For example "row 4", "rows 4 and 9", or "rows 4, 9, 11 and 20 more"."""
    names = [str(row) for row in row_numbers[:4]]
    if len(row_numbers) > 4:
        names[3] = f"{len(row_numbers) - 3:,} more"
    return f"row{'s' * (len(names) > 1)} {listed(names)}"


@derived()
def checklist(fit: Fit) -> tuple[Check, ...]:
    """In the order of `ASSUMPTIONS`."""
    found = findings(fit)
    shape, spread, bell = _linearity(found), _equal_variance(found, fit), _normality(found)
    # What a remedy leaves may be the same fault still, so only the first is called violated.
    bell = _as_hint(bell) if "violated" in (shape.verdict, spread.verdict) else bell
    spread = _as_hint(spread) if shape.verdict == "violated" else spread
    checks = (shape, _independence(found), bell, spread)
    return (*(_in_context(check, found, fit) for check in checks), _overlap(fit))


def _in_context(check: Check, found: Findings, fit: Fit) -> Check:
    """What holds for the whole fit comes before what one test says."""
    normality = check.assumption == "normality"
    if fit.model.penalized:
        check = replace(check, test=f"{check.test} The test leaves the penalty out.")
    if found.two_values:
        values = f"“{fit.model.target}” takes only two values"
        if normality:
            return replace(
                check, verdict="violated", reading=f"{values}, so the residuals cannot form a bell."
            )
        reading = f"{values}, which makes stripes in any residual plot. This test does not apply."
        return replace(check, verdict="not tested", reading=reading, features=())
    if found.obstacle:
        check = replace(check, verdict="not tested", reading=found.obstacle, features=())
    if found.rows is None:
        return check
    rows = name_rows(found.rows.row_numbers)
    check = replace(check, test=f"Without {rows}. {check.test}")
    if normality:
        verdict: Verdict = "violated" if found.rows.gross and not found.rows.may_be else "worth a look"
        return replace(check, verdict=verdict, reading=_far_rows(found.rows, found, fit))
    reading = f"Without {rows}: {check.reading[0].lower()}{check.reading[1:]}"
    return replace(_as_hint(check), reading=reading)


def _as_hint(check: Check) -> Check:
    return replace(check, verdict="worth a look") if check.verdict == "violated" else check


def _far_rows(rows: DrivingRows, found: Findings, fit: Fit) -> str:
    one = len(rows.row_numbers) == 1
    reading = f"{name_rows(rows.row_numbers).capitalize()} {'lies' if one else 'lie'} far from the rest"
    if rows.cook >= NOTABLE_COOK:
        reading += f" and {'pulls' if one else 'pull'} the fit"
        reading += f" (Cook's distance {format_number(rows.cook, 1)})" * (one and rows.cook < 1e5)
    if rows.may_be == "funnel":
        return f"{reading}. The spread may simply be wider there."
    if rows.may_be == "bend":
        return f"{reading}. The trend may bend out there: too few rows are near to tell."
    fit = unpenalized(fit)
    if sampled(fit) is fit and is_trouble(search_shape(fit).verdict) and found.shape.verdict == "none found":
        return f"{reading}. Without {'it' if one else 'them'}, no bend is found."
    return f"{reading}."


def _none_found(words: str, outcome: Outcome, n: int) -> str:
    if outcome.p < P_LIMITS[0]:
        return f"With {n:,} rows the test detects a slight departure, below the size that gets a warning."
    return words + f" Still, {n} rows could hide a mild fault." * (n < FEW_ROWS)


def _check(
    assumption: Assumption, found: Findings, finding: Finding, test: str, fine: str, fault: str
) -> Check:
    if finding.outcome is None:
        reading = "The residuals or the features do not vary enough for this to be tested."
    elif finding.cause:
        cause, missing = "the unequal spread", found.shape.strongest
        if finding.cause == "linearity" and missing:
            cause = "the bend" if missing.kind == "curve" else f"the missing {missing.kind}"
        reading = f"{fault} This could come from {cause}."
        if finding.verdict == "not tested":
            reading = f"The pattern here goes when {cause} is fixed. Fix that first, then look again."
    elif is_trouble(finding.verdict):
        reading = fault
    else:
        reading = _none_found(fine, finding.outcome, found.tested.n)
    return Check(assumption, finding.verdict, reading, test, finding.outcome)


def _result(name: str, symbol: str, outcome: Outcome | None) -> str:
    if outcome is None:
        return f"{name} is undefined here."
    p = format_p(outcome.p)
    return f"{name}: {symbol} = {format_number(outcome.statistic)}, p {p if p[0] == '<' else '= ' + p}."


def _times(ratio: float) -> str:
    return format_number(ratio, 1 if ratio < 10 else 0)


def _linearity(found: Findings) -> Check:
    fit, shape, missing = found.tested, found.shape, found.shape.strongest
    if missing is None:
        test = "There is no power or product to try."
        if not fit.problem.table.numeric_among(fit.model.features):
            return Check(
                "linearity", "not tested", "Text features make groups, so there is no line to bend.", test
            )
        return Check("linearity", "not tested", "The features take too few values for a bend to show.", test)
    outcome, names = missing.outcome, [f"“{name}”" for name in missing.features]
    test = _result(f"Adding {missing.added}", "F({:,}, {:,})".format(*missing.freedom), outcome)
    if math.isinf(outcome.effect):
        test = f"Adding {missing.added} makes the fit perfect."
    elif missing.kind != "intercept":
        searched = [count_of(n, noun) for n, noun in ((shape.bends, "feature"), (shape.pairs, "pair")) if n]
        test += f" It is the strongest term found in {listed(searched)}, and p allows for the search."
    if sampled(fit) is not fit:
        test += f" This is on {sampled(fit).n:,} random rows."
    if not is_trouble(missing.verdict):
        sought = " or ".join(
            name for name, count in (("bend", shape.bends), ("interaction", shape.pairs)) if count
        )
        reading = _none_found(f"No {sought} found.", outcome, fit.n)
        return Check("linearity", missing.verdict, reading, test, outcome)
    if missing.kind == "curve":
        reading = f"A bend in {names[0]}: the model predicts too high in places, too low in others."
    elif missing.kind == "interaction":
        slope, other = sorted(
            missing.features, key=lambda name: fit.problem.table.column(name).kind == "text"
        )
        what = "slope" if fit.problem.table.column(slope).kind != "text" else "gap between the groups"
        reading = f"An interaction: the {what} of “{slope}” changes with “{other}”."
    else:
        reading = "The fit is forced through zero, and the rows do not follow it."
    return Check("linearity", missing.verdict, reading, test, outcome, missing.features)


def _independence(found: Findings) -> Check:
    fit, finding = found.tested, found.independence
    correlation = statistics.lag_correlation(errors_of(fit)) or 0.0
    test = _result("Durbin–Watson", "d", finding.outcome)
    if finding.outcome:
        test += f" Lag-1 correlation {format_number(correlation, 3)}."
    fault = "Neighbouring rows have " + ("similar" if correlation > 0 else "opposite") + " residuals."
    check = _check("independence", found, finding, test, "No runs or zigzags found in row order.", fault)
    reading = check.reading
    if found.sorted_by_target:
        reading = f"The rows are sorted by “{fit.model.target}”, which makes runs by itself."
    elif fit.n < FEWEST_IN_ORDER:
        reading = f"{fit.n} rows can run or zigzag by chance. A test takes {FEWEST_IN_ORDER} or more."
    elif is_trouble(check.verdict) and not finding.cause:
        reading += " That matters if the rows are in order of time, place or group."
    return replace(check, reading=f"{reading} {_COLLECTED}")


def _normality(found: Findings) -> Check:
    errors, outcome = errors_of(found.tested), found.normality.outcome
    some = f" on {statistics.SHAPIRO_WILK_ROWS:,} random rows" * (
        found.tested.n > statistics.SHAPIRO_WILK_ROWS
    )
    test, fault = _result(f"Shapiro–Wilk{some}", "W", outcome), ""
    if outcome:
        scores = (errors.weighted - errors.weighted.mean()) / errors.weighted.std()
        squares = scores * scores
        # Rounding turns the noise of a symmetric set into its true zero.
        skewness = round(float(squares @ scores) / len(scores), 9)
        kurtosis = round(float(squares @ squares) / len(scores) - 3, 9)
        test += f" Skewness {format_number(skewness, 2)}, excess kurtosis {format_number(kurtosis, 2)}."
        if abs(skewness) > 0.5:
            fault = f"The residuals are skewed, with a long tail {'above' if skewness > 0 else 'below'} zero."
        elif kurtosis > 0:
            fault = "Large residuals are more common than a bell allows."
        else:
            fault = "The residuals are flatter than a bell, or have several peaks."
        fault += " Prediction intervals may mislead." * (not found.normality.cause)
    return _check("normality", found, found.normality, test, "No departure from a bell found.", fault)


def _equal_variance(found: Findings, own: Fit) -> Check:
    fit = found.tested
    usual = statistics.breusch_pagan(errors_of(fit))
    test = _result("Breusch–Pagan (Koenker's form)", "nR²", usual)
    if found.spread.outcome != usual and (funnel := funnel_of(fit)):
        along = f"“{funnel.feature}”" if funnel.feature else "the prediction"
        test += " " + _result(
            f"Glejser, along the ranks of {along}", f"F(1, {funnel.freedom:,})", funnel.outcome
        )
    fault = ""
    if is_trouble(found.spread.verdict):
        ratio = spread_ratio(fit.predictions, errors_of(fit).weighted)
        wide, narrow = ("high", "low") if ratio > 1 else ("low", "high")
        if not 1e-3 < ratio < 1e3:
            fault = f"Nearly all the spread is at {wide} predictions."
        elif (times := max(ratio, 1 / ratio)) >= 1.25:
            fault = f"A funnel, {_times(times)} times as wide at {wide} predictions as at {narrow} ones."
        else:
            fault = "The spread changes with the features, though little with the prediction."
        if not (own.model.penalized or found.spread.cause):
            robust = own.model.robust_errors
            fault += (
                " The robust standard errors allow for this."
                if robust
                else " The usual standard errors may mislead."
            )
    return _check("equal variance", found, found.spread, test, "No widening or narrowing found.", fault)


def _overlap(fit: Fit) -> Check:
    by_name = {name: 1.0 if math.isnan(vif) else vif for name, vif in source_vif(fit.problem).items()}
    if len(by_name) == 1:
        reading = "There is only one feature, so there is no other for it to repeat."
        return Check("multicollinearity", "none found", reading, "With one feature, the VIF is 1.")
    names = sorted(by_name, key=lambda name: -by_name[name])
    worst, name, mild = by_name[names[0]], f"“{names[0]}”", EFFECT_LIMITS["multicollinearity"][0]
    # The VIF describes these very rows, so there is no chance to rule out.
    outcome = Outcome(worst, 0.0, worst)
    verdict = judge("multicollinearity", outcome)
    shown = "infinite" if math.isinf(worst) else format_number(worst, 2)
    test = f"VIF = 1 / (1 − R²), with R² of one feature on the others. The largest is {shown}, for {name}."
    cure = "The penalty keeps the weights steady." if fit.model.penalized else ""
    if fit.n <= len(fit.weights):
        verdict = "violated"
        reading = f"With {count_of(fit.n, 'row')} for {len(fit.weights):,} terms, some must repeat others. "
        reading += cure or "The weights are not unique."
    elif math.isinf(worst):
        repeated = listed_names((each for each in by_name if math.isinf(by_name[each])), 3)
        reading = f"{repeated} repeat each other exactly. " + (cure or "Their weights are not unique.")
    elif errors_of(fit).degrees_of_freedom < FEWEST_SPARE_ROWS:
        verdict = "not tested"
        reading = f"With only {count_of(fit.n, 'row')}, features can look alike by chance."
    elif is_trouble(verdict):
        reading = f"{name} largely repeats the other features. "
        reading += cure or f"That makes its weight {_times(math.sqrt(worst))} times less certain."
    else:
        reading = f"No feature largely repeats the others. {_slope_alone(fit, by_name)}"
    overlapping = tuple(each for each in names if by_name[each] >= mild and is_trouble(verdict))
    return Check("multicollinearity", verdict, reading, test, outcome, overlapping)


def _slope_alone(fit: Fit, vif: dict[str, float]) -> str:
    """Features that pass the VIF's limit can still change each other's slopes."""
    terms, triangle = fit.problem.terms, fit.problem.factor.triangle
    changes = []
    for index, term in enumerate(terms.all if fit.model.intercept and not fit.model.penalized else ()):
        if (
            term.plain
            and len(terms.of_source(term.sources[0])) == 1
            and vif.get(term.sources[0], 1) >= _SHARED_VIF
        ):
            length = float(np.linalg.norm(triangle[:, index]))
            alone, beside = float(triangle[:, index] @ triangle[:, -1]) / length**2, float(fit.weights[index])
            if abs(alone - beside) > abs(alone) / 2:
                changes.append((abs(alone - beside) * length, term.name, alone, beside))
    if not changes:
        return "Each weight still depends on which other features are in the model."
    _, name, alone, beside = max(changes)
    return (
        f"Still, the features overlap: the slope of “{name}” is {format_number(alone)} alone, "
        f"and {format_number(beside)} beside the others."
    )
