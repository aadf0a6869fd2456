"""The correlations that help to choose features, and the pair of columns behind one of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.data.column import Column
from engine.data.correlations import Correlations, correlations
from engine.data.splits import Split
from engine.data.summaries import rows_to_explore, values_on
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.model import Model
from engine.numbers import count_of, format_number
from engine.tabs.data.columns import target_correlations
from engine.tabs.data.scatter import Scatter
from engine.tabs.fit_picture import curve_grid
from engine.working.notation import Notation

MOST_NAMES = 20  # more cannot be read on a small screen

_STRENGTHS = ((0.7, "strong"), (0.4, "moderate"), (0.15, "weak"))


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrelationsPage:
    """What the Correlations view shows.

    `candidate` is the column of the pair that could be a feature, when the other is the target.
    `lines`, if they are asked for and exist, are the ends (x, y) of y on x and of x on y.
    """

    correlations: Correlations
    pair: tuple[str, ...]
    x: Column
    y: Column
    cloud: Scatter
    heading: str
    sentence: str
    candidate: str | None
    lines: tuple[tuple[Floats, Floats], ...] = ()


def correlation_picture(
    table: Table, model: Model, split: Split | None, pair: Sequence[str], model_only: bool, most: int
) -> CorrelationsPage:
    """The target comes first. Of more than `most` columns, those that follow it most closely are kept."""
    target, with_target = model.target, target_correlations(table, model.target, split)
    features = set(model.features)
    names = [name for name in with_target if name != target and (name in features or not model_only)]
    if not names or target not in with_target:
        if model_only:
            return correlation_picture(table, model, split, pair, False, most)
        raise DataError("A correlation needs two columns of numbers, one of them the target.")
    closest = sorted(names, key=lambda name: -np.nan_to_num(abs(with_target[name]), nan=-1))[: most - 1]
    shown = (target, *(name for name in names if name in closest))
    found = _correlations(table, split, shown)
    if len(pair) != 2 or not set(pair) <= set(shown):
        pair = (target, closest[0])
    y, x = map(table.column, reversed(pair) if pair[1] == target else pair)
    cloud = Scatter.of(table, x, y, rows_to_explore(table, split) & table.usable(pair))
    r = found.between(x.name, y.name)
    sentence = _describe(r, x.name, y.name, len(cloud.x), target)
    if len(closest) < len(names):
        sentence += f" Shown: the {len(closest)} of {len(names):,} columns closest to the target."
    rows = count_of(len(cloud.x), "training row" if split else "row")
    heading = f"r is undefined on {rows}" if math.isnan(r) else f"r = {format_number(r, 3)} on {rows}"
    candidate = x.name if y.name == target != x.name else None
    return CorrelationsPage(
        correlations=found,
        pair=tuple(pair),
        x=x,
        y=y,
        cloud=cloud,
        heading=heading,
        sentence=sentence,
        candidate=candidate,
    )


@derived()
def _correlations(table: Table, split: Split | None, names: tuple[str, ...]) -> Correlations:
    rows = rows_to_explore(table, split)
    return correlations(names, [values_on(table.column(name), rows) for name in names])


def _describe(r: float, x: str, y: str, count: int, target: str) -> str:
    if count < 3:
        return "A correlation needs at least three rows to mean anything: any two points lie on a line."
    if math.isnan(r):
        return "A column that never changes has no correlation with anything."
    if x == y:
        return "Every column follows itself perfectly, which is why the diagonal is 1."
    strength = next((word for least, word in _STRENGTHS if abs(r) >= least), None)
    if strength is None:
        return f"“{y}” and “{x}” have almost no straight-line link. Check the plot: r cannot see a curve."
    text = f"“{y}” tends to {'rise' if r > 0 else 'fall'} with “{x}”: a {strength} link."
    if y == target:
        return f"{text} A line on it alone has R² = r² = {format_number(r * r, 3)}."
    return f"{text} As features, their weights are hard to tell apart." if strength == "strong" else text


def _with_both_lines(page: CorrelationsPage) -> CorrelationsPage:
    x, y, r = page.cloud.x, page.cloud.y, page.correlations.between(page.x.name, page.y.name)
    if len(x) < 3 or math.isnan(r):
        return page
    across, up = curve_grid(x, 2), curve_grid(y, 2)
    lines = (
        (across, y.mean() + r * y.std() * (across - x.mean()) / x.std()),
        (x.mean() + r * x.std() * (up - y.mean()) / y.std(), up),
    )
    sentence = (
        f"A row 1 SD from the mean in either column is predicted only {format_number(abs(r), 3)} SD from the "
        "mean in the other. This falling back towards the mean gave regression its name."
    )
    return replace(page, lines=lines, sentence=sentence if abs(r) < 0.9995 else page.sentence)


def correlations_page(document: Document, notation: Notation) -> CorrelationsPage:
    settings = document.settings.data
    page = correlation_picture(
        document.table, document.model, document.split, settings.pair, settings.model_only, MOST_NAMES
    )
    return _with_both_lines(page) if settings.both_lines else page
