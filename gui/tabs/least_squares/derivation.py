"""The four steps that lead to the formulas, beside the bowl that they describe."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from engine.project.document import Document
from engine.project.tabs.least_squares import simple_of
from engine.teaching.least_squares.derivation import DERIVATIVES, SOLVE, Derivation, Slice, derivation
from engine.teaching.notation import Notation, symbols
from gui.tabs.least_squares.base import LeastSquaresView
from gui.theme import Colour, theme
from gui.widgets.controls import Segmented, Toggle
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points
from gui.widgets.space import Marks, Scenery, Space, Strokes, Surface

_SLICE_COLOURS: tuple[Colour, Colour] = ("my_line", "residual")


@dataclass(frozen=True, eq=False)
class Derived:
    derivation: Derivation
    slices_only: bool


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


class DerivationView(LeastSquaresView[Derived]):
    id = "derivation"
    title = "Derivation"

    def build(self) -> None:
        super().build()
        self.controls.add(self.feature_control())
        picture = Segmented("Picture", {"bowl": "The bowl", "slices": "Its two slices"})
        self.controls.add(self.bind_field(picture, "bowl_picture"))
        centred = Toggle("Measure the line's height at x̄")
        self.controls.add(self.bind_field(centred, "centred_bowl"))
        self.controls.add(self.decimals_control())
        self.space = Space("The bowl of SSE")
        self.space.azimuth, self.space.elevation = 68, 28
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
        pictures.addWidget(self.space, 2)
        pictures.addWidget(self.flat, 1)
        self.panels.addLayout(pictures, 1)
        self.panels.addWidget(self.working, 1)

    @staticmethod
    def compute(document: Document, notation: Notation) -> Derived:
        settings = document.settings.least_squares
        shown = derivation(simple_of(document), symbols(notation), settings.decimals, settings.centred_bowl)
        return Derived(shown, settings.bowl_picture == "slices")

    def draw(self, result: Derived) -> None:
        shown, directions = result.derivation, QHBoxLayout.Direction
        self.step_count = len(shown.steps)
        self.caveat.say_or_hide(shown.caveat)
        self.space.setVisible(not result.slices_only)
        self._cuts.setDirection(directions.TopToBottom if result.slices_only else directions.LeftToRight)
        for plot, cut in zip(self.slices, shown.slices, strict=True):
            plot.show_slice(shown, cut)

    def draw_step(self, result: Derived, step: int) -> None:
        shown, cut_open = result.derivation, step >= DERIVATIVES
        self.working.show_steps(shown.steps, step)
        self.say(shown.steps[step].sentence)
        self.flat.setVisible(result.slices_only or (cut_open and not theme().presenter))
        mesh = shown.close_up if cut_open else shown.mesh
        for plot in self.slices:
            plot.level.set_visible(cut_open)
        strokes = [
            Strokes(cut.points, colour, 3) for cut, colour in zip(shown.slices, _SLICE_COLOURS, strict=True)
        ]
        bottom = Marks(shown.bottom[np.newaxis], "fit", 10, "diamond", shown.bottom_text * (step == SOLVE))
        first, second, height = (span(mesh[..., axis], padding=0.04) for axis in range(3))
        self.space.show_scenery(
            Scenery(shown.names, (first, second, height), [Surface(mesh)], strokes * cut_open, [bottom])
        )
