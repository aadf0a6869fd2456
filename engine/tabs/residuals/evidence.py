"""The pictures behind each verdict."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.checklist import Check
from engine.assessment.collinearity import source_vif
from engine.assessment.errors import errors_of
from engine.assessment.refitting import fitted
from engine.assessment.verdicts import EFFECT_LIMITS, Assumption
from engine.data.column import Column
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


def main_picture(fit: Fit, check: Check) -> RowPoints | Histogram | VifBars:
    match check.assumption:
        case "linearity":
            return _along(fit, check.features)
        case "independence":
            return replace(plots.residual_points(fit, "order"), band_name="")
        case "normality":
            return plots.histogram_of(*plots.residual_values(errors_of(fit)))
        case "equal variance":
            return _against_prediction(fit)
        case "multicollinearity":
            return vif_bars(fit.problem)


@derived()
def _against_prediction(fit: Fit) -> RowPoints:
    return plots.residual_points(fit)


def _along(fit: Fit, features: tuple[str, ...]) -> RowPoints:
    """Among several features, a fault in the shape may show only against those that it concerns."""
    problem = fit.problem
    if problem.lone_source or not features or len(problem.table.numeric_among(features)) < len(features):
        return _against_prediction(fit)
    if len(features) == 1:
        return plots.residual_points(fit, "column", features[0])
    name = f"{' × '.join(features)}, beyond the other terms"
    return plots.with_trend(replace(_against_prediction(fit), x_name=name, x=_new_part(fit, features)))


def _new_part(fit: Fit, pair: tuple[str, ...]) -> Floats:
    """What the other terms leave of a product. Against the whole product, they would hide the slope."""
    problem, model = fit.problem, fit.model.plain().unweighted()
    first, second = map(problem.values, pair)
    rows = problem.table.only(problem.table.lineage(model.features)).take(problem.rows)
    product = Column(rows.free_name("product"), first * second)
    others = [each for each in model.interactions if set(each) != set(pair)]
    left = fitted(rows.with_columns(product), replace(model, target=product.name, interactions=others))
    return left.residuals


def further_picture(fit: Fit, assumption: Assumption) -> RowPoints | None:
    if assumption == "normality":
        return plots.quantile_points(fit)
    return plots.scale_location(fit) if assumption == "equal variance" else None


def companion(fit: Fit, assumption: Assumption) -> Gallery | Correlations | None:
    if assumption == "multicollinearity":
        return _feature_correlations(fit.problem)
    return gallery() if assumption in ("linearity", "equal variance") else None


def _worst_features(problem: Problem) -> list[tuple[str, float]]:
    by_name = list(source_vif(problem).items())
    return [by_name[i] for i in np.argsort([-vif for _, vif in by_name], kind="stable")[:MOST_BARS]]


def _vif_text(vif: float) -> str:
    return "never changes" if np.isnan(vif) else "infinite" if np.isinf(vif) else format_number(vif, 1)


def vif_bars(problem: Problem) -> VifBars:
    worst = _worst_features(problem)
    lengths = np.log10([vif for _, vif in worst])
    longest = 1.05 * float(lengths.max(where=np.isfinite(lengths), initial=1.5))
    mild, severe = np.log10(EFFECT_LIMITS["multicollinearity"]).tolist()
    labels = tuple(f"{name}: {_vif_text(vif)}" for name, vif in worst)
    hidden = len(source_vif(problem)) - len(worst)
    return VifBars(labels, np.nan_to_num(lengths, posinf=longest), longest, (mild, severe), hidden)


@derived()
def _feature_correlations(problem: Problem) -> Correlations | None:
    names = [name for name, _ in _worst_features(problem) if problem.table.column(name).kind != "text"]
    return correlations(names, [problem.values(name) for name in names]) if len(names) > 1 else None
