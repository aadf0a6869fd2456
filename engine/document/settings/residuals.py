from dataclasses import dataclass
from typing import Literal

from engine.assessment.remedies import RemedyKind

Against = Literal["prediction", "order", "column"]
ResidualKind = Literal["raw", "internal", "external"]
SortBy = Literal["row", "leverage", "residual", "cook"]
KIND_TITLES: dict[ResidualKind, str] = {
    "raw": "raw, y − ŷ",
    "internal": "internally studentized",
    "external": "externally studentized",
}
SORT_TITLES: dict[SortBy, str] = {
    "row": "row number",
    "leverage": "leverage",
    "residual": "size of residual",
    "cook": "Cook's distance",
}


@dataclass(frozen=True)
class ResidualsSettings:
    """The Residuals tab's choices."""

    # Inspect
    against: Against = "prediction"
    column: str = ""  # when `against` is "column"
    kind: ResidualKind = "raw"
    trend: bool = True
    spread: bool = True
    row_labels: bool = True
    examples: bool = False  # a band, a funnel and a curve, in place of the histogram
    line_up: bool = False
    line_up_seed: int = 0

    # Assumptions
    tests: bool = False
    second_plot: bool = False  # the Q–Q or scale–location plot, or where only one plot fits, its companion
    remedy: RemedyKind | None = None  # the one whose before and after are shown, while the model has it
    remedy_places: tuple[int, ...] = ()  # of the features that it made, among the model's
    remedy_degrees: int = 1  # that it added

    # Influence
    sort_by: SortBy = "cook"
    descending: bool = True
