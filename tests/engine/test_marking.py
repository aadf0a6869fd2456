"""Marking, against students simulated in plain floating point with none of the engine's routes."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest

from engine.document.settings.givens import Givens
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.handouts import handouts
from engine.tabs.practice.marking import mark
from engine.tabs.practice.mistakes import Mistake
from engine.tabs.practice.typed import read_answer
from engine.tabs.practice.variants import variant

CALCULATIONS = ["least-squares", "metrics", "descent", "adjusted-r2", "prediction", "penalty"]
SEEDS = range(25)


class Student:
    """Writes each line to some decimals, and goes on from what is written or from the calculator."""

    def __init__(self, places=2, copies=True, slip=None):
        self.places, self.copies, self.slip = places, copies, slip
        self.typed = {}

    def write(self, key, value):
        self.typed[key] = str(Decimal(f"{value:.13g}").quantize(Decimal(10) ** -self.places, ROUND_HALF_UP))
        return float(self.typed[key]) if self.copies else value

    def count(self, n):
        return {Mistake.NOT_AVERAGED: 1, Mistake.N_MINUS_ONE: n - 1}.get(self.slip, n)

    def work(self, exercise, form="deviations"):
        getattr(self, exercise.kind.replace("-", "_"))(exercise.givens, form)
        return mark(lines_of(exercise, form), self.typed)

    def least_squares(self, given, form):
        x, y = (given.y, given.x) if self.slip is Mistake.X_AND_Y_SWAPPED else (given.x, given.y)
        write, n, rows = self.write, len(x), list(zip(x, y, strict=True))
        sx, sy = (write("x-sum", sum(x)), write("y-sum", sum(y))) if form == "sums" else (sum(x), sum(y))
        mx, my = write("x-mean", sx / self.count(n)), write("y-mean", sy / self.count(n))
        if form == "deviations":
            top, bottom = sum((a - mx) * (b - my) for a, b in rows), sum((a - mx) ** 2 for a in x)
        else:
            xy, xx = write("xy-sum", sum(a * b for a, b in rows)), write("xx-sum", sum(a * a for a in x))
            top, bottom = n * xy - sx * sy, n * xx - sx**2
        if form == "means":
            top, bottom = write("xy-mean", xy / n) - mx * my, write("xx-mean", xx / n) - mx**2
        slope = write("slope", write(f"{form}-top", top) / write(f"{form}-bottom", bottom))
        intercept = write("intercept", my + (1 if self.slip is Mistake.SIGN_FLIPPED else -1) * slope * mx)
        write("prediction", intercept + slope * given.at[0])

    def metrics(self, given, form):
        write, n, sign = self.write, len(given.x), -1 if self.slip is Mistake.SIGN_FLIPPED else 1
        residuals = [
            write(f"residual-{row + 1}", sign * (given.y[row] - given.intercept - given.weights[0] * x))
            for row, x in enumerate(given.x)
        ]
        sse = write("sse", sum(each**2 for each in residuals))
        mse = write("mse", sse / self.count(n))
        write("rmse", mse if self.slip is Mistake.MSE_FOR_RMSE else math.sqrt(mse))
        write("mae", sum(map(abs, residuals)) / self.count(n))
        mean = write("y-mean", sum(given.y) / n)
        write("r2", 1 - sse / write("ss-total", sum((each - mean) ** 2 for each in given.y)))

    def descent(self, given, form):
        write, x, y, rate = self.write, given.x, given.y, given.learning_rate
        w, b, n = given.weights[0], given.intercept, self.count(len(x))
        twice, sign = (
            1 + (self.slip is Mistake.HALF_FORGOTTEN),
            -1 if self.slip is Mistake.SIGN_FLIPPED else 1,
        )
        errors = [write(f"error-{i + 1}", sign * (w * x[i] + b - y[i])) for i in range(len(x))]
        write("cost", twice * sum(each**2 for each in errors) / (2 * n))
        slope = write("slope-gradient", twice * sum(e * a for e, a in zip(errors, x, strict=True)) / n)
        w = write("new-slope", w - rate * slope)
        if self.slip is Mistake.NEW_WEIGHT_USED:
            errors = [w * x[i] + b - y[i] for i in range(len(x))]
        b = write("new-intercept", b - rate * write("intercept-gradient", twice * sum(errors) / n))
        errors = [write(f"new-error-{i + 1}", sign * (w * x[i] + b - y[i])) for i in range(len(x))]
        write("new-cost", twice * sum(each**2 for each in errors) / (2 * n))

    def adjusted_r2(self, given, form):
        scores = {
            name: self.write(f"adjusted-{name}", 1 - (1 - r2) * (given.n - 1) / (given.n - k - 1))
            for name, k, r2 in zip("AB", given.feature_counts, given.r2, strict=True)
        }
        self.typed["preferred"] = max(scores, key=scores.get)

    def prediction(self, given, form):
        products = [self.write(f"product-{i + 1}", w * given.at[i]) for i, w in enumerate(given.weights)]
        self.write("prediction", given.intercept + sum(products))

    def penalty(self, given, form):
        weights = [*given.weights, *[given.intercept] * (self.slip is Mistake.INTERCEPT_PENALIZED)]
        for name, power in (("ridge", 2), ("lasso", 1)):
            size = self.write(f"{name}-sum", sum(abs(weight) ** power for weight in weights))
            self.write(name, given.sse + given.alpha * size)


def faults(marking):
    return {key: mark for key, mark in marking.marks.items() if mark.verdict != "right"}


@pytest.mark.parametrize(
    ("kind", "form"),
    [*((kind, "deviations") for kind in CALCULATIONS), ("least-squares", "means"), ("least-squares", "sums")],
)
def test_right_answers_rounded_as_on_paper_are_accepted(kind, form):
    for seed in SEEDS:
        for places, copies in ((2, True), (2, False), (3, True), (4, False)):
            marking = Student(places, copies).work(variant(kind, seed), form)
            assert not faults(marking), (seed, places, copies)
            assert not any(mark.mistakes for mark in marking.marks.values()), (seed, places, copies)


@pytest.mark.parametrize("form", ["deviations", "means", "sums"])
@pytest.mark.parametrize("copies", [True, False])
def test_rounding_is_accepted_on_untidy_numbers(form, copies):
    for seed in SEEDS:
        x = tuple(round(3 + 2 * math.sin(seed + 1.7 * row), 2) for row in range(7))
        y = tuple(round(9 + 4 * value + math.cos(seed * row), 2) for row, value in enumerate(x))
        exercise = Exercise("least-squares", "", Givens(x, y, at=(2.37,)))
        for places in (2, 4):
            assert not faults(Student(places, copies).work(exercise, form)), (seed, places)


@pytest.mark.parametrize(
    ("kind", "slip"),
    [
        ("descent", Mistake.NEW_WEIGHT_USED),
        ("descent", Mistake.HALF_FORGOTTEN),
        *((kind, Mistake.SIGN_FLIPPED) for kind in CALCULATIONS[:3]),
        ("least-squares", Mistake.X_AND_Y_SWAPPED),
        *((kind, Mistake.NOT_AVERAGED) for kind in CALCULATIONS[:3]),
        *((kind, Mistake.N_MINUS_ONE) for kind in CALCULATIONS[:3]),
        ("metrics", Mistake.MSE_FOR_RMSE),
        ("penalty", Mistake.INTERCEPT_PENALIZED),
    ],
)
def test_each_mistake_is_named_and_counted_once(kind, slip):
    for seed in SEEDS:
        marking = Student(4, slip=slip).work(variant(kind, seed))
        refused = [mark for mark in marking.marks.values() if not mark.accepted]
        assert refused, seed
        assert all(slip in mark.mistakes and slip.title in mark.message for mark in refused), seed
        assert marking.slips == 1, seed


@pytest.mark.parametrize(
    ("kind", "slip", "line"),
    [
        ("descent", Mistake.NEW_WEIGHT_USED, "new-intercept"),
        ("descent", Mistake.HALF_FORGOTTEN, "new-slope"),
        ("descent", Mistake.NOT_AVERAGED, "new-intercept"),
        ("descent", Mistake.N_MINUS_ONE, "new-slope"),
        ("least-squares", Mistake.X_AND_Y_SWAPPED, "slope"),
        ("least-squares", Mistake.X_AND_Y_SWAPPED, "intercept"),
        ("metrics", Mistake.N_MINUS_ONE, "rmse"),
        ("penalty", Mistake.INTERCEPT_PENALIZED, "lasso"),
    ],
)
def test_a_mistake_is_named_from_the_last_line_alone(kind, slip, line):
    for seed in SEEDS[:10]:
        student, exercise = Student(4, copies=False, slip=slip), variant(kind, seed)
        student.work(exercise)
        assert slip in mark(lines_of(exercise), {line: student.typed[line]}).marks[line].mistakes, seed


@pytest.mark.parametrize("kind", CALCULATIONS)
def test_an_answer_that_is_a_little_out_is_refused(kind):
    for seed in SEEDS[:4]:
        student, exercise = Student(6), variant(kind, seed)
        student.work(exercise)
        lines = lines_of(exercise)
        for line in (line for line in lines if not line.options):
            nudged = f"{float(student.typed[line.key]) + 0.0137:.4f}"
            assert not mark(lines, student.typed | {line.key: nudged}).marks[line.key].accepted, line.key


def marks(kind, typed, form="deviations", **givens):
    return mark(lines_of(Exercise(kind, "", Givens(**givens)), form), typed).marks


THIRDS = {"x": (1, 2, 4), "y": (2, 3, 9)}  # x̄ = 7/3 and ȳ = 14/3


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        *((text, "right") for text in ("4.67", "4,667", " 4.6667 ", "14/3", "4.666666666666667", "4.67e0")),
        *((text, "rough") for text in ("4.7", "5", "4.66", "4.666")),
        *((text, "wrong") for text in ("4", "4.6", "4.68", "4.6700", "0", "13/3", "1e308", "1e-320")),
        *(
            (text, "unreadable")
            for text in ("abc", "1/0", "1//2", "nan", "inf", "1e999", "--1", "exit()", "1e308k")
        ),
        ("  ", "blank"),
    ],
)
def test_how_answers_are_read(text, verdict):
    assert marks("least-squares", {"y-mean": text, "slope": "1"}, **THIRDS)["y-mean"].verdict == verdict


def test_a_small_answer_needs_its_figures():
    given = {"x": (1000, 2000, 4000), "y": (2, 3, 9)}  # the slope is 17/7000
    verdicts = [
        marks("least-squares", {"slope": t}, **given)["slope"].verdict for t in ("0.0024", "0.002", "0.00")
    ]
    assert verdicts == ["right", "rough", "rough"]
    assert read_answer("2.43×10⁻³").value == Fraction(243, 100_000)


def test_an_unnamed_slip_is_carried_forward_and_counted_once():
    exercise = Exercise("least-squares", "", Givens((1, 2, 3, 4, 5), (52, 55, 61, 64, 68), at=(6,)))
    typed = {"deviations-top": "43", "slope": "4.3", "intercept": "47.1", "prediction": "72.9"}
    marking = mark(lines_of(exercise), typed)
    assert [marking.marks[key].verdict for key in typed] == ["wrong", "carried", "carried", "carried"]
    assert "Σ(x − x̄)(y − ȳ)" in marking.marks["prediction"].message
    assert marking.slips == 1
    assert mark(lines_of(exercise), typed | {"prediction": "73.9"}).slips == 2


def test_every_match_is_listed_on_own_numbers():
    # With two rows, ÷ N and ÷ 2 and ÷ 2(N − 1) are all the same.
    given = {"x": (1, 2), "y": (2, 4), "weights": (0,), "intercept": 0, "learning_rate": 0.1}
    marked = marks("descent", {"cost": "10"}, **given)["cost"]
    assert set(marked.mistakes) == {Mistake.HALF_FORGOTTEN, Mistake.NOT_AVERAGED, Mistake.N_MINUS_ONE}
    assert all(mistake.title in marked.message for mistake in marked.mistakes)


def test_a_right_answer_hears_of_no_mistake():
    marked = marks("metrics", {"rmse": "1"}, x=(1, 2), y=(2, 1), weights=(1,), intercept=0)["rmse"]
    assert (marked.verdict, marked.message, marked.mistakes) == ("right", "", ())


@pytest.mark.parametrize(
    ("name", "line", "texts", "verdict"),
    [
        ("exercise-1", "r2", ["92%", "92.0 %", "R² = 0.920", "R^2 ≈ 92 percent", "1 - 1.464/18.3"], "right"),
        ("exercise-1", "r2", ["92", "0.92%", "93%"], "wrong"),
        ("exercise-1", "prediction", ["2,835,000", "2.835 million vehicles"], "right"),
        (
            "house-price",
            "prediction",
            ["$270,000", "270000", "270 000 €", "$270k", "270 thousand dollars"],
            "right",
        ),
        ("house-price", "prediction", ["270", "50 + 120×1.5 + 15(4) − 2*10", "=50+180+60-20"], "right"),
        ("house-price", "prediction", ["$280,000", "27", "2,700,000"], "wrong"),
        ("exercise-2", "y-mean", ["60 points", "60%", "ȳ=60", "300 ÷ 5 = 60", "60."], "right"),
        ("exercise-2", "slope", ["b1 = 4.1", "b₁: 4,1", "4.1 points/hour", "4 1/10"], "right"),
        (
            "exercise-2",
            "slope",
            ["4·1", "4.1.", "about 4.1", "4.10 (2 d.p.)", "4.1 to 2 sf", "４．１"],
            "right",
        ),
        (
            "exercise-2",
            "slope",
            ["b1 is 4.1", "4.1 (points)", "4.1\u200b", "4⅒", "4.1 m2", "4.1 kg^2"],
            "right",
        ),
        ("exercise-2", "x-mean", ["3½", "3 2/3"], "wrong"),
        ("exercise-2", "x-mean", ["1.5·2", "1.5x2", "1.5(2)", "|1| + |-2|", "3|−1|"], "right"),
        ("exercise-2", "x-mean", ["3 or 4", "3 (or 4)", "|3", "3 4 dp 5"], "unreadable"),
        ("exercise-1", "r2", ["0.92 (92%)", "0.92 or 92%"], "right"),
        ("errors-cancel", "error-2", ["minus 3", "‐3"], "right"),
        ("exercise-2", "deviations-bottom", ["4+1+0+1+4", "(-2)^2 + (−1)² + 1 + 2x2"], "right"),
        ("errors-cancel", "error-2", ["- 3", "–3", "17 − 20", "(-3)"], "right"),
        ("errors-cancel", "rmse", ["sqrt(5)", "√5", "5^0.5", "2.24"], "right"),
        (
            "exercise-2",
            "slope",
            ["47.7 + 4.1x", "4 5", "((9^20)^20)^20", "__import__('os')", "()", "(" * 99],
            "unreadable",
        ),
    ],
)
def test_what_people_type(name, line, texts, verdict):
    lines = lines_of(handouts()[name])
    assert {text: mark(lines, {line: text}).marks[line].verdict for text in texts} == dict.fromkeys(
        texts, verdict
    )


def test_units_are_pointed_out():
    for name, line, text, words in [
        ("house-price", "prediction", "270000", "thousands of dollars, so this is read as 270."),
        ("exercise-2", "prediction", "72300", "not the units"),
        ("exercise-1", "r2", "92", "percentage"),
    ]:
        assert words in mark(lines_of(handouts()[name]), {line: text}).marks[line].message


@pytest.mark.parametrize("line", [("2.186", "12.549"), ("2.19", "12.5")])
@pytest.mark.parametrize("figures", [3, 4])
def test_predictions_rounded_as_instructed_cost_nothing(line, figures):
    exercise, (slope, intercept) = handouts()["exercise-1"], map(float, line)
    rows = zip(exercise.givens.x, exercise.givens.y, strict=True)
    residuals = [
        round(y - float(Context(figures, ROUND_HALF_UP).create_decimal(f"{intercept + slope * x:.9f}")), 2)
        for x, y in rows
    ]
    sse = sum(each**2 for each in residuals)
    typed = {f"residual-{row}": str(each) for row, each in enumerate(residuals, 1)}
    typed |= {"slope": line[0], "intercept": line[1], "sse": f"{sse:.3g}", "mse": f"{sse / 6:.3g}"}
    typed["mae"] = f"{sum(map(abs, residuals)) / 6:.3g}"
    marked = mark(lines_of(exercise), typed).marks
    assert {marked[key].verdict for key in typed} == {"right"}
    assert not mark(lines_of(exercise), typed | {"residual-1": "0.45"}).marks["residual-1"].accepted


def test_rough_lines_do_not_vouch_for_anything_in_between():
    given = {
        "x": (0.89, 0.85, 0.89, 0.56, 0.84, 0.69, 0.43),
        "y": (7.33, 7.223, 8.44, 12.23, 8.34, 13.3, 14.54),
    }
    rough = {"x-mean": "0.74", "y-mean": "10.2", "xy-mean": "7.07", "xx-mean": "0.57"}
    own, between = (
        marks("least-squares", rough | {"slope": t}, "means", **given)["slope"] for t in ("-21.34", "-18.13")
    )
    assert own.accepted
    assert "−15.526" in own.message
    assert not between.accepted


@pytest.mark.parametrize("form", ["deviations", "means", "sums"])
def test_a_large_offset_loses_nothing(form):
    given = {"x": (1e9 + 1, 1e9 + 2, 1e9 + 3), "y": (2, 4, 6)}
    assert marks("least-squares", {"slope": "2"}, form, **given)["slope"].verdict == "right"
    assert marks("least-squares", {"slope": "2.01"}, form, **given)["slope"].verdict == "wrong"


def test_lines_after_an_impossible_one_are_still_marked():
    typed = {"deviations-bottom": "0", "intercept": "7"}
    assert marks("least-squares", typed, **THIRDS)["intercept"].verdict == "wrong"
    typed = {"mse": "-4", "rmse": "2"}
    assert marks("metrics", typed, weights=(1,), intercept=0, **THIRDS)["rmse"].verdict == "wrong"


def test_a_choice_may_follow_from_a_slip():
    given = {"n": 30, "feature_counts": (2, 10), "r2": (0.8, 0.82)}
    assert marks("adjusted-r2", {"preferred": "B"}, **given)["preferred"].verdict == "wrong"
    assert (
        marks("adjusted-r2", {"adjusted-B": "0.9", "preferred": "B"}, **given)["preferred"].verdict
        == "carried"
    )


@pytest.mark.parametrize(("value", "typed"), [(1200, "1,200"), (1.2, "1,200"), (-12345.5, "-12,345.5")])
def test_a_comma_may_mark_thousands_or_decimals(value, typed):
    lines = lines_of(Exercise("least-squares", "", Givens(x=(1, 2), y=(value, value), at=(3,))))
    assert mark(lines, {"y-mean": typed}).marks["y-mean"].verdict == "right"
