"""Telling whether a project file still holds what it held."""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile, ZipFile


def fingerprint(path: Path) -> str | None:
    """None if there is no file. It follows the contents, so a copy or a backup tool does not change it."""
    try:
        status = path.stat()
        return _of_version(path, status.st_ino, status.st_size, status.st_mtime_ns)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, BadZipFile, ValueError, NotImplementedError):
        return "unreadable"


@lru_cache(maxsize=16)
def _of_version(path: Path, *version: int) -> str:
    """The archive's directory has a checksum of each member, so the data need not be read."""
    with ZipFile(path) as archive:
        return sha256(repr([(each.CRC, each.file_size) for each in archive.infolist()]).encode()).hexdigest()
