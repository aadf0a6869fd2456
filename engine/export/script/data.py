"""The script's data: the rows and columns that the model uses, and which of them train it."""

from collections.abc import Iterable
from pathlib import Path
from typing import assert_never

import numpy as np

from engine.data.cells import value_texts
from engine.data.column import Column
from engine.data.formula import Formula
from engine.data.table import Table
from engine.export.predictions import write_csv
from engine.fitting.fit import Fit

_MOST_IN_SCRIPT = 30_000  # cells
_LINE = 100


def list_code(items: Iterable[str], indent: str = "") -> str:
    """A list on one line if it fits, and otherwise on as few as hold it."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _LINE - 12:
            lines.append("")
        lines[-1] += f"{item}, "
    if len(lines) == 1 and len(lines[0]) < _LINE - 30:
        return f"[{lines[0][:-2]}]"
    return "[\n" + "".join(f"{indent}    {line.rstrip()}\n" for line in lines) + f"{indent}]"


class ScriptData:
    """The rows and columns that an exported script holds."""

    def __init__(self, fit: Fit) -> None:
        problem = fit.problem
        self._split, self._row_count = problem.split, len(problem.table)
        # A test row with a level that training never met cannot be scored.
        scored = problem.test_rows[~np.isnan(fit.predict_rows(problem.table, problem.test_rows))]
        self._rows = np.sort(np.concatenate([problem.rows, scored]))
        self._target, self._formulas = fit.model.target, problem.terms.computed.formulas
        self._columns = [each for each in problem.used_columns.columns if each.name not in self._formulas]
        self._needs_places = bool(self._split) and len(self._rows) < self._row_count
        self.fits_in_script = len(self._rows) * len(self._columns) <= _MOST_IN_SCRIPT

    def _numbers(self, column: Column) -> Column:
        return Column(" ".join(column.name.split()), column.values[self._rows])

    def code(self, path: Path | None) -> str:
        lines = []
        if len(self._rows) < self._row_count:
            lines.append(
                f"# {len(self._rows):,} of {self._row_count:,} rows. The rest are excluded or incomplete."
            )
        if any(column.kind == "date" for column in self._columns):
            lines.append("# Dates are in days since 1970-01-01.")
        if path:
            lines += [
                "from pathlib import Path",
                f"file = Path(__file__).with_name({path.name!r})",
                'cells = np.loadtxt(file, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8-sig")',
            ]
        lines.append("data = {")
        for index, column in enumerate(self._columns):
            lines.append(
                f"    {column.name!r}: {self._stored(column, index) if path else self._typed(column)},"
            )
        lines.append("}")
        if self._needs_places:
            places = "cells[:, -1]" if path else list_code(map(str, self._rows.tolist()))
            lines.append(f"places = {places}  # where these rows are in the whole table, from 0")
        return "\n".join(lines) + "\n"

    def _typed(self, column: Column) -> str:
        if column.kind == "text":
            return f"np.array({list_code(map(repr, value_texts(column, column.values[self._rows])), '    ')})"
        numbers = self._numbers(column)
        return f"np.array({list_code(value_texts(numbers, numbers.values), '    ')}, dtype=float)"

    @staticmethod
    def _stored(column: Column, index: int) -> str:
        if column.kind == "text":
            return f"np.array({list_code(map(repr, column.levels), '    ')})[cells[:, {index}].astype(int)]"
        return f"cells[:, {index}]"

    def write(self, path: Path) -> None:
        """Numbers alone: text is written as its place in a list that the script holds."""
        columns = [self._numbers(column) for column in self._columns]
        columns += [Column("place", self._rows.astype(float))] if self._needs_places else []
        write_csv(Table.of(columns), columns, path)

    def split_code(self) -> str:
        """Which rows train the model, and then the computed columns, since z(x) learns from those rows."""
        count = len(self._rows)
        code = f"train = np.ones({count}, dtype=bool)  # every row\n"
        if self._split:
            choices = f"test_size={float(self._split.test_size)!r}, random_state={int(self._split.seed)}"
            code = (
                "from sklearn.model_selection import train_test_split\n"
                f"_, held_out = train_test_split(np.arange({self._row_count}), {choices})\n"
                f"train = ~np.isin({'places' if self._needs_places else f'np.arange({count})'}, held_out)\n"
            )
        for name, formula in self._formulas.items():
            code += f"data[{name!r}] = {_formula_code(formula)}\n"
        return f"{code}y = data[{self._target!r}]\n"


def _formula_code(formula: Formula) -> str:
    sources = [f"data[{name!r}]" for name in formula.sources]
    x = sources[0]
    match formula.operation:
        case "log" | "sqrt":
            return f"np.{formula.operation}({x})"
        case "power":
            return f"{x} ** {float(formula.exponent)!r}"
        case "product":
            return " * ".join(sources)
        case "standardized":
            return f"({x} - {x}[train].mean()) / {x}[train].std()"
        case _:
            assert_never(formula.operation)
