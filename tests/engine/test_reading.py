"""Files as people save them. Each case is the file's text and the columns that its author meant."""

import json

import numpy as np
import pytest
from sklearn.datasets import load_diabetes

import engine
import resources
from engine.data.reading import Options, read_file
from tests.engine.reading_help import contents, days, saved

pytestmark = pytest.mark.filterwarnings("ignore::engine.errors.DataWarning")

XY = {"x": [1, 2, 3], "y": [2, 4, 7]}
UNNAMED = {"Column 1": [1, 2, 3], "Column 2": [2, 4, 7]}
ROWS = "1,2\n2,4\n3,7\n"

LAYOUTS = {
    "trailing separators": ("x,y,z\n1,2,9,\n2,4,7,\n3,7,8,", XY | {"z": [9, 7, 8]}),
    "title": ("Lab 3 readings\n\nH;T\n0,89;7,33\n0,56;12,23", {"H": [0.89, 0.56], "T": [7.33, 12.23]}),
    "title with a comma": ("Lab 3, Monday\nx,y\n" + ROWS, XY),
    "padded title": ("Lab 3,\n,\nx,y\n" + ROWS + ",\n,\n", XY),
    "title that is a date": ("2024-01-05\nx,y\n" + ROWS, XY),
    "title and no header": ("Lab three results\n1\t2\n2\t4\n3\t7", UNNAMED),
    "export details": ("Exported,2024-01-05\nSamples,3\nBy,me\n\nx,y\n" + ROWS, XY),
    "details like the data": (
        "Rows,2\n\nname,y\nAl,2\nBo,4\nCy,7",
        {"name": ["Al", "Bo", "Cy"], "y": [2, 4, 7]},
    ),
    "sep line": ("sep=;\nx;y\n1;2\n2;4\n3;7", XY),
    "comments": ('# a "note, of sorts\n# 5,6\nx,y\n1,2\n# halfway\n2,4\n3,7\n# end', XY),
    "other comments": ("; made by me, today\n// and, you\n;\n" + ROWS, UNNAMED),
    "names in single quotes": ("'x' 'y'\n1 2\n2 4\n3 7", XY),
    "header in a comment": ("# made by numpy\n# x y\n1 2\n2 4\n3 7", XY),
    "header in a comment, commas": ("# x,y\n" + ROWS, XY),
    "names with a hash": ("# of rooms,y\n" + ROWS, {"# of rooms": [1, 2, 3], "y": [2, 4, 7]}),
    "rank column": ("#,y\n" + ROWS, {"#": [1, 2, 3], "y": [2, 4, 7]}),
    "units": ("x,y\ncm,kg\n" + ROWS, XY),
    "units in brackets": ("Title\nx,y\n,(furlongs)\n" + ROWS, XY),
    "names like units": ("m,s\n" + ROWS, {"m": [1, 2, 3], "s": [2, 4, 7]}),
    "groups": ("A,,B,\nx,y,x,y\n1,2,3,4", {"A x": [1], "A y": [2], "B x": [3], "B y": [4]}),
    "groups over one number": ("Who,What\ng,y\na,2\nb,4", {"g": ["a", "b"], "y": [2, 4]}),
    "an empty first column": ("g\ty\n\t2\n\t4", {"g": [None, None], "y": [2, 4]}),
    "repeated header": ("x,y\n1,2\n\nx,y\n2,4\n3,7", XY),
    "double spacing": ("x,y\r\r\n1,2\r\r\n2,4\r\r\n3,7\r\r\n", XY),
    "old Mac line ends": ("x,y\r1,2\r2,4\r3,7", XY),
    "total": ("x,y\n" + ROWS + "Total,13", XY),
    "total labelled last": ("x,y,\n1,2,\n2,4,\n3,7,\n6,13,Total", XY),
    "a gap in whole numbers": ("x,y\n1,2\n,4\n3,7", {"x": [1, None, 3], "y": [2, 4, 7]}),
    "dates without marks": ("Date\n20240403\n20240404", {"Date": days("2024-04-03", "2024-04-04")}),
    "total under names": ("g,y\na,2\nb,4\nTOTAL,6\nMean,3", {"g": ["a", "b"], "y": [2, 4]}),
    "Max is a name": ("g,y\nAl,2\nMax,4", {"g": ["Al", "Max"], "y": [2, 4]}),
    "Total Recall is a film": ("g,y\nUp,2\nTotal Recall,4", {"g": ["Up", "Total Recall"], "y": [2, 4]}),
    "average is a grade": (
        "g,y\naverage,1\npoor,2\naverage,4",
        {"g": ["average", "poor", "average"], "y": [1, 2, 4]},
    ),
    "working below": ("x,y\n" + ROWS + "\nb1,2.5\nb0,-0.67\n", XY),
    "second table": ("x,y\n" + ROWS + "\nPart 2\nu,v\n7,8\n9,10\n", XY),
    "source": ("x,y\n" + ROWS + "Source: the lab, 2024", XY),
    "code fence": ("```csv\nx,y\n" + ROWS + "```\n", XY),
    "Markdown": ("| x | y |\n|---|--:|\n| 1 | 2 |\n| 2 | 4 |\n| 3 | 7 |", XY),
    "offset": (",,\n,x,y\n,1,2\n,2,4\n,3,7", XY),
    "no header": (ROWS, UNNAMED),
    "no header, a gap first": ("1,NA\n2,4\n3,7", {"Column 1": [1, 2, 3], "Column 2": [None, 4, 7]}),
    "no header, a typo first": ("1O,2\n2,4\n3,7", {"Column 1": ["!1O", 2, 3], "Column 2": [2, 4, 7]}),
    "words in the first row": ("x,y\nabc,2\n2,4\n3,7", {"x": ["!abc", 2, 3], "y": [2, 4, 7]}),
    "words in the last row": ("x,y\n1,2\n2,4\nabc,7", {"x": [1, 2, "!abc"], "y": [2, 4, 7]}),
    "a word for the only number": ("g,y\na,absent\nb,4\nc,7", {"g": ["a", "b", "c"], "y": ["!absent", 4, 7]}),
    "an empty column": ("g\ty\nA b\t\nC\t\n", {"g": ["A b", "C"], "y": [None, None]}),
    "dashes for units": ("x,y\n-,-\n" + ROWS, XY),
    "sparse first row": ("x,y,z\n1,,\n2,4,5\n3,7,6", {"x": [1, 2, 3], "y": [None, 4, 7], "z": [None, 5, 6]}),
    "years as names": (
        "land,2019,2020\nA,1.5,2\nB,3,4",
        {"land": ["A", "B"], "2019": [1.5, 3], "2020": [2, 4]},
    ),
    "doses as names": ("t,10,20\n1,5,6\n2,7,8", {"t": [1, 2], "10": [5, 7], "20": [6, 8]}),
    "names that start with digits": ("1st,2nd\n" + ROWS, {"1st": [1, 2, 3], "2nd": [2, 4, 7]}),
    "pandas' default names": (
        ",0,1\n0,.5,.1\n1,.6,.2\n2,.7,.3",
        {"Column 1": [0, 1, 2], "0": [0.5, 0.6, 0.7], "1": [0.1, 0.2, 0.3]},
    ),
    "repeated and empty names": (
        "x,x,,x (2)\n1,2,3,4",
        {"x": [1], "x (3)": [2], "Column 3": [3], "x (2)": [4]},
    ),
    "write.table": ('"x" "y"\n"1" 1 2\n"2" 2 4\n"3" 3 7', {"Column 1": [1, 2, 3]} | XY),
    "write.table, one column": ('"y"\n"a" 2\n"b" 4\n"c" 7', {"Column 1": ["a", "b", "c"], "y": [2, 4, 7]}),
    "write.table, unquoted": ("x\ty\na\t1\t2\nb\t2\t4\nc\t3\t7", {"Column 1": ["a", "b", "c"]} | XY),
    "quoted newlines": ('"a\nb",y\n"one\ntwo",2\nthree,4', {"a b": ["one\ntwo", "three"], "y": [2, 4]}),
    "inches": ("h,y\n5'11\",2\n6'0\",4", {"h": ["5'11\"", "6'0\""], "y": [2, 4]}),
    "each line in quotes": ('"x,y"\n"1,2"\n"2,4"\n"3,7"', XY),
    "short rows": ("x,y,note\n1,2\n2,4,late\n3,7\n", XY | {"note": [None, "late", None]}),
    "one column": ("sale price\n1\n2", {"sale price": [1, 2]}),
    "one column, decimal commas": ("x\n1,5\n2,25", {"x": [1.5, 2.25]}),
    "one column, spaced thousands": ("x\n1 200\n2 400", {"x": [1200, 2400]}),
    "one column of dates": ("day\n25 Apr 2024\n26 Apr 2024", {"day": days("2024-04-25", "2024-04-26")}),
    "one column of words": ("town\nNew York\nSan Jose\n7", {"town": ["New York", "San Jose", "7"]}),
    "only words": ("a,b\nc,d\ne,f", {"a": ["c", "e"], "b": ["d", "f"]}),
    "spaces in names": (
        'house size,sale price\n1," 1,200 "\n2," 2,400 "',
        {"house size": [1, 2], "sale price": [1200, 2400]},
    ),
    "aligned": (
        "house size   sale price\n   1     2\n   2     4",
        {"house size": [1, 2], "sale price": [2, 4]},
    ),
    "tabs and spaces": ("x \t y\n1\t\t2\n2 4\n3\t7", XY),
    "spaces, decimal commas": ("x y\n1,5 2,5\n3,5 4", {"x": [1.5, 3.5], "y": [2.5, 4]}),
    "space after the separator": ('x, g\n1, "a, b"\n2, c', {"x": [1, 2], "g": ["a, b", "c"]}),
    "semicolons in text": ("tags,y\na;b,2\nc;d,4", {"tags": ["a;b", "c;d"], "y": [2, 4]}),
    "SD is a state": ("g,x,y\nSC,1,2\nSD,2,", {"g": ["SC", "SD"], "x": [1, 2], "y": [2, None]}),
    "two names that start with Total": (
        "g,y\nKix,1\nTotal Bran,2\nTotal Oats,4",
        {"g": ["Kix", "Total Bran", "Total Oats"], "y": [1, 2, 4]},
    ),
    "an average that is not the mean": (
        "g,y\nGood,9\nPoor,1\nAverage,7",
        {"g": ["Good", "Poor", "Average"], "y": [9, 1, 7]},
    ),
    "an average that is the mean": ("g,y\na,9\nb,2\nAverage,5.5", {"g": ["a", "b"], "y": [9, 2]}),
    "Maximum is a grade": (
        "g,y\nLow,1\nMedium,2\nMaximum,9",
        {"g": ["Low", "Medium", "Maximum"], "y": [1, 2, 9]},
    ),
    "only summaries": ("g,y\nmean,2\nsd,1\nmax,4", {"g": ["mean", "sd", "max"], "y": [2, 1, 4]}),
    "m is a sex": ("g,y\nm,NA\nf,2\nm,3", {"g": ["m", "f", "m"], "y": [None, 2, 3]}),
    "a remark is no unit": ("g,y\na,(absent)\nb,2\nc,3", {"g": ["a", "b", "c"], "y": ["!(absent)", 2, 3]}),
    "distances as names": ("100m,200m\n" + ROWS, {"100m": [1, 2, 3], "200m": [2, 4, 7]}),
    "only the row names are numbers": (",g\n1,a\n2,b", {"Column 1": [1, 2], "g": ["a", "b"]}),
    "a label before the names": ("Data:   x   y\n   1   2\n   2   4\n   3   7", XY),
    "MATLAB's comments": ("% by me\n% x y\n1 2\n2 4\n3 7", XY),
    "units between spaces": ("x (cm) y\n1 2\n2 4\n3 7", {"x (cm)": [1, 2, 3], "y": [2, 4, 7]}),
    "two words between spaces": (
        "g x y\nOhio 1 2\nNew York 2 4\nUtah 3 7",
        {"g": ["Ohio", "New York", "Utah"]} | XY,
    ),
    "padding with NUL": (
        "name,score\nAlexandra\0,1\n" + "Alexandra,1\n" * 20,
        {"name": ["Alexandra"] * 21, "score": [1] * 21},
    ),
    "a single line": ("1,2", {"Column 1": [1], "Column 2": [2]}),
    "the end mark of DOS": ("x,y\n" + ROWS + "\x1a", XY),
    "declared missing": ("Missing: -999\nx,y\n1,-999.0\n2,4", {"x": [1, 2], "y": [None, 4]}),
}

COLUMNS = {
    "decimal commas like thousands": (["0,435", "1,435"], [0.435, 1.435]),
    "euros": (["1.000,50 €", "2.000,50 €"], [1000.5, 2000.5]),
    "dollars": (["$1,200", "-$5", "$-6", "($7.50)", "$ (8)"], [1200, -5, -6, -7.5, -8]),
    "percent": (["9.7%", "10 %"], [9.7, 10]),
    "no-break spaces": (["1\u00a0234,5", "12\u202f345"], [1234.5, 12345]),
    "apostrophes": (["1'234.5", "12’345"], [1234.5, 12345]),
    "lakhs": (["12,34,567", "1,000"], [1234567, 1000]),
    "negatives": (["(123)", "−2.6", "4-", "+5"], [-123, -2.6, -4, 5]),
    "powers": (["1e3", "2.5E-2", "3×10⁻²"], [1000, 0.025, 0.03]),
    "full-width digits": (["１２.５", "3"], [12.5, 3]),
    "missing marks": (["1", "NA", "?", "n/a", "#N/A", "-", "", "."], [1, *[None] * 7]),
    "a typo": (["1", "2", "3O", "4", "5"], [1, 2, "!3O", 4, 5]),
    "failures": (["#DIV/0!", "inf", "1e999", "2"], ["!#DIV/0!", "!inf", "!1e999", 2]),
    "broken groups": (["1,200.5", "1,20", "3.5", "10²"], [1200.5, "!1,20", 3.5, "!10²"]),
    "one unit": (["5 kg", "6kg", "7", "8 lb"], [5, 6, 7, "!8 lb"]),
    "two currencies": (["$5", "$6", "€7"], [5, 6, "!€7"]),
    "a stray unit": (["5", "6", "7 m"], [5, 6, "!7 m"]),
    "categories": (["None", "Na", "NA", "some"], ["None", "Na", None, "some"]),
    "plus and minus": (["+", "-", "NA"], ["+", "-", None]),
    "NA among codes": (["EU", "NA", "AS", ""], ["EU", "NA", "AS", None]),
    "firsts of months": (
        ["1/1/20", "4/1/20", "7/1/20", "10/1/20", "1/1/21"],
        days("2020-01-01", "2020-04-01", "2020-07-01", "2020-10-01", "2021-01-01"),
    ),
    "truth": (["TRUE", "FALSE"], ["TRUE", "FALSE"]),
    "accents, composed or not": (["é", "e\u0301"], ["é", "é"]),
    "times": (["10:30", "1:15 pm", "12:00 AM"], [10.5, 13.25, 0]),
    "minutes beside hours": (["1:30:00", "2:00:00", "59:30"], [90, 120, 59.5]),
    "day first": (["03/04/2024", "25/04/2024"], days("2024-04-03", "2024-04-25")),
    "month first": (["3/4/24", "4/25/99"], days("2024-03-04", "1999-04-25")),
    "dots": (["03.04.2024", "4.5.2024"], days("2024-04-03", "2024-05-04")),
    "month names": (
        ["3 Apr 2024", "April 3rd, 2024", "03-APR-24", "3. März 2024"],
        days(*["2024-04-03"] * 3, "2024-03-03"),
    ),
    "months and quarters": (
        ["2024-03", "Mar 2024", "2024 Q2"],
        days("2024-03-01", "2024-03-01", "2024-04-01"),
    ),
    "moments": (
        ["2024-04-03T12:00:00Z", "2024-04-03 14:00+02:00", "2024/4/3 6:00 PM"],
        days(*["2024-04-03T12"] * 2, "2024-04-03T18"),
    ),
    "a spreadsheet's months": (["Dec-99", "Jan-00"], days("1999-12-01", "2000-01-01")),
    "seasons": (["2010-11", "2011-12"], ["2010-11", "2011-12"]),
    "no such day": (["2024-02-28", "2024-02-30"], [*days("2024-02-28"), "!2024-02-30"]),
}

AMBIGUOUS = [
    (
        "d,y\n03/04/2024,1\n05/04/2024,2",
        "day_first",
        False,
        {"d": days("2024-03-04", "2024-05-04"), "y": [1, 2]},
    ),
    (
        "d\n13/04/2024\n04/14/2024\n03/04/2024",
        "day_first",
        True,
        {"d": [*days("2024-04-13"), "!04/14/2024", *days("2024-04-03")]},
    ),
    ("x\ty\n1\t1,200\n2\t2,400", "decimal", ".", {"x": [1, 2], "y": [1200, 2400]}),
    ("x;y\n1;1.200\n2;2.400", "decimal", ",", {"x": [1, 2], "y": [1200, 2400]}),
    ("y\n1.234\n2.345\n3,5", "decimal", ".", {"y": [1.234, 2.345, "!3,5"]}),
    ("x,y\n1,2,a\n2,4,b\n3,7,c", "row_names", False, XY | {"Column 3": ["a", "b", "c"]}),
    (
        "x,y\n1,5,2,5\n1,5,4,5",
        "header",
        True,
        {"x": [1, 1], "y": [5, 5], "Column 3": [2, 4], "Column 4": [5, 5]},
    ),
    ("x\ty\na\t1.200\nb\t3", "decimal", ",", {"x": ["a", "b"], "y": [1200, 3]}),
    ("Results\n" + ROWS, "separator", ",", UNNAMED),
    ("Our results\n5,2\n2,4\n9,7", "separator", ",", {"Column 1": [5, 2, 9], "Column 2": [2, 4, 7]}),
    (
        "g,y\nEU,1/7/2020\nNA,1/7/2021",
        "day_first",
        True,
        {"g": ["EU", None], "y": days("2020-07-01", "2021-07-01")},
    ),
    ("Lab\nx,1,2,3,4\ny,2,4,7,9", "transposed", True, {"x": [1, 2, 3, 4], "y": [2, 4, 7, 9]}),
    ("land,2015\nA,1.5\nB,2.5", "header", True, {"land": ["A", "B"], "2015": [1.5, 2.5]}),
]


@pytest.mark.parametrize("case", LAYOUTS)
def test_the_table_is_found(tmp_path, case):
    text, expected = LAYOUTS[case]
    table = engine.read_table(saved(tmp_path, text))
    assert contents(table) == expected
    assert not table.excluded.any()


@pytest.mark.parametrize("case", COLUMNS)
def test_a_column_is_understood(tmp_path, case):
    cells, expected = COLUMNS[case]
    text = "row\tx\n" + "".join(f"{row}\t{cell}\n" for row, cell in enumerate(cells))
    assert contents(engine.read_table(saved(tmp_path, text)))["x"] == expected


@pytest.mark.parametrize(("text", "option", "answer", "expected"), AMBIGUOUS)
def test_an_ambiguous_file_names_the_override_that_settles_it(tmp_path, text, option, answer, expected):
    path = saved(tmp_path, text)
    with pytest.raises(engine.DataError, match=f"{option}={answer!r}"):
        engine.read_table(path)
    assert contents(engine.read_table(path, **{option: answer})) == expected


def test_a_short_table_that_happens_to_add_up_reads_plainly(tmp_path):
    reading = read_file(saved(tmp_path, "x,y\n1,2\n2,4\n3,6\n6,12"), Options())
    assert reading.summary == "Read 4 rows and 2 columns."


def test_one_column_settles_another(tmp_path):
    table = engine.read_table(saved(tmp_path, "a\tb\tc\td\n0,5\t1.200\t25/04/2024\t03/04/2024"))
    assert contents(table) == {"a": [0.5], "b": [1200], "c": days("2024-04-25"), "d": days("2024-04-03")}


@pytest.mark.parametrize(
    ("text", "slope", "intercept"),
    [
        ("x;y\n0,435;1\n1,435;3\n2,435;5", 2, 0.13),
        ('house size,sale price\n1," 1,200 "\n2," 2,400 "\n3," 3,600 "', 1200, 0),
        ("x,y,z\n1,2,9,\n2,4,7,\n3,6,8,", 2, 0),
        ("m2;price\n1;1.000,50 €\n2;2.000,50 €\n3;3.000,50 €", 1000, 0.5),
        ("x,y\n1,2\n2,4\n3O,0\n4,8\n5,10", 2, 0),
    ],
)
def test_the_line_through_a_file(tmp_path, text, slope, intercept):
    table = engine.read_table(saved(tmp_path, text))
    fit = engine.fit(table, engine.Model(table.names[1], table.names[:1]))
    assert (fit.weights[0], fit.intercept) == pytest.approx((slope, intercept), abs=1e-9)


def test_what_is_left_out_is_listed_by_line(tmp_path):
    reading = read_file(saved(tmp_path, "Lab\n\nx;y\nm;s\n1;2,5\n\n# hm\n2;4\nTotal;6,5\nBy me"), Options())
    assert [(each.line, each.reason) for each in reading.left_out] == [
        (1, "title line"),
        (4, "row of units"),
        (6, "blank line"),
        (7, "comment"),
        (9, "summary row"),
        (10, "footer line"),
    ]
    assert reading.summary.startswith("Read 2 rows and 2 columns (separated by semicolons, decimal commas).")


@pytest.mark.parametrize(
    ("text", "excluded", "caution"),
    [
        ("x,y\n1,900\n2,1,200\n3,950\n", [2], "Row 2 has the wrong number of cells"),
        ("g,y\nKorea, South,1\nChad,2\nPeru,3", [1], "Row 1 has the wrong number of cells"),
        ("x y z\n1 2 3\n2   6\n3 6 9\n4 8 12", [2], "Row 2 has the wrong number of cells"),
        ("x,y,z\n1,20,3\n2,40,6\n3,6", [3], "may be cut off"),
        ("x,y\n1,2\n2,4\n3,7\n4,9\n10,22", [], "equals the sum"),
        ("g,y\na,2\nb,4\nc,7\n,13", [4], "is the sum of the others"),
        ("x,y\n1,2\n2,4\n3,7\n\n6,13", [4], "is the sum of the others"),
        ("g,y\na,1\nSubtotal,1\nb,5", [], "Row 2 looks like a total"),
        ("x,y\n1,5%\n2,0.06\n3,7%", [], "Only some cells of “y” have a % sign"),
        ('y,g\n1,"a\n2,b\n3,c"\n4,d', [], "stray quotation mark"),
        ("g,y\nmale,1\nMale,2", [], "“Male” and “male” count as two categories"),
        ("a,b\nc,d", [], "No column holds numbers"),
    ],
)
def test_a_doubtful_row_is_pointed_out(tmp_path, text, excluded, caution):
    reading = read_file(saved(tmp_path, text), Options())
    assert reading.table.row_numbers[reading.table.excluded].tolist() == excluded
    assert caution in reading.summary


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("x:y\n1:2\n2:4\n3:7", {"separator": ":"}, XY),
        ("1,5\n2,5", {"separator": ""}, {"Column 1": [1.5, 2.5]}),
        ("5,6\n" + ROWS, {"header": True}, {"5": [1, 2, 3], "6": [2, 4, 7]}),
        ("x,y\n1,2", {"header": False}, {"Column 1": ["!x", 1], "Column 2": ["!y", 2]}),
        ("u,v\n8,9\nx,y\n" + ROWS + "9,9", {"skip_top": 2, "skip_bottom": 1}, XY),
        ("g,y\na,2\nTotal,2", {"skip_bottom": 0}, {"g": ["a", "Total"], "y": [2, 2]}),
        ("g,y\nEU,1\nNA,2\nAS,3", {"missing": ["NA"]}, {"g": ["EU", None, "AS"], "y": [1, 2, 3]}),
        ("x,y\n-9,gone\n2,4", {"missing": [-9, "gone"]}, {"x": [None, 2], "y": [None, 4]}),
        (
            "x,y\n007,a\n8,b\n9,3",
            {"kinds": {"x": "text", "y": "number"}},
            {"x": ["007", "8", "9"], "y": ["!a", "!b", 3]},
        ),
    ],
)
def test_an_override_is_obeyed(tmp_path, text, options, expected):
    assert contents(engine.read_table(saved(tmp_path, text), **options)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(tmp_path, encoding):
    table = engine.read_table(saved(tmp_path, "größe;prix\n1;£2\n2;£4\n", encoding))
    assert contents(table) == {"größe": [1, 2], "prix": [2, 4]}
    assert table.title == "table.csv"


def test_an_encoding_can_be_named(tmp_path):
    assert engine.read_table(saved(tmp_path, "část\n1\n", "cp1250"), encoding="cp1250").names == ["část"]


def test_numbers_are_correctly_rounded():
    table = engine.read_table(resources.FOLDER / "datasets" / "diabetes_scaled.csv")
    assert np.array_equal(np.column_stack([c.values for c in table.columns[:10]]), load_diabetes().data)


def test_files_from_real_courses(reference_data):
    folder = reference_data / "as-saved"
    entries = json.loads((folder / "index.json").read_text("utf-8"))
    assert len(entries) == 13
    for entry in entries:
        table = engine.read_table(folder / entry["file"])
        y, x = (
            table.names[key] if isinstance(key, int) else key for key in (entry["target"], entry["feature"])
        )
        fit = engine.fit(table, engine.Model(y, [x]))
        expected = (entry["n"], entry["slope"], entry["intercept"])
        assert (fit.n, fit.weights[0], fit.intercept) == pytest.approx(expected, rel=1e-9), entry["file"]
