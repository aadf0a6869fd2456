"""Matrices as TeX, with their middles left out when they are large."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle

import numpy as np

from engine.arrays import Floats
from engine.numbers import format_number, significant
from engine.working.arithmetic import number
from engine.working.digits import column_places, more, places_for, tex_of, to_its_end

Kept = Sequence[int | None]  # None stands for all that is left out


def kept(count: int, most: int) -> list[int | None]:
    """The first few and the last."""
    return [*range(count)] if count <= most else [*range(most - 2), None, count - 1]


def present(indices: Kept) -> list[int]:
    return [index for index in indices if index is not None]


def bracketed(rows: Sequence[Sequence[str]]) -> str:
    body = r" \\ ".join(r" & \quad ".join(row) for row in rows)
    # These brackets stretch too. With \left and \right the typesetter lays out every cell twice as often.
    return rf"\lbrack \begin{{array}}{{{'r' * len(rows[0])}}} {body} \end{{array}} \rbrack"


def entry_places(value: float, decimals: int | None, extra: int = 0) -> int | None:
    exact = Fraction(f"{value:.13g}")
    # The inverse's entries cancel each other, so large ones keep two more digits than usual.
    places = places_for(exact / 100 if abs(exact) >= 1000 else min(abs(exact), Fraction(10)), decimals)
    return to_its_end(exact, more(places, extra)) if decimals is None else places


def matrix_tex(
    shown: Floats, rows: Kept, columns: Kept, decimals: int | None, *, data: bool = False, extra: int = 0
) -> str:
    """`shown` holds only the cells that are kept. A column of `data` has one number of decimals."""
    aligned = cycle([column_places(each, decimals) for each in shown.reshape(len(shown), -1).T])
    cells = iter(np.ravel(shown).tolist())

    def cell(row: int | None, column: int | None) -> str:
        if row is None or column is None:
            return r"\ddots" if row is column else r"\vdots" if row is None else r"\cdots"
        if data:
            return tex_of(format_number(next(cells), next(aligned)))
        value = significant(next(cells), 13)
        return number(value, entry_places(value, decimals, extra)).tex

    return bracketed([[cell(row, column) for column in columns] for row in rows])
