"""What a screen reader gets, asked through the interface that one uses."""

import re

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLabel, QWidget

from gui.lessons.words_label import WordsLabel
from gui.tabs.practice.answer_form import NumberRow
from gui.widgets import screen_reader
from gui.widgets.formula import FormulaLabel
from gui.widgets.heat_map import HeatMap
from gui.widgets.plot import plot as plot_module
from gui.widgets.plot.plot import Plot
from gui.widgets.plot_3d import Plot3D
from tests.awkward import NOT_A_NUMBER

TEX = re.compile(r"[\\{}^$]")


def name(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def description(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def in_sight(within, kind):
    return [each for each in within.findChildren(QWidget) if isinstance(each, kind) and each.isVisible()]


@pytest.fixture
def heard(monkeypatch):
    """The announcements, with a screen reader running. Ask for it before `lab`."""
    said = []
    monkeypatch.setattr(screen_reader, "_PAUSE", 0)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    QAccessible.setActive(True)
    yield said
    QAccessible.setActive(False)


@pytest.mark.parametrize(
    ("source", "model"),
    [
        ("h-and-t", {}),
        (
            "penguins",
            {"target": "bill_depth_mm", "features": ["bill_length_mm", "species"], "penalty": "lasso"},
        ),
    ],
    ids=["h-and-t", "penguins"],
)
def test_every_view_gives_its_words(heard, lab, source, model):
    lab.open(source, **model)
    for tab, view_id in lab.window.tab_widget.all_views:
        view = lab.go(tab, view_id)
        for label in in_sight(lab.window, QLabel):
            assert name(label) == label.text(), view_id
        assert not view.sentence.text() or view.sentence.text() in heard, view_id
        for formula in in_sight(view, FormulaLabel):
            assert not TEX.search(name(formula)), view_id
            assert re.findall(r"\d+\.\d+", name(formula)) == re.findall(r"\d+\.\d+", formula.tex), view_id
        for plot in in_sight(view, Plot | Plot3D | HeatMap):
            assert QAccessible.queryAccessibleInterface(plot).role() == QAccessible.Role.Chart
            assert name(plot)
            assert re.search(r"\d", description(plot)), (view_id, name(plot))
            assert not NOT_A_NUMBER.search(description(plot)), (view_id, description(plot))


def test_a_plot_is_described_with_the_numbers_of_its_data(lab):
    lab.open({"x": [43, 44, 45, 46, 47], "y": [41, 45, 49, 47, 44]}, target="y")  # R² is 0.174
    plot = lab.go("least_squares", "metrics").findChild(Plot)
    assert "data: 5 points, x from 43 to 47 and y from 41 to 49, with correlation 0.42." in description(plot)
    ends = re.search(
        r"best fit: a straight line from \((.+?), (.+?)\) to \((.+?), (.+?)\)", description(plot)
    )
    x0, y0, x1, y1 = map(float, ends.groups())
    assert (y0, y1) == pytest.approx((9.2 + 0.8 * x0, 9.2 + 0.8 * x1), abs=0.002)
    lab.workspace.select(plot.rows.row_numbers[[2]])
    assert "the selected one is at (45, 49)" in description(plot)


def test_a_description_gives_away_no_more_than_the_picture(lab):
    view = lab.go("least_squares", "your-line")
    assert "your line: a level line" in description(view.findChild(Plot))
    assert "best line" not in description(view.findChild(Plot))
    plot = lab.go("least_squares", "predict").findChild(Plot)
    assert "ŷ =" in description(plot)
    plot.withhold(labels=True, heading=True)
    assert not re.search("ŷ =|best fit", description(plot))


def test_no_plot_is_described_until_that_is_asked_for(heard, lab, monkeypatch):
    asked = []
    monkeypatch.setattr(plot_module, "describe", lambda plot: asked.append(plot) or "")
    plot = lab.view.findChild(Plot)
    lab.drag(plot, (0.56, 12.23), (0.6, 11), (0.62, 10))
    assert asked == []
    description(plot)
    assert asked == [plot]


def test_messages_and_complaints_are_read_out(heard, lab):
    lab.workspace.announce("Left out 1 title line.", "warning")
    assert heard[-1] == "Left out 1 title line."
    lab.go("least_squares", "your-line")
    lab.control("Slope b₁").type_in("steep")
    assert heard[-1] == "Slope b₁: needs a number"
    assert "needs a number" in map(name, in_sight(lab.view, QLabel))
    lab.open({"x": [1, 1], "y": [2, 3]}, target="y", features=[])
    lab.go("least_squares", "by-hand")
    assert lab.view.notice.label.text() in heard


def test_a_mark_is_read_out(heard, lab):
    row = in_sight(lab.go("practice", "exercises"), NumberRow)[0]
    heard.clear()
    row.field.setText("123456")
    row.commit()
    lab.settle()
    assert f"{row.mark.verdict}. {row.mark.message}" in heard


def test_a_lessons_notes_and_cards_are_read_as_words(heard, lab):
    lessons, formulas = lab.window.lessons, 0
    lessons.start("descent")
    for index in range(4):
        heard.clear()
        lessons.start("descent", index)
        lab.settle()
        labels = in_sight(lab.window.card if lessons.on_card else lab.window.note_bar, WordsLabel)
        assert labels
        for label in labels:
            assert not TEX.search(name(label))
            assert name(label) in "\n".join(heard)
            formulas += name(label) != label.text()
    assert formulas
