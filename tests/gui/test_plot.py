import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.theme import theme
from gui.widgets.pictures import picture_image
from gui.widgets.plot.axis import round_ticks, tick_text
from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.lines import Line
from gui.widgets.plot.plot import Plot, span
from gui.widgets.plot.points import Rows


@pytest.fixture
def plot(lab):
    plot = Plot("A plot", grid=False)
    lab.view.body.addWidget(plot, 9)
    plot.set_axes("x", "y")
    plot.frame((0, 10), (0, 10))
    lab.settle()
    return plot


def is_inked(plot, x, y):
    pixel = (plot.pixel_of(x, y) * 2).toPoint()
    return picture_image(plot).pixelColor(pixel) != theme().colour("paper")


@pytest.mark.parametrize(
    ("low", "high", "texts"),
    [
        (-0.25, 0.25, ["−0.2", "0", "0.2"]),
        (1e9 + 0.5, 1e9 + 3.4, ["1000000001", "1000000002", "1000000003"]),
        (0.5e-9, 3.4e-9, ["1×10⁻⁹", "2×10⁻⁹", "3×10⁻⁹"]),
        (5, 65, ["20", "40", "60"]),
    ],
)
def test_ticks_show_true_values(low, high, texts):
    values, spacing = round_ticks(low, high, 3)
    assert [tick_text(value, spacing) for value in values] == texts


def test_dates_are_shown_as_dates(plot):
    plot.set_axes("day", "y", "date")
    plot.frame((19_700, 20_900), (0, 1))
    assert plot.x_axis.texts[float(np.datetime64("2025-01-01").astype(int))] == "2025"


@pytest.mark.parametrize("values", [[], [np.nan], [0, 0], [3, 3], [-np.inf, np.inf]])
def test_any_values_get_a_usable_range(values):
    low, high = span(values)
    assert -np.inf < low < high < np.inf


def test_a_line_from_far_outside_keeps_its_slope(plot):
    Line(plot, "fit").set([-1e6, 1e6], [-0.5e6, 0.5e6])
    assert is_inked(plot, 8, 4)
    assert not is_inked(plot, 8, 8)


def test_an_outlier_shows_and_can_be_picked_in_a_crowd(lab, plot):
    x, y = np.random.default_rng(0).uniform(0, 2, (2, 100_000))
    x[77], y[77], x[5] = 9, 9, np.nan
    rows = Rows(plot)
    rows.set_rows(x, y, np.arange(1, len(x) + 1))
    lab.view.link(rows)
    assert is_inked(plot, 9, 9)
    assert not is_inked(plot, 6, 6)
    lab.click(plot, 9, 9)
    assert lab.workspace.selection.tolist() == [78]


def test_a_brush_and_the_arrow_keys_select_rows(lab, plot):
    rows = Rows(plot)
    rows.set_rows(np.array([5.0, 1, 3, 8]), np.array([5.0, 1, 3, 8]), np.array([1, 2, 3, 4]))
    lab.view.link(rows)
    lab.drag(plot, (2, 2), (6, 6))
    assert lab.workspace.selection.tolist() == [1, 3]
    lab.click(plot, 1, 1)
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert lab.workspace.selection.tolist() == [3]


def test_labels_stay_inside_and_apart(plot):
    Labels(plot).set([Tag(10, 10, "a corner"), Tag(5, 5, "first"), Tag(5, 5, "second")])
    picture_image(plot)
    corner, first, second = plot.label_boxes
    assert plot.view_frame.rect.contains(corner)
    assert not first.intersects(second)


def test_an_axis_can_turn_logarithmic_whatever_it_showed(plot):
    plot.frame((0, 1), (0, 1e-30))
    plot.set_axes("x", "y", y_scale="log")
    plot.frame((0, 1), (-0.5, 2.5))
    assert list(plot.y_axis.texts.values()) == ["1", "10", "100"]


def test_a_tick_that_would_be_cut_at_the_edge_is_left_out(plot):
    plot.frame((0, 3_000_000), (0, 1))
    assert "0" in plot.x_axis.texts.values()
    assert "3000000" not in plot.x_axis.texts.values()


def test_the_keyboard_focus_is_shown_but_not_exported(plot):
    shown, exported = plot.grab().toImage(), picture_image(plot)
    plot.setFocus(Qt.FocusReason.TabFocusReason)
    assert plot.grab().toImage() != shown
    assert picture_image(plot) == exported
