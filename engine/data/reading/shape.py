"""What a typical row of data looks like, so that titles, headers and footers stand out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.data.reading.cells import Cell, Row, Sort, filled, is_value, sort_of


@dataclass(frozen=True)
class Shape:
    """The look of a typical row of data."""

    width: int
    sorts: dict[int, Sort]  # the columns of numbers or dates, by position
    usual_values: int
    usual_filled: int

    @staticmethod
    def of(rows: Sequence[Row]) -> "Shape":
        bulk = [row for row in rows if any(map(is_value, row))]
        widths = Counter(len(row) for row in reversed(bulk or rows))
        width = widths.most_common(1)[0][0] if widths else 0
        bulk = [row for row in bulk if len(row) == width]
        full = sum(len(row) == width and len(filled(row)) >= min(2, width) for row in rows)
        sorts: dict[int, Sort] = {}
        if width > 1 or 2 * len(bulk) >= full - 1:  # else a stray number stands in a list of words
            for position, cells in enumerate(zip(*bulk, strict=True)):
                counts = Counter(map(sort_of, cells))
                sort: Sort = "date" if counts["date"] > counts["number"] else "number"
                # A few cells to the right of the data are notes.
                aside = bool(sorts) and 2 * counts["blank"] > len(cells)
                if counts[sort] >= max(1, counts["text"]) and not aside:
                    sorts[position] = sort
        values = sorted(sum(is_value(row[position]) for position in sorts) for row in bulk) or [0]
        sizes = sorted(len(filled(row)) for row in bulk or rows) or [0]
        return Shape(width, sorts, values[len(values) // 2], sizes[len(sizes) // 2])

    def values(self, row: Row) -> list[Cell]:
        return [cell for position, cell in enumerate(row) if self.sorts.get(position) == sort_of(cell)]

    def strangers(self, row: Row) -> list[Cell]:
        """The cells that do not belong in their column of numbers or dates."""
        return [
            cell
            for position, cell in enumerate(row)
            if position in self.sorts and sort_of(cell) not in (self.sorts[position], "blank", "missing")
        ]

    def fits(self, row: Row) -> bool:
        return not self.strangers(row) and 2 * len(self.values(row)) > self.usual_values

    def heads(self, row: Row) -> bool:
        """Whether the row could only be the names of columns."""
        names = self.strangers(row)
        return (
            not self.values(row) and 2 * len(set(names)) > self.usual_values and not any(map(is_typo, names))
        )


def is_typo(cell: Cell) -> bool:
    """Such as 3O or 1..5, where a number was meant."""
    return isinstance(cell, str) and sort_of(cell) == "text" and cell.lstrip("-−<>~.")[:1].isdigit()
