from dataclasses import dataclass


@dataclass(frozen=True)
class DataSettings:
    pass
