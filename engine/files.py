"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import re
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import DataError

_DRAFTS = f".{'[0-9a-f]' * 12}.part"
_ABANDONED = 600  # seconds without a write, after which a draft has no writer
_WINDOWS = sys.platform == "win32"
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(?=\.|$)", re.IGNORECASE)


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """Write to a neighbour, which takes the file's place only when it is complete and on the disk."""
    if _WINDOWS:
        _check_windows_name(path.name)
    target = path.resolve()
    prefix = f".{zlib.crc32(os.fsencode(target.name)):08x}"
    draft = target.with_name(f"{prefix}{uuid.uuid4().hex[:4]}.part")
    _clear_drafts(target.parent, prefix)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise DataError(f"“{path.name}” is read-only. Save under another name.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file has no mode to keep, and a USB stick may keep none
            shutil.copymode(target, draft)
        _replace(target, draft)
    except OSError as error:
        raise DataError(
            f"“{path.name}” could not be written in {target.parent}: {cause_of(error)}."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with writing_whole(path) as file:
        file.write(content)


def cause_of(error: OSError) -> str:
    """The same words on every system. Windows' own are kept for what it can only call an invalid argument."""
    words = os.strerror(error.errno) if error.errno and error.errno != errno.EINVAL else error.strerror
    return (words or str(error)).lower().rstrip(".")


def _check_windows_name(name: str) -> None:
    if device := _DEVICE.match(name):
        raise DataError(f"Windows keeps the name “{device[1]}” for itself. Save “{name}” under another name.")
    if sign := re.search(r'[<>:"|?*]', name):
        raise DataError(f"Windows allows no {sign[0]} in a file's name. Save “{name}” under another name.")


def _replace(target: Path, draft: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        if not (_WINDOWS and target.is_file()):
            raise
        # The draft was allowed in this folder, so it is the old file that is held.
        raise DataError(
            f"“{target.name}” seems to be open in another program, such as Excel. "
            "Close it there and try again, or save under another name."
        ) from error


def _clear_drafts(folder: Path, prefix: str) -> None:
    """Those that a killed program left: of this file at any age, and of others once they are abandoned."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                if draft.name.startswith(prefix) or time.time() - draft.stat().st_mtime > _ABANDONED:
                    draft.unlink()


def same_file(first: Path, second: Path) -> bool:
    """Through links, and other spellings of one name."""
    try:
        return first.samefile(second)
    except OSError:
        return first.absolute() == second.absolute()


def free_path(wanted: Path) -> Path:
    """This path, or a numbered one beside it that replaces nothing."""
    path, copy = wanted, 1
    while path.exists():
        copy += 1
        path = wanted.with_stem(f"{wanted.stem}-{copy}")
    return path


def readable_name(name: str) -> str:
    """A file's name as text that can be stored. Bytes that are not UTF-8 become the replacement mark."""
    return re.sub("[\ud800-\udfff]", "\ufffd", name)
