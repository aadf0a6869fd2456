import random
import subprocess
import sys
import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import engine
from engine.data.cells import cell_texts
from engine.data.entry import type_into
from engine.document.document import Document
from engine.tabs.data import table as engine_table

KEY, CTRL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
LINE = {"x": [1, 2, 3], "y": [2, 4, 6]}


def keys(text):
    """Each key goes wherever the focus is by then, and no events are handled in between."""
    for key in text:
        special = {"\t": KEY.Key_Tab, "\n": KEY.Key_Return}.get(key)
        if special:
            QTest.keyClick(QApplication.focusWidget(), special)
        else:
            QTest.keyClicks(QApplication.focusWidget(), key)


def press(lab, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    lab.settle()


def at(lab, row, column):
    grid = lab.go("data", "table").grid
    grid.setFocus()
    grid.go_to(row, column)
    return grid


def cursor(grid):
    return grid.currentIndex().row(), grid.currentIndex().column()


def command(lab, name):
    lab.view.commands.actions[name].trigger()
    lab.settle()


def test_the_first_screen_loads_no_slow_library():
    script = (
        "import sys; from tests.lab import Lab; lab = Lab();"
        "assert lab.cells(lab.view.grid)[0] == ['0.89', '7.33'];"
        "slow = {'pandas', 'scipy', 'ziamath'} & set(sys.modules); lab.close(); assert not slow, slow"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_typing_a_table_from_nothing(lab):
    lab.press("Blank table")
    keys("1\t52\n2\t55\t3\t61\n4,0\t64\n5\t68\n")
    lab.settle()
    assert lab.cells(lab.view.grid) == [
        ["1", "52"],
        ["2", "55"],
        ["3", "61"],
        ["4", "64"],
        ["5", "68"],
        ["", ""],
    ]
    assert "y = 47.7 + 4.1·x" in lab.text()
    assert cursor(lab.view.grid) == (5, 0)


def test_doubtful_commas_are_named_and_mended_in_one_click(lab):
    lab.press("Blank table")
    keys("0,435\t1,200\n")
    lab.settle()
    assert "“1,200” was read as 1.2" in lab.text()
    keys("0,5\t1,350\n")
    lab.settle()
    lab.press("Make them thousands")
    keys("1,125\t2,400\n")
    lab.settle()
    assert [each.values.tolist() for each in lab.document.table.columns] == [
        [0.435, 0.5, 1.125],
        [1200, 1350, 2400],
    ]
    assert "was read as" not in lab.text()


def test_pairs_from_a_handout_fill_two_columns(lab):
    lab.press("Blank table")
    QApplication.clipboard().setText("(43, 41), (44, 45), (45, 49)")
    command(lab, "Paste")
    assert [column.values.tolist() for column in lab.document.table.columns] == [[43, 44, 45], [41, 45, 49]]


def test_a_lone_pasted_comma_is_asked_about_too(lab):
    lab.press("Blank table")
    QApplication.clipboard().setText("12,500\n")
    command(lab, "Paste")
    lab.press("Make it 12500")
    assert lab.document.table.column("x").values.tolist() == [12500]


def test_rows_of_a_large_table_move_off_the_window_thread(lab, monkeypatch):
    monkeypatch.setattr("gui.tabs.data.commands._MANY_CELLS", 1)
    lab.open(LINE)
    at(lab, 1, 0)
    command(lab, "Insert rows above")
    assert (lab.document.table.row_numbers.tolist(), lab.workspace.selection.tolist()) == ([1, 4, 2, 3], [4])
    command(lab, "Delete rows")
    assert lab.document.table.row_numbers.tolist() == [1, 2, 3]
    at(lab, 0, 0).selectColumn(1)
    command(lab, "Clear cells")
    assert lab.cells(lab.view.grid) == [["1", ""], ["2", ""], ["3", ""], ["", ""]]


def test_the_first_screen_opens_a_file(lab, monkeypatch, tmp_path):
    (path := tmp_path / "own.csv").write_text("a,b\n1,2\n2,5\n3,7\n")
    monkeypatch.setattr("gui.files.actions.ask_what_to_open", lambda *_: path)
    lab.press("Open a file…")
    assert lab.document.table.names == ["a", "b"]


def test_a_new_table_takes_the_keyboard(lab):
    lab.view.plot.setFocus()
    press(lab, KEY.Key_N, CTRL)
    keys("1\t2\n")
    assert lab.cells(lab.view.grid)[0] == ["1", "2"]


def test_editing_keys(lab):
    lab.open(LINE)
    grid = at(lab, 0, 0)
    keys("9")
    press(lab, KEY.Key_Escape)
    press(lab, KEY.Key_F2)
    press(lab, KEY.Key_End)
    press(lab, KEY.Key_Left)
    keys("2\n7")
    press(lab, KEY.Key_Right)
    press(lab, KEY.Key_Delete)
    assert lab.cells(grid)[:2] == [["21", "2"], ["7", ""]]
    assert "2 of 3 rows: 1 with a missing value" in lab.text()


def test_control_and_an_arrow_jump_to_the_edge(lab):
    grid = at(lab, 4, 0)
    press(lab, KEY.Key_Down, CTRL | SHIFT)
    press(lab, KEY.Key_Right, CTRL | SHIFT)
    assert (cursor(grid), lab.workspace.selection.tolist(), grid.chosen()[1]) == ((6, 1), [5, 6, 7], [0, 1])
    press(lab, KEY.Key_Home, CTRL)
    assert (cursor(grid), lab.workspace.selection.tolist()) == ((0, 0), [1])


def test_a_run_of_typing_keeps_its_full_stops_while_presenting(lab):
    lab.window.presenter.set_presenting(True)
    lab.window.activateWindow()
    grid = at(lab, 0, 0)
    keys("0.25\n.5\n")
    assert [row[0] for row in lab.cells(grid)[:2]] == ["0.25", "0.5"]


def test_tab_leaves_the_grid_at_its_end(lab):
    lab.open(LINE)
    grid = at(lab, 3, 1)
    press(lab, KEY.Key_Tab)
    assert not grid.hasFocus()


def test_a_bad_cell_is_marked_and_explained(lab):
    grid = at(lab, 2, 0)
    keys("3O\n")
    lab.settle()
    assert lab.cells(grid)[2][0] == "⚠ 3O"
    assert "“3O” in row 3 of “H” is not a number" in lab.text()


def test_a_block_pasted_into_an_open_cell_still_fills_the_grid(lab):
    lab.open(LINE)
    grid = at(lab, 3, 0)
    QApplication.clipboard().setText("4\t−2.6\n5\t0.6\n")
    press(lab, KEY.Key_F2)
    press(lab, KEY.Key_V, CTRL)
    assert lab.cells(grid)[3:] == [["4", "−2.6"], ["5", "0.6"], ["", ""]]


def test_copy_and_paste_round_trip(lab):
    table = engine.Table.from_columns(
        {"t": ["=1+1", "", "Total"], "x": [1 / 3, np.nan, 3], "y": [1, np.nan, 2]}
    )
    lab.open(Document.of(type_into(table, np.array([0]), ["y"], "-x")))
    grid = at(lab, 0, 0)
    for key in (KEY.Key_Down, KEY.Key_Down, KEY.Key_Right, KEY.Key_Right):
        press(lab, key, SHIFT)
    press(lab, KEY.Key_C, CTRL)
    assert QApplication.clipboard().text().startswith("'=1+1\t0.3333333333333333\t'-x\n")
    grid.go_to(3, 0)
    press(lab, KEY.Key_V, CTRL)
    for column in lab.document.table.columns:
        texts = cell_texts(lab.document.table, column, slice(None))
        assert texts[3:] == texts[:3]


def test_rows_are_inserted_excluded_and_deleted(lab):
    grid = at(lab, 1, 0)
    command(lab, "Exclude rows")
    assert "6 of 7 rows: 1 excluded" in lab.text()
    press(lab, KEY.Key_Equal, CTRL)
    grid.go_to(0, 0)
    press(lab, KEY.Key_Minus, CTRL)
    assert [grid.cells.headerData(row, Qt.Orientation.Vertical) for row in range(3)] == ["8", "✕ 2", "3"]
    grid.go_to(1, 0)
    command(lab, "Bring back rows")
    assert not lab.document.table.excluded.any()


def test_columns_are_renamed_inserted_and_deleted(lab):
    header = at(lab, 0, 1).horizontalHeader()
    QTest.mouseDClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
    keys("humidity\n")
    lab.settle()
    assert "T = 21.623 − 15.526·humidity" in lab.text()
    at(lab, 0, 1)
    command(lab, "Insert a column to the right")
    keys("wind\n5\n")
    at(lab, 0, 0)
    command(lab, "Delete columns")
    assert lab.document.table.names == ["T", "wind"]
    assert lab.cells(lab.view.grid)[0] == ["7.33", "5"]


def test_the_grid_and_the_plot_share_the_selection(lab):
    grid = at(lab, 3, 1)
    assert lab.workspace.selection.tolist() == [4]
    lab.click(lab.view.plot, 0.43, 14.54)
    assert (cursor(grid), np.flatnonzero(grid.cells.marked).tolist()) == ((6, 1), [6])


def test_points_are_added_dragged_and_removed(lab):
    plot, start = lab.view.plot, lab.document
    frame = plot.view_frame
    lab.click(plot, 0.6, 9)
    lab.drag(plot, (0.6, 9), (0.55, 9.5), (0.5, 10))
    assert [column.values[7] for column in lab.document.table.columns] == pytest.approx([0.5, 10], rel=0.003)
    assert plot.view_frame == frame
    plot.setFocus()
    press(lab, KEY.Key_Delete)
    assert len(lab.document.table) == 7
    for _ in range(3):
        lab.undo()
    assert lab.document is start
    lab.choose("A click", "remove")
    lab.click(plot, 0.43, 14.54)
    assert lab.document.table.row_numbers.tolist() == [1, 2, 3, 4, 5, 6]


def test_the_axes_follow_another_column_after_a_drag(lab):
    lab.open("exercise-1")
    lab.drag(lab.view.plot, (6.2, 26.3), (6, 28))
    lab.choose("Plot against", "year")
    assert 2010 < lab.view.plot.view_frame.left < 2011


def test_the_grid_takes_keys_while_the_fit_is_slow_and_after_it_is_cancelled(lab, monkeypatch):
    lab.open(LINE)
    grid, gate, real = at(lab, 0, 1), threading.Event(), engine_table.table_picture
    monkeypatch.setattr(engine_table, "table_picture", lambda *given: gate.wait(10) and real(*given))
    keys("5\n7\n1")
    assert lab.view.busy
    lab.view._cancel()
    gate.set()
    lab.settle()
    assert grid.isVisible()
    keys("1\n")
    lab.settle()
    assert lab.document.table.column("y").values.tolist() == [5, 7, 11]
    assert lab.view.plot.rows.y.tolist() == [5, 7, 11]


def test_a_half_typed_cell_does_not_land_in_other_data(lab):
    at(lab, 0, 0)
    keys("99")
    lab.open(LINE)
    keys("\n")
    assert lab.cells(lab.view.grid)[0] == ["1", "2"]


def test_generator_knobs_redraw_in_any_view_and_a_drag_is_one_step(lab):
    bar = lab.window.generator_bar
    assert not bar.isVisible()
    lab.view.generators.actions()[0].trigger()
    start = lab.document
    assert bar.isVisible()
    assert "true curve" in lab.text()
    lab.go("data", "columns")
    track = bar.knobs["noise"].track
    track.setSliderDown(True)
    for notch in (60, 30, 0):
        track.setValue(notch)
        lab.settle()
    track.setSliderDown(False)
    assert "y = 10 + 2·x" in lab.text()
    lab.undo()
    assert (lab.document, bar.knobs["noise"].value) == (start, 1)
    lab.press("New sample")
    assert lab.document.table.recipe.seed == bar.knobs["seed"].value == 1


def test_knobs_say_when_they_replace_edits(lab):
    lab.open("sine")
    at(lab, 0, 1)
    keys("5\n")
    for _ in range(2):
        lab.press("New sample")
    assert "without your edits" in lab.text()
    lab.press("Bring my edits back")
    assert lab.cells(lab.view.grid)[0] == ["0", "5"]


def test_computed_columns_kinds_and_baselines(lab):
    lab.open("auto")
    view = lab.go("data", "columns")
    lab.press("Add the column")
    lab.choose("Use as a feature", True)
    lab.choose("Column", "origin")
    lab.choose("holds", "text")
    lab.choose("Use as a feature", True)
    lab.choose("baseline", "3")
    assert lab.document.fit().term_names == ["horsepower", "log(horsepower)", "origin[1]", "origin[2]"]
    QTest.mouseClick(view.summaries.grid.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
    lab.choose("Compute", "product")
    lab.choose("with", "weight")
    lab.press("Add the column")
    assert lab.document.table.column("mpg × weight").values[0] == 18 * 3504


def test_a_cell_of_the_heat_map_shows_its_pair(lab):
    lab.open("anscombe")
    heat_map = lab.go("data", "correlations").heat_map
    cell = heat_map.cell_rect(0, heat_map.correlations.names.index("x2"))
    QTest.mouseClick(heat_map, Qt.MouseButton.LeftButton, pos=cell.center().toPoint())
    lab.settle()
    assert "r = 0.816 on 11 rows\nx2\ny1" in lab.text()
    lab.choose("Use as a feature", True)
    assert lab.document.model.features == ("x1", "x2")
    heat_map.setFocus()
    press(lab, KEY.Key_Left)
    assert lab.view.result.x.name == "x1"


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_is_undone_and_redone_exactly(lab, seed):
    choice = random.Random(seed).choice
    lab.open("sine" if seed % 2 else {"g": [*"abab"], "x": [1, 2, 3, 5], "y": [2, 4, 6, 7]}, degree=1)
    view, history = lab.view, lab.workspace.work.history

    def snapshot():
        table = lab.document.table
        columns = [(c.name, c.kind, c.formula, cell_texts(table, c, slice(None))) for c in table.columns]
        return (
            columns,
            table.row_numbers.tolist(),
            table.excluded.tolist(),
            lab.document.model,
            lab.cells(view.grid),
        )

    def paste():
        QApplication.clipboard().setText(choice(["1\t2\n3\t4\n", "p\tq\n1\tz\n2\tw\n", "8"]))
        view.commands.paste()

    def compute():
        lab.go("data", "columns").add_button.click()
        lab.go("data", "table")

    edits = [lambda: keys(choice(["1,5", "-3", "oops", "2024-05-06"]) + choice("\t\n"))] * 5
    edits += [action.trigger for action in view.commands.actions.values()]
    edits += [paste, paste, compute, lambda: view.plot.clicked.emit(0.5, 1.5)]
    edits += [lambda: lab.press("New sample")] * (seed % 2)
    seen = {len(history.done): snapshot()}
    for step in range(45):
        at(lab, choice(range(len(lab.document.table) + 1)), choice(range(len(lab.document.table.columns))))
        choice(edits)()
        lab.settle()
        seen[len(history.done)] = snapshot()
        if view.commands.name_field.isVisible():
            keys(f"name {step}\n")
            seen[len(history.done)] = snapshot()
    assert len(seen) > 20
    for index in [*sorted(seen, reverse=True), *sorted(seen)]:
        while len(history.done) != index:
            (lab.window.menus.undo if len(history.done) > index else lab.window.menus.redo).trigger()
        lab.go("data", "table")
        assert snapshot() == seen[index]
    lab.settle()


def test_a_dragged_point_leaves_a_ghost_of_the_old_line_and_shows_the_slope(lab):
    plot = lab.view.plot
    lab.mouse(plot, "press", 0.43, 14.54)
    for height in (13, 11):
        lab.mouse(plot, "move", 0.43, height)
        lab.settle()
        slope = np.polyfit(*(lab.document.table.column(name).values for name in "HT"), 1)[0]
        assert f"slope −15.526 → −{-slope:.3f}" in lab.text()
    lab.mouse(plot, "release", 0.43, 11)
    assert np.polyfit(plot.ghost.line.x, plot.ghost.line.y, 1) == pytest.approx([-15.526, 21.623], abs=1e-3)
    lab.window.model_bar.options.intercept.choose(False)
    lab.settle()
    assert ("→" in lab.text(), len(plot.ghost.line.x)) == (False, 0)
