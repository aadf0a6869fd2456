"""The lines that score a model: its metrics, and adjusted R²."""

from collections.abc import Sequence
from fractions import Fraction

from engine.tabs.practice.least_squares import Numbers, products
from engine.tabs.practice.lines import AnswerLine, Earlier, Option, Route, WrongRoutes, mean_line
from engine.tabs.practice.mistakes import Mistake as M
from engine.tabs.practice.paper import square_root, total

MODEL_NAMES = "ABCD"


def residual_lines(x: Numbers, y: Numbers, slope: Route, intercept: Route) -> list[AnswerLine]:
    def line(row: int) -> AnswerLine:
        def residual(v: Earlier) -> Fraction:
            return y[row] - v.prediction(intercept(v) + v.cell(slope(v) * x[row]))

        wrong: WrongRoutes = ((M.SIGN_FLIPPED, lambda v: -residual(v)),)
        hint = "Put this row's x into the line to get ŷ. The residual is the observed y minus that."
        return AnswerLine(f"residual-{row + 1}", f"y − ŷ in row {row + 1}", hint, residual, wrong)

    return [line(row) for row in range(len(x))]


def metric_lines(y: Numbers, *mean: AnswerLine, misses: str = "residual") -> list[AnswerLine]:
    """They follow the lines of the `misses`. Give ȳ's line if it is not above. A constant y has no R²."""
    count = len(y)

    def residuals(v: Earlier) -> list[Fraction]:
        return [v[f"{misses}-{row + 1}"] for row in range(count)]

    def sse(v: Earlier) -> Fraction:
        return total(v.cell(residual**2) for residual in residuals(v))

    def absolute(v: Earlier) -> Fraction:
        return total(map(abs, residuals(v)))

    lines = [
        AnswerLine(
            "sse",
            "SS_res",
            f"Square each {misses}, then add the squares.",
            sse,
            (
                (M.NOT_SQUARED, absolute),
                (M.AVERAGED, lambda v: sse(v) / count),
                (M.NEGATIVE_SQUARE, lambda v: total(each * abs(each) for each in residuals(v))),
            ),
        ),
        mean_line(
            "mse",
            "MSE",
            f"Divide SS_res by n = {count}.",
            lambda v: v["sse"],
            count,
            (M.RMSE_FOR_MSE, lambda v: square_root(v["sse"] / count)),
        ),
        AnswerLine(
            "rmse",
            "RMSE",
            "Take the square root of the MSE.",
            lambda v: square_root(v["mse"]),
            (
                (M.MSE_FOR_RMSE, lambda v: v["mse"]),
                (M.ROOT_OF_SUM, lambda v: square_root(v["sse"])),
                (M.N_MINUS_ONE, lambda v: square_root(v["sse"] / (count - 1))),
            ),
        ),
        mean_line(
            "mae",
            "MAE",
            f"Add the {misses}s without their signs, and divide by n = {count}.",
            absolute,
            count,
            (M.SIGNS_KEPT, lambda v: total(residuals(v)) / count),
        ),
    ]
    return [*lines, *mean, *_r2_lines(y)] if len(set(y)) > 1 else lines


def _r2_lines(y: Numbers) -> list[AnswerLine]:
    spread = products(y, y, "y-mean", "y-mean")
    return [
        AnswerLine(
            "ss-total",
            "SS_total",
            "In each row square y − ȳ. Then add the squares.",
            spread,
            ((M.AVERAGED, lambda v: spread(v) / len(y)), (M.NOT_CENTRED, products(y, y))),
        ),
        AnswerLine(
            "r2",
            "R²",
            "R² = 1 − SS_res / SS_total.",
            lambda v: 1 - v["sse"] / v["ss-total"],
            (
                (M.UNEXPLAINED_SHARE, lambda v: v["sse"] / v["ss-total"]),
                (M.UPSIDE_DOWN, lambda v: 1 - v["ss-total"] / v["sse"]),
            ),
            is_share=True,
        ),
    ]


def adjusted_lines(n: Fraction, feature_counts: Numbers, r2: Numbers) -> list[AnswerLine]:
    names = MODEL_NAMES[: len(r2)]
    lines = [_adjusted_line(*model, n) for model in zip(names, feature_counts, r2, strict=True)]
    return [*lines, _preference_line(names)] if len(names) > 1 else lines


def _adjusted_line(name: str, k: Fraction, r2: Fraction, n: Fraction) -> AnswerLine:
    def using(top: Fraction, bottom: Fraction, score: Fraction = r2) -> Route:
        return lambda v: 1 - (1 - score) * v.cell(top / bottom)

    right = using(n - 1, n - k - 1)
    return AnswerLine(
        f"adjusted-{name}",
        f"Adjusted R² of {name}",
        "Adjusted R² = 1 − (1 − R²)(n − 1)/(n − k − 1), where k counts the features.",
        right,
        (
            (M.INTERCEPT_NOT_COUNTED, using(n - 1, n - k)),
            (M.UPSIDE_DOWN, using(n - k - 1, n - 1)),
            (M.R2_SQUARED, using(n - 1, n - k - 1, r2**2)),
            (M.UNEXPLAINED_SHARE, lambda v: 1 - right(v)),
        ),
        is_share=True,
    )


def _preference_line(names: Sequence[str]) -> AnswerLine:
    def best(v: Earlier) -> Fraction:
        scores = [v[f"adjusted-{name}"] for name in names]
        return Fraction(scores.index(max(scores)) if scores.count(max(scores)) == 1 else len(names))

    advice = "Prefer the highest adjusted R². Plain R² never falls when a feature is added."
    options = [Option(name, name, advice) for name in names] + [Option("tie", "They tie", advice)]
    return AnswerLine("preferred", "Which would you prefer?", advice, best, options=tuple(options))
