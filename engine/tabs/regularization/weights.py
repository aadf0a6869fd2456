"""Weights as bars, on a scale that can hold huge and small ones together."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.fitting.fit import Fit
from engine.fitting.model import Model
from engine.fitting.problem import Scaled
from engine.numbers import format_number, superscript


@dataclass(frozen=True)
class WeightScale:
    """A scale for weights.

    Linear, or with a `unit` compressed: beyond the unit, each equal step is ten times as much.
    """

    unit: float | None = None

    @staticmethod
    def holding(weights: Floats, scaled: Scaled) -> "WeightScale":
        """Compressed when some weight dwarfs what any term would get by itself."""
        squares = np.sum(scaled.matrix**2, axis=0)
        alone = float(np.max(np.abs(scaled.target @ scaled.matrix) / np.where(squares > 0, squares, np.inf)))
        if not 0 < 30 * alone < np.abs(weights).max():
            return WeightScale()
        return WeightScale(10.0 ** math.floor(math.log10(alone)))

    def axis_name(self, model: Model) -> str:
        return f"weight{' per SD' * model.standardized} (compressed)" if self.unit else weight_name(model)

    def heights(self, weights: Floats) -> Floats:
        return weights if self.unit is None else np.asarray(np.arcsinh(weights / self.unit))

    def ticks(self, reach: float) -> dict[float, str]:
        """Marks for a compressed axis that reaches this height either way."""
        if self.unit is None:
            return {}
        decades = int(reach / math.log(10)) + 1
        stride, first = decades // 4 + 1, round(math.log10(self.unit))
        marks = {0.0: "0"}
        for decade in range(stride, decades + 1, stride):
            power, height = first + decade, math.asinh(10.0**decade)
            text = format_number(10.0**power) if -3 < power < 4 else f"10{superscript(power)}"
            marks |= {height: text, -height: f"−{text}"}
        return marks


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightBars:
    """The weights as bars.

    `heights` are the `weights` on the bars' scale, and `plain_heights` those of least squares.
    """

    title: str
    names: list[str]
    weights: Floats
    heights: Floats
    plain_heights: Floats | None
    axis_name: str

    @property
    def ranking(self) -> Ints:
        """The terms from the largest weight down."""
        plain = self.heights if self.plain_heights is None else self.plain_heights
        return np.lexsort((-np.abs(plain), -np.abs(self.heights)))


def weight_name(model: Model) -> str:
    return "standardized weight" if model.standardized else "weight"


def penalized_units(fit: Fit) -> Floats:
    """The weights as the penalty sees them."""
    return fit.standardized_weights if fit.model.standardized else fit.weights


def zero_count(fit: Fit) -> int:
    return int(np.count_nonzero(fit.weights == 0))


def weight_bars(title: str, fit: Fit, plain: Fit | None) -> WeightBars:
    weights = penalized_units(fit)
    others = None if plain is None else penalized_units(plain)
    scale = WeightScale.holding(
        weights if others is None else others, fit.problem.scaled(fit.model.standardized)
    )
    plain_heights = None if others is None else scale.heights(others)
    return WeightBars(
        title=title,
        names=fit.term_names,
        weights=weights,
        heights=scale.heights(weights),
        plain_heights=plain_heights,
        axis_name=scale.axis_name(fit.model),
    )
