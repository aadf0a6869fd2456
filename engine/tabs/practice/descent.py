"""The lines of one step of gradient descent."""

from collections.abc import Callable
from fractions import Fraction

from engine.tabs.practice.least_squares import Numbers
from engine.tabs.practice.lines import AnswerLine, Earlier, Route, WrongRoutes, mean_line
from engine.tabs.practice.mistakes import Mistake as M
from engine.tabs.practice.paper import total
from engine.working.notation import Symbols

Errors = Callable[[Earlier], Numbers]


def descent_lines(
    x: Numbers, y: Numbers, slope: Fraction, intercept: Fraction, rate: Fraction, names: Symbols
) -> list[AnswerLine]:
    count, w, b = len(x), names.slope.text, names.intercept.text
    twice = f"2{names.count} = {2 * count}"

    def errors(v: Earlier, key: str = "error") -> Numbers:
        return [v[f"{key}-{row + 1}"] for row in range(count)]

    def old_error(row: int) -> AnswerLine:
        hint = f"Put this row's x into {names.line.text}. The error is that prediction minus y."
        return error_line("", row, hint, lambda v: slope * x[row] + intercept - y[row])

    def new_error(row: int) -> AnswerLine:
        hint = f"Predict this row again with the new {w} and {b}, and subtract y."
        return error_line(
            "new ",
            row,
            hint,
            lambda v: v.prediction(v.cell(v["new-slope"] * x[row]) + v["new-intercept"]) - y[row],
        )

    def weighted(v: Earlier) -> Fraction:
        return total(v.cell(error * one) for error, one in zip(errors(v), x, strict=True))

    def plain(v: Earlier) -> Fraction:
        return total(errors(v))

    def gradient_after(new_slope: Route) -> Route:
        return lambda v: (new_slope(v) * total(x) - total(y)) / count + intercept

    too_early = gradient_after(lambda v: slope - rate * v["slope-gradient"])
    too_late = gradient_after(lambda v: v["new-slope"])
    return [
        *map(old_error, range(count)),
        _cost_line("cost", "J", f"Square the errors, add them, and divide by {twice}.", errors, count),
        _gradient_line("slope", w, "Multiply each error by its x, then average.", weighted, plain, count),
        _gradient_line(
            "intercept", b, "Average the errors.", plain, weighted, count, (M.NEW_WEIGHT_USED, too_early)
        ),
        _update_line("slope", w, slope, rate, names),
        _update_line(
            "intercept",
            b,
            intercept,
            rate,
            names,
            (M.NEW_WEIGHT_USED, lambda v: intercept - rate * too_late(v)),
        ),
        *map(new_error, range(count)),
        _cost_line(
            "new-cost",
            "new J",
            "Find J as before, from the new errors.",
            lambda v: errors(v, "new-error"),
            count,
            (M.OLD_COST, lambda v: v["cost"]),
        ),
    ]


def error_line(prefix: str, row: int, hint: str, error: Route) -> AnswerLine:
    key, label = f"{prefix}error-{row + 1}".replace(" ", "-"), f"{prefix}ŷ − y in row {row + 1}"
    return AnswerLine(key, label, hint, error, ((M.SIGN_FLIPPED, lambda v: -error(v)),))


def _cost_line(
    key: str, label: str, hint: str, errors: Errors, count: int, *more: tuple[M, Route]
) -> AnswerLine:
    def over(divisor: int) -> Route:
        return lambda v: total(v.cell(error**2) for error in errors(v)) / divisor

    wrong: WrongRoutes = (
        (M.HALF_FORGOTTEN, over(count)),
        (M.NOT_AVERAGED, over(2)),
        (M.SSE_FOR_COST, over(1)),
        (M.N_MINUS_ONE, over(2 * count - 2)),
    )
    return AnswerLine(key, label, hint, over(2 * count), wrong + more)


def _gradient_line(
    name: str, symbol: str, hint: str, added: Route, other: Route, count: int, *more: tuple[M, Route]
) -> AnswerLine:
    return mean_line(
        f"{name}-gradient",
        f"∂J/∂{symbol}",
        hint,
        added,
        count,
        (M.HALF_FORGOTTEN, lambda v: 2 * added(v) / count),
        (M.SIGN_FLIPPED, lambda v: -added(v) / count),
        (M.GRADIENTS_SWAPPED, lambda v: other(v) / count),
        *more,
    )


def _update_line(
    name: str, symbol: str, old: Fraction, rate: Fraction, names: Symbols, *more: tuple[M, Route]
) -> AnswerLine:
    gradient = f"{name}-gradient"
    wrong: WrongRoutes = (
        (M.STEPPED_UPHILL, lambda v: old + rate * v[gradient]),
        (M.RATE_FORGOTTEN, lambda v: old - v[gradient]),
    )
    if old:
        wrong += ((M.START_FORGOTTEN, lambda v: -rate * v[gradient]),)
    hint = f"Step against the gradient: {symbol} − {names.rate.text}·∂J/∂{symbol}."
    return AnswerLine(
        f"new-{name}", f"new {symbol}", hint, lambda v: old - v.cell(rate * v[gradient]), wrong + more
    )
