"""Every column in a line, and one of them in detail."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Mask
from engine.data.cells import shown_value
from engine.data.column import Column
from engine.data.correlations import correlation
from engine.data.splits import Split
from engine.data.summaries import ColumnSummary, known_values, rows_to_explore, summarize_column, values_on
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.model import Model
from engine.fitting.terms import Terms
from engine.numbers import UNDEFINED, count_of, format_number, listed_names
from engine.progress import report_progress
from engine.working.notation import Notation
from engine.working.steps import Cell, WorkedColumn, WorkedTable

_MOST_BARS = 7
_UNDEFINED_WHERE = {
    "log": "the log needs a value above zero",
    "sqrt": "a negative value has no square root",
    "power": "this power of their value does not exist or is too large",
    "product": "the product is too large",
    "standardized": "a column that never changes cannot be standardized",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class ColumnDetail:
    """One column's values, as bars and in words.

    Numbers and dates fill bins between `edges`. Text has a bar for each of `labels`, commonest first.
    `levels` are those that could be the baseline: none unless the column can enter the model against one.
    """

    column: Column
    counts: Floats
    edges: Floats
    labels: tuple[str, ...]
    mean: float
    levels: tuple[str, ...]
    baseline: str | None
    sentence: str
    doubtful: bool


@derived(most=2)
def target_correlations(table: Table, target: str, split: Split | None) -> dict[str, float]:
    """For each number or date column."""
    names, rows = table.numeric_names, rows_to_explore(table, split)
    if target not in names:
        return dict.fromkeys(names, math.nan)
    y, found = values_on(table.column(target), rows), {}
    for index, name in enumerate(names):
        report_progress(index / len(names))
        found[name] = correlation(values_on(table.column(name), rows), y)
    return found


@derived()
def summary_table(table: Table, target: str, split: Split | None) -> WorkedTable:
    rows, with_target = rows_to_explore(table, split), target_correlations(table, target, split)
    lines: list[tuple[Cell, ...]] = []
    for index, column in enumerate(table.columns):
        report_progress(index / len(table.columns))
        summary = summarize_column(column, rows)
        kind = "target" if column.name == target else "computed" if column.formula else column.kind
        r = format_number(with_target.get(column.name), 2)
        lines.append((column.name, kind, f"{summary.missing:,}", *_statistics(column, summary), r))
    headings = ("Column", "Kind", "Missing", "Mean", "SD (÷ n)", "Lowest", "Highest", "r with target")
    return WorkedTable(tuple(map(WorkedColumn, headings, zip(*lines, strict=True))))


def _statistics(column: Column, summary: ColumnSummary) -> tuple[str, ...]:
    if math.isnan(summary.mean):
        return (UNDEFINED,) * 4
    deviation = format_number(summary.deviation) + (" days" if column.kind == "date" else "")
    low, high = shown_value(column, summary.low), shown_value(column, summary.high)
    return _middle(column, summary.mean), deviation, low, high


def _middle(column: Column, value: float) -> str:
    """A mean or a median. Beside a large offset, its decimals are all that tell it from the other values."""
    if column.kind == "date":
        return shown_value(column, math.floor(value))
    return shown_value(column, value) if abs(value) >= 1e6 else format_number(value)


@derived(most=4)
def column_detail(table: Table, model: Model, split: Split | None, name: str) -> ColumnDetail:
    column, rows = table.column(name), rows_to_explore(table, split)
    values = known_values(column, rows)
    if column.kind == "text" and len(values):
        return _text_detail(table, model, column, rows)
    summary = summarize_column(column, rows)
    counts, edges = _bins(values, summary) if len(values) else (np.empty(0), np.empty(0))
    lost = _lost_rows(table, column, rows)
    sentence = lost or _describe(column, values, summary, "training row" if split else "row")
    return ColumnDetail(
        column=column,
        counts=counts,
        edges=edges,
        labels=(),
        mean=summary.mean,
        levels=(),
        baseline=None,
        sentence=sentence,
        doubtful=bool(lost),
    )


def _bins(values: Floats, summary: ColumnSummary) -> tuple[Floats, Floats]:
    """Whole numbers get bins of a whole width, or some bins would catch one more value than others."""
    count = min(max(round(math.sqrt(len(values))), 5), 40)
    start, width = summary.low, summary.high / count - summary.low / count
    if width < 1e12 and (values == np.rint(values)).all():
        start, width = start - 0.5, float(max(math.ceil(width), 1) if width * count > 20 else 1)
        count = int((summary.high - start) // width) + 1
    elif not width:
        width = abs(start) / 10
        start, count = start - width / 2, 1
    edges = 2 * (start / 2 + width / 2 * np.arange(count + 1))
    edges[[0, -1]] = min(edges[0], summary.low), max(edges[-1], summary.high)
    return np.histogram(values, edges)[0].astype(float), edges


def _lost_rows(table: Table, column: Column, rows: Mask) -> str:
    if not column.formula:
        return ""
    lost = np.count_nonzero(rows & table.usable(column.formula.sources) & np.isnan(column.values))
    if not lost:
        return ""
    why = _UNDEFINED_WHERE[column.formula.operation]
    return f"“{column.name}” is missing in {count_of(int(lost), 'row')}, because {why}."


def _describe(column: Column, values: Floats, summary: ColumnSummary, noun: str) -> str:
    name = f"“{column.name}”"
    if not summary.count:
        return f"{name} has no values yet."
    if summary.low == summary.high:
        return f"{name} is {shown_value(column, summary.low)} in every {noun}, so it can explain nothing."
    median = _middle(column, 2 * float(np.median(values / 2)))
    text = f"{name} has a value in {count_of(summary.count, noun)}, and its median is {median}."
    if column.formula:
        return f"{text} It follows {listed_names(column.formula.sources)}."
    if column.kind == "date":
        return f"{text} A model counts dates in days."
    if summary.low > 0 and summary.count >= 30 and _skewness(values, summary) > 1:
        return f"{text} It has a long tail to the right, which its log would draw in."
    return text


def _skewness(values: Floats, summary: ColumnSummary) -> float:
    z = (values - summary.mean) / (summary.deviation or 1.0)
    return float((z * z) @ z) / len(z)


def _text_detail(table: Table, model: Model, column: Column, rows: Mask) -> ColumnDetail:
    counts = np.bincount(known_values(column, rows).astype(np.int64))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    levels, baseline, sentence, doubtful = _as_indicators(table, model, column, rows)
    labels = [column.levels[code] for code in order[:_MOST_BARS]]
    labels = [f"{label} (baseline)" if label == baseline else label for label in labels]
    bars = counts[order[:_MOST_BARS]].astype(float)
    if len(order) > _MOST_BARS:
        labels[-1], bars[-1] = (
            f"{len(order) - _MOST_BARS + 1:,} others",
            counts[order[_MOST_BARS - 1 :]].sum(),
        )
    labelled = tuple(f"{label}: {int(count):,}" for label, count in zip(labels, bars, strict=True))
    return ColumnDetail(
        column=column,
        counts=bars,
        edges=np.empty(0),
        labels=labelled,
        mean=math.nan,
        levels=levels,
        baseline=baseline,
        sentence=sentence,
        doubtful=doubtful,
    )


def _as_indicators(
    table: Table, model: Model, column: Column, rows: Mask
) -> tuple[tuple[str, ...], str | None, str, bool]:
    """The levels, the baseline, a sentence and whether it is a warning, with this column as a feature."""
    name, names = column.name, set(table.names)
    # Which rows count, and whether an earlier text feature stands in for the intercept, decide the baseline.
    usable = rows & table.usable([name, *(names & set(model.columns))])
    usable = usable if usable.any() else rows & table.usable([name])
    earlier = model.features[: model.features.index(name)] if name in model.features else model.features
    constant = model.intercept or any(
        table.column(other).kind == "text" for other in earlier if other in names
    )
    alone = Model(model.target, [name], intercept=constant, baselines=model.baselines)
    try:
        terms = Terms(table, alone, np.flatnonzero(usable)).all
    except DataError as error:
        advice = "" if name in model.features else " Take it out of the features."
        return (), None, str(error).removesuffix(advice), True
    baseline = terms[0].baseline
    start = f"As a feature, “{name}” becomes {count_of(len(terms), 'indicator')} (1 or 0)"
    if baseline is None:
        why = (
            "it never changes, so it can explain nothing"
            if len(terms) == 1
            else "with no intercept, none is a baseline"
        )
        return (), None, f"{start}: {why}.", False
    levels = tuple(sorted([baseline, *(str(term.level) for term in terms)]))
    return levels, baseline, f"{start}. Each weight is a difference from the baseline, “{baseline}”.", False


@dataclass(frozen=True)
class ColumnsPage:
    """What the Columns view shows."""

    document: Document
    summaries: WorkedTable
    detail: ColumnDetail


def chosen_column(document: Document) -> str:
    names = document.table.names
    if not names:
        raise DataError("This table has no columns.")
    wanted = (document.settings.data.column, *document.model.features[:1], document.model.target)
    return next((name for name in wanted if name in names), names[0])


def columns_page(document: Document, notation: Notation) -> ColumnsPage:
    table, model, split = document.table, document.model, document.split
    detail = column_detail(table, model, split, chosen_column(document))
    return ColumnsPage(document, summary_table(table, model.target, split), detail)
