"""A new student's first minutes: the greeting, the search, the glossary and ordinary habits."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from engine.project.handout import handout_index
from engine.working.glossary import glossary, mentions
from gui.widgets.terms import TermCard
from gui.window.help import PAGES
from gui.window.search import SearchBox
from gui.window.way_in import Greeting

KEY, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def look_for(lab, words):
    """Three actions: Ctrl+K, the words, Enter."""
    lab.window.activateWindow()
    lab.settle()
    QTest.keyClick(lab.window, KEY.Key_K, CTRL)
    box = lab.window.findChild(SearchBox)
    box.field.setText(words)
    QTest.keyClick(box.field, KEY.Key_Return)
    lab.settle()


def press_key(lab, key):
    QTest.keyClick(lab.window.focusWidget() or lab.window, key)
    lab.settle()


# The handout's words, the view that they lead to, and what the handout prints there.
HANDOUT = [
    ("H and T", "by-hand", ["−3.0738", "0.1980", "−15.526", "21.623"]),
    ("slope from means", "by-hand", ["7.0655", "0.5696"]),
    ("H = 0.70", "predict", ["10.75"]),
    ("H and T by descent", "watch", ["−15.526", "21.623"]),
    ("one step", "watch", ["9.33", "0.933"]),
    ("two points", "watch", ["0.225"]),
    ("all the metrics", "metrics", ["6.08", "2.16", "0.174"]),
    ("errors that cancel", "metrics", ["2.24"]),
    ("house price", "predict", ["270"]),
    ("dot product", "predict", ["10"]),
    ("penalties", "exercises", ["66.5", "51"]),
    ("diabetes lab", "models", ["0.359", "0.369", "0.278"]),
    ("python lab", "models", ["0.359"]),
    ("exercise 1", "exercises", ["7.23"]),
    ("exercise 4", "exercises", ["0.82"]),
    ("slope triangle", "your-line", ["intercept"]),
    ("negative relationship", "table", []),
    ("candidate lines", "your-line", ["Which line?"]),
    ("SSE surface", "derivation", []),
    ("contours", "watch", []),
    ("3-D surface", "watch", []),
    ("three learning rates", "compare", ["overshooting"]),
    ("cost history", "watch", []),
    ("narrow valley", "compare", []),
    ("two features 3D", "normal-equation", []),
    ("funnel", "inspect", []),
    ("residuals in order", "assumptions", []),
    ("residual histogram", "assumptions", []),
    ("degrees 1, 3 and 9", "overfitting", ["Degree 9"]),
    ("held-out error", "overfitting", []),
    ("diamond", "geometry", ["corner"]),
    ("weighted least squares", "assumptions", ["Equal variance", "violated"]),
    ("heteroskedasticity", "assumptions", []),
    ("line of best fit", "by-hand", []),
    ("y = mx + b", "derivation", []),
    ("L1", "shrinkage", []),
    ("R2", "r-squared", []),
    ("overfiting", "overfitting", []),
]


def test_the_handouts_words_lead_to_its_examples_and_figures_in_three_actions(lab):
    own = lab.document.table
    for words, view, printed in HANDOUT:
        look_for(lab, words)
        assert (words, lab.view.id) == (words, view)
        assert [each for each in printed if each not in lab.text()] == [], words
    assert lab.workspace.own_work.document.table is own


def test_every_item_of_the_handout_is_found_by_its_title_and_shows(lab):
    for item in handout_index().items.values():
        look_for(lab, item.title)
        assert (item.title, f"{lab.window.tab.id}/{lab.view.id}") == (item.title, item.view)
        assert lab.view.result is not None, item.title
    assert set(handout_index().views) <= {"/".join(view) for view in lab.window.tab_widget.all_views}


@pytest.mark.parametrize(("words", "title"), [("genes", "500 genes"), ("spreadsheet", "Workbook")])
def test_the_first_match_is_the_one_meant(lab, words, title):
    box = lab.window.finder.search()
    box.field.setText(words)
    assert title in box.found[0].title
    box.close()


def test_the_model_bar_never_contradicts_the_handouts_screen(lab):
    look_for(lab, "errors that cancel")  # a line through its two points would have R² 1
    assert "R²" not in lab.text(lab.window.model_bar)
    assert "given, not fitted" in lab.text(lab.window.model_bar)
    look_for(lab, "slope triangle")  # which is drawn on the best line
    assert "T = 21.623 − 15.526·H" in lab.text(lab.window.model_bar)


def test_the_search_reaches_examples_scenes_words_and_commands(lab):
    look_for(lab, "palmer penguins")
    assert "species" in lab.document.table.names
    look_for(lab, "scene outlier")
    assert "outlier" in lab.window.lessons.scene.title
    look_for(lab, "epoch")
    assert "One pass through" in lab.window.menus.manual.browser.textCursor().selection().toPlainText()
    lab.window.menus.manual.close()
    look_for(lab, "back to my data")
    assert not lab.workspace.stepped_aside
    box = lab.window.finder.search()
    box.field.setText("zzzz qqq")
    assert (box.found, box.detail.text()) == ([], "Nothing was found. Try other words.")
    box.close()


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [
        ("Follow the course", lambda lab: lab.window.lessons.scene is not None),
        ("Type my numbers", lambda lab: not len(lab.document.table) and lab.view.grid.hasFocus()),
        ("Practise", lambda lab: lab.view.id == "exercises"),
        ("Close the welcome", lambda lab: len(lab.document.table) == 7),
    ],
)
def test_only_a_first_run_is_greeted(lab, choice, outcome):
    lab.window.greet_first_run()
    lab.settle()
    lab.press(choice)
    assert outcome(lab)
    lab.window.greet_first_run()
    lab.settle()
    assert not any(each.isVisible() for each in lab.window.findChildren(Greeting))


def test_terms_are_found_by_any_of_their_names_but_not_in_a_columns_name():
    text = "The weights diverged: cut the learning rate. Adjusted R² uses RSS, not “cost”; x is overfitted."
    assert [text[each.start : each.end] for each in mentions(text)] == [
        "weights", "diverged", "learning rate", "Adjusted R²", "RSS", "overfitted",
    ]  # fmt: skip
    assert all(mentions(entry.title)[0].entry == entry for entry in glossary())


def test_a_term_leads_to_its_entry_by_click_right_click_and_key(lab):
    sentence = lab.go("least_squares", "by-hand").sentence
    (box,) = [box for box, entry in sentence.term_boxes() if "SSE" in entry.names]
    QTest.mouseClick(sentence, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    card = lab.window.findChild(TermCard)
    assert "SE_line" in lab.text(card)
    card.close()
    lab.settle()
    at = lab.window.model_bar.score.mapTo(lab.window, QPoint(5, 5))
    QApplication.sendEvent(lab.window, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    card = lab.window.findChild(TermCard)
    assert "share of the target's variation" in lab.text(card)
    card.close()
    lab.window.menus.terms_requested.emit()
    box = lab.window.findChild(SearchBox)
    assert {"Residual", "R²", "Degree"} <= {place.title for place in box.found}
    box.close()


def test_the_edit_menu_cuts_copies_and_pastes(lab):
    (menu,) = [each for each in lab.window.findChildren(QMenu) if each.title() == "&Edit"]
    commands = {action.text().replace("&", "").split("\t")[0]: action for action in menu.actions()}
    lab.view.grid.go_to(0, 1)
    commands["Cut"].trigger()
    lab.settle()
    lab.view.grid.go_to(1, 1)
    commands["Paste"].trigger()
    lab.settle()
    assert [row[1] for row in lab.cells(lab.view.grid)[:2]] == ["", "7.33"]
    lab.go("least_squares", "by-hand")
    commands["Copy"].trigger()
    lab.settle()
    assert "x − x̄" in QApplication.clipboard().text()


def test_the_plus_adds_a_column_and_asks_its_name(lab):
    lab.press("Add a column")
    QTest.keyClicks(lab.window.focusWidget(), "wind")
    press_key(lab, KEY.Key_Return)
    assert list(lab.document.table.names) == ["H", "T", "wind"]


@pytest.mark.parametrize("presenting", [False, True])
def test_a_zoomed_plot_offers_a_way_back_and_esc_takes_it(lab, presenting):
    lab.window.presenter.set_presenting(presenting)
    lab.settle()
    plot = lab.view.plot
    whole, at = plot.view_frame, plot.pixel_of(0.7, 11)
    wheel = (QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, CTRL, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(plot.viewport(), QWheelEvent(at, QPointF(), *wheel))
    assert (plot.view_frame != whole, "Show all (Esc)" in lab.text()) == (True, True)
    press_key(lab, KEY.Key_Escape)
    assert (plot.view_frame.left, "Show all (Esc)" in lab.text()) == (whole.left, False)
    assert lab.window.menus.present.isChecked() == presenting


@pytest.mark.parametrize(
    ("tab", "view", "name"),
    [
        ("descent", "watch", "Learning rate"),
        ("regularization", "overfitting", "Degree"),
        ("least_squares", "predict", "H"),
    ],
)
def test_tab_reaches_the_main_control_first(lab, tab, view, name):
    lab.go(tab, view)
    press_key(lab, KEY.Key_Tab)
    assert lab.window.focusWidget().accessibleName().startswith(name)
    lab.window.tab_widget.tabBar().setFocus()
    press_key(lab, KEY.Key_Tab)
    assert lab.window.focusWidget().accessibleName().startswith(name)
    press_key(lab, KEY.Key_Backtab)
    assert lab.window.focusWidget() is lab.window.tab.switcher.buttons[view]


def test_the_manual_lists_a_students_pages_first():
    order = list(PAGES)
    assert max(map(order.index, ("start", "glossary", "practice"))) < order.index("teaching")
