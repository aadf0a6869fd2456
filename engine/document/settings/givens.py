"""The kinds of exercise, and the numbers that each calculation starts from."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from engine.errors import DataError
from engine.numbers import count_of, format_exact, parse_number
from engine.working.notation import Notation, Symbols, symbols

Kind = Literal[
    "least-squares",
    "metrics",
    "descent",
    "adjusted-r2",
    "prediction",
    "penalty",
    "residual-plot",
    "ridge-or-lasso",
]
Topic = Kind | Literal["errors-cancel", "closing-questions"]  # these two have no variants
KIND_TITLES: dict[Kind, str] = {
    "least-squares": "Least squares by hand",
    "metrics": "Metrics",
    "descent": "A descent step",
    "adjusted-r2": "Adjusted R²",
    "prediction": "Prediction from weights",
    "penalty": "Penalty terms",
    "residual-plot": "Reading a residual plot",
    "ridge-or-lasso": "Ridge or lasso",
}

FIRST_EDITION = 1_000_000  # from here on are the variants of the first release, in their order
MOST_VALUES = 12
_LARGEST, _SMALLEST = 1e12, 1e-12


@dataclass(frozen=True)
class Givens:
    """The numbers that an exercise starts from.

    Each kind reads only its own fields. `at` holds the feature values at which to predict.
    """

    x: tuple[float, ...] = ()
    y: tuple[float, ...] = ()
    weights: tuple[float, ...] = ()
    intercept: float | None = None
    at: tuple[float, ...] = ()
    learning_rate: float | None = None
    n: float | None = None
    feature_counts: tuple[float, ...] = ()
    r2: tuple[float, ...] = ()
    sse: float | None = None
    alpha: float | None = None


@dataclass(frozen=True)
class Entry:
    """One field of `Givens` as the user types it. It holds from `fewest` to `most` numbers."""

    field: str
    label: str
    fewest: int = 1
    most: int = 1

    def values(self, givens: Givens) -> tuple[float, ...]:
        value = getattr(givens, self.field)
        return value if isinstance(value, tuple) else () if value is None else (value,)

    def text(self, givens: Givens) -> str:
        return ", ".join(map(format_exact, self.values(givens)))

    def typed(self, givens: Givens, text: str) -> Givens:
        """A comma separates numbers, unless spaces or semicolons do: then it may be a decimal comma."""
        spaced = self.most == 1 or re.search(r"[;\s]", text.strip())
        words = [word.strip(",") for word in re.split(r"[;\s]+" if spaced else ",", text.strip())]
        numbers = []
        for word in filter(None, words):
            if (number := parse_number(word)) is None:
                raise DataError(f"“{word[:20]}” in {self.label} is not a number.")
            numbers.append(number)
        if isinstance(getattr(givens, self.field), tuple):
            return replace(givens, **{self.field: tuple(numbers)})  # type: ignore[arg-type]
        if len(numbers) > 1:
            raise DataError(f"Give one number for {self.label}.")
        return replace(givens, **{self.field: numbers[0] if numbers else None})  # type: ignore[arg-type]


def symbols_for(kind: Topic, notation: Notation) -> Symbols:
    return symbols(notation, "descent" if kind in ("descent", "prediction", "penalty") else "least squares")


def entries(kind: Topic, notation: Notation) -> tuple[Entry, ...]:
    """What the user may type in place of an exercise's numbers. Nothing, where there is no calculation."""
    names = symbols_for(kind, notation)
    rows = Entry("x", "x", 1, MOST_VALUES), Entry("y", "y", 1, MOST_VALUES)
    line = Entry("weights", names.slope.text), Entry("intercept", names.intercept.text)
    weights = Entry("weights", "weights", 1, MOST_VALUES)
    by_kind: dict[Topic, tuple[Entry, ...]] = {
        "least-squares": (*rows, Entry("at", "predict at x", 0)),
        "metrics": (*rows, *line),
        "descent": (*rows, *line, Entry("learning_rate", names.rate.text)),
        "adjusted-r2": (Entry("n", "n"), Entry("feature_counts", "k", 1, 4), Entry("r2", "R²", 1, 4)),
        "prediction": (weights, Entry("at", "feature values", 1, MOST_VALUES), line[1]),
        "penalty": (weights, replace(line[1], fewest=0), Entry("sse", "SSE"), Entry("alpha", "α")),
    }
    return by_kind.get(kind, ())


def check(kind: Topic, givens: Givens, notation: Notation) -> None:
    """Raise a `DataError` unless the calculation can be done with these numbers."""
    for entry in entries(kind, notation):
        values = entry.values(givens)
        if not entry.fewest <= len(values) <= entry.most:
            amount = "one number" if entry.most == 1 else f"from 1 to {entry.most} numbers"
            raise DataError(f"Give {amount} for {entry.label}.")
        if any(value and not _SMALLEST <= abs(value) <= _LARGEST for value in values):
            raise DataError(f"Keep {entry.label} between 10⁻¹² and 10¹² in size, to be worked by hand.")
    if complaint := _complaint(kind, givens):
        raise DataError(complaint)


def _complaint(kind: Topic, givens: Givens) -> str:
    x, y, n = givens.x, givens.y, givens.n or 0
    match kind:
        case "least-squares" | "metrics" | "descent" if len(x) != len(y):
            return f"x has {count_of(len(x), 'number')} and y has {len(y)}. Each row needs one of each."
        case "least-squares" if len(set(x)) < 2:
            return "A slope needs at least two different values of x."
        case "descent" if (givens.learning_rate or 0) <= 0:
            return "The learning rate must be above zero."
        case "adjusted-r2" if len(givens.r2) != len(givens.feature_counts):
            return "Each model needs one number of features k and one R²."
        case "adjusted-r2" if any(count < 1 or count % 1 for count in (n, *givens.feature_counts)):
            return "n and k count rows and features, so they are whole numbers from 1."
        case "adjusted-r2" if n <= max(givens.feature_counts) + 1:
            return "Adjusted R² divides by n − k − 1, so n must be more than k + 1."
        case "adjusted-r2" if max(givens.r2) > 1:
            return "R² is at most 1."
        case "prediction" if len(givens.weights) != len(givens.at):
            return "Each weight needs one feature value."
        case "penalty" if min(givens.sse or 0, givens.alpha or 0) < 0:
            return "The SSE and α cannot be negative."
    return ""
