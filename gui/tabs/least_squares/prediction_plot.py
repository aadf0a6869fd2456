"""A prediction on the curve of one feature, with its bands."""

from engine.tabs.least_squares.prediction import Curve, Prediction
from gui.widgets.plot.areas import Area
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Line, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Points, Rows


class PredictionPlot(Plot):
    def __init__(self) -> None:
        super().__init__("The prediction among the data")
        self.wide, self.narrow = Area(self, "fit", 0.07), Area(self, "fit", 0.22)
        self.edges = (Line(self, "fit", 1, dashed=True), Line(self, "fit", 1, dashed=True))
        self.rows = Rows(self)
        self.line, self.own_line = Line(self, "fit"), Line(self, "my_line", dashed=True)
        self.guide = Segments(self, "ink", 1.5)
        self.point = Points(self, "ink", "diamond", 11)
        self.tags = Labels(self, bold=True)

    def show_prediction(self, found: Prediction, curve: Curve, own: bool, step: str) -> None:
        data, bands, value = curve.data, curve.bands, found.working.prediction
        wide = bands is not None and step == "new_case"
        narrow = wide or step == "confidence"
        self.set_axes_of(data)
        self.rows.set_rows(data.x, data.y, data.row_numbers)
        for line, shown in ((self.line, not own), (self.own_line, own)):
            line.set(curve.x, curve.y)
            line.set_visible(shown)
        key: Key = [("┅", "my_line", "your weights") if own else ("━", "fit", "best fit")]
        self.narrow.set_visible(narrow)
        for layer in (self.wide, *self.edges):
            layer.set_visible(wide)
        self.guide.clear()
        reach = [value]
        if bands and (around := found.around):
            self.narrow.set_band(curve.x, bands.confidence_low, bands.confidence_high)
            self.wide.set_band(curve.x, bands.prediction_low, bands.prediction_high)
            self.edges[0].set(curve.x, bands.prediction_low)
            self.edges[1].set(curve.x, bands.prediction_high)
            reach = [float(around.prediction_low[0]), float(around.prediction_high[0])]
            if narrow:
                key.append(("■", "fit", "confidence"))
                self.guide.set_ends(curve.at, around.confidence_low, curve.at, around.confidence_high)
            if wide:
                key.append(("┅", "fit", "prediction interval"))
                self.guide.set_ends(curve.at, reach[0], curve.at, reach[1])
        self.set_heading(key=key)
        self.point.set([curve.at], [value])
        rising = curve.y[-1] > curve.y[0]
        self.tags.set([Tag(curve.at, value, f"ŷ = {found.working.text}", side=(1, -1 if rising else 1))])
        self.frame(
            span(data.x, [curve.at]),
            span(data.y, reach, curve.y[(curve.x >= data.x.min()) & (curve.x <= data.x.max())]),
        )
