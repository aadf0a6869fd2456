from dataclasses import dataclass

from engine.teaching.residuals.choices import Against, Remedy, ResidualKind, SortBy


@dataclass(frozen=True)
class ResidualsSettings:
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
