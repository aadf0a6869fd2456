"""The pictures behind each verdict."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.collinearity import feature_vif
from engine.assessment.errors import errors_of
from engine.assessment.verdicts import EFFECT_LIMITS, Assumption
from engine.data.correlations import Correlations, correlations
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.fitting.problem import Problem
from engine.numbers import format_number
from engine.tabs.residuals import plots
from engine.tabs.residuals.gallery import Gallery, gallery
from engine.tabs.residuals.plots import Histogram, RowPoints
from engine.working.steps import WorkedTable

MOST_BARS = 10


@dataclass(frozen=True, eq=False)
class VifBars:
    """The largest VIFs, in order. `lengths` and `limits` are log₁₀; an infinite VIF runs to `longest`."""

    labels: tuple[str, ...]
    lengths: Floats
    longest: float
    limits: tuple[float, float]
    hidden: int


Picture = RowPoints | Histogram | VifBars | Correlations | Gallery | WorkedTable


def main_picture(fit: Fit, assumption: Assumption) -> RowPoints | VifBars:
    match assumption:
        case "linearity":
            return plots.residual_points(fit)
        case "independence":
            return replace(plots.residual_points(fit, "order"), band_name="")
        case "normality":
            return plots.quantile_points(fit)
        case "equal variance":
            return plots.scale_location(fit)
        case "multicollinearity":
            return vif_bars(fit.problem)


def second_picture(fit: Fit, assumption: Assumption) -> Picture | None:
    match assumption:
        case "linearity":
            return gallery()
        case "independence":
            return None
        case "normality":
            return plots.histogram_of(*plots.residual_values(errors_of(fit)))
        case "equal variance":
            return gallery(sizes=True)
        case "multicollinearity":
            return _feature_correlations(fit.problem)


def _worst_features(problem: Problem) -> list[tuple[str, float]]:
    vif = feature_vif(problem)
    return [(problem.model.features[i], float(vif[i])) for i in np.argsort(-vif, kind="stable")[:MOST_BARS]]


def _vif_text(vif: float) -> str:
    return "never changes" if np.isnan(vif) else "infinite" if np.isinf(vif) else format_number(vif, 1)


def vif_bars(problem: Problem) -> VifBars:
    worst = _worst_features(problem)
    lengths = np.log10([vif for _, vif in worst])
    longest = 1.05 * float(lengths.max(where=np.isfinite(lengths), initial=1.5))
    mild, severe = np.log10(EFFECT_LIMITS["multicollinearity"]).tolist()
    labels = tuple(f"{name}: {_vif_text(vif)}" for name, vif in worst)
    hidden = len(problem.model.features) - len(worst)
    return VifBars(labels, np.nan_to_num(lengths, posinf=longest), longest, (mild, severe), hidden)


@derived()
def _feature_correlations(problem: Problem) -> Correlations | None:
    names = [name for name, _ in _worst_features(problem) if problem.table.column(name).kind != "text"]
    return correlations(names, [problem.values(name) for name in names]) if len(names) > 1 else None
