"""The four steps that lead to the formulas, beside the bowl that they describe."""

import numpy as np
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from engine.tabs.least_squares.derivation import (
    DERIVATIVES,
    SOLVE,
    Derivation,
    DerivationPage,
    Slice,
    derivation_page,
)
from gui.tabs.least_squares.base import LeastSquaresView
from gui.theme import Colour, theme
from gui.widgets.controls import Segmented, Toggle
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points
from gui.widgets.plot_3d import Content3D, Lines3D, Plot3D, Points3D, Surface3D

_SLICE_COLOURS: tuple[Colour, Colour] = ("my_line", "residual")


class _SlicePlot(Plot):
    def __init__(self, name: str, colour: Colour) -> None:
        super().__init__(name)
        self.curve, self.level = Line(self, colour), Line(self, "ink", 1.5, dashed=True)
        self.bottom = Points(self, "fit", "diamond", 10)

    def show_slice(self, shown: Derivation, cut: Slice) -> None:
        self.set_axes(shown.names[cut.axis], "SSE")
        self.curve.set(cut.points[:, cut.axis], cut.points[:, 2])
        self.level.set(cut.level[:, cut.axis], cut.level[:, 2])
        self.bottom.set(shown.bottom[[cut.axis]], shown.bottom[[2]])
        self.frame(span(self.curve.x), span(self.curve.y, padding=0.12))


class DerivationView(LeastSquaresView[DerivationPage]):
    id = "derivation"
    title = "Derivation"
    compute = staticmethod(derivation_page)

    def build(self) -> None:
        super().build()
        self.controls.add(self.feature_control())
        picture = Segmented("Picture", {"bowl": "The bowl", "slices": "Its two slices"})
        self.controls.add(self.bind_field(picture, "bowl_picture"))
        centred = Toggle("Measure the line's height at x̄")
        self.controls.add(self.bind_field(centred, "centred_bowl"))
        self.controls.add(self.decimals_control())
        self.plot_3d = Plot3D("The bowl of SSE")
        self.plot_3d.azimuth, self.plot_3d.elevation = 68, 28
        self.slices = (
            _SlicePlot("The slice along the intercept", _SLICE_COLOURS[0]),
            _SlicePlot("The slice along the slope", _SLICE_COLOURS[1]),
        )
        self.working = self.working_panel()
        self.flat, pictures = QWidget(), QVBoxLayout()
        self._cuts = QHBoxLayout(self.flat)
        self._cuts.setContentsMargins(0, 0, 0, 0)
        for plot in self.slices:
            self._cuts.addWidget(plot)
        pictures.addWidget(self.plot_3d, 2)
        pictures.addWidget(self.flat, 1)
        self.panels.addLayout(pictures, 1)
        self.panels.addWidget(self.working, 1)

    def draw(self, result: DerivationPage) -> None:
        shown, directions = result.derivation, QHBoxLayout.Direction
        self.step_count = len(shown.steps)
        self.caveat.say_or_hide(shown.caveat)
        self.plot_3d.setVisible(not result.slices_only)
        stacked = result.slices_only and not self.short
        self._cuts.setDirection(directions.TopToBottom if stacked else directions.LeftToRight)
        for plot, cut in zip(self.slices, shown.slices, strict=True):
            plot.show_slice(shown, cut)

    def draw_step(self, result: DerivationPage, step: int) -> None:
        shown, cut_open = result.derivation, step >= DERIVATIVES
        self.working.show_steps(shown.steps, step)
        self.say(shown.steps[step].sentence)
        self.flat.setVisible(result.slices_only or (cut_open and not theme().presenter and not self.short))
        mesh = shown.close_up if cut_open else shown.mesh
        for plot in self.slices:
            plot.level.set_visible(cut_open)
        strokes = [
            Lines3D(cut.points, colour, 3) for cut, colour in zip(shown.slices, _SLICE_COLOURS, strict=True)
        ]
        bottom = Points3D(shown.bottom[np.newaxis], "fit", 10, "diamond", shown.bottom_text * (step == SOLVE))
        first, second, height = (span(mesh[..., axis], padding=0.04) for axis in range(3))
        self.plot_3d.show_content(
            Content3D(shown.names, (first, second, height), [Surface3D(mesh)], strokes * cut_open, [bottom])
        )
