"""The app's first screen: the table beside its plot, both ready to be edited."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSplitter, QVBoxLayout, QWidget

from engine.arrays import Ints
from engine.data.generators import PATTERN_TITLES
from engine.data.recipe import Pattern
from engine.document.generating import blank, generated
from engine.document.settings.data import Click, DataSettings
from engine.tabs.data.table import TablePage, table_page
from engine.tabs.groups import group_column, group_names, text_names
from gui.tabs.data.commands import Commands
from gui.tabs.data.edit_plot import EditPlot
from gui.tabs.data.grid import TableEditor
from gui.tabs.view import View
from gui.theme import theme
from gui.widgets.controls import Choice, Toggle
from gui.widgets.example_menu import fill_example_menu
from gui.widgets.focus import end_typing, invite_typing
from gui.widgets.text import Button, Label

_CLICKS: dict[Click, str] = {"add": "adds a point", "remove": "removes one", "select": "only selects"}
_HINTS: dict[Click, str] = {
    "add": "Type or paste in the table. In the plot, click to add a point or drag one; Delete removes it.",
    "remove": "Click a point to remove it, or drag a box round several. Undo brings them back.",
    "select": "Click a point, or drag a box round several, to find their rows in every tab.",
}
_TO_EDIT = " To add or move points, change “A click”."


class TableView(View[DataSettings, TablePage]):
    id = "table"
    title = "Table and plot"
    compute = staticmethod(table_page)
    settings_type = DataSettings

    def build(self) -> None:
        self.grid = TableEditor()
        self.grid.on_pick = self.workspace.select
        self.commands = Commands(self.grid, self.workspace)
        self.plot = EditPlot(self.workspace)
        self.body.addWidget(self.plot)
        self.link_groups(self.plot.rows, self.plot.test, self.plot.unused)
        self._build_controls()
        self.heading, self.credit = Label(heading=True, wrap=True), Label(tone="muted", wrap=True)
        column = QVBoxLayout(left := QWidget())
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.heading)
        add_column = Button("+", self.commands.add_column, name="Add a column", quiet=True)
        add_column.setProperty("narrow", True)
        add_column.setHidden(theme().presenter)
        row = QHBoxLayout()
        row.setSpacing(0)
        row.addWidget(self.grid, 1)
        row.addWidget(add_column, 0, Qt.AlignmentFlag.AlignTop)
        column.addLayout(row, 1)
        column.addWidget(self.credit)
        # The grid stands outside the body, where no notice replaces it and no busy overlay covers it.
        self._splitter = QSplitter(childrenCollapsible=False)
        self.layout().replaceWidget(self._pages, self._splitter)  # type: ignore[union-attr]
        self._splitter.addWidget(left)
        self._splitter.addWidget(self._pages)
        self._share = 0
        self._project = self.workspace.work.project
        self.workspace.selection_changed.connect(self._mark_rows)

    def _build_controls(self) -> None:
        self.examples = QMenu(self)
        fill_example_menu(self.examples, self.open_example)
        self.examples.addSeparator()
        self.generators = self.examples.addMenu("Generate")
        for pattern, title in PATTERN_TITLES.items():
            self.generators.addAction(title, partial(self._generate, pattern))
        self.controls.add(Button("Open a file…", self.workspace.file_requested.emit))
        self.controls.add(Button("Blank table", self._start_blank))
        self.controls.add(Button("Examples ▾", name="Examples")).setMenu(self.examples)
        self.controls.add_more(Button("Edit table ▾", name="Edit table")).setMenu(self.commands.menu)
        self.controls.add(self.bind_field(Choice("A click", _CLICKS), "click"))
        self.across = self.controls.add_more(Choice("Plot against"))
        self.let_set(self.across, "x")
        self.groups = self.controls.add_more(Choice("Colour by"))
        self.let_set(self.groups, "groups")
        self.labels = self.controls.add_more(self.bind_field(Choice("Label by"), "labels"))
        self.controls.add_more(self.bind_field(Toggle("Show the fit"), "show_fit"))
        self.pooled = self.controls.add_more(self.bind_field(Toggle("Show the pooled line"), "show_pooled"))
        self.truth = self.controls.add_more(self.bind_field(Toggle("Show the true curve"), "show_truth"))

    @property
    def main_control(self) -> QWidget:
        return self.grid

    def _generate(self, pattern: Pattern) -> None:
        self.workspace.show_example(generated(pattern))

    def _start_blank(self) -> None:
        self.workspace.show_example(blank())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        invite_typing(self, self.grid.setFocus)

    def hideEvent(self, event: QHideEvent) -> None:
        end_typing(self)

    def refresh(self) -> None:
        """The grid never waits for the fit."""
        if self.isVisible():
            table = self.document.table
            if not len(table) and table is not self.grid.table:
                self.grid.setFocus()  # a blank table is for typing in
            project, self._project = self._project, self.workspace.work.project
            self.grid.show_table(table, afresh=project is not self._project)
            self._mark_rows()
            self.heading.say_or_hide(table.title)
            self.credit.setText(table.credit)
            self.credit.setVisible(bool(table.credit) and not theme().presenter)
            share = min(18 + 6 * len(table.columns), 42) + (
                6 if theme().presenter or len(table.columns) > 4 else 0
            )
            if share != self._share:
                self._share = share
                self._splitter.setSizes([100 * share, 100 * (100 - share)])
        super().refresh()

    def _mark_rows(self) -> None:
        if self.isVisible():
            self.grid.show_selection(self.workspace.selection)

    def draw(self, result: TablePage) -> None:
        self.plot.show_picture(result, self.settings)
        self.truth.setVisible(result.truth is not None)
        others = {name: name for name in result.table.numeric_names if name != result.y.name}
        self.across.set_options({"": "what suits the model"} | others)
        self.across.show_value(self.settings.x if self.settings.x in others else "")
        for choice, names in ((self.groups, group_names), (self.labels, text_names)):
            choice.set_options({"": "nothing"} | {name: name for name in names(result.table)})
            choice.setVisible(len(choice.options) > 1)
        self.groups.show_value(group_column(result.table, self.document.model, self.settings.groups))
        self.pooled.setVisible(bool(result.lines.groups))
        if theme().presenter and not self.grid.hasFocus():  # nobody will scroll to the plot's columns
            self.grid.bring_into_view(result.x.name)
        if result.trouble:
            self.say(result.trouble, "warning")
        elif result.remark or theme().presenter:
            self.say(result.remark or result.description)
        else:
            click = self.settings.click if self.plot.editable else "select"
            self.say(_HINTS[click] + (_TO_EDIT if self.plot.editable and click == "select" else ""))

    def draw_selection(self, result: TablePage, row_numbers: Ints) -> None:
        self.plot.show_selection(row_numbers)
