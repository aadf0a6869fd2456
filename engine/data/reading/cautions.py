"""What the user should check in a table that has been read."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from engine.data.column import Column
from engine.data.reading.findings import quoted
from engine.data.reading.footer import TOTALS
from engine.data.reading.survey import Survey
from engine.data.table import Table
from engine.numbers import count_of, listed

_MOST_CATEGORIES = 50
_TOTAL_WORDS = [
    spelt(word) for word in (*TOTALS, "mean") for spelt in (str.lower, str.capitalize, str.title, str.upper)
]


def checked(
    table: Table, surveys: Sequence[Survey], misfits: Sequence[int], cut_off: bool, last_apart: bool
) -> tuple[Table, tuple[str, ...]]:
    """The table with its untrustworthy rows excluded, and the cautions. `misfits` are positions."""
    excluded, cautions = [position + 1 for position in misfits], []
    if excluded:
        rows = listed([f"{row:,}" for row in excluded])
        subject, verb = (f"Row {rows} has", "is") if len(excluded) == 1 else (f"Rows {rows} have", "are")
        cautions.append(f"{subject} the wrong number of cells, and {verb} excluded.")
    if cut_off:
        excluded.append(len(table))
        cautions.append("The last line stops short, so the file may be cut off. That row is excluded.")
    elif _ends_in_sums(table):
        # 1, 2, 3, 6 can be honest data, so the sum alone is not enough.
        if last_apart or any(np.isnan(c.values[-1]) > np.isnan(c.values[:-1]).any() for c in table.columns):
            excluded.append(len(table))
            cautions.append("The last row is the sum of the others, and is excluded.")
        elif len(table) > 4 or any(column.levels for column in table.columns):  # else too often chance
            cautions.append("The last row equals the sum of the others. Exclude it if it is a total.")
    return table.with_excluded(excluded) if excluded else table, (*cautions, *_on_cells(table, surveys))


def _on_cells(table: Table, surveys: Sequence[Survey]) -> Iterator[str]:
    if spoilt := [column for column in table.columns if column.bad_cells]:
        count = sum(len(column.bad_cells) for column in spoilt)
        row, text = min(spoilt[0].bad_cells.items())
        where = f"{quoted(text)} in row {row:,} of {quoted(spoilt[0].name)}"
        yield f"Marked {count_of(count, 'cell')} as unreadable{', such as' if count > 1 else ':'} {where}."
    if mixed := [quoted(each.name) for each in surveys if each.kind == "number" and each.units == ["", "%"]]:
        yield f"Only some cells of {listed(mixed)} have a % sign; 5% is read as 5."
    if not table.numeric_names:
        yield "No column holds numbers."
    elif total := next(filter(None, map(_total_row, table.columns)), None):
        yield f"Row {total:,} looks like a total. Exclude it if it is one."
    if twins := next(filter(None, map(_near_twins, table.columns)), None):
        yield twins
    if swallowed := next(filter(None, (_swallowed_lines(column, table) for column in table.columns)), None):
        yield f"A cell in row {swallowed:,} runs over several lines. Check for a stray quotation mark."


def _ends_in_sums(table: Table) -> bool:
    columns = [c.values for c in table.columns if c.kind == "number" and not np.isnan(c.values[-1])]
    if len(table) < 4 or not any(values[-1] for values in columns):
        return False
    with np.errstate(all="ignore"):
        return all(np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-6, atol=0) for values in columns)


def _total_row(column: Column) -> int | None:
    places = ((bisect_left(column.levels, word), word) for word in _TOTAL_WORDS)
    return _first_row(column, next((at for at, word in places if word in column.levels[at : at + 1]), None))


def _near_twins(column: Column) -> str | None:
    """Categories that differ only in capitals or a full stop were probably meant to be one."""
    seen: dict[str, str] = {}
    for level in column.levels if len(column.levels) <= _MOST_CATEGORIES else ():
        twin = seen.setdefault(unicodedata.normalize("NFKC", level).casefold().rstrip("."), level)
        if twin != level:
            return f"{quoted(twin)} and {quoted(level)} count as two categories of {quoted(column.name)}."
    return None


def _swallowed_lines(column: Column, table: Table) -> int | None:
    """A quote that closes lines later turns the rows between into one cell."""
    gaps = max(1, len(table.columns) - 1)
    codes = (
        code
        for code, level in enumerate(column.levels)
        if "\n" in level and max(map(level.count, ",;\t")) >= gaps * level.count("\n")
    )
    return _first_row(column, next(codes, None))


def _first_row(column: Column, code: int | None) -> int | None:
    return None if code is None else int(np.argmax(column.values == code)) + 1
