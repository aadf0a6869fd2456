"""The data with a fit drawn over them."""

import numpy as np

from engine.tabs.fit_picture import FitPicture
from gui.widgets.plot.lines import Line, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Rows

MOST_RESIDUALS = 300  # more would hide the points


class FitPlot(Plot):
    """The data with a fit drawn over them.

    Link `rows` to the view. Layers that are added later are painted on top.
    """

    def __init__(self, name: str = "The data and the fit") -> None:
        super().__init__(name)
        self.residuals = Segments(self, "residual")
        self.rows = Rows(self)
        self.line = Line(self, "fit")

    def show_fit(self, picture: FitPicture, residuals: bool = False) -> None:
        residuals = residuals and len(picture.x) <= MOST_RESIDUALS
        self.set_axes_of(picture)
        line = "best fit" if picture.against_feature else "a perfect prediction"
        key: Key = [("●", "data", "data"), ("━", "fit", line), ("┃", "residual", "residual")]
        self.set_heading(key=key if residuals else key[:2])
        self.rows.set_rows(picture.x, picture.y, picture.row_numbers)
        self.line.set(picture.curve_x, picture.curve_y)
        shown = slice(None) if residuals else np.arange(0)
        x = picture.x[shown]
        self.residuals.set_ends(x, picture.y[shown], x, picture.predictions[shown])
        self.frame(span(picture.x), span(picture.y, picture.predictions[shown]))
