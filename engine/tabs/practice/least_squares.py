"""The lines of a least squares calculation, by each of the handout's three forms of the slope."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from engine.document.settings.least_squares import Form
from engine.numbers import format_exact
from engine.tabs.practice.lines import AnswerLine, Earlier, Route, WrongRoutes, mean_line
from engine.tabs.practice.mistakes import Mistake as M
from engine.tabs.practice.paper import total
from engine.working.notation import Symbols

Numbers = Sequence[Fraction]


def fit_lines(x: Numbers, y: Numbers, form: Form, names: Symbols) -> list[AnswerLine]:
    """They end with "slope" and "intercept"."""
    slope, intercept = names.slope.text, names.intercept.text
    means = [mean_of("x", "x̄", x, y), mean_of("y", "ȳ", y, x)]
    match form:
        case "deviations":
            lines = means + _deviation_lines(x, y)
        case "means":
            lines = means + _sum_lines(x, y) + _mean_lines(y)
        case "sums":
            lines = _total_lines(x, y) + [_mean_from_sum(mean, len(x)) for mean in means]
        case _:
            assert_never(form)
    top, bottom = (line for line in lines if line.key.endswith(("top", "bottom")))

    def quotient(v: Earlier) -> Fraction:
        return v[top.key] / v[bottom.key]

    def slope_of_x_on_y(v: Earlier) -> Fraction:
        return _centred(x, y) / _centred(y, y)

    wrong_slopes: WrongRoutes = (
        (M.X_AND_Y_SWAPPED, slope_of_x_on_y),
        (M.UPSIDE_DOWN, lambda v: v[bottom.key] / v[top.key]),
        (M.SIGN_FLIPPED, lambda v: -quotient(v)),
    )
    wrong_intercepts: WrongRoutes = (
        (M.SIGN_FLIPPED, lambda v: v["y-mean"] + v.cell(v["slope"] * v["x-mean"])),
        (M.X_AND_Y_SWAPPED, lambda v: v["x-mean"] - v.cell(v["slope"] * v["y-mean"])),
        (M.X_AND_Y_SWAPPED, lambda v: (total(x) - slope_of_x_on_y(v) * total(y)) / len(x)),
    )
    return [
        *lines,
        AnswerLine("slope", slope, f"Divide {top.label} by {bottom.label}.", quotient, wrong_slopes),
        AnswerLine(
            "intercept",
            intercept,
            f"The line goes through (x̄, ȳ), so {intercept} = ȳ − {slope}·x̄.",
            lambda v: v["y-mean"] - v.cell(v["slope"] * v["x-mean"]),
            wrong_intercepts,
        ),
    ]


def prediction_line(at: Fraction, names: Symbols) -> AnswerLine:
    return AnswerLine(
        "prediction",
        f"ŷ at {format_exact(float(at))}",
        f"Put this x into {names.line.text}.",
        lambda v: v["intercept"] + v.cell(v["slope"] * at),
        (
            (M.INTERCEPT_FORGOTTEN, lambda v: v["slope"] * at),
            (M.PARAMETERS_SWAPPED, lambda v: v["slope"] + v.cell(v["intercept"] * at)),
        ),
    )


def mean_of(name: str, label: str, values: Numbers, others: Numbers) -> AnswerLine:
    count = len(values)
    hint = f"Add the values of {name}, and divide by n = {count}."
    swapped = M.X_AND_Y_SWAPPED, lambda v: total(others) / count
    return mean_line(f"{name}-mean", label, hint, lambda v: total(values), count, swapped)


def _mean_from_sum(mean: AnswerLine, count: int) -> AnswerLine:
    name = mean.key[0]
    return mean_line(
        mean.key, mean.label, f"Divide Σ{name} by n = {count}.", lambda v: v[f"{name}-sum"], count
    )


def _centred(first: Numbers, second: Numbers) -> Fraction:
    return total(a * b for a, b in zip(first, second, strict=True)) - total(first) * total(second) / len(
        first
    )


def products(first: Numbers, second: Numbers, first_mean: str = "", second_mean: str = "") -> Route:
    """The sum of a column of products, each taken about the named lines if there are any."""

    def route(v: Earlier) -> Fraction:
        one, other = (v[key] if key else 0 for key in (first_mean, second_mean))
        return total(v.cell((a - one) * (b - other)) for a, b in zip(first, second, strict=True))

    return route


def _deviation_lines(x: Numbers, y: Numbers) -> list[AnswerLine]:
    top, bottom = products(x, y, "x-mean", "y-mean"), products(x, x, "x-mean", "x-mean")
    return [
        AnswerLine(
            "deviations-top",
            "Σ(x − x̄)(y − ȳ)",
            "In each row multiply x − x̄ by y − ȳ, keeping the signs. Then add the products.",
            top,
            ((M.SIGN_FLIPPED, lambda v: -top(v)), (M.NOT_CENTRED, products(x, y))),
        ),
        AnswerLine(
            "deviations-bottom",
            "Σ(x − x̄)²",
            "In each row square x − x̄. Then add the squares.",
            bottom,
            (
                (M.X_AND_Y_SWAPPED, products(y, y, "y-mean", "y-mean")),
                (M.X_AND_Y_SWAPPED, products(y, y, "x-mean", "x-mean")),  # x̄ was swapped too
                (M.NOT_CENTRED, products(x, x)),
            ),
        ),
    ]


def _sum_lines(x: Numbers, y: Numbers) -> list[AnswerLine]:
    return [
        AnswerLine(
            "xy-sum",
            "Σxy",
            "Multiply each x by its y, then add the products.",
            products(x, y),
            ((M.MULTIPLIED_AFTER_ADDING, lambda v: total(x) * total(y)),),
        ),
        AnswerLine(
            "xx-sum",
            "Σx²",
            "Square each x, then add the squares.",
            products(x, x),
            ((M.SQUARED_AFTER_ADDING, lambda v: total(x) ** 2), (M.X_AND_Y_SWAPPED, products(y, y))),
        ),
    ]


def _difference(key: str, label: str, first: Route, second: Route, *more: tuple[M, Route]) -> AnswerLine:
    def route(v: Earlier) -> Fraction:
        return first(v) - v.cell(second(v))

    hint = "Use the lines above. The two parts may be close, so keep plenty of digits."
    return AnswerLine(key, label, hint, route, ((M.SIGN_FLIPPED, lambda v: -route(v)), *more))


def _mean_lines(y: Numbers) -> list[AnswerLine]:
    count = len(y)
    return [
        mean_line("xy-mean", "mean(xy)", f"Divide Σxy by n = {count}.", lambda v: v["xy-sum"], count),
        mean_line("xx-mean", "mean(x²)", f"Divide Σx² by n = {count}.", lambda v: v["xx-sum"], count),
        _difference(
            "means-top", "mean(xy) − x̄ȳ", lambda v: v["xy-mean"], lambda v: v["x-mean"] * v["y-mean"]
        ),
        _difference(
            "means-bottom",
            "mean(x²) − x̄²",
            lambda v: v["xx-mean"],
            lambda v: v["x-mean"] ** 2,
            (M.X_AND_Y_SWAPPED, lambda v: _centred(y, y) / count),
        ),
    ]


def _total_lines(x: Numbers, y: Numbers) -> list[AnswerLine]:
    count = len(x)

    def added(name: str, values: Numbers, others: Numbers) -> AnswerLine:
        wrong: WrongRoutes = (
            (M.AVERAGED, lambda v: total(values) / count),
            (M.X_AND_Y_SWAPPED, lambda v: total(others)),
        )
        return AnswerLine(
            f"{name}-sum", f"Σ{name}", f"Add the values of {name}.", lambda v: total(values), wrong
        )

    return [
        added("x", x, y),
        added("y", y, x),
        *_sum_lines(x, y),
        _difference(
            "sums-top", "nΣxy − ΣxΣy", lambda v: count * v["xy-sum"], lambda v: v["x-sum"] * v["y-sum"]
        ),
        _difference(
            "sums-bottom",
            "nΣx² − (Σx)²",
            lambda v: count * v["xx-sum"],
            lambda v: v["x-sum"] ** 2,
            (M.X_AND_Y_SWAPPED, lambda v: _centred(y, y) * count),
        ),
    ]
