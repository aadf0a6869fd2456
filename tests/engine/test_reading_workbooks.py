import datetime
from pathlib import Path

import pytest
import xlsxwriter

import engine
from engine.data.reading import Options, read_file
from tests.engine.reading_help import contents, days, saved, workbook

XY = [["x", "y"], [1, 2], [2, 4]]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_each_format_gives_the_same_table(suffix):
    """The table starts at B4 of the second sheet, under a merged title and over a row of sums."""
    reading = read_file(Path(__file__).parent / "files" / f"lab.{suffix}", Options())
    assert contents(reading.table) == {
        "day": days("2024-04-03", "2024-04-04", "2024-04-05T12"),
        "share": [0.097, 0.25, 1.234],
        "mass": [1200, "!#DIV/0!", None],
        "soil": ["dry", "wet", "dry"],
        "2024": [1.5, 2.5, 3.5],
    }
    assert [(each.line, each.reason) for each in reading.left_out] == [(2, "title line"), (8, "summary row")]
    assert (reading.sheets, reading.data_sheets) == (("Notes", "Readings"), ("Readings",))
    assert not reading.needs_preview


def test_a_sheet_is_chosen_by_name_or_position(tmp_path):
    path = workbook(tmp_path, A=XY, B=[["u"], [7], [8]], Empty=[])
    assert engine.read_table(path).names == ["x", "y"]
    assert engine.read_table(path, sheet="B").names == engine.read_table(path, sheet=1).names == ["u"]
    assert read_file(path, Options()).needs_preview
    with pytest.raises(engine.DataError, match="Its sheets are “A”, “B” and “Empty”"):
        engine.read_table(path, sheet="C")
    with pytest.raises(engine.DataError, match="“Empty” is empty"):
        engine.read_table(path, sheet="Empty")


def test_numbers_stored_as_text_join_those_stored_as_numbers(tmp_path):
    path = workbook(tmp_path, A=[["x", "g"], [1.234, 7], ["2,5", "a"], [3, "b"], [4, True]])
    assert contents(engine.read_table(path)) == {"x": [1.234, 2.5, 3, 4], "g": ["7", "a", "b", "TRUE"]}


def test_working_beside_the_table_costs_no_row(tmp_path):
    path = workbook(
        tmp_path, A=[["x", "y"], [1, 2, None, "slope", 2.5], [2, 4, None, "intercept", -0.7], [3, 7]]
    )
    table = contents(engine.read_table(path))
    assert (table["x"], table["y"]) == ([1, 2, 3], [2, 4, 7])


def test_times_and_hidden_sheets(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "times.xlsx") as book:
        hidden, shown = book.add_worksheet(), book.add_worksheet()
        hidden.write_column(0, 0, [1, 2, 3])
        shown.activate()
        hidden.hide()
        shown.write_row(0, 0, ["start", "took"])
        shown.write_datetime(1, 0, datetime.time(10, 30), book.add_format({"num_format": "hh:mm"}))
        shown.write_number(1, 1, 1.5, book.add_format({"num_format": "[h]:mm:ss"}))
    assert contents(engine.read_table(path)) == {"start": [10.5], "took": [36]}


def test_the_content_decides_and_not_the_suffix(tmp_path):
    text = saved(tmp_path, "x\ty\n1\t2\n2\t4").rename(tmp_path / "text.xls")
    book = workbook(tmp_path, A=XY).rename(tmp_path / "book.csv")
    assert (
        contents(engine.read_table(text)) == contents(engine.read_table(book)) == {"x": [1, 2], "y": [2, 4]}
    )
