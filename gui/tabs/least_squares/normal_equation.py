"""All the weights at once, from matrices."""

import numpy as np

from engine.project.document import Document
from engine.project.tabs.least_squares import Solved, solved
from engine.teaching.fit_picture import FitPicture
from engine.teaching.least_squares.plane import Plane
from engine.teaching.notation import Notation
from gui.tabs.least_squares.base import LeastSquaresView
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.plot import span
from gui.widgets.space import Marks, Scenery, Space, Strokes, Surface


def _scenery(plane: Plane) -> Scenery:
    first, second, height = (span(plane.points[:, i], plane.mesh[..., i], padding=0.04) for i in range(3))
    size = float(np.interp(len(plane.points), (30, 600), (9, 4)))
    return Scenery(
        plane.names,
        (first, second, height),
        [Surface(plane.mesh, "fit", 0.45)],
        [Strokes(plane.stems, "residual", 1.2, pairs=True)],
        [Marks(plane.points, size=size, row_numbers=plane.row_numbers)],
    )


class NormalEquationView(LeastSquaresView[Solved]):
    id = "normal-equation"
    title = "Normal equation"

    def build(self) -> None:
        super().build()
        self.controls.add(self.decimals_control())
        self.plot, self.space = FitPlot(), Space("The points and the fitted plane")
        self.working = self.working_panel()
        self.panels.addWidget(self.plot, 1)
        self.panels.addWidget(self.space, 1)
        self.panels.addWidget(self.working, 1)
        self.link(self.plot.rows, self.space)

    @staticmethod
    def compute(document: Document, notation: Notation) -> Solved:
        return solved(document, notation)

    def draw(self, result: Solved) -> None:
        self.step_count = len(result.equation.steps)
        self.plot.setVisible(isinstance(result.picture, FitPicture))
        self.space.setVisible(isinstance(result.picture, Plane))
        if isinstance(result.picture, Plane):
            self.space.show_scenery(_scenery(result.picture))
        else:
            self.plot.show_fit(result.picture, residuals=True)

    def draw_step(self, result: Solved, step: int) -> None:
        steps, trouble = result.equation.steps, result.equation.trouble
        self.working.show_steps(steps, step)
        self.say(steps[step].sentence, "warning" if steps[step].sentence == trouble else "ink")
        if trouble and step == len(steps) - 1:
            self.caveat.say_or_hide(f"{trouble} {result.caveat}".strip(), "warning")
        else:
            self.caveat.say_or_hide(result.caveat, "muted")
