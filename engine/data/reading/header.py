"""Finding where a table begins, and the names of its columns."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from statistics import median

from engine.data.reading.cells import Cell, Row, filled, has_missing_mark, is_value, sort_of, text_of
from engine.data.reading.dates import read_date
from engine.data.reading.grid import Grid, is_blank, is_comment, line_text
from engine.data.reading.numerals import MEASURE, SIGN, has_note, read_numeral
from engine.data.reading.options import SPACES, WIDE_SPACES
from engine.data.reading.separators import split_rows, wide_names
from engine.data.reading.shape import Shape, is_typo

_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_MEASURED = re.compile(rf"[0-9.]+ ?(?:{MEASURE}|[kK])")
_UNIT = re.compile(
    rf"\(.*\)|\[.*\]|(?:in )?(?:{SIGN}|{MEASURE})(?:/(?:{MEASURE}))?"
    r"|[^\W\d]{1,4}/[^\W\d]{1,4}[²³23]?|[mµμn]mol"
    r"|(?i:units?|met(?:er|re)s|seconds|minutes|(?:kilo)?grams|percent"
    r"|inches|feet|pounds|miles|volts|amps|newtons|kelvin|celsius|count|points"
    r"|dollars|euros?|anzahl|prozent|tonnes|thousands|millions|deg(?:rees)? ?[CF]?"
    r"|[ymd]{2,4}[-/.][ymd]{2}[-/.][ymd]{2,4})"
)
_REMARK = re.compile(
    r"^(?:absent|missing|none|unknown|pending|error|tb[ad]|dn[fs]|no data|not .*)$"
    r"|^(?:about|ca\.?|[<>~]) ?[0-9]",
    re.IGNORECASE,
)
_CODE = re.compile(r'\{"ImportId".*|(?:QID|[QV])[0-9]+(?:_\w+)?|(?:Open-Ended )?Response')
_FULL_MARKS = re.compile(
    r"(?:points|marks) (?:possible|available)|out of|(?:max\S*|full) (?:points|marks|score)", re.I
)
_YEARS = re.compile(r"\(?(?:19|20)[0-9]{2}(?:[-–/][0-9]{2,4})?\)?")
_YEAR_WORD = re.compile(r"(?i:years?|jahr|année|año|ano)|-|NA")
_MOST_DETAILS = 8  # more rows like the data than this, above a header, are a table of their own


def header_cells(grid: Grid, index: int, shape: Shape) -> Row:
    """numpy and gnuplot write the header as a comment. "# of rooms" is a name."""
    row = grid.rows[index]
    if not is_comment(row) or text_of(row[0]).startswith("# of "):
        if len(row) <= shape.width or grid.separator not in (SPACES, WIDE_SPACES):
            return row
        line = grid.lines[index] if index < len(grid.lines) else ""
        return wide_names(line, shape.width) or _spaced_names(row)
    if not text_of(row[0]).startswith("#"):
        return ()
    first = text_of(row[0]).lstrip("# ")
    if grid.separator in (SPACES, WIDE_SPACES) and len(row) == 1 and first:
        names = next(iter(split_rows(first, SPACES, whole=False)), [])
        return wide_names(first, shape.width) or _spaced_names(names)
    return [first, *row[1:]]


def _spaced_names(row: Row) -> Row:
    """Between spaces, "(cm)" belongs to the name before it, and MATLAB's % or NIST's "Data:" is no name."""
    names: list[Cell] = []
    for cell in row[len(row) > 2 and row[0] in ("%", "Data:") :]:
        if names and _BRACKETED.fullmatch(text_of(cell)) and not is_units(row[:1]):
            names[-1] = f"{names[-1]} {cell}"
        else:
            names.append(cell)
    return names


def find_top(grid: Grid, sample: Sequence[int], shape: Shape) -> tuple[int, bool]:
    """The table's first row, and whether it is a header. `sample` indexes the early rows with content."""
    rows = grid.rows
    fitting = [index for index in sample if shape.fits(rows[index])]
    if not shape.sorts or not fitting:
        full = (index for index in sample if len(filled(rows[index])) + 1 >= max(shape.usual_filled, 3))
        top = next(full, sample[0]) if shape.usual_filled > 1 else sample[0]
        return top, not shape.sorts or bool(shape.strangers(rows[top]))
    start = _past_details(rows, sample, fitting, shape)
    header = _best_header(grid, start, shape)
    full_header = header is not None and shape.heads(header_cells(grid, header, shape))
    adjacent = header is not None and full_header and len(rows[header]) >= shape.width - 1
    if not adjacent and count_labels(rows, start, sample, shape) > 1:
        return start, True
    if header is not None:
        return header, True
    # Where the only numbers are the row names, no name stands over a number.
    if start and list(shape.sorts) == [0] and _lacks_only_its_first(rows[start - 1], shape):
        return start - 1, True
    while start and len(above := rows[start - 1]) == shape.width and _is_sparse_data(above, shape):
        start -= 1
    return start, False


def _lacks_only_its_first(row: Row, shape: Shape) -> bool:
    return len(row) == shape.width == len(set(filled(row))) + 1 and row[0] == ""


def _is_sparse_data(row: Row, shape: Shape) -> bool:
    strangers = shape.strangers(row)
    return not is_comment(row) and bool(
        shape.values(row) or has_missing_mark(row) or any(map(is_typo, strangers))
    )


def _past_details(rows: Sequence[Row], sample: Sequence[int], fitting: Sequence[int], shape: Shape) -> int:
    """The first row of data. Lines such as "Samples,12" above the header can look like one."""
    for index in sample:
        before = sum(each < index for each in fitting[: _MOST_DETAILS + 1])
        if before > min(_MOST_DETAILS, len(fitting) - before):
            break
        if before and shape.heads(rows[index]) and rows[index] not in rows[:index]:
            set_apart = is_blank(rows[index - 1]) and not is_blank(rows[index + 1])
            widest = all(len(filled(row)) < len(filled(rows[index])) for row in rows[:index])
            labelled = text_of(rows[fitting[0]][0]).endswith(":")
            if set_apart or widest or labelled:
                return fitting[before]
    return fitting[0]


def _best_header(grid: Grid, start: int, shape: Shape) -> int | None:
    """Of the lines just above the data, the one that names the most columns, or the nearest of equals."""
    ranks, prose, rows = {}, 0, grid.rows
    for index in range(start - 1, max(-1, start - 60), -1):
        row, comment = header_cells(grid, index, shape), is_comment(rows[index])
        # R leaves the row names unnamed, which moves every name one to the left.
        one_short = len(row) == shape.width - 1 and (len(row) > 1 or grid.quotes_text)
        strangers = max(shape.strangers(row), shape.strangers(["", *row] if one_short else ()), key=len)
        if (
            is_blank(rows[index])
            or not line_text(rows[index]).strip("#-=* ")
            or _is_data(rows, index, start, shape)
        ):
            continue
        loose = comment or grid.separator == SPACES  # any sentence of the right length would pass
        if (
            not strangers
            or (len(filled(row)) == 1 and (len(row) + one_short < shape.width or shape.usual_filled > 2))
            or (grid.separator == SPACES and len(row) not in (shape.width, shape.width - 1))
            or (comment and len(row) != shape.width)
            or 2 * len(filled(row)) < shape.usual_filled
            or (loose and len(row) > 2 and re.search(r"[a-z]{4}[.:!]$", text_of(row[-1])))
        ):
            prose += (comment or not _is_sparse_data(row, shape) or not shape.values(row)) and not is_units(
                row
            )
        elif prose <= (0 if comment else 1 if loose else 2) or (
            not loose and shape.heads(row) and _is_terse(row)
        ):
            # "Korea, South,51" without its quotes has a word over the numbers, and a number to spare.
            spills = any(map(is_value, row[shape.width :]))
            ranks[index] = (len(strangers) - spills, not comment, len(set(filled(row[: shape.width]))), index)
    if not ranks:
        return None
    best = max(ranks, key=ranks.__getitem__)
    while (
        best - 1 in ranks
        and ranks[best - 1][0] >= ranks[best][0]
        and _is_under_names(grid, best, start, shape)
    ):
        best -= 1
    return best


def _is_terse(row: Row) -> bool:
    return all(text_of(cell).count(" ") < 2 for cell in row)


def _is_data(rows: Sequence[Row], index: int, start: int, shape: Shape) -> bool:
    """A row whose numbers are like those under them is data, whatever marks or notes it has too."""
    row = rows[index]
    values, strangers = shape.values(row), shape.strangers(row)
    if not values or all(is_typo(cell) or is_remark(cell) for cell in strangers):
        return bool(values)
    first = min(shape.sorts)
    if len(values) < len(strangers) or row[first] in strangers or len(row) > shape.width:
        return False
    numbers = [_size(cell) for cell in values]
    below = [_size(other[first]) for other in rows[start : start + 20] if shape.values(other[: first + 1])]
    if not below or (len(numbers) > 2 and len({after - before for before, after in pairwise(numbers)}) == 1):
        return False  # such as weeks 1, 2, 3, and then Total
    if is_year(values[0]):
        return all(abs(size - numbers[0]) < 200 for size in below)
    return 3 * min(below) - 2 * max(below) <= numbers[0] <= 3 * max(below) - 2 * min(below)


def _size(cell: Cell) -> float:
    ways = read_numeral(text_of(cell)) or read_date(text_of(cell)) or (0.0, 0.0)
    return ways[1] if math.isnan(ways[0]) else ways[0]


def _is_under_names(grid: Grid, index: int, start: int, shape: Shape) -> bool:
    """A row of units, of codes or of questions, or data with words for numbers, can look like a header."""
    above, row = header_cells(grid, index - 1, shape), header_cells(grid, index, shape)
    if is_comment(grid.rows[index - 1]) != is_comment(grid.rows[index]) or text_of(above[0]).endswith(":"):
        return False
    full = len(above) == len(row) and len(filled(above)) >= len(filled(row)) > 1
    survey = any(map(_is_codes, [above, *grid.rows[index:start]]))
    return is_units(row) or (
        full and (survey or all(is_remark(c) or is_typo(c) for c in shape.strangers(row)))
    )


def is_remark(cell: Cell) -> bool:
    return bool(_REMARK.search(text_of(cell).strip("()")))


def _is_codes(row: Row) -> bool:
    codes = sum(bool(_CODE.fullmatch(text_of(cell))) for cell in row)
    return codes > 1 or codes == len(filled(row)) == 1


def under_names(rows: Sequence[Row], top: int, last: int, shape: Shape) -> int:
    """How many rows under the header are not data: units, years, full marks, or a survey's codes."""
    count = 0
    for at in range(top + 1, min(top + 6, last - 1)):
        row = rows[at]
        survey = any(map(_is_codes, rows[top : at + 2])) and not shape.values(row) and shape.strangers(row)
        words = {cell for cell in shape.strangers(row) if not is_typo(cell)}
        wordy = (
            len(words) > 1
            and not shape.values(row)
            and row != rows[top]
            and (shape.heads(row) or at > top + 1)
        )
        remarks = all(map(is_remark, shape.strangers(row)))
        if (
            _is_units_row(row, shape)
            or ((survey or wordy) and not remarks)
            or any(_FULL_MARKS.fullmatch(text_of(cell)) for cell in row[:2])
            or _is_years(rows[at : at + 20], shape)
        ):
            count = at - top
        elif not is_blank(row):
            break
    return count


def _is_years(rows: Sequence[Row], shape: Shape) -> bool:
    """The first row is years with no label of its own, over numbers of another size."""
    row, *below = rows
    cells = [text_of(cell) for cell in filled(row) if not _YEAR_WORD.fullmatch(text_of(cell))]
    if not cells or not all(map(_YEARS.fullmatch, cells)) or len(below) < 2:
        return False
    sizes = [
        median(
            [abs(_size(other[at])) for other in below if shape.values(other) and len(other) > at] or [2000]
        )
        for at, cell in enumerate(row)
        if text_of(cell) in cells
    ]
    unlabelled = text_of(row[0]) not in cells and all(filled(other[:1]) for other in below[:2])
    same = len(cells) > 1 == len(set(cells)) and cells[0] != "2000" and max(sizes) < 400
    return same or (unlabelled and any(not 1000 < size < 4000 for size in sizes))


def count_labels(rows: Sequence[Row], index: int, sample: Sequence[int], shape: Shape) -> int:
    """How many of the row's numbers are names: a run of years, 100m over 9.8, or 0, 1, 2… over decimals."""
    labels = [text_of(cell) for cell in shape.values(rows[index])]
    below = [list(map(text_of, shape.values(rows[each]))) for each in sample if each > index]
    if below and all(map(_is_measured, labels)):
        return 0 if any(map(_is_measured, chain(*below))) else len(labels)
    if not below or not all(label.isdecimal() for label in labels):
        return 0
    if len(labels) > 1 and labels == list(map(str, range(len(labels)))):
        whole = any(values and values[-1].lstrip("-").isdecimal() for values in below)
        return 0 if whole or len(below) < 3 else len(labels)
    steps = {int(after) > int(before) for before, after in pairwise(labels) if after != before}
    if len(steps) > 1 or len(set(labels)) < len(labels) or not all(map(is_year, labels)):
        return 0
    if any(values and all(map(is_year, values)) for values in below):
        return 0
    return len(labels) if len(labels) > 2 or len(labels) < len(filled(rows[index])) else 0


def _is_measured(text: str) -> bool:
    return bool(_MEASURED.fullmatch(text)) or has_note(text)


def is_year(cell: Cell) -> bool:
    text = text_of(cell)
    return len(text) == 4 and text.isdecimal() and 1800 <= int(text) <= 2100


def _is_units_row(row: Row, shape: Shape) -> bool:
    """Units stand over numbers: "m" in a column of words is a sex, and "(absent)" is a remark."""
    return is_units(row) and (set(filled(row)) == {"-"} or not all(map(is_remark, shape.strangers(row))))


def is_units(row: Row) -> bool:
    cells = [text_of(cell) for cell in row if sort_of(cell) not in ("blank", "missing")]
    units = [cell for cell in cells if _UNIT.fullmatch(cell)]
    if not cells:
        return set(filled(row)) == {"-"}
    telling = [unit for unit in units if len(unit) > 1 or not unit.isalpha()]  # g or h may be a name
    return len(units) == len(cells) or (2 * len(telling) >= len(cells) and not any(map(is_value, cells)))


def with_groups(names: Sequence[str], above: Row, below: Row) -> list[str]:
    """Tell repeated names apart by the merged cells above them, such as "Before" and "After"."""
    repeated = {name for name, count in Counter(names).items() if name and count > 1}
    if len(above) != len(names) or len(filled(above)) < 2:
        return list(names)
    group, joined = "", []
    for position, (name, cell) in enumerate(zip(names, map(text_of, above), strict=True)):
        group = cell or group
        if name in repeated:
            name = f"{group} {name}"
        joined.append(name or (cell if filled(below[position : position + 1]) else ""))
    return joined


def tidy(name: str) -> str:
    name = name[1:-1] if name[:1] == name[-1:] == "'" else name
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())


def distinct_names(names: Sequence[str]) -> list[str]:
    """Empty names become "Column 3", and repeats "x (2)", without taking a name that the file uses."""
    given, taken = set(names), dict[str, None]()
    for position, name in enumerate(names, 1):
        wanted = free = name or f"Column {position}"
        copy = 1
        while free in taken or (free != name and free in given):
            copy += 1
            free = f"{wanted} ({copy})"
        taken[free] = None
    return list(taken)
