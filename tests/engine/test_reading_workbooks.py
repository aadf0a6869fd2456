import datetime
from pathlib import Path

import pytest
import xlsxwriter

import engine
from engine.data.reading import Options, read_file
from tests.engine.reading_help import contents, days, saved, workbook

pytestmark = pytest.mark.filterwarnings("ignore::engine.errors.DataWarning")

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


def with_times(folder, form, seconds):
    with xlsxwriter.Workbook(path := folder / "times.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(1, 2, "took")
        sheet.write_column(2, 2, [each / 86_400 for each in seconds], book.add_format({"num_format": form}))
    return path


@pytest.mark.parametrize(
    ("form", "seconds", "expected", "unit"),
    [
        ("mm:ss", [90, 3900, -30], [1.5, 65, -0.5], "minutes"),
        ("mm:ss.0", [60, 120], [1, 2], "minutes"),
        ("h:mm", [36_000, 129_600, -5400], [10, 36, -1.5], "hours"),
        ("[h]:mm:ss", [7200, -5400, 3.6e9], [2, -1.5, 1e6], "hours"),
    ],
)
def test_times_keep_their_size_and_name_their_unit(tmp_path, form, seconds, expected, unit):
    reading = read_file(with_times(tmp_path, form, seconds), Options())
    assert contents(reading.table) == {"took": expected}
    assert f"times in {unit}" in reading.summary


def test_a_time_too_large_to_be_one(tmp_path):
    with pytest.raises(engine.DataError, match="Format it as a number"):
        engine.read_table(with_times(tmp_path, "[h]:mm", [1, 1e17]))


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_long_times_and_merged_cells_in_other_formats(suffix):
    table = engine.read_table(Path(__file__).parent / "files" / f"shifts.{suffix}")
    assert contents(table) == {"team": ["A", "A", "B"], "took": [10, 36, 25.5], "lap": [1.5, 2, 2.25]}


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_password_is_named(suffix):
    with pytest.raises(engine.DataError, match="protected by a password"):
        engine.read_table(Path(__file__).parent / "files" / f"locked.{suffix}")


def test_merged_cells_fill_their_column_and_hidden_rows_are_read(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "merged.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 1, ["dose", "y"])
        sheet.merge_range(1, 1, 2, 1, 5)
        sheet.write(3, 1, 10)
        sheet.write_column(1, 2, [2, 4, 9])
        sheet.set_row(2, options={"hidden": True})
    assert contents(engine.read_table(path)) == {"dose": [5, 5, 10], "y": [2, 4, 9]}


def test_formulas_with_no_result_are_named(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "unsaved.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        for row in (1, 2):
            sheet.write(row, 0, row)
            sheet.write_formula(row, 1, f"=2*A{row + 1}", None, "")
    assert "No result is saved for 2 formulas, starting at B2" in read_file(path, Options()).summary


def test_only_the_sheet_that_is_read_is_loaded(tmp_path):
    """Loading the other would break the limit on cells."""
    with xlsxwriter.Workbook(path := tmp_path / "stray.xlsx") as book:
        for _ in range(2):
            sheet = book.add_worksheet()
            sheet.write_column(0, 0, ["x", 1, 2])
        sheet.write(1_000_000, 4000, 1)
    reading = read_file(path, Options())
    assert (contents(reading.table), reading.data_sheets) == ({"x": [1, 2]}, ("Sheet1", "Sheet2"))


def test_a_second_table_on_a_sheet(tmp_path):
    path = workbook(tmp_path, A=[*XY, [], ["Rubber"], ["x", "y"], [5, 6], [7, 9]], B=XY)
    assert read_file(path, Options()).sheets == ("A", "A: Rubber", "B")
    assert contents(engine.read_table(path, sheet="A: Rubber")) == {"x": [5, 7], "y": [6, 9]}


def test_dates_stored_as_plain_numbers(tmp_path):
    path = workbook(tmp_path, A=[["Date", "y"], [202312, 1], [202401, 2]])
    assert contents(engine.read_table(path))["Date"] == days("2023-12-01", "2024-01-01")


def test_the_content_decides_and_not_the_suffix(tmp_path):
    text = saved(tmp_path, "x\ty\n1\t2\n2\t4").rename(tmp_path / "text.xls")
    book = workbook(tmp_path, A=XY).rename(tmp_path / "book.csv")
    assert (
        contents(engine.read_table(text)) == contents(engine.read_table(book)) == {"x": [1, 2], "y": [2, 4]}
    )
