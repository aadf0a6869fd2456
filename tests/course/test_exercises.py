"""The handouts' printed answers, typed into the practice tab's marking and read from its solutions."""

import pytest

from engine.document.settings.practice import Answer, PracticeSettings
from engine.tabs.practice.exercises import attempt_of
from engine.tabs.practice.handouts import handouts
from engine.tabs.practice.lines import right_answers
from engine.tabs.practice.mistakes import Mistake

PRINTED = {
    "closing-questions": {"half": "simpler", "overfit": "yes", "together": "no", "features": "no"},
    "errors-cancel": {
        "error-1": "1", "error-2": "-3", "mean-error": "-1", "mse": "5", "mae": "2", "rmse": "2.24",
    },
    "exercise-1": {
        "x-mean": "6.638", "y-mean": "27.06", "deviations-top": "7.704", "deviations-bottom": "3.524",
        "slope": "2.186", "intercept": "12.549", "mse": "0.244", "rmse": "0.494", "mae": "0.429",
        "r2": "0.920", "prediction": "28.35",
    },
    "exercise-2": {
        "deviations-top": "41", "deviations-bottom": "10", "slope": "4.1", "intercept": "47.7",
        "prediction": "72.3",
    },
    "exercise-3": {
        "cost": "3.25", "slope-gradient": "−4", "intercept-gradient": "−2.5", "new-slope": "1.4",
        "new-intercept": "0.25", "new-cost": "1.41",
    },
    "exercise-4": {"adjusted-A": "0.785", "adjusted-B": "0.725", "preferred": "A"},
    "exercise-5": {"shape": "funnel", "assumption": "equal-variance", "remedy": "variance"},
    "exercise-6": {
        "case-a": "lasso", "case-b": "ridge", "small-alpha": "least-squares", "large-alpha": "constant",
    },
    "h-and-t": {
        "x-mean": "0.7357", "y-mean": "10.2004", "deviations-top": "−3.0738", "deviations-bottom": "0.1980",
        "slope": "−15.526", "intercept": "21.623", "prediction": "10.75",
    },
    "two-points": {
        "cost": "5", "slope-gradient": "-5", "intercept-gradient": "-3", "new-slope": "0.5",
        "new-intercept": "0.3", "new-cost": "2.1825",
    },
    "all-the-metrics": {
        "residual-1": "−2.6", "residual-2": "0.6", "residual-3": "3.8", "residual-4": "1.0",
        "residual-5": "−2.8", "sse": "30.40", "ss-total": "36.80", "mse": "6.08", "rmse": "2.47",
        "mae": "2.16", "r2": "0.174",
    },
    "house-price": {"product-1": "180", "product-2": "60", "product-3": "−20", "prediction": "270"},
    "dot-product": {"prediction": "10"},
    "penalties": {"ridge": "66.5", "lasso": "51"},
}  # fmt: skip

MEANS = {"x-mean": "0.7357", "y-mean": "10.2004", "xy-sum": "49.458", "xx-sum": "3.9869"}
MEANS |= {"xy-mean": "7.0654", "xx-mean": "0.5696"}
SUMS = {"deviations-top": "−3.0738", "deviations-bottom": "0.1980"}


def marks(exercise, typed, form="deviations"):
    answers = tuple(Answer(exercise, line, text) for line, text in typed.items())
    return attempt_of(PracticeSettings(exercise, form=form, answers=answers)).marking.marks


@pytest.mark.parametrize("exercise", handouts())
def test_the_printed_answers_are_right(exercise):
    marked = marks(exercise, PRINTED[exercise])
    assert {line: marked[line].verdict for line in PRINTED[exercise]} == dict.fromkeys(
        PRINTED[exercise], "right"
    )


@pytest.mark.parametrize("form", ["deviations", "means", "sums"])
@pytest.mark.parametrize("exercise", handouts())
def test_the_solution_reaches_the_answers_that_marking_expects(exercise, form):
    attempt = attempt_of(PracticeSettings(exercise, form=form))
    shown = [step.value for step in attempt.solution.steps if step.value is not None]
    jottings = (
        "residual",
        "error",
        "new-error",
        "product",
        "means-",
        "sums-",
        "x-mean",
        "y-mean",
        "xy-",
        "xx-",
    )
    answers = right_answers(attempt.lines)
    for line in attempt.lines:
        if line.options:
            assert any(line.options[int(answers[line.key])].text in s.formula for s in attempt.solution.steps)
        elif not line.key.startswith(jottings):
            assert pytest.approx(float(answers[line.key]), rel=1e-9) in shown, line.key


@pytest.mark.parametrize(
    ("form", "earlier", "slope"),
    [
        ("deviations", {}, "−15.526"),
        ("deviations", SUMS, "−15.526"),
        ("deviations", SUMS, "−15.524"),
        ("deviations", SUMS, "−15.53"),
        ("means", MEANS, "−15.53"),
        ("means", MEANS, "−15.489"),
        ("means", MEANS | {"means-top": "−0.4390", "means-bottom": "0.0283"}, "−15.489"),
        ("means", MEANS | {"means-top": "−0.4390", "means-bottom": "0.0283"}, "−15.512"),
    ],
)
def test_each_of_the_handouts_slopes_follows_from_its_own_lines(form, earlier, slope):
    marked = marks("h-and-t", earlier | {"slope": slope}, form)
    assert {marked[line].verdict for line in [*earlier, "slope"]} == {"right"}


@pytest.mark.parametrize(
    ("earlier", "slope"),
    [
        (SUMS, "−15.489"),
        (SUMS, "−15.521"),
        (SUMS, "−15.6"),
        (SUMS, "−15"),
        (SUMS, "−16"),
        (SUMS, "15.526"),
        ({"deviations-top": "−3.073844", "deviations-bottom": "0.197971"}, "−15.524"),
        ({}, "−15.489"),
        ({}, "−15.524"),
        (MEANS, "−15.6"),
        (MEANS, "−16"),
    ],
)
def test_a_slope_that_does_not_follow_is_refused(earlier, slope):
    form = "means" if earlier is MEANS else "deviations"
    assert not marks("h-and-t", earlier | {"slope": slope}, form)["slope"].accepted


def test_the_handouts_wrong_intercept_is_named():
    marked = marks("two-points", {"new-slope": "0.5", "new-intercept": "0.225"})
    assert marked["new-intercept"].mistakes == (Mistake.NEW_WEIGHT_USED,)
