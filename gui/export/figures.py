"""The figures of printed pages, drawn out of sight by the same plot widget as the screen's."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from engine.working.blocks import Figure, Marks
from gui.theme import PAPER, Colour, drawing_in
from gui.widgets.plot.areas import Boxes
from gui.widgets.plot.lines import Line, Segments
from gui.widgets.plot.markers import Shape, group_look
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Points

Drawing = TypeVar("Drawing")

_SIGNS = {"points": "●", "line": "━", "dashes": "┅", "stems": "┃", "bars": "■"}


def figure_size(figure: Figure) -> QSize:
    return QSize(390, 290) if figure.half else QSize(780, 360)


def draw_figure(figure: Figure, capture: Callable[[QWidget], Drawing]) -> Drawing:
    with drawing_in(PAPER):
        plot = Plot(figure.title)
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        plot.resize(figure_size(figure))
        plot.show()
        plot.set_axes_of(figure)
        key = [(*_look(marks)[:2], marks.meaning) for marks in figure.marks if marks.meaning]
        plot.set_heading(figure.title, key)
        for marks in figure.marks:
            _add_layer(plot, marks)
        held = [marks for marks in figure.marks if marks.kind not in ("line", "dashes")] or figure.marks
        ground = [
            0.0 if marks.base is None else marks.base for marks in held if marks.kind in ("stems", "bars")
        ]
        plot.frame(span(*(marks.x for marks in held)), span(*(marks.y for marks in held), *ground))
        drawing = capture(plot)
        delete(plot)
    return drawing


def _look(marks: Marks) -> tuple[str, Colour, Shape]:
    if marks.group is not None:
        return group_look(marks.group)
    if (marks.kind, marks.colour) == ("points", "test"):
        return "▲", "test", "triangle"
    return _SIGNS[marks.kind], marks.colour, "dot"


def _add_layer(plot: Plot, marks: Marks) -> None:
    x, y, base = marks.x, marks.y, 0.0 if marks.base is None else marks.base
    match marks.kind:
        case "points":
            Points(plot, *_look(marks)[1:]).set(x, y)
        case "line":
            Line(plot, _look(marks)[1]).set(x, y)
        case "dashes":
            Line(plot, marks.colour, 1.5, dashed=True).set(x, y)
        case "stems":
            Segments(plot, marks.colour).set_ends(x, base, x, y)
        case "bars":
            Boxes(plot, marks.colour, 0.3, outline=1).set(x[:-1], base, x[1:], y)
