"""What the user should check in a table that has been read."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from engine.arrays import Floats
from engine.data.cells import shown_value
from engine.data.column import Column
from engine.data.reading.findings import quoted
from engine.data.reading.summaries import SummaryRows
from engine.data.reading.survey import Survey
from engine.data.table import Table
from engine.numbers import count_of, format_exact, listed

_MOST_CATEGORIES, _MOST_DATES = 50, 2000
_TOTAL = re.compile(r"(?:(?:sub|grand)[- ]?)?totals?|sum|mean", re.IGNORECASE)
_NINES = re.compile(r"-?9{2,}(?:\.9+)?|-9(?:\.9+)?")


def checked(
    table: Table, surveys: Sequence[Survey], misfits: Sequence[int], cut_off: bool, summaries: SummaryRows
) -> tuple[Table, tuple[str, ...]]:
    """The table with its untrustworthy rows excluded, and the cautions. `misfits` are positions."""
    cautions, excluded = [], [*misfits, *summaries.excluded]
    if misfits:
        has, are = ("has", "is") if len(misfits) == 1 else ("have", "are")
        cautions.append(f"{_rows(misfits)} {has} the wrong number of cells, and {are} excluded.")
    if cut_off:
        excluded.append(len(table) - 1)
        cautions.append("The last line stops short, so the file may be cut off. That row is excluded.")
    if len(summaries.excluded) > 1:
        cautions.append(f"{_rows(summaries.excluded)} look like totals or other summaries, and are excluded.")
    elif summaries.excluded:
        (statistic,) = summaries.excluded.values()
        what = f"is the {statistic} of the others" if statistic else "looks like a summary of the others"
        cautions.append(f"{_rows(summaries.excluded)} {what}, and is excluded.")
    for row, statistic in summaries.kept.items():
        cautions.append(
            f"{_rows([row])} equals the {statistic} of the rows above. Exclude it if it is not data."
        )
    table = table.with_excluded(np.add(excluded, 1)) if excluded else table
    return table, (*cautions, *_on_cells(table, surveys), *_on_guesses(table, surveys))


def _rows(positions: Collection[int]) -> str:
    return f"Row{'s' * (len(positions) > 1)} {listed([f'{position + 1:,}' for position in positions])}"


def _on_guesses(table: Table, surveys: Sequence[Survey]) -> Iterator[str]:
    """One example of each kind."""
    found: dict[str, str] = {}
    for column, survey in zip(table.columns, surveys, strict=True):
        name = quoted(column.name)
        if survey.guessed is not None:
            row = int(survey.cells.places[np.argmax(survey.cells.codes == survey.guessed)])
            text, value = quoted(survey.cells.texts[survey.guessed]), shown_value(column, column.values[row])
            found.setdefault(
                column.kind, f"Cells such as {text} in {name} were read as {value or 'missing'}."
            )
        if column.kind == "number" and (code := _missing_code(column.values)):
            advice = "If it marks a gap, add it to “Also missing” in the import preview."
            found.setdefault("code", f"{code} in {name} is far from the other values. {advice}")
        if column.kind == "date" and _is_half_swapped(column.values, survey.cells.texts):
            found.setdefault("swap", f"A spreadsheet may have swapped day and month in some dates of {name}.")
    return iter(found.values())


def _missing_code(values: Floats) -> str | None:
    """Nines at either end of a column, further from the rest than those are from each other."""
    for end in (np.fmin.reduce(values), np.fmax.reduce(values)):
        if not _NINES.fullmatch(f"{end:.12g}"):
            continue
        rest = values[(values != end) & ~np.isnan(values)]
        if len(rest) < 3:
            continue
        gap, spread = np.abs(rest - end).min(), np.ptp(rest)
        # 99 is also an ordinary mark, and −9 an ordinary temperature.
        far = gap > spread if abs(end) > 99.5 or end == -99 else gap > max(2 * spread, abs(end) / 2)
        if far or (end <= -99 and rest.min() >= 0):
            return format_exact(end)
    return None


def _is_half_swapped(days: Floats, texts: Sequence[str]) -> bool:
    """A spreadsheet that expects the other order swaps the dates that it can, and leaves the rest as text."""
    days = days[:_MOST_DATES]
    dates, texts = days[~np.isnan(days)].astype(np.int64).astype("M8[D]"), texts[:_MOST_DATES]
    months = dates.astype("M8[M]")
    day, month = (dates - months).astype(int), months.astype(int) % 12  # both from 0
    if not (day >= 12).any() or not ((day < 12) & (day != month)).any():
        return False
    converted = [int(text[8:10]) <= 12 for text in texts if re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", text)]
    left = [
        max(map(int, each.groups())) for text in texts if (each := re.match(r"(\d\d?)[-/.](\d\d?)\D", text))
    ]
    if converted and left and all(converted) and min(left) > 12:
        return True
    other_months = months + (day - month).astype("m8[M]")
    swapped = np.where(day < 12, other_months.astype("M8[D]") + month.astype("m8[D]"), dates)
    now, then = (np.diff(each).astype(int) for each in (dates, swapped))
    return len(dates) > 7 and min(now) < 0 < max(now) and not min(then) < 0 < max(then)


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
    elif total := next(filter(None, (_total_row(column, table) for column in table.columns)), None):
        yield f"Row {total:,} looks like a total, but its numbers do not add up, so it is kept."
    if twins := next(filter(None, map(_near_twins, table.columns)), None):
        yield twins
    if swallowed := next(filter(None, (_swallowed_lines(column, table) for column in table.columns)), None):
        yield f"A cell in row {swallowed:,} runs over several lines. Check for a stray quotation mark."


def _total_row(column: Column, table: Table) -> int | None:
    """One that is still fitted."""
    codes = [code for code, level in enumerate(column.levels[:5000]) if _TOTAL.fullmatch(level)]
    rows = np.flatnonzero(np.isin(column.values, codes) & ~table.excluded) if codes else np.arange(0)
    return int(rows[0]) + 1 if len(rows) else None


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
