"""Columns that are computed from others and follow them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.numbers import format_exact, superscript

Operation = Literal["log", "sqrt", "power", "product", "standardized"]


@dataclass(frozen=True)
class Scaling:
    """The mean and the standard deviation of z(x). Both are NaN for an x that never changes."""

    mean: float
    deviation: float

    @staticmethod
    def of(x: Floats) -> "Scaling":
        known = x[~np.isnan(x)]
        if not (len(known) and known.min() < known.max()):
            return Scaling(np.nan, np.nan)
        with np.errstate(all="ignore"):
            return Scaling(float(known.mean()), float(known.std()))


@dataclass(frozen=True)
class Formula:
    """A rule for computing a column from others."""

    operation: Operation
    sources: tuple[str, ...]
    exponent: float = 2.0

    @property
    def name(self) -> str:
        source = self.sources[0]
        match self.operation:
            case "log":
                return f"log({source})"
            case "sqrt":
                return f"√{source}"
            case "power" if float(self.exponent).is_integer():
                return source + superscript(int(self.exponent))
            case "power":
                return f"{source}^{format_exact(self.exponent)}"
            case "product":
                return " × ".join(self.sources)
            case "standardized":
                return f"z({source})"

    @property
    def learns(self) -> bool:
        """Whether a row's value depends on the other rows."""
        return self.operation == "standardized"

    def evaluate(self, sources: Sequence[Floats], scaling: Scaling | None = None) -> Floats:
        """The new column. Where it has no value, as for the log of 0, the cell is missing."""
        x = sources[0]
        with np.errstate(all="ignore"):
            match self.operation:
                case "log":
                    values = np.log(x)
                case "sqrt":
                    values = np.sqrt(x)
                case "power":
                    values = np.where(np.isnan(x), np.nan, x**self.exponent)
                case "product":
                    values = np.prod(sources, axis=0)
                case "standardized":
                    scaling = scaling or Scaling.of(x)
                    values = (x - scaling.mean) / scaling.deviation
        return np.where(np.isfinite(values), values, np.nan)
