from dataclasses import dataclass


@dataclass(frozen=True)
class LeastSquaresSettings:
    pass
