"""The changes to a model that can fix a fault, and the way back from each."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, assert_never

from engine.assessment.shape import highest_power, powers_of
from engine.data.formula import Formula
from engine.data.table import Table
from engine.fitting.model import Model
from engine.numbers import listed, superscript

RemedyKind = Literal[
    "power", "log_feature", "log", "logs", "interaction", "intercept", "weights", "robust", "ridge"
]

_LONGEST_NAME = 28  # on a button


@dataclass(frozen=True)
class Remedy:
    """A change to a model, aimed at some `features`.

    "log" is of the target, and "logs" of the target and the features. "power" adds each of `powers`.
    """

    kind: RemedyKind
    features: tuple[str, ...] = ()
    powers: tuple[int, ...] = ()
    alpha: float = 0.0

    @property
    def logs_target(self) -> bool:
        return self.kind in ("log", "logs")

    @property
    def title(self) -> str:
        """In the imperative."""
        names = [
            name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in self.features
        ]
        match self.kind:
            case "power":
                return "Add " + listed([names[0] + superscript(power) for power in self.powers])
            case "log_feature":
                return f"Use log({names[0]})"
            case "log":
                return "Log the target"
            case "logs":
                return f"Log both the target and {names[0] if len(names) == 1 else f'{len(names)} features'}"
            case "interaction":
                return f"Add {' × '.join(names)}"
            case "intercept":
                return "Add an intercept"
            case "weights":
                return "Weight the rows"
            case "robust":
                return "Use robust errors"
            case "ridge":
                return "Use ridge"
            case _:
                assert_never(self.kind)

    def applied(self, table: Table, model: Model) -> tuple[Table, Model]:
        match self.kind:
            case "power" if len(table.numeric_among(model.features)) == 1:
                return table, replace(model, degree=model.degree + len(self.powers))
            case "power":
                # The degree is shared by all the features, so its powers become features of their own.
                own = product(table.numeric_among(model.features), range(2, model.degree + 1))
                for feature, power in (*own, *product(self.features, self.powers)):
                    table, name = table.with_computed(Formula("power", (feature,), power))
                    model = replace(model, features=[*model.features, name], degree=1)
                return table, model
            case "log_feature":
                return _with_logged_features(table, model, self.features)
            case "log" | "logs":
                table, name = table.with_computed(Formula("log", (model.target,)))
                # Row weights describe the spread of the old target.
                model = model.unweighted().with_features([each for each in model.features if each != name])
                return _with_logged_features(table, replace(model, target=name), self.features)
            case "interaction":
                return table, replace(
                    model, interactions=[*model.interactions, (self.features[0], self.features[1])]
                )
            case "intercept":
                return table, replace(model, intercept=True)
            case "weights":
                return table, replace(model, row_weights=None, estimated_weights=True)
            case "robust":
                return table, replace(model, robust_errors=True)
            case "ridge":
                return table, replace(model, penalty="ridge", standardize=None, alpha=self.alpha)
            case _:
                assert_never(self.kind)


def with_feature_swapped(model: Model, old: str, new: str) -> Model:
    def name(each: str) -> str:
        return new if each == old else each

    pairs = [(name(a), name(b)) for a, b in model.interactions if name(a) != name(b)]
    return replace(model, features=[*map(name, model.features)], interactions=pairs)


def _with_logged_features(table: Table, model: Model, features: tuple[str, ...]) -> tuple[Table, Model]:
    for feature in features:
        table, name = table.with_computed(Formula("log", (feature,)))
        model = with_feature_swapped(model, feature, name)
    return table, model


def can_log(table: Table, model: Model, name: str) -> bool:
    """Test rows count too, or they would drop out of the test score unseen."""
    column = table.column(name)
    if column.kind != "number" or (column.formula and column.formula.operation == "log"):
        return False
    if name in model.features and powers_of(table, model, name):
        return False
    return bool(column.values.min(where=table.usable(model.columns), initial=1.0) > 0)


def next_powers(table: Table, model: Model, feature: str, count: int) -> Remedy:
    first = highest_power(table, model, feature) + 1
    return Remedy("power", (feature,), tuple(range(first, first + count)))
