"""What a drag has done to the fitted line."""

from engine.arrays import Floats
from engine.numbers import format_number
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot


class Ghost:
    """The line as it was when a point was picked up, and the change in its slope beside that point.

    Both stay after the drop, until something other than the drag changes the line.
    """

    def __init__(self, plot: Plot) -> None:
        self.line, self.label = Line(plot, "muted", 2, dashed=True), Labels(plot, bold=True)
        self._curve: tuple[Floats, Floats] | None = None
        self._slope: float | None = None
        self._old_slope: float | None = None
        self._point = (0.0, 0.0)
        self._held = False

    def move(self, x: float, y: float) -> None:
        """Call it before each move of the point."""
        if not self._held:
            self._held, self._old_slope = True, self._slope
            self.line.set(*self._curve or ([], []))
        self._point = (x, y)

    def drop(self) -> None:
        self._held = False

    def follow(self, curve: tuple[Floats, Floats] | None, slope: float | None, dragged: bool) -> None:
        """The line now on show. `dragged` is whether the drag made it. A curve has no `slope`."""
        self._curve, self._slope = curve, slope
        if self._held and not dragged:
            return  # the picture is a move behind the hand
        if not dragged or curve is None:
            self.line.set([], [])
        if dragged and curve is not None and slope is not None and self._old_slope is not None:
            change = f"slope {format_number(self._old_slope)} → {format_number(slope)}"
            self.label.set([Tag(*self._point, change, "fit")])
        else:
            self.label.set([])
