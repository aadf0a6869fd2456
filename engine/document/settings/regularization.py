from dataclasses import dataclass, fields, replace
from typing import Literal, assert_never

from engine.fitting.folds import Scheme
from engine.fitting.model import Convention, Model, Penalty

Picture = Literal["curve", "errors", "weights", "samples", "overlaid", "side by side"]
Panel = Literal["path", "weights", "numbers", "fit"]


@dataclass(frozen=True)
class KeptModel:
    """A model that is kept for comparing.

    What is left as None follows the app's model, as the target always does.
    """

    penalty: Penalty | None = None
    alpha: float = 0.0
    degree: int | None = None
    features: tuple[str, ...] | None = None
    convention: Convention | None = None
    standardize: bool | None = None
    intercept: bool | None = None
    interactions: tuple[tuple[str, str], ...] | None = None
    row_weights: str | None = None  # "" for none
    estimated_weights: bool | None = None

    @staticmethod
    def of(model: Model) -> "KeptModel":
        shape = KeptModel(
            degree=model.degree,
            features=tuple(model.features),
            intercept=model.intercept,
            interactions=tuple(model.interactions),
            row_weights=model.row_weights or "",
            estimated_weights=model.estimated_weights,
        )
        if not model.penalized:
            return shape
        convention = model.convention if model.penalty == "lasso" else None
        return replace(
            shape,
            penalty=model.penalty,
            alpha=model.alpha,
            convention=convention,
            standardize=model.standardized,
        )

    def applied_to(self, model: Model) -> Model:
        changes = {field.name: getattr(self, field.name) for field in fields(self)}
        given = {name: value for name, value in changes.items() if value is not None or name == "penalty"}
        return replace(model.with_features(given.get("features", model.features)), **given)


@dataclass(frozen=True)
class RegularizationSettings:
    """The Regularization tab's choices."""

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
    unsealed: bool = False  # for every screen: see `Document.shows_test_scores`

    @property
    def validation_set(self) -> Scheme:
        return Scheme(seed=self.seed, share=self.validation_size)

    @property
    def scheme(self) -> Scheme:
        match self.method:
            case "folds":
                return Scheme(self.folds, self.seed)
            case "set":
                return self.validation_set
            case _:
                assert_never(self.method)
