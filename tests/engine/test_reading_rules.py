"""The kinds of file that could be misread with nothing said."""

import json
import random
import warnings

import pytest

import engine
from engine.data.reading import Options, read_file
from engine.document.document import Document
from engine.errors import DataWarning
from engine.export.predictions import write_table
from tests.engine.reading_help import contents, days, saved

X, Y = [12, 15, 19, 24, 31], [140, 171, 198, 260, 305]
XY = {"x": X, "y": Y}
UNNAMED = {"Column 1": X, "Column 2": Y}


def lines(form):
    return "".join(
        form.format(x=x, y=y, n=n, g="ABCDE"[n - 1]) + "\n"
        for n, (x, y) in enumerate(zip(X, Y, strict=True), 1)
    )


ROWS, SPACED, NAMED = lines("{x},{y}"), lines("{x} {y}"), "g,x,y\n" + lines("{g},{x},{y}")


def read(folder, text, **options):
    return read_file(saved(folder, text), Options(**options))


def fitted(reading):
    return contents(reading.table.take(~reading.table.excluded))


TABLES = {
    "times with a zone": ("When,x,y\n" + lines("2023/05/1{n} 4:15:00 PM PDT,{x},{y}"), XY),
    "times and no header": (lines("day {n} at 9 30;{x};{y}"), {"Column 2": X, "Column 3": Y}),
    "spaces in names and labels": ("Plot no,x\n" + lines("Plot {n},{x}"), {"x": X}),
    "the same under a title": ("Our 2 plots\n\nPlot no;x\n" + lines("Plot {n} 0 1;{x}") + "By us", {"x": X}),
    "a list in a cell": ("x,tags\n" + lines("{x},1;2;3;4"), {"x": X}),
    "commas in names between gaps": (
        "L, m   T, s\n0,2   0,9\n0,4   1,3\n",
        {"L, m": [0.2, 0.4], "T, s": [0.9, 1.3]},
    ),
    "a letter in a column of its own": ("x sex\n" + lines("{x} f"), {"x": X, "sex": ["f"] * 5}),
    "wide gaps in the header": (
        "Birds\nBody mass   Wing length\n" + SPACED,
        {"Body mass": X, "Wing length": Y},
    ),
    "tabs in the header": ("Body mass\tWing length\n" + SPACED, {"Body mass": X, "Wing length": Y}),
    "wide gaps in a comment": ("# Body mass   Wing length\n" + SPACED, {"Body mass": X, "Wing length": Y}),
    "prose far above": ("# Field notes\n# taken by the second group\n#\n" + SPACED, UNNAMED),
    "plain prose far above": (
        "Field notes\nThese were taken in May.\nAsk us if you use them.\n\n" + SPACED,
        UNNAMED,
    ),
    "prose with a comma": (
        "Taken by the first group; and then by us\nin May\nat noon\nby hand\n" + lines("{x};{y}"),
        UNNAMED,
    ),
    "names and units in comments": ("# about it\n# x y\n# (s) (m)\n#\n" + SPACED, XY),
    "a word in the first rows": (
        "1 5.5 late\n2 5.1 late\n3 5.0 7\n4 5.2 8\n5 5.9 9\n",
        {"Column 1": [1, 2, 3, 4, 5]},
    ),
    "notes beside the first row": ("x,y,,,\n12,140,a,b,c\n15,171,1,2,3\n19,198,,,\n24,260,,,\n31,305,,,", XY),
    "notes on ragged lines": ("x,y\n12,140,,room,21\n15,171\n19,198\n24,260\n31,305\n", XY),
    "units and then years": ("g,x,y\n,kg,cm\n,2021,2018-19\n" + lines("{g},{x},{y}"), XY),
    "years with their label": ("g,x,y\nYear,2021,2020\n" + lines("{g},{x},{y}"), XY),
    "years and no labels": ("x,y\n2019,2019\n" + ROWS, XY),
    "a first row like years": ("g,x\nA,2019\nB,12\nC,15\n", {"x": [2019, 12, 15]}),
    "a survey's questions": (
        "Start,Q1,Q2\nStart date,How old?,How tall?\n" + lines("{g},{x},{y}"),
        {"Q1": X, "Q2": Y},
    ),
    "a survey's codes": ("x,y\nQ1_1,Q1_2\n" + ROWS, XY),
    "a survey's kinds of answer": ("x,y\nResponse,Open-Ended Response\n" + ROWS, XY),
    "years with notes as names": ("g,2020 (est.),2021 (est.)\n" + lines("{g},{x},{y}"), {"2020 (est.)": X}),
    "races as names": ("5k,10k\n" + ROWS, {"5k": X, "10k": Y}),
    "tails in the first and last rows": (
        "x,y\n1.2k,3 p\n800,4\n900,5\n1 k,6 e",
        {"x": [1200, 800, 900, 1000]},
    ),
    "labels of sections": (
        "x,y\nNorth\n12,140\n15,171\n\nSouth\n19,198\n24,260\n",
        {"y": [None, 140, 171, None, 198, 260]},
    ),
    "a comment halfway": ("# x y\n12 140\n15 171\n\n# after lunch\n19 198\n24 260\n31 305\n", XY),
    "a logger's rows of units": ("g,x,y\nTS,m/s,%\n,Avg,Smp\n" + lines("{g},{x},{y}"), XY),
    "units of any kind": ("x,y\nmmol/L,µmol/min\n" + ROWS, XY),
    "settings before the data": ("Setting,Value\nRate,10\nGain,2\n\nx,y\n" + ROWS, XY),
}


@pytest.mark.parametrize("case", TABLES)
def test_the_separator_and_the_header_are_found(tmp_path, case):
    text, expected = TABLES[case]
    reading = read(tmp_path, text)
    assert {name: fitted(reading).get(name) for name in expected} == expected
    assert not reading.needs_preview


# Sums 101 and 1074, means 20.2 and 214.8, SDs 7.530 and 67.04, standard errors 3.367 and 29.98.
@pytest.mark.parametrize(
    "below",
    [
        "Yhteensä,101,1074",
        ",101,1074",
        "Keskiarvo,20.2,214.8",
        "Átlag,20.2,214.8\nSzórás,7.53,67.04",
        "Mean,20,215",
        "s,7.530,67.04",
        "±,3.37,29.98",
        "Min,12,140\nMax,31,305",
        "Pienin,12,140\nSuurin,31,305\nMediaani,19,198",
        "count,5,5\nmean,20.2,214.8\nstd,7.53,67.04\nmin,12,140\n25%,15,171\n50%,19,198\n75%,24,260\nmax,31,305",
        "Mean,20.2,214.8\nCV,0.37,0.31",
        "Total,,1074",
        "Total (all shops),130,1500",
        "\nKaikki,101,1074",
        "\nWhat,x,y\nMean,20.2,214.8\nSD,7.5,67.1",
        "slope,,8.9",
        "Class average,20,215",
        "Median,19,198",
        "Lukumäärä,5,5",
        "Union,101,1075",
    ],
)
def test_a_summary_row_is_never_fitted(tmp_path, below):
    reading = read(tmp_path, NAMED + below)
    assert fitted(reading) == {"g": list("ABCDE")} | XY
    assert not reading.needs_preview


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        ("x,y\n" + ROWS + "101,1074", [6]),
        ("x,y\n" + ROWS + "20.2,214.8\n7.53,67.04", [6, 7]),
        ("x,y\n" + ROWS + ",1074", [6]),
        ("g,x,y\nWorld,101,1074\n" + lines("{g},{x},{y}"), [1]),
        ("g,x,y,r\n" + lines("{g},{x},{y},1{n}.5") + "All,101,1074,10.6", [6]),
        ("g,y\na,12\nb,15\nSubtotal,27\nc,19\nd,24\nSubtotal,43\ne,3\nf,4\nSubtotal,7", [3, 6, 9]),
        (NAMED + "Total,20,250", []),
        (NAMED + "Max,22,230", []),
        (NAMED + "F,19,198", []),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n15,30", []),
    ],
)
def test_a_doubtful_row_stays_in_sight(tmp_path, text, excluded):
    table = read(tmp_path, text).table
    assert len(table) == text.strip().count("\n")
    assert table.row_numbers[table.excluded].tolist() == excluded


def test_a_total_under_many_rows(tmp_path):
    rows = [(at % 97, at * 7 % 89) for at in range(5000)]
    text = "x,y\n" + "".join(f"{x},{y}\n" for x, y in [*rows, map(sum, zip(*rows, strict=True))])
    assert read(tmp_path, text).table.excluded.nonzero()[0].tolist() == [5000]


def clean_table(chance):
    count, width = chance.choice([3, 4, 4, 5, 5, 6, 7, 8, 12, 30]), chance.randint(1, 4)
    low, high = chance.choice([(0, 1), (0, 3), (1, 5), (0, 9), (-5, 5), (1, 20), (40, 100), (0, 3000)])
    scale = chance.choice([1, 1, 1, 10, 0.1])
    rows = [[round(scale * chance.randint(low, high), 1) for _ in range(width)] for _ in range(count)]
    if chance.random() < 0.3:
        rows = [[row[0] * (at + 1) + chance.randint(0, 1) * at for at in range(width)] for row in rows]
    if chance.random() < 0.3:
        rows.sort()
    columns = dict(zip("xyzw", map(list, zip(*rows, strict=True)), strict=False))
    if chance.random() < 0.5:
        names = ["Ann", "Max", "Min", "All", "SD", "N", "Bo", *(f"P{at}" for at in range(count))]
        columns = {"name": chance.sample(names, count)} | columns
    return columns


@pytest.mark.parametrize(
    "rows",
    [
        "1823,3647,5471 120,240,360 1832,3664,5498 1893,3787,5681 1417,2834,4253",
        "10,21 30,61 40,80 50,101 20,41 10,20 40,81 30,60 10,21 20,40 30,61 50,101 40,81",
    ],
)
def test_columns_that_follow_each_other_are_one_piece_of_evidence(tmp_path, rows):
    header = ",".join("xyz"[: rows.split()[0].count(",") + 1])
    assert not read(tmp_path, "\n".join([header, *rows.split()])).table.excluded.any()


def test_no_row_of_a_clean_table_is_left_out_or_excluded(tmp_path):
    chance = random.Random(0)
    for _ in range(1000):
        columns, separator = clean_table(chance), chance.choice(",;\t")
        rows = [columns, *zip(*columns.values(), strict=True)]
        text = "".join(separator.join(map(str, row)) + "\n" for row in rows)
        reading = read(tmp_path, text)
        assert (fitted(reading), reading.left_out) == (columns, ()), text


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Steel\nx,y\n" + ROWS + "\nRubber\nx,y\n1,2\n3,5\n", ("Steel", "Rubber")),
        ("x,y\n" + ROWS + "Rubber\nx,y\n1,2\n3,5\n", ("Table 1", "Rubber")),
        ("Steel,\nx,y\n" + ROWS + ",\nRubber,\n,\nx,y\n1,2\n3,5\n", ("Steel", "Rubber")),
        ("Run 1\nx y\n" + SPACED + "\nRun 2\nx y\n1 2\n3 5\n", ("Run 1", "Run 2")),
        ("A\ng,2020,2021\n" + lines("{g},{x},{y}") + "\nB\ng,2020,2021\na,1,2\nb,3,5\n", ("A", "B")),
        ("# A\n# x y\n" + SPACED + "\n\n# B\n# x y\n1 2\n3 5\n", ("A", "B")),
        ("Steel\nx,y\n" + ROWS + "\nRubber\n1,2\n3,5\n", ("Steel", "Rubber")),
        ("x,y\n" + ROWS + ",\nRubber,\n1,2\n3,5\n", ("Table 1", "Rubber")),
        ("Run 1,\nx,y\n" + ROWS + "Run 2,\n1,2\n3,5\n", ("Run 1", "Run 2")),
        ("Class A\n" + NAMED + "\nClass B\nF,1,2\nG,3,5\n", ("Class A", "Class B")),
        ("x,y\n" + ROWS + "\nu,v\n1,2\n3,5\n", ("Table 1", "Table 2")),
        ("Steel\n" + lines("{x};{y}") + "\nRubber\n1;2\n3;5\n", ("Steel", "Rubber")),
    ],
)
def test_a_second_table_is_offered_like_a_sheet(tmp_path, text, titles):
    first = read(tmp_path, text)
    assert (first.sheets, first.needs_preview, list(fitted(first).values())[-2:]) == (titles, True, [X, Y])
    for sheet in (1, titles[1]):
        assert list(fitted(read(tmp_path, text, sheet=sheet)).values())[-2:] == [[1, 3], [2, 5]]


def test_a_longer_and_wider_second_table_does_not_hide_the_first(tmp_path):
    assert fitted(read(tmp_path, "A\nx,y\n" + ROWS + "\nB\nu,v,w\n" + "1,2,3\n" * 9)) == XY


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("v", ["950", "26.1k", "1.2M", "3 bn"], [950, 26_100, 1.2e6, 3e9]),
        ("v", ["$5m", "$800k", "$1.5B"], [5e6, 8e5, 1.5e9]),
        ("v", ["8500", "18.5K", "900"], [8500, 18_500, 900]),
        ("v", ["300 K", "310 K", "320"], [300, 310, 320]),
        ("v", ["5 m", "7 m"], [5, 7]),
        ("v", ["1h 04m", "58m", "2h", "1 hr 30 min"], [64, 58, 120, 90]),
        ("v", ["12 mins 30 secs", "45 secs", "1 day 2 hours"], [12.5, 0.75, 1560]),
        ("v", ["2 hours", "90 mins"], [120, 90]),
        ("v", ["7 hours", "6hrs", "5h", "8"], [7, 6, 5, 8]),
        ("v", ["7 / 10", "9.5 / 10", "[x]"], [7, 9.5, None]),
        ("v", ["120/80", "135/85"], ["120/80", "135/85"]),
        ("v", ["7.5", "7.9 p", "8.1 bep", "8 s", ":", ": c"], [7.5, 7.9, 8.1, 8, None, None]),
        ("v", ["3*", "4.5[1]", "12.5 ± 0.2", "10+", "6 or more"], [3, 4.5, 12.5, 10, 6]),
        ("v", ["1 - Never", "2 = Rarely", "5 (a great deal)"], [1, 2, 5]),
        ("v", ["1 year", "2 years", "3 years"], [1, 2, 3]),
        ("v", ["1 b", "1 c", "2 b"], ["1 b", "1 c", "2 b"]),
        ("v", ["52:45", "1:04:30", "5:30"], [52.75, 64.5, 5.5]),
        ("v", ["9:30", "10:15:00", "14:00"], [9.5, 10.25, 14]),
        ("v", ["01:30.0", "-0:15.0"], [1.5, -0.25]),
        ("Month", ["202311", "202401"], days("2023-11-01", "2024-01-01")),
        ("price", ["202311", "202401"], [202311, 202401]),
        ("v", ["2023:Q2", "2023:3", "4Q2023", "2024M1"], days("2023-04", "2023-07", "2023-10", "2024-01")),
        ("v", ["1990:01", "1990:12"], days("1990-01", "1990-12")),
        ("v", ["2024/03/10 6:00:00 PM GMT+6"], days("2024-03-10T12")),
        ("Date of birth", ["25/3/55", "14/7/68", "1/2/01"], days("1955-03-25", "1968-07-14", "2001-02-01")),
        ("v", ["25/3/62", "14/7/75"], days("1962-03-25", "1975-07-14")),
        ("due", ["25/3/25", "14/7/45"], days("2025-03-25", "2045-07-14")),
        ("v", ["0", "1-19", "20+"], ["0", "1-19", "20+"]),
        ("v", ["1.Never", "2", "3", "5 Always"], [1, 2, 3, 5]),
        ("v", ["1 star", "4.5 stars"], [1, 4.5]),
        ("v", ["12.5 (3.1)", "14.0p"], [12.5, 14]),
        ("v", ["12 High Street", "3 Mill Lane"], ["12 High Street", "3 Mill Lane"]),
        ("wind", ["045", "270"], [45, 270]),
    ],
)
def test_a_number_or_date_is_read_whole(tmp_path, name, cells, expected):
    text = f"g\t{name}\n" + "".join(f"a\t{cell}\n" for cell in cells)
    assert fitted(read(tmp_path, text))[name] == expected


def test_many_tails_at_once(tmp_path):
    text = "g,v\n" + "".join(f"a,{at}.5k\nb,{at}[{at % 9}]\n" for at in range(100, 400))
    assert fitted(read(tmp_path, text))["v"] == [v for at in range(100, 400) for v in (1000 * at + 500, at)]


@pytest.mark.parametrize("ids", [["00123", "04567", "12345"], [f"1234567890123456{at}" for at in (1, 3, 7)]])
def test_ids_come_out_as_they_went_in(tmp_path, ids):
    text = "who,x,y\n" + "".join(f"{each},{x},{y}\n" for each, x, y in zip(ids, X, Y, strict=False))
    write_table(Document.of(read(tmp_path, text).table), out := tmp_path / "out.csv")
    assert [line.split(",")[1] for line in out.read_text("utf-8").splitlines()[1:]] == ids


@pytest.mark.parametrize(
    "name", ["Muñoz", "Gómez", "año", "Größe", "élève", "m²", "°C", "Søren", "População", "£"]
)
def test_a_western_file_with_one_accent_stays_western(tmp_path, name):
    for rows in (ROWS, ROWS * 20):
        assert read_file(saved(tmp_path, f"x,{name}\n" + rows, "cp1252"), Options()).table.names == [
            "x",
            name,
        ]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Продажи", "cp1251"), ("身長と体重", "cp932"), ("房屋面积", "gb18030")]
)
def test_another_code_page_is_recognised_and_can_be_chosen(tmp_path, name, encoding):
    path = saved(tmp_path, f"x,{name}\n" + ROWS, encoding)
    assert fitted(read_file(path, Options())) == {"x": X, name: Y}
    assert fitted(read_file(path, Options(encoding=encoding))) == {"x": X, name: Y}


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        (NAMED + ",20,215", [5]),
        ("x,y\n" + ROWS + ",\n20,215", [5]),
        ("no,x,y\n" + lines("{n},{x},{y}") + ",20,215", [5]),
        ("g,x,y\nAverage,20.2,214.8\n" + lines("{g},{x},{y}"), [0]),
        (NAMED + "Mean,20.2,214.8\nRange,19,165\nMode,#N/A,#N/A", [5, 6, 7]),
        (NAMED + "Mean of 1,20.2,214.8\nF,50,400\nG,60,410\nH,70,450\nMean of 2,60,420", [5, 9]),
        (NAMED + "Mean,20.2,214.8\nF,50,400\nG,60,410\nH,70,450\nMean,60,420", [5, 9]),
        (NAMED + "Average,20,215\nF,50,400\nG,60,410\nH,70,450\nAverage,55,380", []),
        (NAMED + "Mean,20.2,214.8\nF,20,200\nG,21,210", [5]),
    ],
)
def test_a_mean_is_excluded_wherever_it_stands(tmp_path, text, excluded):
    assert read(tmp_path, text).table.excluded.nonzero()[0].tolist() == excluded


def test_a_rounded_mean_that_looks_like_any_other_row_is_pointed_out(tmp_path):
    reading = read(tmp_path, "x,y\n" + ROWS + "20,215")
    assert reading.cautions == ("Row 6 equals the mean of the rows above. Exclude it if it is not data.",)
    assert fitted(reading) == {"x": [*X, 20], "y": [*Y, 215]}


@pytest.mark.parametrize("word", ["absent,", "broken,", ",\nabsent,", "3O,"])
def test_a_word_among_the_rows_starts_no_table(tmp_path, word):
    assert len(read(tmp_path, f"x,y\n{ROWS}{word}\n{ROWS}").table) == 11


def test_a_gradebooks_full_marks_are_no_student(tmp_path):
    assert fitted(read(tmp_path, "g,x,y\n  Points Possible,40,400\n" + lines("{g},{x},{y}")))["y"] == Y


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x,y\n" + ROWS + "101,1074", "Row 6 is the sum of the others"),
        (NAMED + "Total,101,1074", "Left out 1 summary row"),
        ("x,y\n" + ROWS + "999,200", "999 in “x”"),
        ("x,y\n" + ROWS + "20,-99.99", "−99.99 in “y”"),
        ("x,y\n" + ROWS + "99,200", "99 in “x”"),
        ("x,y\n" + ROWS + "20,1.5k", "“1.5k” in “y” were read as 1500"),
        ("x,y\n1,52:45\n2,1:04:20", "times in minutes"),
        ("A\nx,y\n" + ROWS + "\nB\nx,y\n" + ROWS, "Read “A”, and not “B”"),
        ("d,y\n2024-11-03,1\n2024-12-03,2\n13/03/2024,4\n14/03/2024,9", "swapped day and month"),
        (
            "d\n" + "".join(f"2024-{d:02}-03\n" for d in range(8, 13)) + "2024-03-13\n2024-03-14\n2024-03-15",
            "swapped",
        ),
    ],
)
def test_a_script_is_told_what_was_guessed(tmp_path, text, said):
    with pytest.warns(DataWarning, match=said) as caught:
        table = engine.read_table(saved(tmp_path, text))
    assert caught[0].filename == __file__
    assert said in " ".join(table.cautions)


@pytest.mark.parametrize("text", [NAMED, "Title\nx,y\n" + ROWS, "mark\n71\n75\n78\n99", "t\n-9\n-2\n4\n7"])
def test_an_ordinary_file_gives_no_warning(tmp_path, text):
    assert engine.read_table(saved(tmp_path, text)).cautions == ()


@pytest.mark.parametrize(
    ("header", "form", "target", "feature"),
    [
        ('"Time, y (minutes)","Boxes, x"', "{y},{x}", "Time, y (minutes)", "Boxes, x"),
        ("Sales (Y),Ads (X),other", "{y},{x},{y}", "Sales (Y)", "Ads (X)"),
        ("Age (y),height", "{x},{y}", "height", "Age (y)"),
        ("t,d,error in d", "{x},{y},{y}", "d", "t"),
        ("t,d,± d", "{x},{y},{y}", "d", "t"),
        ("No.,d,t", "{n},{x},{n}0", "t", "d"),
        ("t,d,Trial", "{x},{y},{n}", "d", "t"),
        ("t,d,dd", "{x},{y},{y}", "d", "t"),
        (",t,d", "{n},{y},{n}5", "d", "t"),
        ("t,d,g", "{x},{y},9.81", "d", "t"),
        ("row,d,t,predicted d,residual (d − predicted)", "{n},{y},{x},{y},{x}", "d", "t"),
    ],
)
def test_the_first_model(tmp_path, header, form, target, feature):
    model = Document.of(read(tmp_path, f"{header}\n{lines(form)}").table).model
    assert (model.target, list(model.features)) == (target, [feature])


@pytest.mark.parametrize(
    ("name", "content", "program"),
    [
        ("a.sav", b"$FL2@(#) SPSS DATA FILE\0", "SPSS"),
        ("a.csv", b"<stata_dta><header>", "Stata"),
        ("a.dta", b"\x72\x02\x01\0\x03\0", "Stata"),
        ("a.RData", b"\x1f\x8b\x08\0\0\0", "R"),
        ("a.gdt", b'<?xml version="1.0"?>\n<!DOCTYPE gretldata SYSTEM "gretldata.dtd">', "gretl"),
    ],
)
def test_another_programs_file_is_named(tmp_path, name, content, program):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(engine.DataError, match=f"In {program}, .*(csv|CSV)"):
        engine.read_table(path)


def test_millions_of_empty_lines_count_for_nothing(tmp_path):
    reading = read(tmp_path, NAMED + ",,\r\n" * 2_000_000 + "By us,,\n")
    assert fitted(reading) == {"g": list("ABCDE")} | XY
    assert len(reading.left_out) == 1


def test_awkward_files(reference_data):
    folder = reference_data / "awkward"
    for entry in json.loads((folder / "index.json").read_text("utf-8")):
        with warnings.catch_warnings(record=True, action="always") as caught:
            table = engine.read_table(folder / entry["file"])
        if entry["needs"] == "names":
            assert table.names == entry["names"]
        elif entry["needs"] == "opens on":
            model = Document.of(table).model
            assert (model.target, model.features[0]) == (entry["target"], entry["feature"])
        else:
            y, x = (table.names[k] if isinstance(k, int) else k for k in (entry["target"], entry["feature"]))
            fit = engine.fit(table, engine.Model(y, [x]))
            right = (fit.n, fit.weights[0], fit.intercept) == pytest.approx(
                (entry["n"], entry["slope"], entry["intercept"])
            )
            warned = entry["needs"] == "right or warns" and any(
                f"“{x}”" in str(each.message) for each in caught
            )
            assert right or warned, entry["file"]
