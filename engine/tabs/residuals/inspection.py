"""One residual plot, with a sentence on what it shows."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.assessment.errors import errors_of
from engine.assessment.patterns import patterns_along, patterns_between
from engine.assessment.statistics import serial_correlation
from engine.assessment.verdicts import (
    FEW_ROWS,
    FEWEST_IN_ORDER,
    FEWEST_SPARE_ROWS,
    Verdict,
    is_trouble,
    judge,
)
from engine.derived import derived
from engine.document.settings.residuals import Against, ResidualKind
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number, listed
from engine.tabs.residuals.checklist import cannot_tell
from engine.tabs.residuals.plots import Histogram, RowPoints, histogram_of, possible_kind, residual_points
from engine.working.steps import WorkedColumn, WorkedTable

_NEARLY_ALL_THE_LEVERAGE = 0.9
_PATTERNS = {
    "curve": "a curve. The model misses a bend, so try a higher degree.",
    "wave": "an S-shaped curve. The model misses two bends, so try a degree of 3 or more.",
    "slope": "a slope. The model may predict better with “{}” as a feature.",
    "funnel": "a funnel. The spread changes, so some predictions are less sure than others.",
    "level": "groups at different heights. The model may predict better with “{}” as a feature.",
    "spread": "groups with different spreads. Some are predicted less surely than others.",
    "runs": "each residual depends on the last. That matters only if the row order does.",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Inspection:
    """A residual plot, and what it shows.

    `finding` is "band", "outlier", "leverage", "unclear" or a pattern such as "curve" or "funnel".
    `note` says how the plot differs from the usual one. `against` and `column` are those in force.
    """

    fit: Fit
    against: Against
    column: str
    cloud: RowPoints
    histogram: Histogram
    finding: str
    sentence: str
    note: str

    @property
    def troubled(self) -> bool:
        return self.finding not in ("band", "unclear")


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
    finding, sentence = _read(fit, cloud, against)
    histogram = histogram_of(cloud.y_name, cloud.y)
    return Inspection(
        fit=fit,
        against=against,
        column=column,
        cloud=cloud,
        histogram=histogram,
        finding=finding,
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


def _read(fit: Fit, cloud: RowPoints, against: Against) -> tuple[str, str]:
    """A clear pattern comes first. A faint one comes after single rows, which can cause it."""
    errors = errors_of(fit)
    if reason := cannot_tell(errors):
        largest = f" The largest residual is in {cloud.marks[0].text}." if cloud.marks else ""
        return "unclear", reason[1] + largest
    if len(cloud.x) < FEWEST_SPARE_ROWS + 2 and len(cloud.x) < fit.n:
        return "unclear", f"Too few rows have a value in “{cloud.x_name}” to tell."
    if against == "column" and cloud.x_name == fit.model.target:
        return "unclear", "Residuals always rise with the target, which contains them. Use the prediction."
    patterns = _patterns(fit, cloud, against)
    clear = [name for name, verdict in patterns.items() if verdict == "violated"]
    faint = [name for name, verdict in patterns.items() if is_trouble(verdict)]
    if not clear and (single := _single_rows(fit)):
        return single
    if not patterns:
        return "unclear", f"“{cloud.x_name}” neither spreads nor groups the rows, so no pattern can show."
    if not faint:
        return "band", "A level band with no pattern, as noise alone would make." + (
            f" Still, {len(cloud.x)} rows could hide one." if len(cloud.x) < FEW_ROWS else ""
        )
    finding = (clear or faint)[0]
    if finding in ("slope", "level") and (against != "column" or cloud.x_name in fit.model.features):
        if against == "order":
            return (
                finding,
                "The residuals drift along the rows. If their order means something, add it as a feature.",
            )
        if fit.model.penalized:
            return "unclear", "The residuals tilt because the penalty shrinks the weights. That is intended."
        if not fit.model.intercept:
            return finding, "The residuals tilt because the fit is forced through zero. Try an intercept."
        return finding, "The residuals tilt, because a few rows pull the fit towards them. See Influence."
    words = _PATTERNS[finding].format(cloud.x_name)
    if finding in ("curve", "wave") and against == "column" and cloud.x_name not in fit.model.features:
        words = f"a curve. The model may predict better with “{cloud.x_name}” and its powers as features."
    return finding, words[0].upper() + words[1:] if clear else f"A hint: {words}"


def _patterns(fit: Fit, cloud: RowPoints, against: Against) -> dict[str, Verdict]:
    if cloud.groups is not None:
        return patterns_between(cloud.groups, cloud.y)
    patterns = patterns_along(cloud.x, cloud.y)
    if against == "order":
        patterns = {name: verdict for name, verdict in patterns.items() if name not in ("curve", "wave")}
    if against == "order" and fit.n >= FEWEST_IN_ORDER:
        patterns["runs"] = judge("independence", serial_correlation(errors_of(fit)))
    return patterns


def _single_rows(fit: Fit) -> tuple[str, str] | None:
    errors, rows = errors_of(fit), fit.problem.row_numbers
    if not fit.model.penalized and (most := errors.leverage.max()) > _NEARLY_ALL_THE_LEVERAGE:
        held = rows[errors.leverage > _NEARLY_ALL_THE_LEVERAGE]
        if len(held) > 1:
            return (
                "leverage",
                f"The fit bends to meet {name_rows(held)}, so their small residuals prove nothing.",
            )
        amount, must = ("all", "pass through") if most == 1 else ("nearly all", "pass close to")
        return "leverage", f"Row {held[0]} has {amount} the leverage: the fit must {must} it, right or wrong."
    outliers = rows[errors.outliers]
    if len(outliers) == 1:
        return (
            "outlier",
            f"One outlier: row {outliers[0]} lies far from the rest. Check it before you exclude it.",
        )
    if len(outliers):
        return (
            "outlier",
            f"Outliers: {name_rows(outliers)} lie far from the rest. Check them before you exclude any.",
        )
    return None


def name_rows(row_numbers: Ints) -> str:
    """For example "row 4", "rows 4 and 9", or "rows 4, 9, 11 and 20 more"."""
    names = [str(row) for row in row_numbers[:4]]
    if len(row_numbers) > 4:
        names[3] = f"{len(row_numbers) - 3:,} more"
    return f"row{'s' * (len(names) > 1)} {listed(names)}"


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
