"""Matrices as TeX, with their middles left out when they are large."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle

import numpy as np

from engine.arrays import Floats
from engine.teaching.least_squares.digits import as_tex, column_places, places_for, to_its_end
from engine.teaching.notation import tex_number

Kept = Sequence[int | None]  # None stands for all that is left out


def kept(count: int, most: int) -> list[int | None]:
    """The first few and the last."""
    return [*range(count)] if count <= most else [*range(most - 2), None, count - 1]


def present(indices: Kept) -> list[int]:
    return [index for index in indices if index is not None]


def bracketed(rows: Sequence[Sequence[str]]) -> str:
    body = r" \\ ".join(r" & \quad ".join(row) for row in rows)
    return rf"\left[\begin{{array}}{{{'r' * len(rows[0])}}} {body} \end{{array}}\right]"


def matrix_tex(shown: Floats, rows: Kept, columns: Kept, decimals: int | None, *, data: bool = False) -> str:
    """`shown` holds only the cells that are kept. A column of `data` has one number of decimals."""
    aligned = cycle([column_places(each, decimals) for each in shown.reshape(len(shown), -1).T])
    cells = iter(np.ravel(shown).tolist())

    def cell(row: int | None, column: int | None) -> str:
        if row is None or column is None:
            return r"\ddots" if row is column else r"\vdots" if row is None else r"\cdots"
        if data:
            return tex_number(next(cells), next(aligned))
        value = Fraction(f"{next(cells):.13g}")
        # The inverse's entries cancel each other, so large ones keep two more digits than usual.
        places = places_for(value / 100 if abs(value) >= 1000 else min(abs(value), Fraction(10)), decimals)
        return as_tex(float(value), to_its_end(value, places) if decimals is None else places)

    return bracketed([[cell(row, column) for column in columns] for row in rows])
