"""The Windows installer: an MSI of the portable folder, for all of a machine's users."""

import sys
import uuid
import warnings
from pathlib import Path

assert sys.platform == "win32"

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # a package of its own from 3.13
    import msilib
    from msilib import schema

NAME = "Regression Lab"
WINDOWED = f"{NAME}.exe"
# Never change it: it is how an installer finds the versions that it replaces.
_FAMILY = uuid.UUID("6f1d0c52-8b7e-4a39-9d64-2e5ac37b91f8")
_PROJECT = "RegressionLab.Project"

# Windows Installer's own numbers.
_64_BIT, _VITAL, _CLASSES_ROOT = 256, 512, 0
_ONLY_DETECT, _UP_TO_AND_INCLUDING = 2, 512

# The old version goes first, inside the transaction, so that a failed upgrade puts it back.
_ACTIONS = (
    *("FindRelatedProducts", "LaunchConditions", "ValidateProductID", "CostInitialize", "FileCost"),
    *("CostFinalize", "InstallValidate", "InstallInitialize", "RemoveExistingProducts", "ProcessComponents"),
    *("UnpublishFeatures", "RemoveRegistryValues", "RemoveShortcuts", "RemoveFiles", "RemoveFolders"),
    *("CreateFolders", "InstallFiles", "CreateShortcuts", "WriteRegistryValues", "RegisterUser"),
    *("RegisterProduct", "PublishFeatures", "PublishProduct", "InstallFinalize"),
)
_UNPACKING = (
    *("CostInitialize", "FileCost", "CostFinalize", "InstallValidate", "InstallInitialize"),
    *("InstallAdminPackage", "InstallFiles", "InstallFinalize"),
)

Rows = dict[str, list[tuple[object, ...]]]


def write_installer(folder: Path, icon: Path, version: str, path: Path) -> None:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    keys = {file: f"F{number}" for number, file in enumerate(files, 1)}
    database = msilib.init_database(str(path), schema, NAME, msilib.gen_uuid(), version, NAME)
    for rows in (_product(version, icon), _files(folder, keys), _entries(keys[folder / WINDOWED])):
        for table, values in rows.items():
            msilib.add_data(database, table, values)
    cabinet = msilib.CAB("files.cab")
    for file, key in keys.items():
        cabinet.append(str(file), file.name, key)
    cabinet.commit(database)
    database.Close()


def _guid(value: uuid.UUID) -> str:
    return f"{{{value}}}".upper()


def _product(version: str, icon: Path) -> Rows:
    family = _guid(_FAMILY)
    properties = {
        "UpgradeCode": family,
        "ALLUSERS": "1",
        "LIMITUI": "1",  # a progress bar, and no questions
        "ARPNOMODIFY": "1",
        "ARPPRODUCTICON": "app.ico",
        "REINSTALLMODE": "amus",  # or an upgrade skips the DLLs that the old version is about to remove
        "SecureCustomProperties": "INSTALLDIR;NEWER;OLDER",
    }
    return {
        "Property": list(properties.items()),
        "Icon": [("app.ico", msilib.Binary(str(icon)))],
        "Feature": [("All", None, NAME, None, 1, 1, "INSTALLDIR", 0)],
        "Upgrade": [
            (family, None, version, None, _UP_TO_AND_INCLUDING, None, "OLDER"),
            (family, version, None, None, _ONLY_DETECT, None, "NEWER"),
        ],
        "LaunchCondition": [("Installed OR NOT NEWER", f"A newer version of {NAME} is installed already.")],
        "InstallExecuteSequence": [(action, None, 100 * place) for place, action in enumerate(_ACTIONS, 1)],
        "AdminExecuteSequence": [(action, None, 100 * place) for place, action in enumerate(_UNPACKING, 1)],
    }


def _files(folder: Path, keys: dict[Path, str]) -> Rows:
    """Each file is a component of its own. A name is written as short|long, and its key is the short one."""
    inner = sorted(path for path in folder.rglob("*") if path.is_dir())
    places = {folder: "INSTALLDIR"} | {path: f"d{number}" for number, path in enumerate(inner, 1)}
    rows: Rows = {
        "Directory": [
            ("TARGETDIR", None, "SourceDir"),
            ("ProgramFiles64Folder", "TARGETDIR", "PFiles"),
            ("ProgramMenuFolder", "TARGETDIR", "Menu"),
            ("INSTALLDIR", "ProgramFiles64Folder", f"REGLAB|{NAME}"),
            *((places[path], places[path.parent], f"{places[path]}|{path.name}") for path in inner),
        ],
        "Component": [],
        "FeatureComponents": [],
        "File": [],
    }
    for order, (file, key) in enumerate(keys.items(), 1):
        code = _guid(uuid.uuid5(_FAMILY, file.relative_to(folder).as_posix()))
        rows["Component"].append((key, code, places[file.parent], _64_BIT, None, key))
        rows["FeatureComponents"].append(("All", key))
        rows["File"].append((key, key, f"{key}|{file.name}", file.stat().st_size, None, None, _VITAL, order))
    return rows


def _entries(program: str) -> Rows:
    """The Start menu's entry, and what a double click on a project does."""
    target = f"[INSTALLDIR]{WINDOWED}"
    classes = {
        ".reglab": _PROJECT,
        _PROJECT: f"{NAME} project",
        rf"{_PROJECT}\DefaultIcon": f'"{target}",0',
        rf"{_PROJECT}\shell\open\command": f'"{target}" "%1"',
    }
    about = "Linear regression with all the working shown"
    return {
        "Shortcut": [
            ("Start", "ProgramMenuFolder", f"REGLAB|{NAME}", program, target, None, about, *[None] * 5)
        ],
        "Registry": [
            (f"R{number}", _CLASSES_ROOT, key, None, value, program)
            for number, (key, value) in enumerate(classes.items())
        ],
    }
