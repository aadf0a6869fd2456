"""What a band, a funnel and a curve look like, and generated data that break each assumption."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from engine.assessment.refitting import fitted
from engine.assessment.verdicts import Assumption
from engine.data.generators import generate
from engine.data.recipe import Recipe
from engine.fitting.fit import Fit
from engine.fitting.model import Model
from engine.tabs.residuals.plots import RowPoints, residual_points

Shape = Literal["band", "funnel", "curve"]

SHAPE_RECIPES: dict[Shape, Recipe] = {
    "band": Recipe("rising", size=90, seed=4),
    "funnel": Recipe("funnel", size=90, strength=1.0, seed=4),
    "curve": Recipe("curve", size=90, strength=1.0, seed=4),
}
SHAPE_TITLES: dict[Shape, str] = {
    "band": "Band: no pattern",
    "funnel": "Funnel: spread grows",
    "curve": "Curve: not linear",
}
BREAKING_RECIPES: dict[Assumption, Recipe] = {
    "linearity": Recipe("curve", size=100),
    "independence": Recipe("autocorrelated", size=100),
    "normality": Recipe("skewed", size=100),
    "equal variance": Recipe("funnel", size=100),
    "multicollinearity": Recipe("correlated", size=100, strength=0.9, feature_count=4),
}


@dataclass(frozen=True, eq=False)
class Gallery:
    clouds: dict[Shape, RowPoints]


@lru_cache(maxsize=8)
def line_fit(recipe: Recipe) -> Fit:
    """A straight line through generated data, kept out of the caches that hold the user's own fits."""
    return fitted(generate(recipe), Model(recipe.y_name, recipe.features))


@cache
def gallery() -> Gallery:
    """Each shape's residuals against the prediction."""
    return Gallery({shape: residual_points(line_fit(recipe)) for shape, recipe in SHAPE_RECIPES.items()})
