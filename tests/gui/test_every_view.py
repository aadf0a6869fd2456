"""The contract that each view of each tab keeps."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from gui.theme import theme
from gui.widgets.pictures import picture_png, picture_svg
from gui.widgets.plot.plot import Plot
from tests.awkward import AWKWARD, NOT_A_NUMBER
from tests.walk import Walk


def every_view(lab):
    for tab in lab.window.tabs.values():
        for view in tab.view_types:
            yield lab.go(tab.id, view)


def assert_fits(lab):
    needed = lab.window.layout().totalMinimumSize()
    assert needed.width() <= 1024, lab.view.id
    assert needed.height() <= 768, lab.view.id


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_get_a_result_or_a_reason(lab, name):
    lab.open(AWKWARD[name]())
    for view in every_view(lab):
        lab.window.grab()
        assert not NOT_A_NUMBER.search(lab.text()), view.id
        assert view.result is not None or len(view.notice.label.text()) > 20
        assert_fits(lab)


@pytest.mark.parametrize("example", ["h-and-t", "hitters"])
def test_presenter_mode_fits_a_small_projector(lab, example):
    lab.open(example)
    lab.window.set_theme(replace(theme(), presenter=True, dark=True))
    for view in every_view(lab):
        assert_fits(lab)
        labels = [label for label in view.findChildren(QLabel) if label.isVisible() and label.text()]
        assert all(label.font().pixelSize() >= 24 for label in labels), view.id


def test_every_control_has_a_name_and_every_plot_exports(lab):
    lab.open("diabetes")
    for view in every_view(lab):
        view.controls.more_button.setChecked(True)
        for widget in filter(QWidget.isVisible, view.findChildren(QWidget)):
            is_control = isinstance(widget, QAbstractButton | QAbstractSlider | QComboBox | QLineEdit | Plot)
            if (
                is_control
                and not isinstance(widget, QScrollBar)
                and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
            ):
                assert widget.accessibleName(), (view.id, widget)
            if isinstance(widget, Plot):
                assert picture_png(widget).startswith(b"\x89PNG")
                assert b"</text>" in picture_svg(widget) or not widget.x_axis.title


def test_no_label_takes_a_column_name_for_markup(lab):
    lab.open(AWKWARD["hostile names"](), features=["<b>a&b"])
    for view in every_view(lab):
        for label in view.findChildren(QLabel):
            assert "<b>a" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText, view.id


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_random_walk(lab, seed):
    Walk(lab, seed).run(120)


def test_a_short_random_walk_loses_no_work(lab):
    Walk(lab, 3, only_work=True).run(150)
