"""The contract of the window's layout: the picture gets the room, nothing jumps, and nothing is clipped."""

import re

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QComboBox, QLabel, QLineEdit, QWidget

from gui.widgets.plot.labels import Labels, Tag
from gui.widgets.plot.plot import Plot

SIZES = [(680, 700), (910, 480), (1024, 768), (1920, 1080)]  # the second is 1366×768 at 150%
DATA = {
    "h-and-t": {},
    "penguins": {"target": "bill_depth_mm", "features": ["bill_length_mm", "species"]},
}
# These cannot spare enough controls. Predict has a field for each feature.
WRAP_WHEN_NARROW = ("columns", "predict", "compare", "exercises", "worksheets")
CONTROLS = QAbstractButton | QComboBox | QLineEdit


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def shown(window, kinds):
    """Leaving out what is in a panel that scrolls, and the parts of other widgets."""
    for widget in window.findChildren(QWidget):
        if isinstance(widget, kinds) and widget.isVisible() and widget.window() is window:
            holders = [widget.parentWidget()]
            while holders[-1] is not window:
                holders.append(holders[-1].parentWidget())
            if not any(isinstance(holder, QAbstractScrollArea) for holder in holders):
                yield widget, holders


def clipped(window):
    found = []
    for widget, holders in shown(window, CONTROLS | QLabel | QAbstractScrollArea):
        cut = not all(place(holder).contains(place(widget)) for holder in holders)
        if isinstance(widget, QLabel) and widget.wordWrap():
            cut |= bool(widget.text()) and widget.height() < widget.heightForWidth(widget.width())
        elif isinstance(widget, QLabel | QAbstractButton):
            cut |= widget.width() < widget.minimumSizeHint().width()
        if cut:
            found.append(widget.accessibleName() or getattr(widget, "text", widget.objectName)())
    needed = window.layout().totalMinimumSize()
    return found + [needed] * (needed.expandedTo(window.size()) != window.size())


@pytest.mark.parametrize(
    ("size", "example"), [(size, example) for size in SIZES for example in DATA], ids=str
)
def test_the_tabs_stay_put_and_nothing_is_clipped(lab, size, example):
    lab.window.resize(*size)
    lab.open(example, **DATA[example])
    bar, faults = lab.window.tab_widget.tabBar(), {}
    tabs = place(bar)
    assert bar.sizeHint().width() <= tabs.width() == size[0]
    for tab, name in lab.window.tab_widget.all_views:
        view = lab.go(tab, name)
        picture = place(view._pages)
        faults[name] = clipped(lab.window)
        if (size[0] >= 1024 or (size[0] == 680 and name not in WRAP_WHEN_NARROW)) and picture.top() > 140:
            faults[name].append(f"the picture starts at {picture.top()}")
        lab.workspace.announce("Left out 1 title line.", "warning", ("Review…", print))
        lab.settle()
        if place(view._pages) != picture:
            faults[name].append("a message moves the picture")
        assert place(bar) == tabs
        lab.workspace.announce("A long message, that needs a line of its own. " * 8, "bad")
        lab.settle()
        assert (place(bar), lab.window.size().toTuple()) == (tabs, size)
        lab.workspace.announce("")
    assert not any(faults.values()), str({name: found for name, found in faults.items() if found})


def test_nothing_else_that_comes_and_goes_moves_the_tabs(lab):
    bar = lab.window.tab_widget.tabBar()
    tabs = place(bar)
    for act in (
        lambda: lab.open("sine", penalty="ridge", alpha=1.0, intercept=False),
        lambda: lab.window.show_lessons(True),
        lambda: lab.window.lessons.start("descent", 1),
    ):
        act()
        lab.settle()
        assert (bar.isVisible(), place(bar)) == (True, tabs)


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_messages_and_progress_cover_no_control(lab, size):
    lab.window.resize(*size)
    lab.go("least_squares", "by-hand")
    lab.workspace.channel("Opening the file")
    strip = lab.window.banner.parentWidget()
    strip.jobs._bars[-1]._show_progress()
    for message in ("", "Short.", "Much longer than the sentence's place. " * 9):
        lab.workspace.announce(message)
        lab.settle()
        others = [each for each, holders in shown(lab.window, CONTROLS) if strip not in holders]
        assert "Cancel" in lab.text(strip)
        assert [each.accessibleName() for each in others if place(each).intersects(place(strip))] == []


def test_a_warning_that_stays_gives_the_next_view_its_sentence_back(lab):
    lab.workspace.announce("Left out 1 title line.", "warning")
    view = lab.go("least_squares", "by-hand")
    assert place(lab.window.banner).top() > place(view.sentence).bottom()


@pytest.mark.parametrize("width", [680, 980, 1024, 1080, 1180])
def test_the_model_bar_takes_a_second_line_before_it_shortens_a_simple_equation(lab, width):
    lab.window.resize(width, 768)
    lab.open({"education": [6, 9, 12, 15], "prestige": [21.4, 37.5, 53.6, 69.7]}, target="prestige")
    assert lab.window.model_bar.equation.text() == "prestige = −10.8 + 5.367·education"


def test_spare_controls_go_under_more_in_a_narrow_window_and_come_back(lab):
    view = lab.go("descent", "watch")
    surface, contours = lab.control("3-D surface"), lab.control("Contours")  # the second does not apply
    wide = place(surface)
    lab.window.resize(680, 700)
    lab.settle()
    assert not surface.isVisible()
    lab.press("More controls")
    assert (surface.isVisible(), contours.isVisible()) == (True, False)
    view.controls.more_button.click()
    lab.window.resize(1024, 768)
    lab.settle()
    assert (surface.isVisible(), contours.isVisible(), place(surface)) == (True, False, wide)


@pytest.mark.parametrize("example", ["h-and-t", "auto"])
@pytest.mark.parametrize("width", [680, 1024])
def test_the_labels_of_r_squared_cross_no_arrow_and_no_line(lab, example, width):
    lab.window.resize(width, 700)
    lab.open(example)
    plot = lab.go("least_squares", "r-squared").parts
    plot.grab()
    assert len(plot.label_boxes) == 4
    for layer in (plot.total, plot.explained, plot.left, plot.mean, plot.line):
        inked = [QPointF(*pixel) for pixel in layer.ink(plot.view_frame)]
        assert inked
        assert not any(box.contains(point) for box in plot.label_boxes for point in inked)


def test_more_offers_only_what_applies(lab):
    lab.open("sine")
    lab.go("regularization", "overfitting")
    lab.press("More controls")
    assert not re.search("Degrees to compare|Folds|Standardize", lab.text(lab.view.controls))
    lab.choose("Show", "overlaid")
    lab.choose("Penalty", "ridge")
    assert {"Degrees to compare", "Standardize"} <= set(lab.text(lab.view.controls).split("\n"))


def test_an_alpha_off_the_scale_points_to_where_it_is(lab):
    assert "← α = 0" in lab.text(lab.go("regularization", "shrinkage"))


def test_there_are_at_most_26_views(lab):
    assert len(lab.window.tab_widget.all_views) <= 26


def test_a_label_in_a_cloud_steps_off_the_points(lab):
    lab.open("auto")
    plot = lab.view.findChild(Plot)
    Labels(plot).set([Tag(90, 25, "in the thick of it"), Tag(91, 25, "and another")])
    plot.grab()
    first, second = plot.label_boxes
    points = [plot.view_frame.point(x, y) for x, y in zip(plot.rows.x, plot.rows.y, strict=True)]
    assert not first.intersects(second)
    assert not any(box.contains(point) for box in (first, second) for point in points)
