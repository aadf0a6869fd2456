"""A table that is written in any dialect reads back the same, whatever its size."""

import csv
import io
import os
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.data.reading import Options, read_file, text_file
from engine.data.reading.many import read_dates, read_numerals
from engine.progress import Cancelled, watching
from tests.engine.reading_help import contents, days, saved

WORDS = ["north", "São Paulo", "a, b", 'the "best"', "x; y", "two\nlines", "größer", "None"]
NAMES = ["x", "sale price", "größe", "mass (kg)", "a,b", "x2"]
CELLS = {
    "number": st.floats(-1e9, 1e9) | st.integers(-(10**7), 10**7).map(lambda cents: cents / 100),
    "date": st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    "text": st.sampled_from(WORDS),
}
STYLES = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t| "),
        "marks": st.sampled_from([".", ",", ".,", ",.", ",\u00a0", ".'"]),
        "dates": st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"]),
        "missing": st.sampled_from(["NA", "?", "#N/A", ""]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "end": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "above": st.sampled_from(["", "Results of the third lab\n\n", "# a comment\n"]),
        "below": st.sampled_from(["", "\n", "\nSource: our own measurements\n"]),
    }
)


@st.composite
def tables(draw):
    """The first column is a full one of numbers, and each other has a value in its first row."""
    count = draw(st.integers(3, 8))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True))
    columns = {names[0]: draw(st.lists(CELLS["number"], min_size=count, max_size=count))}
    for name in names[1:]:
        cell = CELLS[draw(st.sampled_from(list(CELLS)))]
        columns[name] = [
            draw(cell),
            *draw(st.lists(cell | st.none(), min_size=count - 1, max_size=count - 1)),
        ]
    return columns


def written(columns, style):
    def text(cell):
        if isinstance(cell, float):
            decimal, thousands = style["marks"][0], style["marks"][1:]
            return f"{cell:,}".translate({ord("."): decimal, ord(","): thousands})
        if isinstance(cell, date):
            return cell.strftime(style["dates"])
        return cell or style["missing"] or ("NA" if style["separator"] == " " else "")

    out = io.StringIO()
    writer = csv.writer(out, delimiter=style["separator"], quoting=style["quoting"], lineterminator="\n")
    writer.writerows([list(columns), *(map(text, row) for row in zip(*columns.values(), strict=True))])
    return (style["above"] + out.getvalue() + style["below"]).replace("\n", style["end"])


@settings(max_examples=250)
@given(columns=tables(), style=STYLES)
def test_what_is_written_is_read_back_or_asked_about(tmp_path_factory, columns, style):
    path = saved(tmp_path_factory.getbasetemp(), written(columns, style), style["encoding"])
    reading = read_file(path, Options())
    truth = {"decimal": style["marks"][0], "day_first": style["dates"].startswith("%d")}
    if reading.questions:
        reading = read_file(path, Options(**{each.option: truth[each.option] for each in reading.questions}))
    expected = {
        name: [days(cell)[0] if isinstance(cell, date) else cell for cell in cells]
        for name, cells in columns.items()
    }
    assert contents(reading.table) == expected
    assert not reading.questions


@pytest.fixture
def both_ways(tmp_path, monkeypatch):
    """Reads a text as a small file, and as a big one in many pieces. The two must agree."""

    def read(text, options=None):
        path = saved(tmp_path, text)
        small = read_file(path, options or Options())
        with monkeypatch.context() as patch:
            for name, value in {
                "BIG_FILE": 0,
                "_END_BYTES": 100,
                "_PIECE_BYTES": 1500,
                "_PIECE_ROWS": 1,
            }.items():
                patch.setattr(text_file, name, value)
            assert len(text_file.text_grid(text.encode(), Options()).middle) > 1
            big = read_file(path, options or Options())
        assert contents(big.table) == contents(small.table)
        assert np.array_equal(big.table.excluded, small.table.excluded)
        assert replace(big, table=None) == replace(small, table=None)
        return big

    return read


def long_text(odd_line, separator=",", cell="{}"):
    """Six hundred plain rows, with another at row 301."""
    lines = [f"{row}{separator}{cell.format(row % 7 + 1)}" for row in range(600)]
    return "\n".join(["Title", f"x{separator}y", *lines[:300], odd_line, *lines[300:], "The end."])


@pytest.mark.parametrize(
    ("line", "separator", "cell", "expected"),
    [
        ("1,3O", ",", "{}", "!3O"),
        ("1,inf", ",", "{}.5", "!inf"),
        ("1,True", ",", "{}", "!True"),
        ("1,NA", ",", "{}", None),
        ("NA,NA", ",", "{}", None),
        ("1", ",", "{}", None),
        ("1,5,", ",", "{}", 5),
        ("1,−2.5", ",", "{}", -2.5),
        ("1,0.1234567890123456789", ",", "{}", 0.1234567890123456789),
        ("1,123456789012345678901234567890", ",", "{}", 1.2345678901234568e29),
        ('1, "1,200.5"', ",", "{}", 1200.5),
        ("1\t2,5", "\t", "{}", 2.5),
        ("1;2.5", ";", "{}", 2.5),
        ("1;1.200", ";", "{},5", 1200),
        ("1\t1.000,5", "\t", "{}.000", 1000.5),
        ("1\t1,000.5", "\t", "{},000", 1000.5),
        ("1,25/04/2024", ",", "0{}/04/2024", *days("2024-04-25")),
        ("1,-", ",", "+", "-"),
        ("1,NA", ",", "group {}", None),
        ("1,007", ",", "group {}", "007"),
        ('1,"a\n' + "b,c\n" * 500 + 'd"', ",", "group {}", "a\n" + "b,c\n" * 500 + "d"),
        ("  1   2.5  ", " ", "{}", 2.5),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_evidence_deep_in_a_big_file_counts(both_ways, line, separator, cell, expected):
    reading = both_ways(long_text(line, separator, cell))
    assert contents(reading.table)["y"][300] == expected
    assert len(reading.table) == 601
    assert not reading.questions


@pytest.mark.parametrize("cell", ["{}", "group {}"])
@pytest.mark.parametrize("line", ["", " , ", "# note", "# 5,6", "x,y", "---,---"])
def test_a_line_that_is_not_data_is_left_out_of_a_big_file(both_ways, line, cell):
    assert [each.line for each in both_ways(long_text(line, ",", cell)).left_out] == [1, 303, 604]


@pytest.mark.parametrize(("line", "separator"), [("1,2,300", ","), ("7", " ")])
def test_a_row_of_the_wrong_length_is_excluded_from_a_big_file(both_ways, line, separator):
    assert np.flatnonzero(both_ways(long_text(line, separator)).table.excluded).tolist() == [300]


def test_a_doubt_deep_in_a_big_file_is_raised(both_ways):
    (question,) = both_ways(long_text("1\t1.200", "\t")).questions
    assert "“1.200” in row 301 of “y”" in question.text


def test_a_column_that_turns_to_text_keeps_its_spelling(both_ways):
    cells = ["01"] * 200 + ["word"] * 600 + ["02"] * 200
    assert contents(both_ways("x,y\n" + "".join(f"1,{cell}\n" for cell in cells)).table)["y"] == cells


def test_a_long_preamble_in_a_big_file(both_ways):
    assert both_ways("# about the data\n" * 200 + long_text("1,2")).table.names == ["x", "y"]


def test_many_lines_can_be_skipped_in_a_big_file(both_ways):
    text = "".join(f"{row},{date(2000, 1, 1) + timedelta(row)}\n" for row in range(900))
    table = both_ways(text, Options(skip_top=200, skip_bottom=200)).table
    assert table.columns[0].values.tolist() == list(range(200, 700))


def test_a_big_file_that_changes_meanwhile_is_refused(tmp_path):
    path = saved(tmp_path, "x,y\n" + "1.25,2.5\n" * 200_000)
    with watching(lambda _: os.utime(path, (0, 0))), pytest.raises(engine.DataError, match="It changed"):
        engine.read_table(path)


def test_a_late_accent_or_a_byte_order_mark_in_a_big_file(tmp_path):
    rows = "1,plain and rather long\n" * 100_000
    for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16"):
        table = engine.read_table(saved(tmp_path, f"x,g\n{rows}2,größer\n{rows[:24_000]}", encoding))
        assert table.names == ["x", "g"]
        assert table.column("g").levels == ("größer", "plain and rather long")


@pytest.mark.parametrize(
    "form", ["${:,.2f}", "{:.3f} kg", "{:.9f}", "{:.17g}", "{:e}", "{:012.1f}", "{:.0f} m2"]
)
def test_many_numerals_at_once_are_exact(form):
    random = np.random.default_rng(0)
    values = random.normal(size=2000) * 10.0 ** random.integers(-3, 9, 2000)
    texts = [form.format(value) for value in values]
    expected = [float(text.split()[0].replace(",", "").lstrip("$")) for text in texts]
    found = read_numerals([*texts, "0,435", "1,435", "1,43", "C123"], {})
    assert found[:-4, 0].tolist() == expected
    np.testing.assert_equal(found[-4:, :2], [[np.nan, 0.435], [1435, 1.435], [np.nan, 1.43], [np.nan] * 2])


@pytest.mark.parametrize(("last", "expected"), [("1970-01-02T06:00Z", 1.25), ("2023-02-30", np.nan)])
def test_many_dates_at_once(last, expected):
    texts = [f"{date(1970, 1, 1) + timedelta(day)} 12:00:00" for day in range(-500, 500)]
    np.testing.assert_equal(read_dates([*texts, last])[:, 0], [*np.arange(-499.5, 500), expected])


def test_a_long_column_of_distinct_cells(tmp_path):
    ids = [f"C{7 * row % 1500}" for row in range(1500)]
    lines = (f"{ids[row]},{date(1970, 1, 1) + timedelta(row):%d/%m/%Y}\n" for row in range(1500))
    table = engine.read_table(saved(tmp_path, "id,day\n" + "".join(lines)))
    assert contents(table) == {"id": ids, "day": [("days", row) for row in range(1500)]}
    assert table.column("id").levels == tuple(sorted(ids))


def test_a_really_big_file_is_exact_and_can_be_cancelled(tmp_path):
    values = np.random.default_rng(0).normal(size=(60_000, 2)) * [1e-7, 1e9]
    path = saved(tmp_path, "x,y\n" + "".join(f"{x!r},{y!r}\n" for x, y in values.tolist()))
    assert path.stat().st_size > text_file.BIG_FILE
    assert np.array_equal([column.values for column in engine.read_table(path).columns], values.T)

    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        engine.read_table(path)
