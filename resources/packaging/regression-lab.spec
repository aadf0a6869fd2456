# PyInstaller's recipe for the portable folder. Run it through bundle.py, which finishes the job.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent.parent
sys.path.insert(0, str(root))

from engine.version import __version__

NAME = "Regression Lab"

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
        # Pillow only writes GIFs.
        *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL.ImageQt"),
    ],
)

# Qt plug-ins for desktops, networks and picture formats that the app does not use, and what they drag in.
unused = (
    *("translations", "platformthemes/libqgtk", "egldeviceintegrations", "plugins/generic", "plugins/tls"),
    *("networkinformation", "virtualkeyboard", "VirtualKeyboard", "libqvnc", "libqeglfs", "libqlinuxfb"),
    *("libqminimal", "libqvkkhr", "libqpdf", "Qt6EglFS", "Qt6EglFs", "Qt6Qml", "Qt6Quick", "Qt6Network"),
    *("libgtk", "libgdk", "libatk", "libatspi", "libcairo", "libpango", "libepoxy", "libpixman", "libgio"),
    *("libXcomposite", "libXdamage", "libXinerama", "libthai", "libdatrie", "libharfbuzz", "libgraphite", "libfribidi"),
    # Windows: nothing is drawn with OpenGL, and the C runtime is part of Windows 10.
    *("opengl32sw", "qdirect2d", "qminimal", "ucrtbase", "api-ms-win-"),
)


def wanted(entries):
    # A FAT stick cannot hold a link, and each one here only doubles a library that its users already find.
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not any(part in Path(name).as_posix() for part in unused) and (kind != "SYMLINK" or sys.platform == "darwin")
    ]


def windows_version(name):
    """What Explorer shows under Properties, and the Task Manager as the program's name."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    words = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{name}.exe",
        "LegalCopyright": "MIT licence",
    }
    english = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english]), languages])


def program(name, console):
    looks = {}
    if sys.platform == "win32":
        looks = {"icon": str(root / "build" / "regression-lab.ico"), "version": windows_version(name)}
    return EXE(modules, analysis.scripts, name=name, console=console, exclude_binaries=True, upx=False, **looks)


modules = PYZ(analysis.pure)
# A Windows program either opens a console or cannot print to one, so there are two.
programs = [program("regression-lab", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program(NAME, console=False))
folder = COLLECT(*programs, wanted(analysis.binaries), wanted(analysis.datas), name="regression-lab", upx=False)

if sys.platform == "darwin":
    project = "org.regression-lab.project"
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(root / "build" / "regression-lab.icns"),
        bundle_identifier="org.regression-lab.app",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": "14.0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Owner", "LSItemContentTypes": [project]},
                {
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.comma-separated-values-text"],
                },
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": project,
                    "UTTypeDescription": f"{NAME} project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["reglab"]},
                }
            ],
        },
    )
