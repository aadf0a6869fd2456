"""Computed columns as a fit sees them: worked out from their sources, with z(x) learned from its own rows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Mask
from engine.data.column import Column, check_kind
from engine.data.formula import Formula, Scaling
from engine.data.splits import Split, held_out
from engine.data.table import Table
from engine.derived import derived


@dataclass(frozen=True)
class ComputedColumns:
    """The formulas behind some columns, in an order in which they can be worked out in any table."""

    formulas: dict[str, Formula]
    scalings: dict[str, Scaling]  # of each z(x)
    dates: frozenset[str]

    @staticmethod
    def learned(table: Table, names: Iterable[str], rows: Mask) -> "ComputedColumns":
        """Each z(x) takes its mean and standard deviation from these rows."""
        lineage = [table.column(name) for name in table.lineage(names)]
        formulas = {each.name: each.formula for each in lineage if each.formula and table.parents(each.name)}
        scalings: dict[str, Scaling] = {}
        if any(formula.learns for formula in formulas.values()):
            values = {each.name: each.values[rows] for each in lineage if each.name not in formulas}
            for name, formula in formulas.items():
                sources = [values[source] for source in formula.sources]
                if formula.learns:
                    scalings[name] = Scaling.of(sources[0])
                if any(name in later.sources for later in formulas.values()):
                    values[name] = formula.evaluate(sources, scalings.get(name))
        dates = frozenset(each.name for each in lineage if each.kind == "date")
        return ComputedColumns(formulas, scalings, dates)

    def added_to(self, table: Table) -> Table:
        """The table with each column whose sources it has. One whose sources it lacks is left as it is."""
        if not self.formulas:
            return table
        columns = {column.name: column for column in table.columns}
        for name, formula in self.formulas.items():
            if columns.keys() >= set(formula.sources):
                for source in formula.sources:
                    check_kind(columns[source], source in self.dates)
                sources = [columns[source].values for source in formula.sources]
                columns[name] = Column(
                    name, formula.evaluate(sources, self.scalings.get(name)), formula=formula
                )
        return replace(table, columns=tuple(columns.values()))


def learning_rows(table: Table, names: Iterable[str], split: Split | None) -> Mask:
    """The training rows of a model of these columns, as far as they are known before any z(x) is."""
    known = set(table.names).intersection(names)
    rows = table.usable(name for name in table.lineage(known) if not _learns(table, name))
    return rows & ~held_out(len(table), split) if split else rows


def _learns(table: Table, name: str) -> bool:
    if not table.parents(name):
        return False
    formulas = (table.column(each).formula for each in table.lineage([name]) if table.parents(each))
    return any(formula and formula.learns for formula in formulas)


def has_scalings(table: Table) -> bool:
    """Whether any column is a z(x)."""
    return any(column.formula and column.formula.learns for column in table.columns)


def standardized_for(table: Table, names: tuple[str, ...], split: Split | None) -> Table:
    """The table with every z(x) learned from the training rows of a model of these columns."""
    if not has_scalings(table):
        return table
    # Only a column with gaps changes the rows, so most changes of the model leave every z(x) as it is.
    lineage = table.lineage(set(table.names).intersection(names))
    gapped = frozenset(name for name in lineage if not (_learns(table, name) or table.column(name).complete))
    if (gapped, split) in _settled(table):
        return table
    stale = {column.name: column for column in _relearned(table, gapped, split)}
    if stale:
        table = replace(table, columns=tuple(stale.get(each.name, each) for each in table.columns))
    _settled(table).add((gapped, split))
    return table


@derived()
def _settled(table: Table) -> set[tuple[frozenset[str], Split | None]]:
    """The training rows that its z(x) are known to suit."""
    return set()


@derived(most=2)
def _relearned(table: Table, names: frozenset[str], split: Split | None) -> tuple[Column, ...]:
    learners = [name for name in table.names if _learns(table, name)]
    fresh = ComputedColumns.learned(table, learners, learning_rows(table, names, split)).added_to(table)
    return tuple(
        fresh.column(name)
        for name in learners
        if not np.array_equal(fresh.column(name).values, table.column(name).values, equal_nan=True)
    )
