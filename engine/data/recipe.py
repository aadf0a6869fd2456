"""What generated data remember about how they were made."""

from dataclasses import dataclass
from typing import Literal

Pattern = Literal[
    "rising",
    "falling",
    "none",
    "sine",
    "funnel",
    "curve",
    "autocorrelated",
    "skewed",
    "outlier",
    "correlated",
    "sparse",
]


@dataclass(frozen=True)
class Recipe:
    """`noise` multiplies the pattern's usual noise; `strength` runs from 0 (no effect) to 1."""

    pattern: Pattern
    size: int = 60
    noise: float = 1.0
    strength: float = 0.8
    seed: int = 0
    feature_count: int = 20  # for "correlated" and "sparse" only
