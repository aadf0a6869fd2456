"""Summary rows, known by their numbers: the sums, means, SDs and so on of the rows above.

Each match is weighed by the chance that an ordinary row would give it. A label only adds weight.
"""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, pairwise

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.table import Table

_WORDS = {
    "sum": r"tota(?:ls?|l[eit]|al|ux)|sums?|[Σ∑]\w{0,2}|summ[ae]|(?:ins)?gesamt|somm[ae]"
    r"|итого|всего|合[计計]",
    "mean": r"means?|averages?|avg|mittel(?:wert)?|durchschnitt|moyenne|promedio|m[eé]dia|среднее|平均",
    "SD": r"sd|s\.d|std?\.? ?dev\w*(?:\.[sp])?|std|standard deviation|standardabweichung|[eé]cart.type",
    "standard error": r"sem?|std?\.? ?err\w*|standard error",
    "variance": r"var(?:iance)?",
    "count": r"n|count|anzahl",
    "minimum": r"min(?:imum)?|lowest|smallest",
    "maximum": r"max(?:imum)?|highest|largest",
    "median": r"median",
    "range": r"range",
    "working": r"slope|intercept|correlation|mode",
}
_LABELS = {
    statistic: re.compile(
        rf"(?:(?:grand|sub)-?|\w+ (?=total|sum|mean|average|median))?(?:{words})(?: ?[(,:].*| ?[=.]| .*)?",
        re.I,
    )
    for statistic, words in _WORDS.items()
}
_ORDER = {"minimum": 0, "lower quartile": 0.25, "median": 0.5, "upper quartile": 0.75, "maximum": 1}
_MOST_ROWS, _MOST_COLUMNS, _LARGE = 12, 30, 2000
_SURE, _DOUBTFUL, _WORTH_A_WORD = 1e-5, 2e-3, 0.05  # chances


@lru_cache(maxsize=1000)
def statistic_named(label: str) -> str | None:
    return next((name for name, words in _LABELS.items() if words.fullmatch(label)), None)


@dataclass
class SummaryRows:
    """The positions of a table's summary rows. The `last` few are beyond doubt, and can be left out."""

    last: int = 0
    excluded: dict[int, str] = field(default_factory=dict)  # each with its statistic, if it is known
    kept: dict[int, str] = field(default_factory=dict)  # which may be summaries, or chance


@dataclass(frozen=True)
class _Match:
    """The statistic that a row holds, the chance of that by accident, and whether its label agrees."""

    statistic: str = ""
    chance: float = 1.0
    named: bool = False


def find_summaries(table: Table, apart: Collection[int]) -> SummaryRows:
    """`apart` holds the positions of the last rows that follow a blank line."""
    found, rows = SummaryRows(), _Rows(table, apart)
    if rows.columns and len(table) > 2:
        with np.errstate(all="ignore"):
            found.excluded = dict.fromkeys(_subtotals(rows), "sum") | dict.fromkeys(
                _inner_means(rows), "mean"
            )
            positions = np.arange(len(table))
            _judge_the_end(
                rows, np.delete(positions, list(found.excluded)) if found.excluded else positions, found
            )
    return found


class _Rows:
    """A table's numbers, with each row's label."""

    def __init__(self, table: Table, apart: Collection[int]) -> None:
        self.table, self.apart = table, apart
        self.columns = [column.values for column in table.columns if column.kind == "number"][:_MOST_COLUMNS]
        sample = slice(0, -_MOST_ROWS, len(table) // 500 + 1)
        self._usual = np.array([np.fmax.reduce(np.abs(each[sample]), initial=0) for each in self.columns])

    def numbers(self, positions: Ints | slice) -> Floats:
        return np.array([values[positions] for values in self.columns])

    def label(self, at: int) -> str:
        """The row's word for a statistic. One that other rows have too is a category, such as a grade."""
        for column in self.table.columns:
            is_level = column.kind == "text" and not math.isnan(column.values[at])
            label = column.levels[int(column.values[at])] if is_level else column.bad_cells.get(at + 1, "")
            statistic = statistic_named(label)
            if statistic and (statistic == "sum" or (column.values == column.values[at]).sum() < 2):
                return label
        return ""

    def named(self, at: int) -> str | None:
        return statistic_named(self.label(at))

    def labelled(self, statistic: str) -> list[int]:
        """The rows with this statistic's name, even as a category. Of a large table, only a few are seen."""
        found, is_label = set[int](), _LABELS[statistic].fullmatch
        for column in self.table.columns:
            levels = column.levels[: _LARGE if len(self.table) <= _LARGE else 200]
            if codes := [code for code, text in enumerate(levels) if is_label(text)]:
                found.update(np.flatnonzero(np.isin(column.values, codes)).tolist())
            words = islice(column.bad_cells.items(), 200)
            found.update(row - 1 for row, text in words if is_label(text))
        return sorted(found)

    def is_odd(self, at: int) -> bool:
        """Set apart, or with a word or no label where the rows above have a value."""
        first = next(
            (column for column in self.table.columns if column.kind == "text"), self.table.columns[0]
        )
        unlabelled = math.isnan(first.values[at]) and not np.isnan(first.values[:50]).all()
        counter = at > 3 and (np.diff(first.values[: at // 2 + 2]) == 1).all() and len(self.columns) > 2
        telling = first.kind != "number" or at + 1 in first.bad_cells or bool(counter)
        return at in self.apart or (unlabelled and telling and not np.isnan(first.values[: at // 2]).any())

    def stands_out(self, at: int) -> bool:
        """A quick test, which spares a large table the arithmetic."""
        huge = np.abs(self.numbers(np.array([at]))[:, 0]) > 20 * self._usual
        return bool(huge.any() or self.named(at) or self.is_odd(at))

    def match(self, at: int, statistics: dict[str, Floats], above: Floats) -> _Match:
        """A row may also hold a few other numbers, such as a ratio of two sums."""
        row, label = self.numbers(np.array([at]))[:, 0], self.named(at)
        units = np.array([_last_digit(value) for value in row.tolist()])
        count, matches = int((~np.isnan(row)).sum()), [_Match()]
        for name, values in statistics.items():
            misses = np.abs(values - row) / units
            # A published total is of the parts before they were rounded.
            room = np.clip(0.003 * np.abs(row) / units, 0.5, above.shape[1] ** 0.5) if name == "sum" else 0.5
            agree = np.flatnonzero(misses <= room + 1e-4).tolist()
            if not agree or 2 * len(agree) < count:
                continue
            chances = [
                _chance(name, row[i], units[i], above[i]) * max(1, 3 * misses[i].round()) for i in agree
            ]
            chance = _jointly(chances, above[agree])
            chance *= 10 * math.comb(count, len(agree)) if len(agree) < count else 1
            if name in (*_ORDER, "range") or (name == "count" and len(agree) < 2):
                chance = max(chance, 1e-3)  # as a repeated row, or a row of zeros, could be
            statistic = name.removeprefix("population ")
            matches.append(
                _Match(
                    statistic, min(chance, 0.99), self._bears_out(at, statistic, chance, len(agree) == count)
                )
            )
        return min(matches, key=lambda each: (not each.named, each.statistic != label, each.chance))

    def _bears_out(self, at: int, statistic: str, chance: float, whole: bool) -> bool:
        """Max and N are also names, so they need more evidence than Median does."""
        label = self.label(at)
        plain = whole and (statistic in ("sum", "mean") or len(label) > 3)
        return statistic_named(label) == statistic and (
            plain or chance < (_DOUBTFUL if statistic in _ORDER else 0.01)
        )

    def is_sure(self, at: int, match: _Match, chance: float, others: int) -> bool:
        odd = {"sum": 0.05, "mean": 0.5}.get(match.statistic, _DOUBTFUL) if self.is_odd(at) else _SURE
        return match.named or (others > 2 and chance <= odd)


def _statistics(above: Floats, only_sums: bool = False) -> dict[str, Floats]:
    n, sums = (~np.isnan(above)).sum(axis=1), np.nansum(above, axis=1)
    if only_sums:
        return {"sum": sums}
    squares = np.nansum((above - (sums / n)[:, None]) ** 2, axis=1)
    found = {"sum": sums, "mean": sums / n, "count": n.astype(float), "variance": squares / (n - 1)}
    found |= {"SD": np.sqrt(squares / (n - 1)), "standard error": np.sqrt(squares / (n - 1) / n)}
    found |= {"population SD": np.sqrt(squares / n), "population variance": squares / n}
    ordered, columns = np.sort(above, axis=1), np.arange(len(above))
    for name, share in _ORDER.items():
        place = share * np.maximum(n - 1, 0)
        low, high = ordered[columns, place.astype(int)], ordered[columns, np.ceil(place).astype(int)]
        found[name] = low + (high - low) * (place % 1)
    return found | {"range": found["maximum"] - found["minimum"]}


def _last_digit(value: float) -> float:
    """The size of the last digit shown, of no more than nine."""
    if not value or math.isnan(value):
        return 1.0
    digits, power = f"{abs(value):.8e}".split("e")
    return 10.0 ** max(int(power) - 8, min(0, int(power) + 2 - len(digits.rstrip("0"))))


def _chance(statistic: str, value: float, unit: float, above: Floats) -> float:
    """Roughly how often an ordinary cell of this column would equal the statistic."""
    above = above[~np.isnan(above)]
    if not len(above):
        return 1.0
    n, steps = len(above), np.append(above, value) / unit
    finest = (np.abs(steps - steps.round()) < 1e-6).all() and np.abs(steps).max() < 1e15
    step = unit * max(1, int(np.gcd.reduce(steps.round().astype(np.int64)))) if finest else unit
    largest = np.abs(above).max()
    if statistic == "sum" and abs(value) > largest:
        return float(step / abs(value) * (largest / abs(value)) ** (min(n, 8) if n > 4 else n - 1))
    if statistic == "count" and (gap := np.abs(above - value).min()) > max(20, np.ptp(above) / 2):
        return float(1 / gap / n**5)
    # 4.2 among whole numbers is odd in itself.
    finer = finest and (steps[:-1].round() % 10 == 0).all() and steps[-1].round() % 10 != 0 and unit < 1
    low, lower, upper, high = np.quantile(above, [0, 0.25, 0.75, 1])
    spread = min(high - low, 3 * (upper - lower))
    ties = max(int((np.abs(above - value) <= unit / 2).sum()) - 1, 0) / n
    return float(min(1.0, max(ties, step / spread * (1 / n**2 if finer else 2.5)))) if spread else 1.0


def _jointly(chances: list[float], columns: Floats) -> float:
    """A column that follows another closely adds little evidence: where one matches, so will the other."""
    order = np.argsort(chances)
    means = np.nansum(columns, axis=1) / (~np.isnan(columns)).sum(axis=1)
    centred = np.nan_to_num(columns - means[:, None])[order]
    centred /= np.linalg.norm(centred, axis=1, keepdims=True)
    explained = np.tril(np.nan_to_num(centred @ centred.T) ** 2, -1).max(axis=1)
    return float(np.minimum(1, np.sort(chances) / np.sqrt(np.maximum(1 - explained, 1e-30))).prod())


def _subtotals(rows: _Rows) -> Iterator[int]:
    """A first row that sums the rest, and rows that sum those since the last such row."""
    count = len(rows.table)
    if count > _LARGE and not rows.labelled("sum"):
        return
    numbers = rows.numbers(slice(None))
    match = rows.match(0, _statistics(numbers[:, 1:], True), numbers[:, 1:])
    start = int(rows.is_sure(0, match, match.chance, count - 1))
    yield from range(start)
    sums = np.hstack([np.zeros((len(numbers), 1)), np.nancumsum(numbers, axis=1)])
    at = start + 2
    while at < count - (start < 2):
        end = min(at + _LARGE, count - (start < 2))
        run, cells = sums[:, at:end] - sums[:, [start]], numbers[:, at:end]
        equal = 2 * (np.isclose(run, cells, 1e-6, 0) & (cells != 0)).sum(axis=0) >= len(numbers)
        for each in (at + np.flatnonzero(equal)).tolist():
            match = rows.match(each, {"sum": run[:, each - at]}, numbers[:, start:each])
            # The table's own total is judged with the rows under it.
            inner = start > 1 or each < count - _MOST_ROWS or "sum" in map(rows.named, range(each + 3, count))
            if inner and rows.is_sure(each, match, 30 * match.chance, each - start):
                yield each
                start, end = each + 1, each + 3
                break
        at = end


def _inner_means(rows: _Rows) -> list[int]:
    """Rows labelled as means with data after them. Average may be a grade, so each must be borne out."""
    places = rows.labelled("mean")
    if len(places) == 1 and places[0] >= max(1, len(rows.table) - _MOST_ROWS):
        return []
    most = 0.5 if len(places) > 1 else 0.2  # several groups bear each other out
    for before, at in pairwise([-1, *places]):
        above = rows.numbers(slice(before + 1, at) if at else slice(1, None))
        if above.shape[1] < 3 or rows.match(at, {"mean": _statistics(above)["mean"]}, above).chance > most:
            return places[: places.index(at)] if places.index(at) > 1 else []
    return places


def _judge_the_end(rows: _Rows, positions: Ints, found: SummaryRows) -> None:
    """Each of the last rows is tried as the first summary. The run least likely to be chance wins."""
    runs: list[tuple[float, dict[int, str], bool]] = []
    for cut in range(max(2, len(positions) - _MOST_ROWS), len(positions)):
        first, *rest = positions[cut:].tolist()
        if len(positions) > _LARGE and not rows.stands_out(first):
            continue
        above = rows.numbers(positions[:cut])
        statistics = _statistics(above)
        lead = rows.match(first, statistics, above)
        if not lead.statistic and not _is_nearly(rows, first, statistics):
            continue
        matches = {first: lead} | {at: rows.match(at, statistics, above) for at in rest}
        run = {at: match.statistic for at, match in matches.items()}
        agreed = [at for at in run if rows.named(at) == run[at]]
        marked = bool(rows.named(first) or rows.is_odd(first))
        is_mean = lead.statistic == "mean"
        weak = 1 if lead.named or rows.is_odd(first) else 0.05
        plain = [
            at for at in rest if at not in agreed and (matches[at].chance >= weak or run[at] == run[first])
        ]
        if len(plain) < 3 or lead.statistic != "sum":
            plain = [at for at in plain if _is_plain(rows, at, statistics)]
        # Rows of data that follow speak against it, and a first row must carry some of the weight itself.
        chance = math.prod(
            {matches[at].statistic: matches[at].chance for at in reversed(run) if at not in plain}.values()
        )
        chance *= 30 ** len(plain) * (1 if marked or lead.chance < 0.02 else 1000)
        sure = not lead.statistic or rows.is_sure(first, lead, chance, cut)
        sure |= len(agreed) > 1 and first in agreed and not plain and cut > 2 and chance < 0.02
        if sure and (not plain or chance <= _SURE or lead.statistic == "sum" or (lead.named and is_mean)):
            certain = bool(agreed) and marked and not plain and all(run.values())
            runs.append(
                (chance * (1 if marked else 100), {at: run[at] for at in run if at not in plain}, certain)
            )
        elif (
            not plain
            and cut > 3
            and (
                (first in agreed and chance < 0.2)
                or (is_mean and not rest and len(rows.columns) > 1 and lead.chance < _WORTH_A_WORD)
                or chance <= (_DOUBTFUL if lead.statistic == "sum" else 10 * _SURE)
            )
        ):
            found.kept = {first: lead.statistic}
    if runs:
        _, run, certain = min(runs, key=lambda each: each[0])
        found.kept = {}
        if certain and list(run) == list(range(min(run), len(rows.table))):
            found.last = len(run)
        else:
            found.excluded |= run


def _is_nearly(rows: _Rows, at: int, statistics: dict[str, Floats]) -> bool:
    """A label that its numbers only roughly bear out, as when the sum takes in rows that are not shown."""
    row, label = rows.numbers(np.array([at]))[:, 0], rows.named(at)
    known = ~np.isnan(row)
    if label and rows.is_odd(at):
        return True
    if label == "sum":
        near = (row >= 0.9 * statistics["sum"]) & (row > statistics["maximum"]) & (statistics["count"] > 2)
    elif label == "mean":
        near = np.abs(row - statistics["mean"]) <= (statistics["maximum"] - statistics["minimum"]) / 10
    else:
        return label == "working" and not known.all()
    return bool(known.any() and 2 * near.sum() > known.sum())


def _is_plain(rows: _Rows, at: int, statistics: dict[str, Floats]) -> bool:
    row, low, high = rows.numbers(np.array([at]))[:, 0], statistics["minimum"], statistics["maximum"]
    far = (row < low) | (row > high)
    return not (rows.named(at) or rows.is_odd(at) or far.all())
