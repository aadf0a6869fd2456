import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.data.cells import cell_texts, shown_value
from engine.data.editing import blank_table, delete_columns, delete_rows, insert_columns, insert_rows
from engine.data.entry import copy_clip, read_clip, type_into
from engine.data.formula import Formula
from engine.document.document import Document
from engine.document.editing import edited, pasted, renamed, with_point_added, with_point_moved
from engine.document.summary import describe_rows
from engine.errors import DataError
from engine.export.text import clip_as_text


def cells(table):
    return {column.name: cell_texts(table, column, slice(None)) for column in table.columns}


def typed(table, position, name, text):
    return type_into(table, np.array([position]), [name], text)


def paste(document, position, index, text):
    return pasted(document, position, index, read_clip(text))


@pytest.fixture
def table():
    return engine.Table.from_columns({"x": [1, 2, 3, 4, 5], "y": [2, 4, 6, 8, 10]})


@pytest.mark.parametrize(
    ("text", "value"), [("0,435", 0.435), (" −2.6 ", -2.6), ("1e3", 1000), ("9.7%", 9.7)]
)
def test_typed_numbers(table, text, value):
    assert typed(table, 1, "x", text).column("x").values[1] == value


def test_a_bad_cell_is_kept_and_counted_until_it_is_corrected(table):
    table = typed(table, 2, "x", "3O")
    assert table.column("x").kind == "number"
    assert cells(table)["x"] == ["1", "2", "3O", "4", "5"]
    assert describe_rows(Document.of(table)) == "4 of 5 rows: 1 with a bad cell"
    assert describe_rows(Document.of(typed(table, 2, "x", "3"))) == "5 of 5 rows"


def test_typing_under_the_last_row_adds_one_but_clearing_does_not(table):
    assert cells(typed(table, 5, "y", "12")) == {"x": [*"12345", ""], "y": [*"2468", "10", "12"]}
    assert typed(table, 5, "y", "") is table


@pytest.mark.parametrize(
    ("entries", "kind"),
    [(["a", "b", "3"], "text"), (["hours", "1", "2"], "number"), (["2024-03-01", "2024-03-02"], "date")],
)
def test_an_empty_column_takes_its_kind_from_what_is_typed(entries, kind):
    table = blank_table()
    for position, text in enumerate(entries):
        table = typed(table, position, "x", text)
    assert (table.column("x").kind, cells(table)["x"]) == (kind, entries)


def test_the_model_lets_go_of_a_target_that_became_text():
    table = typed(typed(blank_table(), 0, "y", "a"), 1, "y", "b")
    assert edited(Document.of(blank_table()), table).model.target == "x"


def test_rows_keep_their_numbers_exclusions_and_bad_cells(table):
    table = typed(table.with_excluded([4]), 4, "x", "five")
    table = insert_rows(delete_rows(table, [2]), 1, 2)
    assert table.row_numbers.tolist() == [1, 6, 7, 3, 4, 5]
    assert table.row_numbers[table.excluded].tolist() == [4]
    assert cells(table)["x"] == ["1", "", "", "3", "4", "five"]


def test_a_reused_row_number_starts_clean(table):
    table = insert_rows(delete_rows(typed(table, 4, "x", "five"), [5]), 4)
    assert (table.row_numbers[-1], cells(table)["x"][-1]) == (5, "")


def test_computed_columns_follow_edits_and_refuse_them(table):
    table, z = table.with_computed(Formula("standardized", ("x",)))
    table, squared = table.with_computed(Formula("power", (z,)))
    table = delete_rows(typed(table, 0, "x", "7"), [2, 3, 4])
    assert table.column(z).values.tolist() == [1, -1]
    assert table.column(squared).values.tolist() == [1, 1]
    with pytest.raises(DataError, match="computed from “x”"):
        typed(table, 0, z, "1")


def test_deleting_a_source_keeps_the_computed_values(table):
    table = delete_columns(table.with_computed(Formula("power", ("x",)))[0], ["x"])
    assert cells(typed(table, 0, "x²", "0"))["x²"] == ["0", "4", "9", "16", "25"]
    with pytest.raises(DataError, match="at least one column"):
        delete_columns(table, table.names)


def test_a_new_column_gets_a_free_name(table):
    table = delete_columns(insert_columns(table, 1), ["x"])
    assert insert_columns(table, 0).names == ["column 3 (2)", "column 3", "y"]


def test_the_model_formulas_and_baselines_follow_a_rename():
    columns = {"x": [1, 2, 3, 4, 5], "g": [*"ababa"], "w": [1, 2, 1, 2, 3], "y": [2, 5, 5, 9, 9]}
    table, log = engine.Table.from_columns(columns).with_computed(Formula("log", ("x",)))
    before = document = Document(
        table, engine.Model("y", [log, "g"], row_weights="w", baselines=[("g", "b")])
    )
    for old, new in {"x": "size", "g": " group ", "w": "weight", "y": "price"}.items():
        document = renamed(document, old, new)
    assert document.fit().term_names == ["log(size)", "group[a]"]
    assert (document.model.target, document.model.row_weights) == ("price", "weight")
    assert document.fit().weights.tolist() == before.fit().weights.tolist()
    assert typed(document.table, 1, "size", "1").column("log(size)").values[1] == 0
    for name, cause in (("price", "already a column"), (" ", "needs a name")):
        with pytest.raises(DataError, match=cause):
            renamed(document, "size", name)


def test_the_tabs_settings_follow_a_rename(table):
    document = Document.of(table)
    document = document.with_settings(
        replace(document.settings.least_squares, feature="x", values=(("x", "x"),))
    )
    settings = renamed(document, "x", "size").settings.least_squares
    assert (settings.feature, settings.values) == ("size", (("size", "x"),))


def test_a_table_cannot_be_grown_past_the_limits(table):
    with pytest.raises(DataError, match="too large"):
        insert_columns(table, 0, 4999)
    with pytest.raises(DataError, match="too large"):
        insert_rows(table, 0, 25_000_000)


def test_pasted_codes_stay_as_written_among_text():
    document = Document.of(engine.Table.from_columns({"code": ["a", "b"], "y": [1, 2]}))
    assert cells(paste(document, 2, 0, "007\t3\n1.50\t4\n")[0].table)["code"] == ["a", "b", "007", "1.50"]


def test_a_pasted_block_fills_the_grid_as_numbers(table):
    document, note = paste(Document.of(table), 4, 1, "−2.6\t7\n0.6\t8\n")
    assert cells(document.table) == {
        "x": [*"12345", ""],
        "y": [*"2468", "-2.6", "0.6"],
        "column 3": ["", "", "", "", "7", "8"],
    }
    assert not note


def test_a_table_pasted_into_a_blank_one_brings_its_names_and_gets_a_model():
    document, _ = paste(
        Document.of(blank_table()), 0, 0, "name\thours\tscore\nA\t1\t52\nB\t2\t55\nC\t3\t61\n"
    )
    assert document.table.names == ["name", "hours", "score"]
    assert document.fit().weights == pytest.approx([4.5])


def test_pasting_over_a_longer_table_says_that_old_rows_remain(table):
    document, note = paste(Document.of(table), 0, 0, "y\tsize\n1\t2\n3\t4\n")
    assert cells(document.table) == {"y": [*"13345"], "size": [*"2468", "10"]}
    assert "3 old rows" in note
    assert set(document.model.columns) == {"y", "size"}


def test_a_first_line_pasted_among_data_is_kept_unless_it_repeats_the_names(table):
    assert cells(paste(Document.of(table), 1, 0, "two\n7\n8\n")[0].table)["x"] == ["1", "two", "7", "8", "5"]
    assert cells(paste(Document.of(table), 5, 0, "x\ty\n6\t12\n7\t14\n")[0].table)["x"] == [*"1234567"]


def test_pasting_across_kinds_keeps_every_cell():
    table = engine.Table.from_columns({"x": [1, 2, 3], "g": ["b", "c", "b"]})
    swapped = copy_clip(table, np.arange(2), ["g", "x"], named=False)
    table = pasted(Document.of(table), 1, 0, swapped)[0].table
    assert cells(table) == {"x": ["1", "b", "c"], "g": ["b", "1", "2"]}
    assert [column.kind for column in table.columns] == ["number", "text"]


def test_pasting_passes_over_computed_columns(table):
    table, _ = table.with_computed(Formula("power", ("x",)))
    document, note = paste(Document.of(table), 5, 0, "6\t12\t0\n7\t14\t0\n")
    assert cells(document.table)["x²"][-2:] == ["36", "49"]
    assert "“x²”" in note


def test_copied_text_is_exact_and_inert():
    table = engine.Table.from_columns({"=n": [0.1 + 0.2, -1], "t": ["=1+1", "a\tb"]})
    text = clip_as_text(copy_clip(table, np.arange(2), table.names, named=True))
    assert text == "'=n\tt\n0.30000000000000004\t'=1+1\n-1\t\"a\tb\"\n"


@pytest.mark.parametrize(
    ("value", "text"),
    [(7.223, "7.223"), (-1e9 - 1, "−1000000001"), (1 / 3, "0.3333"), (1e-7 / 3, "3.333×10⁻⁸"), (np.nan, "")],
)
def test_shown_values(table, value, text):
    assert shown_value(table.column("x"), value) == text


def test_points_land_on_whole_days_and_leave_computed_axes_alone():
    days = np.array(["1970-01-02", "1970-01-05"], dtype="M8[D]")
    table, log = engine.Table.from_columns({"day": days, "y": [1, 2]}).with_computed(Formula("log", ("y",)))
    document = with_point_moved(Document.of(table), 1, {"day": 1.7, log: 5})
    document = with_point_added(document, {"day": 8.2, "y": 1})
    assert cells(document.table)["day"] == ["1970-01-03", "1970-01-05", "1970-01-09"]
    assert document.table.column(log).values[[0, 2]].tolist() == [0, 0]


def test_editing_a_cell_of_a_million_rows_copies_one_column():
    values = np.arange(1e6)
    document = Document.of(engine.Table.from_columns({f"c{index}": values for index in range(10)}))
    tracemalloc.start()
    after = edited(document, typed(document.table, 500_000, "c3", "1,5")).table
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [a.name for a, b in zip(after.columns, document.table.columns, strict=True) if a is not b] == [
        "c3"
    ]
    assert after.row_numbers is document.table.row_numbers
    assert after.column("c3").values[500_000] == 1.5
    assert peak < 1.25 * values.nbytes
