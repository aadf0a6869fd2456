"""The scatter plot in which points are added, dragged and removed."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from engine.arrays import Floats, Ints
from engine.data.column import Column
from engine.data.editing import delete_rows
from engine.data.table import Table
from engine.document.document import Document
from engine.document.editing import with_point_added, with_point_moved
from engine.document.settings.data import DataSettings
from engine.tabs.data.table import TablePage
from gui.state.edits import attempt_in_turn
from gui.state.workspace import Workspace
from gui.theme import Colour
from gui.widgets.fit_plot import GroupLines
from gui.widgets.plot.axis import Scale
from gui.widgets.plot.ghost import Ghost
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot, Range, span
from gui.widgets.plot.points import Rows

MOST_EDITABLE = 50_000  # rows; among more, a click cannot mean one point
_EMPTY = (0.0, 10.0)


def scale_of(column: Column) -> Scale:
    return "date" if column.kind == "date" else "number"


class EditPlot(Plot):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("The data, to edit")
        self._workspace = workspace
        self._picture: TablePage | None = None
        self._settings = DataSettings()
        self._own_edit: Table | None = None
        self._ranges = (_EMPTY, _EMPTY)
        self._by_key = False  # the arrow keys only ever select
        self.truth = Line(self, "truth", 2, dashed=True)
        self.unused = Rows(self, "muted", "cross")
        self.rows = Rows(self)
        self.test = Rows(self, "test", "triangle")
        self.line = Line(self, "fit")
        self.group_lines = GroupLines(self)
        self.ghost = Ghost(self)
        self._dragged: Document | None = None
        self._clouds = (self.rows, self.test, self.unused)
        for rows in self._clouds:
            rows.on_pick, rows.on_drop = self._pick, self._drop
        self.clicked.connect(self._add)

    @property
    def editable(self) -> bool:
        return (
            self._picture is not None and self._picture.editable and len(self._picture.table) <= MOST_EDITABLE
        )

    def show_picture(self, picture: TablePage, settings: DataSettings) -> None:
        if (picture.x.name, picture.y.name) != (self.x_axis.title, self.y_axis.title):
            self._own_edit = None
        self._picture, self._settings = picture, settings
        self.set_axes(picture.x.name, picture.y.name, scale_of(picture.x), scale_of(picture.y))
        clouds = (picture.training, picture.test, picture.unused)
        for rows, cloud in zip(self._clouds, clouds, strict=True):
            rows.set_rows(cloud.x, cloud.y, cloud.row_numbers)
            rows.on_move = self._move if self.editable and settings.click == "add" else None
        lines = picture.lines
        fitted = lines.curve if (settings.show_pooled if lines.groups else settings.show_fit) else None
        self.group_lines.set(lines.groups if settings.show_fit else ())
        truth = picture.truth if settings.show_truth else None
        self.line.set(*fitted or ([], []))
        self.ghost.follow(fitted, lines.slope, self._workspace.document is self._dragged)
        self.truth.set(*truth or ([], []))
        key: list[tuple[str, Colour, str, object]] = [
            ("●", "data", "train" if len(picture.test.x) else "data", True),
            ("▲", "test", "test", len(picture.test.x)),
            ("✕", "muted", "not used", len(picture.unused.x)),
            ("━", "fit", lines.name, fitted),
            ("┅", "truth", "true curve", truth),
        ]
        self.set_heading(key=[(sign, colour, meaning) for sign, colour, meaning, shown in key if shown])
        across, up = [cloud.x for cloud in clouds], [cloud.y for cloud in clouds]
        if not any(map(len, across)) and picture.table is not self._own_edit:
            self._ranges = (_EMPTY, _EMPTY)
        elif picture.table is not self._own_edit:
            self._ranges = (span(*across), span(*up, truth[1] if truth else []))
        else:
            # The axes hold still for the hand, and give way only to a point at their edge.
            self._ranges = (_widened(self._ranges[0], across), _widened(self._ranges[1], up))
        self.frame(*self._ranges)

    def show_selection(self, row_numbers: Ints) -> None:
        for rows in self._clouds:
            rows.show_selection(row_numbers)

    def _edit(self, label: str, change: Callable[[Document], Document], dragging: bool = False) -> None:
        def changed(now: Document) -> Document:
            document = change(now)
            self._own_edit = document.table
            self._dragged = document if dragging else None
            return document

        attempt_in_turn(self._workspace, label, changed, dragging)

    def _place(self, x: float, y: float) -> dict[str, float]:
        assert self._picture
        return {self._picture.x.name: x, self._picture.y.name: y}

    def _move(self, row_number: int, x: float, y: float) -> None:
        self.ghost.move(x, y)
        self._edit("Move a point", lambda now: with_point_moved(now, row_number, self._place(x, y)), True)

    def _drop(self) -> None:
        self.ghost.drop()
        self._workspace.end_drag()

    def _add(self, x: float, y: float) -> None:
        if self.editable and self._settings.click == "add":
            self._edit("Add a point", lambda now: with_point_added(now, self._place(x, y)))

    def _pick(self, row_numbers: Ints) -> None:
        if self._settings.click == "remove" and self.editable and not self._by_key:
            self._remove(row_numbers)
        else:
            self._workspace.select(row_numbers)

    def _remove(self, row_numbers: Ints) -> None:
        self._edit("Remove points", lambda now: now.with_table(delete_rows(now.table, row_numbers)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove(self._workspace.selection)
        else:
            self._by_key = True
            super().keyPressEvent(event)
            self._by_key = False


def _widened(old: Range, values: list[Floats]) -> Range:
    if not any(map(len, values)):
        return old
    margin = 0.02 * (old[1] - old[0])
    low, high = (float(end(np.concatenate(values))) for end in (np.min, np.max))
    return (
        low - 5 * margin if low < old[0] + margin else old[0],
        high + 5 * margin if high > old[1] - margin else old[1],
    )
