"""A file that cannot be read gives a DataError that names it and the cause, and never anything else."""

import contextlib
import gzip
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.data import limits
from engine.data.reading import Options, read_block, read_file
from tests.engine.reading_help import saved, workbook

FILES = Path(__file__).parent / "files"


def refusal(path, **options):
    with pytest.raises(engine.DataError) as caught:
        engine.read_table(path, **options)
    assert f"“{path.name}”" in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b" \n\n,,\n", "no data"),
        (b"\xef\xbb\xbf", "no data"),
        (b"x,y\n", "no rows of data under “x y”"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "binary file"),
        (gzip.compress(str(list(range(200))).encode(), mtime=0), "binary file"),
        (b"<!DOCTYPE html><table><tr><td>1", "web page"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (b'x,y\n1,"a\n2,b\n', "quotation mark before “a” is never closed"),
        ("x,y\n1,2\n".encode("utf-16")[:-1], "cut off"),
        (b"PK\x03\x04 and no more", "damaged or cut off"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_the_cause_is_named(tmp_path, content, cause):
    (path := tmp_path / "bad.csv").write_bytes(content)
    assert cause in refusal(path)


def test_a_path_that_is_not_a_readable_file(tmp_path, monkeypatch):
    assert "no such file" in refusal(tmp_path / "gone.csv")
    assert "It is a folder" in refusal(tmp_path)
    path = saved(tmp_path, "x\n1")

    def forbid(_):
        raise PermissionError

    monkeypatch.setattr(Path, "read_bytes", forbid)
    assert "permission" in refusal(path)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_truncated_workbook(tmp_path, suffix, share):
    content = (FILES / f"lab.{suffix}").read_bytes()
    (path := tmp_path / f"cut.{suffix}").write_bytes(content[: int(share * len(content))])
    assert "damaged or cut off" in refusal(path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"decimal": ";"}, "decimal must be"),
        ({"separator": "::"}, "one character"),
        ({"encoding": "klingon"}, "no encoding called"),
        ({"encoding": "utf-8"}, "another encoding"),
        ({"header": 2}, "use skip_top"),
        ({"skip_top": -1}, "negative"),
        ({"skip_top": 9}, "No lines are left"),
        ({"kinds": {"z": "text"}}, "no column called “z”"),
    ],
)
def test_an_override_that_cannot_apply(tmp_path, options, cause):
    with pytest.raises(engine.DataError, match=cause):
        engine.read_table(saved(tmp_path, "é,y\n1,2", "cp1252"), **options)


def test_too_many_bytes(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    assert "It is 501 MB, and the limit is 500 MB" in refusal(path)


def test_too_many_bytes_when_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with zipfile.ZipFile(path := workbook(tmp_path, A=[[1]]), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filler", bytes(1_500_000))
    assert "2 MB when unpacked" in refusal(path)


def test_the_most_columns(tmp_path):
    def wide(count):
        return saved(tmp_path, ",".join(f"c{i}" for i in range(count)) + "\n" + ",".join("1" * count))

    assert len(engine.read_table(wide(limits.MAX_COLUMNS)).names) == 5000
    assert "limit of 5,000" in refusal(wide(limits.MAX_COLUMNS + 1))


@pytest.mark.parametrize("rows", [20_000, 1_000_000])
def test_too_many_cells(tmp_path, rows):
    path = saved(tmp_path, ",".join(f"c{i}" for i in range(4000)) + "\n" + "1,2\n" * rows)
    assert "the limit is 50,000,000 cells" in refusal(path)


@pytest.mark.parametrize("stray", ["value", None])
def test_a_far_cell_counts_only_if_it_holds_something(tmp_path, stray):
    with xlsxwriter.Workbook(path := tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["x", 1, 2])
        sheet.write(1_000_000, 4000, stray, book.add_format({"bold": True}))
    if stray:
        assert "the limit is 50,000,000 cells" in refusal(path)
    else:
        assert len(engine.read_table(path)) == 2


SCRAPS = [
    *',,;\t| "#-.%\n\n\n\r',
    "1",
    "2.5",
    "1,200",
    "x",
    "é",
    "NA",
    "Total",
    "03/04/2024",
    "10:30",
    "(m)",
    "# ",
]
OPTIONS = st.builds(
    Options,
    separator=st.sampled_from([None, None, ",", " ", "  ", ""]),
    header=st.sampled_from([None, None, True, False]),
    skip_top=st.sampled_from([None, None, 0, 1]),
    skip_bottom=st.sampled_from([None, None, 0, 1, 50]),
    row_names=st.sampled_from([None, None, True, False]),
)


@settings(max_examples=300)
@given(text=st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join), options=OPTIONS)
def test_any_text_gives_a_table_or_a_refusal(tmp_path_factory, text, options):
    with contextlib.suppress(engine.DataError):
        table = read_file(saved(tmp_path_factory.getbasetemp(), text), options).table
        assert len(table) > 0
        assert len(set(table.names)) == len(table.columns) > 0
    with contextlib.suppress(engine.DataError):
        block = read_block(text)
        assert len(block.cells) == len(block.table) > 0


def test_a_small_file_is_read_without_pandas(tmp_path):
    script = "import sys, engine; engine.read_table(sys.argv[1]); sys.exit('pandas' in sys.modules)"
    command = [sys.executable, "-c", script, saved(tmp_path, "x,y\n1,2")]
    assert subprocess.run(command, cwd=Path(engine.__file__).parents[1], check=False).returncode == 0
