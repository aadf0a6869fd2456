"""The cost as a surface, with the path running down it."""

from dataclasses import replace

import numpy as np

from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.path import PathPart
from engine.tabs.descent.surface import CostSurface
from gui.widgets.plot.plot import span
from gui.widgets.plot_3d import Content3D, Lines3D, Plot3D, Points3D, Surface3D


class SurfacePlot(Plot3D):
    def __init__(self) -> None:
        super().__init__("The cost as a surface")
        self.elevation = 32.0
        self._cost_surface: CostSurface | None = None

    def show_surface(self, drawn_run: DrawnRun, ahead: bool) -> None:
        assert drawn_run.cost_surface
        assert drawn_run.box
        box = drawn_run.box
        if drawn_run.cost_surface is not self._cost_surface:
            # Look nearly along the valley, so that its near wall hides nothing.
            along = drawn_run.cost_surface.bowl.axes[1][1] / np.ptp([box.across, box.up], axis=1)
            self.azimuth = float(np.degrees(np.arctan2(*along)) + 90) % 180 - 90 + 18
        self._cost_surface = drawn_run.cost_surface
        mesh, bowl = self._cost_surface.mesh(drawn_run.run, box), self._cost_surface.bowl
        across, up = (drawn_run.parameters.descended(index).text for index in drawn_run.axes)
        path = (
            [Lines3D(self._cost_surface.lifted(drawn_run.descent_path.whole.points), "my_line", 0.55)]
            if ahead
            else []
        )
        self._still = Content3D(
            (across, up, "cost J"),
            (box.across, box.up, span(bowl.floor, mesh[..., 2], padding=0.0)),
            [Surface3D(mesh, opacity=0.4)],
            path,
            [Points3D(self._cost_surface.lifted(drawn_run.run.minimum[None]), "fit", 12, "cross", "minimum")],
        )

    def reach(self, path_part: PathPart) -> None:
        assert self._cost_surface
        points, still = self._cost_surface.lifted(path_part.points), self._still
        bold = path_part.marked + 1
        strokes = [Lines3D(points[: bold + 1], "my_line", 2.2), Lines3D(points[bold:], "my_line", 0.55)]
        marks = [Points3D(points[: path_part.marked], "my_line", 6), Points3D(points[-1:], "my_line", 13)]
        self.show_content(replace(still, strokes=still.strokes + strokes, marks=still.marks + marks))
