"""Builds the portable folder, `dist/regression-lab`, with every third-party notice inside."""

import ast
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FOLDER = ROOT / "dist" / "regression-lab"
WORK = ROOT / "build"


def bundled_sources() -> set[Path]:
    """Where every module, library and data file in the folder came from."""
    listings = WORK / "regression-lab"
    modules = ast.literal_eval((listings / "PYZ-00.toc").read_text("utf-8"))[-1]
    files = ast.literal_eval((listings / "COLLECT-00.toc").read_text("utf-8"))[-1]
    return {Path(source).resolve() for _, source, _ in [*modules, *files] if source}


def copy_package_notices(sources: set[Path], notices: Path) -> list[str]:
    index = []
    for package in metadata.distributions():
        files = {Path(str(file.locate())).resolve(): file for file in package.files or []}
        if sources.isdisjoint(files):
            continue
        about = package.metadata
        named = about.get_all("License-Expression") or about.get_all("License") or ["see its folder"]
        licence = named[0].partition("\n")[0]
        index.append(f"{package.name} {package.version}: {licence}")
        for path, file in files.items():
            if (
                any(word in path.name.upper() for word in ("LICEN", "COPYING", "NOTICE"))
                and path.suffix != ".pyc"
            ):
                (notices / package.name).mkdir(exist_ok=True)
                shutil.copyfile(path, notices / package.name / "-".join(file.parts[1:]))
    return index


def copy_system_notices(sources: set[Path], notices: Path) -> list[str]:
    """The libraries that came from the build machine, where Debian's packaging can say whose they are."""
    if not shutil.which("dpkg"):
        return []
    patterns = [
        f"*/{path.name}" for path in sources if ".so" in path.name and "site-packages" not in path.parts
    ]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True, check=False).stdout
    names = sorted({line.split(":")[0] for line in owners.splitlines()})
    found = [name for name in names if Path("/usr/share/doc", name, "copyright").exists()]
    (notices / "system").mkdir()
    for name in found:
        shutil.copyfile(Path("/usr/share/doc", name, "copyright"), notices / "system" / f"{name}.txt")
    return [f"{name}: see system/{name}.txt" for name in found]


def main() -> None:
    command = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={FOLDER.parent}"]
    subprocess.run([sys.executable, *command, f"--workpath={WORK}", HERE / "regression-lab.spec"], check=True)
    notices, sources = FOLDER / "notices", bundled_sources()
    shutil.copytree(HERE / "notices", notices)
    shutil.copytree(ROOT / "resources" / "datasets" / "notices", notices / "data")
    shutil.copyfile(ROOT / "resources" / "docs" / "credits.md", notices / "credits.md")
    shutil.copyfile(ROOT / "LICENSE", FOLDER / "LICENSE.txt")
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):  # Unix, then Windows
        if (licence := Path(place, "LICENSE.txt")).exists():
            shutil.copyfile(licence, notices / "Python.txt")
    index = sorted(copy_package_notices(sources, notices), key=str.lower) + copy_system_notices(
        sources, notices
    )
    (notices / "index.txt").write_text("\n".join(index) + "\n", encoding="utf-8")
    size = sum(path.stat().st_size for path in FOLDER.rglob("*") if path.is_file())
    print(f"{FOLDER}: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
