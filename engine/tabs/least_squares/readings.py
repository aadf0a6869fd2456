"""A model's weights in words: what the prediction does when one source column changes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.data.table import Table
from engine.fitting.terms import Term, Terms
from engine.numbers import format_number, listed
from engine.tabs.least_squares.inputs import Input, Value
from engine.working.digits import answer_places, as_text

# The first unit of time of which the data span three or more.
_DAYS_IN = {"year": 365.25, "month": 365.25 / 12, "day": 1.0}


@dataclass(frozen=True)
class _Change:
    """One source going from `start` to `end`. Its reading stands beside the term at `place`."""

    place: int
    source: str
    start: Value
    end: Value | None
    words: str
    effect: float | None = None  # where it is known without predicting twice
    depends_on: tuple[str, ...] = ()


def size_text(value: float, decimals: int | None) -> str:
    return as_text(value, answer_places(value, decimals))


def readings(
    terms: Terms,
    weights: Sequence[float],
    inputs: Sequence[Input],
    subject: str,
    per_cent: bool,
    decimals: int | None,
) -> tuple[str, ...]:
    """A text for each term. A source is read once, beside its first term, however many it has."""
    places: dict[str, list[int]] = {}
    for place, term in enumerate(terms.all):
        for source in term.sources:
            places.setdefault(source, []).append(place)
    changes = [change for each in inputs for change in _changes(terms, weights, each, places[each.name])]
    worked = iter(_effects(terms, weights, inputs, [each for each in changes if each.effect is None]))
    lines: list[list[str]] = [[] for _ in terms.all]
    for change in changes:
        effect = next(worked) if change.effect is None else change.effect
        if per_cent:
            effect = 100 * math.expm1(effect) if effect < 700 else math.inf
        if math.isfinite(effect):
            size = size_text(abs(effect), decimals) + "%" * per_cent
            does = f"{'rises' if effect > 0 else 'falls'} by {size}" if effect else "stays the same"
            varies = f" How much depends on {listed(change.depends_on)}." if change.depends_on else ""
            lines[change.place].append(f"{subject} {does} when {change.words}.{varies}")
    return tuple(map("\n".join, lines))


def _changes(terms: Terms, weights: Sequence[float], given: Input, places: list[int]) -> list[_Change]:
    name, own = given.name, [terms.all[place] for place in places]
    others = tuple(dict.fromkeys(source for term in own for source in term.sources if source != name))
    if given.kind == "text":
        levels = [(place, term) for place, term in zip(places, own, strict=True) if not term.times]
        return [_level_change(place, term, weights[place], others) for place, term in levels]
    place, value, lone = places[0], float(given.value), len(own) == 1 and own[0].plain
    formula = terms.computed.formulas.get(own[0].feature)
    if lone and formula and (formula.operation, formula.sources) == ("log", (name,)):
        return [_Change(place, name, value, None, f"{name} goes up by 1%", weights[place] * math.log(1.01))]
    curved = any(_degree(terms, term, name) > 1 for term in own)
    span = given.limits[1] - given.limits[0] if given.limits else 0.0
    if given.kind == "date":
        unit = next((unit for unit, days in _DAYS_IN.items() if span >= 3 * days), "day")
        step, words = _DAYS_IN[unit], f"{name} is a {unit} later" + f" than {given.text()}" * curved
    elif curved:
        # A step of 1 could be most of the curve.
        step = min(1.0, 10.0 ** math.floor(math.log10(span / 10))) if span else 1.0
        words = f"{name} goes up by {format_number(step)} from {given.text()}"
    else:
        step, words = 1.0, f"{name} goes up by 1"
    effect = weights[place] * step if lone and not formula else None
    return [_Change(place, name, value, value + step, words, effect, (name,) * curved + others)]


def _level_change(place: int, term: Term, weight: float, others: tuple[str, ...]) -> _Change:
    level, baseline = str(term.level), term.baseline
    if baseline is None:
        # With no intercept, the weight is the level's own intercept.
        words = f"{term.feature} is {level}"
        return _Change(place, term.feature, level, None, words, weight, others)
    words = f"{term.feature} is {level} instead of {baseline}"
    return _Change(place, term.feature, baseline, level, words, None if others else weight, others)


def _degree(terms: Terms, term: Term, source: str) -> float:
    """1 for a term that is a straight line in the source, and more for any curve."""

    def of_column(name: str) -> float:
        formula = terms.computed.formulas.get(name)
        if formula is None:
            return float(name == source)
        degree = sum(map(of_column, formula.sources))
        return degree if formula.operation in ("product", "standardized") else 2 * degree

    return sum(of_column(part.feature) * part.power for part in term.parts)


def _effects(
    terms: Terms, weights: Sequence[float], inputs: Sequence[Input], changes: Sequence[_Change]
) -> list[float]:
    """The prediction after each change less that before it, with the other sources at their values."""
    if not changes:
        return []
    cells: dict[str, list[Value | None]] = {each.name: [each.value] * (2 * len(changes)) for each in inputs}
    for index, change in enumerate(changes):
        cells[change.source][2 * index : 2 * index + 2] = change.start, change.end
    values = terms.matrix(Table.from_columns(cells), slice(None), raw=True)
    with np.errstate(over="ignore", invalid="ignore"):
        effects = (values[1::2] - values[::2]) @ np.array(weights)
        # The raw powers of a high degree can cancel in every digit, and then there is nothing to read.
        noise = 1e-15 * np.abs(values[1::2] * (values[1::2] != values[::2])) @ np.abs(weights)
    return list(np.where(noise > 1e-3 * np.abs(effects), np.nan, effects).tolist())
