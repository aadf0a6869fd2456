"""The data with a fit drawn over them."""

from collections.abc import Sequence

import numpy as np

from engine.tabs.fit_picture import FitPicture, GroupLine
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Line, Segments
from gui.widgets.plot.markers import group_look
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Rows

MOST_RESIDUALS = 300  # more would hide the points


class GroupLines:
    """A line for each group, in its colour and with its name at its end."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._lines: dict[int, Line] = {}
        self._names: Labels | None = None

    def set(self, lines: Sequence[GroupLine]) -> None:
        for layer in self._lines.values():
            layer.clear()
        for line in lines:
            if line.code not in self._lines:
                self._lines[line.code] = Line(self._plot, group_look(line.code)[1], 3)
            self._lines[line.code].set(line.x, line.y)
        if lines or self._names:
            self._names = self._names or Labels(self._plot, bold=True)
            self._names.set(
                Tag(each.x[-1], each.y[-1], each.name, group_look(each.code)[1]) for each in lines
            )


class FitPlot(Plot):
    """The data with a fit drawn over them.

    Link `rows` to the view. Layers that are added later are painted on top.
    """

    def __init__(self, name: str = "The data and the fit") -> None:
        super().__init__(name)
        self.residuals = Segments(self, "residual")
        self.rows = Rows(self)
        self.line = Line(self, "fit")
        self.group_lines = GroupLines(self)

    def show_fit(self, picture: FitPicture, residuals: bool = False) -> None:
        residuals = residuals and len(picture.x) <= MOST_RESIDUALS
        self.set_axes_of(picture)
        line = "best fit" if picture.against_feature else "a perfect prediction"
        key: Key = [("●", "data", "data"), ("━", "fit", line), ("┃", "residual", "residual")]
        wanted = (True, not picture.group_lines, residuals)
        self.set_heading(key=[entry for entry, shown in zip(key, wanted, strict=True) if shown])
        self.group_lines.set(picture.group_lines)
        self.rows.set_rows(picture.x, picture.y, picture.row_numbers)
        self.line.set(picture.curve_x, picture.curve_y)
        shown = slice(None) if residuals else np.arange(0)
        x = picture.x[shown]
        self.residuals.set_ends(x, picture.y[shown], x, picture.predictions[shown])
        self.frame(span(picture.x), span(picture.y, picture.predictions[shown]))
