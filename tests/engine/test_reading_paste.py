import math

import pytest

import engine
from engine.data.entry import paste_clip, read_clip
from engine.data.reading import is_block, read_block, read_cell
from tests.engine.reading_help import contents, days


@pytest.mark.parametrize(
    ("text", "header", "columns"),
    [
        ("1\t−2.6\r\n2\t3.5\r\n", None, [[1, 2], [-2.6, 3.5]]),
        ("x\ty\n1\t2,5\n", ["x", "y"], [[1], [2.5]]),
        ("x,y\n1,2\n3,4", ["x", "y"], [[1, 3], [2, 4]]),
        ("1,2\n2,4\n3,6", None, [[1, 2, 3], [2, 4, 6]]),
        ("1 2\n3 4", None, [[1, 3], [2, 4]]),
        ("| x | y |\n|---|---|\n| 1 | 2 |", ["x", "y"], [[1], [2]]),
        ("7", None, [[7]]),
        ("1,5", None, [[1.5]]),
        ("word", None, [["word"]]),
        ("Room 1\nRoom 2", None, [["Room 1", "Room 2"]]),
        ("Smith, Jo\nDoe, Al", None, [["Smith, Jo", "Doe, Al"]]),
        ("25 Apr 2024", None, [days("2024-04-25")]),
        ("a\t1\t2", None, [["a"], [1], [2]]),
        ("1, 2, 3", None, [[1, 2, 3]]),
        ("1,5; 2,5; 4", None, [[1.5, 2.5, 4]]),
        ("12 15 19 22", None, [[12, 15, 19, 22]]),
        ("1\t2\t3", None, [[1], [2], [3]]),
        ("(43, 41), (44, 45)", None, [[43, 44], [41, 45]]),
        ("(43, 41)", None, [[43], [41]]),
        ("{(1,2),(2,−4.5),\n(3,7)}", None, [[1, 2, 3], [2, -4.5, 7]]),
        ("(x, y): (1, 2), (2, 4) and (3, 7).", ["x", "y"], [[1, 2, 3], [2, 4, 7]]),
        ("data = [[1, 2], [2, 4], [3, 7]]", None, [[1, 2, 3], [2, 4, 7]]),
        ("(1,5; 2)\n(2,5; 4)", None, [[1.5, 2.5], [2, 4]]),
        ("(2.6)\n(3.1)", None, [[-2.6, -3.1]]),
        ("x = [1, 2, 3]", ["x"], [[1, 2, 3]]),
        ("[1,2,3]", None, [[1, 2, 3]]),
        ("x = [1, 2, 3], y = [2, 4, 7]", ["x", "y"], [[1, 2, 3], [2, 4, 7]]),
        ("x <- c(1, 2,\n  3)\ny <- c(2, NA, 7)\n", ["x", "y"], [[1, 2, 3], [2, None, 7]]),
        ("h = np.array([1., 2.5])\nt = np.array([3, 4])", ["h", "t"], [[1, 2.5], [3, 4]]),
        ("Hours (x): 1, 2, 3\nScore (y): 2, 4", ["Hours (x)", "Score (y)"], [[1, 2, 3], [2, 4, None]]),
        ("x 1 2 3\ny 2 4 7", ["x", "y"], [[1, 2, 3], [2, 4, 7]]),
        (
            "Hours studied\t1\t2\t3\t4\r\nScore\t2\t4\t7\t9",
            ["Hours studied", "Score"],
            [[1, 2, 3, 4], [2, 4, 7, 9]],
        ),
        ("| x | 1 | 2 | 3 |\n|---|---|---|---|\n| y | 2 | 4 | 7 |", ["x", "y"], [[1, 2, 3], [2, 4, 7]]),
        ("1 2 3 4 5\n2 4 7 9 9", None, [[1, 2, 3, 4, 5], [2, 4, 7, 9, 9]]),
        ("Al\t1\t2\nBo\t3\t4", None, [["Al", "Bo"], [1, 3], [2, 4]]),
        ("7,33\n12,23\n14,54\n", None, [[7.33, 12.23, 14.54]]),
        ("1\n\n3\n", None, [[1, None, 3]]),
        ("\t2\n\t4", None, [[None, None], [2, 4]]),
        ("3O\n4\n5", None, [["!3O", 4, 5]]),
        ("a\tb\nc\td\nTotal\te", None, [["a", "c", "Total"], ["b", "d", "e"]]),
        ("1\t2\n2\t4\nTotal\t6", None, [[1, 2, "!Total"], [2, 4, 6]]),
    ],
)
def test_a_pasted_block_loses_nothing(text, header, columns):
    block = read_block(text)
    assert list(contents(block.table).values()) == columns
    assert (block.table.names if block.has_header else None) == header


def test_one_line_can_be_a_block():
    assert all(map(is_block, ["1, 2, 3", "(1, 2), (3, 4)", "x = [1, 2]"]))
    assert not any(
        map(is_block, ["1,5", "1,200,000", "1 200 000", "(1,200)", "Smith, Jo", "Apr 3, 2024", "Room 1"])
    )


def test_lines_that_match_the_table_stay_rows():
    table = engine.Table.from_columns({"name": ["Al"], "a": [1], "b": [2], "c": [3], "d": [4]})
    table, _ = paste_clip(table, 1, 0, read_clip("Bo\t5\t6\t7\t8\nCy\t9\t10\t11\t12"))
    assert (contents(table)["name"], contents(table)["d"]) == (["Al", "Bo", "Cy"], [4, 8, 12])


def test_a_guess_in_a_pasted_block_is_owned_up_to():
    assert "3 April 2024" in read_block("03/04/2024\t1").doubt
    assert not read_block("25/04/2024\t1").doubt


@pytest.mark.parametrize("text", ["", '"', '"open\t1\nb\t2'])
def test_text_that_cannot_be_pasted(text):
    with pytest.raises(engine.DataError, match="could not be pasted"):
        read_block(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2,5", 2.5),
        ("1,200", 1.2),
        ("1.200", 1.2),
        ("$1,200", 1200),
        ("1,200.5", 1200.5),
        ("1.200,5 €", 1200.5),
        (" −2.6 ", -2.6),
        ("9.7%", 9.7),
        ("3O", None),
        ("3 m", None),
        ("1e999", None),
        ("2024-04-03", None),
    ],
)
def test_a_typed_number(text, value):
    assert read_cell(text, "number") == value


def test_a_typed_date():
    assert [("days", read_cell("25/04/2024", "date"))] == days("2024-04-25")
    assert read_cell("03/04/2024", "date") is None
    assert read_cell("12", "date") is None


@pytest.mark.parametrize("kind", ["number", "date"])
def test_a_typed_missing_mark(kind):
    assert math.isnan(read_cell("NA", kind))
