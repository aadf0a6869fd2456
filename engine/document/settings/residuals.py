from dataclasses import dataclass
from typing import Literal

Against = Literal["prediction", "order", "column"]
ResidualKind = Literal["raw", "internal", "external"]
Remedy = Literal["power", "log", "weights", "robust", "ridge"]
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

    # Assumptions
    tests: bool = False
    second_plot: bool = (
        False  # where only one fits: the histogram, the correlations, the plot before a remedy
    )
    remedy: Remedy | None = None  # the one whose before and after are shown, while the model has it

    # Influence
    sort_by: SortBy = "cook"
    descending: bool = True
