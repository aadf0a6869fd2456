"""The five assumptions, each with a verdict, a plain reading and the test behind it."""

import math
from dataclasses import dataclass
from itertools import compress

import numpy as np

from engine.assessment import statistics
from engine.assessment.collinearity import feature_vif
from engine.assessment.errors import Errors, errors_of
from engine.assessment.inference import format_p
from engine.assessment.patterns import patterns_along, spread_ratio
from engine.assessment.statistics import Outcome
from engine.assessment.verdicts import (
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
from engine.numbers import count_of, format_number, listed_names

QUESTIONS: dict[Assumption, str] = {
    "linearity": "Is the trend flat?",
    "independence": "Are there runs or zigzags?",
    "normality": "Do the residuals form a bell?",
    "equal variance": "Is the spread the same all along?",
    "multicollinearity": "Do the features repeat each other?",
}


@dataclass(frozen=True)
class Check:
    """The verdict on one assumption. `test` names the statistics behind the verdict, with their values."""

    assumption: Assumption
    verdict: Verdict
    reading: str
    test: str
    outcome: Outcome | None = None

    @property
    def title(self) -> str:
        return (
            "No " + self.assumption
            if self.assumption == "multicollinearity"
            else self.assumption.capitalize()
        )


@derived()
def checklist(fit: Fit) -> tuple[Check, ...]:
    """In the order of `ASSUMPTIONS`."""
    errors = errors_of(fit)
    linearity = _linearity(errors)
    bend = "A bend" if linearity.verdict == "violated" else ""
    spread = _equal_variance(errors)
    return (
        linearity,
        _independence(errors, bool(bend)),
        _normality(errors, bend or ("Unequal spread" if spread.verdict == "violated" else "")),
        spread,
        _overlap(errors),
    )


def cannot_tell(errors: Errors) -> tuple[Verdict, str] | None:
    """The verdict and the reason, when no pattern in these residuals could mean anything."""
    fit = errors.fit
    rows, parameters = count_of(fit.n, "row"), errors.basis.size
    if errors.perfect and errors.degrees_of_freedom == 0:
        return (
            "too few rows to tell",
            f"With {rows} this model cannot miss, so there are no residuals to read.",
        )
    if errors.perfect:
        return "not tested", "The fit is perfect: every residual is zero, so there is no pattern to read."
    if errors.degrees_of_freedom < FEWEST_SPARE_ROWS:
        needed = max(parameters, len(fit.weights)) + FEWEST_SPARE_ROWS
        return "too few rows to tell", (
            f"With only {rows}, chance alone makes patterns. This model needs at least {needed:,} to tell."
        )
    return None


def _check(
    errors: Errors, assumption: Assumption, outcome: Outcome | None, test: str, fine: str, fault: str
) -> Check:
    verdict, reading = judge(assumption, outcome), fine
    if reason := cannot_tell(errors):
        verdict, reading = reason
    elif outcome is None:
        reading = "The residuals or the features do not vary enough for this to be tested."
    elif is_trouble(verdict):
        reading = fault
    elif outcome.p < P_LIMITS[0]:
        reading = (
            f"With {errors.fit.n:,} rows the test detects a slight departure, but it is too small to matter."
        )
    elif errors.fit.n < FEW_ROWS:
        reading += f" Still, {errors.fit.n} rows could hide a mild fault."
    if outcome and errors.fit.model.penalized:
        test += " Under a penalty, p is only a guide."
    return Check(assumption, verdict, reading, test, outcome)


def _result(name: str, symbol: str, outcome: Outcome | None) -> str:
    if outcome is None:
        return f"{name} is undefined here."
    p = format_p(outcome.p)
    return f"{name}: {symbol} = {format_number(outcome.statistic)}, p {p if p[0] == '<' else '= ' + p}."


def _times(ratio: float) -> str:
    return format_number(ratio, 1 if ratio < 10 else 0)


def _linearity(errors: Errors) -> Check:
    fit, outcome = errors.fit, statistics.reset(errors)
    test = _result("RESET (adding ŷ²)", f"F(1, {errors.degrees_of_freedom - 1:,})", outcome)
    if fit.model.penalized:
        reading = "A penalty tilts the trend on purpose, so RESET does not apply. Look for a bend by eye."
        return Check("linearity", "not tested", reading, "RESET is a test of least squares alone.")
    if outcome is None and not cannot_tell(errors):
        if all(fit.problem.table.column(name).kind == "text" for name in fit.model.features):
            reading = "Each group gets a prediction of its own, so there is no line that could bend."
            return Check("linearity", "no sign of trouble", reading, test)
        reading = "The features take too few different values for a bend to show."
        return Check("linearity", "too few rows to tell", reading, test)
    if outcome and math.isinf(outcome.effect):
        test = "RESET: adding ŷ² makes the fit perfect."
    elif outcome:
        test += f" The bend's SD is {format_number(outcome.effect, 2)} of the noise's."
    fine = "The trend stays near zero, so the model has the right shape."
    fault = "The trend bends: the model predicts too high in places, too low in others."
    check = _check(errors, "linearity", outcome, test, fine, fault)
    if check.verdict == "no sign of trouble":
        feature = fit.problem.lone_feature
        wave = patterns_along(
            fit.problem.values(feature) if feature else fit.predictions, errors.weighted
        ).get("wave")
        if wave and is_trouble(wave):
            reading = "The trend is S-shaped, which a square cannot follow. Try a degree of 3 or more."
            return Check(
                "linearity", wave, reading, f"{test} A cube finds what RESET's square misses.", outcome
            )
    return check


def _independence(errors: Errors, bent: bool) -> Check:
    outcome, correlation = statistics.serial_correlation(errors), statistics.lag_correlation(errors) or 0.0
    test = _result("Durbin–Watson", "d", outcome)
    if outcome:
        test += f" Lag-1 correlation {format_number(correlation, 3)}."
    if errors.fit.n < FEWEST_IN_ORDER and not cannot_tell(errors):
        reading = (
            f"{errors.fit.n} rows can run or zigzag by chance. It takes {FEWEST_IN_ORDER} or more to tell."
        )
        return Check("independence", "too few rows to tell", reading, test, outcome)
    caveat = "This counts only if the row order means something."
    fault = "Residuals follow each other." if correlation > 0 else "The residuals zigzag."
    fault += f" {caveat}" + (" A bend can cause it too." if bent and correlation > 0 else "")
    return _check(errors, "independence", outcome, test, f"No runs or zigzags. {caveat}", fault)


def _normality(errors: Errors, cause: str) -> Check:
    """`cause` is another fault that these residuals have, which would spoil their bell too."""
    outcome = statistics.shapiro_wilk(errors)
    sampled = errors.fit.n > statistics.SHAPIRO_WILK_ROWS
    test = _result(
        "Shapiro–Wilk" + f" on {statistics.SHAPIRO_WILK_ROWS:,} random rows" * sampled, "W", outcome
    )
    fault = ""
    if outcome:
        scores = (errors.weighted - errors.weighted.mean()) / errors.weighted.std()
        squares = scores * scores
        # Rounding turns the noise of a symmetric set into its true zero.
        skewness = round(float(squares @ scores) / len(scores), 9)
        kurtosis = round(float(squares @ squares) / len(scores) - 3, 9)
        test += f" Skewness {format_number(skewness, 2)}, excess kurtosis {format_number(kurtosis, 2)}."
        if len(errors.outliers) == 1 and squares.max() > 0.25 * len(scores):
            fault = f"Row {errors.fit.problem.row_numbers[errors.outliers[0]]} lies far outside the bell."
        elif abs(skewness) > 0.5:
            fault = (
                f"The residuals are lopsided, with a long tail {'above' if skewness > 0 else 'below'} zero."
            )
        elif kurtosis > 0:
            fault = "Large residuals are more common than a bell allows."
        else:
            fault = "The residuals are flatter or lumpier than a bell."
        if cause:
            fault += f" {cause} can cause this, so mend that first."
        else:
            fault += " Prediction intervals will be off."
    fine = "The residuals are close to a bell: the points of the Q–Q plot follow its line."
    return _check(errors, "normality", outcome, test, fine, fault)


def _equal_variance(errors: Errors) -> Check:
    fit, outcome = errors.fit, statistics.breusch_pagan(errors)
    test = _result("Breusch–Pagan (Koenker's form)", "nR²", outcome)
    ratio = spread_ratio(fit.predictions, errors.weighted)
    wide, narrow = ("high", "low") if ratio > 1 else ("low", "high")
    if not 1e-3 < ratio < 1e3:
        fault = f"Nearly all the spread is at {wide} predictions."
    elif (times := max(ratio, 1 / ratio)) >= 1.25:
        fault = f"The spread is {_times(times)} times as wide at {wide} predictions as at {narrow} ones."
    else:
        fault = "The spread changes with a feature: plot against each in Inspect."
    if fit.model.robust_errors and not fit.model.penalized:
        fault += " The robust standard errors allow for this."
    else:
        fault += " The usual standard errors will mislead."
    fine = "The residuals are about the same size all along."
    return _check(errors, "equal variance", outcome, test, fine, fault)


def _overlap(errors: Errors) -> Check:
    fit, features = errors.fit, errors.fit.model.features
    if len(features) == 1:
        reading = "There is only one feature, so there is no other for it to repeat."
        return Check("multicollinearity", "no sign of trouble", reading, "With one feature, the VIF is 1.")
    vif = np.nan_to_num(feature_vif(fit.problem), nan=1.0, posinf=math.inf)
    order = np.argsort(-vif, kind="stable")
    worst, name = float(vif[order[0]]), f"“{features[order[0]]}”"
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
        repeated = listed_names(compress(features, np.isinf(vif)), 3)
        reading = f"{repeated} repeat each other exactly. " + (cure or "Their weights are not unique.")
    elif errors.degrees_of_freedom < FEWEST_SPARE_ROWS:
        verdict = "too few rows to tell"
        reading = f"With only {count_of(fit.n, 'row')}, features can look alike by chance."
    elif is_trouble(verdict):
        reading = f"{name} largely repeats the other features. "
        reading += cure or f"That makes its weight {_times(math.sqrt(worst))} times less certain."
    else:
        reading = "No feature comes close to repeating the others, so each weight can be read alone."
    return Check("multicollinearity", verdict, reading, test, outcome)
