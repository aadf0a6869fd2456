from dataclasses import dataclass


@dataclass(frozen=True)
class PracticeSettings:
    pass
