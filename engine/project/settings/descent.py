from dataclasses import dataclass


@dataclass(frozen=True)
class DescentSettings:
    learning_rate: float | None = None  # None: one that works on this data
    start_weights: tuple[float, ...] = ()
    start_intercept: float = 0.0
