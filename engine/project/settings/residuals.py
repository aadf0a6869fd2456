from dataclasses import dataclass


@dataclass(frozen=True)
class ResidualsSettings:
    pass
