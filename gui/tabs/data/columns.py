"""Every column summed up in a line, one of them drawn, and new ones computed from it."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QVBoxLayout

from engine.data.column import Kind
from engine.data.formula import Formula, Operation
from engine.data.kinds import KIND_TITLES
from engine.document.document import Document
from engine.document.editing import with_baseline, with_computed, with_feature, with_kind
from engine.document.settings.data import DataSettings
from engine.tabs.data.columns import (
    ColumnDetail,
    ColumnsPage,
    chosen_column,
    columns_page,
)
from engine.working.steps import WorkedTable
from gui.state.edits import attempt, edit_slowly
from gui.tabs.data.edit_plot import scale_of
from gui.tabs.view import View
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Rule
from gui.widgets.plot.plot import Plot, span
from gui.widgets.text import Button
from gui.widgets.worked_table import WorkedTableView

_OPERATIONS: dict[Operation, str] = {
    "log": "its log",
    "sqrt": "its square root",
    "power": "a power",
    "product": "a product",
    "standardized": "it standardized",
}


class ColumnsView(View[DataSettings, ColumnsPage]):
    id = "columns"
    title = "Columns"
    compute = staticmethod(columns_page)
    example = "penguins"
    settings_type = DataSettings

    def build(self) -> None:
        self._shown: WorkedTable | None = None
        self.summaries = WorkedTableView("Column summaries")
        self.summaries.line_picked.connect(self._pick_line)
        self.plot = Plot("The values of one column")
        self.bars = Boxes(self.plot, "data", 0.35, outline=1)
        self.mean = Rule(self.plot, "ink", dashed=True)
        self.labels = Labels(self.plot)
        self.body.addLayout(column := QVBoxLayout())
        column.addWidget(self.summaries, 5)
        column.addWidget(self.plot, 4)
        self._build_controls()

    def _build_controls(self) -> None:
        add, edits = self.controls.add, self.workspace
        self.column = add(Choice("Column"))
        self.let_set(self.column, "column")
        self.kind = add(Choice("holds", KIND_TITLES))
        self.kind.changed.connect(self._change_kind)
        self.used = add(Toggle("Use as a feature"))
        self.used.edits(edits, lambda now, used: with_feature(now, chosen_column(now), used))
        self.baseline = add(Choice("baseline"))
        self.baseline.edits(edits, lambda now, level: with_baseline(now, chosen_column(now), level))
        operation, exponent = Choice("Compute", _OPERATIONS), NumberField("exponent", -100, 100, digits=3)
        self.operation = add(self.bind_field(operation, "operation"))
        self.exponent = add(self.bind_field(exponent, "exponent"))
        self.times = add(Choice("with"))
        self.let_set(self.times, "times")
        self.add_button = add(Button("Add the column", self._add_computed, primary=True))

    def _pick_line(self, index: int) -> None:
        if self.result:
            self.column.choose(self.result.summaries.columns[0].cells[index])

    def _change_kind(self, kind: Kind) -> None:
        workspace, name = self.workspace, chosen_column(self.document)
        self.kind.show_value(self.document.table.column(name).kind)  # until the change is made, if it can be
        edit_slowly(
            workspace,
            "Reading the column again",
            lambda document: with_kind(document, name, kind),
            lambda document: workspace.edit("Change a column's kind", document),
        )

    def _add_computed(self) -> None:
        settings, name = self.settings, chosen_column(self.document)
        sources = (name, self.times.value) if settings.operation == "product" else (name,)
        formula = Formula(settings.operation, sources)
        formula = replace(formula, exponent=settings.exponent) if settings.operation == "power" else formula
        attempt(self.workspace, f"Add {formula.name}", lambda: with_computed(self.document, formula))

    def draw(self, result: ColumnsPage) -> None:
        detail = result.detail
        if result.summaries is not self._shown:
            self._shown, columns = result.summaries, result.summaries.columns
            # Large text leaves no room for the kinds.
            self.summaries.show_table(
                WorkedTable((columns[0], *columns[2:]) if theme().presenter else columns)
            )
            self.summaries.setMaximumHeight(self.summaries.natural_height + 20)
        self.summaries.mark_lines(np.array([result.document.table.names.index(detail.column.name)]))
        self._draw_controls(result.document, detail)
        if detail.labels:
            self._draw_levels(detail)
        else:
            self._draw_histogram(detail)
        self.say(detail.sentence, "warning" if detail.doubtful else "ink")

    def _draw_controls(self, document: Document, detail: ColumnDetail) -> None:
        table, model, settings, column = document.table, document.model, document.settings.data, detail.column
        self.column.set_names(table.names)
        self.column.show_value(column.name)
        self.kind.show_value(column.kind)
        self.kind.setEnabled(not column.formula)
        self.used.show_value(column.name in model.features)
        self.used.setEnabled(column.name != model.target)
        self.baseline.set_names(detail.levels)
        self.baseline.show_value(detail.baseline)
        self.baseline.setVisible(bool(detail.levels))
        numeric, names = column.kind != "text", table.numeric_names
        self.operation.setVisible(numeric)
        self.add_button.setVisible(numeric)
        self.exponent.setVisible(numeric and settings.operation == "power")
        self.times.setVisible(numeric and settings.operation == "product")
        others = [name for name in names if name not in (column.name, model.target)]
        self.times.set_names(names)
        self.times.show_value(settings.times if settings.times in names else [*others, column.name][0])

    def _draw_histogram(self, detail: ColumnDetail) -> None:
        self.plot.set_axes(detail.column.name, "rows", scale_of(detail.column), "whole")
        self.bars.set(detail.edges[:-1], 0, detail.edges[1:], detail.counts)
        top = 1.15 * detail.counts.max(initial=1)
        self.mean.set(x=detail.mean if len(detail.counts) else None)
        self.labels.set([Tag(detail.mean, top, "mean", side=(1, -1))])
        self.plot.frame(span(detail.edges, padding=0.03), (0, top))

    def _draw_levels(self, detail: ColumnDetail) -> None:
        self.plot.set_axes(f"rows with each value of {detail.column.name}", "", "whole", "hidden")
        places = -np.arange(len(detail.counts), dtype=float)
        self.bars.set(0, places - 0.42, detail.counts, places + 0.42)
        self.mean.set()
        self.labels.set(
            Tag(count, place, label, side=(1, 0))
            for count, place, label in zip(
                detail.counts.tolist(), places.tolist(), detail.labels, strict=True
            )
        )
        self.plot.frame((0, 1.55 * float(detail.counts.max())), (float(places[-1]) - 0.6, 0.6))
