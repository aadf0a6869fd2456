"""How close predictions come to the observed values."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.errors import DataError


@dataclass(frozen=True, kw_only=True)
class Metrics:
    """Scores on `n` rows. R² is None when y is constant; adjusted R² also when n ≤ k + 1."""

    n: int
    sse: float
    ss_total: float
    mae: float
    r2: float | None
    adjusted_r2: float | None

    @property
    def mse(self) -> float:
        return self.sse / self.n

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)

    @property
    def cost(self) -> float:
        """J, half the MSE."""
        return self.mse / 2


def r_squared(sse: float, ss_total: float) -> float | None:
    """1 − SS_res / SS_total, always about the mean, so it can be negative."""
    if ss_total == 0:
        return None
    r2 = 1 - sse / ss_total
    # Two equal sums that were added up in different orders differ in their last digits.
    return 0.0 if abs(r2) < 1e-13 else r2


def adjusted_r_squared(r2: float | None, n: int, feature_count: int) -> float | None:
    if r2 is None or n <= feature_count + 1:
        return None
    return 1 - (1 - r2) * (n - 1) / (n - feature_count - 1)


def measure(observed: Floats, residuals: Floats, feature_count: int) -> Metrics:
    """The metrics of residuals y − ŷ, for a model with `feature_count` weights beside its intercept."""
    n = len(observed)
    if n == 0:
        raise DataError("There are no rows to score: each needs the target and every feature.")
    if not max(np.abs(observed).max(), np.abs(residuals).max()) < 1e145:
        raise DataError("These rows, or their errors, are too large to square. Look for a mistyped value.")
    deviations = observed - observed.mean()
    ss_total = 0.0 if observed.min() == observed.max() else float(deviations @ deviations)
    sse = float(residuals @ residuals)
    r2 = r_squared(sse, ss_total)
    mae = float(np.abs(residuals).mean())
    return Metrics(
        n=n, sse=sse, ss_total=ss_total, mae=mae, r2=r2, adjusted_r2=adjusted_r_squared(r2, n, feature_count)
    )
