"""Total variation as what the model explains plus what it leaves."""

import numpy as np

from engine.derived import derived
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.tabs.least_squares.scores import SS_REG, SS_RES, SS_TOTAL, from_mean, share_explained
from engine.working.arithmetic import Expression, difference, equation, holds, number, quotient, sign, total
from engine.working.digits import answer_places, places_for, without_noise
from engine.working.notation import tex_coloured
from engine.working.steps import Step

TOTAL, PARTS, SUMMED, SHARE = range(4)

_FEW = 60  # rows


def require_variation(fit: Fit) -> None:
    if fit.metrics.r2 is None:
        raise DataError(
            f"“{fit.model.target}” has only one value in these rows, so there is no variation to explain "
            "and R² is undefined."
        )


class Variation:
    """The variation in y, in its two parts.

    y − ȳ = (ŷ − ȳ) + (y − ŷ) in every row. Get one from `variation_of`.
    """

    def __init__(self, fit: Fit) -> None:
        require_variation(fit)
        self.fit = fit
        y = fit.problem.y
        self.total, self.mean = from_mean(y)
        self.explained = without_noise(self.total - fit.residuals, float(np.abs(y).max()))
        self.ss_reg = float(self.explained @ self.explained)
        # The clearest row has two large parts that point the same way, and no neighbours under its arrows.
        clarity = self.explained * fit.residuals if fit.metrics.sse else np.abs(self.total)
        if fit.n <= _FEW:
            near = np.abs(self.explained - self.explained[:, None]) <= 0.1 * np.ptp(self.explained)
            clarity = clarity / near.sum(axis=1)
        self.usual_position = int(clarity.argmax())

    def parts(self, position: int) -> tuple[float, float, float]:
        """One row's total, explained and residual."""
        return (
            float(self.total[position]),
            float(self.explained[position]),
            float(self.fit.residuals[position]),
        )

    def steps(self, position: int, decimals: int | None) -> tuple[Step, ...]:
        row, observed = int(self.fit.problem.row_numbers[position]), float(self.fit.problem.y[position])
        distance, explained, residual = self.parts(position)
        at = places_for(max(abs(distance), abs(residual)), decimals)
        return (
            Step(
                "total",
                f"From the mean to row {row}",
                r"y - \bar{y}",
                equation(difference(number(observed, at), number(self.mean, at)), number(distance, at)),
                "Knowing nothing else, we would predict the mean ȳ and miss by this much. Pick any point.",
                distance,
            ),
            Step(
                "parts",
                "Total = explained + residual",
                "y - \\bar{y}\n= " + _two(r"(\hat{y} - \bar{y})", r"(y - \hat{y})") + "\n",
                _as_two_parts(*(number(each, at) for each in (distance, explained, residual))),
                "The model explains the step from the mean to the prediction. The residual is what is left.",
                distance,
            ),
            *self._summed(decimals),
        )

    def _summed(self, decimals: int | None) -> tuple[Step, Step]:
        metrics, model = self.fit.metrics, self.fit.model
        at = places_for(metrics.ss_total, decimals)
        whole, explained, left = (number(each, at) for each in (metrics.ss_total, self.ss_reg, metrics.sse))
        adds_up = abs(metrics.ss_total - self.ss_reg - metrics.sse) <= 1e-7 * metrics.ss_total
        if adds_up or (model.intercept and not model.weighted):
            relation, sums = "=", _as_two_parts(whole, explained, left)
            sentence = "Square each part and add over all the rows. For least squares they still add up."
            formula, numbers = f"R^2 = \\frac{{{SS_REG}}}{{{SS_TOTAL}}}", quotient(explained, whole)
        else:
            cause = "With row weights" if model.intercept else "With no intercept"
            relation, sums = r"\neq", f"{whole.tex}\n\\neq {_two(explained.tex, left.tex)}"
            sentence = f"{cause} the squared parts do not add up, so R² comes from the residuals alone."
            formula = f"R^2 = 1 - \\frac{{{SS_RES}}}{{{SS_TOTAL}}}"
            numbers = difference(number(1), quotient(left, whole))
        letters = f"{SS_TOTAL}\n{relation} {_two(SS_REG, SS_RES)}\n"
        r2 = equation(numbers, number(metrics.r2, answer_places(metrics.r2, decimals)))
        return (
            Step("summed", "Squared and summed", letters, sums, sentence, metrics.ss_total),
            Step("r2", "R²", formula, r2, share_explained(metrics.r2), metrics.r2),
        )


def _as_two_parts(whole: Expression, explained: Expression, residual: Expression) -> str:
    relation = sign(holds(total([explained, residual]), whole))
    return f"{whole.tex}\n{relation} {_two(explained.tex, residual.operand.tex)}"


def _two(explained: str, residual: str) -> str:
    return f"{tex_coloured('fit', explained)} + {tex_coloured('residual', residual)}"


@derived()
def variation_of(fit: Fit) -> Variation:
    return Variation(fit)
