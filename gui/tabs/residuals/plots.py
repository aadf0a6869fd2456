"""The plots that the three views share."""

import numpy as np
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.tabs.residuals.comparison import FitComparison
from engine.tabs.residuals.evidence import VifBars
from engine.tabs.residuals.gallery import SHAPE_TITLES, Gallery
from engine.tabs.residuals.plots import Histogram, RowPoints
from gui.theme import theme
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.areas import Area, Boxes
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Line, Rule, Segments
from gui.widgets.plot.plot import Key, Plot, Range, span
from gui.widgets.plot.points import Points, Rows
from gui.widgets.text import Label

_MOST_STEMS = 30


class RowPointsPlot(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.band = Area(self, "my_line", 0.12)
        self.joins = Line(self, "data", 1, opacity=0.4)
        self.stems = Segments(self, "residual")
        self.rows = Rows(self)
        self.zero = Rule(self, "fit", 1.8)
        self.trend = Line(self, "my_line", dashed=True)
        self.group_names = Labels(self, bold=True)
        self.marks = Labels(self)
        self._extent: tuple[RowPoints, Range, Range] | None = None

    def show_plot(
        self,
        cloud: RowPoints,
        title: str = "",
        *,
        trend: bool = True,
        spread: bool = True,
        marks: bool = True,
    ) -> None:
        key: Key = []
        self.trend.clear()
        self.band.set([], [])
        if cloud.trend and trend:
            self.trend.set(cloud.trend.x, cloud.trend.y)
            key.append(("┅", "my_line", cloud.line_name))
        if cloud.trend and spread and cloud.band_name:
            self.band.set_band(cloud.trend.x, cloud.trend.low, cloud.trend.high)
            key.append(("░", "my_line", cloud.band_name))
        few = slice(None if cloud.zero_line and not cloud.joined and len(cloud.x) <= _MOST_STEMS else 0)
        self.stems.set_ends(cloud.x[few], 0, cloud.x[few], cloud.y[few])
        self.set_heading(title, key)
        self.show_points(cloud, marks)
        self.frame(*self.ranges(cloud))

    def show_points(self, cloud: RowPoints, marks: bool = True) -> None:
        self.set_axes(cloud.x_name, cloud.y_name, cloud.x_scale)
        self.zero.set(y=0.0 if cloud.zero_line else None)
        self.rows.set_rows(cloud.x, cloud.y, cloud.row_numbers)
        joined = slice(None if cloud.joined else 0)
        self.joins.set(cloud.x[joined], cloud.y[joined])
        named = cloud.marks[: 3 if theme().presenter else None] if marks else ()
        self.marks.set(Tag(mark.x, mark.y, mark.text, side=(1, 1 if mark.y >= 0 else -1)) for mark in named)
        bottom = self.ranges(cloud)[1][0]
        self.group_names.set(Tag(x, bottom, name, side=(0, 0)) for x, name in enumerate(cloud.group_names))

    def ranges(self, cloud: RowPoints) -> tuple[Range, Range]:
        if self._extent is None or self._extent[0] is not cloud:
            padding = 0.12 if cloud.group_names else 0.07
            self._extent = (cloud, span(cloud.x), span(cloud.y, [0], padding=padding))
        return self._extent[1:]


class HistogramPlot(Plot):
    """A histogram of the residuals. On its side, it shares the residual axis of the plot beside it."""

    def __init__(self, sideways: bool = False) -> None:
        super().__init__("Histogram of the residuals")
        self._sideways = sideways
        self.bars = Boxes(self, "data", 0.35, outline=1)
        self.bell = Line(self, "my_line", dashed=True)

    def show_histogram(self, histogram: Histogram, title: str = "", extent: Range | None = None) -> None:
        edges, counts = histogram.edges, histogram.counts
        values, heights = extent or span(edges), (0.0, span(counts, histogram.curve, [0])[1])
        self.set_heading(title, [("┅", "my_line", "normal")] if len(histogram.curve) else [])
        if self._sideways:
            self.set_axes("rows", "", "whole", "hidden")
            self.bars.set(0, edges[:-1], counts, edges[1:])
            self.bell.set(histogram.curve, histogram.curve_at)
            self.frame(heights, values)
        else:
            self.set_axes(histogram.name, "rows", y_scale="whole")
            self.bars.set(edges[:-1], 0, edges[1:], counts)
            self.bell.set(histogram.curve_at, histogram.curve)
            self.frame(values, heights)


class VifPlot(Plot):
    """A bar for each feature's VIF. As many bars as there is room to name, the longest at the top."""

    _shown: tuple[VifBars, str] | None = None

    def __init__(self) -> None:
        super().__init__("Variance inflation factors", grid=False)
        self.bars = Boxes(self, "data", 0.35, outline=1)
        self.mild, self.severe = Rule(self, "warning", dashed=True), Rule(self, "bad")
        self.labels = Labels(self)

    def show_bars(self, bars: VifBars, title: str = "") -> None:
        self._shown = (bars, title)
        room = max(int(self.height() / (1.2 * QFontMetrics(theme().font()).height())) - 4, 2)
        count = min(len(bars.labels), room)
        places, total = -np.arange(count), len(bars.labels) + bars.hidden
        self.set_axes(
            "overlap with the others (VIF)",
            f"largest {count} of {total:,}" * (count < total),
            "log",
            "hidden",
        )
        self.set_heading(title, [("┇", "warning", "5: worth a look"), ("┃", "bad", "10: violated")])
        self.bars.set(0, places - 0.45, bars.lengths[:count], places + 0.45)
        self.mild.set(x=bars.limits[0])
        self.severe.set(x=bars.limits[1])
        self.labels.set(Tag(0, -i, label, side=(1, 0)) for i, label in enumerate(bars.labels[:count]))
        self.frame((0, bars.longest), (0.4 - max(count, 5), 0.6))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._shown:
            self.show_bars(*self._shown)


class GalleryPanel(QWidget):
    """Small examples to hold a plot against. Their points are nobody's rows."""

    def __init__(self) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        self._layers = {}
        for shape, title in SHAPE_TITLES.items():
            plot = Plot(f"An example. {title}", grid=False)
            plot.setMinimumSize(110, 50)
            plot.set_axes("", "", "hidden", "hidden")
            layers = Area(plot, "my_line", 0.12), Rule(plot, "fit", 1), Points(plot, "truth", size=4)
            self._layers[shape] = (plot, *layers, Line(plot, "my_line", 2, dashed=True))
            column.addWidget(Label(title, "muted", wrap=True))
            column.addWidget(plot, 1)

    def show_gallery(self, gallery: Gallery) -> None:
        for shape, (plot, band, zero, points, trend) in self._layers.items():
            cloud = gallery.clouds[shape]
            if cloud.trend and points.y is not cloud.y:
                points.set(cloud.x, cloud.y)
                zero.set(y=0.0 if cloud.zero_line else None)
                trend.set(cloud.trend.x, cloud.trend.y)
                band.set_band(cloud.trend.x, cloud.trend.low, cloud.trend.high)
                band.set_visible(bool(cloud.band_name))
                plot.frame(span(cloud.x), span(cloud.y, padding=0.15))


class ComparisonPlot(FitPlot):
    """The fit with every row, and dashed without some."""

    def __init__(self) -> None:
        super().__init__("The fit with and without the chosen rows")
        self.without = Line(self, "my_line", dashed=True)
        self.left_out = Points(self, "my_line", "cross", size=14)

    def show_comparison(self, comparison: FitComparison) -> None:
        picture, at = comparison.picture, comparison.positions
        assert picture
        self.show_fit(picture)
        self.without.set(picture.curve_x, comparison.curve_without)
        self.left_out.set(picture.x[at], picture.y[at])
        key: Key = [("━", "fit", "all rows")]
        if not np.isnan(comparison.curve_without).all():
            key.append(("┅", "my_line", f"without {comparison.left_out} (×)"))
        self.set_heading(key=key)
