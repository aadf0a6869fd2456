import math

import pytest

import engine
from engine.data.reading import read_block, read_cell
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
        ("1, 2, 3", None, [[1], [2], [3]]),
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
