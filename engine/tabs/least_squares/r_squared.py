"""What R² measures, and how it grows as features are added."""

from dataclasses import dataclass
from typing import assert_never

from engine.document.document import Document
from engine.tabs.fit_picture import FitPicture, fit_picture
from engine.tabs.least_squares.added_features import AddedFeatures, added_features
from engine.tabs.least_squares.simple import plain_caveat
from engine.tabs.least_squares.variation import Variation, variation_of
from engine.working.notation import Notation


@dataclass(frozen=True, eq=False)
class RSquaredPage:
    """What the R² view shows."""

    shown: tuple[Variation, FitPicture] | AddedFeatures
    decimals: int | None
    caveat: str


def r_squared_page(document: Document, notation: Notation) -> RSquaredPage:
    settings, fit = document.settings.least_squares, document.plain_fit()
    caveat = plain_caveat(fit.problem, document.model)
    match settings.r_squared_picture:
        case "parts":
            return RSquaredPage((variation_of(fit), fit_picture(fit)), settings.decimals, caveat)
        case "features":
            grown = added_features(
                fit, settings.useless_features, settings.noise_seed, document.shows_test_scores
            )
            return RSquaredPage(grown, settings.decimals, f"{caveat} {grown.caveat}".strip())
        case _:
            assert_never(settings.r_squared_picture)
