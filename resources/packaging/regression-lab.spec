# PyInstaller's recipe for the portable folder. Run it through bundle.py, which finishes the job.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent.parent
sys.path.insert(0, str(root))

shipped = [(str(root / "resources" / name), f"resources/{name}") for name in ("datasets", "lessons", "docs", "fonts", "icons")]
for package in ("ziamath", "ziafont", "latex2mathml", "chardet"):
    shipped += collect_data_files(package)

analysis = Analysis(
    [str(root / "main.py")],
    pathex=[str(root)],
    datas=shipped,
    # Tabs are imported by name, when first shown.
    hiddenimports=[*collect_submodules("gui"), *collect_submodules("chardet"), "ziamath.fonts", "ziafont.fonts"],
    excludes=[
        *("sklearn", "statsmodels", "mpmath", "pytest", "hypothesis", "mypy", "psutil", "setuptools"),
        *("tkinter", "matplotlib", "pygments", "rich", "pyqtgraph.opengl", "pyqtgraph.examples"),
        *("readline", "sqlite3", "ssl", "_ssl", "_hashlib", "threadpoolctl"),
        *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
    ],
)

# Qt plug-ins for desktops, networks and picture formats that the app does not use, and what they drag in.
unused = (
    *("translations", "platformthemes/libqgtk", "egldeviceintegrations", "plugins/generic", "plugins/tls"),
    *("networkinformation", "virtualkeyboard", "VirtualKeyboard", "libqvnc", "libqeglfs", "libqlinuxfb"),
    *("libqminimal", "libqvkkhr", "libqpdf", "Qt6EglFS", "Qt6EglFs", "Qt6Qml", "Qt6Quick", "Qt6Network"),
    *("libgtk", "libgdk", "libatk", "libatspi", "libcairo", "libpango", "libepoxy", "libpixman", "libgio"),
    *("libXcomposite", "libXdamage", "libXinerama", "libthai", "libdatrie", "libharfbuzz", "libgraphite", "libfribidi"),
)


def wanted(entries):
    # A FAT stick cannot hold a link, and each one here only doubles a library that its users already find.
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not any(part in Path(name).as_posix() for part in unused) and (kind != "SYMLINK" or sys.platform == "darwin")
    ]


program = EXE(PYZ(analysis.pure), analysis.scripts, name="regression-lab", exclude_binaries=True, upx=False)
COLLECT(program, wanted(analysis.binaries), wanted(analysis.datas), name="regression-lab", upx=False)
