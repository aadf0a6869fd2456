from dataclasses import dataclass
from typing import Literal

from engine.fitting.folds import Scheme
from engine.teaching.regularization.choices import KeptModel, Panel, Picture


@dataclass(frozen=True)
class RegularizationSettings:
    # Overfitting
    picture: Picture = "errors"
    degrees: tuple[int, ...] = (1, 3, 9)  # up to three, for the pictures that compare degrees
    more_data: bool = False
    # Shrinkage
    side_by_side: bool = False
    panel: Panel | None = None  # None is whichever suits the model
    # Geometry
    pair: tuple[str, ...] = ()  # the names of two terms
    # Choosing a model
    method: Literal["folds", "set"] = "folds"
    folds: int = 10
    validation_size: float = 0.25
    seed: int = 0
    alphas: tuple[float, ...] = ()  # none is a fine grid
    kept: tuple[KeptModel, ...] = ()
    unsealed: bool = False

    @property
    def validation_set(self) -> Scheme:
        return Scheme(seed=self.seed, share=self.validation_size)

    @property
    def scheme(self) -> Scheme:
        return Scheme(self.folds, self.seed) if self.method == "folds" else self.validation_set
