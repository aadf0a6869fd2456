"""Reading a view as a student would: its sentences, its tables and what its plots draw."""

import re

import numpy as np

from gui.widgets.plot.areas import Area, Boxes
from gui.widgets.plot.lines import Line, Rule, Segments
from gui.widgets.plot.plot import Plot
from gui.widgets.plot.points import Points
from gui.widgets.worked_table import WorkedTableView
from gui.widgets.working import Working
from tests.shown.calculator import is_shown

NUMBER = r"−?\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"


def visible(view, kind):
    return [widget for widget in view.findChildren(kind) if widget.isVisible()]


def assert_says(text, wording, *values):
    """The wording is in the text, with each {} one of the values, to the digits shown."""
    pattern = f"({NUMBER})".join(map(re.escape, wording.split("{}")))
    found = list(re.finditer(pattern, text.replace("\xa0", " ")))
    assert found, f"“{wording}” is not in:\n{text}"
    assert any(all(map(is_shown, values, each.groups())) for each in found), (found[0][0], values)


def steps_of(view):
    return [step for working in visible(view, Working) for step in working.steps]


def columns_of(table):
    """A worked table's cells and then its footer, as text, by heading."""
    return {
        column.heading: [
            column.text(cell) for cell in (*column.cells[:500], *column.footer) if cell is not None
        ]
        for column in table.columns
    }


def table_with(view, heading):
    tables = [columns_of(each.table) for each in visible(view, WorkedTableView)]
    return next(columns for columns in tables if heading in columns)


def assert_cells(cells, values):
    values = list(values)
    assert len(cells) == len(values), (cells, values)
    for cell, value in zip(cells, values, strict=True):
        assert is_shown(value, cell, aligned=len(cells) > 20), (cell, value)


def layers(view, kind):
    """`view` may be a single plot."""
    plots = [view] if isinstance(view, Plot) else visible(view, Plot)
    return [layer for plot in plots for layer in plot.layers if layer.visible and isinstance(layer, kind)]


def same(ours, theirs, tolerance=1e-6):
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    if ours.shape != theirs.shape or not ours.size:
        return False
    return np.allclose(
        ours, theirs, rtol=0, atol=tolerance * (np.nanmax(np.abs(theirs)) or 1), equal_nan=True
    )


def assert_points(view, x, y, tolerance=1e-6):
    assert any(same(each.x, x, tolerance) and same(each.y, y, tolerance) for each in layers(view, Points))


def assert_curve(view, height, tolerance=1e-6):
    """Some line has this function's height all along it."""
    assert any(len(each.x) > 1 and same(each.y, height(each.x), tolerance) for each in layers(view, Line))


def assert_segments(view, *ends):
    wanted = np.array(np.broadcast_arrays(*map(np.atleast_1d, ends)), dtype=float)
    assert any(same(each.ends, wanted) for each in layers(view, Segments))


def assert_boxes(view, *corners):
    wanted = np.array(np.broadcast_arrays(*map(np.atleast_1d, corners)), dtype=float)
    assert any(same(each.corners, wanted) for each in layers(view, Boxes))


def assert_rule(view, **place):
    def at(rule):
        return all(
            getattr(rule, axis) is not None and same([getattr(rule, axis)], [place[axis]]) for axis in place
        )

    assert any(map(at, layers(view, Rule)))


def assert_band(view, edges, tolerance=1e-6):
    """Some band runs between the low and high edges that this function gives along it."""

    def matches(area):
        half = len(area.x) // 2
        return half > 1 and same([area.y[:half], area.y[half:][::-1]], edges(area.x[:half]), tolerance)

    assert any(map(matches, layers(view, Area)))


def assert_axes(view, across, up):
    plots = [view] if isinstance(view, Plot) else visible(view, Plot)
    assert (across, up) in [(plot.x_axis.title, plot.y_axis.title) for plot in plots]
