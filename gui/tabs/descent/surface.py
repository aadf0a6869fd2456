"""The cost as a surface, with the path running down it."""

from dataclasses import replace

import numpy as np

from engine.teaching.descent.terrain import Terrain
from engine.teaching.descent.track import Trace
from engine.teaching.descent.watch import Watch
from gui.widgets.plot.plot import span
from gui.widgets.space import Marks, Scenery, Space, Strokes, Surface


class Hill(Space):
    def __init__(self) -> None:
        super().__init__("The cost as a surface")
        self.elevation = 32.0
        self._terrain: Terrain | None = None

    def show_hill(self, watch: Watch, ahead: bool) -> None:
        assert watch.terrain
        assert watch.box
        box = watch.box
        if watch.terrain is not self._terrain:
            # Look nearly along the valley, so that its near wall hides nothing.
            along = watch.terrain.bowl.axes[1][1] / np.ptp([box.across, box.up], axis=1)
            self.azimuth = float(np.degrees(np.arctan2(*along)) + 90) % 180 - 90 + 18
        self._terrain = watch.terrain
        mesh, bowl = self._terrain.mesh(watch.run, box), self._terrain.bowl
        across, up = (watch.parameters.descended(index).text for index in watch.axes)
        path = [Strokes(self._terrain.lifted(watch.track.whole.points), "my_line", 0.55)] if ahead else []
        self._still = Scenery(
            (across, up, "cost J"),
            (box.across, box.up, span(bowl.floor, mesh[..., 2], padding=0.0)),
            [Surface(mesh, opacity=0.4)],
            path,
            [Marks(self._terrain.lifted(watch.run.minimum[None]), "fit", 12, "cross", "minimum")],
        )

    def reach(self, trace: Trace) -> None:
        assert self._terrain
        points, still = self._terrain.lifted(trace.points), self._still
        bold = trace.marked + 1
        strokes = [Strokes(points[: bold + 1], "my_line", 2.2), Strokes(points[bold:], "my_line", 0.55)]
        marks = [Marks(points[: trace.marked], "my_line", 6), Marks(points[-1:], "my_line", 13)]
        self.show_scenery(replace(still, strokes=still.strokes + strokes, marks=still.marks + marks))
