"""Data as a handout prints them: pairs in brackets, lists, or a line for each variable."""

import re

from engine.data.reading.cells import MISSING_MARKS, is_value

_LONGEST = 50_000  # characters
_MOST_LINES = 6
_TUPLE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_BETWEEN_TUPLES = re.compile(r"(?:[^=:()]{1,40}[=:])?(?:[\s,;.{}\[\]()]|and|np\.array)*")
_LIST = re.compile(
    r"(?:(?P<name>[^=:]{1,60}?) ?(?:=|<-|:)\s*)?(?:c|np\.array|array)?"
    r"[\[({]{0,2}(?P<cells>.*?)[\])}]{0,2}[.;,]?"
)
_NAME_CELL = re.compile("(?P<name>.*?)\t(?P<cells>.*)")
_NAME_FIRST = re.compile(r"(?P<name>[^\W\d].{0,60}?)[\s,;]{1,9}(?P<cells>[-−+$€£]?\.?[0-9].*)")


def handout_columns(text: str) -> tuple[list[str], list[list[str]]] | None:
    """The names, if there are any, and the cells of each column. None for an ordinary block of cells."""
    if len(text) > _LONGEST:
        return None
    text = re.sub("[ \u00a0]+", " ", text).strip()
    return _tuples(text) or _lists(text)


def _cells(text: str) -> list[str]:
    """Parted by the strongest mark there is, so that 1,5; 2,5 keeps its decimal commas."""
    gap = next((each for each in ("\t", ";", r",\s+(?:and )?", r"\s+") if re.search(each, text.strip())), ",")
    cells = [cell.strip() for cell in re.split(gap, text.strip())]
    return cells if gap != r",\s+(?:and )?" or _are_values(cells) else re.split(r",\s*", text.strip())


def _are_values(cells: list[str]) -> bool:
    return any(map(is_value, cells)) and all(is_value(cell) or cell in MISSING_MARKS for cell in cells)


def _tuples(text: str) -> tuple[list[str], list[list[str]]] | None:
    """(43, 41), (44, 45), perhaps after (x, y). A lone (1,200) is a negative number."""
    rows = [_cells(inside) for inside in _TUPLE.findall(text)]
    if not rows or "\t" in text or not _BETWEEN_TUPLES.fullmatch(_TUPLE.sub("", text).lstrip("=: ")):
        return None
    if all(is_value(line.strip()) for line in text.splitlines()) and all(len(row[-1]) == 3 for row in rows):
        return None
    names = [] if any(map(is_value, rows[0])) else rows.pop(0)
    widths = {len(row) for row in (names, *rows) if row}
    if not rows or len(widths) > 1 or not all(map(_are_values, rows)) or min(widths) < 2:
        return None
    # One long bracket, or two, are lists.
    is_list = len(rows) < 3 and len(rows) < len(rows[0]) and (len(rows[0]) > 2 or "[" in text) and not names
    return (
        None
        if is_list or (len(rows) == 1 and is_value(text))
        else (names, list(map(list, zip(*rows, strict=True))))
    )


def _lists(text: str) -> tuple[list[str], list[list[str]]] | None:
    """x = [1, 2, 3], or x 1 2 3, on each line. With no name, a line must be long or alone."""
    text = re.sub(_TUPLE, lambda inside: inside[0].replace("\n", " "), text.replace("\r", ""))
    lines = [line.strip(" |") for line in re.split(r"\n|(?<=[\])])[,;]? +(?=\w+ ?(?:=|<-)|[\[(])", text)]
    lines = [re.sub(r" *\| *", "\t", line) for line in lines if line.strip("|-: \t")]
    if not 0 < len(lines) <= _MOST_LINES or any(map(is_value, lines)):
        return None
    names, columns, declared = [], [], True
    for line in lines:
        parts = _LIST.fullmatch(line)
        if not (parts and _are_values(_cells(parts["cells"]))):
            parts = (_NAME_CELL if "\t" in line else _NAME_FIRST).fullmatch(line)
            declared = False
        if (
            not parts
            or not _are_values(cells := _cells(parts["cells"]))
            or is_value(name := parts["name"] or "")
        ):
            return None
        declared &= bool(name) or line[0] in "[({"
        names.append(name.strip())
        columns.append(cells)
    count, named = min(map(len, columns)), all(names)
    if any(names) != named or (count < max(map(len, columns)) and not declared):
        return None
    if declared or (named and {name.lower() for name in names} == {"x", "y"}):
        least = 2
    elif "\t" in text and (len(lines) == 1 or not named):
        return None  # cells of a spreadsheet keep their places
    else:
        least = 2 * len(lines) + (not named) if len(lines) > 1 else 3
    return (names * named, columns) if count >= least else None
