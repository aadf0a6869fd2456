import csv
import re
import shutil
import subprocess
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest
from python_calamine import CalamineWorkbook
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

import engine
from engine.data.splits import Split
from engine.document.examples import open_example
from engine.errors import DataError
from engine.export.predictions import write_table
from engine.export.workbook import write_workbook
from tests.awkward import AWKWARD, HOSTILE, document, noise
from tests.one_model import RandomCase


def csv_rows(source, tmp_path):
    missing = write_table(source, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file)), missing


def test_residuals_stay_on_their_own_rows(tmp_path):
    rows, _ = csv_rows(document({"x": range(1, 7), "y": [1, np.nan, 3, 10, 5, 6]}), tmp_path)
    assert rows[0] == ["row", "x", "y", "predicted y", "residual (y − predicted)", "used as"]
    assert [row[4] and round(float(row[4]), 3) for row in rows[1:]] == [
        -0.973,
        "",
        -1.135,
        4.784,
        -1.297,
        -1.378,
    ]
    assert [row[5] for row in rows[1:3]] == ["train", "left out"]


def test_test_and_excluded_rows_are_predicted_and_named(tmp_path):
    x, y = noise(20, 2)
    source = replace(document({"x": x, "y": y}), split=Split(0.25, 3))
    train, test = train_test_split(np.arange(20), test_size=0.25, random_state=3)
    source = source.with_table(source.table.with_excluded([train[0] + 1]))
    rows = csv_rows(source, tmp_path)[0][1:]
    expected = LinearRegression().fit(x[train[1:], None], y[train[1:]]).predict(x[:, None])
    assert [float(row[3]) for row in rows] == pytest.approx(expected)
    assert {index for index, row in enumerate(rows) if row[5] == "test"} == set(test)
    assert rows[train[0]][5] == "excluded"


def test_names_and_cells_stay_text_in_the_csv(tmp_path):
    source = document({"=1+1": [1, -2, np.nan, 5], "@note": HOSTILE, "row": [1, 2, 3, 4]}).with_model(
        features="=1+1"
    )
    bad = replace(source.table.columns[0], bad_cells={3: "=2+2"})
    rows, _ = csv_rows(source.with_table(source.table.with_columns(bad)), tmp_path)
    assert rows[0][:4] == ["row (2)", "'=1+1", "'@note", "row"]
    assert [row[1] for row in rows[1:]] == ["1", "-2", "'=2+2", "5"]
    assert [row[2] for row in rows[1:]] == ["'=1+1", *HOSTILE[1:]]


def test_a_table_with_no_fit_is_still_exported(tmp_path):
    rows, missing = csv_rows(AWKWARD["one column"](), tmp_path)
    assert rows == [["row", "y"], ["1", "1"], ["2", "2"], ["3", "3"]]
    assert "at least one feature" in missing


@pytest.mark.parametrize("source", [lambda: open_example("penguins"), AWKWARD["dates"]])
def test_the_csv_reads_back_as_the_same_table(source, tmp_path):
    write_table(source := source(), tmp_path / "out.csv")
    back = engine.read_table(tmp_path / "out.csv")
    for column in source.table.columns:
        assert (back.column(column.name).kind, back.column(column.name).levels) == (
            column.kind,
            column.levels,
        )
        np.testing.assert_array_equal(back.column(column.name).values, column.values)


def sheets_of(path):
    with CalamineWorkbook.from_path(path) as book:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        return {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}


def result(sheet, title):
    return next(row[row.index(title) + 2] for row in sheet[5:] if title in row)


def weights(sheets):
    return [row[1] for row in sheets["Weights"][5:]]


def test_the_workbook_shows_the_handouts_numbers(tmp_path):
    write_workbook(open_example("h-and-t"), tmp_path / "book.xlsx")
    sheets = sheets_of(tmp_path / "book.xlsx")
    assert list(sheets) == ["From deviations", "From means", "From sums", "Metrics"]
    assert [round(cell, 4) for cell in sheets["From deviations"][5][3:7]] == [
        0.1543,
        -2.8704,
        -0.4429,
        0.0238,
    ]
    for sheet in list(sheets.values())[:3]:
        assert [round(result(sheet, title), 3) for title in ("The slope", "The intercept")] == [
            -15.526,
            21.623,
        ]


def test_forms_that_a_spreadsheet_would_get_wrong_are_left_out(tmp_path):
    write_workbook(AWKWARD["large offset"](), tmp_path / "book.xlsx")
    assert list(sheets_of(tmp_path / "book.xlsx")) == ["From deviations", "Metrics"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: document({"x": noise(20_001, 1)[0], "y": np.arange(20_001)}), "up to 20,000 rows"),
        (lambda: document({"x": range(2011, 2021), "y": noise(10, 1)[0]}, degree=6), "powers cancel"),
        (lambda: open_example("genes"), "up to 250 terms"),
    ],
)
def test_a_workbook_that_would_not_work_is_refused(source, cause, tmp_path):
    with pytest.raises(DataError, match=cause):
        write_workbook(source(), tmp_path / "book.xlsx")


def test_lasso_weights_are_said_not_to_follow_the_data(tmp_path):
    write_workbook(AWKWARD["everything on"](), tmp_path / "book.xlsx")
    assert "do NOT follow the data" in sheets_of(tmp_path / "book.xlsx")["Weights"][1][0]


X, W, Y = noise(24, 3) + np.array([[0], [4], [0]])
KINDS = np.array([*HOSTILE[:3]] * 8)
COLUMNS = {HOSTILE[0]: X, "<r>a&b</r>": KINDS, "w": W, HOSTILE[2]: Y}
FEATURES = list(COLUMNS)[:2]
CHANGED = {
    "line": lambda: open_example("h-and-t"),
    "multiple": lambda: document(COLUMNS, degree=2).with_model(features=FEATURES),
    "origin": lambda: document({"x": X, "y": Y}, intercept=False),
    "ridge": lambda: document(COLUMNS, degree=2, penalty="ridge", alpha=3.0).with_model(features=FEATURES),
    "weighted ridge": lambda: CHANGED["ridge"]().with_model(row_weights="w"),
    "interaction": lambda: CHANGED["multiple"]().with_model(interactions=[tuple(FEATURES)]),
}
UNCHANGED = {name: make for name, make in AWKWARD.items() if name not in ("no rows", "one column")}
UNCHANGED |= {f"computed {seed}": RandomCase.of(seed).document for seed in (0, 1, 3, 4, 7)}


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """Workbooks as written, and as LibreOffice calculates them. In some, cell B6 becomes 0.5 first."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder, written = tmp_path_factory.mktemp("books"), {}
    for name, make in (CHANGED | UNCHANGED).items():
        write_workbook(make(), copy := folder / "written.xlsm")
        written[name] = sheets_of(copy)
        with ZipFile(copy) as source, ZipFile(folder / f"{name}.xlsx", "w") as target:
            for member in source.namelist():
                content = re.sub(rb"</f><v>[^<]*</v>", b"</f>", source.read(member))
                if name in CHANGED and member.endswith("sheet1.xml"):
                    content = re.sub(rb'(<c r="B6"[^>]*><v>)[^<]*', rb"\g<1>0.5", content)
                target.writestr(member, content)
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "xlsx", "--outdir", folder / "out", *folder.glob("*.xlsx")]
    subprocess.run(command, check=True, capture_output=True)
    return {name: (sheets, sheets_of(folder / "out" / f"{name}.xlsx")) for name, sheets in written.items()}


def test_every_sheet_of_the_line_follows_a_changed_cell(recalculated):
    x = np.array([[0.5, 0.85, 0.89, 0.56, 0.84, 0.69, 0.43]]).T
    y = np.array([7.33, 7.223, 8.44, 12.23, 8.34, 13.3, 14.54])
    peer, (*forms, metrics) = LinearRegression().fit(x, y), recalculated["line"][1].values()
    for sheet in forms:
        assert result(sheet, "The slope") == pytest.approx(peer.coef_[0])
        assert result(sheet, "The intercept") == pytest.approx(peer.intercept_)
    assert result(metrics, "R²") == pytest.approx(peer.score(x, y))
    assert result(metrics, "Mean absolute error") == pytest.approx(np.abs(y - peer.predict(x)).mean())


@pytest.mark.parametrize("name", list(CHANGED)[1:])
def test_the_weights_follow_a_changed_cell(recalculated, name):
    y, sheets = np.append(0.5, Y[1:]), recalculated[name][1]
    design = np.column_stack([X, X**2, *(level == KINDS for level in sorted(set(KINDS))[1:])])
    if name == "origin":
        peer = LinearRegression(fit_intercept=False).fit(design := X[:, None], y)
    elif name in ("multiple", "interaction"):
        design = np.hstack([design, X[:, None] * design[:, 2:]]) if name == "interaction" else design
        peer = LinearRegression().fit(design, y)
    else:
        row_weights = W / W.mean() if name == "weighted ridge" else None
        scales = StandardScaler().fit(design, sample_weight=row_weights).scale_
        peer = Ridge(3.0).fit(design / scales, y, row_weights)
        peer.coef_ /= scales
    assert weights(sheets) == pytest.approx([peer.intercept_] * (name != "origin") + peer.coef_.tolist())
    assert result(sheets["Metrics"], "R²") == pytest.approx(peer.score(design, y))


def test_names_and_cells_stay_text_in_the_workbook(recalculated):
    data = recalculated["multiple"][1]["Data"]
    assert [heading.strip() for heading in data[4][1:4]] == [HOSTILE[2], *FEATURES]
    assert [row[3] for row in data[5:8]] == HOSTILE[:3]


@pytest.mark.parametrize("name", UNCHANGED)
def test_the_formulas_give_the_values_that_were_written(recalculated, name):
    written, calculated = recalculated[name]
    size = np.abs(UNCHANGED[name]().fit().problem.y).max()
    for title, sheet in written.items():
        for row, again in zip(sheet, calculated[title], strict=True):
            near = [c if isinstance(c, str) else pytest.approx(c, rel=1e-5, abs=1e-6 * size) for c in row]
            assert again == near, title
