"""All the weights at once, from matrices."""

import numpy as np

from engine.tabs.fit_picture import FitPicture
from engine.tabs.least_squares.normal_equation import NormalEquationPage, normal_equation_page
from engine.tabs.least_squares.plane import Plane
from gui.tabs.least_squares.base import LeastSquaresView
from gui.widgets.fit_plot import FitPlot
from gui.widgets.plot.plot import span
from gui.widgets.plot_3d import Content3D, Lines3D, Plot3D, Points3D, Surface3D


def _content(plane: Plane) -> Content3D:
    first, second, height = (span(plane.points[:, i], plane.mesh[..., i], padding=0.04) for i in range(3))
    size = float(np.interp(len(plane.points), (30, 600), (9, 4)))
    return Content3D(
        plane.names,
        (first, second, height),
        [Surface3D(plane.mesh, "fit", 0.45)],
        [Lines3D(plane.stems, "residual", 1.2, pairs=True)],
        [Points3D(plane.points, size=size, row_numbers=plane.row_numbers)],
    )


class NormalEquationView(LeastSquaresView[NormalEquationPage]):
    id = "normal-equation"
    title = "Normal equation"
    compute = staticmethod(normal_equation_page)

    def build(self) -> None:
        super().build()
        self.controls.add(self.decimals_control())
        self.plot, self.plot_3d = FitPlot(), Plot3D("The points and the fitted plane")
        self.working = self.working_panel()
        self.panels.addWidget(self.plot, 1)
        self.panels.addWidget(self.plot_3d, 1)
        self.panels.addWidget(self.working, 1)
        self.link(self.plot.rows, self.plot_3d)

    def draw(self, result: NormalEquationPage) -> None:
        self.step_count = len(result.equation.steps)
        self.plot.setVisible(isinstance(result.picture, FitPicture))
        self.plot_3d.setVisible(isinstance(result.picture, Plane))
        if isinstance(result.picture, Plane):
            self.plot_3d.show_content(_content(result.picture))
        else:
            self.plot.show_fit(result.picture, residuals=True)

    def draw_step(self, result: NormalEquationPage, step: int) -> None:
        steps, trouble = result.equation.steps, result.equation.trouble
        self.working.show_steps(steps, step)
        self.say(steps[step].sentence, "warning" if steps[step].sentence == trouble else "ink")
        if trouble and step == len(steps) - 1:
            self.caveat.say_or_hide(f"{trouble} {result.caveat}".strip(), "warning")
        else:
            self.caveat.say_or_hide(result.caveat, "muted")
