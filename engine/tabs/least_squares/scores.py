"""The metrics, worked out from a table of residuals."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.metrics import Metrics, adjusted_r_squared, measure
from engine.numbers import count_of
from engine.working.arithmetic import Expression, difference, equation, number, product, quotient, root
from engine.working.digits import SUMS_BLUR, answer_places, as_text, places_for, without_noise
from engine.working.steps import Step, WorkedTable
from engine.working.worked_steps import WorkedSteps, number_column

_ONE, _UNDEFINED = number(1), r"\text{is undefined}"
SS_RES, SS_REG, SS_TOTAL = (rf"\mathrm{{SS}}_{{\mathrm{{{part}}}}}" for part in ("res", "reg", "total"))


@dataclass(frozen=True, eq=False)
class MetricsWorking(WorkedSteps):
    """The working of the metrics."""

    metrics: Metrics
    residuals: Floats
    mean: float


def from_mean(observed: Floats) -> tuple[Floats, float]:
    """y − ȳ and ȳ."""
    size = float(np.abs(observed).max())
    mean = float(without_noise(observed[0] + np.mean(observed - observed[0]), size))
    return without_noise(observed - mean, size), mean


def total_of(values: Floats, size: float) -> float:
    """The sum of differences between numbers of this size. It is exactly zero where they cancel."""
    return float(without_noise(values.sum(), 4 * len(values) * size))


def metrics_working(
    observed: Floats,
    predicted: Floats,
    k: int,
    *,
    x: Floats | None = None,
    decimals: int | None = None,
    row_numbers: Ints | None = None,
) -> MetricsWorking:
    """The steps are "residuals", "mae", "sse", "mse", "rmse", "ss_total", "r2" and "adjusted_r2".

    `k` counts the weights beside the intercept. `x` only adds a first column to the table.
    """
    observed, predicted = np.asarray(observed, dtype=float), np.asarray(predicted, dtype=float)
    size = float(np.abs(observed).max(initial=0))
    residuals = without_noise(observed - predicted, size)
    metrics = measure(observed, residuals, k)
    spread, mean = from_mean(observed)
    columns = (
        *([] if x is None else [number_column("x", np.asarray(x, dtype=float), None, decimals)]),
        number_column("y", observed, None, decimals),
        number_column("ŷ", predicted, None, decimals),
        number_column("y − ŷ", residuals, total_of(residuals, size), decimals),
        number_column("|y − ŷ|", np.abs(residuals), metrics.mae * metrics.n, decimals),
        number_column("(y − ŷ)²", residuals**2, _footer(metrics.sse), decimals),
        number_column("(y − ȳ)²", spread**2, _footer(metrics.ss_total), decimals),
    )
    places = places_for(float(np.abs(residuals).max()) or size, decimals)
    subtraction = difference(number(observed[0], places), number(predicted[0], places))
    first = Step(
        "residuals",
        "The residuals",
        r"y_1 - \hat{y}_1",
        equation(subtraction, number(residuals[0], places)),
        "A residual is the observed value minus the prediction. This is the first row's."
        if metrics.sse
        else "Every prediction is exactly right, so every residual is 0: a perfect fit.",
        float(residuals[0]),
    )
    steps = (
        first,
        *_error_steps(metrics, decimals),
        *_r_squared_steps(metrics, mean, decimals),
        adjusted_r_squared_step(metrics.r2, metrics.n, k, decimals=decimals),
    )
    filled = tuple(len(columns) - to_come for to_come in (3, 2, 1, 1, 1, 0, 0, 0))
    return MetricsWorking(steps, WorkedTable(columns, row_numbers, ("Σ",)), filled, metrics, residuals, mean)


def _footer(total: float) -> float | str:
    return total if total < SUMS_BLUR else as_text(total, None)


def _sum(value: float, decimals: int | None) -> Expression:
    return number(value, places_for(value, decimals))


def _answer(value: float | None, decimals: int | None) -> Expression:
    return number(value, answer_places(value, decimals))


def _error_steps(metrics: Metrics, decimals: int | None) -> list[Step]:
    n, sse, mse = metrics.n, _sum(metrics.sse, decimals), _answer(metrics.mse, decimals)
    return [
        Step(
            "mae",
            "Mean absolute error",
            r"\mathrm{MAE} = \frac{\Sigma |y - \hat{y}|}{n}",
            equation(quotient(_sum(metrics.mae * n, decimals), number(n)), _answer(metrics.mae, decimals)),
            "The average size of a miss, in the units of y. One outlier moves it less than it moves RMSE.",
            metrics.mae,
        ),
        Step(
            "sse",
            "Sum of squared residuals",
            rf"{SS_RES} = \Sigma (y - \hat{{y}})^2",
            equation(sse),
            "Squares cannot cancel, and they make large misses count for more. This sum is also called SSE.",
            metrics.sse,
        ),
        Step(
            "mse",
            "Mean squared error",
            rf"\mathrm{{MSE}} = \frac{{{SS_RES}}}{{n}}",
            equation(quotient(sse, number(n)), mse),
            "The average square. Its units are those of y, squared.",
            metrics.mse,
        ),
        Step(
            "rmse",
            "Root mean squared error",
            r"\mathrm{RMSE} = \sqrt{\mathrm{MSE}}",
            equation(root(mse), _answer(metrics.rmse, decimals)),
            "The root brings it back to the units of y. It is never smaller than MAE.",
            metrics.rmse,
        ),
    ]


def share_explained(r2: float | None) -> str:
    if r2 is None:
        return "y is the same in every row, so there is no variation to explain and R² is undefined."
    if r2 < 0:
        return "R² is negative because these predictions miss by more than the mean ȳ does."
    share = "over 99.9" if 0.999 < r2 < 1 else as_text(100 * r2, 1)
    return f"The model explains {share}% of the variation in y. R² says nothing of the slope's sign."


def _r_squared_steps(metrics: Metrics, mean: float, decimals: int | None) -> list[Step]:
    ss_total, r2 = _sum(metrics.ss_total, decimals), metrics.r2
    mean_text = as_text(mean, places_for(mean, decimals))
    return [
        Step(
            "ss_total",
            "Total sum of squares",
            rf"{SS_TOTAL} = \Sigma (y - \bar{{y}})^2",
            equation(ss_total),
            f"The squared misses of a model that always predicts the mean, ȳ = {mean_text}.",
            metrics.ss_total,
        ),
        Step(
            "r2",
            "R²",
            rf"R^2 = 1 - \frac{{{SS_RES}}}{{{SS_TOTAL}}}",
            _worked(difference(_ONE, quotient(_sum(metrics.sse, decimals), ss_total)), r2, decimals),
            share_explained(r2),
            r2,
        ),
    ]


def _worked(numbers: Expression, value: float | None, decimals: int | None) -> str:
    if value is None:
        return f"{equation(numbers)}\n{_UNDEFINED}"
    return equation(numbers, _answer(value, decimals))


def adjusted_r_squared_step(
    r2: float | None, n: int, k: int, *, decimals: int | None = None, key: str = "adjusted_r2"
) -> Step:
    value = adjusted_r_squared(r2, n, k)
    formula = r"R^2_{\mathrm{adj}} = 1 - (1 - R^2)\,\frac{n - 1}{n - k - 1}"
    counts = f"n = {count_of(n, 'row')} and k = {count_of(k, 'feature')}"
    if r2 is None:
        return Step(
            key,
            "Adjusted R²",
            formula,
            _UNDEFINED,
            "y never varies, so R² is undefined, and so is this.",
        )
    if value is None:
        sentence = f"With {counts}, no row is left over to judge the fit by. It needs n > k + 1."
    else:
        sentence = f"Here {counts}. Each feature has a price, so unlike R² it can fall, even below 0."
    price = quotient(difference(number(n), _ONE), difference(difference(number(n), number(k)), _ONE))
    numbers = difference(_ONE, product(difference(_ONE, number(r2, places_for(r2, decimals))), price))
    return Step(key, "Adjusted R²", formula, _worked(numbers, value, decimals), sentence, value)
