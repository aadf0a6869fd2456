"""Windows' own refusals. Other systems imitate them, so that the wording is checked everywhere."""

import sys
from pathlib import Path

import pytest

from engine import files
from engine.errors import DataError


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(files, "_WINDOWS", True)


@pytest.mark.parametrize(
    "name", ["con.csv", "NUL", "Aux.old.xlsx", "com1.pdf", "lpt9 .reglab", "why?.csv", "at 9:30.csv"]
)
def test_a_name_that_windows_refuses_is_explained(tmp_path, name):
    with pytest.raises(DataError, match=r"^Windows .* under another name"):
        files.write_whole(tmp_path / name, b"new")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["control.csv", "com10.csv", "my con.csv", "null.csv"])
def test_a_name_that_only_looks_reserved_is_written(tmp_path, name):
    files.write_whole(tmp_path / name, b"new")
    assert (tmp_path / name).read_bytes() == b"new"


def test_a_file_that_another_program_holds_is_kept_and_the_message_says_to_close_it(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", held)
    (path := tmp_path / "marks.xlsx").write_bytes(b"old")
    with path.open("rb"), pytest.raises(DataError, match=r"marks\.xlsx.* Excel\. Close it there"):
        files.write_whole(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
