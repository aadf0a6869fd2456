"""The built folder's notices leave nothing out."""

import os
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from resources.packaging.licences import write_notices


def needed_by(name):
    requirements = map(Requirement, metadata.requires(name) or [])
    names = {each.name for each in requirements if not each.marker or each.marker.evaluate({"extra": ""})}
    return names.union(*map(needed_by, names))


def test_every_dependency_and_python_itself_has_a_licence_text(tmp_path):
    packages = [metadata.distribution(name) for name in needed_by("regression-lab")]
    sources = {Path(package.files[0].locate()).resolve() for package in packages}
    write_notices({*sources, Path(os.__file__).resolve()}, [], tmp_path)
    for name in ("Python", "latex2mathml", *(package.name for package in packages)):
        assert any(
            "opyright" in path.read_text("utf-8", "replace") for path in (tmp_path / name).iterdir()
        ), name
        assert f"\n{name} " in "\n" + (tmp_path / "index.txt").read_text("utf-8")


def test_a_file_with_no_known_owner_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"(?s)No licence was found.*stranger\.dll"):
        write_notices({tmp_path / "stranger.dll"}, [], tmp_path / "notices")
