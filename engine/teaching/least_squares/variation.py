"""Total variation as what the model explains plus what it leaves."""

from functools import lru_cache

import numpy as np

from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.teaching.least_squares.digits import (
    answer_places,
    as_operand,
    as_tex,
    places_for,
    without_noise,
)
from engine.teaching.least_squares.scores import SS_REG, SS_RES, SS_TOTAL, from_mean, share_explained
from engine.teaching.notation import tex_coloured
from engine.teaching.steps import Step

TOTAL, PARTS, SUMMED, SHARE = range(4)

_FEW = 60  # rows


def require_variation(fit: Fit) -> None:
    if fit.metrics.r2 is None:
        raise DataError(
            f"“{fit.model.target}” has only one value in these rows, so there is no variation to explain "
            "and R² is undefined."
        )


class Variation:
    """y − ȳ = (ŷ − ȳ) + (y − ŷ) in every row. Get one from `variation_of`."""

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
        total, explained, residual = self.parts(position)
        at = places_for(max(abs(total), abs(residual)), decimals)
        return (
            Step(
                "total",
                f"From the mean to row {row}",
                r"y - \bar{y}",
                f"= {as_tex(observed, at)} - {as_operand(self.mean, at)}\n= {as_tex(total, at)}",
                "Knowing nothing else, we would predict the mean ȳ and miss by this much. Pick any point.",
                total,
            ),
            Step(
                "parts",
                "Total = explained + residual",
                "y - \\bar{y}\n= " + _two(r"(\hat{y} - \bar{y})", r"(y - \hat{y})") + "\n",
                f"{as_tex(total, at)}\n= {_two(as_tex(explained, at), as_operand(residual, at))}",
                "The model explains the step from the mean to the prediction. The residual is what is left.",
                total,
            ),
            *self._summed(decimals),
        )

    def _summed(self, decimals: int | None) -> tuple[Step, Step]:
        metrics, model = self.fit.metrics, self.fit.model
        at = places_for(metrics.ss_total, decimals)
        total, explained, left = (as_tex(each, at) for each in (metrics.ss_total, self.ss_reg, metrics.sse))
        adds_up = abs(metrics.ss_total - self.ss_reg - metrics.sse) <= 1e-7 * metrics.ss_total
        r2 = as_tex(metrics.r2, answer_places(metrics.r2, decimals))
        if adds_up or (model.intercept and not model.row_weights):
            sign, sentence = (
                "=",
                "Square each part and add over all the rows. For least squares they still add up.",
            )
            formula = f"R^2 = \\frac{{{SS_REG}}}{{{SS_TOTAL}}}"
            numbers = f"= \\frac{{{explained}}}{{{total}}}"
        else:
            cause = "With row weights" if model.intercept else "With no intercept"
            sign, sentence = (
                r"\neq",
                f"{cause} the squared parts do not add up, so R² comes from the residuals alone.",
            )
            formula = f"R^2 = 1 - \\frac{{{SS_RES}}}{{{SS_TOTAL}}}"
            numbers = f"= 1 - \\frac{{{left}}}{{{total}}}"
        summed = Step(
            "summed",
            "Squared and summed",
            f"{SS_TOTAL}\n{sign} {_two(SS_REG, SS_RES)}\n",
            f"{total}\n{sign} {_two(explained, left)}",
            sentence,
            metrics.ss_total,
        )
        return summed, Step(
            "r2", "R²", formula, f"{numbers}\n= {r2}", share_explained(metrics.r2), metrics.r2
        )


def _two(explained: str, residual: str) -> str:
    return f"{tex_coloured('fit', explained)} + {tex_coloured('residual', residual)}"


variation_of = lru_cache(maxsize=2)(Variation)
