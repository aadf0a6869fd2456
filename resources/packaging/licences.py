"""The notices of a built folder. Every file in it must have an owner, and every owner a licence."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import resources

_KEPT = resources.FOLDER / "packaging" / "notices"
_QT = ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt")
# What a wheel leaves out, of its own licence or of what it carries.
_WHEELS_LACK = {
    "pyside6-essentials": _QT,
    "shiboken6": _QT,
    "latex2mathml": ("latex2mathml.txt",),
    "ziamath": ("STIX-Two-Math.txt",),
}
# Libraries that arrive inside other packages, by the start of their files' names.
_CARRIED = {
    "ICU": ("libicu", "ICU.txt"),
    "Microsoft Visual C++ runtime": ("vcruntime140|msvcp140", "Microsoft.txt"),
}


@dataclass(frozen=True)
class Owner:
    """A package, with the files that it installed and its licence texts."""

    name: str
    about: str
    files: set[Path]
    texts: list[Path]


def write_notices(sources: set[Path], own: list[Path], notices: Path) -> None:
    """`sources` are the bundled files, where they came from. Those in an `own` folder are the project's."""
    foreign = {path for path in sources if not any(path.is_relative_to(folder) for folder in own)}
    owners = [
        *_wheels(),
        *_conda_packages(),
        *_debian_packages(foreign),
        *_carried(foreign),
        _python(foreign),
    ]
    owners = sorted(
        (owner for owner in owners if owner.files & foreign), key=lambda owner: owner.name.lower()
    )
    covered = {path for owner in owners if owner.texts for path in owner.files}
    if bare := sorted(foreign - covered):
        raise SystemExit(
            f"No licence was found for these files. Leave them out in the recipe, or add one to {_KEPT}:\n"
            + "\n".join(map(str, bare))
        )
    for owner in owners:
        (folder := notices / owner.name).mkdir(parents=True, exist_ok=True)
        for text in owner.texts:
            shutil.copyfile(text, _free_name(folder, text))
    shutil.copytree(resources.FOLDER / "datasets" / "notices", notices / "data")
    shutil.copyfile(resources.FOLDER / "fonts" / "LICENSE.txt", notices / "DejaVu-Sans.txt")
    shutil.copyfile(resources.FOLDER / "docs" / "credits.md", notices / "credits.md")
    index = "".join(f"{owner.name} {owner.about}\n" for owner in owners)
    (notices / "index.txt").write_text(index, encoding="utf-8")


def _free_name(folder: Path, text: Path) -> Path:
    """Named after as few of its folders as tell it apart, since Windows limits a path's length."""
    names = (folder / "-".join(text.parts[-count:]) for count in range(1, len(text.parts)))
    return next(name for name in names if not name.exists())


def _wheels() -> Iterator[Owner]:
    for package in metadata.distributions():
        files = {Path(str(file.locate())).resolve() for file in package.files or []}
        texts = [
            path
            for path in sorted(files)
            if (re.search("LICEN[CS]E|COPYING|NOTICE", path.name.upper()) or "licenses" in path.parts[-3:])
            and path.suffix not in (".py", ".pyc")
        ]
        texts += [_KEPT / name for name in _WHEELS_LACK.get(package.name.lower().replace("_", "-"), ())]
        if texts:  # the makers' own list of what is compiled in
            texts += [path for path in sorted(files) if path.name.endswith((".cdx.json", ".cyclonedx.json"))]
        about = package.metadata
        named = about.get_all("License-Expression") or about.get_all("License") or ["see its folder"]
        yield Owner(package.name, f"{package.version}: {named[0].splitlines()[0]}", files, texts)


def _conda_packages() -> Iterator[Owner]:
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] != "python":
            files = {Path(sys.base_prefix, name).resolve() for name in package["files"]}
            licences = Path(package["extracted_package_dir"], "info", "licenses")
            texts = sorted(path for path in licences.rglob("*") if path.is_file())
            yield Owner(package["name"], f"{package['version']}: {package.get('license')}", files, texts)


def _debian_packages(sources: set[Path]) -> Iterator[Owner]:
    if not shutil.which("dpkg"):
        return
    libraries = {
        path.name: path for path in sources if ".so" in path.name and "site-packages" not in path.parts
    }
    # By name, because dpkg may know /usr/lib as /lib.
    search = ["dpkg", "-S", *(f"*/{name}" for name in libraries)]
    owned: dict[str, set[Path]] = {}
    for line in subprocess.run(search, capture_output=True, text=True, check=False).stdout.splitlines():
        path = Path(line.rpartition(": ")[2]).resolve()
        owned.setdefault(line.partition(":")[0], set()).add(path)
    for name, files in owned.items():
        yield Owner(
            name, "(system): see its folder", files, list(Path("/usr/share/doc", name).glob("copyright"))
        )


def _carried(sources: set[Path]) -> Iterator[Owner]:
    for name, (start, text) in _CARRIED.items():
        files = {path for path in sources if re.match(start, path.name, re.IGNORECASE)}
        yield Owner(name, "(inside other packages): see its folder", files, [_KEPT / text])


def _python(sources: set[Path]) -> Owner:
    """On Windows and macOS its licence also covers the libraries that its own installer puts beside it."""
    base, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    # Elsewhere the prefix may be /usr, and conda keeps its other packages in Library.
    shared = sys.platform == "linux"
    files = {
        path
        for path in sources
        if not {"site-packages", "dist-packages"} & set(path.parts)
        and not path.is_relative_to(base / "Library")
        and (path.is_relative_to(library if shared else base) or path.name.startswith("libpython"))
    }
    texts = [*library.glob("LICENSE*.txt"), *base.glob("LICENSE*.txt")]
    return Owner("Python", f"{sys.version.split()[0]}: PSF-2.0", files, texts)
