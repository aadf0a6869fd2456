"""What generated data remember about how they were made."""

from dataclasses import dataclass
from typing import Literal

from engine.arguments import LAST_SEED
from engine.errors import DataError

Pattern = Literal[
    "rising",
    "falling",
    "none",
    "sine",
    "funnel",
    "proportional",
    "curve",
    "autocorrelated",
    "skewed",
    "outlier",
    "correlated",
    "sparse",
    "advertising",
]

MOST_ROWS = 1_000_000
MOST_FEATURES = 2000
MOST_NOISE = 1000
_MOST_CELLS = 20_000_000


@dataclass(frozen=True)
class Recipe:
    """The settings from which data are generated.

    `noise` multiplies the pattern's usual noise; `strength` runs from 0 (no effect) to 1.
    """

    pattern: Pattern
    size: int = 60
    noise: float = 1.0
    strength: float = 0.8
    seed: int = 0
    feature_count: int = 20  # for "correlated" and "sparse" only
    x_name: str = "x"  # for the other patterns; many features are always x1, x2, …
    y_name: str = "y"

    def __post_init__(self) -> None:
        limits = {
            "size": (self.size, 1, MOST_ROWS),
            "noise": (self.noise, 0, MOST_NOISE),
            "strength": (self.strength, 0, 1),
            "seed": (self.seed, 0, LAST_SEED),
            "number of features": (self.feature_count, 1, MOST_FEATURES),
        }
        for name, (value, low, high) in limits.items():
            if not low <= value <= high:
                raise DataError(f"The {name} of generated data must be from {low:,} to {high:,}.")
        if self.many_features and self.size * self.feature_count > _MOST_CELLS:
            raise DataError(f"Generated data stop at {_MOST_CELLS:,} cells. Use fewer rows or features.")

    @property
    def many_features(self) -> bool:
        return self.pattern in ("correlated", "sparse")

    @property
    def features(self) -> tuple[str, ...]:
        """The names of the generated features. None of them is the target's."""
        count = self.feature_count
        names = [f"x{index + 1}" for index in range(count)] if self.many_features else [self.x_name]
        names = ["TV", "radio", "newspaper"] if self.pattern == "advertising" else names
        return tuple(f"{name} (2)" if name == self.y_name else name for name in names)
