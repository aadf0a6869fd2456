"""The line, moving over the data as descent changes it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.arrays import Floats, Ints
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.moving_line import MovingLine
from engine.tabs.descent.pacing import ghost_steps
from gui.tabs.descent.path_layers import STYLES
from gui.widgets.plot.lines import Line, Segments
from gui.widgets.plot.plot import Key, Plot, span
from gui.widgets.plot.points import Handle, Points, Rows

_MOST_ERRORS = 40


class MovingLinePlot(Plot):
    """The line, moving over the data.

    With several features there is no line to draw, so each row's prediction moves instead.
    """

    def __init__(self) -> None:
        super().__init__("The line over the data")
        self._errors = Segments(self, "residual", 1.3)
        self.rows = Rows(self)
        self.ghosts = Segments(self, "my_line", 0.55, opacity=0.6)
        self.ghosts.pen.setWidthF(1.0)  # anything wider is stroked many times more slowly
        self._ghost_count = -1
        self._best = Line(self, "fit", 1.8, dashed=True)
        self._start = Line(self, "my_line", 1, dashed=True)
        self.lines = [Line(self, colour, 3.2) for _, colour, _ in STYLES[:3]]
        self.batches = [
            Points(self, colour, "ring", (19, 15, 23)[i]) for i, (_, colour, _) in enumerate(STYLES[:3])
        ]
        self.handles: list[Handle] = []

    def allow_dragging(
        self, on_move: Callable[[tuple[float, ...]], None], on_drop: Callable[[], None]
    ) -> None:
        self._on_move = on_move
        self.handles = [Handle(self, "my_line", partial(self._dragged, index), on_drop) for index in (0, 1)]

    def _dragged(self, handle: int, x: float, y: float) -> None:
        self._on_move(self._line.dragged(self._drawn_run.start, handle, y))

    def show_line(self, line: MovingLine, drawn_run: DrawnRun, batched: bool) -> None:
        self._line, self._drawn_run, picture = line, drawn_run, line.picture
        self._ghost_count = -1
        self.ghosts.clear()
        self._best.set(picture.curve_x, picture.curve_y)
        key: Key = [("○", "ink", "next batch")] if batched else []
        places = line.handles(drawn_run.start) if self.handles else []
        for index, handle in enumerate(self.handles):
            handle.set(*(places[index] if index < len(places) else (np.nan, np.nan)))
        if picture.against_feature:
            self.set_axes_of(picture)
            first = line.curve(drawn_run.run.start)
            mine: Key = [("━", "my_line", "descent")] if self.handles or not batched else []
            self.set_heading(key=[*mine, ("┅", "fit", "least squares"), *key])
            self.rows.set_rows(picture.x, picture.y, picture.row_numbers)
            self._start.set(picture.curve_x, first)
            self.frame(span(line.x_range), span(line.y_range, first))
        else:
            self.set_axes(picture.y_name, picture.x_name)
            some = f"{len(line.some):,} of the rows" if len(line.some) < len(picture.y) else "Predictions"
            self.set_heading(some, [("┅", "fit", "perfect"), *key])
            self._start.clear()
            self._row_numbers = picture.row_numbers[line.some]
            first = line.predictions(drawn_run.run.start)
            self.frame(span(line.y_range), span(line.x_range, line.y_range, first))

    def reach(self, points: Sequence[Floats], batches: Sequence[Ints | None]) -> None:
        """One point and batch for each run. Moving predictions are the last run's."""
        line, picture = self._line, self._line.picture
        for index, (curve, rings) in enumerate(zip(self.lines, self.batches, strict=True)):
            rows = batches[index] if index < len(batches) else None
            rings.set(*(((), ()) if rows is None else line.places(rows, points[-1])))
            curve.set_visible(picture.against_feature and index < len(points))
            if curve.visible:
                curve.set(picture.curve_x, line.curve(points[index]))
        self._errors.set_visible(
            picture.against_feature and len(points) == 1 and len(picture.x) <= _MOST_ERRORS
        )
        if self._errors.visible:
            self._errors.set_ends(picture.x, picture.y, picture.x, line.predictions(points[0]))
        if not picture.against_feature:
            self.rows.set_rows(picture.y[line.some], line.predictions(points[-1]), self._row_numbers)

    def leave_ghosts(self, step: int) -> None:
        """The lines of earlier steps stay behind, faintly."""
        steps = ghost_steps(step)
        if self._line.picture.against_feature and len(steps) != self._ghost_count:
            self._ghost_count = len(steps)
            x, y = self._line.ghosts(self._drawn_run.run.points(steps))
            self.ghosts.set_ends(x[:-1], y[:-1], x[1:], y[1:])
