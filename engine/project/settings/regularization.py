from dataclasses import dataclass


@dataclass(frozen=True)
class RegularizationSettings:
    pass
