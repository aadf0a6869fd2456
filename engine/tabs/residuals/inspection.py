"""One residual plot, with a sentence on what it shows."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.assessment.advice import Advice, advice
from engine.assessment.checklist import checklist
from engine.assessment.findings import findings
from engine.assessment.patterns import patterns_along, patterns_between
from engine.assessment.verdicts import (
    ASSUMPTIONS,
    FEW_ROWS,
    FEWEST_SPARE_ROWS,
    SEVERITY,
    is_trouble,
)
from engine.derived import derived
from engine.document.settings.residuals import Against, ResidualKind
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number
from engine.tabs.residuals.plots import Histogram, RowPoints, histogram_of, possible_kind, residual_points
from engine.working.steps import WorkedColumn, WorkedTable

_PATTERNS = {
    "curve": "a curve",
    "wave": "an S-shaped curve",
    "slope": "a slope",
    "funnel": "a funnel",
    "level": "groups at different heights",
    "spread": "groups with different spreads",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Inspection:
    """A residual plot, and what it shows.

    `advice` is the fit's, unless the `sentence` is about this plot alone.
    `note` says how the plot differs from the usual one. `against` and `column` are those in force.
    """

    fit: Fit
    against: Against
    column: str
    cloud: RowPoints
    histogram: Histogram
    advice: Advice | None
    troubled: bool
    sentence: str
    note: str


@derived(most=2)
def inspect(
    fit: Fit, against: Against = "prediction", column: str = "", kind: ResidualKind = "raw"
) -> Inspection:
    if against != "column" or column not in fit.problem.table.names:
        against, column = "prediction" if against == "column" else against, ""
    kind, note = possible_kind(fit, kind)
    cloud = residual_points(fit, against, column, kind)
    if missing := fit.n - len(cloud.x):
        note = f"{note} Not shown: {count_of(missing, 'row')} with no value in “{column}”.".strip()
    note = note or (_limit(fit) if against == "prediction" else "")
    first, sentence, troubled = _read(fit, cloud, against)
    histogram = histogram_of(cloud.y_name, cloud.y)
    return Inspection(
        fit=fit,
        against=against,
        column=column,
        cloud=cloud,
        histogram=histogram,
        advice=first,
        troubled=troubled,
        sentence=sentence,
        note=note,
    )


def _limit(fit: Fit) -> str:
    """A target that was cut off at some value draws a sloping edge, which nothing else here explains."""
    y = fit.problem.y
    for end in (y.max(), y.min()):
        count = np.count_nonzero(y == end)
        if count >= max(30, 0.02 * len(y)) and len(np.unique(y[:: len(y) // 2000 + 1])) > 50:
            return f"The straight edge is {count:,} rows whose y is {format_number(float(end))}."
    return ""


def _read(fit: Fit, cloud: RowPoints, against: Against) -> tuple[Advice | None, str, bool]:
    """The advice if it is what the plot is about, the sentence, and whether that is a warning."""
    found, first = findings(fit), advice(fit)
    if first.kind == "none" and found.obstacle:
        largest = f" The largest residual is in {cloud.marks[0].text}." if cloud.marks else ""
        return None, found.obstacle + largest, False
    if against == "column" and cloud.x_name in fit.problem.table.relatives(fit.model.target):
        return None, "Residuals always follow the target, which contains them. Use the prediction.", False
    spoils_all = found.two_values or found.rows
    if against == "prediction" or spoils_all or (against == "column" and cloud.x_name in first.features):
        return first, first.sentence, first.kind != "none"
    if against == "order":
        check = checklist(fit)[ASSUMPTIONS.index("independence")]
        return None, check.reading, is_trouble(check.verdict)
    if len(cloud.x) < FEWEST_SPARE_ROWS + 2 and len(cloud.x) < fit.n:
        return None, f"Too few rows have a value in “{cloud.x_name}” to tell.", False
    return None, *_along_column(fit, cloud)


def _along_column(fit: Fit, cloud: RowPoints) -> tuple[str, bool]:
    """It describes the picture. Remedies are left to the checklist, which has tried them."""
    name, groups = cloud.x_name, cloud.groups
    patterns = patterns_along(cloud.x, cloud.y) if groups is None else patterns_between(groups, cloud.y)
    if not patterns:
        return f"“{name}” neither spreads nor groups the rows, so no pattern can show.", False
    pattern = max(patterns, key=lambda each: SEVERITY[patterns[each]])
    if not is_trouble(patterns[pattern]):
        few = f" Still, {len(cloud.x)} rows could hide one." * (len(cloud.x) < FEW_ROWS)
        return f"No pattern found along “{name}”.{few}", False
    words = _PATTERNS[pattern]
    seen = f"{words[0].upper()}{words[1:]}." if patterns[pattern] == "violated" else f"A hint of {words}."
    if name not in fit.problem.table.lineage(fit.model.features):
        return seen + f" The model may predict better with “{name}”." * (
            pattern not in ("funnel", "spread")
        ), True
    if pattern in ("slope", "level") and fit.model.penalized:
        return "The residuals tilt because the penalty shrinks the weights. That is intended.", False
    first = advice(fit)
    if first.kind == "none":
        return f"{seen} The checklist, which tests all the features together, finds no clear fault.", False
    return f"{seen} First see to this. {first.sentence}", True


def selected_rows(fit: Fit, row_numbers: Ints) -> WorkedTable:
    """Those of these rows that the fit uses, with their residuals and the first few features."""
    problem = fit.problem
    at = np.flatnonzero(np.isin(problem.row_numbers, row_numbers))
    columns = [
        WorkedColumn("y − ŷ", fit.residuals[at]),
        WorkedColumn("y", problem.y[at]),
        WorkedColumn("ŷ", fit.predictions[at]),
    ]
    for column in map(problem.table.column, fit.model.features[:6]):
        cells = column.values[problem.rows[at]]
        if column.kind == "text":
            columns.append(
                WorkedColumn(column.name, np.array(column.levels, dtype=object)[cells.astype(int)])
            )
        elif column.kind == "number":
            columns.append(WorkedColumn(column.name, cells))
    return WorkedTable(tuple(columns), problem.row_numbers[at])
