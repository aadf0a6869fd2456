"""What the tab lets a user choose. Settings import this, so it loads little else."""

from dataclasses import dataclass, fields, replace
from typing import Literal

from engine.fitting.model import Convention, Model, Penalty

Picture = Literal["curve", "errors", "weights", "samples", "overlaid", "side by side"]
Panel = Literal["path", "weights", "numbers", "fit"]


@dataclass(frozen=True)
class KeptModel:
    """What is left as None follows the app's model, as the target always does."""

    penalty: Penalty | None = None
    alpha: float = 0.0
    degree: int | None = None
    features: tuple[str, ...] | None = None
    convention: Convention | None = None
    standardize: bool | None = None
    intercept: bool | None = None

    @staticmethod
    def of(model: Model) -> "KeptModel":
        shape = KeptModel(degree=model.degree, features=tuple(model.features), intercept=model.intercept)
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
        return replace(model, **given)
