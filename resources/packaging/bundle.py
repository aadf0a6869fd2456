"""Builds the portable folder, `dist/regression-lab`. Windows also gets its installer, and macOS an app."""

import ast
import io
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageReader

from engine.version import __version__
from resources.packaging.licences import write_notices

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FOLDER = ROOT / "dist" / "regression-lab"
WORK = ROOT / "build"
ICON = ROOT / "resources" / "icons" / "regression-lab.svg"
LARGEST = 350e6  # bytes; the manual promises it


def draw_icons() -> None:
    """Windows' and macOS's forms of the one icon, where the recipe looks for them."""
    reader, drawn = QImageReader(str(ICON)), QBuffer()
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(drawn, "PNG")  # type: ignore[call-overload]
    WORK.mkdir(exist_ok=True)
    with Image.open(io.BytesIO(drawn.data().data())) as picture:
        for suffix in ("ico", "icns"):
            picture.save(WORK / f"regression-lab.{suffix}")


def bundled_sources() -> set[Path]:
    """Where every module, library and data file in the folder came from."""
    listings = WORK / "regression-lab"
    modules = ast.literal_eval((listings / "PYZ-00.toc").read_text("utf-8"))[-1]
    files = ast.literal_eval((listings / "COLLECT-00.toc").read_text("utf-8"))[-1]
    # A package with no file of its own is listed as "-".
    entries = [entry for entry in (*modules, *files) if entry[1] not in ("", "-") and entry[2] != "SYMLINK"]
    programs = ast.literal_eval((listings / "PKG-00.toc").read_text("utf-8"))[2]  # PyInstaller's own part
    return {Path(source).resolve() for _, source, _ in (*entries, *programs) if source}


def finish_for_this_system() -> None:
    if sys.platform == "win32":
        from resources.packaging.installer import write_installer

        installer = FOLDER.with_name(f"regression-lab-{__version__}.msi")
        write_installer(FOLDER, WORK / "regression-lab.ico", __version__, installer)
        print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")
    elif sys.platform == "darwin":
        app = FOLDER.with_name("Regression Lab.app")
        shutil.copytree(FOLDER / "notices", app / "Contents" / "Resources" / "notices")
        shutil.copy(FOLDER / "LICENSE.txt", app / "Contents" / "Resources")
        subprocess.run(["codesign", "--force", "--sign", "-", app], check=True)  # the copies broke its seal
    else:
        shutil.copytree(HERE / "desktop", FOLDER / "desktop")
        shutil.copy(ICON, FOLDER / "desktop")


def main() -> None:
    draw_icons()
    command = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={FOLDER.parent}"]
    subprocess.run([sys.executable, *command, f"--workpath={WORK}", HERE / "regression-lab.spec"], check=True)
    own = [WORK, *(ROOT / name for name in ("engine", "gui", "resources", "main.py"))]
    write_notices(bundled_sources(), own, FOLDER / "notices")
    shutil.copyfile(ROOT / "LICENSE", FOLDER / "LICENSE.txt")
    finish_for_this_system()
    size = sum(path.lstat().st_size for path in FOLDER.rglob("*") if path.is_file())
    print(f"{FOLDER}: {size / 1e6:.0f} MB")
    if size >= LARGEST:
        print(f"That is more than the {LARGEST / 1e6:.0f} MB that the manual promises.", file=sys.stderr)


if __name__ == "__main__":
    main()
